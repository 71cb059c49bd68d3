package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/sandbox"
)

// maxTimeout, a year in seconds, keeps a timeout from overflowing a time.Duration.
const maxTimeout = 365 * 24 * 60 * 60

// A job is a sandbox's job that still lacks its artifacts.
type job struct {
	sandbox.Job
	owner     owner
	operation plan.Operation
	// artifacts are the node's own.
	artifacts []plan.Artifact
}

// job copies what a step needs of its record, which only the run's own goroutine may read.
func (r *run) job(task *plan.Task) job {
	call, record, granted := task.Call, task.Record, r.proposal.access
	request := abi.Request{
		Node: plan.Original(task.Step.Node), Instance: record.Instance, Operation: task.Step.Operation.Name(), StepKey: task.Key,
		Artifact: call.Primary.Location, Legacy: call.Legacy, Outputs: call.Outputs,
		Inputs: map[string]json.RawMessage{}, Files: slices.Clone(record.Files),
	}
	request.Interface = strings.TrimSuffix(strings.TrimSuffix(string(task.Step.Operation), request.Operation), ".")
	for name, input := range call.Inputs.Entries() {
		if input.Kind() != value.NullKind {
			request.Inputs[name] = input.Reveal().AppendJSON(nil)
		}
	}
	credentials, _ := granted.credentials(call) // Allow has checked them
	for _, credential := range credentials {
		r.masker.Add(credential.Value)
		request.Inputs[credential.Key] = credential.Value.Reveal().AppendJSON(nil)
	}
	j := job{owner: owner{r, record, &touched{}}, operation: task.Step.Operation, artifacts: record.Spec.Artifacts}
	if record.Attempt != nil && !task.Step.Operation.Removes() {
		j.artifacts = record.Attempt.Artifacts
	}
	j.Job = sandbox.Job{
		Request: request, Timeout: time.Duration(min(call.Timeout, maxTimeout)) * time.Second,
		Secret: call.Inputs.HasSecret() || len(credentials) > 0,
		Exec:   granted.Exec, HTTP: granted.endpoints, Workspace: r.workspace, Owner: j.owner, Permit: r.lock.Check,
	}
	return j
}

// perform runs a job's plugin, and reads its outputs.
func (r *run) perform(ctx context.Context, call *plan.Call, j job, files *bundle) (value.Value, error) {
	if call.IsEmpty() {
		return value.Map(), r.release(ctx, j)
	}
	text, err := r.runPlugin(ctx, call, j, files)
	if err == nil {
		err = r.release(ctx, j)
	}
	if err != nil || strings.TrimSpace(text) == "" {
		return value.Map(), err
	}
	outputs, err := value.Parse(text)
	if err != nil || outputs.Kind() != value.MapKind { // the text is not shown, as it may hold a secret
		return outputs, fmt.Errorf("what %s printed is not one JSON or YAML map of outputs; print other text to standard error", call.Primary)
	}
	return outputs, nil
}

func (r *run) runPlugin(ctx context.Context, call *plan.Call, j job, files *bundle) (string, error) {
	// A node's download, such as a machine's image, is fetched only if an operation depends on it.
	others := slices.Concat(call.Dependencies, slices.DeleteFunc(slices.Clone(j.artifacts), func(a plan.Artifact) bool { return isDownload(a.Location) }))
	all, fetcher := append([]plan.Artifact{call.Primary}, others...), r.fetcher(r.proposal.access)
	provide := func(a plan.Artifact) (string, error) {
		if err := files.unpack(); err != nil {
			return "", fmt.Errorf("its artifacts cannot be unpacked: %w", err)
		}
		return files.provide(ctx, fetcher, call, a)
	}
	j.OpenArtifact = func(location string) (io.ReadCloser, error) {
		i := slices.IndexFunc(all, func(a plan.Artifact) bool { return a.Location == location })
		if i < 0 {
			return nil, fmt.Errorf("%q is not an artifact of this operation", location)
		} else if !isDownload(location) {
			return openArtifact(files.src, location)
		}
		name, err := provide(all[i])
		if err != nil {
			return nil, err
		}
		return os.Open(name)
	}
	plugin, err := r.handler(call)
	if plugin == shipped {
		plugin, err = r.ship(call.Primary, j)
	}
	if err != nil {
		return "", err
	}
	listed := make([]abi.Artifact, len(all))
	for i, a := range all {
		if listed[i].Location = a.Location; plugin.Execs() {
			if listed[i].File, err = provide(a); err != nil {
				return "", err
			}
		}
	}
	j.Request.ArtifactFile, j.Request.Artifacts, j.Request.Kept = listed[0].File, listed[1:], j.owner.resources()
	if plugin.Execs() {
		j.owner.touched.any = true
		j.Tree, j.ArtifactRoot, j.Request.Folder = files.dir, files.file("."), r.nodeFolder(j)
	}
	if plugin.Asks(abi.GrantHost) {
		if j.Machine, err = r.proposal.access.machine(call); err != nil {
			return "", err
		}
	}
	return r.Sandbox.Run(ctx, plugin, j.Job)
}

func (r *run) ship(a plan.Artifact, j job) (*sandbox.Plugin, error) {
	file, err := j.OpenArtifact(a.Location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	code, err := io.ReadAll(io.LimitReader(file, sandbox.MaxCode+1))
	if err != nil {
		return nil, err
	}
	return sandbox.Ship(a.String(), code), nil
}

func (r *run) nodeFolder(j job) string {
	return filepath.Join(r.folder(r.row.Deployment), "nodes", j.Request.Instance)
}

// release ends what the host holds for a node, after the node's own stop or delete.
func (r *run) release(ctx context.Context, j job) error {
	operation := string(j.operation)
	if operation != abi.Stop && operation != abi.Delete {
		return nil
	}
	err := sandbox.EndServices(ctx, operation, j.owner.resources(), r.proposal.access.machineAt, j.owner)
	if err == nil && operation == abi.Delete {
		err = os.RemoveAll(r.nodeFolder(j))
	}
	return err
}

// resources gives a copy of the record's resources as they now are.
func (o owner) resources() map[string]string {
	copied := make(chan map[string]string, 1)
	o.run.inbox <- func() { copied <- maps.Clone(o.record.Resources) }
	return <-copied
}

func (o owner) Keep(name, text string) error {
	return o.change(func() error {
		kept := map[string]string{name: text}
		for other, text := range o.record.Resources {
			if other != name {
				kept[other] = text
			}
		}
		if o.record.Resources = kept; text == "" {
			delete(kept, name)
		}
		return nil
	})
}
