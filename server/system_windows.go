package server

import (
	"errors"

	"golang.org/x/sys/windows"
)

// AddressInUse reports whether [Listen] failed because the port is taken.
func AddressInUse(err error) bool { return errors.Is(err, windows.WSAEADDRINUSE) }

func keepUrgentInline(fd uintptr) error {
	const soOOBInline = 0x100
	return windows.SetsockoptInt(windows.Handle(fd), windows.SOL_SOCKET, soOOBInline, 1)
}

// FileLimit returns how many descriptors the process may hold, or 0 if unknown.
func FileLimit() int { return 0 }
