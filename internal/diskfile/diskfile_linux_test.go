package diskfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestSyncDirForgivesOnlyWhatCannotBeSynced(t *testing.T) {
	// A pipe refuses a sync just as a shared folder does.
	path := filepath.Join(t.TempDir(), "pipe")
	if err := SyncDir(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before it exists: %v", err)
	}
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	writer, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	if err := SyncDir(path); err != nil {
		t.Error(err)
	}
}
