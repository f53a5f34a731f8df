package presence

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/text"
)

const (
	// Up to smallCrowd listeners are told of each coming and going as it
	// happens, so long as those are few.
	smallCrowd = 20
	namedBurst = 8
	namedEvery = 2 * time.Second
	// sumRate bounds the summed lines that a server delivers in a second.
	sumRate     = 250
	leastSumGap = 2 * time.Second
	// News is dropped once nothing has happened for stale, so that a crowd that
	// has settled is left in peace.
	stale = 5 * time.Second
)

// event is a kind of thing that can be seen to happen at a place.
type event int

const (
	arrived event = iota
	left
	ran
	events
)

var wording = [events]struct{ one, many string }{
	arrived: {"%s arrives.", "%d people arrive."},
	left:    {"%s leaves.", "%d people leave."},
	ran:     {"%s runs through, late for class.", "%d racers run through."},
}

// sum counts the people that something happened to, and names the last.
type sum struct {
	Count int        `json:"count"`
	ID    account.ID `json:"id"`
	Name  string     `json:"name"`
	// visit is that person's visit, if it is on this server.
	visit uint64
}

func (s *sum) add(more sum) {
	more.Count += s.Count
	*s = more
}

// news is what has happened at a place and has not been told.
type news struct {
	named        *rate.Limiter
	sums         [events]sum
	first, final time.Time
}

func newNews() news { return news{named: rate.NewLimiter(rate.Every(namedEvery), namedBurst)} }

// notice adds to tellings what others see when a seat changes. Either may be nil.
func (c *Campus) notice(tellings []telling, was, now *seat) []telling {
	from, to := c.placeOfSeat(was), c.placeOfSeat(now)
	if from == to {
		return tellings
	}
	if from != nil {
		tellings = c.happen(tellings, from, left, c.one(was), to)
	}
	if to != nil {
		tellings = c.happen(tellings, to, arrived, c.one(now), from)
	}
	return tellings
}

func (c *Campus) one(s *seat) sum {
	one := sum{Count: 1, ID: s.ID, Name: s.Name}
	if s.server == c.server {
		one.visit = s.Number
	}
	return one
}

// happen adds an event to tellings if the place is quiet, and else to its sums.
// other is where the person went to or came from, if anywhere.
func (c *Campus) happen(tellings []telling, place *Place, e event, who sum, other *Place) []telling {
	n, listeners := &place.news, place.crowd.size()
	if listeners == 0 || listeners == 1 && e == arrived && who.visit != 0 {
		return tellings
	}
	now := time.Now()
	if listeners > smallCrowd || !n.first.IsZero() || !n.named.AllowN(now, 1) {
		if n.final = now; n.first.IsZero() {
			n.first = now
		}
		n.sums[e].add(who)
		return tellings
	}
	line := who.line(e)
	if other != nil && e == left {
		line = text.Linef("%s leaves for %s.", who.Name, other.Name)
	} else if other != nil {
		line = text.Linef("%s arrives from %s.", who.Name, other.Name)
	}
	return append(tellings, ambient(place, line, who))
}

func (s sum) line(e event) text.Line {
	if s.Count == 1 {
		return text.Linef(wording[e].one, s.Name)
	}
	return text.Linef(wording[e].many, s.Count)
}

func ambient(place *Place, line text.Line, who sum) telling {
	broadcast := &text.Broadcast{Lines: []text.Line{line.In(text.Dim)}, Chat: true}
	t := telling{to: place.crowd.list(), broadcast: broadcast, ambient: true}
	if who.Count == 1 {
		t.about, t.except = []account.ID{who.ID}, who.visit
	}
	return t
}

// tellSums tells each place its news as one line, the less often the more
// players this server has.
func (c *Campus) tellSums() {
	var tellings []telling
	c.mu.Lock()
	gap := max(leastSumGap, time.Duration(c.everyone.size())*time.Second/sumRate)
	for _, place := range c.places {
		n := &place.news
		if n.first.IsZero() || time.Since(n.first) < gap {
			continue
		}
		if time.Since(n.final) <= stale {
			var line text.Line
			var all sum
			for e, s := range n.sums {
				if s.Count == 0 {
					continue
				}
				if all.add(s); len(line.Spans) > 0 {
					line.Spans = append(line.Spans, text.Span{Text: " "})
				}
				line.Spans = append(line.Spans, s.line(event(e)).Spans...)
			}
			tellings = append(tellings, ambient(place, line, all))
		}
		*n = news{named: n.named}
	}
	c.mu.Unlock()
	tellAll(tellings)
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
		c.nudge()
	}
}

func (c *Campus) sendRunners() {
	for _, p := range c.places {
		p.runners.mu.Lock()
		passed := p.runners.sum
		p.runners.sum = sum{}
		p.runners.mu.Unlock()
		if passed.Count > 0 {
			c.store.Publish(p.topic, store.Encode(envelope{Runners: &passed}))
		}
	}
}
