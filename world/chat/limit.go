package chat

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"

	"github.com/quadmud/quadmud/internal/account"
)

const (
	// burst lets a paste of ten lines through, with room to spare.
	burst      = 15
	perSecond  = 1
	leastSweep = 1024
)

// limits holds each recent speaker's allowance. It belongs to the player, not
// the connection, so reconnecting does not refill it.
type limits struct {
	mu       sync.Mutex
	speakers map[string]*rate.Limiter
	sweepAt  int
}

func newLimits() *limits { return &limits{speakers: map[string]*rate.Limiter{}, sweepAt: leastSweep} }

func (l *limits) allow(s Speaker) bool {
	who := string(s.Player.ID)
	if s.Visit == nil && s.Player.Guest { // each such command is a new guest
		who = account.Network(s.Addr).String()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.speakers) >= l.sweepAt {
		maps.DeleteFunc(l.speakers, func(_ string, allowance *rate.Limiter) bool { return allowance.Tokens() >= burst })
		l.sweepAt = max(leastSweep, 2*len(l.speakers))
	}
	if l.speakers[who] == nil {
		l.speakers[who] = rate.NewLimiter(perSecond, burst)
	}
	return l.speakers[who].Allow()
}
