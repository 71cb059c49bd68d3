package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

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
			if !slices.Contains([]wire.Audience{"", wire.AudienceTeam, wire.AudienceEveryone}, wire.Audience(f.audience)) {
				return usagef("--audience needs team or everyone, not %q", f.audience)
			}
			ctx := command.Context()
			return a.withDeployer(ctx, func(d deployer) error { return d.publishSource(ctx, args[0], args[1], f) })
		},
	}
	f.source.register(command)
	command.Flags().StringVar(&f.notes, "notes", "", "tell users in `TEXT` what is new")
	command.Flags().StringVar(&f.audience, "audience", "", "offer it to `WHOM`: team or everyone (default: as before, or at first the team)")
	command.Flags().BoolVar(&f.json, "json", false, jsonHelp)
	return command
}

func (d deployer) publishSource(ctx context.Context, name, source string, f publishFlags) error {
	options := d.sourceOptions(f.source)
	options.Artifacts = true
	src, err := sources.Open(ctx, source, options)
	if err != nil {
		return err
	}
	defer src.Close()
	published, found, err := d.publish(ctx, src, wire.UploadedPublication{Name: name, Notes: f.notes, Audience: wire.Audience(f.audience), Team: d.team})
	switch {
	case found.hasErrors() && f.json:
		return cmp.Or(d.printJSON(map[string]any{"diagnostics": found.reports}), errReported)
	case err != nil:
		fmt.Fprint(d.stderr, found.text)
		return err
	case f.json:
		return d.printJSON(published)
	}
	for _, warning := range published.Warnings {
		fmt.Fprintln(d.stderr, "warning:", printable(warning.Message))
	}
	for _, name := range published.LeftOut {
		fmt.Fprintln(d.stderr, "Left out", printable(name))
	}
	_, err = fmt.Fprintf(d.stdout, "Published version %d of %q, for %s.\n", published.Service.Latest, published.Service.Name, audienceOf(published.Service))
	return err
}

func (l local) publish(ctx context.Context, src *sources.Source, in wire.UploadedPublication) (wire.Published, findings, error) {
	p := store.Publication{Team: in.Team, Name: in.Name, Audience: in.Audience}
	p.Notes, p.Author = in.Notes, l.user
	published, err := l.Publish(ctx, src, p)
	return published, causeOf(src, err), err
}

func (r remote) publish(ctx context.Context, src *sources.Source, in wire.UploadedPublication) (wire.Published, findings, error) {
	if err := engine.CheckPublishable(src); err != nil { // the server sees only a set of files
		return wire.Published{}, findings{}, err
	}
	published, err := upload[wire.Published](ctx, r, "/catalog/upload", in, src, nil)
	return published, refusalFindings(src, err), err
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
	out := newTable(d.stdout, "NAME", "VERSION", "KIND", "FOR")
	for _, service := range services {
		kind := map[bool]string{true: "service", false: "part"}[service.Orderable]
		out.row(service.Name, service.Latest, kind, audienceOf(service))
	}
	return out.Flush()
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
