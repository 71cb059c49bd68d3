package harness

import (
	"os"
	"syscall"
)

// Signal sends the server one, such as SIGSTOP.
func (s *Server) Signal(signal os.Signal) {
	s.t.Helper()
	if err := s.process.Process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
}

// Terminate asks the server to stop, calls meanwhile, and waits until it has stopped in good order.
func (s *Server) Terminate(meanwhile func()) {
	s.t.Helper()
	s.Signal(syscall.SIGTERM)
	meanwhile()
	if err := s.process.Wait(); err != nil {
		s.t.Errorf("the server ended with %v", err)
	}
	s.process = nil
}

// At gives the same user at another server of the same database.
func (u User) At(s *Server) *User {
	u.server = s
	return &u
}

// Log gives what a server that has stopped wrote to standard error.
func (s *Server) Log() string { return s.log.String() }
