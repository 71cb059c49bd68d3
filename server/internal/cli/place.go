package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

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

func (a *app) storeConfig() (store.Config, error) {
	dir, err := a.dataDir()
	config := a.place.config(dir)
	if err == nil {
		config.Keys, err = a.place.suppliedKeys()
	}
	return config, err
}
