package diag

import (
	"encoding/json"
	"io"
	"net/url"
	"strings"

	"libretto/core/source"
)

type object = map[string]any

// WriteSARIF prints the list as a SARIF 2.1.0 log with one run.
func (l List) WriteSARIF(w io.Writer) error {
	rules := make([]object, len(Codes))
	for i, code := range Codes {
		rules[i] = object{"id": code.Name, "shortDescription": object{"text": code.Summary}}
	}
	results := make([]object, len(l))
	for i, d := range l {
		results[i] = sarifResult(d)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"version": "2.1.0",
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "Libretto", "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifResult(d Diagnostic) object {
	result := object{"ruleId": d.Code.Name, "level": d.Severity, "message": object{"text": d.Message}}
	if d.Span.File != nil {
		result["locations"] = []object{sarifLocation(d.Span)}
	}
	var related, replacements []object
	for i, r := range d.Related {
		location := sarifLocation(r.Span)
		location["id"], location["message"] = i, object{"text": r.Message}
		related = append(related, location)
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if d.Fix != nil {
		for _, edit := range d.Fix.Edits {
			replacements = append(replacements, object{"deletedRegion": sarifRegion(edit.Span), "insertedContent": object{"text": edit.Text}})
		}
		change := object{"artifactLocation": sarifFile(d.Span.File), "replacements": replacements}
		result["fixes"] = []object{{"description": object{"text": d.Fix.Title}, "artifactChanges": []object{change}}}
	}
	return result
}

func sarifLocation(span source.Span) object {
	return object{"physicalLocation": object{"artifactLocation": sarifFile(span.File), "region": sarifRegion(span)}}
}

func sarifFile(file *source.File) object {
	if strings.Contains(file.Name, "://") || strings.HasPrefix(file.Name, "builtin:") {
		return object{"uri": Redact(file.Name)}
	}
	return object{"uri": (&url.URL{Path: file.Name}).String()}
}

func sarifRegion(span source.Span) object {
	at := PlaceOf(span)
	return object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn}
}
