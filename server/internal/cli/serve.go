package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"libretto/server/internal/api"
	"libretto/server/internal/fetch"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
	"libretto/web"
)

const defaultListen = "127.0.0.1:8080"

type serveFlags struct {
	listen      string
	publicURL   string
	importHosts []string
	maxUpload   byteSize
	engine      engineFlags
	access      accessFlags
	operating   operatingFlags
}

func (a *app) serveCommand() *cobra.Command {
	f := serveFlags{maxUpload: api.DefaultMaxUpload}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the studio and the API",
		Long: `Run the studio and the API, and print an address that signs you in as the administrator.

The address works for a day, or until the next start, and is no longer printed once that account
has a password. Beyond loopback, give the server --tls-cert and --tls-key, or put it behind a proxy
with TLS and name that with --public-url and --trusted-proxy. Each flag is also a key of --config.`,
		Example: `  libretto serve
  libretto serve --listen 0.0.0.0:8080 --public-url https://libretto.example.com
  libretto serve --config /etc/libretto.yaml
  libretto serve --allow-import-host raw.githubusercontent.com`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.serve(command.Context(), f) },
	}
	flags := command.Flags()
	flags.StringVar(&f.listen, "listen", defaultListen, "listen on `ADDR`; port 0 picks a free one")
	flags.StringVar(&f.publicURL, "public-url", "", "the `URL` at which users reach the server, if it has a host name or a path")
	flags.StringArrayVar(&f.importHosts, "allow-import-host", nil, "fetch URL imports and git repositories from `HOST`[:PORT] (repeatable; by default from none)")
	flags.Var(&f.maxUpload, "max-upload", "refuse an upload, or an archive that expands, past `SIZE`")
	f.engine.register(command)
	f.access.register(command)
	f.operating.register(command)
	return command
}

func (a *app) serve(ctx context.Context, f serveFlags) error {
	config, err := a.serverConfig(f)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	var metrics net.Listener
	if f.operating.metricsListen != "" {
		if metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", f.operating.metricsListen); err != nil {
			return fmt.Errorf("--metrics-listen: %w", err)
		}
		defer metrics.Close()
	}
	if config.Store, err = a.openStore(ctx); err != nil {
		return err
	}
	defer config.Store.Close()
	var closeEngine func()
	f.engine.fetcher, f.engine.log = *config.Fetcher, config.Log
	if config.Engine, closeEngine, err = a.openEngine(ctx, config.Store, f.engine); err != nil {
		return err
	}
	defer closeEngine()
	server := api.New(config)
	config.Engine.Monitor = server.MonitorRun
	if err := config.Engine.Supervise(); err != nil {
		return err
	}

	greeting, err := greet(ctx, config.Store, cmp.Or(config.PublicURL, localURL(listener.Addr(), config.TLS != nil)))
	if err != nil {
		return err
	}
	if metrics != nil {
		go server.ServeMetrics(metrics)
		config.Log.Info("serving metrics", "listen", metrics.Addr().String())
	}
	config.Log.Info("serving", "listen", listener.Addr().String(), "version", version)
	fmt.Fprintln(a.stdout, greeting)
	return server.Serve(ctx, listener)
}

func (a *app) serverConfig(f serveFlags) (api.Config, error) {
	config := api.Config{Web: web.Files(), MaxUpload: int64(f.maxUpload), Version: version}
	allowed, err := fetch.Hosts(f.importHosts)
	if err != nil {
		return config, usagef("--allow-import-host: %w", err)
	}
	config.Fetcher = a.fetcher(allowed)
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return config, usagef("--listen needs HOST:PORT, such as 127.0.0.1:8080")
	}
	if f.publicURL != "" {
		config.PublicURL, err = parsePublicURL(f.publicURL)
	}
	if err == nil {
		err = errors.Join(f.access.configure(&config), f.operating.configure(a.stderr, &config))
	}
	return config, err
}

func parsePublicURL(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || !fetch.IsURL(address) || u.Hostname() == "" || u.User != nil || u.Fragment != "" ||
		!regexp.MustCompile(`^(/[\w~-][\w.~-]*)*/?$`).MatchString(u.RequestURI()) {
		return nil, usagef("--public-url needs a scheme, a host and at most a plain path, such as https://example.com/libretto")
	}
	if first, _, _ := strings.Cut(strings.TrimPrefix(u.Path, "/"), "/"); first == "api" || first == "assets" {
		return nil, usagef("the path of --public-url cannot start with /%s, which the server uses itself", first)
	}
	return u, nil
}

// greet offers a way in as the first account, until that has a password or a link of its own, or is put out of use.
func greet(ctx context.Context, st *store.Store, server *url.URL) (string, error) {
	owner, err := st.Owner(ctx)
	if err != nil {
		return "", err
	}
	if u := owner.User; u.Disabled || u.HasPassword || u.Linked || u.Role != wire.RoleAdministrator {
		return "Libretto is running at " + server.String(), nil
	}
	token, err := st.NewLink(ctx, owner.User.ID)
	if errors.Is(err, syscall.ENOSPC) { // those who are signed in can still fetch their work
		return "Libretto is running at " + server.String() + " but its disk is full, so there is no new address to sign in with", nil
	}
	return "Libretto is running. Open this address to sign in: " + api.SignInAddress(server, token), err
}

// localURL returns the address at which a browser on this machine reaches a listener.
func localURL(listening net.Addr, secure bool) *url.URL {
	host, port, _ := net.SplitHostPort(listening.String()) // a TCP address has both
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	u := &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}
	if secure {
		u.Scheme = "https"
	}
	return u
}
