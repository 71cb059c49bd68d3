package eval

import (
	"libretto/core/model"
	"libretto/core/value"
)

// Test evaluates a validation clause for a value.
func (env Env) Test(rule *model.Expr, v value.Value) value.Value {
	env.subject = &v
	return env.Eval(rule)
}
