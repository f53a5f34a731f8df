package presence

import (
	"maps"
	"slices"
	"time"

	"github.com/quadmud/quadmud/internal/store"
)

const (
	heartbeat = 5 * time.Second
	// silence is how long a server may go unheard before its players are dropped.
	silence = 20 * time.Second
	// askGap is the least time between requests for one server's whole list.
	askGap = 2 * time.Second
)

// report is how servers keep their rosters alike. Each numbers its reports, so
// one that is missed is noticed by the next heartbeat, and the whole list is
// asked for. A heartbeat is a report with no changes.
type report struct {
	Server   string   `json:"server"`
	Sequence uint64   `json:"sequence,omitempty"`
	Seats    []*seat  `json:"seats,omitempty"`
	Left     []uint64 `json:"left,omitempty"`
	// Whole means that Seats is all there are.
	Whole bool `json:"whole,omitempty"`
	// Ask requests a whole list, and Closed says that the server has stopped.
	Ask    bool `json:"ask,omitempty"`
	Closed bool `json:"closed,omitempty"`
}

// gossip is what this server owes the others and knows of them.
type gossip struct {
	sequence uint64
	sent     time.Time
	changed  map[uint64]struct{}
	askers   map[string]struct{}
	peers    map[string]*peer
}

type peer struct {
	sequence     uint64
	heard, asked time.Time
	// behind is set from a missed report until a whole list comes.
	behind bool
}

func newGossip() gossip {
	return gossip{changed: map[uint64]struct{}{}, askers: map[string]struct{}{}, peers: map[string]*peer{}}
}

// sendReports is called by one goroutine, which keeps the reports in order.
func (c *Campus) sendReports() {
	if !c.store.Shared() {
		return
	}
	reports := map[string]report{} // by the end of their topic
	c.mu.Lock()
	g, seats := &c.gossip, c.roster.byServer[c.server]
	if len(g.changed) > 0 || time.Since(g.sent) >= heartbeat {
		g.sequence, g.sent = g.sequence+1, time.Now()
		changes := report{Server: c.server, Sequence: g.sequence}
		for number := range g.changed {
			if s := seats[number]; s != nil {
				changes.Seats = append(changes.Seats, s)
			} else {
				changes.Left = append(changes.Left, number)
			}
		}
		clear(g.changed)
		reports[""] = changes
	}
	for server := range g.askers {
		reports["/"+server] = report{Server: c.server, Sequence: g.sequence, Seats: slices.Collect(maps.Values(seats)), Whole: true}
	}
	clear(g.askers)
	for server, p := range g.peers {
		if time.Since(p.heard) > silence {
			c.dropPeer(server)
		}
	}
	c.mu.Unlock()
	for _, to := range slices.Sorted(maps.Keys(reports)) {
		c.store.Publish(rosterTopic+to, store.Encode(reports[to]))
	}
}

func (c *Campus) dropPeer(server string) {
	delete(c.gossip.peers, server)
	c.roster.removeServer(server)
}

func (c *Campus) hearReport(m store.Message) {
	if m.Gap {
		c.store.Publish(rosterTopic, store.Encode(report{Server: c.server, Ask: true}))
		return
	}
	r, ok := decode[report](c, m)
	if !ok || r.Server == c.server {
		return
	}
	var tellings []telling
	var ask bool
	c.mu.Lock()
	switch {
	case r.Ask:
		c.gossip.askers[r.Server] = struct{}{}
		c.nudge()
	case r.Closed:
		c.dropPeer(r.Server)
	default:
		tellings, ask = c.apply(r)
	}
	c.mu.Unlock()
	tellAll(tellings)
	if ask {
		c.store.Publish(rosterTopic+"/"+r.Server, store.Encode(report{Server: c.server, Ask: true}))
	}
}

// apply brings the roster up to date, and says whether to ask for a whole list.
func (c *Campus) apply(r report) (tellings []telling, ask bool) {
	p := c.gossip.peers[r.Server]
	if p == nil {
		p = &peer{}
		c.gossip.peers[r.Server] = p
	}
	if r.Whole {
		c.roster.removeServer(r.Server)
	}
	p.behind = !r.Whole && (p.behind || r.Sequence != p.sequence+1)
	p.sequence, p.heard = r.Sequence, time.Now()
	for _, number := range r.Left {
		tellings = c.notice(tellings, c.roster.remove(r.Server, number), nil)
	}
	for _, s := range r.Seats {
		if s == nil {
			continue
		}
		s.server = r.Server
		if was := c.roster.put(s); !r.Whole {
			tellings = c.notice(tellings, was, s)
		}
	}
	if ask = p.behind && time.Since(p.asked) >= askGap; ask {
		p.asked = p.heard
	}
	return tellings, ask
}
