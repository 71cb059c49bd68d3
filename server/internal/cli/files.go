package cli

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/server/internal/archives"
)

// readValues reads a file of names and values. Its errors quote no value.
func readValues(name string) (*syntax.Node, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := archives.ReadDefinition(name, file, 0)
	if err != nil {
		return nil, err
	}
	root, problem := syntax.ParseValues(data)
	if problem != nil {
		return nil, fmt.Errorf("%s:%d:%d: %s", name, problem.Line, problem.Column, problem.Cause)
	}
	return root, nil
}

// readText reads a password, a key or a certificate, however its editor has saved it.
func readText(name string) (string, error) {
	data, err := os.ReadFile(name)
	text := source.Plain(data)
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "", fmt.Errorf("%s is not text in UTF-8; a key or a certificate must be in PEM, not in DER or PKCS #12", name)
	}
	return text, err
}
