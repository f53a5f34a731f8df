package match_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
	"github.com/quadmud/quadmud/world/match"
)

// link is a server's way to the store, over which a test can stop the writes.
type link struct {
	store.Store
	cut atomic.Bool
}

func (l *link) Health() error {
	if l.cut.Load() {
		return store.ErrUnavailable
	}
	return nil
}

func (l *link) Commit(ctx context.Context, batch *store.Batch) error {
	if err := l.Health(); err != nil {
		return err
	}
	return l.Store.Commit(ctx, batch)
}

func TestAMatchThatRanOutDuringAnOutageWaitsForTheSpools(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Bolt(t)
		near, far := &link{Store: s}, &link{Store: s}
		other, v := host(t, near), host(t, far)
		runs, answers := v.start("ada", "bob")
		near.cut.Store(true)
		far.cut.Store(true)
		v.finish(runs[0], make([]game.Move, 10))
		v.finish(runs[1], answers)
		pass(jumble.Game{}.Info().MatchLimit + time.Minute)
		near.cut.Store(false)
		pass(2 * time.Second)
		far.cut.Store(false)
		pass(time.Minute)

		final, err := other.Matches.Standings(t.Context(), v.code)
		v.must(err)
		if winner := final.Rows[0]; final.Phase != match.Over || winner.Player != "bob" || winner.Score != 7 {
			t.Errorf("the match is %s, with the table %+v", final.Phase, final.Rows)
		}
	})
}
