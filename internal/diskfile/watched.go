package diskfile

import (
	"bytes"
	"io/fs"
	"os"
	"time"
)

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
