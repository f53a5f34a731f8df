package presence_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/bus"
	"github.com/quadmud/quadmud/internal/store/redistest"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/waittest"
)

// link is one end of a bus between two servers. It can be cut without either
// being told, and runs on a test's own clock, as a real Redis cannot.
type link struct {
	store.Store
	local bus.Local
	peer  *link
	cut   *atomic.Bool
}

func linked() (a, b *link) {
	a, b = &link{cut: new(atomic.Bool)}, &link{}
	a.peer, b.peer, b.cut = b, a, a.cut
	return a, b
}

func (l *link) Shared() bool { return true }

func (l *link) Subscribe(topic string, handle func(store.Message)) func() {
	return l.local.Subscribe(topic, handle)
}

func (l *link) Publish(topic string, payload []byte) {
	if l.local.Publish(topic, payload); !l.cut.Load() {
		l.peer.local.Publish(topic, payload)
	}
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestASilentServersPlayersLeaveWithin30SecondsAndComeBackWithIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := linked()
		here, there := open(t, near), open(t, far)
		enter(here, "ada")
		enter(there, "bob")
		pass(10 * time.Minute)
		wantOnline(t, here, "ada", "bob")

		near.cut.Store(true)
		pass(25 * time.Second)
		wantOnline(t, here, "ada")
		near.cut.Store(false)
		pass(10 * time.Second)
		wantOnline(t, here, "ada", "bob")
	})
}

func TestALostReportIsMadeGood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := linked()
		here, there := open(t, near), open(t, far)
		_, bob := enter(there, "bob")
		pass(time.Second)

		near.cut.Store(true)
		bob.Leave()
		enter(there, "cy")
		pass(time.Second)
		near.cut.Store(false)
		wantOnline(t, here, "bob")
		pass(7 * time.Second)
		wantOnline(t, here, "cy")
	})
}

func TestTwoServersOnOneRedis(t *testing.T) {
	redis := redistest.Start(t)
	listening := func(place string) bool { return strings.Contains(redis.Do("PUBSUB", "CHANNELS"), place) }
	here := open(t, storetest.Connect(t, redis.URL))
	ada, _ := enter(here, "ada")
	there := open(t, storetest.Connect(t, redis.URL))
	waittest.Eventually(t, "a new server learns who is online", func() bool { return there.Count() == 1 && listening("The Dorms") })

	bob, visit := enter(there, "bob")
	ada.Await(t, "bob arrives.")
	there.SendAt(there.Start(), saying("here"))
	ada.Await(t, "here")
	here.Send("bob", saying("psst"))
	bob.Await(t, "psst")

	// A server listens to a place only while it has someone there.
	if listening("The Quad") {
		t.Error("a server listens to an empty place")
	}
	visit.Go(place(there, "The Quad"))
	ada.Await(t, "bob leaves for The Quad.")
	waittest.Eventually(t, "The Quad is listened to", func() bool { return listening("The Quad") })
	visit.Leave()
	waittest.Eventually(t, "The Quad is left alone", func() bool { return !listening("The Quad") && here.Count() == 1 })

	redis.Kill()
	cy, _ := enter(here, "cy")
	here.SendAll(saying("still here"))
	cy.Heard(t, "still here")
	redis.Restart()
	waittest.Eventually(t, "the outage's arrivals are known", func() bool { _, found := there.Find("cy"); return found })
}
