package contest_test

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/contest"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
)

func TestAServerThatMissesTheEndCountsOnlyTheMovesMadeInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &storetest.Link{Store: storetest.Bolt(t)}
		here := open(t, link.Store)
		w, err := world.Open(t.Context(), world.Config{Store: link, Games: []game.Game{jumble.Game{}}, DataDir: t.TempDir(), Log: slog.New(slog.DiscardHandler)})
		here.ok(err)
		defer w.Close()
		there, c := server{w, t, t.Context()}, here.begin(contest.Plan{})
		synctest.Wait()
		ada := there.enter(c, "ada", "")
		run, err := there.attempt(c, ada, 2)
		there.ok(err)
		answer := func(words int) {
			for range words {
				time.Sleep(time.Second)
				run.Play("maple")
			}
			time.Sleep(time.Second)
		}
		answer(0)
		link.Cut.Store(true)
		answer(3)
		here.ok(here.Contests.End(here.ctx, "quiz"))
		here.expect("as last stored", here.standings(), "frozen false, over true, ada 200")
		answer(5)
		end, err := run.Finish(there.ctx, game.GaveUp)
		there.ok(err)
		there.expect("spooled", end.Receipt.Spooled, "true")

		link.Cut.Store(false)
		there.ok(there.Scores.Deliver(there.ctx))
		here.expect("as it stood at the end", here.standings(), "frozen false, over true, ada 500")
		replay, err := here.Play.Replay(here.ctx, end.Result.ID, ada.ID)
		here.ok(err)
		moves := 0
		for range replay.Steps(func(int) *game.View { return nil }) {
			moves++
		}
		here.expect("moves, score and outcome", []any{moves, replay.Result.Score, replay.Result.Outcome}, "[5 5 "+string(game.Stopped)+"]")
	})
}
