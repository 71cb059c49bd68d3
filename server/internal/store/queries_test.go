package store

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"libretto/server/pgtest"
)

// constantQueries finds the constants that this package passes as SQL, by where they stand.
func constantQueries(t *testing.T) map[string]string {
	names, err := filepath.Glob("*.go")
	must(t, err)
	positions, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	var files []*ast.File
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(positions, name, nil, 0)
		must(t, err)
		files = append(files, file)
	}
	// The constants need none of the imports, whose absence is the only error.
	_, _ = (&types.Config{Error: func(error) {}}).Check("store", positions, files, info)

	isQuery, queries := regexp.MustCompile(`^(SELECT|INSERT|UPDATE|DELETE|WITH)\s`), map[string]string{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				for _, argument := range call.Args {
					if v := info.Types[argument].Value; v != nil && v.Kind() == constant.String && isQuery.MatchString(constant.StringVal(v)) {
						queries[positions.Position(argument.Pos()).String()] = constant.StringVal(v)
					}
				}
			}
		}
	}
	return queries
}

// This covers the queries that no other test comes to.
func TestPostgresAcceptsEveryQuery(t *testing.T) {
	pgtest.OnlyPostgres(t)
	dir, ctx := t.TempDir(), t.Context()
	openAt(t, dir)
	db, err := pgx.Connect(ctx, pgtest.Database(t, dir))
	must(t, err)
	defer db.Close(ctx)
	queries := constantQueries(t)
	if len(queries) < 150 {
		t.Errorf("only %d queries were found", len(queries))
	}
	for place, query := range queries {
		if strings.Contains(query, "sqlite_") || strings.Contains(query, "pragma_") { // it asks SQLite about itself
			continue
		}
		if described, err := db.Prepare(ctx, "", query); err != nil {
			t.Errorf("%s: %v", place, err)
		} else if i := slices.Index(described.ParamOIDs, pgtype.Int4OID); i >= 0 {
			t.Errorf("%s: $%d would have only 32 bits; cast it to BIGINT", place, i+1)
		}
	}
}
