// Package diskfile writes and watches the small files that an operator also
// handles: keys and certificates. It knows nothing of what is in them.
package diskfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Create writes a new file that only its owner can read. The file appears whole
// or not at all, and one already there is left alone, with [fs.ErrExist].
func Create(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := os.Link(temp.Name(), path); err != nil {
		if _, absent := os.Lstat(path); absent == nil {
			return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
		}
		return Rename(temp.Name(), path) // some file systems have no links
	}
	syncDir(dir)
	return nil
}

// Rename is [os.Rename], made to last through a power cut.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	syncDir(filepath.Dir(to))
	return nil
}

// syncDir does its best: not every system can sync a directory.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}

// timeGrain is the coarsest modification time in use. Two writes closer together
// than this can leave a file looking unchanged.
const timeGrain = 2 * time.Second

// Watched is a file that is reread only when it may have changed. It is not
// safe for concurrent use.
type Watched struct {
	Path string

	settled fs.FileInfo // the file as last read, unless it was too fresh to trust
	data    []byte
	present bool
}

// Read returns the file's content, and whether that differs from what the call
// before returned. Failing to read counts as a content of its own.
func (w *Watched) Read() (data []byte, changed bool, err error) {
	info, err := os.Stat(w.Path)
	if err == nil {
		if was := w.settled; was != nil && os.SameFile(was, info) && was.Size() == info.Size() && was.ModTime().Equal(info.ModTime()) {
			return w.data, false, nil
		}
		data, err = os.ReadFile(w.Path)
	}
	changed = w.present != (err == nil) || !bytes.Equal(data, w.data)
	w.data, w.present, w.settled = data, err == nil, nil
	if err == nil && time.Since(info.ModTime()) > timeGrain {
		w.settled = info
	}
	return data, changed, err
}
