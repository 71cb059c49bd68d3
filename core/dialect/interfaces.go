package dialect

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
)

// A setting says whether the inputs of an interface are definitions or values.
type setting bool

const (
	inType     setting = false
	inTemplate setting = true
)

func (d *decoder) interfaces(f field, where setting) []*model.Interface {
	return lowerAll(d.named(f), func(f field) *model.Interface {
		i := &model.Interface{Header: f.header()}
		stray := func(f field) { d.inlineOperation(f, interfaceShape, i, where) }
		d.eachField(&i.Header, interfaceShape, stray, func(keyname string, f field) bool {
			d.interfaceField(i, keyname, f, where)
			return true
		})
		return i
	})
}

func (d *decoder) interfaceField(i *model.Interface, keyname string, f field, where setting) {
	operation := func(f field) *model.Operation { return d.operation(f, where) }
	switch keyname {
	case "type":
		i.Type = d.name(f)
	case "inputs":
		i.Inputs = d.inputs(f, where)
	case "operations":
		i.Operations = append(i.Operations, lowerAll(d.named(f), operation)...)
	case "notifications":
		i.Notifications = lowerAll(d.named(f), operation)
	}
}

func (d *decoder) inputs(f field, where setting) []*model.Property {
	if where == inTemplate {
		return d.arguments(f)
	}
	return d.parameters(f)
}

// inlineOperation reads an operation that stands directly in its interface, as up to TOSCA 1.2.
func (d *decoder) inlineOperation(f field, s *shape, i *model.Interface, where setting) {
	if d.version&from13 != 0 && (i.Operations == nil || f.owner.Syntax.Get("operations") != nil) {
		offerOperations(d.diags.Add(diag.InlineOperation, f.key.Span, "from TOSCA 1.3 on, operations such as %q belong under \"operations\"", f.key.Text), f.owner.Syntax, s)
	}
	i.Operations = append(i.Operations, d.operation(f, where))
}

func (d *decoder) operation(f field, where setting) *model.Operation {
	op := &model.Operation{Header: f.header()}
	switch f.value.Kind {
	case syntax.Null:
		return op
	case syntax.String:
		op.Implementation = d.implementation(f)
		return op
	}
	for keyname, f := range d.fields(&op.Header, operationShape) {
		switch keyname {
		case "implementation":
			op.Implementation = d.implementation(f)
		case "inputs":
			op.Inputs = d.inputs(f, where)
		case "outputs":
			op.Outputs = d.results(f)
		}
	}
	return op
}

func (d *decoder) implementation(f field) *model.Implementation {
	im := &model.Implementation{Span: f.value.Span}
	if f.value.Kind == syntax.String {
		im.Primary = d.inlineArtifact(f)
		return im
	}
	header := f.header()
	for keyname, f := range d.fields(&header, implementationShape) {
		switch keyname {
		case "primary":
			im.Primary = d.inlineArtifact(f)
		case "dependencies":
			im.Dependencies = lowerAll(d.items(f), d.inlineArtifact)
		case "timeout":
			im.Timeout, _ = d.count(f)
		case "operation_host":
			im.Host = d.oneOf(f, "host for an operation", []string{"SELF", "HOST", "SOURCE", "TARGET", "ORCHESTRATOR"})
		}
	}
	return im
}

func (d *decoder) artifacts(f field) []*model.Artifact {
	return lowerAll(d.unique(d.either(f, syntax.Map), "artifact"), func(f field) *model.Artifact { return d.artifact(f, f.header()) })
}

func (d *decoder) inlineArtifact(f field) *model.Artifact {
	if f.value.Is(syntax.Map) && f.value.Len() == 1 && f.value.Items[1].Get("file") != nil { // with a name, as in a list of artifacts
		f = field{&f.value.Items[0], &f.value.Items[1], f.owner}
		return d.artifact(f, f.header())
	}
	return d.artifact(f, f.item())
}

func (d *decoder) artifact(f field, header model.Header) *model.Artifact {
	a := &model.Artifact{Header: header}
	if f.value.Kind == syntax.String {
		a.File, a.Short = d.expr(f.value), true
		return a
	}
	for keyname, f := range d.fields(&a.Header, artifactShape) {
		switch keyname {
		case "type":
			a.Type = d.name(f)
		case "file":
			a.File = d.expr(f.value)
		case "repository":
			a.Repository = d.name(f)
		case "artifact_version":
			a.Version = d.expr(f.value)
		case "checksum":
			a.Checksum = d.expr(f.value)
		case "checksum_algorithm":
			a.Algorithm = d.name(f)
		case "deploy_path":
			a.DeployPath = d.name(f)
		case "properties":
			a.Properties = d.assignments(f)
		}
	}
	if a.Checksum != nil && !a.Algorithm.Given() && !a.Partial {
		d.diags.Add(diag.MissingKeyname, a.Checksum.Span(), "a checksum needs a \"checksum_algorithm\"")
	}
	return a
}
