# goreleaser release --snapshot --clean builds everything into dist/ and publishes nothing.
version: 2
project_name: quadmud

before:
  hooks:
    - deploy/completions build/completions

builds:
  - main: ./cmd/quadmud
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - SECURITY.md
      - docs/*
      - examples/*
      - {src: build/completions/*, dst: completions}

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The quadmud authors
    homepage: https://github.com/quadmud/quadmud
    license: MIT
    section: games
    description: |-
      Multiplayer campus, played over SSH, Telnet or the web
      Players share a campus, race across it, unscramble words, pop balloons
      and climb one leaderboard.
    dependencies: [passwd, init-system-helpers]
    recommends: [ca-certificates]
    suggests: [openssh-client, redis-server]
    contents:
      - {src: deploy/debian/quadmud.service, dst: /usr/lib/systemd/system/quadmud.service}
      # It may hold a Redis password, and only systemd reads it.
      - {src: deploy/debian/quadmud.default, dst: /etc/default/quadmud, type: config, file_info: {mode: 0600}}
      - {src: docs/quadmud.1, dst: /usr/share/man/man1/quadmud.1}
      - {src: build/completions/quadmud.bash, dst: /usr/share/bash-completion/completions/quadmud}
      - {src: build/completions/quadmud.zsh, dst: /usr/share/zsh/vendor-completions/_quadmud}
      - {src: build/completions/quadmud.fish, dst: /usr/share/fish/vendor_completions.d/quadmud.fish}
      - {src: LICENSE, dst: /usr/share/doc/quadmud/copyright}
      - {src: "*.md", dst: /usr/share/doc/quadmud/}
      - {src: docs/*, dst: /usr/share/doc/quadmud/docs/}
      - {src: examples/*, dst: /usr/share/doc/quadmud/examples/}
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm
      postremove: deploy/debian/postrm

release:
  draft: true
