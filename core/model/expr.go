package model

import (
	"iter"

	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/value"
)

// An ExprKind is the form of an expression.
type ExprKind uint8

// The forms. A list or map is a Literal unless a function stands somewhere in it.
const (
	Literal ExprKind = iota
	ListExpr
	MapExpr
	Call
)

// An Expr is a value that may call functions.
type Expr struct {
	Kind    ExprKind
	Legacy  bool         // a call as in 1.x, whose paths may name requirements, capabilities and HOST
	Syntax  *syntax.Node // what it was made from
	Value   value.Value  // of a Literal
	Func    string       // of a Call, without its $
	Spelled string       // of a Call, as the user wrote it
	Args    []*Expr      // of a Call or ListExpr; of a MapExpr, keys and values in turn
}

// Span gives the place of the expression.
func (e *Expr) Span() source.Span { return e.Syntax.Span }

// NameSpan gives the place of a call's function name.
func (e *Expr) NameSpan() source.Span {
	if e.Syntax.Is(syntax.Map) && e.Syntax.Len() == 1 {
		return e.Syntax.Items[0].Span
	}
	return e.Span()
}

// Word gives the text of a literal string, and "" for any other expression.
func (e *Expr) Word() string {
	if e == nil || e.Kind != Literal || e.Value.Kind() != value.StringKind {
		return ""
	}
	return e.Value.Str()
}

// Elements gives the items of a list as expressions, and nil for anything else.
func (e *Expr) Elements() []*Expr {
	if e.Kind == ListExpr {
		return e.Args
	}
	if e.Kind != Literal || e.Value.Kind() != value.ListKind {
		return nil
	}
	items := make([]*Expr, e.Value.Len())
	for i := range items {
		items[i] = &Expr{Syntax: &e.Syntax.Items[i], Value: e.Value.At(i)}
	}
	return items
}

// Calls yields every call in the expression, outermost first.
func (e *Expr) Calls() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if e == nil {
		return true
	}
	if e.Kind == Call && !yield(e) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Locate finds the innermost written part of the expression on a path of keys and indexes, with its
// key if it has one. It is exact if the whole path is written out, and does not end at a call.
func (e *Expr) Locate(path []value.Value) (key, part *syntax.Node, exact bool) {
	part = e.Syntax
	for _, step := range path {
		position := int(step.Int())
		if part.Kind == syntax.Map {
			position = keyPosition(part, step.Str()) + 1
		}
		if e.Kind == Call || position >= len(part.Items) || part.Kind == syntax.Map && position == 0 {
			return nil, part, false
		}
		if key = nil; part.Kind == syntax.Map {
			key = &part.Items[position-1]
		}
		part = &part.Items[position]
		if e.Kind != Literal {
			e = e.Args[position]
		}
	}
	return key, part, e.Kind != Call
}

func keyPosition(n *syntax.Node, key string) int {
	for i := 0; i < len(n.Items); i += 2 {
		if text := n.Items[i].Text; text == key || text == "$"+key {
			return i
		}
	}
	return -1
}
