package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// lingering is how long output is awaited from processes that outlive the command.
const lingering = 200 * time.Millisecond

// An output copies what processes write to a pipe.
type output struct {
	readEnd, writeEnd *os.File
	into              io.Writer
	copied            chan error
}

func newOutput(into io.Writer) (*output, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	o := &output{readEnd, writeEnd, into, make(chan error, 1)}
	go func() {
		_, err := io.Copy(into, readEnd)
		o.copied <- err
	}()
	return o, nil
}

// spare gives another read end, for a process to hold. To hand it the first would make that block.
func (o *output) spare() (*os.File, error) {
	raw, err := o.readEnd.SyscallConn()
	if err != nil {
		return nil, err
	}
	var copied int
	_ = raw.Control(func(fd uintptr) { copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }) // it is still open
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "pipe"), nil
}

// finish takes the rest of the output, once the command has exited.
func (o *output) finish() {
	defer o.readEnd.Close()
	_ = o.writeEnd.Close()
	_ = o.readEnd.SetReadDeadline(time.Now().Add(lingering))
	if err := <-o.copied; errors.Is(err, os.ErrDeadlineExceeded) && !o.drain() {
		o.abandon()
	}
}

// drain copies what the pipe holds now, which a busy machine may not have got to before the
// deadline. It reports whether every writer has closed it.
func (o *output) drain() (closed bool) {
	const largestPipe = 1 << 20
	raw, err := o.readEnd.SyscallConn()
	if err != nil {
		return false
	}
	_ = raw.Control(func(fd uintptr) {
		buffer := make([]byte, largestPipe)
		n, err := syscall.Read(int(fd), buffer) // the read end of os.Pipe does not block
		_, _ = o.into.Write(buffer[:max(n, 0)])
		closed = n == 0 && err == nil
	})
	return closed
}

// abandon leaves the pipe to a reader that lasts as long as its writers. A service that a script
// has started would otherwise die of SIGPIPE when it next prints.
func (o *output) abandon() {
	reader := exec.Command("cat")
	reader.Env, reader.Dir, reader.SysProcAttr = []string{}, "/", &syscall.SysProcAttr{Setsid: true}
	reader.Stdin = o.readEnd
	if syscall.SetNonblock(int(o.readEnd.Fd()), false) == nil && reader.Start() == nil {
		go func() { _ = reader.Wait() }()
	}
}
