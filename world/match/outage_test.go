package match_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
	"github.com/quadmud/quadmud/world/match"
)

func TestAMatchThatRanOutDuringAnOutageWaitsForTheSpools(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Bolt(t)
		near, far := &storetest.Link{Store: s}, &storetest.Link{Store: s}
		other, v := host(t, near), host(t, far)
		runs, answers := v.start("ada", "bob")
		near.Cut.Store(true)
		far.Cut.Store(true)
		v.finish(runs[0], make([]game.Move, 10))
		v.finish(runs[1], answers)
		pass(jumble.Game{}.Info().MatchLimit + time.Minute)
		near.Cut.Store(false)
		pass(2 * time.Second)
		far.Cut.Store(false)
		pass(time.Minute)

		final, err := other.Matches.Standings(t.Context(), v.code)
		v.must(err)
		if winner := final.Rows[0]; final.Phase != match.Over || winner.Player != "bob" || winner.Score != 7 {
			t.Errorf("the match is %s, with the table %+v", final.Phase, final.Rows)
		}
	})
}
