package redisstore

import (
	"bytes"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/waittest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// logbook is a log that can be read while it is written.
type logbook struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(line)
}

func (l *logbook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}

func open(t testing.TB, url string) (*Store, *logbook) {
	t.Helper()
	log := new(logbook)
	s, err := Open(t.Context(), url, slog.New(slog.NewTextHandler(log, nil)))
	check(t, err)
	t.Cleanup(func() { s.Close() })
	return s, log
}

// refused checks that Open fails with one line that has these words, and not
// the password of these tests.
func refused(t *testing.T, url string, words ...string) {
	t.Helper()
	s, err := Open(t.Context(), url, slog.New(slog.DiscardHandler))
	if err == nil {
		s.Close()
		t.Fatalf("%s was opened", url)
	}
	mentions(t, err.Error(), words...)
	if strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("not one line without the password: %v", err)
	}
}

func mentions(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %q", word, text)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %#v, want %#v", what, got, want)
	}
}

// save commits a record as a result is: once, and to a replica.
func save(t testing.TB, s *Store, key string) error {
	batch := store.Batch{Replicate: true}
	batch.Require(key, nil)
	batch.Put(key, []byte("saved"))
	return s.Commit(t.Context(), &batch)
}

func has(t testing.TB, s *Store, key string) bool {
	values, err := s.Get(t.Context(), key)
	return err == nil && values[0] != nil
}

// inbox holds a topic's messages, with "gap" for a gap.
type inbox chan string

// enterRoom subscribes to "room", and returns once that has reached Redis.
func enterRoom(t *testing.T, s *Store) (inbox, func()) {
	t.Helper()
	in := make(inbox, 1000)
	cancel := s.Subscribe("room", func(m store.Message) {
		if m.Gap {
			in <- "gap"
		} else {
			in <- string(m.Payload)
		}
	})
	in.expect(t, "gap")
	return in, cancel
}

func (in inbox) expect(t *testing.T, want string) {
	t.Helper()
	select {
	case got := <-in:
		equal(t, "message", got, want)
	case <-time.After(waittest.Patience):
		t.Fatalf("%q never came", want)
	}
}

func awaitHealth(t *testing.T, s *Store, healthy bool) {
	t.Helper()
	waittest.Eventually(t, "the store's health changes", func() bool { return (s.Health() == nil) == healthy })
}
