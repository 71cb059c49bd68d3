package export

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// A mapping stands in metadata, under this key and the name of its format.
const metadataKey = "export"

// attributesKey holds what the attributes of a node are on the platform. The rest of a mapping is the format's.
const attributesKey = "attributes"

// A Function is one that only mappings can call.
type Function func(j *Job, self *graph.Entity, args []value.Value) value.Value

// functions are those of every format's mappings.
var functions = map[string]Function{
	"node_name": func(j *Job, self *graph.Entity, _ []value.Value) value.Value {
		return value.String(j.nodes.Of(self.ID))
	},
	"target_name": func(j *Job, self *graph.Entity, args []value.Value) value.Value {
		return targetNames(j, self, args).At(0)
	},
	"target_names": targetNames,
	"fail": func(j *Job, self *graph.Entity, args []value.Value) value.Value {
		j.Fail(At(self), "%s", value.List(args...).At(0).Text())
		return value.Value{}
	},
}

func targetNames(j *Job, self *graph.Entity, args []value.Value) value.Value {
	var names []value.Value
	if n := self.Owner(); n != nil {
		for _, target := range Targets(n, value.List(args...).At(0).Str()) {
			names = append(names, value.String(j.Name(target)))
		}
	}
	return value.List(names...)
}

// Targets gives those of a node's requirement.
func Targets(n *graph.Node, requirement string) (targets []*graph.Node) {
	for _, r := range n.Relationships {
		if r.Requirement == requirement {
			targets = append(targets, r.Target)
		}
	}
	return targets
}

// mappings remembers what has been read.
type mappings struct {
	own    *syntax.Node // the format's
	ofType map[*types.Type]*syntax.Node
	exprs  map[*syntax.Node]*model.Expr
	busy   map[Attribute]bool
}

// Mapping evaluates the mapping of a node, relationship, group or policy, with SELF as that. It is a map, without its attributes.
func (j *Job) Mapping(e *graph.Entity) (mapping value.Value, found bool) {
	written := j.written(e)
	if written == nil {
		return value.Map(), false
	}
	if !written.Is(syntax.Map) {
		j.Fail(Place{At(e).Name, written.Span}, "its mapping must be a map, not %s", written.Kind)
	}
	var entries []value.Entry
	for key, part := range written.Entries() {
		if key.Text != attributesKey {
			entries = append(entries, value.Entry{Key: key.Text, Value: j.Hide(j.evaluate(e, part), e.ID+"."+key.Text)})
		}
	}
	return value.Map(entries...), true
}

// IsMapped reports whether Mapping finds one.
func (j *Job) IsMapped(e *graph.Entity) bool { return j.written(e) != nil }

// Allow fails for each key of a part of a mapping that is not one of some.
func (j *Job) Allow(at Place, part value.Value, keys ...string) {
	for key := range part.Keys() {
		if !slices.Contains(keys, key) {
			j.Fail(at, "its mapping has %q, where it may have %s", key, diag.Join(keys, "and"))
		}
	}
}

func (j *Job) mappedAttribute(e *graph.Entity, name string) (value.Value, bool) {
	written := j.written(e).Get(attributesKey).Get(name)
	if written == nil || written.Is(syntax.Null) {
		return value.Value{}, written != nil
	}
	key := Attribute{e, name}
	if j.mappings.busy[key] {
		j.Fail(Place{At(e).Name, written.Span}, "its mapping computes attribute %q from itself", name)
		return value.Value{}, true
	}
	j.mappings.busy[key] = true
	defer delete(j.mappings.busy, key)
	return j.evaluate(e, written), true
}

