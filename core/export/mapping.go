package export

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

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
	choices map[origin]*choice
	ofType  map[*types.Type][]*syntax.Node
	exprs   map[*syntax.Node]*model.Expr
	busy    map[Attribute]bool
	depth   int // how many are being evaluated
}

func newMappings() mappings {
	return mappings{choices: map[origin]*choice{}, ofType: map[*types.Type][]*syntax.Node{}, exprs: map[*syntax.Node]*model.Expr{}, busy: map[Attribute]bool{}}
}

// Mapping evaluates the mapping of a node, relationship, group or policy, with SELF as that. It is a map, without the keys that every format has.
func (j *Job) Mapping(e *graph.Entity) (mapping value.Value, found bool) {
	written := j.written(e)
	if written == nil {
		return value.Map(), false
	}
	if !written.Is(syntax.Map) {
		j.Fail(Place{At(e).Name, written.Span}, "its mapping must be a map, not %s", written.Kind)
	}
	if written.Len() > 0 {
		j.Account(e)
	}
	var entries []value.Entry
	for key, part := range written.Entries() {
		if key.Text != attributesKey && key.Text != ignoresKey {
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

func (j *Job) written(e *graph.Entity) *syntax.Node { return j.choose(e).written }

func (j *Job) evaluate(e *graph.Entity, written *syntax.Node) value.Value {
	expr := j.mappings.exprs[written]
	if expr == nil {
		var problems diag.List
		expr, problems = dialect.ReadExpr(written)
		j.mappings.exprs[written] = expr
		j.report(problems)
	}
	var diags diag.Collector
	j.mappings.depth++
	v := e.Eval(j.bind(e, expr, &diags), &diags)
	j.mappings.depth--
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
