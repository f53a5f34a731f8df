package player

import (
	"context"
	"time"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/session/view"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/match"
	"github.com/quadmud/quadmud/world/play"
)

// matchEscort goes along with a match's game.
type matchEscort struct {
	w *world.World
	v command.Visitor
}

// escortMatch follows the game's match, as a resumed game's visitor does not yet.
func escortMatch(ctx context.Context, w *world.World, v command.Visitor, event scoreboard.Event) matchEscort {
	a := attending(v)
	if code := match.CodeOf(event); a == nil || a.code != code {
		a, _ = attend(ctx, w, v, code, nil) // the game can do without its standings
	}
	if a != nil {
		a.ticket, a.played = nil, true
		a.commentary.playing.Store(true)
	}
	return matchEscort{w, v}
}

func (e matchEscort) moved(run *play.Run) {
	status := run.Status()
	e.w.Matches.Report(run.Event(), e.v.Player().ID, status)
	if a := attending(e.v); a != nil {
		a.commentary.moved(status.Limit > 0)
	}
}

func (e matchEscort) ended(_ context.Context, run *play.Run, _ play.End) {
	if a := attending(e.v); a != nil {
		a.commentary.playing.Store(false)
		if left := a.known.Ends.Sub(e.w.Store.Now()).Round(time.Second); left > 0 {
			e.v.Print(text.Linef("The final table comes when everyone is done, in %s at most.", view.Duration(left)).In(text.Dim))
		}
	}
	e.w.Matches.Finished(run.Event())
}

func (e matchEscort) again(ctx context.Context, _ *play.Run) error { return e.v.Run(ctx, "rematch") }
