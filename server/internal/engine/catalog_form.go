package engine

import (
	"context"
	"maps"
	"path"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/form"
	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/plan"
	"libretto/core/types"
	"libretto/core/value"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// A FormRequest says which form is wanted.
type FormRequest struct {
	// Source or else Tree holds the design. With neither, it is the deployment's.
	Source *sources.Source
	Tree   string
	// Deployment, if set, is the one whose values fill the form.
	Deployment *store.Deployment
	// Workflow, if set, is the one whose inputs are asked for.
	Workflow string
}

// Form describes a form, and what it starts with.
func (e *Engine) Form(ctx context.Context, request FormRequest) (described wire.InputForm, err error) {
	var last store.Run
	var t terms
	if d := request.Deployment; d != nil {
		if d.Status == wire.DeploymentDeleted {
			return described, errDeleted
		} else if last, t, err = e.termsOf(ctx, d.Run); err != nil {
			return described, err
		}
	}
	src, upgrading := request.Source, request.Tree != "" && request.Tree != last.Tree
	if upgrading {
		src, err = e.openTree(ctx, request.Tree)
	} else if src == nil {
		src, err = e.openTree(ctx, last.Tree)
	}
	if err != nil {
		return described, err
	}
	design, err := e.check(ctx, src)
	if err != nil {
		return described, err
	}
	if described = emptyForm(src, design); described.Mistakes > 0 {
		return described, nil
	}
	service, err := form.Asking(design.Service, request.Workflow)
	if err != nil {
		return described, asRefusal(err)
	}
	described.Form = form.Of(service)
	if request.Deployment == nil || request.Workflow != "" {
		fill(&described, service, nil)
		return described, nil
	}
	given := t.given(service)
	if upgrading {
		maps.Copy(given, t.formerDefaults(service))
	}
	fill(&described, service, given)
	records, err := e.Store.Records(ctx, request.Deployment.ID)
	_, problems := service.BindInputs(given)
	for _, field := range described.Fields {
		if _, had := t.Bound[field.Name]; had && field.Immutable && len(records) > 0 {
			described.Locked = append(described.Locked, field.Name)
		}
		if !slices.ContainsFunc(last.Report.InputNotes, func(note wire.InputNote) bool { return note.Name == field.Name }) ||
			slices.ContainsFunc(problems, func(p check.InputProblem) bool { return p.Input == field.Name }) {
			described.Asked = append(described.Asked, field.Name)
		}
	}
	return described, err
}

func (e *Engine) termsOf(ctx context.Context, runID string) (run store.Run, t terms, err error) {
	if run, err = e.Store.Run(ctx, runID); err == nil {
		err = e.box.Unseal(run.Sealed, &t)
	}
	return run, t, err
}

func mistakesOf(design *check.Design) (count int) {
	_, found := graph.Validate(design)
	for _, d := range found {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count
}

// fill puts values into a form, and the defaults where there is none.
func fill(described *wire.InputForm, service *check.Service, given map[string]value.Value) {
	for _, field := range described.Fields {
		v, isGiven := given[field.Name]
		input := service.Inputs.Get(field.Name)
		v, canShow := form.Withhold(input.Schema, v)
		switch {
		case isGiven && (!canShow || form.IsSecret(service, input)):
			described.Kept = append(described.Kept, field.Name)
		case isGiven:
			described.Values = append(described.Values, form.DraftOfValue(field.Name, &field, v))
		case field.Default != nil:
			usual := *field.Default
			usual.Key = field.Name
			described.Values = append(described.Values, usual)
		}
	}
}

// given gives those of the inputs that someone has given which a service has too.
func (t *terms) given(service *check.Service) map[string]value.Value {
	given := map[string]value.Value{}
	for name, kept := range t.Given {
		if service.Inputs.Has(name) {
			given[name] = kept.Value
		}
	}
	return given
}

// formerDefaults gives the values that a deployment has by default, and that another version would change unasked.
// A formula goes on being worked out.
func (t *terms) formerDefaults(service *check.Service) map[string]value.Value {
	values := map[string]value.Value{}
	usual, _ := service.BindInputs(t.given(service))
	for _, input := range service.Inputs.Items() {
		_, isGiven := t.Given[input.Name]
		if old := t.Bound[input.Name].Value; !isGiven && !old.IsAbsent() && !input.Fixed && !hasFormula(input) && !plan.Same(old, usual[input.Name]) {
			values[input.Name] = old
		}
	}
	return values
}

func hasFormula(input *types.Property) bool {
	return input.Given() != nil && input.Given().Kind != model.Literal
}

// KeepValues adds to a request for a published tree the inputs with which a deployment keeps its values.
func (e *Engine) KeepValues(ctx context.Context, d store.Deployment, request *Request) error {
	_, t, err := e.termsOf(ctx, d.Run)
	if err != nil {
		return err
	}
	design, err := e.CheckTree(ctx, request.Tree)
	if err != nil {
		return err
	}
	for name, v := range t.formerDefaults(design.Service) {
		if _, isGiven := request.Inputs[name]; !isGiven {
			request.Inputs[name] = Input{Value: v}
		}
	}
	return nil
}

// definitionsOf gives the files with which a browser comes to the same design: what has been read, and the code of functions.
func definitionsOf(src *sources.Source, design *check.Design) wire.Definitions {
	for _, unit := range design.Program.Units {
		for _, function := range unit.Functions() {
			for _, signature := range function.Signatures {
				if code := signature.Implementation; code != nil && code.Primary != nil && path.Ext(code.Primary.File.Word()) == ".wasm" {
					location, _ := design.Program.Locate(unit, code.Primary.File.Word())
					_, _ = src.Read(location) // without it the browser leaves the rule to the server
				}
			}
		}
	}
	files := src.Definitions()
	definitions := wire.Definitions{Entry: src.Entry, Others: src.Others, Files: []wire.Definition{}}
	for _, location := range slices.Sorted(maps.Keys(files)) {
		file := wire.Definition{Path: location, Data: append([]byte{}, files[location]...)}
		if origin := src.Origin(location); origin != location {
			file.Origin = origin
		}
		definitions.Files = append(definitions.Files, file)
	}
	return definitions
}
