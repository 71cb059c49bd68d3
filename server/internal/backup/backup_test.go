package backup

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func newConfig(t *testing.T) store.Config {
	dir := filepath.Join(t.TempDir(), "new", "data")
	return store.Config{Dir: dir, Database: pgtest.Database(t, dir)}
}

func open(t *testing.T, config store.Config) *store.Store {
	st, err := store.Open(t.Context(), config)
	must(t, err)
	t.Cleanup(func() { _ = st.Close() })
	return st
}

// A sample is a store with a project that has a large file, and a deployment that has a folder.
type sample struct {
	*store.Store
	project wire.Project
	run     store.Run
	large   []byte
	folder  string
}

func newSample(t *testing.T, config store.Config) sample {
	s := sample{Store: open(t, config), large: make([]byte, 1<<20+1)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(s.large)
	owner, err := s.Owner(t.Context())
	d := s.NewDraft()
	defer d.Discard()
	must(t, err, d.StartEmpty(), d.Add("large", false, bytes.NewReader(s.large)), d.Add("empty", true, strings.NewReader("")))
	s.project, err = s.CreateProject(t.Context(), owner.User.ID, store.MainTeam, "Größe", d)
	small := s.NewDraft()
	must(t, err, small.StartEmpty())
	s.run, err = s.StartRun(t.Context(), store.Start{Order: store.Order{Team: store.MainTeam, Name: "d", Kind: wire.RunApply, Draft: small, Sealed: []byte{}}})
	s.folder = filepath.Join(s.Dir(), foldersEntry, s.run.Deployment)
	must(t, err, os.MkdirAll(s.folder, 0o700))
	return s
}

func (s sample) backup(t *testing.T, withKey bool) []byte {
	var out bytes.Buffer
	_, err := Write(t.Context(), &out, s.Store, withKey)
	must(t, err)
	return out.Bytes()
}

func restore(t *testing.T, data []byte, config store.Config) error {
	_, err := Restore(t.Context(), bytes.NewReader(data), config, true, wire.AuditEntry{Action: "restore"})
	return err
}

func (s sample) wantLargeFileIn(t *testing.T, st *store.Store) {
	tree, err := st.ProjectTree(t.Context(), s.project.ID, 1)
	must(t, err)
	content, err := st.OpenContent(t.Context(), tree.Files[1].Digest)
	must(t, err)
	defer content.Close()
	if data, err := io.ReadAll(content); !bytes.Equal(data, s.large) {
		t.Errorf("the large file differs: %v", err)
	}
}

// rowsOf lists every row but the installation's and the audit log's, without the folder of the blobs.
func rowsOf(t *testing.T, st *store.Store) (all []string) {
	format, err := st.Format(t.Context())
	must(t, err)
	snapshot, err := st.Snapshot(t.Context(), format, func(map[string]int64) {})
	must(t, err)
	must(t, snapshot.EachRows(t.Context(), func(rows store.Rows) error {
		for _, row := range rows.Values {
			if i := slices.Index(rows.Columns, "blob"); i >= 0 && row[i] != nil {
				row[i] = row[i][bytes.IndexByte(row[i], '/'):]
			}
			if rows.Table != "installation" && rows.Table != "audit" {
				all = append(all, fmt.Sprintf("%s %#v", rows.Table, row))
			}
		}
		return nil
	}), snapshot.Close())
	slices.Sort(all)
	return all
}

func TestRowsSurviveAMoveEachWay(t *testing.T) {
	s := newSample(t, store.Config{Dir: t.TempDir()})
	for i := range 1000 { // several parts
		must(t, s.Journal(t.Context(), s.run, store.JournalEntry{Records: map[string][]byte{fmt.Sprint(i): s.large[i : 2*i]}}))
	}
	want, moved := rowsOf(t, s.Store), s
	for _, config := range []store.Config{newConfig(t), {Dir: t.TempDir()}} {
		must(t, restore(t, moved.backup(t, true), config))
		if moved.Store = open(t, config); !slices.Equal(rowsOf(t, moved.Store), want) {
			t.Errorf("the rows differ in %+v", config)
		}
		s.wantLargeFileIn(t, moved.Store)
	}
}

func listing(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	must(t, filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.Mode()&fs.ModeNamedPipe != 0 {
			return err
		}
		text, err := os.Readlink(name)
		if stat := info.Sys().(*syscall.Stat_t); err != nil {
			data, _ := os.ReadFile(name)
			text = fmt.Sprint(info.Mode(), stat.Uid, stat.Nlink, info.ModTime().UnixNano(), string(data))
		}
		all[strings.TrimPrefix(name, dir)] = strings.Replace(text, dir, "DIR", 1)
		return nil
	}))
	return all
}

