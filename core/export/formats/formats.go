// Package formats lists the formats to which a design can be exported.
package formats

import (
	"libretto/core/export"
	"libretto/core/export/ansible"
	"libretto/core/export/clout"
	"libretto/core/export/diagram"
	"libretto/core/export/hot"
	"libretto/core/export/kubernetes"
	"libretto/core/export/terraform"
	"libretto/core/export/tosca"
)

// All has the formats, in the order in which they are offered.
var All = []*export.Format{
	kubernetes.Format,
	ansible.Format,
	terraform.Format,
	hot.Format,
	clout.Format,
	tosca.Format,
	diagram.Mermaid,
	diagram.Dot,
}

// Named finds a format, or gives nil.
func Named(name string) *export.Format {
	for _, format := range All {
		if format.Name == name {
			return format
		}
	}
	return nil
}
