version: "2"
run:
  timeout: 8m
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, modernize, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        tools:
          deny:
            - {pkg: github.com/pkg/errors, desc: use the standard library}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/quadmud/quadmud]
