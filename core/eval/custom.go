package eval

import (
	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// custom calls a declared function with the first signature that fits (§10.4). Those that Libretto
// implements or a plugin give their result, and all others an unknown of the declared type.
func (env *Env) custom(e *model.Expr, f *types.Function) value.Value {
	args := env.arguments(e)
	builtin, implemented := functions[f.Name]
	implemented = implemented && builtin.pure != nil && builtin.min <= len(args) && len(args) <= builtin.max
	for _, signature := range f.Signatures {
		converted, _, problems := env.bind(signature, args)
		if converted == nil || problems != nil {
			continue
		}
		if implemented && !isPlugin(signature) {
			quiet := *env
			quiet.Diags = &diag.Collector{}
			v, problems := env.Convert(quiet.apply(builtin, e, f.Name, converted), signature.Result, Computed)
			if v.IsKnown() && problems == nil {
				return v
			}
		}
		return env.compute(e, f, signature, converted, env.resultOf(f, signature, args).Unknown().From(f.Name, converted...))
	}
	env.reportNoSignature(e, f, args)
	return value.Unknown(nil)
}

// resultOf gives the type of a call's result. It has none while the arguments may yet turn out to fit a later signature.
func (env *Env) resultOf(f *types.Function, first *types.Signature, args []value.Value) *types.Schema {
	for _, other := range f.Signatures {
		if other == first || value.List(args...).IsKnown() || other.Result.String() == first.Result.String() {
			continue
		}
		if converted, _, problems := env.bind(other, args); converted != nil && problems == nil {
			return nil
		}
	}
	return first.Result
}

// bind holds arguments to a signature. It gives nil if their number is wrong, or else the
// problems of the first that does not fit, with its position.
func (env *Env) bind(s *types.Signature, args []value.Value) (converted []value.Value, position int, problems []Problem) {
	if len(args) < s.Required || len(args) > len(s.Arguments) && !s.Variadic {
		return nil, 0, nil
	}
	converted = append([]value.Value{}, args...)
	for i := 0; i < len(args) && len(s.Arguments) > 0; i++ {
		if converted[i], problems = env.Conform(args[i], s.Arguments[min(i, len(s.Arguments)-1)], Computed); problems != nil {
			return converted, i, problems
		}
	}
	return converted, 0, nil
}

func (env *Env) reportNoSignature(e *model.Expr, f *types.Function, args []value.Value) {
	if len(f.Signatures) == 0 {
		return
	}
	span, message := e.Span(), "no signature of "+e.Spelled+" takes these arguments"
	if s := f.Signatures[0]; len(f.Signatures) == 1 {
		most := len(s.Arguments)
		if s.Variadic {
			most = many
		}
		message = e.Spelled + " takes " + countArguments(s.Required, most)
		if _, i, problems := env.bind(s, args); problems != nil {
			_, part, _ := e.Args[i].Locate(problems[0].Path)
			span, message = part.Span, "this argument of "+e.Spelled+" "+problems[0].Text
		}
	}
	env.Diags.Add(diag.InvalidCall, span, "%s", message).See(f.Decl.Name.Span, "the function is declared here")
}
