package plan

import (
	"fmt"
	"path"
	"slices"

	"libretto/core/check"
	"libretto/core/graph"
	"libretto/core/value"
)

// Describe evaluates a node or relationship.
func (d *Design) Describe(a Address) *Spec {
	s := d.subjects[a]
	spec := &Spec{Type: s.entity.Type.Name, Properties: Kept{s.entity.Properties()}, Attributes: Kept{s.entity.Attributes()}}
	for _, p := range s.entity.Type.Properties.Items() {
		if p.Flag("immutable") {
			spec.Immutable = append(spec.Immutable, p.Name)
		}
	}
	if len(s.operations) > 0 {
		spec.Calls = map[Operation]*Call{}
	}
	for op := range s.operations {
		spec.Calls[op] = d.call(s, op, s.operations[op])
		spec.Reads = append(spec.Reads, spec.Calls[op].Reads...)
	}
	spec.Reads = slices.Compact(slices.Sorted(slices.Values(spec.Reads)))
	if s.group != nil {
		describeGroup(s.group, spec)
	}
	if a.IsNode() && s.node.External != nil {
		spec.Passive, spec.Borrowed = true, s.node.External.ID
	}
	if a.IsNode() && s.node.Template != nil {
		d.describeNode(s.node, spec)
		d.describePlace(s.node, spec)
	}
	return spec
}

func (d *Design) describeNode(n *graph.Node, spec *Spec) {
	decl := n.Template.Decl
	spec.Passive, spec.Label = n.Directive != check.Create, decl.Meta("label").Str()
	spec.Protected, spec.CreateFirst = IsProtected(n), flag(n, "create_before_delete")
	spec.Flows, spec.Undeploy = flowsOf(n), d.graph.Design.Service.Workflows.Has(undeploy)
	if n.External == nil {
		spec.Offer = offerOf(n)
	}
	var extras []value.Entry
	for _, assigned := range decl.Attributes {
		extras = append(extras, value.Entry{Key: "attribute " + assigned.Name.Text, Value: n.Attribute(assigned.Name.Text)})
	}
	for _, c := range n.Capabilities() {
		properties := c.Properties()
		for _, p := range c.Type.Properties.Items() {
			name := c.Name + "." + p.Name
			if extras = append(extras, value.Entry{Key: name, Value: properties.Get(p.Name)}); p.Flag("immutable") {
				spec.Immutable = append(spec.Immutable, name)
			}
		}
	}
	for _, a := range n.Artifacts() {
		spec.Artifacts = append(spec.Artifacts, d.artifact(a))
		for name, v := range a.Properties.With("artifact_version", a.Version).Entries() {
			extras = append(extras, value.Entry{Key: fmt.Sprintf("artifact %s.%s", a.Name, name), Value: v})
		}
	}
	spec.Extras = Kept{value.Map(extras...)}
}

// describePlace says how a node stands to others.
func (d *Design) describePlace(n *graph.Node, spec *Spec) {
	for _, r := range n.Relationships {
		spec.Links = append(spec.Links, Link{r.Requirement, r.Target.ID, r.Type.Hosts()})
	}
	// A substituted node is as far as the nodes inside it, and they wait for what it does.
	spec.Waits = slices.Clone(d.inner[n])
	for outer := n; outer != nil; outer = outer.Parent {
		for _, r := range outer.Relationships {
			if r.Ordered && !convergeTogether(outer, r.Target) {
				spec.Waits = append(spec.Waits, r.Target.ID)
			}
		}
	}
	if n.Parent != nil {
		spec.Parent = n.Parent.ID
	}
	if n.Index >= 0 {
		spec.Family = family(n.ID)
	}

	// A node that gains a count, or loses it, is the first of that count.
	suffixes := []string{"", "[0]"}
	if n.Index == 0 {
		slices.Reverse(suffixes)
	} else if n.Index > 0 {
		suffixes = []string{fmt.Sprintf("[%d]", n.Index)}
	}
	for _, name := range append([]string{n.Template.Name}, n.Template.Decl.FormerNames()...) {
		for _, suffix := range suffixes {
			spec.Former = append(spec.Former, name+suffix)
		}
	}
}

