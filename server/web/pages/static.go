package pages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"time"
)

// staticTypes are spelled out because the system's own list can be wrong.
var staticTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	data, err := files.ReadFile("static/" + name)
	if err != nil {
		return errNoPage
	}
	w.Header().Set("Content-Type", staticTypes[path.Ext(name)])
	serveTagged(w, r, data)
	return nil
}

// serveTagged lets a browser keep a file, and ask each time whether it still may.
func serveTagged(w http.ResponseWriter, r *http.Request, data []byte) {
	sum := sha256.Sum256(data)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:12]))
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
