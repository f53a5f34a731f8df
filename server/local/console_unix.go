//go:build unix

package local

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// enableEscapes returns the type of a terminal that TERM does not name.
func enableEscapes(int) string { return "dumb" }

// watchWindow calls resized at each change of size, until ctx ends.
func watchWindow(ctx context.Context, resized func()) {
	changes := make(chan os.Signal, 1)
	signal.Notify(changes, syscall.SIGWINCH)
	defer signal.Stop(changes)
	for {
		select {
		case <-changes:
			resized()
		case <-ctx.Done():
			return
		}
	}
}
