// Package server listens, decides who is let in, and drains at shutdown, for
// every transport alike. It knows no protocol that a player speaks.
package server

import (
	"cmp"
	"container/list"
	"context"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quadmud/quadmud/session/command"
)

const (
	defaultMaxHandshakes = 2048
	// defaultHandshakeTimeout leaves a person time for ssh's host-key question.
	defaultHandshakeTimeout = 60 * time.Second
	// handshakeGrace is how long a handshake is safe from its own neighbours.
	handshakeGrace = 5 * time.Second
)

// The reasons for which a connection ends before it holds a conversation.
const (
	ReasonFull             command.Reason = "server_full"
	ReasonAddressFull      command.Reason = "address_full"
	ReasonBusy             command.Reason = "too_many_handshakes"
	ReasonEvicted          command.Reason = "handshake_evicted"
	ReasonHandshakeTimeout command.Reason = "handshake_timeout"
	ReasonHandshakeFailed  command.Reason = "handshake_failed"
	ReasonBadProxyHeader   command.Reason = "bad_proxy_header"
)

// Limits are what a gate enforces.
type Limits struct {
	// MaxConnections and MaxPerAddress are lifted by 0. IPv6 counts by /64.
	MaxConnections, MaxPerAddress int
	// MaxHandshakes caps the connections not yet established; 0 means 2,048.
	MaxHandshakes int
	// HandshakeTimeout is how long one may stay so; 0 means a minute.
	HandshakeTimeout time.Duration
	// TrustedProxies may name the real client, and have no limit by address.
	TrustedProxies []netip.Prefix
}

// Refusal is why a connection was not admitted. Its text is for the visitor.
type Refusal struct{ Reason command.Reason }

func (r *Refusal) Error() string {
	switch r.Reason {
	case ReasonAddressFull:
		return "The server is full for your address: too many connections come from it. Close one and try again."
	case ReasonBusy:
		return "The server is busy letting others in. Try again in a moment."
	case command.ReasonShutdown:
		return "The server is shutting down. Try again in a moment."
	default:
		return "The server is full. Try again in a few minutes."
	}
}

// Gate admits connections within limits, and logs why each one ended.
type Gate struct {
	limits      Limits
	log         *slog.Logger
	turningAway chan struct{} // a slot for each refusal being explained

	mu         sync.Mutex
	closed     bool
	listeners  []net.Listener
	passes     map[*Pass]struct{}
	byAddress  map[netip.Addr]int
	pending    map[netip.Addr]*list.List // of *Pass, oldest first
	handshakes int
	open       map[string]int
	ended      map[Ending]int
	emptied    chan struct{} // closed when the last pass has left a closed gate
}

// NewGate returns an open gate.
func NewGate(limits Limits, log *slog.Logger) *Gate {
	limits.MaxHandshakes = cmp.Or(limits.MaxHandshakes, defaultMaxHandshakes)
	limits.HandshakeTimeout = cmp.Or(limits.HandshakeTimeout, defaultHandshakeTimeout)
	return &Gate{
		limits:      limits,
		log:         log,
		turningAway: make(chan struct{}, maxTurningAway),
		passes:      map[*Pass]struct{}{},
		byAddress:   map[netip.Addr]int{},
		pending:     map[netip.Addr]*list.List{},
		open:        map[string]int{},
		ended:       map[Ending]int{},
		emptied:     make(chan struct{}),
	}
}

// Admit gives a place to a visitor from addr, or fails with a [*Refusal].
// [Gate.Serve] calls it for each socket; a transport calls it for a visit that
// is not a socket of its own. The gate closes link to end the visit, so that
// must not block.
func (g *Gate) Admit(transport string, addr netip.Addr, link io.Closer) (*Pass, error) {
	p := &Pass{gate: g, transport: transport, addr: addr.Unmap(), link: link, since: time.Now()}
	g.mu.Lock()
	victim, refused := g.makeRoom(p.addr)
	if refused == "" {
		g.enter(p)
	}
	g.mu.Unlock()

	if victim != nil {
		victim.Drop(ReasonEvicted)
	}
	if refused != "" {
		g.record(p, refused)
		return nil, &Refusal{refused}
	}
	g.log.Debug("connected", "transport", transport, "addr", p.addr)
	return p, nil
}

