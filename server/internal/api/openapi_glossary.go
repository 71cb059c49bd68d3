package api

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"reflect"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"libretto/server/internal/wire"
)

// A glossary holds what reflection cannot tell of the types of package wire.
type glossary struct {
	comments map[string]string // by TYPE or TYPE.FIELD
	values   map[string][]any  // of each type's constants
}

// readGlossary reads their source, so that the document cannot fall behind it.
func readGlossary() (glossary, error) {
	g := glossary{map[string]string{}, map[string][]any{}}
	names, err := fs.Glob(wire.Sources, "*.go")
	for _, name := range names {
		text, err := wire.Sources.ReadFile(name)
		if err != nil {
			return g, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return g, err
		}
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				g.add(group)
			}
		}
	}
	return g, err
}

func (g glossary) add(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			g.comments[spec.Name.Name] = group.Doc.Text()
			if record, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range record.Fields.List {
					for _, name := range field.Names {
						g.comments[spec.Name.Name+"."+name.Name] = field.Doc.Text()
					}
				}
			}
		case *ast.ValueSpec:
			if of, isTyped := spec.Type.(*ast.Ident); isTyped && group.Tok == token.CONST {
				if literal, ok := spec.Values[0].(*ast.BasicLit); ok && literal.Kind == token.STRING {
					text, _ := strconv.Unquote(literal.Value) // it has been parsed
					g.values[of.Name] = append(g.values[of.Name], text)
				}
			}
		}
	}
}

// wireName is empty for a type of another package.
func wireName(t reflect.Type) string {
	if t.PkgPath() != reflect.TypeFor[wire.Error]().PkgPath() {
		return ""
	}
	return t.Name()
}

// comment gives that of a field, or with no field that of the type.
func (g glossary) comment(t reflect.Type, field string) string {
	return strings.Join(strings.Fields(g.comments[strings.TrimSuffix(wireName(t)+"."+field, ".")]), " ")
}

// enumerate describes a type that has constants, and no other.
func (g glossary) enumerate(t reflect.Type) *jsonschema.Schema {
	if values := g.values[wireName(t)]; len(values) > 0 {
		return &jsonschema.Schema{Type: "string", Enum: values}
	}
	return nil
}
