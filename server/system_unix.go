//go:build unix

package server

import (
	"errors"
	"math"
	"syscall"
)

// AddressInUse reports whether [Listen] failed because the port is taken.
func AddressInUse(err error) bool { return errors.Is(err, syscall.EADDRINUSE) }

func keepUrgentInline(fd uintptr) error {
	return syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_OOBINLINE, 1)
}

// FileLimit returns how many descriptors the process may hold, or 0 if unknown.
func FileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return 0
	}
	return int(min(limit.Cur, math.MaxInt32))
}
