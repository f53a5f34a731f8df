package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

func peerAddr(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // a TCP peer always has one
	return peer.Addr().Unmap()
}

// clientAddr is the nearest address that is not a trusted proxy's. Whatever
// X-Forwarded-For says beyond that, the client could have written.
func (s *site) clientAddr(r *http.Request) netip.Addr {
	addr := peerAddr(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !s.Gate.Trusts(addr) {
			break
		}
		addr = before.Unmap()
	}
	return addr
}

func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	addr, err := netip.ParseAddr(hop)
	return addr, err == nil
}
