package player

import (
	"context"
	"time"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/session/view"
	"github.com/quadmud/quadmud/world/match"
)

// countdownMode holds a player for the seconds before their match's game.
type countdownMode struct {
	*attendance
	ticket *match.Ticket
	timer  *time.Timer
	over   bool
}

func (a *attendance) countDown(ctx context.Context) error {
	if a.v.Mode() != nil {
		a.release(ctx)
		a.forget()
		a.v.Print(text.Linef("Match %s is starting without you, as you are busy. When you are free, `join %s`.", a.code, a.code).In(text.Warning))
		return nil
	}
	mode := &countdownMode{attendance: a, ticket: a.ticket}
	a.ticket = nil
	a.commentary.playing.Store(true)
	a.v.Enter(mode)
	campusVisit(a.v).SetPlaying(a.known.Game)
	a.v.Print(text.Linef("Match %s is on, with %s and %s to play. Get ready!",
		a.code, text.Count(len(a.known.Rows), "player"), view.Duration(a.known.Ends.Sub(later(a.known.Starts, a.w.Store.Now())).Round(time.Second))).In(text.Title))
	return mode.count(ctx)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (m *countdownMode) count(ctx context.Context) error {
	if m.over {
		return nil
	}
	left := m.known.Starts.Sub(m.w.Store.Now())
	if left <= 0 {
		return m.begin(ctx)
	}
	seconds := (left + time.Second - 1) / time.Second
	m.v.Print(text.Linef("%s...", text.Strong.Int(int(seconds))))
	// Aiming just past each second keeps a clock that is a shade early from repeating one.
	m.timer = time.AfterFunc(left-(seconds-1)*time.Second+2*time.Millisecond, func() { m.v.Post(m.count) })
	return nil
}

func (m *countdownMode) begin(ctx context.Context) error {
	m.over = true
	m.v.Exit(m)
	request, err := m.ticket.Request(ctx)
	if err != nil {
		campusVisit(m.v).SetPlaying("")
		return explainOutage(err, "A match")
	}
	if m.v.Discard() {
		m.v.Print(earlyLineNotice())
	}
	m.v.Print(text.Linef("Go!").In(text.Good))
	return explainOutage(startGame(ctx, m.w, m.v, launch{Request: request, cancelled: m.withdraw}), "A match")
}

func earlyLineNotice() text.Line {
	return text.Linef("What you typed before the match began is discarded.").In(text.Warning)
}

func (m *countdownMode) Prompt() text.Prompt { return text.Prompt{Label: "get ready"} }

func (m *countdownMode) Line(context.Context, string) error {
	m.v.Print(earlyLineNotice())
	return nil
}

func (m *countdownMode) End(ctx context.Context, why command.Ending) {
	m.over = true
	if m.timer != nil {
		m.timer.Stop()
	}
	campusVisit(m.v).SetPlaying("")
	m.withdraw(ctx, why)
}

// withdraw ends a player's part before their game. One who was cut off may join again.
func (m *countdownMode) withdraw(ctx context.Context, why command.Ending) {
	m.commentary.playing.Store(false)
	if why == command.Quit && m.ticket.Forfeit(ctx) == nil {
		m.played = true
		m.v.Print(text.Linef("You leave match %s, which counts as a loss.", m.code))
	}
}
