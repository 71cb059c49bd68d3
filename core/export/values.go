package export

import (
	"iter"
	"strconv"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/eval"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Variable is a value that whoever uses the export gives: an input, or a secret that the design holds.
type Variable struct {
	Name        string // an input's own, which the platform may not allow
	Description string
	Schema      *types.Schema   // nil if only its Kind is known
	Input       *types.Property // nil for a secret of the design
	Default     value.Value     // absent if it must be given, as a secret must
	Secret      bool

	kind value.Kind
}

// Kind gives the kind of the variable's value, which is UnknownKind if any will do.
func (v *Variable) Kind() value.Kind {
	if v.Input == nil {
		return v.kind
	}
	return v.Schema.ValueKind()
}

func (v *Variable) value() value.Value {
	unknown := value.Unknown(v.kind)
	if v.Input != nil {
		unknown = v.Schema.Unknown()
	}
	return unknown.As(&value.Term{Source: v}).SecretIf(v.Secret)
}

// An Attribute is a value that only a deployment gives. For an output that get_operation_output
// reads, its Name is INTERFACE.OPERATION.OUTPUT.
type Attribute struct {
	Entity *graph.Entity
	Name   string
}

// PathTo gives the words with which a TOSCA path reaches an entity.
func PathTo(e *graph.Entity) []value.Value {
	n := e.Owner()
	if n == nil {
		return []value.Value{value.String(e.ID)}
	}
	path := []value.Value{value.String(n.ID)}
	for _, c := range n.Capabilities() {
		if &c.Entity == e {
			return append(path, value.String("CAPABILITY"), value.String(c.Name))
		}
	}
	for _, r := range n.Relationships {
		if &r.Entity == e {
			return append(path, value.String("RELATIONSHIP"), value.String(r.Requirement), value.Int(int64(r.Index)))
		}
	}
	return path
}

// Evaluate gives the value of an expression of the main service that has no SELF. It may hold secrets.
func (j *Job) Evaluate(e *model.Expr) value.Value { return j.env().Eval(e) }

func (j *Job) env() *eval.Env {
	return &eval.Env{Machine: j.design.Machine, Diags: &diag.Collector{}, Scope: j.Graph.Frame()}
}

// SourceOf gives the *Variable or Attribute that an unknown value is, or what a format's function has put there, or nil.
func SourceOf(v value.Value) any {
	if term := v.Term(); term != nil {
		return term.Source
	}
	return nil
}

// Sources yields the unknown values that a value is computed from, and that no function computes.
func Sources(v value.Value) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		seen := map[*value.Term]bool{}
		for queue := []value.Value{v}; len(queue) > 0; queue = queue[1:] {
			switch next, term := queue[0], queue[0].Term(); {
			case next.IsKnown() || seen[term]:
			case next.Kind() != value.UnknownKind:
				queue = append(queue, next.Items()...)
			case term != nil && term.Func != "":
				seen[term], queue = true, append(queue, term.Args...)
			case !yield(next):
				return
			}
		}
	}
}

// Variables gives the inputs that are variables, then the secrets that have been met so far.
func (j *Job) Variables() []*Variable { return j.variables }

// Properties gives an entity's properties as a map.
func (j *Job) Properties(e *graph.Entity) value.Value {
	var entries []value.Entry
	for name, v := range e.Properties().Entries() {
		entries = append(entries, value.Entry{Key: name, Value: j.Hide(v, e.ID+"."+name)})
	}
	return value.Map(entries...)
}

// Attribute gives an attribute as a function would read it.
func (j *Job) Attribute(e *graph.Entity, name string) value.Value {
	return j.standIn(e, eval.Attribute, name, e.Attribute(name))
}

// An Output is one of the service's.
type Output struct {
	*types.Property
	Place Place
	Value value.Value
}

// Outputs gives the outputs of the service, but for those that an empty mapping leaves out. One without a value is null.
func (j *Job) Outputs() (outputs []Output) {
	values, problems := j.Graph.Outputs()
	j.report(problems)
	for _, p := range j.Graph.Design.Service.Outputs.Items() {
		if j.in(p.Decl.Metadata) != nil {
			continue
		}
		outputs = append(outputs, Output{p, Named("output", p.Decl.Name), j.Hide(values.Get(p.Name), p.Name)})
	}
	return outputs
}

// standIn gives what a function reads of an entity: no secret, and no unknown without a term.
func (j *Job) standIn(e *graph.Entity, member eval.Member, name string, v value.Value) value.Value {
	if member == eval.Attribute {
		if mapped, found := j.mappedAttribute(e, name); found {
			if mapped.Kind() == value.UnknownKind && mapped.Expected() == value.UnknownKind {
				return e.Type.Attribute(name).Schema.Unknown().As(mapped.Term()).SecretIf(mapped.HasSecret())
			}
			return mapped.SecretIf(e.Type.Attribute(name).Schema.Secret() && !mapped.IsKnown())
		}
	}
	if member == eval.Artifact && j.isHeeded(e) {
		j.UseArtifact(e, name)
	} else if (member == eval.Property || member == eval.Attribute) && j.isHeeded(e) {
		j.Use(e, name)
	}
	if member == eval.Artifact && j.format.Relocate != nil && v.Kind() == value.StringKind && !v.HasSecret() && !IsElsewhere(v.Str()) {
		return value.String(j.relocate(e, v.Str()))
	}
	isOpen := member == eval.Property && e.Owner() != nil && e.Owner().Directive == check.Select // only the inventory has it
	if (member == eval.Attribute || member == eval.OperationOutput || isOpen) && v.Term() == nil {
		v = v.As(&value.Term{Source: Attribute{e, name}})
	}
	return j.Hide(v, e.ID+"."+name)
}

// Each gives a list or map with each entry replaced. The key of a list's entry is its index.
func Each(v value.Value, replace func(key string, item value.Value) value.Value) value.Value {
	if v.Kind() == value.ListKind {
		items := make([]value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = replace(strconv.Itoa(i), item)
		}
		return value.List(items...)
	}
	entries := make([]value.Entry, 0, v.Len())
	for key, item := range v.Entries() {
		entries = append(entries, value.Entry{Key: key, Value: replace(key, item)})
	}
	return value.Map(entries...)
}

// Map makes a map of keys and values in turn. A value may be a string, and is left out if it is absent.
func Map(pairs ...any) value.Value {
	entries := make([]value.Entry, len(pairs)/2)
	for i := range entries {
		entries[i].Key = pairs[2*i].(string)
		if text, isText := pairs[2*i+1].(string); isText {
			entries[i].Value = value.String(text)
		} else {
			entries[i].Value = pairs[2*i+1].(value.Value)
		}
	}
	return value.Map(entries...)
}

// Some gives a value, or nothing in place of an empty string, list or map.
func Some(v value.Value) value.Value {
	if kind := v.Kind(); kind == value.StringKind && v.Str() == "" || (kind == value.ListKind || kind == value.MapKind) && v.Len() == 0 {
		return value.Value{}
	}
	return v
}
