// Package cluster_test runs several servers on one PostgreSQL database, and does them harm.
package cluster_test

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"libretto/e2e/harness"
	"libretto/server/pgtest"
)

// cache is that of all data directories, so that each plugin is compiled once.
var cache string

func TestMain(m *testing.M) {
	var err error
	if cache, err = os.MkdirTemp("", "libretto-cache-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

// A cluster is a database, a storage, and servers that share nothing else but the key.
type cluster struct {
	*testing.T
	postgres          *pgtest.Server
	database, storage string
	first             *harness.Server
	admin             *harness.User
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{T: t, storage: t.TempDir()}
	var err error
	c.postgres, err = pgtest.New()
	c.must(err)
	t.Cleanup(func() { c.must(c.postgres.Close()) })
	c.database, err = c.postgres.NewDatabase()
	c.must(err)
	return c
}

func (c *cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// A member is a server, with the administrator as its caller.
type member struct {
	*harness.Server
	user *harness.User
}

// dataDir makes a data directory with the key, once there is one.
func (c *cluster) dataDir() string {
	dir := c.TempDir()
	c.must(os.Symlink(cache, filepath.Join(dir, "cache")))
	if c.first != nil {
		key, err := os.ReadFile(filepath.Join(c.first.Data, "secret.key"))
		c.must(errors.Join(err, os.WriteFile(filepath.Join(dir, "secret.key"), key, 0o600)))
	}
	return dir
}

func (c *cluster) serve(name string, flags ...string) member {
	s := harness.ServeAt(c.T, c.dataDir(), append([]string{"--database", c.database, "--storage", c.storage, "--server-name", name}, flags...)...)
	if c.first == nil {
		c.first, c.admin = s, s.Administrator()
	}
	return member{s, c.admin.At(s)}
}

// count asks the database for a number.
func (c *cluster) count(query string, args ...any) (n int) {
	c.Helper()
	db, err := pgx.Connect(c.Context(), c.database)
	c.must(err)
	defer db.Close(c.Context())
	c.must(db.QueryRow(c.Context(), query, args...).Scan(&n))
	return n
}

// runsOn counts the deployments whose lease a server has.
func (c *cluster) runsOn(server string) int {
	return c.count(`SELECT COUNT(*) FROM leases l JOIN servers s ON s.id = l.server_id WHERE s.name = $1`, server)
}

func (c *cluster) await(what string, holds func() bool) {
	c.Helper()
	harness.AwaitLong(c, "the time when "+what, holds)
}

func (c *cluster) awaitRuns() {
	c.Helper()
	c.await("all runs have ended", func() bool {
		return c.count(`SELECT (SELECT COUNT(*) FROM runs WHERE finished IS NULL) + (SELECT COUNT(*) FROM notifications)`) == 0
	})
}

const header = "tosca_definitions_version: tosca_2_0\nimports: [ profile: 'libretto:1.0' ]\n"

type (
	object     = map[string]any
	identified struct{ ID string }
)

// project imports a service with more files, given as names and texts, and returns its id.
func (c *cluster) project(m member, service string, files ...string) string {
	var archive bytes.Buffer
	out := tar.NewWriter(&archive)
	for files = append(files, "service.yaml", header+service); len(files) > 0; files = files[2:] {
		c.must(out.WriteHeader(&tar.Header{Name: files[0], Size: int64(len(files[1])), Mode: 0o644}))
		_, err := out.Write([]byte(files[1]))
		c.must(err)
	}
	c.must(out.Close())
	return harness.Ask[identified](m.user, "POST", "projects/import", archive.Bytes()).ID
}

// deploy plans at one server and applies at another, and returns the deployment's id.
func deploy(planner, applier member, request object) string {
	plan := harness.Ask[identified](planner.user, "POST", "plans", request)
	return harness.Ask[identified](applier.user, "POST", "plans/"+plan.ID+"/apply", object{}).ID
}

func (c *cluster) wantStatus(m member, id, want string) {
	c.Helper()
	got := harness.Ask[struct {
		Name, Status string
		Run          struct{ Error string }
	}](m.user, "GET", "deployments/"+id, nil)
	if got.Status != want {
		c.Errorf("%s is %s, not %s: %s", got.Name, got.Status, want, got.Run.Error)
	}
}

func (c *cluster) wantFile(m member, id, path, want string) {
	c.Helper()
	if status, got := m.user.Send("GET", "deployments/"+id+"/file?path="+path, nil); status != http.StatusOK || string(got) != want {
		c.Errorf("%s gave %d and %.100q, not %.100q", path, status, got, want)
	}
}

type event struct {
	Time time.Time
	Step struct{ Node, Status string }
	End  struct{ Status string }
}

// follow reads a run's log to its end.
func (c *cluster) follow(m member, id string) (events []event) {
	_, stream := m.user.Send("GET", "deployments/"+id+"/events", nil)
	for line := range strings.Lines(string(stream)) {
		if data, isData := strings.CutPrefix(line, "data: "); isData {
			events = append(events, event{})
			c.must(json.Unmarshal([]byte(data), &events[len(events)-1]))
		}
	}
	return events
}
