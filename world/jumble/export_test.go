package jumble

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/textfile"
)

func wantRoundTrip(t *testing.T, group *Group) {
	t.Helper()
	export := group.Export()
	if bound := exportBound(group.Entries); bound < len(export) {
		t.Fatalf("the export is over its bound of %d:\n%s", bound, export)
	}
	read, _, err := readWords(string(export))
	if err != nil {
		t.Fatalf("%v:\n%s", err, export)
	}
	decoded, err := Decode(export)
	if err != nil {
		t.Fatalf("%v:\n%s", err, export)
	}
	if !slices.Equal(read.Entries, group.Entries) || !slices.Equal(decoded.Entries, group.Entries) {
		t.Fatalf("the export\n%s\nloads as %q and decodes as %q", export, read.Entries, decoded.Entries)
	}
}

func TestExportLoadsAgain(t *testing.T) {
	// These hold everything that means something to the reader.
	letters := []string{"otter", "Heron", "é", "图", "o", "a", " ", " ", "word", "hint", "Week", "-", "'"}
	signs := slices.Concat(letters, []string{",", ";", ":", "|", "=", " - ", `"`, `"""`, "“", "”", "#", " # ", "[", "]", " (", ")", "{", "• ", "*", "1", "1.", "."})
	loaded := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		awkward := func(most int) string {
			pieces, s := [][]string{letters, signs}[random.IntN(2)], ""
			for range random.IntN(most + 1) {
				s += pieces[random.IntN(len(pieces))]
			}
			return textfile.Quote(s)
		}
		var file strings.Builder
		for range 1 + random.IntN(5) {
			file.WriteString(awkward(5) + "|" + awkward(int(seed%2)*5) + "\n")
		}
		if group, _, err := readWords(file.String()); err == nil {
			loaded++
			wantRoundTrip(t, group)
		}
	}
	if loaded < 2000 {
		t.Errorf("only %d files loaded", loaded)
	}
}

// Stores hold exports that earlier releases wrote.
func TestTheExportFormIsFixed(t *testing.T) {
	const export = "\"otter\"|\nnewt\nheron|a bird, tall\n\"R2, D2\"|\n\"eft\"|\"a \"\"lizard\"\"\"\n"
	group, err := Decode([]byte(export))
	if err != nil {
		t.Fatal(err)
	}
	if got := listed(group); got != `otter/newt/heron=a bird, tall/R2, D2/eft=a "lizard"` || string(group.Export()) != export {
		t.Errorf("decoded as %s, and exported as\n%s", got, group.Export())
	}
	for _, damaged := range []string{"", "otter", "otter\n\n", "\"otter\n"} {
		if _, err := Decode([]byte(damaged)); err == nil {
			t.Errorf("decoded %q", damaged)
		}
	}
}

func FuzzReadGroup(f *testing.F) {
	for data := range readings {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if group, _, err := readWords(data); err == nil {
			wantRoundTrip(t, group)
		}
	})
}
