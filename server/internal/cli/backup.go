package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"libretto/server/internal/backup"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (a *app) backupCommand() *cobra.Command {
	var output string
	var withoutKey bool
	command := &cobra.Command{
		Use:   "backup -o FILE",
		Short: "Copy all that is stored to one file, while servers run",
		Long: `Write one consistent state of the database, with its files and the deployments' workspaces.

The backup is encrypted with the key. If that lies in the data directory, the backup holds it
too, and is as secret as the directory. A key that is supplied from outside is never in it.`,
		Example: `  libretto backup -o libretto.backup
  libretto backup -o - | libretto restore - --take-over --data /srv/new --database postgres://db/libretto`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.backup(command.Context(), output, withoutKey) },
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write the backup to `FILE`, or with - to standard output")
	command.Flags().BoolVar(&withoutKey, "without-key", false, "leave the data directory's key out; restoring then needs it")
	_ = command.MarkFlagRequired("output") // it exists
	return command
}

func (a *app) backup(ctx context.Context, output string, withoutKey bool) error {
	config, err := a.ownStoreConfig()
	if err != nil {
		return err
	}
	config.AsItIs = true
	st, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	defer st.Close()
	_, withKey := st.Key()
	withKey = withKey && !withoutKey

	var summary backup.Summary
	err = a.writePrivately(output, func(out io.Writer) (err error) {
		task := a.meter().Start("backing up", -1)
		defer task.End()
		summary, err = backup.Write(ctx, io.MultiWriter(out, task), st, withKey)
		return err
	})
	if err := audit(ctx, st, a.stderr, wire.AuditEntry{Action: "backup", Summary: "Make a backup", Subject: output}, err); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	for _, name := range summary.Unsettled {
		fmt.Fprintln(a.stderr, printable(name), "was being changed, so its copy may not fit the rest.")
	}
	fmt.Fprintf(a.stderr, "Backed up %s.\n", contentsOf(summary))
	if withKey {
		fmt.Fprintln(a.stderr, "The backup holds the key, so keep it as secret as the data directory. --without-key leaves that out.")
	} else {
		fmt.Fprintln(a.stderr, "The backup does not hold the key, and cannot be restored without it.")
	}
	return nil
}

func contentsOf(s backup.Summary) string {
	return fmt.Sprintf("%s of the database, %s and the workspaces", count(s.Rows, "row"), count(s.Blobs, "large file"))
}

// writePrivately writes a backup to a file that only its owner can read, all or nothing.
func (a *app) writePrivately(name string, write func(io.Writer) error) error {
	if name == "-" {
		if file, ok := a.stdout.(*os.File); ok && isatty.IsTerminal(file.Fd()) {
			return errors.New("standard output is a terminal")
		}
		return write(a.stdout)
	}
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; to write through it, use -o - and a redirection", name)
	} else if err == nil && info.Size() > 0 && !isBackup(name) { // such as the key, or the database
		return fmt.Errorf("%s exists and is not a backup; choose another name", name)
	}
	file, err := renameio.NewPendingFile(name, renameio.WithTempDir(filepath.Dir(name)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // does nothing once it is in place
	if err := write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

func isBackup(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return backup.Is(file)
}

func (a *app) restoreCommand() *cobra.Command {
	var takeOver bool
	command := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty data directory or database from a backup",
		Long: `Fill an empty data directory, and with --database an empty PostgreSQL database, from a backup
of either kind. FILE may be - for standard input. A restore that fails leaves nothing behind.

The original may still be at work, so the copy does nothing by itself: it resumes no run, and it
will not end the processes that the original started. --take-over gives it both.`,
		Example: `  libretto restore libretto.backup --data /srv/libretto
  libretto restore libretto.backup --secret-key-file /run/secrets/libretto`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.restore(command.Context(), args[0], takeOver)
		},
	}
	command.Flags().BoolVar(&takeOver, "take-over", false, "the original has stopped for good: carry on its runs, notifications and checks, and own its local processes")
	return command
}

func (a *app) restore(ctx context.Context, name string, takeOver bool) error {
	config, err := a.ownStoreConfig()
	if err != nil {
		return err
	}
	in := a.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	task := a.meter().Start("restoring", -1)
	done, err := backup.Restore(ctx, io.TeeReader(in, task), config, takeOver,
		wire.AuditEntry{Address: localAddress, Action: "restore", Summary: "Restore a backup", Subject: name, Status: http.StatusOK})
	if task.End(); err != nil {
		return fmt.Errorf("the backup was not restored: %w", err)
	}
	fmt.Fprintf(a.stdout, "Restored %s, as of %s.\n", contentsOf(done.Summary), done.Begun.Format(time.RFC3339))
	tell := func(deployments []string, text string) {
		if len(deployments) > 0 {
			fmt.Fprintln(a.stdout, printable(text+": "+strings.Join(deployments, ", ")))
		}
	}
	tell(done.Runs, "These had a run in progress, which is not resumed; apply or destroy continues it")
	tell(done.Notifications, "These had notifications waiting, which were dropped")
	tell(done.Checks, "These are not checked for drift until their next apply or check")
	for _, s := range done.Disowned {
		text := fmt.Sprintf("%s of %s had processes on the original's machine, which the copy does not own", s.Node, s.Deployment)
		if len(s.Groups) > 0 {
			text += fmt.Sprintf("; they still run here, in the process groups %v", s.Groups)
		}
		fmt.Fprintln(a.stdout, printable(text))
	}
	if done.Moved {
		fmt.Fprintln(a.stdout, printable("The data directory was "+done.Dir+". Links, inputs, outputs and the records of nodes now name the new one. Files and OpenTofu's state are as they were."))
	}
	return nil
}
