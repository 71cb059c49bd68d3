package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"libretto/server/internal/client"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const (
	followEvery = 100 * time.Millisecond
	// outagePatience is how long a run is awaited without its server, which resumes it when it is back.
	outagePatience = 2 * time.Minute
	// answerPatience bounds one request, as a connection may be lost without a word.
	answerPatience = 30 * time.Second
)

// carryOut applies a plan, and follows its run and those that policies add to it.
func (r remote) carryOut(ctx context.Context, planID string, confirmed []string, observe func(wire.RunEvent)) (wire.Deployment, error) {
	if ctx.Err() != nil {
		return wire.Deployment{}, ctx.Err()
	}
	lasting := context.WithoutCancel(ctx)
	d, err := client.Call[wire.Deployment](lasting, r.Client, http.MethodPost, client.Path("plans", planID, "apply"), wire.ApplyRequest{Confirm: confirmed})
	if err != nil {
		return d, err
	}
	number := d.Run.Number
	if isReaction(d.Run) { // the plan's own run has ended already
		number--
	}
	for ; ; number++ {
		if err := r.follow(ctx, d.ID, number, observe); err != nil {
			return d, fmt.Errorf("%w; the run may be going on, and status shows how it stands", err)
		}
		if d, err = r.Status(lasting, d.ID); err != nil || d.Run.Number == number {
			return d, err
		}
		if next, err := r.runWithSteps(lasting, d.ID, number+1); err != nil || !isReaction(next) { // it is someone else's
			d.Run, err = r.runWithSteps(lasting, d.ID, number)
			return d, err
		}
	}
}

// isPassing reports whether a server that fails like this may soon answer again.
func isPassing(err error) bool {
	return errors.Is(err, client.ErrUnreachable) || hasCode(err, "unavailable") || hasCode(err, "too-many-requests")
}

func isReaction(run wire.DeploymentRun) bool { return run.Kind == wire.RunApply && run.Author == "" }

// follow shows a run's events up to its last. Ending the context cancels the run.
func (r remote) follow(ctx context.Context, id string, number int64, observe func(wire.RunEvent)) error {
	lasting, cancelled, isAway := context.WithoutCancel(ctx), false, false
	for page, heard := (store.Page{Limit: listPage}), time.Now(); ; {
		asking, stopAsking := context.WithTimeout(lasting, answerPatience)
		list, err := r.events(asking, id, wire.RunSummary{Number: number}, page)
		stopAsking()
		for _, event := range list.Items {
			observe(event)
			if page.After = fmt.Sprint(event.Seq); event.End != nil {
				return nil
			}
		}
		if err == nil && ctx.Err() != nil && !cancelled {
			_, err = client.Send[wire.Deployment](lasting, r.Client, http.MethodPost, deploymentPath(id, "cancel"), "", nil)
			if cancelled = true; hasCode(err, "conflict") { // it has just ended
				err = nil
			}
		}
		switch {
		case err == nil:
			heard, isAway = time.Now(), false
		case !isPassing(err) || ctx.Err() != nil || time.Since(heard) > outagePatience:
			return err
		case !isAway:
			isAway = true
			fmt.Fprintf(r.stderr, "The server does not answer. Waiting up to %.0f minutes for it.\n", outagePatience.Minutes())
		}
		if list.Next == "" {
			time.Sleep(followEvery)
		}
	}
}
