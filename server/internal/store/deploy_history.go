package store

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"libretto/server/internal/wire"
)

// Run is a run without its steps and events.
type Run struct {
	wire.RunSummary
	Deployment, Tree      string
	Project               string
	Revision              int64
	Unattended, Cancelled bool
	// Prior is the status that the deployment had before it.
	Prior  wire.DeploymentStatus
	Sealed []byte
	Report Report
}

// Report is what a deployment shows of its inputs and outputs. See wire.Deployment.
type Report struct {
	Inputs       map[string]json.RawMessage `json:"inputs"`
	SecretInputs []string                   `json:"secretInputs"`
	InputNotes   []wire.InputNote           `json:"inputNotes"`
	Outputs      map[string]json.RawMessage `json:"outputs"`
	OutputNotes  []wire.OutputNote          `json:"outputNotes"`
	Workflows    []wire.WorkflowNote        `json:"workflows"`
	Graph        []wire.PlannedNode         `json:"graph"`
	Warnings     []string                   `json:"warnings"`
}

const (
	summaryOfRun = `SELECT id, number, kind, title, author, destroy, status, error, started, finished`
	selectRuns   = summaryOfRun + `, deployment_id, tree_id, project_id, revision, unattended, cancelled, prior, sealed, report FROM runs`
)

func summaryColumns(r *wire.RunSummary) []any {
	return []any{&r.ID, &r.Number, &r.Kind, &r.Title, &r.Author, &r.Destroy, &r.Status, &r.Error, instant{&r.StartedAt}, optionalInstant{&r.FinishedAt}}
}

func runColumns(r *Run) []any {
	return append(summaryColumns(&r.RunSummary),
		&r.Deployment, &r.Tree, &r.Project, &r.Revision, &r.Unattended, &r.Cancelled, &r.Prior, &r.Sealed, document{&r.Report})
}

// Run returns a run.
func (s *Store) Run(ctx context.Context, id string) (r Run, err error) {
	err = s.read.row(ctx, selectRuns+` WHERE id = $1`, id).Scan(runColumns(&r)...)
	return r, notFound(err, "the run")
}

// RunNumbered returns one of a deployment's runs.
func (s *Store) RunNumbered(ctx context.Context, deploymentID string, number int64) (r Run, err error) {
	err = s.read.row(ctx, selectRuns+` WHERE deployment_id = $1 AND number = $2`, deploymentID, number).Scan(runColumns(&r)...)
	return r, notFound(err, fmt.Sprintf("run %d", number))
}

// Runs lists a deployment's runs, the latest first.
func (s *Store) Runs(ctx context.Context, deploymentID string, page Page) (list wire.RunList, err error) {
	before, err := page.beforeNumber()
	if err != nil {
		return list, err
	}
	rows, err := collect(ctx, s.read, summaryColumns, summaryOfRun+` FROM runs WHERE deployment_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3`,
		deploymentID, before, page.Limit+1)
	list.Items, list.Next = trim(rows, page, func(r wire.RunSummary) string { return strconv.FormatInt(r.Number, 10) })
	return list, err
}

// RunBefore gives the number of the run that a deployment's history has before another, or 0.
func (s *Store) RunBefore(ctx context.Context, deploymentID string, number int64) (before int64, err error) {
	err = s.read.row(ctx, `SELECT COALESCE(MAX(number), 0) FROM runs WHERE deployment_id = $1 AND number < $2`, deploymentID, number).Scan(&before)
	return before, err
}

// Steps returns a run's steps in the order of its plan.
func (s *Store) Steps(ctx context.Context, runID string) ([]wire.RunStep, error) {
	return collect(ctx, s.read, func(step *wire.RunStep) []any { return []any{document{step}} },
		`SELECT step FROM run_steps WHERE run_id = $1 ORDER BY place`, runID)
}

// Events returns the first of a run's events that follow a sequence number.
func (s *Store) Events(ctx context.Context, runID string, after int64, limit int) ([]wire.RunEvent, error) {
	return collect(ctx, s.read, func(event *wire.RunEvent) []any { return []any{document{event}} },
		`SELECT event FROM run_events WHERE run_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, runID, after, limit)
}

// EventPage lists the events that a run has had so far.
func (s *Store) EventPage(ctx context.Context, runID string, page Page) (wire.RunEventList, error) {
	after, err := strconv.ParseInt(page.After, 10, 64)
	if err != nil && page.After != "" {
		return wire.RunEventList{}, errBadCursor(page)
	}
	rows, err := s.Events(ctx, runID, after, page.Limit+1)
	items, next := trim(rows, page, func(e wire.RunEvent) string { return fmt.Sprint(e.Seq) })
	return wire.RunEventList{Items: items, Next: next}, err
}
