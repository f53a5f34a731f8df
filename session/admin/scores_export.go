package admin

import (
	"context"
	"iter"
	"strconv"
	"time"

	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/session/command"
)

func (s scoreCommands) export(ctx context.Context, call *command.Call) (command.Reply, error) {
	if !call.Has("contest") {
		return sendSheet(call, s.resultRows(ctx))
	}
	c, err := s.Contests.Find(ctx, call.Flag("contest"))
	if err != nil {
		return nil, err
	}
	book, err := s.Contests.Gradebook(ctx, c)
	if err != nil {
		return nil, err
	}
	return sendSheet(call, gradebookRows(c, book))
}

func (s scoreCommands) resultRows(ctx context.Context) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		heading := []string{"id", "at", "name", "player_id", "game", "content", "score", "points", "outcome", "seconds_taken", "event", "event_id", "too_fast"}
		if !yield(heading, nil) {
			return
		}
		for r, err := range s.Scores.Results(ctx) {
			if err != nil {
				yield(nil, err)
				return
			}
			r.Content = s.Content.NameNow(ctx, r.Board, r.Content)
			if !yield(resultRow(r), nil) {
				return
			}
		}
	}
}

func resultRow(r *scoreboard.Result) []string {
	return []string{
		r.ID, r.Ended.UTC().Format(time.RFC3339), r.Name, string(r.Player), r.Game, r.Content,
		strconv.Itoa(r.Score), strconv.Itoa(r.Points), r.Outcome, strconv.FormatFloat(r.Took.Seconds(), 'f', 1, 64),
		string(r.Event.Kind), r.Event.ID, yesIf(r.Hasty),
	}
}
