package graph

import (
	"slices"

	"libretto/core/model"
)

// In TOSCA 1.x an operation need not declare an output: a call of get_operation_output asks for it.

// An outputSource is an operation of the template with a name or, without one, of any template.
type outputSource struct{ template, iface, operation string }

// outputReads gives a call of get_operation_output for each output that is asked of an operation.
func (e *Entity) outputReads(iface, operation string) []*model.Expr {
	g := e.scope.g
	if g.outputReads == nil {
		g.indexOutputReads()
	}
	reads := slices.Clip(g.outputReads[outputSource{"", iface, operation}])
	if e.template != nil && e.template.Name != "" {
		for _, read := range g.outputReads[outputSource{e.template.Name, iface, operation}] {
			reads = withRead(reads, read)
		}
	}
	return reads
}

func (g *Graph) indexOutputReads() {
	g.outputReads = map[outputSource][]*model.Expr{}
	for _, unit := range g.Design.Program.Units {
		for _, read := range unit.File.OutputReads {
			from := outputSource{read.Args[0].Word(), read.Args[1].Word(), read.Args[2].Word()}
			switch from.template {
			case "SELF", "SOURCE", "TARGET", "HOST":
				from.template = ""
			}
			g.outputReads[from] = withRead(g.outputReads[from], read)
		}
	}
}

func withRead(reads []*model.Expr, read *model.Expr) []*model.Expr {
	for _, other := range reads {
		if other.Args[3].Word() == read.Args[3].Word() {
			return reads
		}
	}
	return append(reads, read)
}
