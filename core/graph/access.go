package graph

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/value"
)

// Decl gives the template that the entity is made from. It is nil for a capability, and for what the inventory supplies.
func (e *Entity) Decl() *model.Template {
	if e.template == nil {
		return nil
	}
	return e.template.Decl
}

// Owner gives the node that the entity is, or that has it as a capability or a relationship. It is nil for a group or policy.
func (e *Entity) Owner() *Node {
	if e.relationship != nil {
		return e.relationship.Source
	}
	return e.node
}

// Eval evaluates an expression in which SELF is the entity.
func (e *Entity) Eval(expr *model.Expr, diags *diag.Collector) value.Value {
	env := e.scope.env(e)
	env.Diags = diags
	return env.Eval(expr)
}

// Setting gives the expression that a property has, from the template or the type, or nil.
func (e *Entity) Setting(property string) *model.Expr {
	if setting := e.values.Properties[e.Type.Properties.Index(property)]; setting != nil {
		return setting.Expr
	}
	return nil
}

// Calling tells Options.StandIn whose operation reads the entity. It is nil if something else does.
func (e *Entity) Calling() *Entity { return e.scope.g.calling }

// callAs sets what Calling gives, and gives the function that sets it back.
func (g *Graph) callAs(e *Entity) func() {
	before := g.calling
	g.calling = e
	return func() { g.calling = before }
}
