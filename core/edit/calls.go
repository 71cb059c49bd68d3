package edit

import (
	"slices"

	"libretto/core/model"
	"libretto/core/syntax"
)

// Words makes a list of strings on one line.
func Words(words ...string) syntax.Node {
	list := syntax.Node{Kind: syntax.Seq, Style: syntax.Flow}
	for _, word := range words {
		list.Items = append(list.Items, String(word))
	}
	return list
}

// OneLine gives a collection in flow style.
func OneLine(n syntax.Node) syntax.Node {
	n.Style = syntax.Flow
	return n
}

// Call writes the call of a function as a version spells it.
func Call(in *model.Dialect, function string, arguments syntax.Node) syntax.Node {
	if in.Dollars {
		function = "$" + function
	}
	return OneLine(Map(String(function), arguments))
}

// Read writes a call of get_property or get_attribute. The capability may be empty.
func Read(in *model.Dialect, function string, start []string, capability, name string) syntax.Node {
	path := slices.Clip(start)
	if capability != "" && in.Dollars {
		path = append(path, "CAPABILITY")
	}
	if capability != "" {
		path = append(path, capability)
	}
	return Call(in, function, Words(append(path, name)...))
}

// Flag writes true or false as metadata, which in 1.x holds only strings.
func Flag(in *model.Dialect, text string) syntax.Node {
	if in.Normative {
		return String(text)
	}
	return syntax.Node{Kind: syntax.Bool, Text: text}
}

// ToTarget gives the path from a node to the target of one of its requirements.
func ToTarget(in *model.Dialect, requirement string) []string {
	if in.Dollars {
		return []string{"SELF", "RELATIONSHIP", requirement, "TARGET"}
	}
	return []string{"SELF", requirement}
}

// ToEnd gives the path from a relationship to its SOURCE or TARGET.
func ToEnd(in *model.Dialect, end string) []string {
	if in.Dollars {
		return []string{"SELF", end}
	}
	return []string{end}
}
