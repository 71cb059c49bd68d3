package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"libretto/server/internal/secrets"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) keyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "key",
		Short:   "Make or replace the key that encrypts what is stored",
		Example: "  libretto key rotate",
	}
	command.AddCommand(a.rotateCommand(), &cobra.Command{
		Use:     "new",
		Short:   "Print a new key, for --secret-key-file or LIBRETTO_SECRET_KEY",
		Example: "  (umask 077; libretto key new > libretto.key)",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := a.stdout.Write(secrets.Keys{secrets.NewKey()}.Text())
			return err
		},
	})
	return command
}

func (a *app) rotateCommand() *cobra.Command {
	var to string
	var live bool
	command := &cobra.Command{
		Use:   "rotate",
		Short: "Replace the key",
		Long: `Replace the key, all or nothing. The old one then no longer opens the store.

The key protects data keys, which encrypt the rest. A rotation also starts a new data key, and is
therefore refused while a server runs. With --live it keeps the data key, and servers run on.

Nothing is encrypted again. The old key with an earlier backup gives the earlier data keys, which
read what was stored under them in any copy. So after a leak, change the stored secrets too.`,
		Example: `  libretto key rotate
  libretto key rotate --secret-key-file old.key --to new.key --live`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.rotate(command.Context(), to, live) },
	}
	command.Flags().StringVar(&to, "to", "", "take the new key from `FILE` (by default, make one in the data directory)")
	command.Flags().BoolVar(&live, "live", false, "keep the data key, so that servers need not stop")
	return command
}

func (a *app) rotate(ctx context.Context, to string, live bool) error {
	config, err := a.ownStoreConfig()
	if err != nil {
		return err
	}
	rotation := store.Rotation{Live: live}
	if to != "" {
		keys, err := secrets.ReadKeys(to)
		if err != nil {
			return err
		}
		rotation.To = &keys[0]
	} else if config.Keys != nil {
		return usagef(`the key is supplied from outside, so the new one must be too: make it with "libretto key new", and name its file with --to`)
	}
	config.AsItIs = true
	st, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	defer st.Close()
	err = audit(ctx, st, a.stderr, wire.AuditEntry{Action: "rotateKey", Summary: "Replace the key", Subject: to}, st.Rotate(ctx, rotation))
	if errors.Is(err, store.ErrInUse) {
		return fmt.Errorf("%w; stop them all first, or add --live", err)
	} else if err != nil {
		return err
	}
	if to != "" {
		fmt.Fprintf(a.stdout, "The key is now that of %s; supply it from now on. Keep the old one for the backups that were made with it.\n", to)
	} else {
		fmt.Fprintf(a.stdout, "The new key is the first line of %s. The lines below it open only earlier backups.\n", filepath.Join(st.Dir(), secrets.KeyFile))
	}
	if st.Shared() {
		fmt.Fprintln(a.stdout, "Every server needs the new key at its next start.")
	}
	return nil
}
