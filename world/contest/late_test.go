package contest_test

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/contest"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
)

// severable is a server's link to the store. While it is cut, nothing can be
// written and nothing is heard.
type severable struct {
	store.Store
	cut atomic.Bool
}

func (s *severable) Health() error {
	if s.cut.Load() {
		return store.ErrUnavailable
	}
	return nil
}

func (s *severable) Commit(ctx context.Context, batch *store.Batch) error {
	if err := s.Health(); err != nil {
		return err
	}
	return s.Store.Commit(ctx, batch)
}

func (s *severable) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	if err := s.Health(); err != nil {
		return nil, err
	}
	return s.Store.Get(ctx, keys...)
}

func (s *severable) Subscribe(topic string, hear func(store.Message)) func() {
	return s.Store.Subscribe(topic, func(m store.Message) {
		if !s.cut.Load() {
			hear(m)
		}
	})
}

func TestAServerThatMissesTheEndCountsOnlyTheMovesMadeInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &severable{Store: storetest.Bolt(t)}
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
		link.cut.Store(true)
		answer(3)
		here.ok(here.Contests.End(here.ctx, "quiz"))
		here.expect("as last stored", here.standings(), "frozen false, over true, ada 200")
		answer(5)
		end, err := run.Finish(there.ctx, game.GaveUp)
		there.ok(err)
		there.expect("spooled", end.Receipt.Spooled, "true")

		link.cut.Store(false)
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
