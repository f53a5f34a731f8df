package player

import (
	"context"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/match"
)

// matchMemory is what a visit remembers of matches.
type matchMemory struct {
	current *attendance
	// last is the code of the last match that the visitor played or hosted.
	last string
}

// attendance is a visitor at a match: waiting, playing or watching. Its methods
// run on the visitor's turn, and those of a nil attendance do nothing.
type attendance struct {
	w      *world.World
	v      command.Visitor
	player account.ID
	code   string
	// ticket is nil unless the visitor has a seat whose game has not begun.
	ticket *match.Ticket
	// played is set once their game has begun, and they are owed the final table.
	played bool
	// hold keeps a one-shot command open until the match ends.
	hold command.Mode

	known        match.Standings // as of the last change of phase
	commentary   commentary
	stopWatching func()
}

func attending(v command.Visitor) *attendance { return command.State[matchMemory](v).current }

// attend follows a match, and no longer any other.
func attend(ctx context.Context, w *world.World, v command.Visitor, code string, ticket *match.Ticket) (*attendance, error) {
	if old := attending(v); old != nil && old.code == code {
		old.release(ctx) // which does nothing if a new ticket has the seat
		old.forget()
	} else {
		old.leave(ctx, command.Quit)
	}
	a := &attendance{w: w, v: v, player: v.Player().ID, code: code, ticket: ticket}
	if ticket != nil {
		a.known = ticket.Match
	}
	var err error
	if a.stopWatching, err = w.Matches.Watch(ctx, code, a.show); err != nil {
		return nil, explainOutage(err, "A match")
	}
	command.State[matchMemory](v).current = a
	return a, nil
}

// show is the one method that is called outside the visitor's turn.
func (a *attendance) show(s match.Standings) {
	if a.commentary.newPhase(s, a.player) {
		a.v.Post(func(ctx context.Context) error { return a.enterPhase(ctx, s) })
	} else if lines := a.commentary.on(s, a.player); lines != nil {
		a.v.Notify(&text.Broadcast{Lines: lines, Chat: true})
	}
}

func (a *attendance) enterPhase(ctx context.Context, s match.Standings) error {
	if attending(a.v) != a {
		return nil
	}
	was := a.known.Phase
	a.known = s
	row, seated := s.RowOf(a.player)
	a.played = a.played || row.Done
	if seated || a.ticket != nil || s.Host == a.player {
		command.State[matchMemory](a.v).last = a.code
	}
	switch {
	case s.Phase.Ended():
		a.end(s)
	case s.Phase == match.Gathering && s.Hostless && a.ticket != nil:
		a.v.Print(text.Linef("The host has left, so any player may `start` the match."))
	case s.Phase == match.Running && a.ticket != nil:
		return a.countDown(ctx)
	case s.Phase == match.Running && was == match.Gathering:
		a.v.Print(text.Linef("Match %s has started, with %s.", s.Code, text.Count(len(s.Rows), "player")))
	}
	return nil
}

func (a *attendance) end(s match.Standings) {
	a.forget()
	a.v.Exit(a.hold)
	if setup, unready := a.v.Mode().(*setupMode); unready && setup.launch.Event.Kind == scoreboard.Match {
		a.v.Exit(setup)
		a.v.Discard()
		campusVisit(a.v).SetPlaying("")
		a.v.Print(text.Linef("The match ended before your game began.").In(text.Warning))
	}
	a.v.Print(text.Line{})
	a.v.Print(matchReply{s, a.player}.Lines(a.v.Screen())...)
	if s.Phase == match.Over && command.State[matchMemory](a.v).last == a.code {
		a.v.Print(text.Linef("Once more? `rematch`").In(text.Dim))
	}
}

func (a *attendance) forget() {
	a.stopWatching()
	command.State[matchMemory](a.v).current = nil
}

// release gives back a seat that has not been played. If that fails, the match
// does not wait for someone who is not there.
func (a *attendance) release(ctx context.Context) {
	if a.ticket != nil {
		_ = a.ticket.Release(ctx)
		a.ticket = nil
	}
}

func (a *attendance) leave(ctx context.Context, why command.Ending) {
	if a == nil {
		return
	}
	a.forget()
	if a.known.Phase == match.Running {
		return
	}
	a.release(ctx)
	if !a.v.Link().OneShot {
		// If this fails, a host who is offline still lets the others start.
		_ = a.w.Matches.HostLeft(ctx, a.code, a.player, why == command.CutOff && canReturn(a.v))
	}
}

// mute stops or restarts the commentary.
func (a *attendance) mute(on bool) {
	if a != nil {
		a.commentary.muted.Store(on)
	}
}

func (a *attendance) prompt() *text.Prompt {
	if a == nil {
		return nil
	}
	prompt := &text.Prompt{Label: "match " + a.code, Choices: []text.Choice{{Line: "leave"}, {Line: "who"}, {Line: "help"}}}
	if a.ticket != nil || a.played {
		prompt.Match = a.code
	}
	if s := a.known; s.Phase == match.Gathering && s.Invited == "" && (s.Host == a.player || s.Hostless) {
		prompt.Choices = append([]text.Choice{{Line: "start", Style: text.Good}}, prompt.Choices...)
	}
	return prompt
}

func (a *attendance) discardEarlyLine() bool {
	if a == nil || a.ticket == nil {
		return false
	}
	a.v.Print(text.Linef("That is no command, and the match has not begun, so it was discarded. `help` lists the commands.").In(text.Warning))
	return true
}

// watchingMode keeps `ssh HOST watch CODE` open until the match ends.
type watchingMode struct{ attendance *attendance }

func (m *watchingMode) Prompt() text.Prompt { return text.Prompt{Label: "match " + m.attendance.code} }

func (*watchingMode) Line(context.Context, string) error { return nil }

func (*watchingMode) End(context.Context, command.Ending) {}
