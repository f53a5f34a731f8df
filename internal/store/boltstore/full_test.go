//go:build linux || darwin

package boltstore

import (
	"errors"
	"os/signal"
	"syscall"
	"testing"

	"github.com/quadmud/quadmud/internal/store"
)

// The limit is the whole process's, so no test here may be parallel.
func TestAFullDiskLosesNothingAndRecovers(t *testing.T) {
	path, file, _ := filled(t)
	s := open(t, path)
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	signal.Ignore(syscall.SIGXFSZ)
	defer signal.Reset(syscall.SIGXFSZ)
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(file)), Max: usual.Max}))

	before := contents(t, s)
	err := save(t, s, 100, len(file))
	health, during := s.Health(), contents(t, s)
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !errors.Is(err, store.ErrUnavailable) || health == nil || during != before {
		t.Fatalf("commit: %v; health: %v; unchanged: %t", err, health, during == before)
	}

	check(t, save(t, s, 100, len(file)))
	check(t, s.Health())
	after := contents(t, s)
	check(t, s.Close())
	if after == before || contents(t, open(t, path)) != after {
		t.Error("the write after the failure was not kept")
	}
}
