package local

import (
	"context"
	"time"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey escape sequences, and returns the type
// of terminal that it then is.
func enableEscapes(fd int) string {
	var mode uint32
	console := windows.Handle(fd)
	if windows.GetConsoleMode(console, &mode) != nil || windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) != nil {
		return "dumb"
	}
	return "xterm-256color"
}

// watchWindow calls resized now and then until ctx ends: Windows has no signal for it.
func watchWindow(ctx context.Context, resized func()) {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			resized()
		case <-ctx.Done():
			return
		}
	}
}
