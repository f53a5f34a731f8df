package diskfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// timeGrain is the coarsest modification time in use. Two writes closer together
// than this can leave a file looking unchanged.
const timeGrain = 2 * time.Second

// Watched is a file that is reread only when it may have changed. It is not
// safe for concurrent use.
type Watched struct {
	Path string

	info    fs.FileInfo // the file as last read, or nil if that failed
	settled bool        // it was too old then to change unseen
	data    []byte
}

// Read returns the file's content, and whether that differs from what the call
// before returned. Failing to read counts as a content of its own, unless
// descriptors have run out and the file looks the same.
func (w *Watched) Read() (data []byte, changed bool, err error) {
	info, err := os.Stat(w.Path)
	if err == nil {
		same := w.info != nil && os.SameFile(w.info, info) && w.info.Size() == info.Size() && w.info.ModTime().Equal(info.ModTime())
		if same && w.settled {
			return w.data, false, nil
		}
		data, err = os.ReadFile(w.Path)
		if same && (errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)) {
			return w.data, false, nil
		}
	}
	changed = (w.info != nil) != (err == nil) || !bytes.Equal(data, w.data)
	w.data, w.info = data, nil
	if err == nil {
		w.info, w.settled = info, time.Since(info.ModTime()) > timeGrain
	}
	return data, changed, err
}
