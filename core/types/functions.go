package types

import (
	"slices"

	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
)

func (u *Universe) declareFunctions(unit *load.Unit) {
	for _, decl := range unit.Functions() {
		f := &Function{Name: decl.Name.Text, Decl: decl}
		u.functions[decl] = f
		var inherited []*Signature
		if !slices.Contains(unit.File.Functions, decl) { // in a service template, it refines one of the same name (§10.4)
			outer := u.Program.Lookup(unit, model.FunctionKind, f.Name)
			if outer.Function == decl {
				outer = u.Program.LookupShadowed(unit, model.FunctionKind, f.Name)
			}
			if outer.Declaration != nil && u.functions[outer.Function] != nil {
				inherited = u.functions[outer.Function].Signatures
				u.functions[outer.Function] = f
			}
		}
		f.Signatures = slices.Clone(inherited)
		for i, s := range decl.Signatures {
			if i < len(inherited) {
				f.Signatures[i] = u.refineSignature(inherited[i], s, decl.Name)
			} else {
				f.Signatures = append(f.Signatures, u.signature(s, decl.Name))
			}
		}
	}
}

func (u *Universe) signature(decl *model.Signature, function model.Name) *Signature {
	s := &Signature{Required: len(decl.Arguments), Variadic: decl.Variadic || decl.Partial, Implementation: decl.Implementation}
	for _, argument := range slices.Concat(decl.Arguments, decl.Optional) {
		s.Arguments = append(s.Arguments, u.part(nil, argument, function))
	}
	if decl.Result != nil {
		s.Result = u.part(nil, decl.Result, function)
	}
	return s
}

func (u *Universe) refineSignature(inherited *Signature, decl *model.Signature, function model.Name) *Signature {
	s, again := *inherited, u.signature(decl, function)
	same := func(a, b *Schema) bool { return a.String() == b.String() }
	if again.Arguments != nil && !slices.EqualFunc(again.Arguments, s.Arguments, same) || again.Result != nil && !same(again.Result, s.Result) || decl.Variadic && !s.Variadic {
		u.diags.Add(diag.InvalidRefinement, decl.Name.Span, "of an existing signature of function %q, only the implementation can be changed", function.Text)
	}
	if decl.Implementation != nil {
		s.Implementation = decl.Implementation
	}
	return &s
}

// FunctionOf gives the function that a declaration defines.
func (u *Universe) FunctionOf(decl *model.Function) *Function { return u.functions[decl] }

// Function gives the custom function that a call names, or nil.
func (u *Universe) Function(call *model.Expr) *Function {
	if len(u.functions) == 0 {
		return nil
	}
	if found := u.Program.Lookup(u.Program.UnitOf(call.Span()), model.FunctionKind, call.Func); found.Declaration != nil {
		return u.functions[found.Function]
	}
	return nil
}
