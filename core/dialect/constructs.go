package dialect

import (
	"slices"

	"libretto/core/model"
	"libretto/core/syntax"
)

// A Construct is a part of the grammar that is written as a map of keynames.
type Construct struct{ shape *shape }

// The constructs that the inspector edits.
var (
	File                  = Construct{fileShape}
	Import                = Construct{importShape}
	Repository            = Construct{repositoryShape}
	Schema                = Construct{schemaShape}
	Property              = Construct{propertyShape}
	Attribute             = Construct{attributeShape}
	Parameter             = Construct{parameterShape}
	CapabilityDefinition  = Construct{capabilityShape}
	RequirementDefinition = Construct{requirementShape}
	Relationship          = Construct{relationshipShape}
	Interface             = Construct{interfaceShape}
	Operation             = Construct{operationShape}
	Implementation        = Construct{implementationShape}
	Artifact              = Construct{artifactShape}
	Service               = Construct{serviceShape}
	NodeTemplate          = Construct{nodeTemplateShape}
	RelationshipTemplate  = Construct{relationshipTemplateShape}
	Group                 = Construct{groupShape}
	Policy                = Construct{policyShape}
	CapabilityAssignment  = Construct{capabilityAssignmentShape}
	RequirementAssignment = Construct{requirementAssignmentShape}
	Workflow              = Construct{workflowShape}
	Step                  = Construct{stepShape}
	Precondition          = Construct{preconditionShape}
	OperationCall         = Construct{callShape}
	WorkflowCall          = Construct{workflowCallShape}
	Trigger               = Construct{triggerShape}
	Substitution          = Construct{substitutionShape}
)

// TypeDefinition gives the construct that defines a type of a kind.
func TypeDefinition(kind model.Kind) Construct { return Construct{typeShapes[kind]} }

// A Spelling is a keyname as one file has to write it.
type Spelling struct {
	Written string
	Means   string // the keyname of TOSCA 2.0
}

// Spellings lists the keynames that a construct has in a version. Where a map has a keyname of another version,
// which the checker may tolerate, that one is listed in place of its counterpart.
func (c Construct) Spellings(in *model.Dialect, written *syntax.Node) []Spelling {
	version := versions(1) << slices.Index(dialects, in)
	var all []Spelling
	for _, k := range c.shape.keynames {
		spelling, present := Spelling{k.name, k.canonical()}, written.Get(k.name) != nil
		switch i := slices.IndexFunc(all, func(other Spelling) bool { return other.Means == spelling.Means }); {
		case i >= 0 && present:
			all[i].Written = k.name
		case i < 0 && (present || k.in&version != 0):
			all = append(all, spelling)
		}
	}
	return all
}

// NodeDirectives lists the directives of a node template, as a version spells them.
func NodeDirectives(in *model.Dialect) []string {
	switch version := versions(1) << slices.Index(dialects, in); version {
	case v20:
		return nodeDirectives
	case v13:
		return []string{"select", "substitute"}
	}
	return []string{"selectable", "substitutable"}
}

// Scopes lists the directives of a requirement or capability.
func Scopes() []string { return scopeDirectives }

// Statuses lists what the status of a property can be.
func Statuses() []string { return statuses }
