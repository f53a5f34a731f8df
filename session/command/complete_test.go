package command

import (
	"context"
	"strings"
	"testing"
)

type anyPlayer struct{ Visitor }

func (anyPlayer) Admin() bool { return false }

func TestTabOffersNoArgumentPastTheLast(t *testing.T) {
	table := NewTable(Feature{Commands: []*Command{{
		Name: "import", MaxArgs: 1, Flags: []Flag{{Name: "dry-run"}, {Name: "encoding", Value: "NAME"}},
		Complete: func(context.Context, Visitor, []string) []string { return []string{"race", "red balloon"} },
	}}})
	for typed, want := range map[string]string{
		"import ":                    "import race|import red balloon",
		"import red b":               "import red balloon",
		"import race ":               "",
		"import race r":              "",
		"import race --d":            "import race --dry-run",
		"import --dry-run ra":        "import --dry-run race",
		"import --encoding ascii ra": "import --encoding ascii race",
		"import --encoding ra":       "",
	} {
		if got := strings.Join(table.Complete(t.Context(), anyPlayer{}, typed), "|"); got != want {
			t.Errorf("%q offers %q, want %q", typed, got, want)
		}
	}
}
