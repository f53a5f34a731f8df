package sshd

import (
	"errors"
	"io"
	"time"
)

// answerTime is how long a client whose input has ended has to show that it is
// still there. A lost link fails the question at once, so silence means that it is.
const answerTime = 2 * time.Second

var errLinkLost = errors.New("the link was lost")

// Read returns [io.EOF] only if the client has ended its input and stayed. The
// library says EOF for a lost link too, which would give up a game, or load half
// of a file as if it were all.
func (ch *channel) Read(p []byte) (int, error) {
	n, err := ch.stream.Read(p)
	if errors.Is(err, io.EOF) && !ch.stillThere() {
		err = errLinkLost
	}
	if err != nil && !errors.Is(err, io.EOF) {
		ch.lost.Store(true)
	}
	return n, err
}

func (ch *channel) stillThere() bool {
	answered := make(chan bool, 1)
	go func() { // it ends with the channel, at the latest
		_, err := ch.stream.SendRequest(keepAliveRequest, true, nil)
		answered <- err == nil
	}()
	select {
	case there := <-answered:
		return there
	case <-time.After(answerTime):
		return !ch.closed.Load()
	}
}

func (ch *channel) Write(p []byte) (int, error) {
	ch.writing.Lock()
	defer ch.writing.Unlock()
	return ch.stream.Write(p)
}

// terminalWriter ends a command's raw lines with CR LF, however they are split.
type terminalWriter struct {
	to   io.Writer
	last byte
}

func (w *terminalWriter) Write(p []byte) (int, error) {
	out := make([]byte, 0, len(p)+len(p)/16)
	for _, b := range p {
		if b == '\n' && w.last != '\r' {
			out = append(out, '\r')
		}
		out, w.last = append(out, b), b
	}
	if _, err := w.to.Write(out); err != nil {
		return 0, err
	}
	return len(p), nil
}
