package graph

import (
	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// An Artifact is a file of a node, or of an operation.
type Artifact struct {
	Name    string      // "" for one that an implementation defines itself
	Type    *types.Type // nil if it has none
	Program *load.Program
	// Location is where the file lies, for the Source of Program. It is a URL for a download, and
	// "" if it is not known yet.
	Location   string
	Missing    bool        // it should be among the service's files, but is not
	File       value.Value // as it was written
	Repository string      // its name, or ""
	Credential value.Value // the repository's, in 1.x

	Version, Checksum     value.Value
	Algorithm, DeployPath string
	Properties            value.Value
}

// Artifacts gives the artifacts of the node's type and template.
func (n *Node) Artifacts() []*Artifact {
	if n.isBorrowed() {
		return nil
	}
	var all []*Artifact
	for _, decl := range n.Template.Artifacts.Items() {
		all = append(all, n.artifact(decl))
	}
	return all
}

// artifactLocation is $get_artifact.
func (e *Entity) artifactLocation(name string) value.Value {
	if e.node == nil || e.node.isBorrowed() {
		return value.Unknown(value.StringKind)
	}
	decl := e.node.Template.Artifacts.Get(name)
	if decl == nil && e.node.Type.Broken {
		return value.Unknown(value.StringKind)
	} else if decl == nil {
		return value.Value{}
	}
	a, g := (*Artifact)(nil), e.scope.g
	if e.node.locating == nil {
		e.node.locating = map[string]*progress{}
	}
	if e.node.locating[name] == nil {
		e.node.locating[name] = new(progress)
	}
	g.run(frame{state: e.node.locating[name], owner: e.node.ID, member: "'s artifact " + name, span: decl.Name.Span}, func() { a = e.node.artifact(decl) })
	if a == nil || a.Location == "" {
		return value.Unknown(value.StringKind)
	}
	return value.String(a.Location).SecretIf(a.File.IsSecret())
}

// implementing gives an artifact of an implementation, where a plain string is the name of one of
// the node's artifacts, or else a file.
func (e *Entity) implementing(decl *model.Artifact) *Artifact {
	if decl.Short && e.node != nil {
		if named := e.node.Template.Artifacts.Get(decl.File.Word()); named != nil {
			return e.node.artifact(named)
		}
	}
	return e.artifact(decl)
}

func (e *Entity) artifact(decl *model.Artifact) *Artifact {
	design := e.scope.service.Design
	checked := design.Artifact(decl)
	text := func(setting *check.Setting, what string) value.Value {
		if setting == nil {
			return value.Value{}
		} else if setting.Final {
			return setting.Value
		}
		return e.scope.compute(e, setting.Expr, types.Primitive("string"), eval.Subject{What: what, Owner: decl.Name.Text})
	}
	a := &Artifact{Name: decl.Name.Text, Type: checked.Type, Program: design.Program, Repository: decl.Repository.Text,
		File: text(checked.File, "the file"), Version: text(checked.Version, "the version"), Checksum: text(checked.Checksum, "the checksum"),
		Algorithm: decl.Algorithm.Text, DeployPath: decl.DeployPath.Text, Properties: e.artifactProperties(checked)}
	switch {
	case a.File.IsAbsent() && decl.File != nil:
		e.scope.g.diags.Add(diag.MissingValue, decl.File.Span(), "the file of artifact %q is computed from something that has no value", a.Name)
	case a.File.Kind() != value.StringKind:
	case checked.Repository != nil:
		e.locateInRepository(a, checked)
	case !decl.Repository.Given():
		place := e.scope.g.locate(design.Program, checked.Unit, a.File.Str())
		if a.File.HasSecret() {
			place.hint = ""
		}
		if a.Location, a.Missing = place.location, !place.found; a.Missing {
			e.scope.g.diags.Add(diag.MissingArtifact, decl.File.Span(), "there is no file %s%s", a.File, place.hint)
		}
	}
	return a
}

func (e *Entity) artifactProperties(checked *check.Artifact) value.Value {
	var entries []value.Entry
	for i, setting := range checked.Values.Properties {
		if setting == nil {
			continue
		}
		p, v := checked.Type.Properties.Items()[i], setting.Value
		if subject := (eval.Subject{What: "property", Name: p.Name, Owner: checked.Decl.Name.Text}); !setting.Final {
			v = e.scope.valueOf(e, p, setting.Expr, subject)
			e.scope.verify(e, v, p, setting.Expr, subject)
		}
		entries = append(entries, value.Entry{Key: p.Name, Value: v})
	}
	return value.Map(entries...)
}

func (e *Entity) locateInRepository(a *Artifact, checked *check.Artifact) {
	repository := checked.Repository
	address := e.scope.compute(nil, repository.Repository.URL, types.Primitive("string"), eval.Subject{What: "the url", Owner: a.Repository})
	if address.Kind() != value.StringKind {
		return
	}
	a.Credential = e.scope.compute(nil, repository.Repository.Credential, nil, eval.Subject{What: "the credential", Owner: a.Repository}).SecretIf(true)
	location, err := repository.Unit.LocateIn(address.Str(), a.File.Str())
	if a.Location, a.File = location, a.File.SecretIf(address.IsSecret()); err != nil {
		a.Missing = true
		e.scope.g.diags.Add(diag.MissingArtifact, checked.Decl.File.Span(), "file %s cannot be found in repository %q", a.File, a.Repository)
	}
}

type artifactFile struct {
	unit *load.Unit
	file string
}

type artifactPlace struct {
	location string
	found    bool
	hint     string // at a file of nearly that name
}

// locate is Program.Locate, which asks the Source only once for each file.
func (g *Graph) locate(program *load.Program, unit *load.Unit, file string) artifactPlace {
	place, known := g.located[artifactFile{unit, file}]
	if !known {
		if place.location, place.found = program.Locate(unit, file); !place.found && !load.HasScheme(place.location) {
			_, err := program.ReadArtifact(place.location)
			place.hint = csar.Hint(err)
		}
		if g.located == nil {
			g.located = map[artifactFile]artifactPlace{}
		}
		g.located[artifactFile{unit, file}] = place
	}
	return place
}
