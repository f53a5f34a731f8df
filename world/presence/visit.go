package presence

import (
	"net/netip"
	"slices"
	"sync/atomic"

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
	// seat is nil once the visit has left. It is written under the campus's lock.
	seat *seat

	// These are read by whoever is delivering a line.
	ignoring atomic.Pointer[[]account.ID]
	busy     atomic.Bool
	number   uint64
}

// Enter puts a client at the start. The caller must call [Visit.Leave].
func (c *Campus) Enter(client Client) *Visit {
	player := client.Player()
	addr, _ := client.Origin()
	v := &Visit{Client: client, campus: c}
	v.setIgnoring(player)
	v.move(&Person{ID: player.ID, Name: player.Name, Place: c.start.Name, Addr: addr})
	return v
}

// Leave takes the visit off the campus.
func (v *Visit) Leave() {
	if v.present() {
		v.move(nil)
	}
}

// Place returns where the visit stands, or nil if it is not on the campus.
func (v *Visit) Place() *Place {
	if !v.present() {
		return nil
	}
	return v.campus.named[v.seat.Place]
}

// Go moves the visit to a place.
func (v *Visit) Go(to *Place) { v.edit(func(p *Person) { p.Place = to.Name }) }

// SetPlaying names the game that the visit is busy in, or with "" ends it. A busy
// visit is not told who comes and goes.
func (v *Visit) SetPlaying(game string) { v.edit(func(p *Person) { p.Playing = game }) }

// Refresh takes note of a change to the client's player.
func (v *Visit) Refresh() {
	v.edit(func(p *Person) {
		player := v.Client.Player()
		v.setIgnoring(player)
		p.ID, p.Name = player.ID, player.Name
	})
}

func (v *Visit) present() bool { return v != nil && v.seat != nil }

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

func (v *Visit) edit(change func(*Person)) {
	if !v.present() {
		return
	}
	person := v.seat.Person
	if change(&person); person != v.seat.Person {
		v.busy.Store(person.Playing != "")
		v.move(&person)
	}
}

// move replaces the visit's seat with one for person, or with none.
func (v *Visit) move(person *Person) {
	c := v.campus
	c.mu.Lock()
	was := v.seat
	if was == nil {
		c.counter++
		v.number = c.counter
		c.everyone.add(v)
	} else {
		deleteFrom(c.visits, was.ID, v)
	}
	if person == nil {
		v.seat = nil
		c.everyone.remove(v)
		c.roster.remove(c.server, v.number)
	} else {
		v.seat = &seat{Person: *person, Number: v.number, server: c.server}
		c.visits[person.ID] = append(c.visits[person.ID], v)
		c.roster.put(v.seat)
	}
	if from, to := c.placeOfSeat(was), c.placeOfSeat(v.seat); from != to {
		c.walk(v, from, to)
	}
	tellings := c.notice(nil, was, v.seat)
	if c.store.Shared() {
		c.gossip.changed[v.number] = struct{}{}
		c.nudge()
	}
	c.mu.Unlock()
	tellAll(tellings)
}

func (c *Campus) placeOfSeat(s *seat) *Place {
	if s == nil {
		return nil
	}
	return c.named[s.Place]
}

// walk moves a visit between crowds. This server listens to a place only while
// it has someone there.
func (c *Campus) walk(v *Visit, from, to *Place) {
	if from != nil {
		if from.crowd.remove(v); from.crowd.size() == 0 {
			from.unsubscribe()
		}
	}
	if to != nil {
		if to.crowd.add(v); to.crowd.size() == 1 {
			to.unsubscribe = c.store.Subscribe(to.topic, func(m store.Message) { c.hearPlace(to, m) })
		}
	}
}
