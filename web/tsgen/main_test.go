package main

import (
	"os"
	"path/filepath"
	"testing"

	// Imported so that go test does not reuse a cached result after the core's messages change.
	_ "libretto/core/studio"
)

func TestGeneratedTypesAreCurrent(t *testing.T) {
	// For the same reason, look at the server's files, which this package may not import.
	if _, err := os.ReadDir("../../server/internal/wire"); err != nil {
		t.Fatal(err)
	}
	for _, m := range modules {
		want, err := m.generate()
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join("../src/generated", m.file))
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf("web/src/generated/%s is out of date: run go generate ./web", m.file)
		}
	}
}
