package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

// A format is the number of the last migration that has been applied.
func formatOf(migration string) int64 {
	number, _ := goose.NumericComponent(path.Base(migration)) // goose refuses to start on a name without one
	return number
}

// CheckFormat refuses a format that is newer than this program.
func CheckFormat(format int64) error {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	if newest := formatOf(slices.Max(names)); format > newest {
		return fmt.Errorf("its format is %d, but this Libretto knows only formats up to %d; use a newer Libretto", format, newest)
	}
	return nil
}

func storedFormat(ctx context.Context, c conn) (format int64, err error) {
	if tables, err := c.tableNames(ctx); err != nil {
		return 0, err
	} else if !slices.Contains(tables, "installation") {
		return 0, errNothingStored
	}
	if err := c.row(ctx, `SELECT MAX(version_id) FROM `+goose.DefaultTablename).Scan(&format); err != nil {
		return 0, err
	}
	return format, CheckFormat(format)
}

func (c conn) tableNames(ctx context.Context) ([]string, error) {
	if c.postgres {
		return collect(ctx, c, oneColumn, `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
	}
	return collect(ctx, c, oneColumn, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`)
}

const newestFormat = math.MaxInt64

// advance takes a database from one format to another as goose would, but inside the caller's transaction.
func advance(ctx context.Context, tx conn, from, to int64) error {
	dialect := goose.DialectSQLite3
	if tx.postgres {
		dialect = goose.DialectPostgres
	}
	files, err := migrationsFor(dialect)
	if err != nil {
		return err
	}
	versions, err := database.NewStore(dialect, goose.DefaultTablename)
	if err == nil && from == 0 {
		err = errors.Join(versions.CreateVersionTable(ctx, tx.db), versions.Insert(ctx, tx.db, database.InsertRequest{}))
	}
	if err != nil {
		return tx.explain(err)
	}
	names, err := fs.Glob(files, "*.sql")
	for _, name := range names {
		if format := formatOf(name); format <= from || format > to {
			continue
		}
		text, err := fs.ReadFile(files, name)
		if err == nil {
			_, err = tx.db.ExecContext(ctx, string(text))
		}
		if err == nil {
			err = versions.Insert(ctx, tx.db, database.InsertRequest{Version: formatOf(name)})
		}
		if err != nil {
			return tx.explain(err)
		}
	}
	return err
}

type table struct {
	name    string
	columns []column
}

type column struct{ name, kind string }

// blobColumn is the name of every column that names a blob.
const blobColumn = "blob"

// schemaOf lists the tables of a format, each after those that it refers to. It asks a database in memory
// that the migrations have made, so the answer is the same for SQLite and PostgreSQL, and misses no table.
func schemaOf(ctx context.Context, format int64) (tables []table, err error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	c := conn{db: limit(db, 1)}
	if err := advance(ctx, c, 0, format); err != nil {
		return nil, err
	}
	seen := map[string]bool{goose.DefaultTablename: true, "servers": true, "leases": true} // the last two end with their processes
	var add func(names []string, err error) error
	add = func(names []string, err error) error {
		for i := 0; i < len(names) && err == nil; i++ {
			if t := (table{name: names[i]}); !seen[t.name] {
				seen[t.name] = true
				t.columns, err = collect(ctx, c, func(c *column) []any { return []any{&c.name, &c.kind} }, `SELECT name, type FROM pragma_table_info($1)`, t.name)
				err = errors.Join(err, add(collect(ctx, c, oneColumn, `SELECT "table" FROM pragma_foreign_key_list($1)`, t.name)))
				tables = append(tables, t)
			}
		}
		return err
	}
	err = add(c.tableNames(ctx))
	return tables, err
}

func (t table) columnNames() (names []string) {
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	return names
}
