package studio

import (
	"maps"
	"path"
	"slices"
	"strings"

	"libretto/core/dialect"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/types"
)

const serviceStep = "service_template"

// typeSection gives the keyname under which the types of a kind are defined.
func typeSection(kind model.Kind) string { return strings.ReplaceAll(kind.String(), " ", "_") + "s" }

func fileLayout(p *part) {
	keys := []keyed{
		{"tosca_definitions_version", concealed}, {"description", asText},
		{"imports", asItems("import", importLayout,
			itemAdder{"Import a profile", []string{"profile", "namespace"}}, itemAdder{"Import a file", []string{"url", "namespace"}})},
		{"repositories", rarely(collection{noun: "repository", asks: []string{"url"}, each: repositoryLayout}.apply)},
	}
	for kind := model.DataKind; kind <= model.PolicyKind; kind++ {
		section := collection{noun: kind.String(), asks: []string{"derived_from"}, each: typeLayout(kind)}.apply
		if kind != model.NodeKind && kind != model.DataKind {
			section = rarely(section)
		}
		keys = append(keys, keyed{typeSection(kind), section})
	}
	record{of: dialect.File, keys: append(keys, keyed{serviceStep, serviceLayout})}.apply(p)
	p.noun = "TOSCA " + p.dialect.Number
}

func importLayout(p *part) {
	isTOSCA := func(name string) bool { return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) }
	profiles := func(p *part) {
		names := load.BuiltinProfiles()
		for _, file := range slices.Sorted(maps.Keys(p.paths)) {
			if isTOSCA(file) && file != p.unit.Location {
				if name := load.ProfileName(p.paths[file]); name != "" {
					names = append(names, name)
				}
			}
		}
		asChoice(names)(p)
	}
	record{of: dialect.Import, short: "url", keys: []keyed{
		{"profile", needed(profiles)},
		{"url", func(p *part) { needed(asSuggested(p.nearFiles(isTOSCA)))(p) }},
		{"repository", asRepositoryName},
		{"namespace", described("A prefix for the names that it brings.", asText)},
	}}.apply(p)
	if p.written.Get("profile") != nil {
		p.main = "profile"
	}
}

func repositoryLayout(p *part) {
	record{of: dialect.Repository, short: "url", keys: []keyed{{"url", needed(asText)}}}.apply(p)
}

func asRepositoryName(p *part) {
	asChoice(slices.Collect(p.design.Program.Names(p.unit, model.RepositoryKind)))(p)
}

func serviceLayout(p *part) {
	s := p.service
	if p.unit.File.Profile.Given() && p.written == nil { // a profile cannot have one
		concealed(p)
		return
	}
	templates := func(noun string, listed bool, apply func(*part)) layout {
		return collection{noun: noun, listed: listed, asks: []string{"type"}, each: apply}.apply
	}
	record{of: dialect.Service, keys: []keyed{
		{"description", asText},
		{"inputs", definitions(types.InputSection, &s.Inputs, nil)},
		{"node_templates", func(p *part) {
			templates("node template", false, nodeLayout)(p)
			p.lasting, p.hidden = true, p.unit == p.design.Program.Entry // the canvas shows those
		}},
		{"relationship_templates", rarely(templates("relationship template", false, relationshipTemplateLayout))},
		{"groups", templates("group", false, groupLayout)},
		{"policies", templates("policy", true, policyLayout)},
		{"workflows", collection{noun: "workflow", each: workflowLayout}.apply},
		{"outputs", definitions(types.OutputSection, &s.Outputs, nil)},
		{"substitution_mappings", rarely(substitutionLayout)},
	}}.apply(p)
	p.merged = p.leaf == nil
}
