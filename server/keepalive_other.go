//go:build !linux

package server

import "syscall"

// limitRetransmission leaves that to the system's own limit.
func limitRetransmission(_, _ string, _ syscall.RawConn) error { return nil }
