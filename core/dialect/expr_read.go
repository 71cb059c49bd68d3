package dialect

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/syntax"
)

// ReadExpr reads YAML that the grammar leaves open, such as metadata, as a value of TOSCA 2.0.
func ReadExpr(n *syntax.Node) (*model.Expr, diag.List) {
	d := &decoder{file: n.Span.File}
	d.use(len(dialects) - 1)
	e := d.expr(n)
	return e, d.diags.List()
}
