package session

import (
	"context"
	"sync"
	"time"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
)

const (
	// maxPosted is far more than a conversation that is still taking turns has waiting.
	maxPosted = 1024
	// maxHeld is the chat kept for the end of a timed game.
	maxHeld = 100
	// idleWarning is how many idle checks ahead of the limit a visitor is warned.
	idleWarning = 5
)

// mailbox is the work that waits for a conversation's turn.
type mailbox struct {
	mu       sync.Mutex
	posted   []func(context.Context) error
	draining bool
	closed   bool
}

func (c *conversation) Post(do func(context.Context) error) {
	m := &c.mailbox
	m.mu.Lock()
	full, start := len(m.posted) >= maxPosted, !m.draining && !m.closed
	if !full && !m.closed {
		m.posted, m.draining = append(m.posted, do), true
	}
	m.mu.Unlock()
	switch {
	case full:
		c.Disconnect(command.ReasonStalled)
	case start:
		go func() {
			for do := m.next(); do != nil; do = m.next() {
				c.takeTurn(false, do)
			}
		}()
	}
}

func (m *mailbox) next() func(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.posted) == 0 {
		m.posted, m.draining = nil, false
		return nil
	}
	do := m.posted[0]
	m.posted = m.posted[1:]
	return do
}

func (m *mailbox) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.posted, m.closed = nil, true
}

// hush holds chat back, so that a screen reader does not talk over a timed round.
type hush struct {
	mu     sync.Mutex
	on     bool
	held   []*text.Broadcast
	missed int
}

func (c *conversation) Notify(broadcast *text.Broadcast) {
	if !broadcast.Chat || !c.hush.hold(broadcast) {
		c.conn.Notify(broadcast)
	}
}

func (h *hush) hold(broadcast *text.Broadcast) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.on {
		if h.held = append(h.held, broadcast); len(h.held) > maxHeld {
			h.held = h.held[1:]
			h.missed++
		}
	}
	return h.on
}

func (c *conversation) Hush(on bool) {
	h := &c.hush
	on = on && c.Screen().Plain
	h.mu.Lock()
	if h.on = on; on {
		h.mu.Unlock()
		return
	}
	held, missed := h.held, h.missed
	h.held, h.missed = nil, 0
	h.mu.Unlock()
	if missed > 0 {
		c.Print(text.Linef("You missed %s of chat while you played.", text.Count(missed, "older line")))
	}
	for _, broadcast := range held {
		c.Print(broadcast.Lines...)
	}
}

// idleTick counts one check of the host's with no input, and acts on the count.
func (c *conversation) idleTick() {
	limit := c.host.config.IdleAfter
	switch ticks := c.idleTicks.Add(1); {
	case ticks == idleChecks-idleWarning:
		left := (limit / idleChecks * idleWarning).Round(time.Second)
		c.conn.Notify(text.Notice(text.Linef("Still there? Press Enter within %s to stay connected.", left).In(text.Warning)))
	case ticks > idleChecks:
		c.Disconnect(command.ReasonIdle, text.Linef("Closed for being idle. Come back any time.").In(text.Warning))
	}
}
