package graph

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Call is an operation that is ready to run, as far as the attributes known now allow.
type Call struct {
	Inputs       value.Value // a map; an input that is not known yet is unknown, and one that failed is left out
	Primary      *Artifact
	Dependencies []*Artifact
	Timeout      int64  // in seconds; 0 if it has none
	Host         string // its operation_host, or ""
	Dialect      *model.Dialect
	Outputs      []Output
	Reads        []*Node   // those whose operations supply attributes that the inputs are computed from
	Problems     diag.List // errors in the inputs or artifacts
}

// An Output is one that something wants of an operation.
type Output struct {
	Name   string
	Secret bool
}

// Interfaces gives the interfaces of a node or relationship, with what its template assigns.
func (e *Entity) Interfaces() []*types.Interface {
	if e.template == nil {
		return nil
	}
	return e.template.Interfaces.Items()
}

func (e *Entity) operation(iface, name string) (*types.Interface, *types.Operation) {
	if e.template == nil || !e.template.Interfaces.Has(iface) {
		return nil, nil
	}
	i := e.template.Interfaces.Get(iface)
	if op := i.Type.Operations.Get(name); op != nil {
		return i, op
	}
	return i, i.Type.Notifications.Get(name)
}

// collect gives the errors that some work on a finished graph finds.
func (g *Graph) collect(work func()) diag.List {
	g.diags = &diag.Collector{}
	work()
	if g.faulty() {
		g.epoch++ // so that the next to ask is told too
	}
	return slices.DeleteFunc(g.diags.List(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// Call evaluates an operation. It gives nil if that has no implementation.
func (e *Entity) Call(iface, operation string) *Call {
	i, op := e.operation(iface, operation)
	if op == nil || op.Implementation == nil || op.Implementation.Primary == nil {
		return nil
	}
	g, call := e.scope.g, &Call{}
	read := g.traced(func() { call.Problems = g.collect(func() { *call = e.call(i, op) }) })
	listed := map[*Node]bool{nil: true}
	read.walk(func(t *trace) {
		if !listed[t.node] {
			call.Reads, listed[t.node] = append(call.Reads, t.node), true
		}
	})
	for _, sink := range e.sinks(i, op) {
		call.Outputs = append(call.Outputs, Output{sink.output, sink.schema.Secret() || sink.declared.Secret()})
	}
	return call
}

func (e *Entity) call(i *types.Interface, op *types.Operation) Call {
	s, im := e.scope, op.Implementation
	defer s.g.callAs(e)()
	call := Call{Inputs: e.inputs(types.InputsOf(i.Type, op), op.Name), Primary: e.implementing(im.Primary), Timeout: im.Timeout, Host: im.Host.Text,
		Dialect: s.service.Design.Program.UnitOf(im.Span).File.Dialect}
	for _, dependency := range im.Dependencies {
		call.Dependencies = append(call.Dependencies, e.implementing(dependency))
	}
	if e.isPlaybook(op) {
		e.nameArtifacts(&call, types.InputsOf(i.Type, op), op.Name)
	}
	return call
}

func (e *Entity) inputs(table *types.Table[*types.Property], owner string) value.Value {
	s := e.scope
	var inputs []value.Entry
	for _, p := range table.Items() {
		if p.Given() == nil {
			continue
		}
		before, subject := s.g.diags.Errors(), eval.Subject{What: "input", Name: p.Name, Owner: owner}
		v := s.valueOf(e, p, p.Given(), subject)
		if s.verify(e, v, p, p.Given(), subject); s.g.diags.Errors() == before {
			inputs = append(inputs, value.Entry{Key: p.Name, Value: v})
		}
	}
	return value.Map(inputs...)
}

// checkAssignedInputs evaluates the inputs that the template itself gives to interfaces and operations.
func (e *Entity) checkAssignedInputs() {
	if e.template == nil {
		return
	}
	assigned := func(table *types.Table[*types.Property], decls []*model.Property, owner string) {
		var own types.Table[*types.Property]
		for _, decl := range decls {
			if p := table.Get(decl.Name.Text); p != nil {
				own.Put(p.Name, p)
			}
		}
		e.inputs(&own, owner)
	}
	for _, decl := range e.template.Decl.Interfaces {
		i := e.template.Interfaces.Get(decl.Name.Text).Type
		assigned(&i.Inputs, decl.Inputs, decl.Name.Text)
		for _, op := range decl.Operations {
			assigned(&i.Operations.Get(op.Name.Text).Inputs, op.Inputs, op.Name.Text)
		}
	}
}

// checkOperations evaluates every operation that has an implementation, for the mistakes in it.
func (e *Entity) checkOperations() {
	if e.scope.g.outline {
		e.checkAssignedInputs()
	}
	for _, i := range e.Interfaces() {
		for _, op := range i.Type.Operations.Items() {
			if op.Implementation != nil && op.Implementation.Primary != nil {
				e.call(i, op)
			}
		}
	}
}
