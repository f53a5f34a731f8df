// Package local plays a race on the program's own standard streams. It has no
// server, account or store: only the rules and a terminal.
package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"github.com/quadmud/quadmud/server/terminal"
	"github.com/quadmud/quadmud/session/command"
)

// console is a connection over standard input and output.
type console struct {
	*terminal.Conn
	restore func()
}

// openConsole edits lines itself if both streams are a terminal. Otherwise it
// leaves echo and signals to the system.
func openConsole(in io.Reader, out io.Writer) (*console, error) {
	config := terminal.Config{In: in, Out: out}
	window, shown := terminalOf(out)
	keyboard, typed := terminalOf(in)
	if shown {
		width, height, _ := term.GetSize(window) // 0 stands for unknown
		config.Client = terminal.Describe(cmp.Or(os.Getenv("TERM"), enableEscapes(window)), os.Environ(), width, height)
		config.Client.Echo, config.Client.CRLF = typed, typed
	}
	if !shown || !typed {
		return &console{terminal.New(config), func() {}}, nil
	}

	before, err := term.MakeRaw(keyboard)
	if err != nil {
		return nil, err
	}
	// A read of the keyboard cannot be interrupted, so it feeds a pipe that can.
	// The copy ends with the next key, or with the program.
	keys, feed := io.Pipe()
	go func() {
		_, err := io.Copy(feed, in)
		feed.CloseWithError(err)
	}()
	config.In, config.Hangup = keys, func(command.Reason, bool) { keys.Close() }
	conn := terminal.New(config)

	// A signal must not leave the terminal raw.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	go func() {
		watchWindow(ctx, func() {
			if width, height, err := term.GetSize(window); err == nil {
				conn.Resize(width, height)
			}
		})
		conn.Close(command.ReasonShutdown)
	}()
	return &console{conn, func() {
		stop()
		_ = term.Restore(keyboard, before) // it fails only if the terminal has gone
	}}, nil
}

// close writes what is queued, however slow the reader, and restores the terminal.
func (c *console) close() error {
	c.Flush()
	c.Close(command.ReasonDone)
	c.Wait()
	c.restore()
	if c.Reason() == command.ReasonLinkLost {
		return errors.New("the output could not be written")
	}
	return nil
}

func terminalOf(stream any) (fd int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
