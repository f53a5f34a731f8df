package view_test

import (
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/view"
)

func TestListReadsDownwards(t *testing.T) {
	var items []text.Span
	for word := range strings.FieldsSeq("one two three four five") {
		items = append(items, text.Normal.Of(word))
	}
	expectLines(t, view.List(items, text.Screen{Terminal: true, Width: 21}), "  one    three  five", "  two    four")
	expectLines(t, view.List(items[:2], text.Screen{}), "  one", "  two")
	expectLines(t, view.List(items[:2], text.Screen{Plain: true}), "one, two")
}

func TestShortenCutsBetweenCharacters(t *testing.T) {
	for _, c := range []struct {
		whole string
		width int
		want  string
	}{
		{"otter", 5, "otter"},
		{"otters", 5, "otte…"},
		{"山田太郎", 6, "山田…"},
		{"e\u0301e\u0301e\u0301", 2, "e\u0301…"},
		{"otter", 0, ""},
	} {
		if got := view.Shorten(c.whole, c.width, text.Screen{}); got != c.want {
			t.Errorf("%q in %d columns is %q, want %q", c.whole, c.width, got, c.want)
		}
	}
}
