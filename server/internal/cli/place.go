package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
)

// placeFlags say what is kept outside the data directory.
type placeFlags struct{ database, storage, keyFile, name string }

func (f *placeFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&f.database, "database", "", "use the PostgreSQL database at `URL`, which several servers can share (default $LIBRETTO_DATABASE, or else SQLite)")
	flags.StringVar(&f.storage, "storage", "", "keep large files in `PLACE`, a directory or s3://BUCKET/PREFIX (default $LIBRETTO_STORAGE, or else the data directory)")
	flags.StringVar(&f.keyFile, "secret-key-file", "", "read the key to what is stored from `FILE` (default $LIBRETTO_SECRET_KEY_FILE, $LIBRETTO_SECRET_KEY, or else secret.key in the data directory)")
	flags.StringVar(&f.name, "server-name", "", "with --database, be the server `NAME`, to which environments are pinned (default $LIBRETTO_SERVER_NAME, or else the host name)")
}

func (f *placeFlags) serverName() (string, error) {
	name := cmp.Or(f.name, os.Getenv("LIBRETTO_SERVER_NAME"))
	if name == "" {
		return os.Hostname()
	}
	name, err := store.CleanName(name)
	if err != nil {
		return "", usagef("--server-name: %w", err)
	}
	return name, nil
}

func (f *placeFlags) config(dir string) store.Config {
	return store.Config{Dir: dir, Database: cmp.Or(f.database, os.Getenv("LIBRETTO_DATABASE")), Storage: cmp.Or(f.storage, os.Getenv("LIBRETTO_STORAGE"))}
}

// suppliedKeys gives the keys that come from outside the data directory, if any do.
func (f *placeFlags) suppliedKeys() (secrets.Keys, error) {
	if name := cmp.Or(f.keyFile, os.Getenv("LIBRETTO_SECRET_KEY_FILE")); name != "" {
		return secrets.ReadKeys(name)
	}
	// One that is set but empty is a secret that failed to arrive, and no reason to make a key.
	text, isSet := os.LookupEnv("LIBRETTO_SECRET_KEY")
	if !isSet {
		return nil, nil
	}
	keys, err := secrets.ParseKeys([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("LIBRETTO_SECRET_KEY: %w", err)
	}
	return keys, nil
}

func (a *app) storeConfig() (store.Config, error) {
	dir, err := a.dataDir()
	config := a.place.config(dir)
	if err == nil {
		config.Keys, err = a.place.suppliedKeys()
	}
	return config, err
}

func (a *app) dataDir() (string, error) {
	if dir := cmp.Or(a.data, os.Getenv("LIBRETTO_DATA")); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "libretto"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("name a data directory with --data or LIBRETTO_DATA: %w", err)
	}
	return filepath.Join(home, ".local", "share", "libretto"), nil
}

// hasStore reports whether opening the store would find one, and not make it.
func (a *app) hasStore() bool {
	dir, err := a.dataDir()
	return err == nil && a.place.config(dir).Exists()
}

// openStore opens the data directory. The caller must close it.
func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	config, err := a.storeConfig()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, config)
}
