package player

import (
	"context"
	"net/netip"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/presence"
)

// onCampus is a visit's memory of where it stands.
type onCampus struct{ visit *presence.Visit }

// campusVisit returns a visitor's place on the campus. For a one-shot command
// that plays no game it is nil, whose methods do nothing.
func campusVisit(v command.Visitor) *presence.Visit { return command.State[onCampus](v).visit }

// campusClient is a visitor as the campus sees them.
type campusClient struct{ command.Visitor }

func (c campusClient) Origin() (netip.Addr, string) { return c.Link().Addr, c.Link().Key }

func (c campusClient) Expel(banned bool, farewell text.Line) {
	reason := command.ReasonKicked
	if banned {
		reason = command.ReasonBanned
	}
	c.Disconnect(reason, farewell)
}

// campusFeature puts each visitor on the campus. It is listed before any feature
// whose Arrive may start a game.
func campusFeature(w *world.World) command.Feature {
	return command.Feature{
		Commands: append([]*command.Command{lookCommand(w), goCommand(w), whoCommand(w)}, chatCommands(w)...),
		Arrive: func(ctx context.Context, v command.Visitor) {
			enterCampus(ctx, w, v)
			v.Print(introduction(v), company(w.Campus))
		},
		Change: func(_ context.Context, v command.Visitor, _ account.Player) { campusVisit(v).Refresh() },
		Leave:  func(_ context.Context, v command.Visitor) { campusVisit(v).Leave() },
	}
}

// enterCampus puts a visitor on the campus, unless they are there already.
func enterCampus(ctx context.Context, w *world.World, v command.Visitor) {
	if state := command.State[onCampus](v); state.visit == nil {
		state.visit = w.Campus.Enter(campusClient{v})
		w.Moderation.Screen(ctx, campusClient{v})
	}
}

// setPlaying marks a visitor busy in a game. That puts even a one-shot command on
// the campus, where announcements, kicks and bans reach it.
func setPlaying(ctx context.Context, w *world.World, v command.Visitor, game string) {
	enterCampus(ctx, w, v)
	campusVisit(v).SetPlaying(game)
}

// company says where a newcomer stands, and who else is about. It avoids "You are
// at", which scripts take for a race's turn.
func company(campus *presence.Campus) text.Line {
	start := text.Place.Of(campus.Start().Name)
	if others := campus.Count() - 1; others > 0 {
		return text.Linef("You stand at %s, with %s online. Try `look`, `who` or `say hello`.", start, text.Count(others, "other"))
	}
	return text.Linef("You stand at %s, and have the campus to yourself. Try `look`.", start)
}

// completeOnline offers the names of those online as a command's first argument.
func completeOnline(w *world.World) func(context.Context, command.Visitor, []string) []string {
	return func(ctx context.Context, _ command.Visitor, before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return w.Campus.Names(ctx)
	}
}
