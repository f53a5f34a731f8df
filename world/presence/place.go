package presence

import (
	_ "embed"
	"slices"
	"strings"
	"time"

	"github.com/quadmud/quadmud/world/race"
)

// descriptions holds a "Name: description" line for each built-in place.
//
//go:embed places.txt
var descriptions string

// Place is somewhere to stand.
type Place struct {
	Name, Description string
	// Ways lead to its neighbours. Unlike a race's routes they go both ways.
	Ways []*Place

	number           int
	topic, rollTopic string
	runners          runners

	// These are guarded by the campus's lock.
	crowd      crowd
	occupied   time.Time // since when the crowd has not been empty
	rollCalled time.Time
	names      index
	news       news
	unreported []sighting
}

// name is "" for nowhere.
func (p *Place) name() string {
	if p == nil {
		return ""
	}
	return p.Name
}

func placesOf(m *race.Map) []*Place {
	described := map[string]string{}
	for line := range strings.Lines(descriptions) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), ": ")
		described[name] = description
	}
	places := make([]*Place, len(m.Places))
	for i, p := range m.Places {
		places[i] = &Place{
			Name: p.Name, Description: described[p.Name],
			number: i, topic: placeTopic + p.Name, rollTopic: rollTopic + p.Name, names: newIndex(), news: newNews(),
		}
	}
	link := func(from, to *Place) {
		if from != to && !slices.Contains(from.Ways, to) {
			from.Ways = append(from.Ways, to)
		}
	}
	for i, p := range m.Places {
		for _, route := range p.Routes {
			link(places[i], places[route.To])
			link(places[route.To], places[i])
		}
	}
	return places
}

// Towards returns the neighbour that is on a shortest walk to another place, or
// nil if there is no way there.
func (p *Place) Towards(goal *Place) *Place {
	reached := []*Place{goal}
	for i := 0; i < len(reached); i++ {
		for _, way := range reached[i].Ways {
			if way == p {
				return reached[i]
			}
			if !slices.Contains(reached, way) {
				reached = append(reached, way)
			}
		}
	}
	return nil
}

// crowd is a set of this server's visits that can be walked without a lock.
type crowd struct {
	members map[*Visit]struct{}
	// snapshot is made when it is next needed, so a login costs a constant.
	snapshot []*Visit
}

func (c *crowd) add(v *Visit) {
	if c.members == nil {
		c.members = map[*Visit]struct{}{}
	}
	c.members[v], c.snapshot = struct{}{}, nil
}

func (c *crowd) remove(v *Visit) {
	delete(c.members, v)
	c.snapshot = nil
}

func (c *crowd) size() int { return len(c.members) }

func (c *crowd) list() []*Visit {
	if c.snapshot == nil {
		c.snapshot = make([]*Visit, 0, len(c.members))
		for v := range c.members {
			c.snapshot = append(c.snapshot, v)
		}
	}
	return c.snapshot
}
