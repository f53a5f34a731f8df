package player

import (
	"context"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/play"
)

// escort goes along with a game, for whatever it is being played for.
type escort interface {
	// moved is called after each accepted move.
	moved(run *play.Run)
	// ended has the last word, once the result is saved.
	ended(ctx context.Context, run *play.Run, end play.End)
	// again is what `again` does after this game.
	again(ctx context.Context, run *play.Run) error
}

func escortFor(ctx context.Context, w *world.World, v command.Visitor, event scoreboard.Event) escort {
	switch event.Kind {
	case scoreboard.Daily:
		return dailyEscort{w, v}
	case scoreboard.Match:
		return escortMatch(ctx, w, v, event)
	case scoreboard.Contest:
		return contestEscort{w, v}
	default:
		return soloEscort{w, v}
	}
}

// soloEscort goes along with an ordinary game.
type soloEscort struct {
	w *world.World
	v command.Visitor
}

func (soloEscort) moved(*play.Run) {}

func (e soloEscort) ended(_ context.Context, run *play.Run, _ play.End) {
	if !e.v.Link().OneShot {
		e.v.Print(text.Linef("Next: `again`, `ghost` for a rival, or `top %s`.", boardTitle(run)).In(text.Dim))
	}
}

func (e soloEscort) again(ctx context.Context, run *play.Run) error {
	return repeat(ctx, e.w, e.v, run.Game(), stageName(ctx, e.w, run.Stage()), run.Params())
}
