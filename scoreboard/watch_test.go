package scoreboard_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/scoreboard"
)

// sluggish is a store whose every commit takes a second.
type sluggish struct{ store.Store }

func (s sluggish) Commit(ctx context.Context, batch *store.Batch) error {
	time.Sleep(time.Second) // in a bubble
	return s.Store.Commit(ctx, batch)
}

func TestAWatcherIsToldOnceAForgottenPlayerHasGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const list = scoreboard.ScoreLists + "race"
		f := open(t, sluggish{storetest.Bolt(t)})
		f.play("ada", "race/campus", 5)
		var shown atomic.Int64
		shown.Store(1)
		defer f.Watch(list, func() { shown.Store(int64(must(f.Size(f.ctx, list))(t))) })()
		f.ok(f.Forget(f.ctx, "ada"))
		expect(t, "results that the watcher still shows", shown.Load(), 0)
	})
}
