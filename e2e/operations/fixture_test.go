package operations_test

import (
	"archive/tar"
	"bytes"
	"database/sql"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"libretto/e2e/harness"
)

// populate stores something of each kind, and gives the paths of the API that show it.
func populate(t *testing.T, p place, server *harness.Server, u *harness.User) []string {
	designer := server.AddUser("designer", "designer", "Main", "Others")
	db := openDatabase(p) // in place of a provider
	_, err := db.ExecContext(t.Context(), `INSERT INTO identities (issuer, subject, user_id) VALUES ('https://id.example.com', '1', ?)`, designer.ID)
	must(t, err, db.Close())
	harness.Ask[any](designer, "POST", "account/tokens", object{"name": "scripts", "days": 1})
	harness.Ask[any](u, "PUT", "environments/staging", object{"name": "staging", "teams": []string{"main"}, "credentials": []object{{"name": "c", "value": password}}})
	harness.Ask[any](u, "POST", "inventory", object{"name": "rack", "types": []string{"Rack"},
		"properties": object{"pin": password, "region": "north", "units": 42, "room": "2 GB", "lit": true}, "secrets": []string{"pin"}})

	// Past 32 MiB, even an archive's small files become blobs. One of those stays when its project goes.
	var filler bytes.Buffer
	archive := tar.NewWriter(&filler)
	add := func(name string, content []byte) {
		must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		_, err := archive.Write(content)
		must(t, err)
	}
	for i := range 32 {
		add(fmt.Sprint(i), make([]byte, 1<<20))
	}
	add("service.yaml", []byte(design))
	must(t, archive.Close())
	scaffold := harness.Ask[created](u, "POST", "projects/import?filename=a.tar", filler.Bytes()).ID
	project := newProject(designer)
	harness.Ask[any](u, "DELETE", "projects/"+scaffold, nil)
	harness.Ask[any](designer, "POST", "projects/"+project+"/publication", object{"notes": "the first"})

	var id string
	for _, v := range []string{"1", "2"} {
		id = launch(designer, "kept", project, v)
		awaitReady(t, u, id)
	}
	leaveBusy(p, u)
	u.Send("POST", "session", object{"name": "stranger", "password": "wrong"})
	paths := []string{"teams", "users/" + designer.ID, "environments", "inventory", "catalog", "projects", "deployments?project=" + project, "audit?search=staging"}
	for _, path := range []string{"/revisions", "/tree?revision=1", "/tree", "/file?path=service.yaml"} {
		paths = append(paths, "projects/"+project+path)
	}
	for _, path := range []string{"", "/runs", "/runs/1", "/runs/2/events", "/output?name=password", "/file?path=v"} {
		paths = append(paths, "deployments/"+id+path)
	}
	return paths
}

func makeFixture(t *testing.T) *txtar.Archive {
	fixture := &txtar.Archive{Comment: []byte("Written by TestEveryFormatOpensWhole. The key and the passwords are for this test alone.\n")}
	add := func(name string, data []byte) {
		if !utf8.Valid(data) || !bytes.HasSuffix(data, []byte("\n")) {
			lines := slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, data), 120))
			name, data = name+encoded, bytes.Join(lines, []byte("\n"))
		}
		fixture.Files = append(fixture.Files, txtar.File{Name: name, Data: data})
	}
	p := newPlace(t)
	server, u := p.serve()
	for _, path := range populate(t, p, server, u) {
		add(replyPrefix+path, download(t, u, path))
	}
	server.Terminate(func() {})
	must(t, os.RemoveAll(p.data+"/cache"))
	add(dumpEntry, dump(p))
	must(t, fs.WalkDir(os.DirFS(p.data), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "libretto.db") && !strings.HasSuffix(name, ".lock") {
			var data []byte
			data, err = os.ReadFile(p.data + "/" + name)
			add(dataPrefix+name, data)
		}
		return err
	}))
	if blobs, _ := fs.Glob(os.DirFS(p.data), "blobs/*/*"); len(blobs) != 1 {
		t.Fatalf("the blobs are %q", blobs)
	}
	backup, err := p.command("backup -o -").Output()
	must(t, err)
	add(backupEntry, backup)
	return fixture
}

var onlyInPostgres = []string{"servers", "leases", "workspaces", "workspace_files"}

// dump gives the SQL that makes the database again.
func dump(p place) []byte {
	db := openDatabase(p)
	defer db.Close()
	statements := texts(p.t, db, `SELECT sql || ';' FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'`)
	for _, table := range texts(p.t, db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`) {
		values := strings.Join(texts(p.t, db, `SELECT 'quote("' || name || '")' FROM pragma_table_info('`+table+`')`), ` || ', ' || `)
		rows := texts(p.t, db, `SELECT 'INSERT INTO `+table+` VALUES (' || `+values+` || ');' FROM `+table)
		if len(rows) == 0 && !slices.Contains(onlyInPostgres, table) {
			p.t.Errorf("populate stores nothing in %s", table)
		}
		statements = append(statements, rows...)
	}
	return []byte(strings.Join(statements, "\n") + "\n")
}

func texts(t testing.TB, db *sql.DB, query string) (all []string) {
	rows, err := db.QueryContext(t.Context(), query)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		all = append(all, "")
		must(t, rows.Scan(&all[len(all)-1]))
	}
	must(t, rows.Err())
	return all
}
