package presence

import (
	"slices"
	"sync"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
)

// report is what has lately been seen at a place on one server. It goes on the
// place's topic, so only to the servers that have someone there to see it.
type report struct {
	// From keeps them up to date with where its players went.
	From      heartbeat  `json:"from"`
	Sightings []sighting `json:"sightings"`
}

// witness adds to tellings what this server's players see of something that has
// happened here, and keeps it for the next report. The caller holds the lock.
func (c *Campus) witness(tellings []telling, place *Place, s sighting) []telling {
	if c.store.Shared() {
		place.keep(s)
		signal(c.wake)
	}
	return place.happen(tellings, s)
}

// keep sums what is more than any place would be told one at a time.
func (p *Place) keep(s sighting) {
	if len(p.unreported) > namedBurst {
		for i, earlier := range slices.Backward(p.unreported) {
			if earlier.Event == s.Event {
				s.Who.Count, s.Other = s.Who.Count+earlier.Who.Count, ""
				p.unreported[i] = s
				return
			}
		}
	}
	p.unreported = append(p.unreported, s)
}

// runners are this server's racers who have passed a place since the last report.
type runners struct {
	mu  sync.Mutex
	sum sum
}

// RunThrough lets those at a place see a racer pass. It only counts, so it may be
// called on every move. A place that is not on the campus is ignored.
func (c *Campus) RunThrough(racer account.Player, place string) {
	p := c.named[place]
	if p == nil {
		return
	}
	p.runners.mu.Lock()
	p.runners.sum.add(sum{Count: 1, ID: racer.ID, Name: racer.Name})
	first := p.runners.sum.Count == 1
	p.runners.mu.Unlock()
	if first {
		signal(c.wake)
	}
}

func (r *runners) take() (passed sum) {
	r.mu.Lock()
	defer r.mu.Unlock()
	passed, r.sum = r.sum, sum{}
	return passed
}

// sendReport shows a place its runners, and tells other servers what it has seen.
func (c *Campus) sendReport(place *Place) {
	var tellings []telling
	var r report
	passed := place.runners.take()
	c.mu.Lock()
	if passed.Count > 0 {
		tellings = c.witness(nil, place, sighting{Event: ran, Who: passed})
	}
	if len(place.unreported) > 0 {
		r, place.unreported = report{From: c.heartbeat(), Sightings: place.unreported}, nil
	}
	c.mu.Unlock()
	tellAll(tellings)
	if len(r.Sightings) > 0 {
		c.store.Publish(place.topic, store.Encode(envelope{Report: r}))
	}
}

func (c *Campus) hearReport(place *Place, r report) {
	if r.From.Server == c.server {
		return
	}
	var tellings []telling
	c.mu.Lock()
	c.note(r.From)
	for _, s := range r.Sightings {
		if s.Event < events {
			tellings = place.happen(tellings, s)
		}
	}
	c.mu.Unlock()
	tellAll(tellings)
}
