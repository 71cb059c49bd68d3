package engine

import (
	"context"

	"libretto/core/catalog"
	"libretto/core/check"
	"libretto/core/form"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Publish checks a design, and stores it as the next version of a service. The publication says which, and why.
func (e *Engine) Publish(ctx context.Context, src *sources.Source, p store.Publication) (published wire.Published, err error) {
	if err := CheckPublishable(src); err != nil {
		return published, err
	}
	design, err := e.check(ctx, src)
	if err != nil {
		return published, err
	}
	found := catalog.Vet(design)
	if found.HasErrors() {
		return published, &RefusalError{Message: "the design cannot be published as it stands", Diagnostics: found}
	}
	p.Draft = e.Store.NewDraft()
	defer p.Draft.Discard()
	frozen, err := src.Freeze(p.Draft, design, e.Dir)
	if err != nil {
		return published, refuse("the design cannot be copied: %v", err)
	}
	p.Offer, p.Orderable, p.Description = frozen.Offer, catalog.Orderable(design), form.Of(design.Service).Description
	if !p.Orderable && len(p.Offer.Profiles)+len(p.Offer.Substitutions) == 0 {
		return published, refuse("there is nothing to publish: the design has no nodes, no profile and no substitution")
	}
	p.Parts, p.Nodes = catalog.Parts(design), catalog.NodeNames(design)
	published.Warnings, published.LeftOut = found.Reports(), frozen.LeftOut
	published.Service, err = e.Store.Publish(ctx, p)
	return published, err
}

// CheckPublishable refuses a lone file, whose folder is not its own.
func CheckPublishable(src *sources.Source) error {
	if src.IsLone() {
		return refuse("%s is a single file; publish the directory that holds it", src.Display(src.Entry))
	}
	return nil
}

// check checks the design of a source, without its inputs.
func (e *Engine) check(ctx context.Context, src *sources.Source) (*check.Design, error) {
	if err := e.loadPlugins(ctx); err != nil {
		return nil, err
	}
	return check.Check(src.Load(), check.Options{Run: e.Sandbox.Functions(e.life)}), nil
}

// CheckTree checks the design of a stored tree that stands alone.
func (e *Engine) CheckTree(ctx context.Context, tree string) (*check.Design, error) {
	src, err := e.openTree(ctx, tree)
	if err != nil {
		return nil, err
	}
	return e.check(ctx, src)
}
