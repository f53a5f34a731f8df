package content_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
)

func told(change *content.Change) string {
	return string(text.AppendLines(nil, change.Lines(text.Screen{}), text.Screen{}))
}

func TestAChangeSaysWhatCameOfIt(t *testing.T) {
	f := open(t, storetest.Bolt(t))
	expectTold := func(change *content.Change, mentions ...string) {
		t.Helper()
		for _, mention := range mentions {
			if !strings.Contains(told(change), mention) {
				t.Errorf("%q is not in:\n%s", mention, told(change))
			}
		}
	}
	dry := content.Options{DryRun: true}
	expectTold(f.loadMap("north", northMap, dry), "Would load the map north: 4 places, 4 routes, 0 events, par 20.", "nothing was changed")
	expectTold(f.loadMap("north", northMap+"---\n"+northEvents, plainly), "Loaded the map north", `"race north"`)
	expectTold(f.loadMap("north", slowerMap, dry), "Would replace", "Par would change from 25 to 45")
	expectTold(f.loadMap("north", slowerMap, plainly),
		"Replaced the map north", "still fit: 1 of 2", `the event at "Pond" was dropped`, `"admin board reset race/north"`)
	expectTold(f.must(f.Delete(f.ctx, game.Maps, "north", dry)), "Would delete the map north")
	expectTold(f.loadMap("exam", northMap, content.Options{Hidden: true}), "It is hidden", `"admin map reveal exam"`)

	samePar := f.loadMap("north", strings.Replace(slowerMap, "Gate", "Door", 1), plainly)
	if samePar.Action != content.Replaced || strings.Contains(told(samePar), "reset") {
		t.Errorf("par is the same, and yet:\n%s", told(samePar))
	}
}

func TestAChangeAsJSON(t *testing.T) {
	f := open(t, storetest.Bolt(t))
	encoded, err := json.Marshal(f.must(f.LoadWords(f.ctx, "pets", f.file("otter\naaa\n"), plainly)))
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Name, Action string
		Words        int
		Warnings     []string
	}
	if err := json.Unmarshal(encoded, &got); err != nil || got.Name != "pets" || got.Action != "loaded" || got.Words != 1 || len(got.Warnings) != 1 {
		t.Errorf("got %s, %v", encoded, err)
	}
}
