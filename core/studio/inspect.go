package studio

import (
	"cmp"
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
)

// Inspect implements API. A node that is not there, as when it has just been deleted, has nothing to show.
func (s *Service) Inspect(ref NodeRef) (Inspection, error) {
	inspection := Inspection{Groups: []SettingGroup{}}
	t := s.shown(ref.Node)
	if t == nil {
		return inspection, nil
	}
	inspection.Description = strings.TrimSpace(cmp.Or(t.Decl.Description, t.Type.Decl.Description))
	add := func(capability string, of *types.Type, assignments []model.Assignment) {
		if settings := s.good.settings(of, assignments); len(settings) > 0 {
			inspection.Groups = append(inspection.Groups, SettingGroup{Capability: capability, Settings: settings})
		}
	}
	add("", t.Type, t.Decl.Properties)
	for _, capability := range t.Type.Capabilities.Items() {
		var assignments []model.Assignment
		for _, assigned := range t.Decl.Capabilities {
			if assigned.Name.Text == capability.Name {
				assignments = assigned.Properties
			}
		}
		add(capability.Name, capability.Type, assignments)
	}
	return inspection, nil
}

func (a *analysis) settings(of *types.Type, assignments []model.Assignment) []Setting {
	var settings []Setting
	for _, property := range of.Properties.Items() {
		i := slices.IndexFunc(assignments, func(assignment model.Assignment) bool { return assignment.Name.Text == property.Name })
		if i < 0 && property.Fixed {
			continue
		}
		setting := Setting{Field: fieldOf(property, nesting{})}
		if i >= 0 {
			assigned := assignments[i].Value
			setting.Value = draftOf(&setting.Field, assigned)
			if j := slices.IndexFunc(a.diagnostics, func(d diag.Diagnostic) bool { return assigned.Span().Contains(d.Span) }); j >= 0 {
				setting.Problem = a.diagnostics[j].Message
			}
		}
		settings = append(settings, setting)
	}
	return settings
}
