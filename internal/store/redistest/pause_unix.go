//go:build unix

package redistest

import "syscall"

// Pause freezes the process: its connections stay open, and nothing is answered.
func (s *Server) Pause() { s.signal(syscall.SIGSTOP) }

// Resume undoes [Server.Pause].
func (s *Server) Resume() { s.signal(syscall.SIGCONT) }

func (s *Server) signal(signal syscall.Signal) {
	if err := s.process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
}
