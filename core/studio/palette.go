package studio

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"libretto/core/load"
	"libretto/core/model"
)

// Palette implements API.
func (s *Service) Palette(None) (Palette, error) {
	palette := Palette{Sections: []PaletteSection{}}
	if s.good == nil {
		return palette, nil
	}
	program := s.good.design.Program
	listed := map[*model.Type]bool{}
	for name, declaration := range program.Visible(program.Entry, model.NodeKind) {
		if listed[declaration.Type] {
			continue
		}
		listed[declaration.Type] = true
		title := sectionTitle(program, declaration.Unit)
		i := slices.IndexFunc(palette.Sections, func(section PaletteSection) bool { return section.Title == title })
		if i < 0 {
			i, palette.Sections = len(palette.Sections), append(palette.Sections, PaletteSection{Title: title})
		}
		palette.Sections[i].Types = append(palette.Sections[i].Types, PaletteType{
			Name:        name,
			Label:       shortName(name),
			Description: strings.TrimSpace(declaration.Header.Description),
			Category:    categoryOf(s.good.design.Types.Of(declaration.Type)),
			Icon:        iconOf(s.good.design.Types.Of(declaration.Type)),
		})
	}
	// Every 1.x file has the normative types. Those that it brings itself say more about what it is for.
	if i := slices.IndexFunc(palette.Sections, func(section PaletteSection) bool { return section.Title == normativeTitle }); i >= 0 {
		normative := palette.Sections[i]
		palette.Sections = append(slices.Delete(palette.Sections, i, i+1), normative)
	}
	for _, section := range palette.Sections {
		slices.SortStableFunc(section.Types, func(a, b PaletteType) int { return cmp.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	}
	return palette, nil
}

const normativeTitle = "Normative types"

func sectionTitle(program *load.Program, unit *load.Unit) string {
	switch unit {
	case program.Entry:
		return "This file"
	case program.Normative:
		return normativeTitle
	}
	return cmp.Or(unit.Profile, unit.Location)
}

// nodeName suggests a name for a node of a type: web_server for tosca.nodes.WebServer, and postgresql for PostgreSQL.
func nodeName(nodeType string) string {
	words := regexp.MustCompile(`(\p{Ll})(\p{Lu}\p{Ll})`).ReplaceAllString(lastWord(nodeType), "${1}_$2")
	return cmp.Or(strings.ToLower(words), "node")
}
