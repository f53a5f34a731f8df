package main

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/e2e"
)

func TestTheDockerfilesHealthCheck(t *testing.T) {
	t.Parallel()
	dockerfile, err := os.ReadFile("../../Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	if found := regexp.MustCompile(`(?m)^HEALTHCHECK .*CMD (\["quadmud".*)$`).FindSubmatch(dockerfile); found == nil || json.Unmarshal(found[1], &words) != nil {
		t.Fatal("want a HEALTHCHECK that runs quadmud")
	}
	check := func(address string) e2e.Result {
		cmd := e2e.Program(t, e2e.Binary(t), words[1:]...)
		cmd.Env = append(cmd.Env, "QUADMUD_HTTP="+address)
		return e2e.RunProgram(t, cmd)
	}
	// A check gives up soon, as it may have to on a busy machine.
	passes := func(address string) {
		e2e.Eventually(t, "the check passes on "+address, func() bool { return check(address).Status == 0 })
	}

	s := e2e.Start(t)
	_, port, _ := net.SplitHostPort(s.HTTPAddr)
	for _, address := range []string{s.HTTPAddr, ":" + port, port} {
		passes(address)
	}
	secure := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/healthz" {
			http.NotFound(w, r)
		}
	}))
	defer secure.Close()
	passes(secure.Listener.Addr().String())

	stranger := httptest.NewServer(http.NotFoundHandler())
	defer stranger.Close()
	check(strings.TrimPrefix(stranger.URL, "http://")).Want(1, "no server is well")
	check("off").Want(2, "--http takes")
}
