package catalog

import (
	"strings"

	"libretto/core/check"
	"libretto/core/form"
	"libretto/core/graph"
)

// A Part is a node template as the catalog draws it.
type Part struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	// Needs names the parts that it depends on.
	Needs []string `json:"needs"`
}

// Parts outlines the service of a design.
func Parts(design *check.Design) []Part {
	outline, _ := graph.Validate(design)
	parts, namer := []Part{}, form.NewPartNamer(design.Service.Nodes.Items())
	for _, node := range outline.Nodes {
		if node.Template == nil {
			continue
		}
		name, decl := node.Template.Name, node.Template.Decl
		part := Part{Name: name, Label: namer.Name(name, node.Type.Name, decl.Meta("label").Str()), Description: strings.TrimSpace(decl.Description), Needs: []string{}}
		for _, r := range node.Relationships {
			if r.Target != nil && r.Target.Template != nil {
				part.Needs = append(part.Needs, r.Target.Template.Name)
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// NodeNames lists the node templates of all the services of a design.
func NodeNames(design *check.Design) []string {
	names := []string{}
	for _, service := range services(design) {
		for name := range service.Nodes.Names() {
			names = append(names, name)
		}
	}
	return names
}

// OfferOf says what a design holds for others. Place gives the path that a file will have, and whether it is the design's own.
func OfferOf(design *check.Design, place func(location string) (path string, own bool)) Offer {
	offer := Offer{Profiles: map[string]string{}, Bundled: map[string]string{}}
	for _, unit := range design.Program.Units {
		if name := unit.File.Profile.Text; name != "" && !unit.Builtin {
			if path, own := place(unit.Location); own {
				offer.Profiles[name] = path
			} else if path != "" {
				offer.Bundled[name] = path
			}
		}
	}
	for _, service := range services(design) {
		if path, own := place(service.Unit.Location); own && service.Substitution != nil {
			offer.Substitutions = append(offer.Substitutions, Substitution{Path: path, Types: service.Substitution.Type.Names()})
		}
	}
	return offer
}
