// Package presence knows who is online and where they stand, on every server
// that shares a store, and carries lines to them. It stores nothing, and knows
// nothing of commands, transports or what is being said.
package presence

import (
	"cmp"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/world/race"
)

const (
	tick = time.Second
	// flushGap is the least time between one server's reports to the others.
	flushGap = 50 * time.Millisecond
	maxNames = 1000
)

// Campus is one server's view of everyone online.
type Campus struct {
	store  store.Store
	log    *slog.Logger
	server string
	places []*Place
	named  map[string]*Place
	start  *Place

	// mu is never held while a line is delivered or published.
	mu       sync.Mutex
	roster   roster
	everyone crowd
	visits   map[account.ID][]*Visit
	counter  uint64
	gossip   gossip

	wake    chan struct{}
	stop    chan struct{}
	running sync.WaitGroup
	cancels []func()
}

// Open joins the campus that is laid out by m. Everyone begins at its start.
func Open(s store.Store, m *race.Map, log *slog.Logger) *Campus {
	c := &Campus{
		store: s, log: log, server: rand.Text()[:12],
		places: placesOf(m), named: map[string]*Place{},
		roster: newRoster(), visits: map[account.ID][]*Visit{}, gossip: newGossip(),
		wake: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	c.start = c.places[m.Start]
	for _, place := range c.places {
		c.named[place.Name] = place
	}
	c.cancels = []func(){
		s.Subscribe(everyoneTopic, c.hearEveryone),
		s.Subscribe(letterTopic+c.server, c.hearLetter),
	}
	if s.Shared() {
		c.cancels = append(c.cancels, s.Subscribe(rosterTopic+"/"+c.server, c.hearReport), s.Subscribe(rosterTopic, c.hearReport))
	}
	c.running.Go(c.run)
	return c
}

// Close tells the other servers that this one's players have gone.
func (c *Campus) Close() {
	close(c.stop)
	c.running.Wait()
	for _, cancel := range c.cancels {
		cancel()
	}
	if c.store.Shared() {
		c.store.Publish(rosterTopic, store.Encode(report{Server: c.server, Closed: true}))
	}
}

// run sends what has built up: at once after a lull, and in batches in a rush.
func (c *Campus) run() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-c.stop:
			return
		case <-c.wake:
		case <-ticker.C:
		}
		c.sendReports()
		c.sendRunners()
		c.tellSums()
		time.Sleep(flushGap)
	}
}

func (c *Campus) nudge() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Start is where every visit begins.
func (c *Campus) Start() *Place { return c.start }

// PlaceOf returns where a visit stands. A one-shot command, which has none, is at the start.
func (c *Campus) PlaceOf(v *Visit) *Place { return cmp.Or(v.Place(), c.start) }

// Places lists the campus in the map's order.
func (c *Campus) Places() []*Place { return c.places }

// Count returns how many players are online, on all servers.
func (c *Campus) Count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.roster.byPlayer)
}

// Who returns a page of everyone online, by name, and how many there are.
func (c *Campus) Who(offset, limit int) (page []Person, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.roster.people(c.roster.all.page(offset, limit)), c.roster.all.len()
}

// At returns the first few people at a place, by name, and how many there are.
func (c *Campus) At(place *Place, limit int) (some []Person, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	here := c.roster.at(place.Name)
	return c.roster.people(here.page(0, limit)), here.len()
}

// Names returns the names of those online, to complete a name from. In a huge
// crowd they are only the first, so that a keystroke stays cheap.
func (c *Campus) Names() []string {
	people, _ := c.Who(0, maxNames)
	names := make([]string, len(people))
	for i, person := range people {
		names[i] = person.Name
	}
	return names
}

// Find returns the player online with a name, in any case. A guest called
// Kay~1234 is also found as Kay, if there is no other.
func (c *Campus) Find(name string) (Person, bool) {
	name = text.Fold(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	id, found := c.roster.all.find(name)
	if !found {
		return Person{}, false
	}
	return c.roster.person(id)
}

// Get returns a player, if they are online.
func (c *Campus) Get(id account.ID) (Person, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.roster.person(id)
}

// Connections returns one Person for each connection of a player.
func (c *Campus) Connections(id account.ID) []Person {
	c.mu.Lock()
	defer c.mu.Unlock()
	var all []Person
	for _, s := range c.roster.byPlayer[id] {
		all = append(all, s.Person)
	}
	return all
}

// Local returns the visits on this server. The caller must not change the slice.
func (c *Campus) Local() []*Visit {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.everyone.list()
}
