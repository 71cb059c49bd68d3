package heat

import (
	"maps"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// IsPathWord reports whether a word means something in a TOSCA Path, and so cannot be a name there.
func IsPathWord(name string) bool {
	return slices.Contains([]string{"SELF", "SOURCE", "TARGET", "CAPABILITY", "RELATIONSHIP", "ALL"}, name)
}

var anyValue = value.Unknown(nil)

// call converts a call of one of Heat's functions. Its result is an unknown of the type that the checker will see.
func (c *converter) call(function string, args *syntax.Node) (v, result value.Value) {
	switch path := steps(args); {
	case function == "get_param" && len(path) > 0 && path[0].Kind == syntax.String && !strings.HasPrefix(path[0].Text, "OS::"):
		return c.getParam(&path[0], path[1:])
	case function == "get_resource" && args.Kind == syntax.String:
		return c.id(c.read(args)), value.Unknown(value.StringKind)
	case function == "get_attr" && args.Kind == syntax.Seq && len(path) > 0 && path[0].Kind == syntax.String:
		return c.getAttr(c.read(&path[0]), path[1:])
	case function == "Ref" && c.resources[args.Text] != nil:
		c.read(args)
	case function == "if" && args.Kind == syntax.Seq && len(path) > 1:
		c.branches++
		defer func() { c.branches-- }()
		return call(function, append([]value.Value{c.condition(&path[0])}, c.all(path[1:])...)...), anyValue
	}
	declared := c.profile.Types.Function(&model.Expr{Func: dotted(function), Syntax: &syntax.Node{Span: c.inProfile("").Span}})
	return one("$"+dotted(function), c.convert(args, nil)), declared.Signatures[0].Result.Unknown()
}

// steps gives the arguments of a function that takes one, or a list.
func steps(args *syntax.Node) []syntax.Node {
	if args.Kind == syntax.Seq {
		return args.Items
	}
	return []syntax.Node{*args}
}

func (c *converter) all(nodes []syntax.Node) []value.Value {
	values := make([]value.Value, len(nodes))
	for i := range nodes {
		values[i] = c.convert(&nodes[i], nil)
	}
	return values
}

func (c *converter) getParam(name *syntax.Node, path []syntax.Node) (v, result value.Value) {
	p := c.parameters[name.Text]
	if p == nil {
		c.diags.Add(diag.UnknownName, name.Span, "there is no parameter %q", name.Text).Suggest(name.Text, maps.Keys(c.parameters))
		return value.Null(), anyValue
	}
	input := one("$get_input", word(name.Text))
	if len(path) == 0 {
		return input, p.unknown()
	}
	// A path that leads nowhere is an error in TOSCA, and an empty string in HOT.
	return call("get_param", append([]value.Value{input}, c.all(path)...)...), anyValue
}

// read notes that a resource is read. It gives nil if there is none of the name.
func (c *converter) read(name *syntax.Node) *resource {
	r := c.resourceNamed(name)
	if _, noted := c.always[r]; r != nil && !noted {
		c.reads = append(c.reads, r)
	}
	if c.always == nil {
		c.always = map[*resource]bool{}
	}
	c.always[r] = c.always[r] || c.branches == 0
	return r
}

func (*converter) id(r *resource) value.Value {
	switch {
	case r == nil:
		return value.Null()
	case IsPathWord(r.name) || r.nodeType.added[ID] != nil:
		return one("$get_resource", word(r.name))
	}
	return call("get_attribute", word(r.name), value.String(ID))
}

func (c *converter) getAttr(r *resource, path []syntax.Node) (v, result value.Value) {
	if r != nil && len(path) > 0 && path[0].Kind == syntax.String && !IsPathWord(r.name) {
		// An attribute that has the name of a property would only reflect that.
		if name, s := r.nodeType.attribute(path[0].Text); name != "" && r.nodeType.added[name] == nil && (len(path) == 1 || leadsInto(s, &path[1])) {
			if result = anyValue; len(path) == 1 {
				result = s.Unknown()
			}
			return call("get_attribute", append([]value.Value{word(r.name), word(name)}, c.all(path[1:])...)...), result
		}
	}
	return call("get_attr", append([]value.Value{c.id(r)}, c.all(path)...)...), anyValue
}

func leadsInto(s *types.Schema, step *syntax.Node) bool {
	return s.ValueKind() == value.MapKind && step.Kind == syntax.String || s.ValueKind() == value.ListKind && step.Kind == syntax.Int
}
