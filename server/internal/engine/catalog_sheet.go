package engine

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"libretto/core/check"
	"libretto/core/form"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/sources"
	"libretto/server/internal/wire"
)

// These bound the sheets that are remembered, and the files that they hold for the browser.
const (
	maxSheets     = 64
	maxSheetBytes = 32 << 20
)

// A Sheet is what users' pages show of a design, whatever its inputs are. It is shared, so nothing may change it.
type Sheet struct {
	// Form has the defaults filled in.
	Form wire.InputForm
	// Schema describes the inputs as JSON Schema, without a title.
	Schema  value.Value
	Actions []wire.Action
}

// sheets remembers them by tree, since a tree never changes, and checking a large one takes most of a page's time.
type sheets struct {
	mu    sync.Mutex
	known map[string]*Sheet
	bytes int
}

func (s *sheets) get(tree string) *Sheet {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known[tree]
}

func (s *sheets) put(tree string, sheet *Sheet) {
	size := 0
	for _, file := range sheet.Form.Definitions.Files {
		size += len(file.Data)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil || len(s.known) >= maxSheets || s.bytes+size > maxSheetBytes {
		s.known, s.bytes = map[string]*Sheet{}, 0
	}
	s.known[tree], s.bytes = sheet, s.bytes+size
}

// Sheet describes the design of a stored tree that stands alone.
func (e *Engine) Sheet(ctx context.Context, tree string) (*Sheet, error) {
	if sheet := e.sheets.get(tree); sheet != nil {
		return sheet, nil
	}
	src, err := e.openTree(ctx, tree)
	if err != nil {
		return nil, err
	}
	design, err := e.check(ctx, src)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Form: emptyForm(src, design), Schema: form.Schema(design.Service), Actions: actionsOf(design.Service)}
	sheet.Form.Form = form.Of(design.Service)
	fill(&sheet.Form, design.Service, nil)
	if sheet.Form.Mistakes == 0 { // a mistake may pass, as when a plugin is installed again
		e.sheets.put(tree, sheet)
	}
	return sheet, nil
}

// emptyForm has no fields yet.
func emptyForm(src *sources.Source, design *check.Design) wire.InputForm {
	return wire.InputForm{
		Form: form.Form{Fields: []form.Field{}}, Values: []form.Draft{}, Kept: []string{}, Locked: []string{}, Asked: []string{},
		Definitions: definitionsOf(src, design), Mistakes: mistakesOf(design),
	}
}

func actionsOf(service *check.Service) []wire.Action {
	actions := []wire.Action{}
	for _, flow := range service.Workflows.Items() {
		if flow.Decl.Flag("exposed") && !plan.LeadsLifecycle(flow.Name) {
			label := cmp.Or(flow.Decl.Meta("label").Str(), form.LabelOf(flow.Name))
			actions = append(actions, wire.Action{Workflow: flow.Name, Label: label, Description: strings.TrimSpace(flow.Decl.Description)})
		}
	}
	return actions
}
