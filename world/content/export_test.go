package content_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/game"
)

// numbered repeats a format, with a number that counts from 0 and the one after it.
func numbered(count int, format string) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

func (f *fixture) expectTooLargeToExport(err error) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), "its export") || !strings.Contains(err.Error(), "16 MiB") {
		f.t.Errorf("want a refusal that names the limit, got %v", err)
	}
}

func TestWordsLoadOnlyIfTheirExportWouldLoadAgain(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Bolt(t))
	// An export adds four quotes to each of these lines, which makes it 2 KiB.
	hint := strings.Repeat("é", 100) + strings.Repeat("x", 1832)
	words := numbered(textfile.MaxSize/2048, "w%04d-%04d|"+hint+"\n")
	f.must(f.LoadWords(f.ctx, "full", f.file(words), plainly))
	_, err := f.LoadWords(f.ctx, "full", f.file(strings.TrimSuffix(words, "\n")+"x"), plainly)
	f.expectTooLargeToExport(err)

	edition, err := f.For(true).Current(f.ctx, game.Words, "full")
	if err != nil {
		t.Fatal(err)
	}
	export := edition.Content.Export()
	expect(t, "the export's size", len(export), textfile.MaxSize)
	expect(t, "its version", f.must(f.LoadWords(f.ctx, "full", f.file(string(export)), plainly)).After.Version, edition.Version)
}

func TestAMapLoadsOnlyIfItsExportWouldLoadAgain(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Bolt(t))
	const places = 2760
	texts := strings.Repeat(","+strings.Repeat("x", textfile.MaxText), 3)
	events := f.file(numbered(places, "Hall %d"+texts+",1,%d,0\n"))
	chain := func(count int) string {
		return numbered(count, "Hall %d\n\tHall %d, 1\n") + fmt.Sprintln("Hall", count)
	}
	small, large := f.file(chain(places)), f.file(chain(3*places))

	_, err := f.LoadMap(f.ctx, "long", large, events, plainly)
	f.expectTooLargeToExport(err)

	f.must(f.LoadMap(f.ctx, "long", large, nil, plainly))
	_, err = f.LoadEvents(f.ctx, "long", events, plainly)
	f.expectTooLargeToExport(err)

	f.must(f.LoadMap(f.ctx, "long", small, events, plainly))
	_, err = f.LoadMap(f.ctx, "long", large, nil, plainly) // it would keep the events
	f.expectTooLargeToExport(err)
}
