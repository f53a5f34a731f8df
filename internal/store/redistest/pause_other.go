//go:build !unix

package redistest

// Pause skips the test: only Unix can freeze a process.
func (s *Server) Pause() { s.t.Skip("this system cannot pause a process") }

// Resume undoes [Server.Pause].
func (s *Server) Resume() {}
