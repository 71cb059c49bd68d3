package dialect

import (
	"iter"
	"slices"

	"libretto/core/model"
)

// A shape lists the keynames of one construct.
type shape struct {
	what     string
	keynames []keyname
}

type keyname struct {
	name      string
	in        versions
	mandatory bool
	means     string // the TOSCA 2.0 keyname, if this is an older spelling of it
}

const versionKey = "tosca_definitions_version"

func key(name string) keyname               { return keyname{name: name, in: every} }
func only(in versions, name string) keyname { return keyname{name: name, in: in} }
func need(name string) keyname              { return keyname{name: name, in: every, mandatory: true} }
func old(name, means string) keyname        { return keyname{name: name, in: v1, means: means} }

// describe makes a shape that also has the common keynames (TOSCA 2.0 §5.3). Inlined into each table, this and typeShape
// make a function so long that a browser spends a tenth of a second compiling it.
//
//go:noinline
func describe(what string, keynames ...keyname) *shape {
	return &shape{what, append(keynames, key("description"), key("metadata"))}
}

//go:noinline
func typeShape(kind model.Kind, keynames ...keyname) *shape {
	return describe(kind.String(), append(keynames, key("derived_from"), key("version"), only(proposed, "short_name"))...)
}

func (s *shape) find(name string) *keyname {
	for i := range s.keynames {
		if s.keynames[i].name == name {
			return &s.keynames[i]
		}
	}
	return nil
}

func (s *shape) names(in versions) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, k := range s.keynames {
			if k.in&in != 0 && !yield(k.name) {
				return
			}
		}
	}
}

func (k *keyname) canonical() string {
	if k.means != "" {
		return k.means
	}
	return k.name
}

// counterpart gives the spelling that k has in a version, or "".
func (s *shape) counterpart(k *keyname, in versions) string {
	for _, other := range s.keynames {
		if other.in&in != 0 && other.canonical() == k.canonical() {
			return other.name
		}
	}
	return ""
}

var typeSections = map[string]model.Kind{
	"data_types": model.DataKind, "artifact_types": model.ArtifactKind, "capability_types": model.CapabilityKind,
	"interface_types": model.InterfaceKind, "relationship_types": model.RelationshipKind, "node_types": model.NodeKind,
	"group_types": model.GroupKind, "policy_types": model.PolicyKind,
}

var (
	fileShape = describe("file", key(versionKey), only(v20, "profile"), only(v12|v13, "namespace"), key("imports"),
		key("repositories"), key("dsl_definitions"), only(v20, "functions"), key("data_types"), key("artifact_types"),
		key("capability_types"), key("interface_types"), key("relationship_types"), key("node_types"), key("group_types"),
		key("policy_types"), only(v20, "service_template"), old("topology_template", "service_template"),
		only(v10, "template_name"), only(v10, "template_author"), only(v10, "template_version"), only(v10, "tosca_default_namespace"))
	importShape = describe("import", only(v20, "url"), old("file", "url"), only(v20, "profile"), key("repository"),
		only(v20, "namespace"), old("namespace_prefix", "namespace"), only(v1, "namespace_uri"))
	repositoryShape = describe("repository", need("url"), only(v1, "credential"))
	functionShape   = describe("function", need("signatures"))
	signatureShape  = describe("signature", key("arguments"), key("optional_arguments"), key("variadic"), key("result"), key("implementation"))
)

