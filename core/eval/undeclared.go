package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// This file says what was probably meant where no function is found.

func (env *Env) reportUndeclared(e *model.Expr, implemented bool) {
	unit := env.Types.Program.UnitOf(e.Span())
	if env.Types.Program.Lookup(unit, model.FunctionKind, e.Func).Unsure {
		return
	}
	span := e.NameSpan()
	if implemented {
		env.Diags.Add(diag.UnknownFunction, span, "%s is not a function of TOSCA 2.0, and nothing declares it; Libretto runs it, but other tools may not", e.Spelled)
		return
	}
	var names []string
	for _, name := range slices.AppendSeq(slices.DeleteFunc(slices.Sorted(maps.Keys(functions)), IsOnlyLegacy), env.Types.Program.Names(unit, model.FunctionKind)) {
		names = append(names, "$"+name)
	}
	report := env.Diags.Add(diag.UnknownFunction, span, "nothing declares a function %s", e.Spelled).Suggest(e.Spelled, slices.Values(names))
	if report.Fix == nil && e.Syntax.Kind == syntax.String {
		report.Message += "; write $$ for a plain $"
		report.Offer("Make it plain text", source.Edit{Span: span, Text: strings.Replace(span.Text(), "$", "$$", 1)}).Fix.Guess = true
	}
}

// hintFunction adds to a complaint about a map the function that it was probably meant to call.
func (env *Env) hintFunction(report *diag.Diagnostic, e *model.Expr) {
	if e.Kind == model.Call || !e.Syntax.Is(syntax.Map) || e.Syntax.Len() != 1 {
		return
	}
	key := &e.Syntax.Items[0]
	meant := "$" + key.Text
	if env.Types.Program.UnitOf(key.Span).File.Dialect.Normative {
		meant = diag.Nearest(key.Text, dialect.LegacyFunctions())
	} else if _, found := functions[key.Text]; !found {
		meant = ""
	}
	if meant != "" {
		report.Message += fmt.Sprintf("; did you mean the function %s?", meant)
		report.Offer("Change to "+meant, source.Edit{Span: key.Span, Text: meant}).Fix.Guess = true
	}
}
