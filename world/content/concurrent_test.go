package content_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/game"
)

// stalling is a store in which the commit of a chunk waits to be released.
type stalling struct {
	store.Store
	reached, release chan struct{}
	fail             error
}

func (s *stalling) Commit(ctx context.Context, batch *store.Batch) error {
	if s.release != nil && strings.HasPrefix(batch.Writes[0].Key, "content:chunk:") {
		s.reached <- struct{}{}
		<-s.release
		if s.fail != nil {
			return s.fail
		}
	}
	return s.Store.Commit(ctx, batch)
}

func TestNobodyWaitsForALoad(t *testing.T) {
	storetest.Each(t, func(t *testing.T, inner store.Store) {
		s := &stalling{Store: inner}
		f := open(t, s)
		before := f.current(game.Maps, "campus")
		s.reached, s.release = make(chan struct{}), make(chan struct{})
		var loader sync.WaitGroup
		loader.Go(func() { f.loadMap("campus", northMap, plainly) })
		<-s.reached

		expect(t, "during the load", f.current(game.Maps, "campus").Version, before.Version)
		expect(t, "listed during the load", f.names(game.Maps), "campus")
		f.must(f.Delete(f.ctx, game.Words, "sad", plainly))
		close(s.release)
		loader.Wait()
		expect(t, "par afterwards", f.current(game.Maps, "campus").Par, 20)
	})
}

func TestALoadThatTheStoreFailsChangesNothing(t *testing.T) {
	s := &stalling{Store: storetest.Bolt(t), fail: store.ErrUnavailable}
	f := open(t, s)
	s.reached, s.release = make(chan struct{}, 1), make(chan struct{})
	close(s.release)
	_, err := f.LoadMap(f.ctx, "campus", f.file(northMap), nil, plainly)
	expect(t, "error", err, store.ErrUnavailable)
	expect(t, "par", f.current(game.Maps, "campus").Par, 305)
}

func TestLoadsAtOnceLoseNoVersion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		servers := []fixture{open(t, s), open(t, s)}
		const loads = 8
		var loaders sync.WaitGroup
		for i := range loads {
			f := servers[i%2]
			loaders.Go(func() { f.must(f.LoadWords(f.ctx, "quiz", f.file(manyWords(i+1, 3)), plainly)) })
		}
		loaders.Wait()
		f := servers[0]
		versions := map[string]bool{f.current(game.Words, "quiz").Version: true}
		for range loads - 1 {
			change := f.must(f.Rollback(f.ctx, game.Words, "quiz", plainly))
			expect(t, "action", change.Action, content.RolledBack)
			versions[change.After.Version] = true
		}
		expect(t, "versions", len(versions), loads)
	})
}

// deaf is a shared store whose subscriber hears only what the test tells it.
type deaf struct {
	store.Store
	tell func(store.Message)
}

func (*deaf) Shared() bool { return true }

func (s *deaf) Subscribe(topic string, handle func(store.Message)) func() {
	if topic == "content" {
		s.tell = handle
	}
	return func() {}
}

func TestAServerThatMissesTheNewsCatchesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &deaf{Store: storetest.Bolt(t)}
		f, behind := open(t, s.Store), open(t, s)
		f.loadMap("north", northMap, plainly)
		expect(t, "before any news", behind.names(game.Maps), "campus")
		s.tell(store.Message{Gap: true})
		expect(t, "after a reconnection", behind.names(game.Maps), "campus north")

		synctest.Wait()
		f.must(f.Delete(f.ctx, game.Maps, "north", plainly))
		<-time.After(time.Minute) // of the bubble's clock
		expect(t, "after a message that was never sent", behind.names(game.Maps), "campus")
	})
}
