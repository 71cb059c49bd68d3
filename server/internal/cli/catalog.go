package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"libretto/server/internal/client"
	"libretto/server/internal/engine"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// catalog gives that of the data directory, for the team that --team names. With --server there is none. It makes no directory, and opens the database only
// for a design that needs it.
func (a *app) catalog() *sources.Catalog {
	team := store.MainTeam
	open := sync.OnceValues(func() (*store.Store, error) {
		ctx := context.Background() // the first to ask opens it for all
		dir, err := a.dataDir()
		if server, _ := a.serverAddress(); server != "" || err != nil || !a.place.config(dir).Exists() {
			return nil, fs.ErrNotExist
		}
		st, err := a.openStore(ctx)
		if err != nil {
			return nil, err
		}
		a.closers = append(a.closers, st)
		if a.team == "" {
			return st, nil
		}
		ids, err := teamIDs(ctx, local{Engine: &engine.Engine{Config: engine.Config{Store: st}}}, []string{a.team})
		if err == nil {
			team = ids[0]
		}
		return st, err
	})
	return &sources.Catalog{Open: func() (*store.Store, string, error) {
		st, err := open()
		return st, team, err
	}}
}

type publishFlags struct {
	source          sourceFlags
	notes, audience string
	json            bool
}

func (a *app) publishCommand() *cobra.Command {
	var f publishFlags
	command := &cobra.Command{
		Use:   "publish NAME SOURCE",
		Short: "Publish a design as the next version of a service in the catalog",
		Long: `Publish a design as the next version of the service NAME, once it has passed validate and explore.
The version never changes, and holds a copy of all that it imports.

SOURCE is a directory (an unpacked CSAR), a CSAR of any format, its URL, or a git repository as git+URL#REF:FOLDER.`,
		Example: `  libretto publish "Static site" examples/static-site --notes "Adds a dark theme"
  libretto publish "Our types" ./profile --audience everyone`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if server, err := a.serverAddress(); err != nil || server != "" {
				return cmp.Or(err, usagef("on a server, a project is published: import the design in its studio, and press Publish"))
			}
			return a.withLocal(ctx, engineFlags{parallel: engine.DefaultParallel}, func(l local) error { return a.publish(ctx, l, args[0], args[1], f) })
		},
	}
	f.source.register(command)
	command.Flags().StringVar(&f.notes, "notes", "", "tell users in `TEXT` what is new")
	command.Flags().StringVar(&f.audience, "audience", "", "offer it to `WHOM`: team or everyone (default: as before, or at first the team)")
	command.Flags().BoolVar(&f.json, "json", false, jsonHelp)
	return command
}

func (a *app) publish(ctx context.Context, l local, name, source string, f publishFlags) error {
	options := a.sourceOptions(f.source)
	options.Artifacts = true
	src, err := sources.Open(ctx, source, options)
	if err != nil {
		return err
	}
	defer src.Close()
	p := store.Publication{Team: l.team, Name: name, Audience: wire.Audience(f.audience)}
	p.Notes, p.Author = f.notes, l.user
	published, err := l.Publish(ctx, src, p)
	if refusal, isRefusal := errors.AsType[*engine.RefusalError](err); isRefusal && refusal.Diagnostics.HasErrors() {
		if f.json {
			return cmp.Or(a.printJSON(map[string]any{"diagnostics": refusal.Diagnostics.Reports()}), errReported)
		}
		return cmp.Or(a.printDiagnostics(src, refusal.Diagnostics), err)
	} else if err != nil {
		return err
	} else if f.json {
		return a.printJSON(published)
	}
	for _, warning := range published.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning.Message)
	}
	for _, name := range published.LeftOut {
		fmt.Fprintln(a.stderr, "Left out", name)
	}
	_, err = fmt.Fprintf(a.stdout, "Published version %d of %q, for %s.\n", published.Service.Latest, published.Service.Name, audienceOf(published.Service))
	return err
}

func audienceOf(service wire.ServiceSummary) string {
	switch {
	case service.Withdrawn:
		return "no one"
	case service.Audience == wire.AudienceEveryone:
		return "everyone"
	}
	return "team " + service.TeamName
}

func (a *app) catalogCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "catalog [WORD]...", Short: "List the published services, or those that have some words",
		Example: "  libretto catalog\n  libretto catalog web site --json",
		RunE: a.administering(func(ctx context.Context, d deployer, words []string) error {
			return d.listCatalog(ctx, strings.Join(words, " "), asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func (d deployer) listCatalog(ctx context.Context, search string, asJSON bool) error {
	services, err := allPages(func(page store.Page) ([]wire.ServiceSummary, string, error) {
		list, err := d.services(ctx, search, page)
		return list.Items, list.Next, err
	})
	if err != nil {
		return err
	} else if asJSON {
		return d.printJSON(wire.ServiceList{Items: services})
	}
	table := tabwriter.NewWriter(d.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tVERSION\tKIND\tFOR")
	for _, service := range services {
		kind := map[bool]string{true: "service", false: "part"}[service.Orderable]
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", service.Name, service.Latest, kind, audienceOf(service))
	}
	return table.Flush()
}

func (l local) services(ctx context.Context, search string, page store.Page) (wire.ServiceList, error) {
	owner, err := l.Store.Owner(ctx)
	if err != nil {
		return wire.ServiceList{}, err
	}
	return l.Store.Services(ctx, owner.User.ID, search, true, page)
}

func (r remote) services(ctx context.Context, search string, page store.Page) (wire.ServiceList, error) {
	return client.Get[wire.ServiceList](ctx, r.Client, "/catalog"+pageQuery(page, "search", search, "all", "true"))
}
