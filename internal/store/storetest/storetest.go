// Package storetest gives tests real stores, which are closed when the test ends.
package storetest

import (
	"path/filepath"
	"testing"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/boltstore"
)

// Each runs test once on an empty store of each kind.
func Each(t *testing.T, test func(*testing.T, store.Store)) {
	t.Helper()
	t.Run("bolt", func(t *testing.T) { test(t, Bolt(t)) })
}

// Bolt returns an empty embedded store. It works inside a synctest bubble.
func Bolt(t testing.TB) store.Store {
	t.Helper()
	s, err := boltstore.Open(filepath.Join(t.TempDir(), "store.db"))
	return closeLater(t, s, err)
}

func closeLater(t testing.TB, s store.Store, err error) store.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}
