package player

import (
	"context"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
	"github.com/quadmud/quadmud/session/view"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/daily"
	"github.com/quadmud/quadmud/world/play"
)

const shareBar = 10

func (c gameCommands) dailyCommand() *command.Command {
	return &command.Command{
		Name: "daily", Summary: "race today's map: one try for everyone", Example: "daily", Topic: command.Games, Lobby: true,
		Help: []string{
			"Each UTC date has a new campus, the same for everyone. You get one try, which begins once you have chosen your character, and counts even if you give up.",
			"Your seven best dailies earn global points. Play on consecutive days for a streak.",
		},
		Run: c.daily,
	}
}

func (c gameCommands) daily(ctx context.Context, call *command.Call) (command.Reply, error) {
	day, err := c.Daily.Today(ctx)
	if err != nil {
		return nil, explainOutage(err, "The daily")
	}
	streak, err := c.Daily.Streak(ctx, call.Player().ID)
	if err != nil {
		return nil, explainOutage(err, "The daily")
	}
	if streak.Last >= day.Date {
		return nil, c.alreadyTried(ctx, call, day, streak)
	}
	call.Print(text.Linef("%s a new campus, and one try. Once you are running, `/map` shows it.", text.Title.Of("The daily for "+day.Date+":")))
	return nil, startGame(ctx, c.World, call.Visitor, launch{Request: day.Request(call.Player().ID)})
}

func (c gameCommands) alreadyTried(ctx context.Context, v command.Visitor, day daily.Day, streak daily.Streak) error {
	lines := []text.Line{text.Linef("You have already had your one try at today's daily. The next is in %s.", view.Duration(day.Ends.Sub(c.Store.Now())))}
	switch best, err := c.Scores.Best(ctx, v.Player().ID, day.Stage.Board); {
	case err != nil:
		return err
	case best != nil:
		lines = append(lines, shareLine(day.Date, best.Score, streak, v.Screen()))
	default:
		lines = append(lines, text.Linef("If it was cut off, `resume` goes on with it."))
	}
	return &refusal.Error{Lines: lines}
}

// shareLine tells how a daily went, and nothing of its map.
func shareLine(date string, score int, streak daily.Streak, screen text.Screen) text.Line {
	bar := ""
	if screen.Art() {
		bar = " " + view.Bar(score, 1000, shareBar, screen)
	}
	return text.Linef("Share: %s", text.Strong.Of(text.Linef("quadmud daily %s%s %d/1000, streak %d", date, bar, score, streak.Days).String()))
}

// dailyEscort goes along with a daily.
type dailyEscort struct {
	w *world.World
	v command.Visitor
}

func (dailyEscort) moved(*play.Run) {}

func (e dailyEscort) ended(ctx context.Context, run *play.Run, end play.End) {
	streak, err := e.w.Daily.Streak(ctx, e.v.Player().ID)
	if err != nil {
		return // `daily` tells it later
	}
	e.v.Print(
		shareLine(run.Event().ID, end.Result.Score, streak, e.v.Screen()),
		text.Linef("Come back tomorrow to make it %s in a row. `top %s` has everyone's.", text.Count(streak.Days+1, "day"), run.Stage().Board).In(text.Dim))
}

func (e dailyEscort) again(ctx context.Context, _ *play.Run) error { return e.v.Run(ctx, "daily") }
