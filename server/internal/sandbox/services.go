package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"libretto/plugins/abi"
)

// servicePrefix starts the names of the resources that are processes. Only the host keeps those.
const servicePrefix = "service "

// grace is how long a process has between being asked to end and SIGKILL.
const grace = 10 * time.Second

// A service is what a step has left running: some processes of one group on this machine, or a folder
// on another whose keeper watches them.
type service struct {
	Processes []process `json:"processes,omitempty"`
	Boot      string    `json:"boot,omitempty"`
	Remote    string    `json:"remote,omitempty"`
	Address   string    `json:"address,omitempty"`
	// Lasting is set for what create or configure has started, which a later start would not bring back.
	Lasting bool `json:"lasting,omitempty"`
}

// A process is known by its id and start together, since an id alone is used again.
type process struct {
	ID    int    `json:"id"`
	Start uint64 `json:"start"`
	group int
}

// readProcess follows proc_pid_stat(5). A zombie counts as gone.
func readProcess(id int) (p process, alive bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 20 || fields[0] == "Z" {
		return p, false
	}
	p.ID = id
	p.group, _ = strconv.Atoi(fields[2])
	p.Start, _ = strconv.ParseUint(fields[19], 10, 64)
	return p, true
}

func processes() (all []process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			if p, alive := readProcess(id); alive {
				all = append(all, p)
			}
		}
	}
	return all
}

func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return strings.TrimSpace(string(id))
}

// groups gives the process groups in which the service's processes now are.
func (s service) groups() (groups []int) {
	for _, recorded := range s.Processes {
		p, alive := readProcess(recorded.ID)
		if alive && p.Start == recorded.Start && s.Boot == bootID() && p.group > 1 && p.group != syscall.Getpgrp() {
			groups = append(groups, p.group)
		}
	}
	return groups
}

// services gives those among a node's resources, by name.
func services(resources map[string]string) map[string]service {
	found := map[string]service{}
	for name, text := range resources {
		var s service
		if strings.HasPrefix(name, servicePrefix) && json.Unmarshal([]byte(text), &s) == nil {
			found[name] = s
		}
	}
	return found
}

// Disown takes the services on this machine out of a node's resources, so that nothing will end them.
// It reports whether there were any, and gives the process groups of those that are running.
func Disown(resources map[string]string) (changed bool, running []int) {
	for name, s := range services(resources) {
		if s.Remote == "" {
			delete(resources, name)
			changed, running = true, append(running, s.groups()...)
		}
	}
	slices.Sort(running)
	return changed, slices.Compact(running)
}

func (s *session) keepService(name string, running service) error {
	running.Lasting = s.job.Request.Operation == "create" || s.job.Request.Operation == "configure"
	text, err := json.Marshal(running)
	if err != nil {
		return err
	}
	return s.keep(servicePrefix+name, string(text))
}

// recordServices keeps what a command has left: the processes in the group of its leader, and those
// that have left the group but still have the step's key in their environment.
func (s *session) recordServices(leaderID int) error {
	leader, _ := readProcess(leaderID)
	mark := []byte("LIBRETTO_STEP_KEY=" + s.job.Request.StepKey + "\x00")
	left := map[int][]process{}
	for _, p := range processes() {
		if p.ID == leaderID || p.Start < leader.Start {
			continue
		}
		if p.group != leaderID {
			if environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", p.ID)); !bytes.Contains(environment, mark) {
				continue
			}
		}
		left[p.group] = append(left[p.group], p)
	}
	for name, earlier := range services(s.resources) {
		if earlier.Remote == "" && len(earlier.groups()) == 0 {
			if err := s.keep(name, ""); err != nil {
				return err
			}
		}
	}
	for group, members := range left {
		if err := s.keepService(strconv.Itoa(group), service{Processes: members, Boot: bootID()}); err != nil {
			return err
		}
	}
	return nil
}

// EndServices ends the services among a node's resources after its stop or delete, and has its owner forget them.
func EndServices(ctx context.Context, operation string, resources map[string]string, machineAt func(address string) *Machine, owner Owner) error {
	ctx, disconnect := context.WithCancel(ctx)
	defer disconnect()
	for name, s := range services(resources) {
		var err error
		switch machine := machineAt(s.Address); {
		case s.Lasting && operation != abi.Delete:
			continue
		case s.Remote == "":
			err = endGroups(ctx, s.groups())
		case machine == nil:
			err = errors.New("the environment no longer lists its machine")
		default:
			err = endRemoteService(ctx, machine, s.Remote)
		}
		if err == nil {
			err = owner.Keep(name, "")
		}
		if err != nil {
			return fmt.Errorf("its %s cannot be ended: %w", name, err)
		}
	}
	return nil
}

func endGroups(ctx context.Context, groups []int) error {
	slices.Sort(groups)
	groups = slices.Compact(groups)
	running := func() bool {
		return len(groups) > 0 && slices.ContainsFunc(processes(), func(p process) bool { return slices.Contains(groups, p.group) })
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		for _, group := range groups {
			_ = syscall.Kill(-group, signal) // what counts is whether it ends
		}
		for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			if !running() {
				return nil
			} else if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
	return fmt.Errorf("process group %d outlasts SIGKILL", groups[0])
}
