package server

import (
	"context"
	"log/slog"
	"maps"
	"time"

	"github.com/quadmud/quadmud/session/command"
)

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

func (g *Gate) record(p *Pass, reason command.Reason, details ...slog.Attr) {
	g.mu.Lock()
	g.ended[Ending{p.transport, reason}]++
	g.mu.Unlock()
	g.log.LogAttrs(context.Background(), slog.LevelInfo, "disconnected", append([]slog.Attr{
		slog.String("transport", p.transport),
		slog.String("addr", p.addr.String()),
		slog.String("reason", string(reason)),
		slog.Duration("after", time.Since(p.since).Round(time.Millisecond)),
	}, details...)...)
}
