package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"libretto/core/csar"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func configAt(t *testing.T, dir string) Config {
	return Config{Dir: dir, Database: pgtest.Database(t, dir)}
}

func openAt(t *testing.T, dir string) *Store {
	s, err := Open(t.Context(), configAt(t, dir))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func emptyProject(t *testing.T, s *Store) wire.Project {
	owner, err := s.Owner(t.Context())
	must(t, err)
	d := s.NewDraft()
	defer d.Discard()
	must(t, d.StartEmpty())
	project, err := s.CreateProject(t.Context(), owner.User.ID, owner.Teams[0].ID, "test", d)
	must(t, err)
	return project
}

func countBlobs(t *testing.T, dir string) int {
	names, err := filepath.Glob(filepath.Join(dir, "blobs", "*", "*"))
	must(t, err)
	return len(names)
}

func TestDatabaseIsDurableAndPrivate(t *testing.T) {
	pgtest.OnlySQLite(t)
	dir := filepath.Join(t.TempDir(), "odd name?#%")
	s := openAt(t, dir)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		if must(t, s.writer.QueryRowContext(t.Context(), "PRAGMA "+pragma).Scan(&got)); got != want {
			t.Errorf("%s is %s", pragma, got)
		}
	}
	info, err := os.Stat(filepath.Join(dir, "libretto.db-wal"))
	if must(t, err); info.Mode().Perm() != 0o600 {
		t.Errorf("the log has mode %v", info.Mode())
	}
}

func TestPlaceholdersMayComeInAnyOrder(t *testing.T) {
	var got string
	must(t, openAt(t, t.TempDir()).read.row(t.Context(), `SELECT $2 || $1 || $2`, "a", "b").Scan(&got))
	if got != "bab" {
		t.Errorf("got %q", got)
	}
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir)
	must(t, s.conn(s.writer).exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
	must(t, s.Close())
	before, _ := os.ReadFile(filepath.Join(dir, "libretto.db")) // none on PostgreSQL

	if _, err := Open(t.Context(), configAt(t, dir)); err == nil || !strings.Contains(err.Error(), "newer Libretto") {
		t.Errorf("got %v", err)
	}
	if after, err := os.ReadFile(filepath.Join(dir, "libretto.db")); !bytes.Equal(before, after) {
		t.Errorf("the database has changed: %v", err)
	}
}

// Stores that share only their directory stand for separate processes.
func TestOneOfRacingSavesWins(t *testing.T) {
	dir := t.TempDir()
	stores, errs := make([]*Store, 6), make([]error, 6)
	var group sync.WaitGroup
	for i := range stores {
		group.Go(func() {
			if stores[i], errs[i] = Open(t.Context(), configAt(t, dir)); errs[i] == nil {
				_, errs[i] = stores[i].Owner(t.Context())
			}
		})
	}
	group.Wait()
	must(t, errors.Join(errs...))

	project := emptyProject(t, stores[0])
	for i, s := range stores {
		defer s.Close()
		group.Go(func() {
			change := wire.FileChange{Path: "winner", Text: new(strings.Repeat("x", i))}
			_, errs[i] = s.Save(t.Context(), ownerID, project, wire.Save{Base: 1, Changes: []wire.FileChange{change}})
		})
	}
	group.Wait()
	winner := slices.Index(errs, nil)
	for i, err := range errs {
		if i != winner && !errors.Is(err, ErrStale) {
			t.Errorf("save %d gave %v", i, err)
		}
	}
	tree, err := stores[0].ProjectTree(t.Context(), project.ID, 2)
	if must(t, err); tree.Files[1].Size != int64(winner) {
		t.Errorf("save %d won, but the tree is %+v", winner, tree.Files)
	}
}

