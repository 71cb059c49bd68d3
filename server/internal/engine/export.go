package engine

import (
	"context"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
)

// Exportable gives a deployment's latest design with its inputs, its choices and its attributes.
func (e *Engine) Exportable(ctx context.Context, d store.Deployment) (exporter.Subject, error) {
	latest, state, err := e.current(ctx, d)
	if err != nil {
		return exporter.Subject{}, err
	}
	offered, err := e.inventoryOf(ctx, store.Order{Team: d.Team, Deployment: d.ID})
	options := export.Options{
		Inputs: map[string]value.Value{}, Keep: state.Choices(), Inventory: offered,
		Restore: func(g *graph.Graph) { plan.FromGraph(g, latest.digest).RestoreAll(state) },
	}
	for _, p := range latest.graph.Design.Service.Inputs.Items() {
		if v, _ := latest.graph.Frame().Input(p.Name); !v.IsAbsent() {
			options.Inputs[p.Name] = v
		}
	}
	return exporter.Subject{Source: latest.src, Design: latest.graph.Design, Options: options, Sandbox: func() (*sandbox.Sandbox, error) { return e.Sandbox, nil }}, err
}
