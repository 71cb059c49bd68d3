package check

import (
	"cmp"
	"maps"
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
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
	if c.artifacts[decl] = a; decl.File != nil {
		a.Unit = c.Program.UnitOf(decl.File.Span())
	}
	name := decl.Name.Text
	for keyname, given := range map[string]bool{"file": decl.File != nil, "type": decl.Type.Given()} {
		if !given && !decl.Partial && !decl.Short {
			c.diags.Add(diag.MissingKeyname, decl.Name.Span, "this artifact needs %q", keyname)
		}
	}
	a.File = c.text(env, decl.File, eval.Subject{What: "the file", Owner: name})
	a.Version = c.digits(env, decl.Version, eval.Subject{What: "the version", Owner: name})
	a.Checksum = c.digits(env, decl.Checksum, eval.Subject{What: "the checksum", Owner: name})
	if a.Type = c.artifactType(a.Unit, decl.Type); a.Type != nil {
		a.Values = c.values(env, a.Type, a.Type.Name, name, decl.Properties, nil)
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

// digits is text, for a keyname whose string YAML may have taken for a number.
func (c *checker) digits(env *eval.Env, e *model.Expr, subject eval.Subject) *Setting {
	if e != nil && e.Kind == model.Literal && e.Value.IsNumber() {
		return &Setting{Expr: e, Value: value.String(e.Value.Str()), Final: true}
	}
	return c.text(env, e, subject)
}

// artifactType lets a 1.x file name a type that only its orchestrator knows. The handler is then chosen by the file's extension.
func (c *checker) artifactType(unit *load.Unit, name model.Name) *types.Type {
	if unit.File.Dialect.Overrides && name.Text != "" && c.Types.Find(model.ArtifactKind, name) == nil &&
		diag.Nearest(name.Text, c.Types.Names(model.ArtifactKind, name)) == "" {
		c.diags.Add(diag.LooseDefinition, name.Span, "there is no artifact type %q", name.Text)
		return nil
	}
	return c.Types.Resolve(model.ArtifactKind, name)
}

// completed gives a template's artifact that has no file, filled in from the one of its type that it amends.
func (c *checker) completed(decl, inherited *model.Artifact) *model.Artifact {
	if decl.File != nil || decl.Partial || inherited == nil {
		return decl
	}
	c.diags.Add(diag.LooseDefinition, decl.Name.Span, "artifact %q must be defined whole, but takes its file from the node type's", decl.Name.Text)
	whole := *decl
	whole.File, whole.Version, whole.Checksum = inherited.File, cmp.Or(decl.Version, inherited.Version), cmp.Or(decl.Checksum, inherited.Checksum)
	whole.Type, whole.Repository, whole.Algorithm = cmp.Or(decl.Type, inherited.Type), cmp.Or(decl.Repository, inherited.Repository), cmp.Or(decl.Algorithm, inherited.Algorithm)
	whole.Short, whole.Properties = inherited.Short, overlayValues(inherited.Properties, decl.Properties)
	return &whole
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
			if c.implementation(env, notification.Implementation); notification.Implementation != nil {
				c.diags.Add(diag.NotChecked, notification.Implementation.Span, "the implementation of a notification is not run; send %q with \"libretto notify\" or the API", notification.Name.Text)
			}
		}
	}
}

// Artifacts gives every artifact definition that has been checked, in the order of their places.
func (d *Design) Artifacts() []*Artifact {
	return slices.SortedFunc(maps.Values(d.artifacts), func(a, b *Artifact) int {
		return cmp.Or(cmp.Compare(a.Unit.Location, b.Unit.Location), cmp.Compare(a.Decl.Syntax.Span.Start, b.Decl.Syntax.Span.Start))
	})
}
