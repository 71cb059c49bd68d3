// Command tsgen writes the TypeScript declarations of the messages that the browser exchanges with the core
// and with the server.
package main

import (
	"bytes"
	"fmt"
	"go/importer"
	"go/token"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A module is one TypeScript file and the Go types that it starts from.
type module struct {
	file, pkg string
	root      string // one type of pkg, or "" for all its exported structs
}

// formPackage is read whole, so that its constants are known in the messages of other packages.
const formPackage = "libretto/core/form"

var modules = []module{
	{file: "core.ts", pkg: "libretto/core/studio", root: "API"},
	{file: "wire.ts", pkg: "libretto/server/internal/wire"},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tsgen DIR")
	}
	for _, m := range modules {
		text, err := m.generate()
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], m.file), []byte(text), 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func (m module) generate() (string, error) {
	packages := importer.ForCompiler(token.NewFileSet(), "gc", exportData)
	if _, err := packages.Import(formPackage); err != nil {
		return "", err
	}
	pkg, err := packages.Import(m.pkg)
	if err != nil {
		return "", err
	}
	return declarations(pkg, m.root)
}

// exportData returns the compiler's description of a package's types.
func exportData(path string) (io.ReadCloser, error) {
	var stderr bytes.Buffer
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &stderr)
	}
	return os.Open(strings.TrimSpace(string(out)))
}