var (
	schemaKeys = []keyname{only(v20, "validation"), only(v1, "constraints"), key("entry_schema"), only(from13, "key_schema")}
	valueKeys  = slices.Concat([]keyname{key("type"), key("default"), key("status")}, schemaKeys)
	sourceKeys = []keyname{key("properties"), key("attributes"), only(v20, "valid_source_node_types"),
		old("valid_source_types", "valid_source_node_types"), only(v20, "valid_relationship_types")}
	interfaceKeys = []keyname{key("inputs"), only(from13, "operations"), only(from13, "notifications")}

	typeShapes = [...]*shape{
		model.DataKind: typeShape(model.DataKind, slices.Concat(schemaKeys, []keyname{key("properties"),
			only(v20, "data_type"), only(v20, "units"), only(v20, "prefixes"), only(v20, "canonical_unit")})...),
		model.ArtifactKind:   typeShape(model.ArtifactKind, key("mime_type"), key("file_ext"), key("properties")),
		model.CapabilityKind: typeShape(model.CapabilityKind, sourceKeys...),
		model.InterfaceKind:  typeShape(model.InterfaceKind, interfaceKeys...),
		model.RelationshipKind: typeShape(model.RelationshipKind, key("properties"), key("attributes"), key("interfaces"),
			only(v20, "valid_capability_types"), old("valid_target_types", "valid_capability_types"),
			only(v20, "valid_target_node_types"), only(v20, "valid_source_node_types"), only(proposed, "kind")),
		model.NodeKind: typeShape(model.NodeKind, key("properties"), key("attributes"), key("capabilities"),
			key("requirements"), key("interfaces"), key("artifacts")),
		model.GroupKind: typeShape(model.GroupKind, key("properties"), key("attributes"), key("members"),
			only(v10|v11|v12, "interfaces"), only(v11|v12, "capabilities"), only(v11|v12, "requirements")),
		model.PolicyKind: typeShape(model.PolicyKind, key("properties"), key("targets"), only(from11, "triggers")),
	}

	schemaShape    = describe("schema", slices.Concat([]keyname{key("type")}, schemaKeys)...)
	attributeShape = describe("attribute", slices.Clone(valueKeys)...)
	propertyShape  = describe("property", slices.Concat(valueKeys, []keyname{key("required"), key("value"), only(v12|v13, "external-schema"), only(proposed, "properties")})...)
	parameterShape = describe("parameter", slices.Concat(valueKeys, []keyname{key("required"), key("value"), key("mapping"), only(v12|v13, "external-schema")})...)

	capabilityShape  = describe("capability", slices.Concat(sourceKeys, []keyname{key("type"), only(v1, "occurrences")})...)
	requirementShape = describe("requirement", key("capability"), key("node"), key("relationship"), key("node_filter"),
		only(v20, "count_range"), old("occurrences", "count_range"))
	relationshipShape = describe("relationship", key("type"), key("properties"), key("attributes"), key("interfaces"))

	interfaceShape      = describe("interface", slices.Concat(interfaceKeys, []keyname{key("type")})...)
	operationShape      = describe("operation", key("implementation"), key("inputs"), only(from13, "outputs"))
	implementationShape = describe("implementation", key("primary"), key("dependencies"), key("timeout"), only(v12|v13, "operation_host"))
	artifactShape       = describe("artifact", key("type"), key("file"), key("repository"), only(v1, "deploy_path"), key("artifact_version"),
		keyname{name: "version", in: every, means: "artifact_version"}, key("checksum"), key("checksum_algorithm"), key("properties"))
)

var (
	serviceShape = describe("service template", key("inputs"), key("node_templates"), key("relationship_templates"), key("groups"),
		key("policies"), key("outputs"), key("substitution_mappings"), only(from11, "workflows"), only(v20, "functions"))
	nodeTemplateShape = describe("node template", key("type"), key("properties"), key("requirements"), key("capabilities"),
		key("attributes"), key("interfaces"), key("artifacts"), key("directives"), key("node_filter"), key("copy"),
		only(v20, "count"), keyname{name: "instance_count", in: v13, means: "count"}, only(v13, "occurrences"))
	relationshipTemplateShape = describe("relationship template", key("type"), key("properties"), key("attributes"), key("interfaces"), key("copy"))
	groupShape                = describe("group", need("type"), key("properties"), key("attributes"), key("members"), only(v10|v11|v12, "interfaces"))
	policyShape               = describe("policy", need("type"), key("properties"), key("targets"), only(from11, "triggers"))

	capabilityAssignmentShape  = describe("capability", key("properties"), key("attributes"), only(v20, "directives"), only(v13, "occurrences"))
	requirementAssignmentShape = describe("requirement", key("node"), key("capability"), key("relationship"), key("node_filter"),
		only(v20, "count"), only(v1, "occurrences"), only(v20, "allocation"), only(v20, "directives"), only(v20, "optional"))
	filterShape           = &shape{"node filter", []keyname{key("properties"), key("capabilities")}}
	capabilityFilterShape = &shape{"capability filter", []keyname{key("properties")}}

	workflowShape = describe("workflow", key("inputs"), only(v20, "precondition"), only(v1, "preconditions"), key("steps"),
		key("implementation"), key("outputs"))
	preconditionShape = describe("precondition", need("target"), key("target_relationship"), key("condition"))
	stepShape         = describe("step", need("target"), key("target_relationship"), only(v1, "operation_host"), key("filter"),
		need("activities"), key("on_success"), key("on_failure"))
	activityShape     = &shape{"activity", []keyname{key(model.Delegate), key(model.SetState), key(model.CallOperation), key(model.Inline)}}
	callShape         = describe("activity", need("operation"), key("inputs"))
	workflowCallShape = describe("activity", need("workflow"), key("inputs"))
	triggerShape      = describe("trigger", need("event"), keyname{name: "event_type", in: v11 | v12 | v13, means: "event"}, key("condition"), need("action"),
		only(v1, "schedule"), only(v1, "target_filter"), only(v11|v12, "period"), only(v11|v12, "evaluations"), only(v11|v12, "method"))

	substitutionShape = describe("substitution mapping", need("node_type"), only(from13, "substitution_filter"), only(from12, "properties"),
		only(from12, "attributes"), key("capabilities"), key("requirements"), only(from12, "interfaces"))
	mappingShape = describe("mapping", key("mapping"), key("value"), key("properties"), key("attributes"))
)