func (d *Design) call(s *subject, op Operation, named operationName) *Call {
	c := s.entity.Call(named.iface, named.name)
	call := &Call{
		Primary: d.artifact(c.Primary), Inputs: Kept{c.Inputs},
		Timeout: c.Timeout, Legacy: c.Dialect.ExportsOutputs, Problem: errorOf(c.Problems),
	}
	call.Retries, call.Outputs = s.retries(op, named.name), op.answers()
	for _, dependency := range c.Dependencies {
		call.Dependencies = append(call.Dependencies, d.artifact(dependency))
	}
	for _, output := range c.Outputs {
		call.Outputs, call.SecretOutputs = append(call.Outputs, output.Name), call.SecretOutputs || output.Secret
	}
	call.SecretOutputs = call.SecretOutputs || d.graph.Design.FeedsSecret("get_operation_output", "", "", named.name)
	for _, n := range c.Reads {
		if n != s.node {
			call.Reads = append(call.Reads, n.ID)
		}
	}
	if machine := d.machine(s, op, c.Host); machine != nil {
		call.Machine, call.Address = machine.ID, Kept{d.addressOf(machine)}
	}
	return call
}

func (d *Design) artifact(a *graph.Artifact) Artifact {
	described := Artifact{Location: a.Location, Secret: a.File.IsSecret(), Digest: d.digest(a)}
	if !a.Checksum.IsAbsent() {
		described.Checksum, described.Algorithm = a.Checksum.Reveal().Text(), a.Algorithm
	}
	part := func(name string) string { return a.Credential.Reveal().Get(name).Reveal().Str() }
	if part("token") != "" {
		described.Credential = &Credential{User: part("user"), Token: part("token"), TokenType: part("token_type")}
	}
	if extension := path.Ext(a.Location); extension != "" {
		described.Extensions = []string{extension}
	}
	if a.Type != nil {
		described.Types, described.Extensions = a.Type.Names(), append(described.Extensions, a.Type.FileExt...)
	}
	return described
}

// addressAttributes are where a machine has its address, the preferred one first.
var addressAttributes = []string{"public_address", "private_address"}

// machine gives the Compute on which an operation runs, or nil if that is the orchestrator's own.
func (d *Design) machine(s *subject, op Operation, operationHost string) *graph.Node {
	n := s.node
	switch {
	case operationHost == "ORCHESTRATOR":
		return nil
	case s.link != nil && (operationHost == "TARGET" || op.onTarget() && operationHost != "SOURCE"):
		n = s.link.Target
	case s.link == nil && operationHost != "SELF":
		n = d.hostOf(n) // a machine is not there to make itself
	}
	if s.link != nil && d.hostOf(n) != nil && d.addressOf(n).IsAbsent() {
		n = d.hostOf(n) // an end may be a Compute only in name, as in xOpera's templates
	}
	for seen := map[*graph.Node]bool{}; n != nil && !seen[n]; n = d.hostOf(n) {
		if seen[n] = true; n.Type.IsNamed("Compute") || slices.ContainsFunc(addressAttributes, n.Type.Attributes.Has) {
			return n
		}
	}
	return nil
}

// hostOf remembers its answers, as each of a node's many relationships may ask.
func (d *Design) hostOf(n *graph.Node) *graph.Node {
	host, known := d.hosts[n]
	if !known {
		host = findHost(n)
		d.hosts[n] = host
	}
	return host
}

// findHost looks through substitutions, both those that a node lies in and that of its host.
func findHost(n *graph.Node) *graph.Node {
	for ; n != nil; n = n.Parent {
		for _, r := range n.Relationships {
			if !r.Type.Hosts() {
				continue
			}
			if inner := r.Capability.Inner(); len(inner) > 0 {
				return inner[0].Node
			}
			return r.Target
		}
	}
	return nil
}

// assigns reports whether a node's template gives an attribute a value, as it may from another node.
func assigns(n *graph.Node, attribute string) bool {
	return n.Type.Properties.Has(attribute) || n.Template != nil && n.Template.Values.Attributes[n.Type.Attributes.Index(attribute)] != nil
}

func (d *Design) addressOf(machine *graph.Node) (address value.Value) {
	runs := len(d.subjects[node(machine.ID)].operations) > 0 || machine.Directive == check.Substitute
	for _, name := range addressAttributes {
		if v := machine.Attribute(name); v.Kind() == value.StringKind && v.Str() != "" {
			return v
		} else if !v.IsKnown() && (runs || machine.Awaits(name) || assigns(machine, name)) {
			address = v
		}
	}
	return address
}
