package server

import (
	"errors"

	"golang.org/x/sys/windows"
)

// AddressInUse reports whether [Listen] failed because the port is taken.
func AddressInUse(err error) bool { return errors.Is(err, windows.WSAEADDRINUSE) }

// FileLimit returns how many descriptors the process may hold, or 0 if unknown.
func FileLimit() int { return 0 }
