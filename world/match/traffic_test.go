package match_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/account/clienttest"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/match"
)

// tap counts a server's subscriptions to matches, and the messages that they bring.
type tap struct {
	store.Store
	following, heard atomic.Int32
}

func (*tap) Shared() bool { return true }

func (s *tap) Subscribe(topic string, handle func(store.Message)) func() {
	if !strings.HasPrefix(topic, "match/") {
		return s.Store.Subscribe(topic, handle)
	}
	s.following.Add(1)
	cancel := s.Store.Subscribe(topic, func(m store.Message) {
		s.heard.Add(1)
		handle(m)
	})
	return func() {
		cancel()
		s.following.Add(-1)
	}
}

func TestAServerHearsAMatchOnlyWhileSomeoneThereFollowsIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Bolt(t)
		near, far := &tap{Store: s}, &tap{Store: s}
		aside, v := host(t, far), host(t, near) // the second match calls off the first
		// A player's connection watches its match as a spectator's does.
		watch := func(at venue) func() {
			stop, err := at.Matches.Watch(t.Context(), v.code, func(match.Standings) {})
			v.must(err)
			return stop
		}
		v.Campus.Enter(clienttest.Named("ada")) // a match waits only for those who are online
		watch(v)
		runs, answers := v.start("ada", "bob")
		wantAside := func(when string, following int32, hears bool) {
			t.Helper()
			pass(time.Second)
			far.heard.Store(0)
			v.Matches.Report(runs[0].Event(), "ada", game.Status{Summary: when})
			pass(time.Second)
			if n, heard := far.following.Load(), far.heard.Load(); n != following || (heard > 0) != hears {
				t.Errorf("%s, it follows %d matches and heard %d messages", when, n, heard)
			}
		}
		wantAside("with nobody in the match", 0, false)
		first, second := watch(aside), watch(aside)
		wantAside("with two spectators", 1, true)
		first()
		wantAside("with one", 1, true)
		second()
		wantAside("once both have gone", 0, false)

		v.finish(runs[0], answers)
		v.finish(runs[1], answers)
		v.Matches.Finished(runs[0].Event())
		pass(time.Second)
		if n := near.following.Load(); n != 0 {
			t.Errorf("after the end, the players' server follows %d matches", n)
		}
	})
}
