package explore

import (
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// An input cannot matter if it only flows, whole or as part of a string, into places that accept
// any value of its type, and nothing that does matter reads those places. The analysis goes by names
// alone, so it errs on the side of trying an input.

// decisive gives a set that holds the name of every input that can change the topology or break the design.
func decisive(design *check.Design) map[string]bool {
	service := design.Service
	carriers := map[*model.Expr][]string{} // harmless reads, with the names of the places that they fill
	harmful := map[*model.Expr]bool{}
	for _, flow := range design.Flows {
		plain := slices.Contains([]string{"property", "attribute", "input", "output"}, flow.Subject.What)
		mark(service, flow.Expr, flow.Schema, plain, func(read *model.Expr, harmless bool) {
			carriers[read], harmful[read] = append(carriers[read], flow.Subject.Name), harmful[read] || !harmless
		})
	}
	names := map[string]bool{}
	for _, s := range slices.Concat([]*check.Service{service}, design.Substitutes) {
		structuralNames(s, names)
	}
	var waiting []*model.Expr
	for _, unit := range design.Program.Units {
		waiting = append(waiting, unit.File.Reads...)
	}
	for before := -1; len(waiting) != before; {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(read *model.Expr) bool {
			matters := carriers[read] == nil || harmful[read] || slices.ContainsFunc(carriers[read], func(name string) bool { return names[name] })
			for _, arg := range read.Args {
				if matters {
					names[arg.Word()] = true
				}
			}
			names[anyName] = names[anyName] || matters && computesName(read)
			return matters
		})
	}
	return names
}

// anyName stands in a set of names for one that is computed.
const anyName = "\x00"

func computesName(read *model.Expr) bool {
	if read.Func == "get_input" {
		return len(read.Args) > 0 && read.Args[0].Kind == model.Call
	}
	return slices.ContainsFunc(read.Args, func(arg *model.Expr) bool { return arg.Kind == model.Call && !strings.HasSuffix(arg.Func, "_index") })
}

// structuralNames adds the properties that are read without a function: by allocations and by substitution mappings.
func structuralNames(s *check.Service, names map[string]bool) {
	for _, t := range s.Nodes.Items() {
		for _, a := range t.Decl.Requirements {
			for _, amount := range a.Allocation {
				names[amount.Name.Text] = true
			}
		}
	}
	if s.Substitution != nil {
		for _, m := range s.Substitution.Properties {
			names[m.Name.Text] = true
		}
	}
}

// mark visits the reads in an expression whose value goes to a schema, and says of each if no value of it can do harm there.
func mark(service *check.Service, e *model.Expr, to *types.Schema, harmless bool, visit func(*model.Expr, bool)) {
	harmless = harmless && len(to.Rules()) == 0
	switch e.Kind {
	case model.ListExpr:
		for _, item := range e.Args {
			mark(service, item, to.Entry(), harmless, visit)
		}
	case model.MapExpr:
		for i := 0; i < len(e.Args); i += 2 {
			part := to.Entry()
			if fields := to.Fields(); fields != nil && fields.Has(e.Args[i].Word()) {
				part = fields.Get(e.Args[i].Word()).Schema
			}
			mark(service, e.Args[i], nil, false, visit)
			mark(service, e.Args[i+1], part, harmless, visit)
		}
	case model.Call:
		joins := e.Func == "concat" || e.Func == "join"
		if kind := to.ValueKind(); joins {
			harmless = harmless && (kind == value.StringKind || kind == value.UnknownKind)
		} else {
			visit(e, harmless && readsSafely(service, e, to))
		}
		for i, arg := range e.Args {
			var part *types.Schema
			if e.Func == "join" && i == 0 && arg.Kind == model.Call {
				part = types.ListOf(types.Primitive("string"))
			}
			mark(service, arg, part, harmless && joins, visit)
		}
	}
}

// readsSafely reports whether a read always gives a value that fits a schema without rules.
func readsSafely(service *check.Service, read *model.Expr, to *types.Schema) bool {
	kind := to.ValueKind()
	if read.Func != "get_input" {
		return (kind <= value.StringKind || kind == value.UnknownKind) && readsWhole(read)
	}
	if len(read.Args) != 1 || !service.Inputs.Has(read.Args[0].Word()) {
		return false
	}
	input := service.Inputs.Get(read.Args[0].Word())
	from, entry := input.Schema, to.Entry()
	sameEntries := entry == nil || len(entry.Rules()) == 0 && samePrimitive(from.Entry(), entry)
	fits := kind == value.UnknownKind || samePrimitive(from, to) || to.Type == from.Type && sameEntries
	return fits && (input.Required || input.Given() != nil)
}

func samePrimitive(a, b *types.Schema) bool {
	return a.ValueKind() <= value.StringKind && a.ValueKind() == b.ValueKind()
}

// readsWhole reports whether a path is sure to end at a name, and takes no step into its value.
func readsWhole(read *model.Expr) bool {
	back := func(steps int) string { return read.Args[len(read.Args)-steps].Word() }
	switch count := len(read.Args); {
	case count < 2 || back(1) == "":
		return false
	case count == 2:
		return true
	}
	return slices.Contains([]string{"TARGET", "SOURCE", "CAPABILITY"}, back(2)) || back(3) == "CAPABILITY" && len(read.Args) == 4 && back(4) != "SELF"
}
