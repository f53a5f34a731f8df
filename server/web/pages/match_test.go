package pages

import (
	"strings"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/match"
)

type stoppedClock struct {
	store.Store
	now time.Time
}

func (c stoppedClock) Now() time.Time { return c.now }

func TestAMatchSaysGetReadyUntilItStarts(t *testing.T) {
	starts := time.Now()
	for _, left := range []time.Duration{3 * time.Second, time.Millisecond, 0} {
		s := &site{world: &world.World{Store: stoppedClock{now: starts.Add(-left)}}}
		now, err := s.matchStandings(t.Context(), match.Standings{Phase: match.Running, Starts: starts}, usualRows)
		if err != nil {
			t.Fatal(err)
		}
		frame, err := encodeStandings(now)
		if err != nil || strings.Contains(string(frame), "Get ready") != (left > 0) || now.staleAfter != left {
			t.Errorf("with %v left, it is stale after %v: %s, %v", left, now.staleAfter, frame, err)
		}
	}
}
