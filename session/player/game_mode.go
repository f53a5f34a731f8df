package player

import (
	"context"
	"time"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/play"
)

// lateFor is how long after a timed game an answer may still be on its way.
const lateFor = 10 * time.Second

// gameMode hands a visitor's lines to a running game.
type gameMode struct {
	w      *world.World
	v      command.Visitor
	escort escort
	run    *play.Run

	topFive []game.HighScore
	prompt  text.Prompt
	timer   *time.Timer
	// timed is set once a round has had a deadline.
	timed bool
	// inPublic is set if those on the campus may see the player run by.
	inPublic bool
	detached bool
}

// attach gives the visitor a game that has just begun or been resumed.
func (m *gameMode) attach(ctx context.Context, run *play.Run) error {
	info, memory := run.Game().Info(), command.State[gameMemory](m.v)
	m.run = run
	m.inPublic = run.Event().Kind == "" && info.Shelf == game.Maps && run.Stage().Name == content.CampusName
	if m.escort == nil {
		m.escort = escortFor(ctx, m.w, m.v, run.Event())
	}
	if memory.params == nil {
		memory.params = map[string]game.Params{}
	}
	memory.params[info.Name] = run.Params()
	memory.again = func(ctx context.Context) error { return m.escort.again(ctx, run) }
	if run.Event().Kind == "" {
		memory.lastSolo = run
	}
	if info.Arcade {
		entries, _ := m.w.Scores.TopFive(ctx, info.Name) // the game can do without
		for _, entry := range entries {
			m.topFive = append(m.topFive, game.HighScore{Name: entry.Name, Score: entry.Score})
		}
	}
	m.v.Enter(m)
	setPlaying(ctx, m.w, m.v, info.Name)
	reply, _ := run.Expire()
	return m.advance(ctx, reply)
}

func (m *gameMode) Prompt() text.Prompt { return m.prompt }

// Playing is for commands that show the game, such as /map.
func (m *gameMode) Playing() (game.Content, game.Status) {
	return m.run.Stage().Content, m.run.Status()
}

// isOn reports whether the game is played on some content, in any version or under any name.
func (m *gameMode) isOn(listing content.Listing) bool {
	stage := m.run.Stage()
	return stage.Version == listing.Version || stage.Board == listing.Board(m.run.Game().Info().Name)
}

func (m *gameMode) Line(ctx context.Context, line string) error {
	reply := m.run.Play(line)
	if !reply.Accepted && !m.over() {
		m.v.Print(reply.Lines...)
		return nil
	}
	return m.advance(ctx, reply)
}

func (m *gameMode) over() bool { return m.run.Taken() || m.run.Status().Outcome != game.Playing }

// alert has the game looked at on the visitor's next turn: a deadline has come,
// or something has happened to it elsewhere.
func (m *gameMode) alert() {
	m.v.Post(func(ctx context.Context) error {
		if m.detached || m.run == nil {
			return nil
		}
		reply, late := m.run.Expire()
		if !late {
			m.watchDeadline()
			return nil
		}
		m.v.Discard() // half an answer is no start for a command
		return m.advance(ctx, reply)
	})
}

// advance tells what came of a move, and then asks for the next or ends the game.
func (m *gameMode) advance(ctx context.Context, reply game.Reply) error {
	m.v.Print(reply.Lines...)
	status := m.run.Status()
	if reply.Accepted {
		m.escort.moved(m.run)
		if m.inPublic {
			m.w.Campus.RunThrough(m.v.Player(), status.Place)
		}
	}
	if status.Outcome != game.Playing || m.run.Taken() {
		m.v.Exit(m)
		return m.conclude(ctx)
	}
	// Standings would interrupt another game, and would be stale after being hushed.
	attending(m.v).mute(m.run.Event().Kind != scoreboard.Match || status.Limit > 0 && m.v.Screen().Plain)
	if status.Limit > 0 {
		m.timed = true
		m.v.Hush(true)
		if m.v.Discard() {
			m.v.Print(text.Linef("What you typed before this round was shown is discarded.").In(text.Warning))
		}
	}
	turn := m.run.Turn(m.view())
	m.v.Print(turn.Lines...)
	m.prompt = turn.Prompt
	m.watchDeadline()
	return nil
}

func (m *gameMode) view() game.View {
	return game.View{Screen: m.v.Screen(), Player: m.v.Player().Name, TopFive: m.topFive}
}

func (m *gameMode) watchDeadline() {
	switch wait, timed := m.run.Deadline(); {
	case !timed:
	case m.timer == nil:
		m.timer = time.AfterFunc(wait, m.alert)
	default:
		m.timer.Reset(wait)
	}
}

func (m *gameMode) End(ctx context.Context, why command.Ending) {
	if why == command.CutOff && m.run.Park(ctx) {
		m.detach()
		return
	}
	printRefusal(m.v, m.conclude(ctx))
}

func (m *gameMode) detach() {
	m.detached = true
	if m.timer != nil {
		m.timer.Stop()
	}
	campusVisit(m.v).SetPlaying("")
	attending(m.v).mute(false)
	if m.timed {
		command.State[gameMemory](m.v).lateUntil = time.Now().Add(lateFor)
		m.v.Hush(false)
	}
}
