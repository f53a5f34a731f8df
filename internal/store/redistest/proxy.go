package redistest

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy is a link to a Redis that can be cut at the worst moment.
type Proxy struct {
	// URL is what --redis takes.
	URL string

	trigger atomic.Pointer[[]byte]
	cuts    atomic.Int64
}

// StartProxy forwards connections to a server until the test ends.
func StartProxy(t testing.TB, to *Server) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{URL: "redis://" + listener.Addr().String()}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(func() {
		stop()
		listener.Close()
		running.Wait()
	})
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { p.forward(ctx, client, to.Addr) })
		}
	})
	return p
}

// CutAfter lets the next request that contains text reach Redis, and closes its
// connection in place of the reply.
func (p *Proxy) CutAfter(text string) { p.trigger.Store(new([]byte(text))) }

// Cuts counts the replies that have been lost.
func (p *Proxy) Cuts() int { return int(p.cuts.Load()) }

func (p *Proxy) forward(ctx context.Context, client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	var doomed atomic.Bool
	var requests sync.WaitGroup
	requests.Go(func() {
		pump(server, client, func(request []byte) bool {
			if text := p.trigger.Load(); text != nil && bytes.Contains(request, *text) && p.trigger.CompareAndSwap(text, nil) {
				doomed.Store(true)
			}
			return true
		})
	})
	pump(client, server, func([]byte) bool {
		if doomed.Load() {
			p.cuts.Add(1)
			return false
		}
		return true
	})
	requests.Wait()
}

// pump copies what passes, and closes the receiver at the first thing that does not.
func pump(to, from net.Conn, passes func([]byte) bool) {
	defer to.Close()
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		if err != nil || !passes(buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
