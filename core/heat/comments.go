package heat

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/source"
)

// Comments holds the comments that stand above the entries of sections, by the names of the section and the entry.
type Comments map[[2]string]string

// Keep notes for an entry the comment that stands right above a key, in the same column.
func (c Comments) Keep(section, name string, key source.Span) {
	line := key.File.Line(key.Start)
	indent := key.File.Text[line.Start:key.Start]
	var lines []string
	for strings.Trim(indent, " ") == "" && line.Start > 0 {
		line = key.File.Line(line.Start - 1)
		comment, found := strings.CutPrefix(line.Text(), indent+"#")
		if !found || strings.ContainsFunc(comment, isOdd) {
			break
		}
		lines = append(lines, "#"+comment)
	}
	if slices.Reverse(lines); lines != nil {
		c[[2]string{section, name}] = strings.Join(lines, "\n")
	}
}

// attach puts the comments into a section, or into those of a service template.
func (c Comments) attach(section string, n *yaml.Node) {
	for i := 0; n.Kind == yaml.MappingNode && n.Style == 0 && i < len(n.Content); i += 2 {
		if key := n.Content[i]; section == "service_template" {
			c.attach(key.Value, n.Content[i+1])
		} else {
			key.HeadComment = c[[2]string{section, key.Value}]
		}
	}
}
