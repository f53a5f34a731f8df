package play

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/world/game"
	"github.com/quadmud/quadmud/world/jumble"
)

func TestAGameInTheSpoolCannotBeResumed(t *testing.T) {
	inBubble(t, func(t *testing.T, s server) {
		r := s.jumble(scoreboard.Event{}, 4)
		pass(time.Second)
		s.link.Cut.Store(true)
		answer(r, 6)
		if end, err := r.Finish(t.Context(), game.GaveUp); err != nil || !end.Receipt.Spooled {
			t.Fatalf("finished with %+v, %v", end.Receipt, err)
		}
		s.link.Cut.Store(false)
		if _, err := s.Resume(t.Context(), ada, func() {}); !errors.Is(err, ErrNoGame) {
			t.Errorf("resuming before the delivery gave %v", err)
		}
		pass(Patience + time.Minute)
		s.wantHistory("10 finished;")
	})
}

func TestAGameSpooledAtShutdownAndResumedElsewhereCountsOnce(t *testing.T) {
	a, b := twoServers(t)
	a.awaitCheckpoint(a.jumble(scoreboard.Event{}, 4))
	a.link.Cut.Store(true)
	a.Close()
	r := b.resume()
	answer(r, 6)
	if _, err := r.Finish(t.Context(), game.GaveUp); err != nil {
		t.Fatal(err)
	}
	a.link.Cut.Store(false)
	if err := a.config.Scores.Deliver(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.wantHistory("10 finished;")
}

func TestALostReplyDoesNotCostAnAttempt(t *testing.T) {
	inBubble(t, func(t *testing.T, s server) {
		words, _ := oneWord{}.Version(t.Context(), game.Words, "")
		s.link.Deaf.Store(true)
		_, err := s.Begin(t.Context(), Request{
			Player: ada, Game: jumble.Game{}, Resumable: true, Event: contest, Stage: Stage{Content: words},
			Claim: func(context.Context, *store.Tx) error { return nil },
		}, func() {})
		if !errors.Is(err, store.ErrUnavailable) {
			t.Fatalf("beginning gave %v", err)
		}
		r := s.resume()
		answer(r, 3)
		r.Park(t.Context())

		s.link.Deaf.Store(true)
		if _, err := s.Resume(t.Context(), ada, func() {}); !errors.Is(err, store.ErrUnavailable) {
			t.Fatalf("resuming gave %v", err)
		}
		pass(Patience + time.Minute)
		s.wantHistory("3 gave up;")
	})
}

// noLibrary has lost its store, and has nothing in its cache.
type noLibrary struct{}

func (noLibrary) Version(context.Context, game.Shelf, string) (game.Content, error) {
	return nil, store.ErrUnavailable
}

func TestAGameOnThisServerResumesWithoutItsLibrary(t *testing.T) {
	inBubble(t, func(t *testing.T, s server) {
		s.jumble(scoreboard.Event{}, 4)
		s.config.Library = noLibrary{}
		if score := s.resume().Status().Score; score != 4 {
			t.Errorf("it resumed at %d", score)
		}
	})
}
