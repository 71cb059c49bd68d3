package eval

import (
	"slices"
	"strconv"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds what only the paths and functions of TOSCA 1.x have.

// A Route is a 1.x path in the words of TOSCA 2.0.
type Route struct {
	Steps []string      // after SELF or the name of a template
	Rest  []*model.Expr // the name of the member, and the steps into it
	Sure  bool          // it was followed through a graph, not guessed from types
}

func (w *Walk) via(steps ...string) {
	if w.env.OnRoute != nil {
		w.route = append(w.route, steps...)
	}
}

func (w *Walk) tell(rest []*model.Expr, sure bool) {
	if w.env.OnRoute != nil && w.call.Legacy {
		w.env.OnRoute(w.call, Route{w.route, rest, sure})
	}
}

// fromHost goes up the chain of hosts to the first that has the member.
func (w *Walk) fromHost(node Entity, args []*model.Expr) {
	const tallest = 1000 // ends a circle of hosts
	var unset Entity     // the last that has the capability and the member, but no value for it
	for range tallest {
		if node, _ = node.Related(ToHost, "", 0); node == nil {
			break
		}
		if w.via("RELATIONSHIP", "host", "TARGET"); !node.Outline().Made {
			w.tell(args, false)
			w.lost()
			return
		}
		if w.member >= Artifact || w.has(node, args[0]) || len(args) > 1 && w.holds(w.capabilityNamed(node, args[0]), args[1]) {
			w.arrive(node, args)
			return
		}
		if len(args) > 1 && w.has(w.capabilityNamed(node, args[0]), args[1]) {
			unset = node
		}
	}
	if unset != nil {
		w.arrive(unset, args)
		return
	}
	w.env.fail(diag.UnknownName, args[0], "no node that hosts %q has %q", w.env.Self.Outline().Name, args[0].Word())
	w.lost()
}

// holds reports whether an entity has a member, and a value for it. A web server has a capability
// "host" as well as a requirement of that name, and it is the machine's that has the processors.
func (w *Walk) holds(e Entity, name *model.Expr) bool {
	return w.has(e, name) && !e.Value(w.member, name.Word()).IsAbsent()
}

func (w *Walk) capabilityNamed(node Entity, name *model.Expr) Entity {
	if word := capabilityName(node.Outline().Type, name.Word(), w.call.Legacy); word != "" {
		capability, _ := node.Related(ToCapability, word, 0)
		return capability
	}
	return nil
}

// throughName follows the name of a capability or requirement, which in 1.x no keyword announces.
// It reports false if args does not start with one.
func (w *Walk) throughName(e Entity, args []*model.Expr) bool {
	o := e.Outline()
	if o.Kind == model.RelationshipKind { // in a node's requirement, files also use SELF for the node
		source, _ := e.Related(ToSource, "", 0)
		if !w.has(source, args[0]) {
			return false
		}
		w.via("SOURCE")
		w.arrive(source, args)
		return true
	}
	if len(args) < 2 {
		return false
	}
	capability, required := w.capabilityNamed(e, args[0]), o.Type.Requirements.Has(args[0].Word())
	switch {
	case capability != nil && (!required || w.holds(capability, args[1])):
		w.via("CAPABILITY", capabilityName(o.Type, args[0].Word(), w.call.Legacy))
		w.arrive(capability, args[1:])
	case required:
		index, rest := 0, args[1:]
		w.via("RELATIONSHIP", args[0].Word())
		if len(rest) > 1 && rest[0].Value.Kind() == value.IntKind { // Puccini's templates pick one of several
			index, rest = int(max(rest[0].Value.Int(), 0)), rest[1:]
			w.via(strconv.Itoa(index))
		}
		if relationship, _ := e.Related(ToRelationship, args[0].Word(), index); relationship != nil {
			w.throughRelationship(relationship, rest)
		}
	}
	return capability != nil || required
}

// throughRelationship reads the target capability, else the target node, else the relationship.
func (w *Walk) throughRelationship(relationship Entity, args []*model.Expr) {
	capability, _ := relationship.Related(ToCapability, "", 0)
	target, _ := relationship.Related(ToTarget, "", 0)
	switch {
	case !target.Outline().Made:
		w.via(map[bool]string{true: "CAPABILITY", false: "TARGET"}[w.has(capability, args[0])])
		w.tell(args, false)
		w.lost()
	case w.holds(capability, args[0]) || w.has(capability, args[0]) && !w.has(target, args[0]):
		w.via("CAPABILITY")
		w.arrive(capability, args)
	case !w.has(target, args[0]) && w.has(relationship, args[0]):
		w.arrive(relationship, args)
	default:
		w.via("TARGET")
		w.arrive(target, args)
	}
}

func (env *Env) operationOutput(e *model.Expr) value.Value {
	return env.read(e, OperationOutput, func(end End) value.Value {
		if len(end.Rest) != 3 {
			return env.fail(diag.InvalidCall, e, "%s takes a template, an interface, an operation and an output", e.Spelled)
		}
		if made, ok := end.Entity.(Operable); ok && !env.hasOperation(made, end.Rest[0], end.Rest[1]) {
			return value.Unknown(nil)
		}
		return end.Entity.Value(OperationOutput, OutputName(end.Rest[0].Word(), end.Rest[1].Word(), end.Rest[2].Word()))
	})
}

// An Operable is an Entity that knows its interfaces, to which a template may have added.
type Operable interface {
	Entity
	Interfaces() []*types.Interface
}

// hasOperation reports an interface or operation that an entity lacks.
func (env *Env) hasOperation(e Operable, iface, operation *model.Expr) bool {
	var names []string
	for _, i := range e.Interfaces() {
		if names = append(names, i.Name); i.Name != iface.Word() {
			continue
		}
		found := i.Type.Broken || i.Type.Operations.Has(operation.Word())
		if !found {
			env.Diags.Add(diag.UnknownName, operation.Span(), "interface %q of %s has no operation %q", i.Name, e.Outline(), operation.Word()).
				Suggest(operation.Word(), i.Type.Operations.Names())
		}
		return found
	}
	if names != nil && !e.Outline().Type.Broken { // a node of another service shows none
		env.Diags.Add(diag.UnknownName, iface.Span(), "%s has no interface %q", e.Outline(), iface.Word()).Suggest(iface.Word(), slices.Values(names))
		return false
	}
	return true
}

// hasCapability is a node filter's test that a node has a capability of some name or type.
func (env *Env) hasCapability(e *model.Expr) value.Value {
	return env.read(e, Artifact, func(end End) value.Value { // as for an artifact, the path ends at a name that no type need define
		o := end.Entity.Outline()
		if !o.Made {
			return unknownBool()
		}
		return value.Bool(capabilityName(o.Type, end.Rest[0].Word(), true) != "")
	})
}

// OutputName gives the name under which an entity holds the output of an operation.
func OutputName(iface, operation, output string) string {
	return iface + "." + operation + "." + output
}

func (env *Env) nodesOfType(e *model.Expr) value.Value {
	t := env.Types.Resolve(model.NodeKind, model.Name{Text: e.Args[0].Word(), Span: e.Args[0].Span()})
	if t == nil || env.Scope == nil {
		return value.Unknown(nil)
	}
	return env.Scope.NodesOfType(t)
}
