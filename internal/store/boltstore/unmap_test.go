package boltstore

import "testing"

func TestUnmappedPagesReadTheSame(t *testing.T) {
	path, _, all := filled(t)
	s := open(t, path)
	for range 2 {
		if got := contents(t, s); got != all {
			t.Fatal("the contents changed")
		}
		unmapPages(s.db)
	}
}
