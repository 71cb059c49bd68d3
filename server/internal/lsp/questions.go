package lsp

import (
	"cmp"
	"fmt"
	"strings"

	"libretto/core/assist"
	"libretto/core/source"
)

type questionParams struct {
	TextDocument struct{ URI string }
	Position     position
	Range        textRange
	NewName      string
	Context      struct{ IncludeDeclaration bool }
}

// A question is one about a place in a document.
type question struct {
	*document
	*assist.Workspace
	file   *source.File
	offset int
}

// about looks up the place that a request names, and has it answered.
func (s *server) about(answer func(question, questionParams) (any, error)) handler {
	return handle(func(p questionParams) (any, error) {
		d, err := s.document(p.TextDocument.URI)
		if err != nil {
			return nil, err
		}
		file, err := d.project.workspace.File(d.location)
		if err != nil {
			return nil, err
		}
		return answer(question{d, d.project.workspace, file, p.Position.in(file)}, p)
	})
}

// afresh is about, for an answer that spans files, some of which may have changed on the disk unannounced.
func (s *server) afresh(answer func(question, questionParams) (any, error)) handler {
	return s.about(func(q question, p questionParams) (any, error) {
		if !q.isCopy {
			q.project.relist()
			q.Workspace = q.project.workspace
		}
		return answer(q, p)
	})
}

func (q question) symbol() (*assist.Symbol, source.Span) { return q.At(q.location, q.offset) }

// kinds gives the protocol's CompletionItemKind and SymbolKind.
func kinds(kind assist.Kind) (completion, symbol int) {
	switch {
	case strings.HasSuffix(string(kind), " type"):
		return 7, 5 // Class
	case kind == assist.Function || kind == assist.Operation || kind == assist.Workflow:
		return 3, 12 // Function
	case kind == assist.Keyname:
		return 14, 20 // Keyword, Key
	case kind == assist.Value:
		return 12, 14 // Value, Constant
	case kind == assist.File:
		return 17, 1 // File
	case kind == assist.Input || kind == assist.Output:
		return 6, 13 // Variable
	case kind == assist.Node || kind == assist.Relationship || kind == assist.Group || kind == assist.Policy:
		return 18, 19 // Reference, Object
	}
	return 10, 7 // Property
}

// plain is used for all documentation, since a description is its author's text, and no Markdown.
func plain(paragraphs ...string) object {
	var given []string
	for _, paragraph := range paragraphs {
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			given = append(given, paragraph)
		}
	}
	return object{"kind": "plaintext", "value": strings.Join(given, "\n\n")}
}

func (*server) completion(q question, _ questionParams) (any, error) {
	suggestions, replaced := q.Complete(q.location, q.offset)
	items := make([]object, len(suggestions))
	for i, suggestion := range suggestions {
		kind, _ := kinds(suggestion.Kind)
		items[i] = object{
			"label": suggestion.Label, "kind": kind, "detail": cmp.Or(suggestion.Detail, string(suggestion.Kind)), "sortText": fmt.Sprintf("%05d", i),
			"documentation": plain(suggestion.Description, strings.Join(suggestion.Facts, "\n")),
			"textEdit":      object{"range": rangeOf(replaced), "newText": suggestion.Text},
		}
	}
	return object{"isIncomplete": false, "items": items}, nil
}

func (*server) hover(q question, _ questionParams) (any, error) {
	symbol, span := q.symbol()
	if symbol == nil {
		return nil, nil
	}
	title := strings.TrimSuffix(fmt.Sprintf("%s %s: %s", symbol.Kind, symbol.Name, symbol.Detail), ": ")
	return object{"range": rangeOf(span), "contents": plain(title, symbol.Description, strings.Join(symbol.Facts, "\n"))}, nil
}

func (s *server) definition(q question, _ questionParams) (any, error) {
	span := q.Definition(q.location, q.offset)
	if span.File == nil {
		return nil, nil
	}
	location, err := s.location(q.project, span)
	return []object{location}, err
}

func (s *server) references(q question, p questionParams) (any, error) {
	symbol, _ := q.symbol()
	all := []object{}
	for _, reference := range q.References(symbol) {
		if reference.IsDeclaration && !p.Context.IncludeDeclaration {
			continue
		}
		location, err := s.location(q.project, reference.Span)
		if err != nil {
			return nil, err
		}
		all = append(all, location)
	}
	return all, nil
}

func (*server) prepareRename(q question, _ questionParams) (any, error) {
	symbol, span := q.symbol()
	if err := q.CanRename(symbol); err != nil {
		return nil, err
	}
	return object{"range": rangeOf(span), "placeholder": symbol.Name}, nil
}

func (s *server) rename(q question, p questionParams) (any, error) {
	isDeployed, err := s.Deployed(s.ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot tell which nodes are deployed: %w", err)
	}
	symbol, _ := q.symbol()
	edits, err := q.Rename(symbol, p.NewName, isDeployed)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(q.project, edits)
}

func (s *server) codeActions(q question, p questionParams) (any, error) {
	actions := []object{}
	from, to := p.Range.Start.in(q.file), p.Range.End.in(q.file)
	fixes := q.Fixes(q.location, from, to)
	for _, d := range s.retyped(q.document) {
		if d.Fix != nil && d.Span.Start <= to && from <= d.Span.End {
			fixes = append(fixes, assist.Fix{Fix: *d.Fix, Mends: d})
		}
	}
	for _, fix := range fixes {
		edit, err := s.workspaceEdit(q.project, fix.Edits)
		if err != nil {
			return nil, err
		}
		actions = append(actions, object{"title": fix.Title, "kind": "quickfix", "edit": edit, "diagnostics": []object{s.diagnostic(q.project, fix.Mends)}})
	}
	return actions, nil
}

func (s *server) workspaceEdit(p *project, edits []source.Edit) (object, error) {
	var order []string
	changes := map[string][]object{}
	for _, e := range edits {
		uri, err := s.uri(p, e.Span.File)
		if err != nil {
			return nil, err
		}
		if changes[uri] == nil {
			order = append(order, uri)
		}
		changes[uri] = append(changes[uri], object{"range": rangeOf(e.Span), "newText": e.Text})
	}
	if !s.versionedEdits {
		return object{"changes": changes}, nil
	}
	versioned := make([]object, len(order))
	for i, uri := range order {
		version := cmp.Or(s.documents[uri], &document{}).version
		versioned[i] = object{"textDocument": object{"uri": uri, "version": version}, "edits": changes[uri]}
	}
	return object{"documentChanges": versioned}, nil
}

func (*server) outline(q question, _ questionParams) (any, error) {
	all := []object{}
	for _, symbol := range q.Outline(q.location) {
		_, kind := kinds(symbol.Kind)
		all = append(all, object{"name": symbol.Name, "kind": kind, "containerName": symbol.Kind, "location": object{"uri": q.uri, "range": rangeOf(symbol.Span)}})
	}
	return all, nil
}
