package eval

import (
	"strconv"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// This file holds the functions that read the service (§10.2.1).

func (env *Env) getInput(e *model.Expr) value.Value {
	name := env.Eval(e.Args[0])
	if name.IsKnown() && name.Kind() != value.StringKind {
		return env.fail(diag.InvalidCall, e.Args[0], "%s needs the name of an input, not %s", e.Spelled, name)
	}
	if env.Scope == nil || !name.IsKnown() {
		return value.Unknown(nil)
	}
	v, found := env.Scope.Input(name.Str())
	if !found {
		env.Diags.Add(diag.UnknownName, e.Args[0].Span(), "there is no input %s", name).Suggest(name.Str(), env.Scope.InputNames())
		return value.Unknown(nil)
	}
	if len(e.Args) > 1 {
		v = env.descend(v, "input "+name.String(), e.Args[1:])
	}
	return v.SecretIf(name.IsSecret())
}

func (env *Env) getValue(e *model.Expr) value.Value {
	if env.subject == nil {
		return env.fail(diag.InvalidCall, e, "%s means something only in a validation clause", e.Spelled)
	}
	return env.descend(*env.subject, "the value", e.Args)
}

// read follows a call's path, and gives what each finds at its ends.
func (env *Env) read(e *model.Expr, member Member, each func(End) value.Value) value.Value {
	walk := env.Follow(e, member)
	var found []value.Value
	for _, end := range walk.Ends {
		v := value.Unknown(nil)
		if end.Entity != nil {
			v = each(end)
		}
		if !walk.All {
			return v.SecretIf(walk.Secret)
		}
		if !v.IsAbsent() {
			found = append(found, v)
		}
	}
	switch list := value.List(found...); {
	case !walk.All:
		return value.Value{}
	case walk.Open:
		return types.ListOf(types.Of(list.At(0))).Unknown().SecretIf(walk.Secret || list.HasSecret())
	default:
		return list.SecretIf(walk.Secret)
	}
}

func (env *Env) getMember(e *model.Expr, member Member) value.Value {
	return env.read(e, member, func(end End) value.Value {
		name := end.Rest[0].Word()
		v := end.Entity.Value(member, name)
		if len(end.Rest) == 1 {
			return v
		}
		return env.descend(v, strconv.Quote(name), end.Rest[1:])
	})
}

func (env *Env) getArtifact(e *model.Expr) value.Value {
	return env.read(e, Artifact, func(end End) value.Value {
		if len(end.Rest) > 1 && !e.Legacy {
			env.Diags.Add(diag.ForeignSyntax, end.Rest[1].Span(), "in TOSCA 2.0, %s ends with the name of the artifact", e.Spelled)
		} else if len(end.Rest) > 1 && end.Rest[1].Word() != "LOCAL_FILE" {
			env.Diags.Add(diag.NotChecked, end.Rest[1].Span(), "the artifact is not copied to this location; %s gives the place where it lies", e.Spelled)
		}
		v := end.Entity.Value(Artifact, end.Rest[0].Word())
		if v.IsAbsent() {
			return env.fail(diag.UnknownName, end.Rest[0], "%s has no artifact %q", end.Entity.Outline(), end.Rest[0].Word())
		}
		return v
	})
}

func (env *Env) availableAllocation(e *model.Expr) value.Value {
	return env.read(e, Available, func(end End) value.Value {
		o, name := end.Entity.Outline(), end.Rest[0].Word()
		if o.Kind != model.CapabilityKind || len(end.Rest) > 1 {
			return env.fail(diag.InvalidCall, end.Rest[0], "the path of %s must end at a property of a capability", e.Spelled)
		}
		if !Allocatable(o.Type.Properties.Get(name).Schema) {
			return env.fail(diag.InvalidCall, end.Rest[0], "property %q is not a number, so it cannot be allocated", name)
		}
		return end.Entity.Value(Available, name)
	})
}

// Allocatable reports whether amounts of a schema can be added up.
func Allocatable(s *types.Schema) bool {
	kind := s.ValueKind()
	return kind == value.IntKind || kind == value.FloatKind || kind == value.ScalarKind || kind == value.UnknownKind
}

func (env *Env) index(e *model.Expr, member Member) value.Value {
	if env.Self != nil {
		kind := env.Self.Outline().Kind
		if kind == model.DataKind || kind == model.RelationshipKind || kind == model.NodeKind && member == NodeIndex {
			return env.Self.Value(member, "")
		}
	}
	where := "a node"
	if member == RelationshipIndex {
		where = "a requirement or relationship"
	}
	return env.fail(diag.InvalidCall, e, "%s means something only in %s", e.Spelled, where)
}

// descend takes steps into a value, by keys and indexes.
func (env *Env) descend(v value.Value, what string, steps []*model.Expr) value.Value {
	for _, e := range steps {
		step := env.Eval(e)
		if v.IsAbsent() || step.IsAbsent() {
			return value.Value{}
		}
		part := env.part(v, step, what, e).SecretIf(v.IsSecret() || step.HasSecret())
		if v.Kind() == value.UnknownKind || !step.IsKnown() {
			part = part.From(value.Part, v, step)
		}
		v = part
		what = "that part of " + what
	}
	return v
}

func (env *Env) part(v, step value.Value, what string, at *model.Expr) value.Value {
	kind, by, schema := v.Expected(), step.Expected(), types.Of(v)
	switch {
	case kind == value.UnknownKind:
		return value.Unknown(nil)
	case kind != value.ListKind && kind != value.MapKind:
		return env.fail(diag.InvalidCall, at, "%s is %s, so it has no part %s", what, kind, step)
	case kind == value.ListKind && by != value.IntKind && by != value.UnknownKind:
		return env.fail(diag.InvalidCall, at, "%s is a list, so it takes an index, not %s", what, step)
	case kind == value.ListKind && step.Int() < 0:
		return env.fail(diag.EvaluationFailed, at, "an index cannot be negative, but this is %s", step)
	case !step.IsKnown():
		return schema.Entry().Unknown().SecretIf(v.HasSecret())
	case v.Kind() == value.ListKind && v.At(int(step.Int())).IsAbsent():
		return env.fail(diag.EvaluationFailed, at, "%s has a length of %d, so it has no item at index %s", what, v.Len(), step)
	case v.Kind() == value.ListKind:
		return v.At(int(step.Int()))
	case v.Kind() == value.MapKind:
		return v.Get(step.Reveal().Text())
	case schema.Fields() == nil:
		return schema.Entry().Unknown()
	}
	env.lookUp(Lookup{Word: at, In: schema.Type, Properties: true})
	if field := schema.Fields().Get(step.Str()); field != nil {
		return field.Schema.Unknown()
	}
	if !schema.Type.Broken && schema.Fields().Len() > 0 {
		env.Diags.Add(diag.UnknownName, at.Span(), "%s is of type %s, which has no property %s", what, schema, step).Suggest(step.Str(), schema.Fields().Names())
	}
	return value.Unknown(nil)
}
