package assist

import (
	"slices"

	"libretto/core/eval"
	"libretto/core/model"
)

// standardFunction describes a function that needs no declaration, or gives nil.
func standardFunction(name string) *Symbol {
	if !slices.Contains(eval.StandardFunctions(), name) {
		return nil
	}
	arguments, meaning := Explain(name)
	return &Symbol{Kind: Function, Name: name, Detail: arguments, Description: meaning}
}

// Explain gives the arguments and the meaning of a standard function.
func Explain(function string) (arguments, meaning string) {
	switch function {
	case "get_input":
		return "input", "The value of an input. Further arguments lead into it."
	case "get_property":
		return "[ template, property ]", "A property of a template, or of SELF."
	case "get_attribute":
		return "[ template, attribute ]", "An attribute of a template, or of SELF, once it runs."
	case "get_artifact":
		return "[ template, artifact ]", "The location of an artifact."
	case "get_operation_output":
		return "[ template, interface, operation, output ]", "An output of an operation."
	case "get_nodes_of_type":
		return "type", "The nodes of a type."
	case "available_allocation":
		return "[ path, property ]", "What requirements have left of a capability's property."
	case "value":
		return "", "The value that is being validated. Arguments lead into it."
	case "node_index", "relationship_index":
		return "", "Which one of the count this is, from 0."
	case "and":
		return "[ condition, … ]", "Whether all the conditions hold."
	case "or":
		return "[ condition, … ]", "Whether any of the conditions holds."
	case "not":
		return "[ condition ]", "The opposite of a condition."
	case "xor":
		return "[ condition, condition ]", "Whether exactly one of the two holds."
	case "equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal":
		return "[ a, b ]", "Compares the first value with the second."
	case "valid_values":
		return "[ value, list ]", "Whether a value is in a list."
	case "matches":
		return "[ string, pattern ]", "Whether a string matches a regular expression."
	case "has_prefix", "has_suffix", "contains":
		return "[ whole, part ]", "Whether a string or list has a part."
	case "has_entry", "has_key":
		return "[ collection, member ]", "Whether a list or map has a member."
	case "has_all_entries", "has_any_entry", "has_all_keys", "has_any_key":
		return "[ collection, list ]", "Whether a list or map has the listed members."
	case "length":
		return "[ value ]", "The length of a string, list or map."
	case "concat":
		return "[ part, … ]", "Strings, or lists, one after another."
	case "join":
		return "[ list, delimiter ]", "The strings of a list as one."
	case "token":
		return "[ string, separators, index ]", "One piece of a string, counted from 0."
	case "union", "intersection":
		return "[ list, … ]", "Combines lists as sets."
	case "sum":
		return "[ number, … ]", "Adds numbers or scalars."
	case "product":
		return "[ number, … ]", "Multiplies numbers, or a scalar by a number."
	case "difference":
		return "[ a, b ]", "Subtracts the second from the first."
	case "quotient":
		return "[ a, b ]", "Divides the first by the second."
	case "remainder":
		return "[ a, b ]", "What is left when the first is divided by the second."
	case "round", "floor", "ceil":
		return "[ number ]", "A float as an integer."
	}
	return "", ""
}

func keyword(name, meaning string) *Symbol {
	return &Symbol{Kind: Value, Name: name, Description: meaning}
}

// pathStarts holds the keywords that a path starts with.
func pathStarts(legacy bool) scope {
	self := keyword("SELF", "The node or relationship in which this is written.")
	if legacy {
		return listScope(append([]*Symbol{self, keyword("HOST", "The nearest host that has the value.")}, ends()...)...)
	}
	return listScope(self)
}

func ends() []*Symbol {
	return []*Symbol{keyword("SOURCE", "The node at which the relationship starts."), keyword("TARGET", "The node at which the relationship ends.")}
}

// pathSteps holds the keywords that lead on from an entity.
func pathSteps(from model.Kind) scope {
	switch from {
	case model.NodeKind:
		return listScope(keyword("CAPABILITY", "Goes to the capability that is named next."), keyword("RELATIONSHIP", "Goes along the requirement that is named next."))
	case model.CapabilityKind:
		return listScope(keyword("RELATIONSHIP", "Goes to a relationship that ends here."))
	case model.RelationshipKind:
		return listScope(append(ends(), keyword("CAPABILITY", "The capability at which the relationship ends."))...)
	}
	return listScope()
}
