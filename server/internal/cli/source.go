package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"libretto/server/internal/fetch"
	"libretto/server/internal/progress"
	"libretto/server/internal/sources"
)

const sourceHelp = `SOURCE is a TOSCA file, a directory (an unpacked CSAR), a CSAR of any format, a URL,
a git repository as git+URL#REF:FOLDER, or - for standard input.`

// sourceFlags are the flags of every command that reads a SOURCE.
type sourceFlags struct {
	profiles []string
	offline  bool
}

func (f *sourceFlags) register(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.profiles, "profiles", nil, "look up profile imports in the tree at `DIR` (repeatable)")
	command.Flags().BoolVar(&f.offline, "offline", false, "download nothing; cached imports are still used")
	_ = command.MarkFlagDirname("profiles") // fails only for an unknown flag
}

// sourceOptions returns the options of a command that acts with its user's own rights.
func (a *app) sourceOptions(f sourceFlags) sources.Options {
	fetcher := a.fetcher(fetch.AnyHost)
	fetcher.Offline, fetcher.AsUser, fetcher.Meter = f.offline, true, a.meter()
	return sources.Options{Profiles: f.profiles, Fetcher: fetcher, Catalog: a.catalog(), Stdin: a.stdin}
}

// openSource opens a SOURCE for its definitions. The caller must close it.
func (a *app) openSource(ctx context.Context, name string, f sourceFlags) (*sources.Source, error) {
	return sources.Open(ctx, name, a.sourceOptions(f))
}

func (a *app) fetcher(allow fetch.Policy) *fetch.Fetcher {
	fetcher := &fetch.Fetcher{Allow: allow, Warn: func(message string) { fmt.Fprintln(a.stderr, "libretto:", message) }}
	if dir, err := a.dataDir(); err == nil { // checking a file needs no home directory
		fetcher.Cache = filepath.Join(dir, "cache", "imports")
	}
	return fetcher
}

// meter reports progress on standard error: briskly on a terminal, and now and then in a log.
func (a *app) meter() *progress.Meter {
	if file, ok := a.stderr.(*os.File); ok && isatty.IsTerminal(file.Fd()) {
		return &progress.Meter{Out: a.stderr, Every: 200 * time.Millisecond, InPlace: true}
	}
	return &progress.Meter{Out: a.stderr, Every: 5 * time.Second}
}
