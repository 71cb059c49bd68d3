package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// watchdog leads a step's process group, and kills the group if its standard input closes with no
// line written. So the group ends with Libretto, however that dies. It outlasts a script's "kill 0".
const watchdog = `trap '' HUP INT TERM; read -r _ || kill -s KILL 0`

// lingering is how long output is awaited from processes that outlive the command.
const lingering = 200 * time.Millisecond

// runInGroup runs a command in a process group of its own, and kills the group if the context or
// Libretto ends first. What a command leaves running when it exits by itself is recorded as a
// service of the node. With no stdout, all output goes to log.
func (s *session) runInGroup(ctx context.Context, cmd *exec.Cmd, stdout, log io.Writer) error {
	leader := exec.Command("/bin/sh", "-c", watchdog)
	leader.Env, leader.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	leash, err := leader.StdinPipe()
	if err != nil {
		return err
	}
	if err := leader.Start(); err != nil {
		return err
	}
	// Until the leader is waited for, no other group can get its number.
	defer func() { _ = leader.Wait() }()
	defer leash.Close()

	logged, err := newOutput(log)
	if err != nil {
		return err
	}
	defer logged.finish()
	cmd.Stdout, cmd.Stderr = logged.writeEnd, logged.writeEnd
	if stdout != nil {
		printed, err := newOutput(stdout)
		if err != nil {
			return err
		}
		defer printed.finish()
		cmd.Stdout = printed.writeEnd
	}

	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		if s.plugin.Interrupt && cmd.Process.Signal(os.Interrupt) == nil {
			select {
			case <-exited:
			case <-time.After(grace):
			}
		}
		_ = leash.Close()
		_ = cmd.Process.Kill() // it may have left the group
	})
	err = cmd.Wait()
	close(exited)
	if stop() {
		if err := s.recordServices(leader.Process.Pid); err != nil {
			return err
		}
		_, _ = io.WriteString(leash, "\n") // fails only if the script has killed the leader
	}
	return err
}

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
