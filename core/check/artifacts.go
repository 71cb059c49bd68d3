package check

import (
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
)

// An Artifact is a checked artifact definition.
type Artifact struct {
	Decl                    *model.Artifact
	Unit                    *load.Unit
	Type                    *types.Type // nil if it has none
	Values                  *Values
	File, Version, Checksum *Setting          // each nil if it is not given
	Repository              *load.Declaration // nil if it has none
}

// Artifact gives the checked form of a definition.
func (d *Design) Artifact(decl *model.Artifact) *Artifact {
	if d.artifacts[decl] == nil { // it is built in, so it was not checked with the others
		c := &checker{Design: d, diags: &diag.Collector{}}
		c.artifact(c.env(nil, anyone), decl)
	}
	return d.artifacts[decl]
}

func (c *checker) artifact(env *eval.Env, decl *model.Artifact) {
	a := &Artifact{Decl: decl, Unit: c.Program.UnitOf(decl.Syntax.Span), Values: &Values{}}
	c.artifacts[decl] = a
	name := decl.Name.Text
	a.File = c.text(env, decl.File, eval.Subject{What: "the file", Owner: name})
	a.Version = c.text(env, decl.Version, eval.Subject{What: "the version", Owner: name})
	a.Checksum = c.text(env, decl.Checksum, eval.Subject{What: "the checksum", Owner: name})
	if a.Type = c.Types.Resolve(model.ArtifactKind, decl.Type); a.Type != nil {
		a.Values = c.values(env, a.Type, name, decl.Properties, nil)
		c.complete(a.Values, &decl.Header, "artifact ")
	}
	if repository := decl.Repository; repository.Text != "" {
		found := c.Types.Lookup(model.RepositoryKind, repository)
		if a.Repository = found.Declaration; a.Repository == nil && !found.Unsure {
			c.diags.Add(diag.UnknownName, repository.Span, "there is no repository %q", repository.Text).
				Suggest(repository.Text, c.Program.Names(a.Unit, model.RepositoryKind))
		}
	}
}

func (c *checker) implementation(env *eval.Env, im *model.Implementation) {
	for _, artifact := range im.Artifacts() {
		c.artifact(env, artifact)
	}
}

func (c *checker) implementations(env *eval.Env, interfaces []*model.Interface) {
	for _, i := range interfaces {
		for _, op := range i.Operations {
			c.implementation(env, op.Implementation)
		}
		for _, notification := range i.Notifications {
			c.implementation(env, notification.Implementation)
		}
	}
}
