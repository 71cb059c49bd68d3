package graph

import (
	"libretto/core/diag"
	"libretto/core/value"
)

// A Report is a graph as JSON. Secrets in it are masked.
type Report struct {
	Nodes    []NodeReport       `json:"nodes"`
	Outputs  value.Value        `json:"outputs"`
	Groups   []CollectiveReport `json:"groups,omitempty"`
	Policies []CollectiveReport `json:"policies,omitempty"`
	Deferred []Deferral         `json:"deferred"`
}

// A NodeReport is a node as JSON.
type NodeReport struct {
	ID            string               `json:"id"`
	Type          string               `json:"type"`
	Directive     string               `json:"directive"`
	Selected      string               `json:"selected,omitempty"`   // its id in the inventory
	Substitute    string               `json:"substitute,omitempty"` // the file that stands in for it
	Workflows     map[string]string    `json:"workflows,omitempty"`  // of that file, by the operation that they carry out
	Properties    value.Value          `json:"properties"`
	Attributes    value.Value          `json:"attributes,omitzero"`
	Capabilities  value.Value          `json:"capabilities,omitzero"` // the properties of each
	Artifacts     value.Value          `json:"artifacts,omitzero"`
	Relationships []RelationshipReport `json:"relationships"`
}

// A RelationshipReport is a relationship as JSON.
type RelationshipReport struct {
	Requirement string      `json:"requirement"`
	Target      string      `json:"target"`
	Capability  string      `json:"capability"`
	Type        string      `json:"type,omitempty"`
	ServedBy    []string    `json:"servedBy,omitempty"` // the nodes inside a substituted target that have the capability
	Properties  value.Value `json:"properties,omitzero"`
	Allocation  value.Value `json:"allocation,omitzero"`
}

// A CollectiveReport is a group or policy as JSON.
type CollectiveReport struct {
	ID         string      `json:"id"`
	Type       string      `json:"type"`
	Nodes      []string    `json:"nodes"`
	Properties value.Value `json:"properties,omitzero"`
}

// Outputs gives the outputs of the service as a map, with the errors in them. One without a value is null.
func (g *Graph) Outputs() (value.Value, diag.List) {
	if g.root == nil {
		return value.Map(), nil
	}
	var entries []value.Entry
	problems := g.collect(func() {
		for _, p := range g.root.service.Outputs.Items() {
			v := g.root.output(p)
			if v.IsAbsent() {
				v = value.Null()
			}
			entries = append(entries, value.Entry{Key: p.Name, Value: v})
		}
	})
	return value.Map(entries...), problems
}

// Report describes the graph.
func (g *Graph) Report() Report {
	report := Report{Nodes: make([]NodeReport, len(g.Nodes)), Deferred: append([]Deferral{}, g.Deferred...),
		Groups: reportCollectives(g.Groups), Policies: reportCollectives(g.Policies)}
	report.Outputs, _ = g.Outputs()
	for i, n := range g.Nodes {
		report.Nodes[i] = n.report()
	}
	return report
}

func unlessEmpty(v value.Value) value.Value {
	if v.Len() == 0 {
		return value.Value{}
	}
	return v
}

func (n *Node) report() NodeReport {
	report := NodeReport{ID: n.ID, Type: n.Type.Name, Directive: n.Directive, Properties: n.Properties(), Attributes: unlessEmpty(n.Attributes()),
		Relationships: make([]RelationshipReport, len(n.Relationships))}
	var capabilities, artifacts []value.Entry
	for i, definition := range n.Type.Capabilities.Items() {
		if definition.Type.Properties.Len() > 0 {
			capabilities = append(capabilities, value.Entry{Key: definition.Name, Value: unlessEmpty(n.capabilityAt(i).Properties())})
		}
	}
	for _, a := range n.Artifacts() {
		artifacts = append(artifacts, value.Entry{Key: a.Name, Value: a.report()})
	}
	report.Capabilities, report.Artifacts = unlessEmpty(value.Map(capabilities...)), unlessEmpty(value.Map(artifacts...))
	if n.External != nil {
		report.Selected = n.External.ID
	}
	if service := n.Substitute(); service != nil {
		report.Substitute, report.Workflows = service.Unit.Location, map[string]string{}
		for _, m := range service.Substitution.Decl.Operations {
			report.Workflows[m.Interface.Text+"."+m.Operation.Text] = m.Workflow.Text
		}
	}
	for i, r := range n.Relationships {
		report.Relationships[i] = r.report()
	}
	return report
}

func (r *Relationship) report() RelationshipReport {
	report := RelationshipReport{Requirement: r.Requirement, Target: r.Target.ID, Capability: r.Capability.Name, Type: r.Type.Name}
	if r.Type.Properties.Len() > 0 {
		report.Properties = unlessEmpty(r.Properties())
	}
	if r.allocation != nil {
		report.Allocation = r.Allocation()
	}
	for _, inner := range r.Capability.Inner() {
		report.ServedBy = append(report.ServedBy, inner.Node.ID)
	}
	return report
}

func (a *Artifact) report() value.Value {
	text := func(s string) value.Value {
		if s == "" {
			return value.Value{}
		}
		return value.String(s)
	}
	return value.Map(value.Entry{Key: "type", Value: text(nameOf(a.Type))}, value.Entry{Key: "file", Value: a.File},
		value.Entry{Key: "location", Value: text(a.Location).SecretIf(a.File.IsSecret())}, value.Entry{Key: "repository", Value: text(a.Repository)},
		value.Entry{Key: "version", Value: a.Version}, value.Entry{Key: "checksum", Value: a.Checksum},
		value.Entry{Key: "properties", Value: unlessEmpty(a.Properties)})
}

func reportCollectives(all []*Collective) []CollectiveReport {
	var reports []CollectiveReport
	for _, c := range all {
		report := CollectiveReport{ID: c.ID, Type: c.Type.Name, Nodes: []string{}, Properties: unlessEmpty(c.Properties())}
		for _, n := range c.Members {
			report.Nodes = append(report.Nodes, n.ID)
		}
		reports = append(reports, report)
	}
	return reports
}
