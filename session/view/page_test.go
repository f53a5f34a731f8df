package view_test

import (
	"context"
	"testing"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/session/view"
)

// pager is a visitor in the lobby, who is shown a list of five letters.
type pager struct {
	command.Visitor
	shown []text.Line
	slots command.Slots
}

func (*pager) Mode() command.Mode         { return nil }
func (*pager) Admin() bool                { return false }
func (*pager) Screen() text.Screen        { return text.Screen{} }
func (p *pager) Slots() *command.Slots    { return &p.slots }
func (p *pager) Print(lines ...text.Line) { p.shown = append(p.shown, lines...) }

func (p *pager) run(ctx context.Context, line string) error {
	return command.NewTable(command.Feature{Commands: []*command.Command{{
		Name:    "letters",
		MaxArgs: 1,
		Flags:   view.PageFlags(),
		Run: func(_ context.Context, call *command.Call) (command.Reply, error) {
			page, err := view.PageOf(call, 2)
			if err != nil {
				return nil, err
			}
			all := []byte("abcde")
			return append(command.Say("%s", string(view.Cut(all, page))), page.Footer(len(all))...), nil
		},
	}}}).Run(ctx, p, line, nil, nil)
}

func TestAPageNamesTheCommandForTheNext(t *testing.T) {
	for line, want := range map[string][]string{
		"letters":                      {"ab", `Page 1 of 3. Next: "letters --page 2"`},
		"letters x --page 2":           {"cd", `Page 2 of 3. Next: "letters x --page 3"`},
		"letters --page 3":             {"e", "Page 3 of 3."},
		"letters --limit 5":            {"abcde"},
		"letters --limit 3 --page 100": {"", `There is no page 100. The last is "letters --limit 3 --page 2".`},
	} {
		var p pager
		if err := p.run(t.Context(), line); err != nil {
			t.Fatal(err)
		}
		expectLines(t, p.shown, want...)
	}
}

func TestABadPageIsAUsageError(t *testing.T) {
	for _, flags := range []string{"--page 0", "--page x", "--limit 0", "--limit 10001", "--page 99999999999999999999"} {
		if reason, refused := refusal.From(new(pager).run(t.Context(), "letters "+flags)); !refused || !reason.Usage {
			t.Errorf("%s gave %v", flags, reason)
		}
	}
}
