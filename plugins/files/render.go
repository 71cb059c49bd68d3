package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	html "html/template"
	"io"
	"path"
	"regexp"
	"strings"
	text "text/template"
	"unicode"

	"libretto/plugins/sdk"
)

// render fills in a template. In one that makes HTML, each value is escaped for the place where it stands.
func render(step *sdk.Step, source string, place sdk.Place, inputs map[string]any) ([]byte, error) {
	functions := text.FuncMap{
		"json":       asJSON,
		"nginx":      nginxString,
		"paragraphs": paragraphs,
		"toFolder":   func() string { return strings.Repeat("../", strings.Count(place.Name, "/")) },
	}
	name := path.Base(step.Artifact)
	const strict = "missingkey=error"
	var template interface{ Execute(io.Writer, any) error }
	var err error
	if makesHTML(step.InnerExtension(), place.Name) {
		template, err = html.New(name).Option(strict).Funcs(functions).Parse(source)
	} else {
		template, err = text.New(name).Option(strict).Funcs(functions).Parse(source)
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = template.Execute(&out, inputs)
	return out.Bytes(), err
}

// makesHTML goes by the template's own extension or, if that does not say, by the file's.
func makesHTML(extension, file string) bool {
	kind := strings.ToLower(cmp.Or(extension, path.Ext(file)))
	return kind == ".html" || kind == ".htm"
}

func asJSON(v any) (string, error) {
	data, err := json.Marshal(v)
	return string(data), err
}

// nginxString quotes an argument of a directive. nginx has no way to escape "$", which starts a variable.
func nginxString(s string) (string, error) {
	if strings.Contains(s, "$") || strings.ContainsFunc(s, unicode.IsControl) {
		return "", errors.New(`a value in nginx's configuration cannot hold "$" or a control character`)
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s) + `"`, nil
}

// paragraphs cuts text at its empty lines.
func paragraphs(s string) []string {
	if s = strings.TrimSpace(s); s == "" {
		return nil
	}
	return regexp.MustCompile(`\s*\n\s*\n\s*`).Split(s, -1)
}
