package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"libretto/server/internal/store"
)

// placeFlags say what is kept outside the data directory.
type placeFlags struct{ database, storage string }

func (f *placeFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&f.database, "database", "", "use the PostgreSQL database at `URL`, which several servers can share (default $LIBRETTO_DATABASE, or else SQLite)")
	flags.StringVar(&f.storage, "storage", "", "keep large files in `PLACE`, a directory or s3://BUCKET/PREFIX (default $LIBRETTO_STORAGE, or else the data directory)")
}

func (f *placeFlags) config(dir string) store.Config {
	return store.Config{Dir: dir, Database: cmp.Or(f.database, os.Getenv("LIBRETTO_DATABASE")), Storage: cmp.Or(f.storage, os.Getenv("LIBRETTO_STORAGE"))}
}
