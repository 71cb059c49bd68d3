package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"libretto/core/plan"
	"libretto/core/value"
)

const (
	firstBackoff, maxBackoff = time.Second, 30 * time.Second
	firstPoll, maxPoll       = 100 * time.Millisecond, 2 * time.Second
	// defaultPatience is how long a node may take to be ready, unless the operation has a timeout.
	defaultPatience = 10 * time.Minute
)

// An attempt runs an operation once, and gives its outputs.
type attempt func(context.Context) (value.Value, error)

func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-time.After(delay):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// retrying repeats an attempt that fails, after waits that double.
func retrying(try attempt, retries int, log func(string)) attempt {
	return func(ctx context.Context) (value.Value, error) {
		for failures, delay := 1, firstBackoff; ; failures, delay = failures+1, min(2*delay, maxBackoff) {
			outputs, err := try(ctx)
			if err == nil || failures > retries || ctx.Err() != nil {
				return outputs, err
			}
			log(fmt.Sprintf("attempt %d of %d failed: %v; trying again in %s", failures, retries+1, err, delay))
			if err := pause(ctx, delay); err != nil {
				return outputs, err
			}
		}
	}
}

// watching repeats an attempt for as long as its output "ready" is false. It holds a place in probes
// only while it asks, so that nodes which wait for each other can all be watched.
func watching(try attempt, call *plan.Call, probes chan struct{}, log func(string)) attempt {
	return func(ctx context.Context) (value.Value, error) {
		patience := cmp.Or(time.Duration(min(call.Timeout, maxTimeout))*time.Second, defaultPatience)
		deadline, said := time.Now().Add(patience), ""
		for delay := firstPoll; ; delay = min(2*delay, maxPoll) {
			probes <- struct{}{}
			outputs, err := try(ctx)
			<-probes
			if err != nil || outputs.Get("ready").Reveal().Text() != "false" {
				return outputs, err
			}
			reason := cmp.Or(outputs.Get("reason").Str(), "it gives no reason")
			if time.Now().After(deadline) {
				return outputs, fmt.Errorf("it is not ready after %s: %s", patience, reason)
			} else if reason != said {
				said = reason
				log("not ready yet: " + reason)
			}
			if err := pause(ctx, delay); err != nil {
				return outputs, err
			}
		}
	}
}
