// Package layers_test holds the packages to the order in which they may import each other.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the folders from the bottom up. A package may import only those before its own.
var layers = []string{
	"core/source", "core/diag", "core/syntax", "core/value", "core/model", "core/dialect", "core/csar", "core/load",
	"core/types", "core/eval", "core/check", "core/graph", "core/explore", "core/plan", "core/heat", "core/export", "core/edit",
	"core/upgrade", "core/assist", "core/form", "core/catalog", "core/studio",
	"plugins/abi", "plugins/sdk", "plugins", "examples",
	"server/internal/wire", "web",
	"server/internal/password", "server/internal/openid", "server/internal/progress", "server/internal/signing",
	"server/internal/blob", "server/internal/fetch", "server/internal/archives", "server/internal/secrets",
	"server/internal/store", "server/internal/sources", "server/internal/sandbox", "server/internal/exporter", "server/internal/engine",
	"server/internal/client", "server/internal/backup", "server/internal/api", "server/internal/lsp", "server/internal/cli", "server/cmd", "server/pgtest",
	"wasm", "e2e",
}

// effects lists the packages that the core may not import, nor any inside them but the exceptions.
var (
	effects    = []string{"os", "net", "syscall", "log", "database", "plugin", "io/ioutil", "path/filepath", "crypto/rand", "C"}
	exceptions = []string{"net/url", "net/netip"}
)

func inside(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// layerOf returns the index of the innermost layer that holds a package, or -1.
func layerOf(name string) int {
	for ; name != "."; name = path.Dir(name) {
		if i := slices.Index(layers, name); i >= 0 {
			return i
		}
	}
	return -1
}

// isPassedOver reports whether the go command ignores a folder.
func isPassedOver(name string) bool {
	return name == "node_modules" || name == "testdata" || name[0] == '.' || name[0] == '_'
}

// eachImport visits the imports of every Go file that is not a test, whatever its build tags.
func eachImport(t *testing.T, visit func(file, imported string)) {
	root, files := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isPassedOver(entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			visit(name, imported)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	eachImport(t, func(file, imported string) {
		imported, isOurs := strings.CutPrefix(imported, "libretto/")
		switch from := path.Dir(file); {
		case layerOf(from) < 0:
			t.Errorf("%s is in no layer; add it to the list", from)
		case !isOurs:
		case layerOf(imported) > layerOf(from):
			t.Errorf("%s imports %s, which lies above it", file, imported)
		case inside(from, "plugins") && imported != "plugins/abi" && imported != "plugins/sdk":
			t.Errorf("%s imports %s, but a plugin has only the ABI and the SDK", file, imported)
		case from == "wasm" && !inside(imported, "core"):
			t.Errorf("%s imports %s, but the browser has only the core", file, imported)
		}
	})
}

func TestCoreDoesNoInputOrOutput(t *testing.T) {
	eachImport(t, func(file, imported string) {
		hasEffects := slices.ContainsFunc(effects, func(folder string) bool { return inside(imported, folder) })
		if inside(file, "core") && hasEffects && !slices.Contains(exceptions, imported) {
			t.Errorf("%s imports %s", file, imported)
		}
	})
}
