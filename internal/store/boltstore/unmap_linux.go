package boltstore

import (
	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"
)

// unmapPages leaves the file's pages to the system's cache. Each that was ever
// read would otherwise count as the server's memory, to an operator and to the
// out-of-memory killer, and that would grow with the file for ever.
func unmapPages(db *bolt.DB) {
	// The transaction holds the mapping in place. Nothing is harmed by a failure.
	_ = db.View(func(tx *bolt.Tx) error {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, db.Info().Data, uintptr(tx.Size()), unix.MADV_DONTNEED)
		return nil
	})
}
