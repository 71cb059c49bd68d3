package upgrade

import (
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/edit"
	"libretto/core/eval"
	"libretto/core/model"
	"libretto/core/syntax"
	"libretto/core/value"
)

// A renderer writes expressions as TOSCA 2.0.
type renderer struct {
	*translator
	self    string // what to write for SELF
	isRange bool   // $value is a range, which is two numbers
}

func function(name string, args ...syntax.Node) syntax.Node {
	return edit.Map(edit.String("$"+name), edit.List(args...))
}

func conjunction(terms []syntax.Node) syntax.Node {
	if len(terms) == 1 {
		return terms[0]
	}
	return function("and", terms...)
}

func (r renderer) all(conditions []*model.Expr) syntax.Node {
	var terms []syntax.Node
	for _, condition := range conditions {
		if r.widened[condition] != nil {
			terms = append(terms, r.widen(condition))
		} else {
			terms = append(terms, r.terms(condition)...)
		}
	}
	return conjunction(terms)
}

func (r renderer) terms(condition *model.Expr) (terms []syntax.Node) {
	for _, term := range eval.Conjuncts(condition) {
		if bounds := r.bounds(term); bounds != nil {
			terms = append(terms, bounds...)
		} else {
			terms = append(terms, r.expr(term))
		}
	}
	return terms
}

// bounds writes in_range, which 2.0 does not have, as comparisons. It gives nil for anything else.
func (r renderer) bounds(e *model.Expr) []syntax.Node {
	if e.Func != "in_range" || len(e.Args[1].Elements()) != 2 {
		return nil
	}
	limits, low, high := e.Args[1].Elements(), r.expr(e.Args[0]), r.expr(e.Args[0])
	if r.isRange {
		low, high = function("value", literal(value.Int(0))), function("value", literal(value.Int(1)))
	}
	terms := []syntax.Node{function("greater_or_equal", low, r.expr(limits[0]))}
	if limits[1].Word() != "UNBOUNDED" {
		terms = append(terms, function("less_or_equal", high, r.expr(limits[1])))
	}
	return terms
}

func (r renderer) expr(e *model.Expr) syntax.Node {
	if e.Kind == model.Literal {
		return literal(e.Value)
	}
	if bounds := r.bounds(e); bounds != nil {
		return conjunction(bounds)
	}
	if e.Func == dialect.HasCapability {
		r.note(e.Span(), "TOSCA 2.0 has no filter for a capability alone; name it under \"capability\", or test one of its properties")
	}
	args := e.Args
	var items []syntax.Node
	if route, found := r.routes[e]; found {
		for _, word := range slices.Concat([]string{start(e)}, route.Steps) {
			items = append(items, literal(value.FromPlain(word)))
		}
		args = route.Rest
	}
	for _, arg := range args {
		items = append(items, r.expr(arg))
	}
	switch {
	case e.Kind == model.ListExpr:
		return edit.List(items...)
	case e.Kind == model.MapExpr:
		return edit.Map(items...)
	case len(items) == 0:
		return edit.String("$" + e.Func)
	case strings.HasPrefix(e.Func, "get_") && items[0].Text == "SELF":
		items[0] = edit.String(r.self)
	}
	return function(e.Func, items...)
}

func literal(v value.Value) syntax.Node {
	var items []syntax.Node
	switch v.Kind() {
	case value.StringKind:
		if strings.HasPrefix(v.Str(), "$") {
			return edit.String("$" + v.Str())
		}
		return edit.String(v.Str())
	case value.ListKind:
		for _, item := range v.Items() {
			items = append(items, literal(item))
		}
		return edit.List(items...)
	case value.MapKind:
		for key, item := range v.Entries() {
			items = append(items, literal(value.String(key)), literal(item))
		}
		return edit.Map(items...)
	}
	text := v.Text()
	if v.IsNumber() && v.Str() != "" {
		text = v.Str()
	}
	return syntax.Node{Kind: syntax.KindOfPlain(text), Text: text}
}
