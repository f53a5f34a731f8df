package race

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
)

// awkward holds everything that means something to a reader.
var awkward = []string{
	"Hall", "é", "图", " ", " ", ",", ", ", ";", ":", "|", "=", `"`, `"""`, "'''", "“", "”", "«", "#", "# ", " # ", "// ", "---", "- ", "• ", "```",
	"1", "12", "000", "1.", " s", "[tab]", `\t`, "sep=", "place", "destination", "charisma",
}

func awkwardText(random *rand.Rand) string {
	var b strings.Builder
	for range 1 + random.IntN(4) {
		b.WriteString(awkward[random.IntN(len(awkward))])
	}
	return text.Tidy(b.String())
}

func wantRoundTrip(t *testing.T, m *Map) {
	t.Helper()
	export := m.Export()
	if bound := m.exportBound(); bound < len(export) {
		t.Fatalf("the export is over its bound of %d:\n%s", bound, export)
	}
	read, _ := mustReadMap(t, string(export))
	decoded, err := Decode(export)
	if err != nil {
		t.Fatalf("%v:\n%s", err, export)
	}
	for _, again := range []*Map{read, decoded} {
		if !reflect.DeepEqual(again.Places, m.Places) || again.Start != m.Start || again.Goal != m.Goal || again.Par != m.Par {
			t.Fatalf("the export\n%s\nloads as\n%s", export, again.Export())
		}
	}
}

func TestExportLoadsAgain(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 2))
		places := randomPlaces(random, 2+random.IntN(4), 1+random.IntN(2))
		taken := map[string]bool{"": true}
		for i := range places {
			if name := awkwardText(random); !taken[placeKey(name)] {
				places[i].Name = name
			}
			taken[placeKey(places[i].Name)] = true
			if e := places[i].Event; e != nil {
				e.Text, e.Win, e.Lose = awkwardText(random), awkwardText(random), awkwardText(random)
			}
		}
		m, err := NewMap(places)
		if err != nil {
			t.Fatal(err)
		}
		wantRoundTrip(t, m)
	}
}

// Stores hold exports that earlier releases wrote.
func TestTheExportFormIsFixed(t *testing.T) {
	const export = "Gate\n\t\"Hall, 2\", 5\n\"Hall, 2\":\n---\n\"Hall, 2\", \"A \"\"quiz\"\", now.\", Yes., , 1, 2, 3\n"
	m, err := Decode([]byte(export))
	if err != nil {
		t.Fatal(err)
	}
	want := Place{Name: "Hall, 2", Event: &Event{Text: `A "quiz", now.`, Win: "Yes.", Charisma: 1, Stealth: 2, Penalty: 3}}
	if !reflect.DeepEqual(m.Places[1], want) || string(m.Export()) != export {
		t.Errorf("decoded as\n%s", m.Export())
	}
}

func wantUsefulRefusal(t *testing.T, err error) {
	t.Helper()
	refused, ok := errors.AsType[*textfile.Error](err)
	if !ok || len(refused.Problems) > 20 {
		t.Fatalf("refused with %v", err)
	}
	for _, problem := range refused.Problems {
		if problem.Cause == "" || problem.Cure == "" {
			t.Fatalf("no cause or no cure: %+v", problem)
		}
	}
}

func FuzzReadMap(f *testing.F) {
	for _, seed := range []string{
		smallMap, smallMap + "---\n" + smallEvents, strings.ReplaceAll(smallMap, "\t", ""), strings.ReplaceAll(smallMap, "\t", "[tab]"),
		"Title\n\"A\",\"\"\n\"\",\"B, 1\",\"2\"\nB, 1\n", "A, 1\n,B;1,000\n", "\t,1\n\"\"\n", "\xff\xfeA\x00\n\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := textfile.Read("map", bytes.NewReader(data), "")
		if err != nil {
			return
		}
		if m, _, err := ReadMap(file, nil); err != nil {
			wantUsefulRefusal(t, err)
		} else {
			wantRoundTrip(t, m)
		}
	})
}

func FuzzReadEvents(f *testing.F) {
	for _, seed := range []string{smallEvents, "stealth;charisma;place;time;event;lose;win\n1;2;Gym\n", "Gym,\"a\nb\",c,d,1,2,3", `"Gym,a,b,c,1,2,3"`, ",,,\"", "|"} {
		f.Add([]byte(seed))
	}
	bare, _ := mustReadMap(f, smallMap)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := textfile.Read("events", bytes.NewReader(data), "")
		if err != nil {
			return
		}
		if m, _, err := bare.WithEvents(file); err != nil {
			wantUsefulRefusal(t, err)
		} else {
			wantRoundTrip(t, m)
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{smallMap + "---\n" + smallEvents, "\n---\n", "\t, 1\n---\n", "A\n\tA, -1\n---\nA"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data); err == nil && (m.Par < 1 || m.Start == m.Goal) {
			t.Fatalf("decoded a map that cannot be played:\n%s", data)
		}
	})
}
