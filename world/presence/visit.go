package presence

import (
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/text"
)

// Client is a connection as the campus sees it. No method may block.
type Client interface {
	Player() account.Player
	Admin() bool
	// Origin returns the address, and the SSH key as "TYPE BASE64" if there is one.
	Origin() (addr netip.Addr, key string)
	Notify(*text.Broadcast)
	// Expel ends the connection on an admin's order.
	Expel(banned bool, farewell text.Line)
}

// Visit is one connection's place on the campus. One goroutine at a time calls
// its methods. Those of a nil Visit, as a one-shot command has, do nothing.
type Visit struct {
	Client Client
	campus *Campus
	// These are written under the campus's lock. place is nil once it has left.
	person Person
	place  *Place

	// These are read by whoever is delivering a line.
	ignoring atomic.Pointer[[]account.ID]
	busy     atomic.Bool
	number   uint64
}

// Enter puts a client at the start. The caller must call [Visit.Leave].
func (c *Campus) Enter(client Client) *Visit {
	player := client.Player()
	addr, _ := client.Origin()
	v := &Visit{Client: client, campus: c, person: Person{ID: player.ID, Name: player.Name, Addr: addr}}
	v.setIgnoring(player)
	c.mu.Lock()
	c.counter++
	v.number = c.counter
	c.everyone.add(v)
	c.enrol(v)
	tellings := c.walk(v, c.start)
	c.mu.Unlock()
	tellAll(tellings)
	return v
}

// Leave takes the visit off the campus.
func (v *Visit) Leave() {
	if v.Place() == nil {
		return
	}
	c := v.campus
	c.mu.Lock()
	c.everyone.remove(v)
	c.strike(v)
	tellings := c.walk(v, nil)
	c.mu.Unlock()
	tellAll(tellings)
}

// Place returns where the visit stands, or nil if it is not on the campus.
func (v *Visit) Place() *Place {
	if v == nil {
		return nil
	}
	return v.place
}

// Go moves the visit to a place.
func (v *Visit) Go(to *Place) {
	if from := v.Place(); from == nil || from == to {
		return
	}
	v.campus.mu.Lock()
	tellings := v.campus.walk(v, to)
	v.campus.mu.Unlock()
	tellAll(tellings)
}

// SetPlaying names the game that the visit is busy in, or with "" ends it. A busy
// visit is not told who comes and goes.
func (v *Visit) SetPlaying(game string) {
	if v.Place() == nil {
		return
	}
	v.busy.Store(game != "")
	v.campus.mu.Lock()
	defer v.campus.mu.Unlock()
	v.person.Playing = game
}

// Refresh takes note of a change to the client's player.
func (v *Visit) Refresh() {
	if v.Place() == nil {
		return
	}
	c, player := v.campus, v.Client.Player()
	v.setIgnoring(player)
	if player.ID == v.person.ID && player.Name == v.person.Name {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.strike(v)
	v.place.names.count(v.person, -1)
	v.person.ID, v.person.Name = player.ID, player.Name
	v.place.names.count(v.person, +1)
	c.enrol(v)
}

func (v *Visit) setIgnoring(player account.Player) {
	if ids := player.Ignoring; len(ids) > 0 {
		v.ignoring.Store(&ids)
	} else {
		v.ignoring.Store(nil)
	}
}

func (v *Visit) ignores(ids []account.ID) bool {
	ignoring := v.ignoring.Load()
	return ignoring != nil && slices.ContainsFunc(ids, func(id account.ID) bool { return slices.Contains(*ignoring, id) })
}

// enrol lets a visit be found by its player and its name, from any server. Like
// strike and walk, it is called with the lock held.
func (c *Campus) enrol(v *Visit) {
	c.roster.add(v)
	if c.store.Shared() {
		c.following.add(playerTopic+string(v.person.ID), c.hearLetter)
		c.following.add(nameTopic+text.Fold(v.person.Name), c.hearQuestion)
	}
}

// strike undoes enrol.
func (c *Campus) strike(v *Visit) {
	c.roster.remove(v)
	if c.store.Shared() {
		c.following.remove(playerTopic + string(v.person.ID))
		c.following.remove(nameTopic + text.Fold(v.person.Name))
	}
}

// walk moves a visit to a place, or with nil to none, and returns what others see.
func (c *Campus) walk(v *Visit, to *Place) (tellings []telling) {
	from, who := v.place, sum{Count: 1, ID: v.person.ID, Name: v.person.Name, visit: v.number}
	v.place, v.person.Place = to, to.name()
	if from != nil {
		from.crowd.remove(v)
		from.names.count(v.person, -1)
		c.following.remove(from.topic)
		c.following.remove(from.rollTopic)
		tellings = c.witness(tellings, from, sighting{Event: left, Who: who, Other: to.name()})
	}
	if to != nil {
		if to.crowd.add(v); to.crowd.size() == 1 {
			to.occupied = time.Now()
		}
		to.names.count(v.person, +1)
		c.following.add(to.topic, func(m store.Message) { c.hearPlace(to, m) })
		c.following.add(to.rollTopic, c.hearQuestion)
		tellings = c.witness(tellings, to, sighting{Event: arrived, Who: who, Other: from.name()})
	}
	return tellings
}