// written finds the mapping of a template, or else that of the nearest of its types that has one.
func (j *Job) written(e *graph.Entity) *syntax.Node {
	m := &j.mappings
	if m.own == nil {
		m.own, _ = syntax.Parse(source.NewFile("builtin:export/"+j.format.Name+".yaml", []byte(j.format.Mappings)))
		m.ofType, m.exprs, m.busy = map[*types.Type]*syntax.Node{}, map[*syntax.Node]*model.Expr{}, map[Attribute]bool{}
	}
	if decl := e.Decl(); decl != nil && j.in(decl.Metadata) != nil {
		return j.in(decl.Metadata)
	}
	if decl := e.Decl(); decl != nil && j.implements(decl.Interfaces) {
		return nil
	}
	written, known := m.ofType[e.Type]
	if !known {
		for t := range e.Type.Ancestry() {
			if written = j.declared(t); written != nil || j.implements(t.Decl.Interfaces) {
				break
			}
		}
		m.ofType[e.Type] = written
	}
	return written
}

// implements reports whether some operation is given an implementation, which an inherited mapping knows nothing of.
func (j *Job) implements(interfaces []*model.Interface) bool {
	return !j.format.RunsOperations && slices.ContainsFunc(interfaces, func(i *model.Interface) bool {
		return slices.ContainsFunc(i.Operations, func(op *model.Operation) bool { return op.Implementation != nil })
	})
}

func (j *Job) in(metadata *syntax.Node) *syntax.Node {
	return metadata.Get(metadataKey).Get(j.format.Name)
}

// declared finds the mapping of one type. A file's metadata, which lists types by name, overrides those that it imports.
func (j *Job) declared(t *types.Type) *syntax.Node {
	for _, unit := range slices.Backward(j.design.Program.Units) {
		if written := listed(j.in(unit.File.Metadata), t); written != nil {
			return written
		}
	}
	return cmp.Or(j.in(t.Decl.Metadata), listed(j.mappings.own, t))
}

// listed looks a type up in a table whose keys are NAME, or NAME@PROFILE.
func listed(table *syntax.Node, t *types.Type) *syntax.Node {
	for key, written := range table.Entries() {
		name, profile, qualified := strings.Cut(key.Text, "@")
		if qualified && (t.Unit == nil || t.Unit.Profile != profile && !strings.HasPrefix(t.Unit.Profile, profile+":")) {
			continue
		}
		if name == t.Name || t.IsNamed(name) && (t.Parent == nil || !t.Parent.IsNamed(name)) {
			return written
		}
	}
	return nil
}

func (j *Job) evaluate(e *graph.Entity, written *syntax.Node) value.Value {
	expr := j.mappings.exprs[written]
	if expr == nil {
		var problems diag.List
		expr, problems = dialect.ReadExpr(written)
		j.mappings.exprs[written] = expr
		j.report(problems)
	}
	var diags diag.Collector
	v := e.Eval(j.bind(e, expr, &diags), &diags)
	for _, d := range diags.List().Strict() {
		if d.Severity == diag.Error {
			j.Fail(Place{At(e).Name, d.Span}, "in its mapping, %s", d.Message)
		}
	}
	return v
}

// bind gives an expression in which the calls of mappings' own functions are replaced by their results.
func (j *Job) bind(e *graph.Entity, expr *model.Expr, diags *diag.Collector) *model.Expr {
	if expr.Kind == model.Literal {
		return expr
	}
	bound := *expr
	bound.Args = make([]*model.Expr, len(expr.Args))
	for i, arg := range expr.Args {
		bound.Args[i] = j.bind(e, arg, diags)
	}
	function := j.format.Functions[expr.Func]
	if function == nil {
		function = functions[expr.Func]
	}
	if function == nil {
		return &bound
	}
	args := make([]value.Value, len(bound.Args))
	for i, arg := range bound.Args {
		args[i] = e.Eval(arg, diags)
	}
	return &model.Expr{Syntax: expr.Syntax, Value: function(j, e, args)}
}

func (j *Job) report(problems diag.List) {
	for _, d := range problems {
		j.diags.Add(d.Code, d.Span, "%s", d.Message)
	}
}
