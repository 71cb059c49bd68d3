package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"libretto/core/eval"
	"libretto/plugins/abi"
)

// How long one call of a function may take, and all those of one design.
const (
	functionTimeout = 5 * time.Second
	functionBudget  = time.Minute
)

// ErrOutOfTime is the error of the calls that come after a design's time is spent.
var ErrOutOfTime = errors.New("the design's functions have used up their minute")

// Functions gives what computes one design's custom functions. Their plugins can make no call, and
// have no real clock or randomness, so the same arguments give the same result.
func (s *Sandbox) Functions(ctx context.Context) eval.Runner {
	var spent time.Duration
	return func(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error) {
		p := s.function(name, code)
		if p == nil {
			return nil, nil
		} else if spent > functionBudget {
			return nil, ErrOutOfTime
		}
		defer func(start time.Time) { spent += time.Since(start) }(time.Now())
		return s.Compute(ctx, p, name, arguments, func(string) {}) // its log may hold a secret argument
	}
}

// Compute gives the value of one call of a plugin's function.
func (s *Sandbox) Compute(ctx context.Context, p *Plugin, name string, arguments []json.RawMessage, log func(line string)) (json.RawMessage, error) {
	request := abi.Request{Function: name, Arguments: append([]json.RawMessage{}, arguments...)}
	result, err := s.run(ctx, p, Job{Request: request, Timeout: functionTimeout, Log: log})
	if err == nil && result.Value == nil {
		err = fmt.Errorf("plugin %q gave no value", p.Name)
	}
	return result.Value, err
}

func (s *Sandbox) function(name string, code []byte) *Plugin {
	if code != nil {
		return Ship(name, code)
	}
	for _, p := range s.Plugins() {
		if slices.Contains(p.Functions, name) {
			return p
		}
	}
	return nil
}
