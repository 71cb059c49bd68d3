package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"libretto/server/internal/secrets"
)

func openWith(t *testing.T, dir string, keys ...secrets.Key) (*Store, error) {
	config := configAt(t, dir)
	config.Keys = keys
	s, err := Open(t.Context(), config)
	if err == nil {
		t.Cleanup(func() { _ = s.Close() })
	}
	return s, err
}

func TestAfterARotationTheOldKeyOpensNothingNew(t *testing.T) {
	dir, old, next := t.TempDir(), secrets.NewKey(), secrets.NewKey()
	s, err := openWith(t, dir, old)
	must(t, err)
	var wrapped []byte
	must(t, s.read.row(t.Context(), `SELECT sealed FROM installation`).Scan(&wrapped))
	oldBox, earlier := s.Box(), s.Box().SealBytes([]byte("earlier"))
	must(t, errors.Join(s.Rotate(t.Context(), Rotation{To: &next}), s.Close()))

	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, name := range names {
		if data, _ := os.ReadFile(name); bytes.Contains(data, wrapped) || filepath.Base(name) == secrets.KeyFile {
			t.Errorf("%s gives the data keys away", name)
		}
	}
	if _, err := openWith(t, dir, old); !errors.Is(err, secrets.ErrWrongKey) {
		t.Errorf("with the old key: %v", err)
	}
	s, err = openWith(t, dir, old, next)
	must(t, err)
	if plain, err := s.Box().UnsealBytes(earlier); string(plain) != "earlier" {
		t.Errorf("what was stored is lost: %v", err)
	}
	if _, err := oldBox.UnsealBytes(s.Box().SealBytes(nil)); err == nil {
		t.Error("the old data key is still in use")
	}
}

func TestOnlyALiveRotationRunsBesideAServer(t *testing.T) {
	dir, key, next := t.TempDir(), secrets.NewKey(), secrets.NewKey()
	config := configAt(t, dir)
	if config.Keys = (secrets.Keys{key}); config.Database != "" { // on another machine
		config.Dir, config.Storage = t.TempDir(), filepath.Join(dir, blobsFolder)
	}
	server, err := Open(t.Context(), config)
	must(t, err)
	defer server.Close()
	s, err := openWith(t, dir, key)
	must(t, err)
	if err := s.Rotate(t.Context(), Rotation{To: &next}); !errors.Is(err, ErrInUse) {
		t.Fatalf("got %v", err)
	}
	must(t, errors.Join(s.Rotate(t.Context(), Rotation{To: &next, Live: true}), s.Close()))
	restarted, err := openWith(t, dir, next)
	must(t, err)
	_, err = server.Box().UnsealBytes(restarted.Box().SealBytes(nil))
	must(t, err)
}

func TestARotationThatIsNotCommittedLeavesAKeyThatOpens(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir)
	old, _ := s.Key()
	crash := errors.New("a crash")
	if err := s.write(t.Context(), func(tx conn) error { return errors.Join(s.rewrap(t.Context(), tx, Rotation{}), crash) }); !errors.Is(err, crash) {
		t.Fatal(err)
	}
	must(t, s.Close())
	s = openAt(t, dir)
	must(t, errors.Join(s.Rotate(t.Context(), Rotation{}), s.Close()))
	keys, err := secrets.ReadKeys(filepath.Join(dir, secrets.KeyFile))
	if key, _ := openAt(t, dir).Key(); err != nil || key != keys[0] || key == old || !slices.Contains(keys, old) {
		t.Errorf("the file has %d keys: %v", len(keys), err)
	}
}

func TestEveryColumnCanBeRestored(t *testing.T) {
	tables, err := schemaOf(t.Context(), newestFormat)
	must(t, err)
	r := Restoration{store: &Store{}}
	for _, table := range tables {
		for _, c := range table.columns {
			if _, err := r.value(c, []byte("1")); err != nil {
				t.Errorf("%s: %v", table.name, err)
			}
		}
	}
}

func TestABackupIsRefusedIfItsKeyIsReplacedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir)
	format, err := s.Format(t.Context())
	must(t, errors.Join(err, openAt(t, dir).Rotate(t.Context(), Rotation{Live: true})))
	snapshot, err := s.Snapshot(t.Context(), format, func(map[string]int64) {})
	if !errors.Is(err, secrets.ErrWrongKey) {
		t.Errorf("got %v", errors.Join(err, snapshot.Close()))
	}
}
