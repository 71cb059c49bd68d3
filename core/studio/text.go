package studio

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"libretto/core/assist"
	"libretto/core/catalog"
	"libretto/core/diag"
	"libretto/core/load"
)

// assisted makes the Workspace for the files as they are now. It costs nothing until it is asked.
func (s *Service) assisted(options load.Options) *assist.Workspace {
	return &assist.Workspace{Source: catalog.WithProfiles(published{&s.files}), Main: options, Files: sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files.Memory)), load.HasScheme)
	})}
}

// offsetAt gives the byte offset of a caret. A file that cannot be read has nothing at any offset.
func (s *Service) offsetAt(caret Caret) int {
	file, err := s.workspace.File(caret.File)
	if err != nil {
		return 0
	}
	return file.FromUTF16(caret.Offset)
}

func termOf(symbol *assist.Symbol) Term {
	return Term{Name: symbol.Name, Kind: string(symbol.Kind), Detail: symbol.Detail, Description: strings.TrimSpace(symbol.Description), Facts: symbol.Facts}
}

// Complete implements API.
func (s *Service) Complete(caret Caret) (Completions, error) {
	suggestions, replaced := s.workspace.Complete(caret.File, s.offsetAt(caret))
	reply := Completions{Range: rangeOf(replaced), Items: make([]Completion, len(suggestions))}
	for i, suggestion := range suggestions {
		reply.Items[i] = Completion{termOf(suggestion.Symbol), suggestion.Text, suggestion.Urgent}
		reply.Items[i].Name = suggestion.Label
	}
	return reply, nil
}

// Hover implements API.
func (s *Service) Hover(caret Caret) (Meaning, error) {
	offset := s.offsetAt(caret)
	symbol, span := s.workspace.At(caret.File, offset)
	reply := Meaning{Range: rangeOf(span)}
	if err := s.workspace.CanRename(symbol); err != nil {
		reply.Fixed = err.Error()
	}
	if symbol != nil {
		reply.Term = new(termOf(symbol))
	}
	if definition := s.workspace.Definition(caret.File, offset); definition.File != nil {
		reply.Definition = &FileRange{definition.File.Name, rangeOf(definition)}
	}
	return reply, nil
}

// References implements API.
func (s *Service) References(caret Caret) (Usages, error) {
	reply := Usages{Items: []Usage{}}
	symbol, _ := s.workspace.At(caret.File, s.offsetAt(caret))
	if symbol == nil {
		return reply, nil
	}
	reply.Name = symbol.Name
	for _, reference := range s.workspace.References(symbol) {
		const context = 80 // a JSON file may be one line
		span := reference.Span
		text, line := span.File.Text, span.File.Line(span.Start)
		before := text[max(line.Start, span.Start-context):span.Start]
		after := text[span.End:max(span.End, min(line.End, span.End+context))]
		reply.Items = append(reply.Items, Usage{
			FileRange: FileRange{span.File.Name, rangeOf(span)}, Line: span.File.Position(span.Start).Line,
			Before: strings.TrimLeft(strings.ToValidUTF8(before, ""), " "), Text: span.Text(), After: strings.ToValidUTF8(after, ""),
		})
	}
	return reply, nil
}

// Rename implements API.
func (s *Service) Rename(renaming Renaming) (Remedy, error) {
	var symbol *assist.Symbol
	if renaming.At != nil {
		symbol, _ = s.workspace.At(renaming.At.File, s.offsetAt(*renaming.At))
	} else if symbol = s.workspace.Declaration(assist.Kind(renaming.Kind), renaming.Name); symbol == nil {
		return Remedy{}, fmt.Errorf("there is no %s %q", renaming.Kind, renaming.Name)
	}
	ids := renaming.Deployed
	for _, text := range renaming.Released {
		for _, node := range assist.Roster(text) {
			ids = append(ids, node.Name)
		}
	}
	edits, err := s.workspace.Rename(symbol, renaming.To, assist.Deployed(ids))
	return Remedy{Title: "Rename to " + renaming.To, Changes: changesOf(edits)}, err
}

// MoveFile implements API.
func (s *Service) MoveFile(move FileMove) (Remedy, error) {
	edits, err := s.workspace.Move(move.From, move.To)
	return Remedy{Title: "Rename to " + move.To, Changes: changesOf(edits)}, err
}

// Services implements API. It goes by the text, so that no file has to be parsed.
func (s *Service) Services(None) (PathList, error) {
	return PathList{append([]string{}, s.workspace.FilesWith("node_templates")...)}, nil
}

// Roster implements API.
func (*Service) Roster(file FileText) (Roster, error) {
	roster := Roster{Nodes: []Listed{}}
	for _, node := range assist.Roster(file.Text) {
		roster.Nodes = append(roster.Nodes, Listed(node))
	}
	return roster, nil
}

// Retyped implements API.
func (s *Service) Retyped(query Retyping) (FileProblems, error) {
	if s.broken || s.good == nil {
		return FileProblems{Problems: []Problem{}}, nil
	}
	ids := query.Deployed
	var rosters [][]assist.Listed
	for i, roster := range slices.Concat(query.Released, query.Earlier) {
		rosters = append(rosters, nil)
		for _, node := range roster.Nodes {
			if rosters[i] = append(rosters[i], assist.Listed(node)); i < len(query.Released) {
				ids = append(ids, node.Name)
			}
		}
	}
	return FileProblems{s.good.problemsOf(assist.Retyped(s.good.design.Service, s.good.diagnostics, rosters, assist.Deployed(ids)))}, nil
}

// Fixes implements API.
func (s *Service) Fixes(at FileRange) (Remedies, error) {
	reply := Remedies{Items: []Remedy{}}
	for _, fix := range s.workspace.Fixes(at.File, s.offsetAt(Caret{at.File, at.From}), s.offsetAt(Caret{at.File, at.To})) {
		reply.Items = append(reply.Items, Remedy{fix.Title, changesOf(fix.Edits)})
	}
	return reply, nil
}

// FileProblems implements API.
func (s *Service) FileProblems(ref FileRef) (FileProblems, error) {
	reply := FileProblems{Problems: []Problem{}}
	all := s.diagnosticsAround(ref.File)
	for i, report := range all.Reports() {
		if report.File == ref.File {
			reply.Problems = append(reply.Problems, Problem{Report: report, Range: rangeOf(all[i].Span)})
		}
	}
	return reply, nil
}

// diagnosticsAround gives those of a program that holds all of a file. It spares checking the design again for a file of its types.
func (s *Service) diagnosticsAround(location string) diag.List {
	holdsTypes := func(unit *load.Unit) bool { return unit.Location == location && unit.File.Service == nil }
	if a, err := s.current(); err == nil && slices.ContainsFunc(a.design.Program.Units, holdsTypes) {
		return a.diagnostics
	}
	if !s.workspace.IsTOSCA(location) {
		return nil
	}
	return s.workspace.Diagnostics(location)
}

// FileText implements API.
func (s *Service) FileText(ref FileRef) (FileText, error) {
	file, err := s.workspace.File(ref.File)
	if err != nil {
		return FileText{}, err
	}
	return FileText{file.Text}, nil
}
