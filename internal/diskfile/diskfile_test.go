package diskfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestCreateLeavesAFileThatIsThere(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "key")
	if err := Create(path, []byte("first")); err != nil {
		t.Fatal(err)
	}
	if err := Create(path, []byte("second")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("the second got %v", err)
	}
	if data, err := os.ReadFile(path); string(data) != "first" {
		t.Errorf("the file holds %q, %v", data, err)
	}
	if files, err := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the directory holds %v, %v", files, err)
	}
}
