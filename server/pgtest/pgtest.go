// Package pgtest runs tests on both SQLite and PostgreSQL, which it starts when a test first needs it.
package pgtest

import (
	"fmt"
	"os"
	"sync"
	"testing"
)

var (
	onPostgres bool

	mu        sync.Mutex
	server    *Server
	databases = map[string]string{}
)

// Main is the TestMain of a package whose tests run twice: on SQLite, and then on PostgreSQL.
// LIBRETTO_TEST_DATABASE=sqlite or =postgres picks one.
func Main(m *testing.M) {
	status, only := 0, os.Getenv("LIBRETTO_TEST_DATABASE")
	if only != "postgres" {
		status = m.Run()
	}
	if onPostgres = true; status == 0 && only != "sqlite" {
		if status = m.Run(); status != 0 {
			fmt.Println("That was on PostgreSQL.")
		}
	}
	if server != nil {
		_ = server.Close() // only a temporary folder could stay
	}
	os.Exit(status)
}

// Database returns what store.Config needs beside a data directory: nothing on SQLite, and on PostgreSQL
// the URL of a database, which is the same for the same directory.
func Database(t testing.TB, dir string) string {
	if !onPostgres {
		return ""
	}
	mu.Lock()
	defer mu.Unlock()
	var err error
	if server == nil {
		server, err = New()
	}
	if err == nil && databases[dir] == "" {
		databases[dir], err = server.NewDatabase()
	}
	if err != nil {
		t.Fatal(err)
	}
	return databases[dir]
}

// OnlySQLite skips a test on PostgreSQL.
func OnlySQLite(t testing.TB) {
	if onPostgres {
		t.Skip("it is for SQLite")
	}
}

// OnlyPostgres skips a test on SQLite.
func OnlyPostgres(t testing.TB) {
	if !onPostgres {
		t.Skip("it is for PostgreSQL")
	}
}
