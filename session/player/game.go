package player

import (
	"context"
	"strings"
	"time"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/play"
)

// recentResults is how far back a new visit looks for the player's last answers.
const recentResults = 10

// gameCommands start games. They know only what each game's Info says.
type gameCommands struct{ *world.World }

// gameMemory is what a visit remembers of its games.
type gameMemory struct {
	// again starts the last game once more.
	again func(context.Context) error
	// lastSolo is the last game that was for no event.
	lastSolo *play.Run
	// params are the last answers, by game.
	params    map[string]game.Params
	askedName bool
	// lateUntil is how long a number is still taken for a timed round's answer.
	lateUntil time.Time
}

func gamesFeature(w *world.World) command.Feature {
	c := gameCommands{w}
	var commands []*command.Command
	for _, g := range w.Games {
		commands = append(commands, c.gameCommand(g))
	}
	commands = append(commands, c.dailyCommand(), c.ghostCommand(), c.resumeCommand(), &command.Command{
		Name: "again", Summary: "play your last game once more", Example: "again", Topic: command.Games, Lobby: true,
		Help: []string{"It starts at once, on the same map or words and with the same character."},
		Run:  c.again,
	}, c.replayCommand())
	return command.Feature{Commands: commands, Arrive: c.offerWaitingGame, Stray: swallowLateAnswer}
}

func (c gameCommands) gameCommand(g game.Game) *command.Command {
	info := g.Info()
	entry := &command.Command{
		Name: info.Name, Usage: info.Usage, Summary: info.Summary, Help: info.Help,
		Example: strings.TrimSpace(info.Name + " " + info.Example), Topic: command.Games,
		MaxArgs: len(strings.Fields(info.Usage)), Lobby: true,
		Complete: func(ctx context.Context, v command.Visitor, before []string) []string {
			if len(before) > 0 {
				return nil
			}
			return c.contentNames(ctx, v, g)
		},
	}
	entry.Run = func(ctx context.Context, call *command.Call) (command.Reply, error) {
		start := func(ctx context.Context, stage play.Stage, args []string) error {
			return startGame(ctx, c.World, call.Visitor, launch{Request: play.Request{Game: g, Stage: stage}, args: args})
		}
		switch {
		case info.Shelf == "":
			return nil, start(ctx, play.BareStage(g), call.Args)
		case len(call.Args) == 0:
			return nil, c.chooseStage(ctx, call, g, func(ctx context.Context, stage play.Stage) error { return start(ctx, stage, nil) })
		}
		stage, err := c.Stage(ctx, g, call.Arg(0))
		if err != nil {
			return nil, err
		}
		return nil, start(ctx, stage, call.Args[1:])
	}
	return entry
}

func (c gameCommands) again(ctx context.Context, call *command.Call) (command.Reply, error) {
	if again := command.State[gameMemory](call).again; again != nil {
		return nil, again(ctx)
	}
	results, _, err := c.Scores.History(ctx, call.Player().ID, 0, recentResults)
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		if g := c.Play.Game(r.Game); g != nil && r.Event.Kind == "" {
			return nil, repeat(ctx, c.World, call.Visitor, g, c.Content.NameNow(ctx, r.Board, r.Content), play.ParamsOf(r))
		}
	}
	return nil, refusal.New("There is no game to repeat yet. Try `%s`.", c.Games[0].Info().Name)
}

// repeat starts a game on whatever its content's name stands for now.
func repeat(ctx context.Context, w *world.World, v command.Visitor, g game.Game, content string, params game.Params) error {
	stage, err := w.Stage(ctx, g, content)
	if err != nil {
		return err
	}
	return startGame(ctx, w, v, launch{Request: play.Request{Game: g, Stage: stage, Params: params}})
}

// stageName is what a stage's content is called now: its owner may have been renamed.
func stageName(ctx context.Context, w *world.World, stage play.Stage) string {
	return w.Content.NameNow(ctx, stage.Board, stage.Name)
}

// lastParams returns the player's previous answers for a game, if it can.
func lastParams(ctx context.Context, w *world.World, v command.Visitor, name string) game.Params {
	if params, known := command.State[gameMemory](v).params[name]; known || v.Link().First {
		return params
	}
	results, _, _ := w.Scores.History(ctx, v.Player().ID, 0, recentResults) // defaults can do without
	for _, r := range results {
		if r.Game == name {
			return play.ParamsOf(r)
		}
	}
	return nil
}

// completeGameAndContent completes the arguments GAME [CONTENT].
func (c gameCommands) completeGameAndContent(ctx context.Context, v command.Visitor, before []string) []string {
	if len(before) == 0 {
		return c.GameNames()
	}
	if g := c.Play.Game(before[0]); g != nil && len(before) == 1 {
		return c.contentNames(ctx, v, g)
	}
	return nil
}

// swallowLateAnswer keeps the number that missed a deadline from being an unknown command.
func swallowLateAnswer(v command.Visitor, line string) bool {
	if _, isNumber := game.Number(line); !isNumber || time.Now().After(command.State[gameMemory](v).lateUntil) {
		return false
	}
	v.Print(text.Linef("Too late: that game is over.").In(text.Dim))
	return true
}
