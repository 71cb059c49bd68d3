package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"regexp"
	"testing/fstest"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

var errOlderInUse = errors.New("this Libretto would upgrade its format, but servers of an older one are using it; stop them all first")

// migrate brings a database up to date, and calls before if that will change it. The caller excludes other processes.
func (s *Store) migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, before func() error) error {
	if s.keepsFormat {
		return nil
	}
	files, err := migrationsFor(dialect)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > newest:
		return CheckFormat(current)
	case current == newest:
		return nil
	}
	if err := before(); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func migrationsFor(dialect goose.Dialect) (fs.FS, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err == nil && dialect == goose.DialectPostgres {
		return inByteOrder(files)
	}
	return files, err
}

// inByteOrder makes PostgreSQL order every column of text as SQLite and Go do, whatever the database's locale.
func inByteOrder(files fs.FS) (fs.FS, error) {
	text, changed := regexp.MustCompile(`\bTEXT\b`), fstest.MapFS{}
	names, err := fs.Glob(files, "*")
	for i := 0; i < len(names) && err == nil; i++ {
		var data []byte
		data, err = fs.ReadFile(files, names[i])
		changed[names[i]] = &fstest.MapFile{Data: text.ReplaceAll(data, []byte(`TEXT COLLATE "C"`))}
	}
	return changed, err
}
