package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"libretto/plugins/abi"
)

// maxKept bounds the bytes that a node keeps, all of which are written again with each change.
const maxKept = 1 << 20

func (s *session) checkKeep(call abi.Keep) error {
	if call.Name == "" || strings.HasPrefix(call.Name, servicePrefix) || isKeptFile(call.Name) && call.Value != "" ||
		strings.ContainsFunc(call.Name, unicode.IsControl) {
		return fmt.Errorf("%q cannot name what a node keeps", call.Name)
	}
	size := len(call.Name) + len(call.Value)
	for name, text := range s.resources {
		if name != call.Name && !isKeptFile(name) {
			size += len(name) + len(text)
		}
	}
	if size > maxKept && call.Value != "" {
		return fmt.Errorf("a node may keep at most %d MiB", maxKept>>20)
	}
	return nil
}

func (s *session) keep(name, value string) error {
	if s.resources[name] = value; value == "" {
		delete(s.resources, name)
	}
	return s.job.Owner.Keep(name, value)
}

func (s *session) track(call abi.Track) error {
	if call.Name == "" || strings.ContainsFunc(call.Name+call.ID, unicode.IsControl) {
		return errors.New("a tracked thing needs a name and an id of one line each")
	}
	return s.job.Owner.Track(call.Name, call.ID, call.Observed)
}
