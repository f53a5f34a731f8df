package terminal

import (
	"io"
	"sync"
	"time"
)

const (
	smallRead = 128
	largeRead = 8 << 10
	// pollWait is how long poll gives input that has already been sent.
	pollWait = 5 * time.Millisecond
)

var largeBuffers = sync.Pool{New: func() any { return new([largeRead]byte) }}

// source reads a stream into a tiny buffer, which is all that a waiting player
// holds, and borrows a large one while input pours in.
type source struct {
	in       io.Reader
	small    [smallRead]byte
	large    *[largeRead]byte
	filled   bool // the last read filled its buffer
	lastRead time.Time
	pending  chan readResult // a read that poll began and gave up on
}

type readResult struct {
	data []byte
	err  error
}

// read waits for input, which is valid until the next read or poll.
func (s *source) read() ([]byte, error) {
	if s.pending != nil {
		result := s.collect(<-s.pending)
		return result.data, result.err
	}
	buffer := s.buffer()
	n, err := s.in.Read(buffer)
	s.collect(readResult{buffer[:n], err})
	return buffer[:n], err
}

// mayHoldMore reports whether input could be waiting in the stream: some did
// not fit, or it has had time to arrive.
func (s *source) mayHoldMore() bool {
	return s.filled || s.large != nil || time.Since(s.lastRead) > pollWait
}

// poll returns input that has already arrived. An SSH channel has neither a
// deadline nor a way to peek, so it starts a read and waits a moment; if
// nothing comes, that read is left for [source.read] to collect.
func (s *source) poll() (result readResult, ok bool) {
	if s.pending == nil {
		buffer, pending, started := s.buffer(), make(chan readResult, 1), make(chan struct{})
		s.pending = pending
		go func() {
			close(started)
			n, err := s.in.Read(buffer)
			pending <- readResult{buffer[:n], err}
		}()
		<-started
	}
	// The wait is in steps, so that a pause of the whole process cannot use it up.
	const steps = 4
	for range steps {
		select {
		case result = <-s.pending:
			return s.collect(result), true
		case <-time.After(pollWait / steps):
		}
	}
	return result, false
}

func (s *source) buffer() []byte {
	if s.filled {
		if s.large == nil {
			s.large = largeBuffers.Get().(*[largeRead]byte)
		}
		return s.large[:]
	}
	if s.large != nil {
		largeBuffers.Put(s.large)
		s.large = nil
	}
	return s.small[:]
}

func (s *source) collect(result readResult) readResult {
	s.pending, s.filled, s.lastRead = nil, len(result.data) == cap(result.data), time.Now()
	return result
}
