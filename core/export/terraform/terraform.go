// Package terraform writes a module for OpenTofu and Terraform.
package terraform

import (
	"strings"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
)

// Format is a folder with main.tf, variables.tf and outputs.tf.
var Format = &export.Format{
	Name: "terraform", Title: "Terraform or OpenTofu", Summary: "A module with variables and outputs",
	Folder: true, Variables: true, Relocate: export.Inside, Mappings: operations.Mappings, Write: write,
	Functions: map[string]export.Function{"resource": referenceTo("resource"), "data": referenceTo("data")},
}

// A reference is an attribute of one of the blocks that a node's mapping makes.
type reference struct {
	node    string
	address string
	path    []value.Value
}

func referenceTo(kind string) export.Function {
	return func(j *export.Job, self *graph.Entity, args []value.Value) value.Value {
		if len(args) == 0 || self.Owner() == nil {
			j.Fail(export.At(self), "in its mapping, $%s needs a node, and the type of one of its blocks", kind)
			return value.Value{}
		}
		address := strings.Join(labels(j.Name(self.Owner()), args[0].Str()), ".")
		if kind == "data" {
			address = "data." + address
		}
		return value.Unknown(nil).As(&value.Term{Source: reference{self.Owner().ID, address, args[1:]}})
	}
}

// labels gives the type and the name of a node's block, whose key is TYPE, or TYPE.SUFFIX for one of several.
func labels(name, key string) []string {
	kind, suffix, _ := strings.Cut(key, ".")
	return []string{kind, strings.TrimSuffix(name+"_"+suffix, "_")}
}

type writer struct {
	*export.Job
	service   *operations.Service
	main      *body
	variables *export.Names
	providers value.Value // a map

	begins    map[string]*operations.Step   // by node
	stepsOf   map[string][]*operations.Step // by node
	addresses map[*operations.Step][]string // of the blocks that are done when a step is
	modules   map[string]string             // the address of each node's module
	natives   map[string][]*native          // by node
	read      map[*operations.Step]bool     // the steps whose outputs something reads
	taken     map[string]bool               // the addresses of blocks
	runs      bool                          // some step needs the runner
}

// stateVariable names the folder in which the runner keeps its files.
const stateVariable = "state_directory"

func write(j *export.Job) {
	j.RefuseWorkflows()
	j.RefuseGroupOperations()
	for _, n := range j.Graph.Nodes {
		if inner := n.Substitute(); inner != nil && len(inner.Substitution.Decl.Operations) > 0 {
			j.Fail(export.At(&n.Entity), "its operations are mapped to workflows")
		}
	}
	for _, flow := range j.Graph.Design.Service.Decl.Workflows {
		if plan.LeadsLifecycle(flow.Name.Text) {
			j.Fail(export.Named("workflow", flow.Name), "it leads the lifecycle, whose order there follows from the relationships alone")
		}
	}
	w := &writer{
		Job: j, service: operations.Of(j), main: &body{}, variables: export.NewNames(nil),
		begins: map[string]*operations.Step{}, stepsOf: map[string][]*operations.Step{}, addresses: map[*operations.Step][]string{},
		modules: map[string]string{}, natives: map[string][]*native{}, read: map[*operations.Step]bool{}, taken: map[string]bool{},
	}
	// A module's variable cannot have the name of one of a module block's own arguments.
	for _, reserved := range []string{stateVariable, "source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals"} {
		w.variables.Of(reserved + " ")
	}
	if w.service.RefuseOmissions(); w.Failed() {
		return
	}
	w.writeSteps()
	outputs, variables := w.writeOutputs(), w.writeVariables()
	w.writeAnswers()
	j.Add("main.tf", w.main.bytes())
	j.Add("variables.tf", variables.bytes())
	j.Add("outputs.tf", outputs.bytes())
	j.Add("versions.tf", w.writeVersions().bytes())
	if w.runs {
		operations.AddRunner(j)
	}
}

func (w *writer) writeVersions() *body {
	file := &body{}
	block := file.open("terraform")
	block.set("required_version", `">= 1.8"`)
	if w.providers.Len() > 0 {
		w.arguments(export.Place{Name: "a provider"}, block.open("required_providers"), w.providers)
	}
	return file
}

func (w *writer) writeOutputs() *body {
	file, names := &body{}, export.NewNames(nil)
	for _, output := range w.service.Outputs {
		block := file.open("output", names.Of(output.Name))
		w.arguments(output.Place, block, export.Map("description", export.Some(value.String(output.Description)), "value", output.Value))
		if output.Value.HasSecret() {
			block.set("sensitive", "true")
		}
	}
	return file
}

func (w *writer) writeVariables() *body {
	file := &body{}
	for _, v := range w.Variables() {
		block := file.open("variable", w.variables.Of(v.Name))
		w.arguments(v.Place(), block, export.Map("description", export.Some(value.String(v.Description))))
		block.set("type", typeOf(v))
		w.arguments(v.Place(), block, export.Map("default", v.Default, "nullable", value.Bool(false)))
		if v.Secret {
			block.set("sensitive", "true")
		}
		validate := func(condition, message string) {
			validation := block.open("validation")
			validation.set("condition", condition)
			validation.set("error_message", literal(value.String(message)))
		}
		if name := "var." + w.variables.Of(v.Name); v.Kind() == value.IntKind {
			validate(name+" == floor("+name+")", "Input "+v.Name+" must be a whole number.")
		}
		if conditions := w.Conditions(v); len(conditions) > 0 {
			validate(w.expression(v.Place(), value.Unknown(value.BoolKind).From("and", conditions...)), v.Demands())
		}
	}
	if w.runs {
		block := file.open("variable", stateVariable)
		block.set("description", `"The folder for the files that operations make and keep. Each use of the module needs its own."`)
		block.set("type", "string")
		block.set("default", `"state"`)
	}
	return file
}

func typeOf(v *export.Variable) string {
	primitive := func(kind value.Kind) string {
		switch {
		case export.IsText(kind):
			return "string"
		case kind == value.BoolKind:
			return "bool"
		case kind == value.IntKind || kind == value.FloatKind:
			return "number"
		}
		return ""
	}
	if name := primitive(v.Kind()); name != "" {
		return name
	}
	if v.Input != nil && v.Schema.Fields() == nil && !v.Schema.IsRange() && primitive(v.Schema.Entry().ValueKind()) != "" {
		return map[value.Kind]string{value.ListKind: "list(", value.MapKind: "map("}[v.Kind()] + primitive(v.Schema.Entry().ValueKind()) + ")"
	}
	return "any" // list(any) would turn entries of several types into strings
}
