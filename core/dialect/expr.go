package dialect

import (
	"iter"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

// legacyFunctions are the functions of 1.x, which have no $ to tell them from the keys of a map.
var legacyFunctions = []string{"get_input", "get_property", "get_attribute", "get_artifact", "get_operation_output",
	"get_nodes_of_type", "concat", "join", "token"}

// LegacyFunctions yields the names of the functions of TOSCA 1.x.
func LegacyFunctions() iter.Seq[string] { return slices.Values(legacyFunctions) }

func literal(n *node, v value.Value) *model.Expr { return &model.Expr{Syntax: n, Value: v} }

// call makes a call that the user did not write as one.
func call(n *node, function string, args ...*model.Expr) *model.Expr {
	return &model.Expr{Kind: model.Call, Syntax: n, Func: function, Spelled: function, Legacy: true, Args: args}
}

// functionName gives the function that a string of TOSCA 2.0 calls, or "" (§10.1). The suffix that
// keeps keys apart, as in $keygen$1, is dropped.
func functionName(text string) string {
	if len(text) < 2 || text[0] != '$' {
		return ""
	}
	name, _, _ := strings.Cut(text[1:], "$")
	if strings.ContainsAny(name, " \t\n/{}()[]") || name != "" && name[0] <= '9' {
		return ""
	}
	return name
}

func (d *decoder) isCall(n *node) bool {
	if n.Kind != syntax.Map || len(n.Items) != 2 {
		return false
	}
	key := n.Items[0].Text
	if d.version == v20 && functionName(key) != "" || d.version != v20 && slices.Contains(d.scriptlets, key) {
		return true
	}
	// token is also a property of a credential, so what tells the function is its list of arguments.
	return slices.Contains(legacyFunctions, key) && (strings.HasPrefix(key, "get_") || n.Items[1].Kind == syntax.Seq)
}

func (d *decoder) expr(n *node) *model.Expr {
	switch {
	case d.isCall(n):
		return d.call(n)
	case n.Kind == syntax.Seq:
		return collapse(&model.Expr{Kind: model.ListExpr, Syntax: n, Args: d.exprs(n)})
	case n.Kind == syntax.Map:
		return d.mapExpr(n)
	case n.Kind != syntax.String || d.version != v20 || !strings.HasPrefix(n.Text, "$"):
		return literal(n, value.FromSyntax(n))
	case strings.HasPrefix(n.Text, "$$"):
		return literal(n, value.String(n.Text[1:]))
	case functionName(n.Text) != "":
		return &model.Expr{Kind: model.Call, Syntax: n, Func: functionName(n.Text), Spelled: n.Text}
	}
	d.diags.Add(diag.LooseValue, n.Span, "a string that starts with $ calls a function; write $$ for a plain $").
		OfferText(strings.Replace(n.Span.Text(), "$", "$$", 1))
	return literal(n, value.String(n.Text))
}

func (d *decoder) exprs(list *node) []*model.Expr {
	all := make([]*model.Expr, len(list.Items))
	for i := range all {
		all[i] = d.expr(&list.Items[i])
	}
	return all
}

func (d *decoder) mapExpr(n *node) *model.Expr {
	if n.Partial {
		return literal(n, value.Unknown(value.MapKind))
	}
	e := &model.Expr{Kind: model.MapExpr, Syntax: n, Args: make([]*model.Expr, 0, len(n.Items))}
	for key, item := range n.Entries() {
		name := literal(key, value.String(key.Text))
		switch {
		case d.isCall(key):
			name = d.call(key)
		case !key.IsScalar():
			d.diags.Add(diag.WrongShape, key.Span, "the key of a map must be a string, not %s", key.Kind)
			return literal(n, value.Unknown(nil))
		case d.version == v20 && functionName(key.Text) != "":
			d.diags.Add(diag.InvalidCall, key.Span, "function %s must be the only key of its map; write $$ for a key that starts with $", key.Text)
			return literal(n, value.Unknown(nil))
		case d.version == v20 && strings.HasPrefix(key.Text, "$$"):
			name.Value = value.String(key.Text[1:])
		}
		e.Args = append(e.Args, name, d.expr(item))
	}
	return collapse(e)
}

// collapse makes a list or map in which no function stands a literal.
func collapse(e *model.Expr) *model.Expr {
	if slices.ContainsFunc(e.Args, func(arg *model.Expr) bool { return arg.Kind != model.Literal }) {
		return e
	}
	if e.Kind == model.ListExpr {
		items := make([]value.Value, len(e.Args))
		for i, arg := range e.Args {
			items[i] = arg.Value
		}
		*e = model.Expr{Syntax: e.Syntax, Value: value.List(items...)}
		return e
	}
	entries := make([]value.Entry, len(e.Args)/2)
	for i := range entries {
		entries[i] = value.Entry{Key: e.Args[2*i].Value.Str(), Value: e.Args[2*i+1].Value}
	}
	*e = model.Expr{Syntax: e.Syntax, Value: value.Map(entries...)}
	return e
}

func (d *decoder) call(n *node) *model.Expr {
	key, args := &n.Items[0], &n.Items[1]
	e := &model.Expr{Kind: model.Call, Syntax: n, Func: functionName(key.Text), Spelled: key.Text}
	if e.Func == "" {
		e.Func, e.Legacy = key.Text, true
		if d.version == v20 {
			d.diags.Add(diag.ForeignSyntax, key.Span, "in TOSCA 2.0, function %s is written $%s", key.Text, key.Text).OfferText("$" + key.Text)
		}
	}
	switch {
	case args.Partial || args.Kind == syntax.Invalid:
		return literal(n, value.Unknown(nil))
	case args.Kind == syntax.Seq:
		e.Args = d.exprs(args)
	case args.Kind != syntax.Null:
		e.Args = []*model.Expr{d.expr(args)}
	}
	for i, arg := range e.Args {
		if i > 0 && e.Legacy && e.Func == "get_input" && arg.Word() == "INDEX" {
			e.Args[i] = call(arg.Syntax, "node_index")
		}
	}
	if e.Func == "get_operation_output" && len(e.Args) == 4 {
		d.outputReads = append(d.outputReads, e)
	}
	if strings.HasPrefix(e.Func, "get_") || e.Func == "available_allocation" {
		d.reads = append(d.reads, e)
	}
	return e
}

// ReadExpr reads YAML that the grammar leaves open, such as metadata, as a value of TOSCA 2.0.
func ReadExpr(n *syntax.Node) (*model.Expr, diag.List) {
	d := &decoder{file: n.Span.File}
	d.use(len(dialects) - 1)
	e := d.expr(n)
	return e, d.diags.List()
}

// ExprOf lowers a value as a file of a version would hold it. Its mistakes are left for the checker to report.
func ExprOf(in *model.Dialect, n *syntax.Node) *model.Expr {
	var d decoder
	d.use(slices.Index(dialects, in))
	return d.expr(n)
}