func TestFoldersKeepTheirModesAndLinks(t *testing.T) {
	s, outside := newSample(t, newConfig(t)), filepath.Join(t.TempDir(), "outside")
	at := func(name string) string { return filepath.Join(s.folder, name) }
	must(t, os.WriteFile(outside, []byte("not ours"), 0o600), os.Mkdir(at("locked"), 0o700), os.Mkdir(at("empty"), 0o700),
		os.WriteFile(at("locked/run"), []byte("#!"), 0o600), os.Chmod(at("locked/run"), 0o751|fs.ModeSetgid), os.Link(at("locked/run"), at("twin")),
		os.WriteFile(at("odd \xff\n"+strings.Repeat("long", 40)), nil, 0o400), os.Chtimes(at("twin"), time.Time{}, time.Unix(1e9, 5)),
		os.Symlink("locked/run", at("relative")), os.Symlink(at("twin"), at("absolute")), os.Symlink(outside, at("out")), os.Symlink("none", at("dangling")),
		syscall.Mkfifo(at("pipe"), 0o600), os.Chmod(at("locked"), 0o500))
	if os.Geteuid() == 0 {
		must(t, os.Chown(at("empty"), 4321, 4321))
	}
	config := newConfig(t)
	must(t, restore(t, s.backup(t, true), config))
	copied := filepath.Join(config.Dir, foldersEntry, s.run.Deployment)
	if got, want := listing(t, copied), listing(t, s.folder); !maps.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	must(t, os.Chmod(at("locked"), 0o700), os.Chmod(copied+"/locked", 0o700))
}

// A tripwire does something once so much has been written.
type tripwire struct {
	bytes.Buffer
	after int
	do    func()
}

func (w *tripwire) Write(p []byte) (int, error) {
	if w.do != nil && w.Len() > w.after {
		w.do()
		w.do = nil
	}
	return w.Buffer.Write(p)
}

func TestAFolderThatChangesIsCopiedAgain(t *testing.T) {
	s := newSample(t, newConfig(t))
	must(t, os.WriteFile(s.folder+"/a-before", nil, 0o600))
	for i := range 8 {
		_, _ = rand.NewChaCha8([32]byte{1, byte(i)}).Read(s.large)
		must(t, os.WriteFile(fmt.Sprint(s.folder, "/b", i), s.large, 0o600))
	}
	out := &tripwire{after: 1 << 10, do: func() {
		must(t, os.Rename(s.folder+"/a-before", s.folder+"/a-after"), s.Journal(t.Context(), s.run, store.JournalEntry{}))
	}}
	summary, err := Write(t.Context(), out, s.Store, true)
	config := newConfig(t)
	must(t, err, restore(t, out.Bytes(), config))
	if names, _ := filepath.Glob(config.Dir + "/*/*/a-*"); len(names) != 1 || filepath.Base(names[0]) != "a-after" {
		t.Errorf("it holds %q, and calls %q unsettled", names, summary.Unsettled)
	}
}

func TestASnapshotKeepsTheFilesOfWhatIsDeleted(t *testing.T) {
	config := newConfig(t)
	s, blobs := newSample(t, config), 0
	format, err := s.Format(t.Context())
	must(t, err)
	snapshot, err := s.Snapshot(t.Context(), format, func(map[string]int64) {})
	must(t, err, open(t, config).DeleteProject(t.Context(), s.project.ID))
	must(t, snapshot.EachBlob(t.Context(), func(string, io.ReadSeeker) error { blobs++; return nil }), snapshot.Close())
	if blobs != 1 {
		t.Errorf("it has %d blobs", blobs)
	}
}

