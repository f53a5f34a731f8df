package player

import (
	"context"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/play"
)

// launch is a game about to start.
type launch struct {
	// Request needs no Player. Without Params, the set-up questions are asked:
	// for an event, only those that a competition allows.
	play.Request
	// args are the command's words after the content's name.
	args []string
	// escort is chosen by the event if it is nil.
	escort escort
	// cancelled, if set, is called if the player leaves during the set-up.
	cancelled func(context.Context, command.Ending)
}

// startGame is the one way into a game: it asks the set-up questions, plays it,
// saves it and tells how it went.
func startGame(ctx context.Context, w *world.World, v command.Visitor, l launch) error {
	info, memory := l.Game.Info(), command.State[gameMemory](v)
	if player := v.Player(); info.Arcade && player.Guest && player.Unnamed() && !memory.askedName && l.Event.Kind != scoreboard.Match {
		memory.askedName = true
		v.Print(text.Linef("What name should go on the high-score table? Enter skips this."))
		v.Enter(&namingMode{w, v, l})
		return nil
	}
	interviewer, asks := l.Game.(game.Interviewer)
	if !asks || l.Params != nil {
		return beginGame(ctx, w, v, l)
	}
	interview, err := interviewer.Interview(game.Applicant{
		Player: v.Player().Name, Content: l.Stage.Content, Args: l.args,
		Last: lastParams(ctx, w, v, info.Name), Standard: l.Event.Kind != "",
	})
	if err != nil {
		return err
	}
	mode := &setupMode{w: w, v: v, launch: l, interview: interview}
	v.Enter(mode)
	setPlaying(ctx, w, v, info.Name)
	return mode.ask(ctx)
}

func beginGame(ctx context.Context, w *world.World, v command.Visitor, l launch) error {
	mode := &gameMode{w: w, v: v, escort: l.escort}
	l.Player, l.Resumable = v.Player(), canReturn(v)
	run, err := w.Play.Begin(ctx, l.Request, mode.alert)
	if err != nil {
		campusVisit(v).SetPlaying("")
		return err
	}
	if l.Resumable {
		for _, abandoned := range w.Play.Abandon(ctx, l.Player.ID) {
			v.Print(text.Linef("Your unfinished %s was given up, and counts as %d.", abandoned.Game, abandoned.Score).In(text.Dim))
		}
	}
	return mode.attach(ctx, run)
}

// canReturn reports whether a visitor could come back as the same player.
func canReturn(v command.Visitor) bool { return !v.Player().Guest || v.Link().Remembered }

// setupMode asks a game's set-up questions.
type setupMode struct {
	w         *world.World
	v         command.Visitor
	launch    launch
	interview game.Interview
	prompt    text.Prompt
}

func (m *setupMode) Prompt() text.Prompt { return m.prompt }

func (m *setupMode) Line(ctx context.Context, line string) error {
	m.v.Print(m.interview.Answer(line)...)
	return m.ask(ctx)
}

func (m *setupMode) ask(ctx context.Context) error {
	if question, more := m.interview.Question(game.View{Screen: m.v.Screen(), Player: m.v.Player().Name}); more {
		m.v.Print(question.Lines...)
		m.prompt = question.Prompt
		return nil
	}
	m.v.Exit(m)
	m.launch.Params = m.interview.Params()
	return beginGame(ctx, m.w, m.v, m.launch)
}

func (m *setupMode) End(ctx context.Context, why command.Ending) {
	campusVisit(m.v).SetPlaying("")
	m.v.Print(text.Linef("Cancelled: the game had not begun."))
	if m.launch.cancelled != nil {
		m.launch.cancelled(ctx, why)
	}
}

// namingMode asks a nameless guest who they are, before an arcade game.
type namingMode struct {
	w      *world.World
	v      command.Visitor
	launch launch
}

func (m *namingMode) Prompt() text.Prompt {
	return text.Prompt{Label: "your name", Choices: []text.Choice{{Label: "skip"}}}
}

func (m *namingMode) Line(ctx context.Context, line string) error {
	if name := text.Tidy(line); name != "" {
		player, err := m.w.Accounts.Rename(ctx, m.v.Player(), name)
		if _, refused := refusal.From(err); refused {
			printRefusal(m.v, err)
			return nil
		}
		if err == nil { // else the name can wait, and the game need not
			m.v.Become(ctx, player)
			m.v.Print(text.Linef("You are now %s.", text.Player.Of(player.Name)))
		}
	}
	m.v.Exit(m)
	return startGame(ctx, m.w, m.v, m.launch)
}

func (m *namingMode) End(context.Context, command.Ending) { m.v.Print(text.Linef("Cancelled.")) }