// makeRoom says why there is no room for addr, or else whose place it took. A
// handshake gives way, so that connections which say nothing shut nobody out.
func (g *Gate) makeRoom(addr netip.Addr) (victim *Pass, refused command.Reason) {
	own := network(addr)
	from := own
	switch {
	case g.closed:
		return nil, command.ReasonShutdown
	case reached(g.byAddress[own], g.limits.MaxPerAddress) && !g.Trusts(addr):
		refused = ReasonAddressFull
	case reached(g.placesTaken(), g.limits.MaxConnections):
		from, refused = g.mostPending(), ReasonFull
	case reached(g.handshakes, g.limits.MaxHandshakes):
		from, refused = g.mostPending(), ReasonBusy
	default:
		return nil, ""
	}
	if g.pendingFrom(from) == 0 {
		return nil, refused
	}
	oldest := g.pending[from].Front().Value.(*Pass)
	hog := g.pendingFrom(from) > g.pendingFrom(own)+1
	if !hog && time.Since(oldest.since) < handshakeGrace {
		return nil, refused
	}
	g.vacate(oldest)
	return oldest, ""
}

func reached(n, limit int) bool { return limit > 0 && n >= limit }

// network is what the limit by address counts: one IPv6 customer has a whole /64.
func network(addr netip.Addr) netip.Addr {
	if addr.Is6() {
		return netip.PrefixFrom(addr.WithZone(""), 64).Masked().Addr()
	}
	return addr
}

func (g *Gate) placesTaken() (n int) {
	for _, open := range g.open {
		n += open
	}
	return n
}

func (g *Gate) pendingFrom(from netip.Addr) int {
	if queue := g.pending[from]; queue != nil {
		return queue.Len()
	}
	return 0
}

// mostPending returns the network with the most handshakes, or the stalest of those.
func (g *Gate) mostPending() (most netip.Addr) {
	var length int
	var oldest time.Time
	for from, queue := range g.pending {
		since := queue.Front().Value.(*Pass).since
		if queue.Len() > length || queue.Len() == length && since.Before(oldest) {
			most, length, oldest = from, queue.Len(), since
		}
	}
	return most
}

// Trusts reports whether addr is a proxy that may say who its client is.
func (g *Gate) Trusts(addr netip.Addr) bool {
	for _, proxies := range g.limits.TrustedProxies {
		if proxies.Contains(addr.Unmap().WithZone("")) {
			return true
		}
	}
	return false
}

// Close stops listening, refuses newcomers and drops the handshakes under way.
// Established connections go on.
func (g *Gate) Close() {
	g.mu.Lock()
	if g.closed {
		g.mu.Unlock()
		return
	}
	g.closed = true
	if len(g.passes) == 0 {
		close(g.emptied)
	}
	listeners := g.listeners
	g.mu.Unlock()

	for _, listener := range listeners {
		listener.Close()
	}
	g.dropAll(func(p *Pass) bool { return p.handshake != nil })
}

// Drain closes the gate and waits for everyone to leave. When ctx ends it cuts
// off those who remain, and gives their transports a moment to finish.
func (g *Gate) Drain(ctx context.Context) {
	g.Close()
	select {
	case <-g.emptied:
		return
	case <-ctx.Done():
	}
	g.dropAll(func(*Pass) bool { return true })
	select {
	case <-g.emptied:
	case <-time.After(250 * time.Millisecond):
	}
}

func (g *Gate) dropAll(match func(*Pass) bool) {
	var matched []*Pass
	g.mu.Lock()
	for p := range g.passes {
		if match(p) {
			matched = append(matched, p)
		}
	}
	g.mu.Unlock()
	for _, p := range matched {
		p.Drop(command.ReasonShutdown)
	}
}

// Ending is a way that connections have ended.
type Ending struct {
	Transport string
	Reason    command.Reason
}

// Stats is what a gate has seen.
type Stats struct {
	// Open counts connections by transport, and Handshakes those not yet established.
	Open       map[string]int
	Handshakes int
	// Ended counts refusals too.
	Ended map[Ending]int
}

// Stats returns a snapshot.
func (g *Gate) Stats() Stats {
	g.mu.Lock()
	defer g.mu.Unlock()
	return Stats{Open: maps.Clone(g.open), Handshakes: g.handshakes, Ended: maps.Clone(g.ended)}
}
