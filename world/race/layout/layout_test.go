package layout

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/race"
	"github.com/quadmud/quadmud/world/race/mapgen"
)

func campus(t *testing.T) *race.Map {
	t.Helper()
	source, err := os.ReadFile("../../content/builtin/campus.map")
	if err != nil {
		t.Fatal(err)
	}
	file, err := textfile.Read("campus.map", bytes.NewReader(source), "")
	if err != nil {
		t.Fatal(err)
	}
	m, _, err := race.ReadMap(file, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// tangle is a chain of places with extra routes anywhere, loops included.
func tangle(t *testing.T, seed byte, names []string, extra int) *race.Map {
	t.Helper()
	dice, places := game.NewDice([32]byte{seed}), make([]race.Place, len(names))
	for i, name := range names {
		places[i].Name = name
		if i+1 < len(names) {
			places[i].Routes = []race.Route{{To: i + 1, Seconds: 1}}
		}
		for _, to := range dice.Deal(extra, len(names)) {
			if to != i+1 {
				places[i].Routes = append(places[i].Routes, race.Route{To: to, Seconds: dice.Between(1, 1_000_000)})
			}
		}
	}
	m, err := race.NewMap(places)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func rooms(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = "Room " + strconv.Itoa(i)
	}
	return names
}

func expectClearLabels(t *testing.T, p *Picture) {
	t.Helper()
	var boxes []Box
	for _, place := range p.order {
		box, _ := p.Place(place)
		boxes = append(boxes, box)
	}
	for _, route := range p.routes {
		boxes = append(boxes, route.time.Box)
	}
	apart := func(a, b, sizes int) bool { return 2*max(a-b, b-a) >= sizes }
	for i, a := range boxes {
		if a.X < a.Width/2 || a.Y < a.Height/2 || a.X+a.Width/2 > p.Width || a.Y+a.Height/2 > p.Height-legendHeight {
			t.Fatalf("%v is outside a picture of %d by %d", a, p.Width, p.Height)
		}
		for _, b := range boxes[:i] {
			if !apart(a.X, b.X, a.Width+b.Width) && !apart(a.Y, b.Y, a.Height+b.Height) {
				t.Fatalf("%v overlaps %v on\n%s", a, b, p.m.Export())
			}
		}
	}
	if svg := p.SVG(); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Fatalf("a curve has no shape on\n%s", p.m.Export())
	}
}

func TestEverythingIsDrawnAndNoLabelsOverlap(t *testing.T) {
	all := []*race.Map{campus(t), tangle(t, 0, []string{"A", strings.Repeat("W", 80), strings.Repeat("図書館 ", 19) + "Z"}, 1)}
	for seed := range byte(40) {
		all = append(all, mapgen.Generate([32]byte{seed}), tangle(t, seed, rooms(2+int(seed)/2), 2))
	}
	for _, m := range all {
		p := New(m)
		if len(p.order) != len(m.Places) || len(p.routes) != m.RouteCount() || p.partial {
			t.Fatalf("drew %d places and %d routes of\n%s", len(p.order), len(p.routes), m.Export())
		}
		expectClearLabels(t, p)
	}
}

func TestTheCampusRunsLeftToRightAndNeverChanges(t *testing.T) {
	m := campus(t)
	p := New(m)
	for i, place := range m.Places {
		for _, route := range place.Routes {
			if p.places[i].X >= p.places[route.To].X {
				t.Errorf("%s is not left of %s", place.Name, m.Places[route.To].Name)
			}
		}
	}
	if !bytes.Equal(p.SVG(), SVG(m)) {
		t.Error("one map gave two pictures")
	}
}

func TestMarkupInNamesStaysText(t *testing.T) {
	names := []string{`<script>alert(1)</script>`, `"onload="alert(1)`, `a&b ]]> <!-- '`, `</title><a>%s%d`}
	decoder := xml.NewDecoder(bytes.NewReader(SVG(tangle(t, 0, names, 0))))
	var found []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		element, ok := token.(xml.StartElement)
		if ok && !slices.Contains(strings.Fields("svg title style rect path g text circle"), element.Name.Local) {
			t.Errorf("a name made the element %q", element.Name.Local)
		}
		for _, attribute := range element.Attr {
			if attribute.Name.Local == "data-place" {
				found = append(found, attribute.Value)
			} else if strings.HasPrefix(attribute.Name.Local, "on") {
				t.Errorf("a name made the attribute %q", attribute.Name.Local)
			}
		}
	}
	if !slices.Equal(found, names) {
		t.Errorf("the places are %q", found)
	}
}

func TestAHugeMapIsDrawnInPart(t *testing.T) {
	for _, m := range []*race.Map{tangle(t, 0, rooms(20_000), 4), tangle(t, 0, rooms(maxPlaces), maxPlaces)} {
		p := New(m)
		expectClearLabels(t, p)
		svg := p.SVG()
		if _, hasStart := p.Place(m.Start); !hasStart || len(p.order) > maxPlaces || len(p.routes) > maxRoutes || len(svg) > 1<<20 {
			t.Errorf("drew %d places and %d routes in %d bytes", len(p.order), len(p.routes), len(svg))
		}
		if !bytes.Contains(svg, []byte("part of a map of "+strconv.Itoa(len(m.Places))+" places")) {
			t.Error("the legend does not say that it is a part")
		}
	}
}
