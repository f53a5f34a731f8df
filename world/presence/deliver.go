package presence

import (
	"encoding/json"
	"runtime"
	"slices"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/text"
)

const (
	everyoneTopic = "campus/everyone"
	placeTopic    = "campus/place/"
	letterTopic   = "campus/letters/"
	rosterTopic   = "campus/roster"

	// slice is how many clients are given a line before others get the processor.
	slice = 2048
)

// Message is lines on their way to players.
type Message struct {
	Lines []text.Line
	// Chat is as in [text.Broadcast].
	Chat bool
	// Ambient keeps it from those who are in a game.
	Ambient bool
	// From is who it is from, if anyone. Those who ignore them do not get it.
	From account.Player
	// Except does not get it: the sender's visit, which has its own reply.
	Except *Visit
}

// envelope is a message on the bus.
type envelope struct {
	Lines   []text.Line  `json:"lines,omitempty"`
	Chat    bool         `json:"chat,omitempty"`
	Ambient bool         `json:"ambient,omitempty"`
	From    []account.ID `json:"from,omitempty"`
	To      account.ID   `json:"to,omitempty"`
	// Server and Except name the visit that does not get it.
	Server string `json:"server,omitempty"`
	Except uint64 `json:"except,omitempty"`
	// Runners, in place of all the above, have run through a place.
	Runners *sum `json:"runners,omitempty"`
}

func (c *Campus) seal(m Message, to account.ID) []byte {
	e := envelope{Lines: m.Lines, Chat: m.Chat, Ambient: m.Ambient, To: to}
	if m.From.ID != "" {
		e.From = m.From.Identities()
	}
	if m.Except != nil {
		e.Server, e.Except = c.server, m.Except.number
	}
	return store.Encode(e)
}

// Announce shows lines to everyone, on every server. They are never shed.
func (c *Campus) Announce(lines ...text.Line) { c.SendAll(Message{Lines: lines}) }

// SendAll sends a message to everyone. Like the other ways to send, it has queued
// it for this server's clients when it returns, so one sender's messages keep
// their order and a flood slows only its sender.
func (c *Campus) SendAll(m Message) { c.store.Publish(everyoneTopic, c.seal(m, "")) }

// SendAt sends a message to everyone at a place.
func (c *Campus) SendAt(place *Place, m Message) { c.store.Publish(place.topic, c.seal(m, "")) }

// Send sends a message to each connection of a player, and reports whether they
// are online. It does not reveal whether they ignore the sender.
func (c *Campus) Send(to account.ID, m Message) (online bool) {
	var servers []string
	c.mu.Lock()
	for _, s := range c.roster.byPlayer[to] {
		if !slices.Contains(servers, s.server) {
			servers = append(servers, s.server)
		}
	}
	c.mu.Unlock()
	for _, server := range servers {
		c.store.Publish(letterTopic+server, c.seal(m, to))
	}
	return len(servers) > 0
}

func decode[T any](c *Campus, m store.Message) (decoded T, ok bool) {
	if m.Gap {
		return decoded, false
	}
	err := json.Unmarshal(m.Payload, &decoded)
	if err != nil {
		c.log.Warn("dropped a damaged campus message", "error", err)
	}
	return decoded, err == nil
}

func (c *Campus) hearEveryone(m store.Message) {
	if e, ok := decode[envelope](c, m); ok {
		c.deliver(e, c.Local())
	}
}

func (c *Campus) hearLetter(m store.Message) {
	if e, ok := decode[envelope](c, m); ok {
		c.mu.Lock()
		visits := slices.Clone(c.visits[e.To])
		c.mu.Unlock()
		c.deliver(e, visits)
	}
}

func (c *Campus) hearPlace(place *Place, m store.Message) {
	e, ok := decode[envelope](c, m)
	if !ok {
		return
	}
	c.mu.Lock()
	if e.Runners != nil {
		tellings := c.happen(nil, place, ran, *e.Runners, nil)
		c.mu.Unlock()
		tellAll(tellings)
		return
	}
	visits := place.crowd.list()
	c.mu.Unlock()
	c.deliver(e, visits)
}

func (c *Campus) deliver(e envelope, visits []*Visit) {
	t := telling{to: visits, broadcast: &text.Broadcast{Lines: e.Lines, Chat: e.Chat}, about: e.From, ambient: e.Ambient}
	if e.Server == c.server {
		t.except = e.Except
	}
	t.tell()
}

// telling is a broadcast and its audience, chosen under the lock and told after it.
type telling struct {
	to        []*Visit
	broadcast *text.Broadcast
	about     []account.ID
	except    uint64
	// ambient lines are not for those in a game.
	ambient bool
}

func (t telling) tell() {
	for i, v := range t.to {
		if i%slice == slice-1 {
			runtime.Gosched()
		}
		if v.number == t.except || v.ignores(t.about) || t.ambient && v.busy.Load() {
			continue
		}
		v.Client.Notify(t.broadcast)
	}
}

func tellAll(tellings []telling) {
	for _, t := range tellings {
		t.tell()
	}
}
