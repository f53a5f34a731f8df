package diskfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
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

func TestWithNoDescriptorsOnlyAnUnchangedFileIsRemembered(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w := Watched{Path: filepath.Join(t.TempDir(), "admins")}
	check(os.WriteFile(w.Path, []byte("ada bob"), 0o600))
	check(os.Chtimes(w.Path, time.Time{}, time.Now().Add(time.Hour))) // it never settles
	_, _, err := w.Read()
	check(err)

	var limit syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}))
	defer func() { check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()
	if data, changed, err := w.Read(); string(data) != "ada bob" || changed || err != nil {
		t.Errorf("unchanged, it gave %q, %t, %v", data, changed, err)
	}
	check(os.Truncate(w.Path, 3))
	if data, changed, err := w.Read(); data != nil || !changed || !errors.Is(err, syscall.EMFILE) {
		t.Errorf("changed, it gave %q, %t, %v", data, changed, err)
	}
}
