package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"libretto/core/edit"
	"libretto/core/model"
	"libretto/core/syntax"
)

// This file spells out the paths of functions.

// path rewrites the arguments of a call that reads the service.
func (t *translator) path(read *model.Expr) {
	if !read.Syntax.Is(syntax.Map) || read.Syntax.Alias { // part of a filter, which has been written anew
		return
	}
	switch args := &read.Syntax.Items[1]; {
	case read.Func == "get_operation_output":
		t.note(read.NameSpan(), "TOSCA 2.0 has no get_operation_output; map the output to an attribute, and read that")
	case read.Func == "get_nodes_of_type":
		t.note(read.NameSpan(), "TOSCA 2.0 has no get_nodes_of_type; name the nodes")
	case read.Func == "get_artifact" && len(read.Args) > 2:
		t.note(read.Args[2].Span(), "in TOSCA 2.0, get_artifact cannot say where to put the artifact, or to remove it")
	case read.Func == "get_input":
		for _, arg := range read.Args {
			if arg.Func == "node_index" {
				t.replace(arg.Span(), "$node_index")
			}
		}
	default:
		if len(read.Args) > 0 && t.policyName(read.Args[0].Word()) != "" {
			name := edit.String(t.policyName(read.Args[0].Word()))
			t.replace(read.Args[0].Span(), edit.Inline(&name))
		}
		t.steps(read, args)
	}
}

// steps puts into a path the steps that 1.x leaves unsaid.
func (t *translator) steps(read *model.Expr, args *syntax.Node) {
	route, found := t.routes[read]
	if t.varying[read] {
		t.note(read.Span(), "this path leads different ways for different nodes, but in TOSCA 2.0 it must spell one out")
	}
	if !found || len(route.Steps) == 0 || args.Alias {
		return
	}
	words := slices.Concat([]string{start(read)}, route.Steps)
	for i, word := range words {
		if _, err := strconv.Atoi(word); err != nil {
			node := edit.String(word)
			words[i] = edit.Inline(&node)
		}
	}
	separator := ", "
	if args.Style == syntax.Block {
		separator = syntax.Newline(t.file) + syntax.Margin(args.Span) + "- "
	}
	// Each word is replaced by itself, so that comments between them stay.
	old := read.Args[:len(read.Args)-len(route.Rest)]
	for i, arg := range old {
		if i < len(old)-1 {
			t.replace(arg.Span(), words[i])
		} else {
			t.replace(arg.Span(), strings.Join(words[i:], separator))
		}
	}
}

func start(read *model.Expr) string {
	if word := read.Args[0].Word(); word != "HOST" && word != "SOURCE" && word != "TARGET" {
		return word
	}
	return "SELF"
}
