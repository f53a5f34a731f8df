package view_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/view"
)

func expectLines(t *testing.T, lines []text.Line, want ...string) {
	t.Helper()
	var got []string
	for _, line := range lines {
		got = append(got, line.String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func boardOf(names ...string) view.Table {
	table := view.Table{Columns: []view.Column{
		{Title: "#", Right: true}, {Title: "Player"}, {Title: "Score", Right: true}, {Title: "When", Whole: true, Drop: 1},
	}}
	for i, name := range names {
		table.Rows = append(table.Rows, view.Cells(i+1, text.Player.Of(name), 1000-i*500, "2026-03-09 14:05").MarkedIf(i == 1))
	}
	return table
}

func TestTableAlignsByDisplayWidth(t *testing.T) {
	expectLines(t, boardOf("山田太郎", "ze\u0301\x1b[2J").Lines(text.Screen{}),
		"  #  Player    Score  When",
		"  1  山田太郎   1000  2026-03-09 14:05",
		"* 2  ze\u0301          500  2026-03-09 14:05")
}

func TestTableDropsThenShortensOnlyOnATerminal(t *testing.T) {
	long := strings.Repeat("abcdefghij", 9)
	expectLines(t, boardOf(long).Lines(text.Screen{Terminal: true, Width: 40, ASCII: true}),
		"#  Player                          Score",
		"1  abcdefghijabcdefghijabcdefgh..   1000")
	if piped := boardOf(long).Lines(text.Screen{})[1].String(); !strings.Contains(piped, long+"   1000  2026") {
		t.Errorf("a pipe lost something: %s", piped)
	}
}

func TestTableInPlainModeLabelsEachRow(t *testing.T) {
	expectLines(t, boardOf("ada", "kay").Lines(text.Screen{Terminal: true, Plain: true}),
		"Rank 1, Player ada, Score 1000, When 2026-03-09 14:05",
		"Rank 2, Player kay, Score 500, When 2026-03-09 14:05 (you)")
}

func TestTablesFitAnyTerminal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("ab é山🎈")), 0, 80, -1), 1, 5).Draw(t, "names")
		screen := text.Screen{Terminal: true, Width: rapid.IntRange(40, 120).Draw(t, "width")}
		for _, line := range boardOf(names...).Lines(screen) {
			if text.Width(line.String()) > screen.Width {
				t.Fatalf("%q is wider than %d", line, screen.Width)
			}
		}
	})
}

func TestTableInASCIIStillAligns(t *testing.T) {
	screen := text.Screen{Terminal: true, ASCII: true, Width: 80}
	shown := strings.Split(strings.TrimSpace(string(text.AppendLines(nil, boardOf("Straße…", "山田").Lines(screen), screen))), "\n")
	if len(shown[1]) != len(shown[2]) {
		t.Errorf("the rows differ in width:\n%s\n%s", shown[1], shown[2])
	}
}
