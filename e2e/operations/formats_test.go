package operations_test

import (
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/rogpeppe/go-internal/txtar"

	"libretto/e2e/harness"
)

var update = flag.Bool("update", false, "write the fixture of the newest format")

// A fixture is a text archive of a data directory, with a backup of it and what the API said of it then.
const (
	dumpEntry   = "libretto.sql"
	backupEntry = "backup"
	dataPrefix  = "data/"
	replyPrefix = "GET "
	encoded     = ".base64"
)

// TestEveryFormatOpensWhole has a fixture for each migration. Only -update changes one, and only the newest.
func TestEveryFormatOpensWhole(t *testing.T) {
	t.Parallel()
	migrations, _ := filepath.Glob(filepath.Join(harness.Root(), "server/internal/store/migrations/*.sql"))
	if len(migrations) == 0 {
		t.Fatal("there is no migration")
	}
	for i, migration := range migrations {
		format, _, _ := strings.Cut(filepath.Base(migration), "_")
		t.Run(format, func(t *testing.T) {
			name := filepath.Join("testdata", "format-"+format+".txtar")
			if *update && i == len(migrations)-1 {
				must(t, os.MkdirAll("testdata", 0o750), os.WriteFile(name, txtar.Format(makeFixture(t)), 0o600))
			}
			fixture, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatalf("%v; the command that makes it is in docs/formats.md", err)
			}
			directory, backup := unpackFixture(t, fixture)
			wantWhole(directory, fixture)
			restored := onPostgres(t)
			restored.run(0, "restore --take-over "+backup)
			wantWhole(restored, fixture)
		})
	}
}

func contentOf(t testing.TB, f txtar.File) (name string, data []byte) {
	name, isEncoded := strings.CutSuffix(f.Name, encoded)
	if !isEncoded {
		return name, f.Data
	}
	data, err := base64.StdEncoding.DecodeString(string(f.Data))
	must(t, err)
	return name, data
}

func openDatabase(p place) *sql.DB {
	db, err := sql.Open("sqlite3", filepath.Join(p.data, "libretto.db"))
	must(p.t, err)
	return db
}

func unpackFixture(t *testing.T, fixture *txtar.Archive) (p place, backup string) {
	p = newPlace(t)
	for _, f := range fixture.Files {
		name, data := contentOf(t, f)
		if inside, ok := strings.CutPrefix(name, dataPrefix); ok {
			must(t, os.MkdirAll(filepath.Join(p.data, filepath.Dir(inside)), 0o700))
			write(t, p.data, inside, string(data))
		} else if name == dumpEntry {
			db := openDatabase(p)
			_, err := db.ExecContext(t.Context(), "PRAGMA journal_mode = WAL; BEGIN;"+string(data)+"COMMIT")
			must(t, err, db.Close())
		} else if name == backupEntry {
			backup = write(t, t.TempDir(), name, string(data))
		}
	}
	return p, backup
}

// wantWhole checks that the API says all that it said, and that the deployments can still be changed and destroyed.
func wantWhole(p place, fixture *txtar.Archive) {
	t := p.t
	server, u := p.serve()
	wantBusyToGoOn(t, u)
	for _, f := range fixture.Files {
		name, want := contentOf(t, f)
		if path, ok := strings.CutPrefix(name, replyPrefix); ok {
			var before, now any
			got := download(t, u, path)
			if json.Unmarshal(want, &before) != nil || json.Unmarshal(got, &now) != nil {
				before, now = string(want), string(got)
			}
			if !holds(now, before) {
				t.Errorf("%s gives %s\nwant %s", path, got, want)
			}
		}
	}
	harness.Ask[any](u, "POST", "session", object{"name": "designer", "password": harness.Password})
	server.Terminate(func() {})
	p.run(0, "plan busy --allow exec --json", `"changes": []`)
	p.run(0, "destroy busy --yes --allow exec")
	p.run(0, "plan seeker "+write(t, t.TempDir(), "seeker.yaml", seekerDesign), ":rack")
	p.run(0, "inventory remove rack")
	p.run(0, "plan kept --allow exec --json", `"changes": []`)
	p.run(0, "apply kept --yes --allow exec --input v=3")
	p.run(0, "apply kept --yes --allow exec --revert 1")
	p.run(0, "destroy kept --yes --allow exec")
}

// holds reports whether a JSON value is another, but for keys that have been added.
func holds(now, before any) bool {
	switch before := before.(type) {
	case object:
		now, ok := now.(object)
		for key, value := range before {
			ok = ok && holds(now[key], value)
		}
		return ok
	case []any:
		now, ok := now.([]any)
		ok = ok && len(now) == len(before)
		for i := range before {
			ok = ok && holds(now[i], before[i])
		}
		return ok
	}
	return fmt.Sprint(now) == fmt.Sprint(before)
}
