package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"libretto/core/form"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Overview describes a deployment to someone who knows no TOSCA.
func (e *Engine) Overview(ctx context.Context, d store.Deployment) (overview wire.Overview, err error) {
	overview = wire.Overview{Settings: []wire.SettingValue{}, Actions: []wire.Action{}}
	if overview.Origin, err = e.Store.OriginOf(ctx, d.Run); err != nil || d.Status == wire.DeploymentDeleted {
		return overview, err
	}
	last, t, err := e.termsOf(ctx, d.Run)
	if err != nil {
		return overview, err
	}
	overview.Environment = t.Environment
	sheet, err := e.Sheet(ctx, last.Tree)
	if err != nil {
		return overview, err
	}
	overview.Actions = sheet.Actions
	for _, field := range sheet.Form.Fields {
		if v := t.Bound[field.Name].Value; !v.IsAbsent() {
			overview.Settings = append(overview.Settings, wire.SettingValue{Name: field.Name, Label: field.Label, Text: form.InWords(&field, v), Secret: v.IsSecret(), Locked: field.Immutable})
		}
	}
	return overview, nil
}

// Activity says of each run in a page of a deployment's history what it changed.
func (e *Engine) Activity(ctx context.Context, d store.Deployment, page store.Page) (wire.HappeningList, error) {
	runs, err := e.Store.Runs(ctx, d.ID, page)
	activity := wire.HappeningList{Items: make([]wire.Happening, len(runs.Items)), Next: runs.Next}
	fields := sync.OnceValue(func() map[string]*form.Field { return e.fieldsOf(ctx, d) })
	for i := 0; i < len(runs.Items) && err == nil; i++ {
		activity.Items[i], err = e.happening(ctx, d, runs.Items[i], fields)
	}
	return activity, err
}

// fieldsOf gives those of a deployment's present form. They only supply labels, so the history does without if need be.
func (e *Engine) fieldsOf(ctx context.Context, d store.Deployment) map[string]*form.Field {
	fields := map[string]*form.Field{}
	if last, err := e.Store.Run(ctx, d.Run); err == nil {
		if sheet, err := e.Sheet(ctx, last.Tree); err == nil {
			for _, field := range sheet.Form.Fields {
				fields[field.Name] = &field
			}
		}
	}
	return fields
}

func (e *Engine) happening(ctx context.Context, d store.Deployment, run wire.RunSummary, fields func() map[string]*form.Field) (wire.Happening, error) {
	h := wire.Happening{RunSummary: run, Changes: []wire.InputChange{}}
	if run.Kind != wire.RunApply {
		return h, nil
	}
	after, err := e.asOf(ctx, d, run.Number)
	if h.Version, h.Again = after.version, after.prior == wire.DeploymentFailed; err != nil {
		return h, err
	}
	previous, err := e.Store.RunBefore(ctx, d.ID, run.Number)
	if err != nil || previous == 0 {
		return h, err
	}
	before, err := e.asOf(ctx, d, previous)
	if h.Former = before.version; h.Former == h.Version {
		h.Version, h.Former = 0, 0
	}
	for _, name := range slices.Sorted(maps.Keys(after.Bound)) {
		if from, to := before.Bound[name].Value, after.Bound[name].Value; !plan.Same(from, to) {
			from, to = differing(from, to)
			secret, field := from.IsSecret() || to.IsSecret(), fields()[name]
			h.Changes = append(h.Changes, wire.InputChange{Name: name, From: form.InWords(field, from.SecretIf(secret)), To: form.InWords(field, to.SecretIf(secret)), Secret: secret})
		}
	}
	return h, err
}

// differing leaves out the entries that two maps have in common.
func differing(from, to value.Value) (value.Value, value.Value) {
	if from.Kind() != value.MapKind || to.Kind() != value.MapKind {
		return from, to
	}
	without := func(v, other value.Value) value.Value {
		var entries []value.Entry
		for key, item := range v.Entries() {
			if !plan.Same(item, other.Get(key)) {
				entries = append(entries, value.Entry{Key: key, Value: item})
			}
		}
		return value.Map(entries...).SecretIf(v.IsSecret())
	}
	return without(from, to), without(to, from)
}

// A moment is a deployment as one of its runs was to make it.
type moment struct {
	terms
	version int64 // 0 if it is not from the catalog
	prior   wire.DeploymentStatus
}

func (e *Engine) asOf(ctx context.Context, d store.Deployment, number int64) (m moment, err error) {
	run, err := e.Store.RunNumbered(ctx, d.ID, number)
	if err != nil {
		return m, err
	}
	if m.prior = run.Prior; d.Status != wire.DeploymentDeleted { // its inputs have gone with it
		err = e.box.Unseal(run.Sealed, &m.terms)
	}
	origin, fault := e.Store.OriginOf(ctx, run.ID)
	if origin != nil {
		m.version = origin.Version
	}
	return m, cmp.Or(err, fault)
}

// GivenInputs gives the tree that a deployment runs, and the inputs that it was given, with their secrets marked.
func (e *Engine) GivenInputs(ctx context.Context, d store.Deployment) (tree string, given map[string]value.Value, err error) {
	if d.Status == wire.DeploymentDeleted {
		return "", nil, errDeleted
	}
	last, t, err := e.termsOf(ctx, d.Run)
	given = map[string]value.Value{}
	for name, kept := range t.Given {
		given[name] = kept.Value
	}
	return last.Tree, given, err
}
