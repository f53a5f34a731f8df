package player

import (
	"errors"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
)

// explainOutage words an outage, for something that cannot do without the store.
// It passes any other error on.
func explainOutage(err error, what string) error {
	if errors.Is(err, store.ErrUnavailable) {
		return refusal.New("%s has to wait: the server's database is unavailable. Ordinary games still work, and are saved.", what)
	}
	return err
}

// explainAccountOutage is like explainOutage, for someone who wants to keep their scores.
func explainAccountOutage(err error, doing string) error {
	if errors.Is(err, store.ErrUnavailable) {
		return refusal.New("%s has to wait: the server's database is unavailable. Play on, and try again before you leave. Your scores are being kept.", doing)
	}
	return err
}

// explainScores says why a board cannot be shown, where a player can be told.
func explainScores(err error) error {
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return refusal.New("The boards are unavailable until the server's database is back. Play on: your scores are kept, and will be ranked then.")
	case errors.Is(err, scoreboard.ErrFrozen):
		return refusal.New("The standings are frozen: results still count, and all is revealed when the contest ends.")
	}
	return err
}

// printRefusal explains a wrong answer, which is no failure of the command.
func printRefusal(v command.Visitor, err error) {
	if refused, ok := refusal.From(err); ok {
		for _, line := range refused.Lines {
			v.Print(line.In(text.Warning))
		}
	}
}
