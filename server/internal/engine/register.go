package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/wire"
)

// Register adds to a team's inventory a resource that exists already.
func (e *Engine) Register(ctx context.Context, team string, r wire.Registration) (item wire.InventoryItem, err error) {
	if err := checkName(r.Name, "resource"); err != nil {
		return item, err
	}
	offer := &plan.Offer{Types: r.Types, Share: cmp.Or(r.Share, plan.ShareTeam), Pool: r.Pool}
	if err := checkShare(offer.Share); err != nil {
		return item, err
	}
	var problem error
	unused := slices.Clone(r.Secrets)
	read := func(values map[string]json.RawMessage) plan.Kept {
		kept := value.Map()
		for _, name := range slices.Sorted(maps.Keys(values)) {
			v, err := value.FromJSON(values[name])
			unused = slices.DeleteFunc(unused, func(secret string) bool { return secret == name })
			problem, kept = cmp.Or(problem, err), kept.With(name, v.SecretIf(slices.Contains(r.Secrets, name)))
		}
		return plan.Kept{Value: kept}
	}
	typed := len(r.Types) > 0
	for _, name := range slices.Sorted(maps.Keys(r.Capabilities)) {
		c := r.Capabilities[name]
		typed = typed && len(c.Types) > 0
		offer.Capabilities = append(offer.Capabilities, plan.Capability{Name: name, Types: c.Types, Properties: read(c.Properties), Attributes: read(c.Attributes)})
	}
	spec := &plan.Spec{Passive: true, Offer: offer, Properties: read(r.Properties), Attributes: read(r.Attributes)}
	switch {
	case !typed:
		return item, refuse(`a resource and each of its capabilities need "types"`)
	case problem != nil:
		return item, refuse("a value cannot be read: %v", problem)
	case len(unused) > 0:
		return item, refuse("the secret %q is neither a property nor an attribute", unused[0])
	}
	spec.Type = r.Types[0]
	record := &plan.Record{Address: plan.Address{Node: r.Name}, Spec: spec, Complete: true}
	sealed, err := e.box.Seal(record)
	if err != nil {
		return item, err
	}
	return e.Store.Register(ctx, team, *offerOf(record), sealed)
}

// Share changes how a registered resource is lent.
func (e *Engine) Share(ctx context.Context, team, name string, sharing wire.Sharing) error {
	if err := checkShare(sharing.Share); err != nil {
		return err
	}
	return e.Store.Share(ctx, team, name, sharing)
}

func checkShare(share string) error {
	if !slices.Contains([]string{plan.ShareNone, plan.ShareTeam, plan.ShareAll}, share) {
		return refuse("share must be %q, %q or %q, not %q", plan.ShareNone, plan.ShareTeam, plan.ShareAll, share)
	}
	return nil
}
