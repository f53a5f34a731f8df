package content_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
)

func TestFilesLoadedAtStart(t *testing.T) {
	f, dir := open(t, storetest.Bolt(t)), t.TempDir()
	write := func(name, data string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	files := content.Files{
		Maps:   []string{write("south.txt", slowerMap), write("north.map", northMap)},
		Events: []string{write("north_events.csv", northEvents), write("whatever.csv", "Hall, a, b, c, 1, 1, 1")},
		Words:  []string{write("pets_words.txt", "otter"), write("bad.txt", "aaa")},
	}
	_, err := f.LoadFiles(f.ctx, files)
	expectRefusal(t, err, "bad.txt")
	expect(t, "maps after a refusal", f.names(game.Maps), "campus")

	files.Words = files.Words[:1]
	for _, want := range []content.Action{content.Loaded, content.Unchanged} {
		changes, err := f.LoadFiles(f.ctx, files)
		if err != nil || len(changes) != 3 {
			t.Fatalf("%d changes, %v", len(changes), err)
		}
		for _, change := range changes {
			expect(t, change.Name, change.Action, want)
		}
	}
	expect(t, "north's events", f.current(game.Maps, "north").Events, 2)
	expect(t, "south's events", f.current(game.Maps, "south").Events, 1)
	_, err = f.Rollback(f.ctx, game.Maps, "north", plainly)
	expectRefusal(t, err, "no earlier version")
}
