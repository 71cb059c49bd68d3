package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/server/internal/client"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// The commands that can work on a server: those that work in one team, and the others.
var (
	teamCommands   = []string{"plan", "apply", "list", "status", "destroy", "run", "notify", "drift", "forget", "history", "export", "inventory", "publish"}
	serverCommands = []string{"catalog", "environment", "plugin install", "plugin list", "plugin remove"}
)

// offerServer gives commands the flags that say where they work.
func (a *app) offerServer(root *cobra.Command) {
	for _, path := range slices.Concat(teamCommands, serverCommands) {
		command, _, _ := root.Find(strings.Fields(path)) // they are all there
		flags := command.PersistentFlags()
		flags.StringVar(&a.server, "server", "", "work on the server at `URL`, not on the data directory (default $LIBRETTO_SERVER)")
		if slices.Contains(teamCommands, path) {
			flags.StringVar(&a.team, "team", "", "work in the team with this `NAME` (default your first)")
		}
	}
}

// serverAddress gives the server that a command is to work on, if any.
func (a *app) serverAddress() (string, error) {
	address, isHere := cmp.Or(a.server, os.Getenv("LIBRETTO_SERVER")), a.data != "" || a.place.database != ""
	switch {
	case a.server != "" && isHere:
		return "", usagef("--server and --data or --database name two places to work; give one")
	case address == "" || isHere:
		return "", nil
	}
	return parseServer(address)
}

// ownStoreConfig is storeConfig for a command that has no --server, and must not be taken to have worked on one.
func (a *app) ownStoreConfig() (store.Config, error) {
	isNamed := cmp.Or(a.data, a.place.database, os.Getenv("LIBRETTO_DATA"), os.Getenv("LIBRETTO_DATABASE")) != ""
	if os.Getenv("LIBRETTO_SERVER") != "" && !isNamed {
		return store.Config{}, usagef("LIBRETTO_SERVER is set, but this command works only on a data directory; run it on the server's machine, with --data or --config")
	}
	return a.storeConfig()
}

func parseServer(address string) (string, error) {
	server, err := client.ParseServer(address)
	if err != nil {
		return "", usageError{err}
	}
	return server, nil
}

// connect signs in to a server with $LIBRETTO_TOKEN, or else with the login that is stored for it.
func connect(ctx context.Context, server string) (client.Client, wire.Session, error) {
	advice := fmt.Sprintf(`run "libretto login %s", or set LIBRETTO_TOKEN to an API token`, server)
	c := client.Client{Server: server, Token: strings.TrimSpace(os.Getenv("LIBRETTO_TOKEN"))}
	if c.Token == "" {
		login, err := client.FindLogin(server)
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("you are not logged in; " + advice)
		}
		if c.Token = login.Token; err != nil {
			return c, wire.Session{}, err
		}
	}
	session, err := client.Get[wire.Session](ctx, c, "/session")
	if hasCode(err, "unauthenticated") {
		err = errors.New("the token is wrong, revoked or expired; " + advice)
	}
	return c, session, err
}

// hasCode reports whether an error is a server's refusal with a code.
func hasCode(err error, code string) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Body.Code == code
}

// teamIDs gives the ids of the teams with some names or ids.
func teamIDs(ctx context.Context, o orchestrator, names []string) ([]string, error) {
	all, err := allPages(func(page store.Page) ([]wire.TeamDetails, string, error) {
		list, err := o.teams(ctx, page)
		return list.Items, list.Next, err
	})
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(names))
	for n, name := range names {
		i := slices.IndexFunc(all, func(t wire.TeamDetails) bool { return t.IsCalled(name) })
		if i < 0 {
			return nil, fmt.Errorf("there is no team %q", name)
		}
		ids[n] = all[i].ID
	}
	return ids, nil
}
