package server

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// limitRetransmission covers a dead peer that is being sent chat: there are no
// keepalives while data is in flight, and by default that is retried for 15
// minutes. Accepted sockets inherit the listener's setting.
func limitRetransmission(_, _ string, listener syscall.RawConn) error {
	return listener.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(deadAfter.Milliseconds())) // sandboxes may lack it
	})
}