func TestLargeContentsLieOutsideTheDatabaseOnce(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir)
	large := strings.Repeat("x", maxSmallSize+1)

	d := s.NewDraft()
	must(t, errors.Join(d.Add("a", false, strings.NewReader(large)), d.Add("b", false, strings.NewReader(large))))
	if d.Discard(); countBlobs(t, dir) != 0 {
		t.Error("a discarded draft has left files")
	}

	project := emptyProject(t, s)
	for _, content := range []string{large, large, "", "small"} {
		upload, err := s.Upload(t.Context(), project.ID, strings.NewReader(content))
		must(t, err)
		r, err := s.OpenContent(t.Context(), upload.Digest)
		must(t, err)
		got, err := io.ReadAll(r)
		if must(t, errors.Join(err, r.Close())); string(got) != content {
			t.Errorf("%d bytes came back as %d", len(content), len(got))
		}
	}
	if countBlobs(t, dir) != 1 {
		t.Errorf("there are %d blobs", countBlobs(t, dir))
	}
}

func TestDeletingAProjectFreesWhatOnlyItHas(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	s := openAt(t, dir)
	large := strings.Repeat("x", maxSmallSize+1)
	first, second := emptyProject(t, s), emptyProject(t, s)
	for _, project := range []wire.Project{first, second} {
		_, err := s.Save(ctx, ownerID, project, wire.Save{Base: 1, Changes: []wire.FileChange{
			{Path: "shared", Text: &large}, {Path: "own", Text: new(large + project.ID)},
		}})
		must(t, err)
	}
	_, err := s.Upload(ctx, first.ID, strings.NewReader(large+"never saved"))
	must(t, err)

	must(t, s.DeleteProject(ctx, first.ID))
	if n := countBlobs(t, dir); n != 2 {
		t.Errorf("%d blobs are left for the other project's two", n)
	}
	for revision := range int64(2) {
		tree, err := s.ProjectTree(ctx, second.ID, revision+1)
		must(t, err)
		must(t, s.Package(ctx, tree).Write(io.Discard, csar.Tar))
	}

	must(t, s.DeleteProject(ctx, second.ID))
	var rows int
	must(t, s.read.row(ctx, `SELECT (SELECT count(*) FROM contents) + (SELECT count(*) FROM trees)`).Scan(&rows))
	if n := countBlobs(t, dir); rows > 0 || n > 0 {
		t.Errorf("%d rows and %d blobs are left", rows, n)
	}
}

func TestADeploymentsTreeOutlivesItsProject(t *testing.T) {
	s, ctx := openAt(t, t.TempDir()), t.Context()
	project := emptyProject(t, s)
	tree, err := s.ProjectTree(ctx, project.ID, 1)
	must(t, err)
	must(t, s.conn(s.writer).exec(ctx, `INSERT INTO plans (id, team_id, name, deployment_id, serial, revision, tree_id, destroy, sealed, applied, created)
		VALUES ('p', $1, 'd', '', 0, 1, $2, FALSE, '', FALSE, 0)`, MainTeam, tree.ID))
	must(t, s.DeleteProject(ctx, project.ID))
	tree, err = s.Tree(ctx, tree.ID)
	must(t, err)
	must(t, s.Package(ctx, tree).Write(io.Discard, csar.Tar))
}

func TestTokens(t *testing.T) {
	s, ctx := openAt(t, t.TempDir()), t.Context()
	owner, err := s.Owner(ctx)
	must(t, err)
	link, err := s.NewLink(ctx, owner.User.ID)
	must(t, err)
	session, _, err := s.StartSession(ctx, owner.User.ID, Entrance{})
	must(t, err)
	if _, err := s.LinkHolder(ctx, session.Token); !errors.Is(err, ErrNotFound) {
		t.Errorf("a session renews itself: %v", err)
	}

	_, err = s.NewLink(ctx, owner.User.ID)
	must(t, err)
	if _, err := s.LinkHolder(ctx, link); !errors.Is(err, ErrNotFound) {
		t.Errorf("an earlier link still works: %v", err)
	}
	if account, err := s.Authenticate(ctx, session.Token, ""); err != nil || account.User.ID != owner.User.ID {
		t.Errorf("a new link has ended a session: %v", err)
	}

	must(t, s.conn(s.writer).exec(ctx, `UPDATE tokens SET expires = $1`, now()))
	if _, err := s.Authenticate(ctx, session.Token, ""); !errors.Is(err, ErrNotFound) {
		t.Errorf("an expired session works: %v", err)
	}
}
