package model

import "libretto/core/source"

// A Service is a service template.
type Service struct {
	Header
	Inputs, Outputs []*Property
	Nodes           []*Template
	Relationships   []*Template
	Groups          []*Template
	Policies        []*Template
	Workflows       []*Workflow
	Functions       []*Function
	Substitution    *Substitution
}

// A Template is a node template, a relationship template, a group or a policy.
type Template struct {
	Header
	Type, Copy             Name
	Properties, Attributes []Assignment
	Interfaces             []*Interface

	Directives   []Name
	Count        *Expr
	Filter       *Expr
	Capabilities []*CapabilityAssignment
	Requirements []*RequirementAssignment
	Artifacts    []*Artifact

	Members  []Name // of a group, or the targets of a policy
	Triggers []*Trigger
}

// An Assignment gives a property, attribute or parameter its value.
type Assignment struct {
	Name  Name
	Value *Expr
}

// A CapabilityAssignment gives values to a capability.
type CapabilityAssignment struct {
	Header
	Properties, Attributes []Assignment
	Directives             []Name
}

// A RequirementAssignment says how to fulfil a requirement.
type RequirementAssignment struct {
	Header
	Node         Name // a node template or a node type
	Index        *Expr
	Capability   Name
	Relationship *Template // its Type may also name a relationship template
	Filter       *Expr
	Count        *Expr
	Allocation   []Assignment
	Directives   []Name
	Optional     bool
}

// A Workflow is an imperative workflow.
type Workflow struct {
	Header
	Inputs, Outputs []*Property
	Preconditions   []*Step // of which only the target and the filter are set
	Steps           []*Step
	Implementation  *Implementation
}

// A Step is a step of a workflow.
type Step struct {
	Header
	Target, Requirement  Name
	Filter               []*Expr
	Activities           []*Activity
	OnSuccess, OnFailure []Name
}

// The kinds of activity, as their keynames.
const (
	Delegate      = "delegate"
	SetState      = "set_state"
	CallOperation = "call_operation"
	Inline        = "inline"
)

// An Activity is one thing that a step or a trigger does.
type Activity struct {
	Kind    string
	Subject Name // the workflow, state or operation
	Inputs  []Assignment
}

// A Trigger runs activities on an event.
type Trigger struct {
	Header
	Event     Name
	Condition *Expr
	Action    []*Activity
}

// A Substitution says how a service template stands in for a node.
type Substitution struct {
	Header
	NodeType               Name
	Filter                 *Expr
	Properties, Attributes []*ValueMapping
	Capabilities           []*PortMapping
	Requirements           []*PortMapping
	Operations             []*OperationMapping
}

// All is the Index of a ValueMapping that concerns every relationship of a requirement.
const All = -1

// A ValueMapping joins a property of the substituted node to an input, or an attribute to an output.
type ValueMapping struct {
	Name                    Name
	Capability, Requirement Name // what has the property or attribute, if not the node itself
	Index                   int64

	Parameter Name
	// 1.x can instead name a value of a node template, as a list, or give a constant that the
	// substituted node must have. With both Parameter and Constant set, it is whichever fits.
	Inner, Constant *Expr
}

// A PortMapping joins a capability or requirement of the substituted node to those of node templates.
type PortMapping struct {
	Name    Name
	Count   int64 // how many relationships it takes, or Unbounded; 0 if not written
	Targets []Port
}

// A Port is a capability or requirement of a node template, or with no Member a selectable node.
type Port struct {
	Span         source.Span
	Node, Member Name
}

// An OperationMapping joins an operation of the substituted node to a workflow.
type OperationMapping struct {
	Interface, Operation, Workflow Name
}