func TestACopyInTheSameStorageLeavesTheOriginalAlone(t *testing.T) {
	original, config := newConfig(t), newConfig(t)
	original.Storage = t.TempDir()
	config.Storage = original.Storage
	s := newSample(t, original)
	must(t, restore(t, s.backup(t, true), config))
	must(t, open(t, config).DeleteProject(t.Context(), s.project.ID))
	s.wantLargeFileIn(t, s.Store)
}

func forge(t *testing.T, format int64, entries ...*tar.Header) []byte {
	var out bytes.Buffer
	must(t, seal(&out, secrets.NewKey(), true, func(raw io.Writer) error {
		w := writer{archive: tar.NewWriter(raw)}
		must(t, w.document(manifestEntry, Manifest{Format: format}))
		for _, h := range entries {
			must(t, w.archive.WriteHeader(h))
		}
		return w.archive.Close()
	}))
	return out.Bytes()
}

func TestAFailedRestoreLeavesNothing(t *testing.T) {
	s, config, outside := newSample(t, newConfig(t)), newConfig(t), t.TempDir()
	config.Storage = outside
	whole := s.backup(t, true)
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2]++
	format, _ := s.Format(t.Context())
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a backup"},
		{s.large, "not a backup"},
		{whole[:40], "cut short"},
		{whole[:len(whole)/2], "cut short"},
		{whole[:len(whole)-1], "cut short"},
		{flipped, "damaged"},
		{s.backup(t, false), "does not hold its key"},
		{bytes.Replace(whole, []byte("layout 1"), []byte("layout 2"), 1), "newer Libretto"},
		{forge(t, format+1), "newer Libretto"},
		{forge(t, format, &tar.Header{Name: "deployments/../x"}), "escapes"},
		{forge(t, format, &tar.Header{Name: "deployments/l", Typeflag: tar.TypeSymlink, Linkname: outside}, &tar.Header{Name: "deployments/l/x"}), "escapes"},
		{forge(t, format, &tar.Header{Name: "blobs/../x"}), "not the name of a blob"},
	} {
		if err := restore(t, c.data, config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		left, _ := filepath.Glob(outside + "/*")
		if _, err := os.Stat(filepath.Dir(config.Dir)); err == nil || len(left) > 0 {
			t.Fatalf("after %q, the directory is %v, and the storage holds %q", c.want, err, left)
		}
	}
	must(t, restore(t, whole, config))

	before := listing(t, outside)
	again := config
	if config.Database != "" {
		again.Dir = t.TempDir()
	}
	if err := restore(t, whole, again); err == nil || !strings.Contains(err.Error(), "not empty") || !maps.Equal(before, listing(t, outside)) {
		t.Errorf("a second restore: %v", err)
	}
	s.wantLargeFileIn(t, open(t, config))
}

func TestABackupWithoutItsKeyIsUnreadable(t *testing.T) {
	s, config := newSample(t, newConfig(t)), newConfig(t)
	key, _ := s.Key()
	data := s.backup(t, false)
	if bytes.Contains(data, secrets.Keys{key}.Text()[:20]) || bytes.Contains(data, []byte(manifestEntry)) {
		t.Error("it is in the clear")
	}
	config.Keys = secrets.Keys{secrets.NewKey()}
	if err := restore(t, data, config); err == nil || !strings.Contains(err.Error(), "the key does not open it") {
		t.Errorf("with another key: %v", err)
	}
	config.Keys = append(config.Keys, key) // as after a rotation
	must(t, restore(t, data, config))
	config.Keys = config.Keys[:1]
	s.wantLargeFileIn(t, open(t, config))
	if _, err := os.Stat(filepath.Join(config.Dir, secrets.KeyFile)); err == nil {
		t.Error("a supplied key was written down")
	}
}
