package sandbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// watchdog leads a step's process group. It is sent the id of the command's process if that is to be interrupted, and
// else an empty line. If its standard input then closes with no further line, it gives that process SIGINT
// and $1 seconds, and kills the group. So the group ends with Libretto, however that dies. It outlasts a script's "kill 0".
const watchdog = `trap '' HUP INT TERM; read -r id; read -r _ && exit
left=$1
[ "$id" ] && kill -s INT "$id" && while [ $((left -= 1)) -ge 0 ] && kill -0 "$id"; do sleep 1; done
kill -s KILL 0`

// startWatchdog has it hold the outputs' pipes and the lock of the state. So a program that outlives
// Libretto does not die of SIGPIPE while it saves that, and no later step takes it meanwhile.
func (s *session) startWatchdog(outputs []*output) (leader *exec.Cmd, leash io.WriteCloser, err error) {
	leader = exec.Command("/bin/sh", "-c", watchdog, "watchdog", fmt.Sprint(grace.Seconds()))
	leader.Env, leader.SysProcAttr = []string{"PATH=" + os.Getenv("PATH")}, &syscall.SysProcAttr{Setpgid: true}
	for _, o := range outputs {
		spare, err := o.spare()
		if err != nil {
			return nil, nil, err
		}
		defer spare.Close()
		leader.ExtraFiles = append(leader.ExtraFiles, spare)
	}
	if s.stateLock != nil {
		leader.ExtraFiles = append(leader.ExtraFiles, s.stateLock)
	}
	if leash, err = leader.StdinPipe(); err != nil {
		return nil, nil, err
	}
	return leader, leash, leader.Start()
}

// runInGroup runs a command in a process group of its own, and kills the group if the context or
// Libretto ends first. What a command leaves running when it exits by itself is recorded as a
// service of the node. With no stdout, all output goes to log.
func (s *session) runInGroup(ctx context.Context, cmd *exec.Cmd, stdout, log io.Writer) error {
	logged, err := newOutput(log)
	if err != nil {
		return err
	}
	defer logged.finish()
	outputs := []*output{logged}
	cmd.Stdout, cmd.Stderr = logged.writeEnd, logged.writeEnd
	if stdout != nil {
		printed, err := newOutput(stdout)
		if err != nil {
			return err
		}
		defer printed.finish()
		outputs, cmd.Stdout = append(outputs, printed), printed.writeEnd
	}

	leader, leash, err := s.startWatchdog(outputs)
	if err != nil {
		return err
	}
	// Until the leader is waited for, no other group can get its number.
	defer func() { _ = leader.Wait() }()
	defer leash.Close()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		return err
	}
	var patience time.Duration
	if s.plugin.Interrupt {
		patience = grace
		fmt.Fprint(leash, cmd.Process.Pid)
	}
	fmt.Fprintln(leash) // these fail only if the script has killed the leader
	stop := context.AfterFunc(ctx, func() {
		_ = leash.Close()
		time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }) // it may have left the group
	})
	err = cmd.Wait()
	if stop() {
		if err := s.recordServices(leader.Process.Pid); err != nil {
			return err
		}
		fmt.Fprintln(leash)
	}
	return err
}
