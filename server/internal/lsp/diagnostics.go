package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"libretto/core/diag"
)

// publish sends the diagnostics of the open documents and of what they import, if anything has changed.
func (s *server) publish() {
	if !s.unchecked || s.shutDown {
		return
	}
	s.unchecked = false
	found := map[string][]object{}
	for uri := range s.published {
		found[uri] = []object{}
	}
	s.log(guarded(func() error { return s.diagnose(found) }))
	s.published = map[string]bool{}
	for _, uri := range slices.Sorted(maps.Keys(found)) {
		params := object{"uri": uri, "diagnostics": found[uri]}
		if d := s.documents[uri]; d != nil {
			params["version"] = d.version
		}
		if len(found[uri]) > 0 {
			s.published[uri] = true
		}
		s.notify("textDocument/publishDiagnostics", params)
	}
}

func (s *server) diagnose(found map[string][]object) error {
	type identity struct {
		uri, message string
		start        int
	}
	seen := map[identity]bool{}
	for uri := range s.documents {
		found[uri] = []object{}
	}
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		d := s.documents[uri]
		// An editor may start another server for a copy of a built-in file, which is no mistake of its user's.
		if name, isFile := pathOf(uri); isFile && filepath.Dir(filepath.Dir(name)) == s.Copies || !d.project.workspace.IsTOSCA(d.location) {
			continue
		}
		for _, problem := range slices.Concat(d.project.workspace.Diagnostics(d.location), s.retyped(d)) {
			where := uri
			if problem.Span.File != nil {
				var err error
				if where, err = s.uri(d.project, problem.Span.File); err != nil {
					return err
				}
			}
			if id := (identity{where, problem.Message, problem.Span.Start}); !seen[id] {
				seen[id], found[where] = true, append(found[where], s.diagnostic(d.project, problem))
			}
		}
	}
	return nil
}

// retyped warns of deployed nodes whose names were changed by hand. What is deployed is only looked up if one was.
func (s *server) retyped(d *document) diag.List {
	if d.opened == nil {
		return nil
	}
	return d.project.workspace.Retyped(d.location, d.opened, func(node string) bool {
		isDeployed, err := s.Deployed(s.ctx)
		s.log(err)
		return err != nil || isDeployed(node)
	})
}

func (s *server) diagnostic(p *project, d diag.Diagnostic) object {
	severity := 1
	if d.Severity == diag.Warning {
		severity = 2
	}
	related := []object{}
	for _, r := range d.Related {
		if location, err := s.location(p, r.Span); err == nil { // the message stands without it
			related = append(related, object{"location": location, "message": r.Message})
		}
	}
	code := diag.List{d}.Reports()[0].Code
	return object{"range": rangeOf(d.Span), "severity": severity, "code": code, "source": "libretto", "message": d.Message, "relatedInformation": related}
}
