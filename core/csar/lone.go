package csar

import (
	"errors"
	"path"
	"strings"

	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/syntax"
)

// MentionsTOSCA reports whether a file is meant as TOSCA, however broken.
func MentionsTOSCA(data []byte) bool {
	return strings.Contains(source.Decode(data), "tosca_definitions_version")
}

// LoneEntry gives the path in a new project of a file that comes alone, and is neither an archive nor HOT.
// Its name may be anything that a browser sends.
func LoneEntry(filename string, data []byte) (string, error) {
	name := path.Base(strings.ReplaceAll(filename, `\`, "/"))
	if !IsDefinition(name) || CheckPath(name) != nil || IsLitter(name) {
		name = "service.yaml"
	}
	if MentionsTOSCA(data) {
		return name, nil
	}
	refusal := "the file is neither a CSAR (tar, tar.gz or zip) nor a TOSCA file with a tosca_definitions_version, nor a HOT template"
	if _, problems := syntax.Parse(source.NewFile(name, data)); len(problems) == 1 && (problems[0].Code == diag.Encoding || problems[0].Span.Start == 0) {
		refusal += ": " + problems[0].Message
	}
	return "", errors.New(refusal)
}
