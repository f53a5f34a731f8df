// Package waittest lets a test wait on a condition and not for a time.
package waittest

import (
	"testing"
	"time"
)

// Patience is how long a test waits for anything. Only one that fails takes it.
const Patience = 60 * time.Second

// Eventually waits until a condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for pause := 2 * time.Millisecond; !holds(); pause = min(pause+pause/4, 200*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(pause)
	}
}
