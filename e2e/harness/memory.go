package harness

import (
	"os"
	"runtime"
	"syscall"
)

// PeakMemory gives the most bytes that an ended process had resident.
func PeakMemory(ended *os.ProcessState) int64 {
	peak := ended.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

// Finish stops the server, and gives the most bytes that it had resident.
func (s *Server) Finish() int64 {
	process := s.process
	s.Stop()
	return PeakMemory(process.ProcessState)
}
