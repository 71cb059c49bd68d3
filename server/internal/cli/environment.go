package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/server/internal/wire"
)

func (a *app) environmentCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "environment",
		Example: `  libretto environment set local --exec
  libretto apply shop shop.tar.gz --environment local`,
		Short: "Say what deployments may reach, and who may make them",
	}
	command.AddCommand(a.environmentSetCommand(), a.environmentListCommand(), &cobra.Command{
		Use:     "remove NAME",
		Example: `  libretto environment remove lab`,
		Short:   "Remove an environment that no deployment is in",
		Args:    cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			return d.DeleteEnvironment(ctx, args[0])
		}),
	})
	return command
}

type environmentFlags struct {
	wire.Environment
	http, ssh, kubeconfigs, credentials, shared []string
	trust                                       string
}

func (a *app) environmentSetCommand() *cobra.Command {
	var f environmentFlags
	command := &cobra.Command{
		Use:   "set NAME",
		Short: "Add an environment, or replace all of its grants",
		Long: `Add an environment, or replace all of its grants. Deploy in it with --environment NAME.

--exec amounts to Libretto's own rights: whoever may deploy in such an environment can read
and change all that Libretto can, its data directory included.`,
		Example: `  libretto environment set local --exec
  libretto environment set cluster --kubeconfig ~/.kube/config
  libretto environment set api --credential token=bearer.txt --http api.example.com,credential=token
  libretto environment set lab --credential key=id_ed25519 --ssh deploy@10.0.0.5,credential=key,host-key=host.pub`,
		Args: cobra.ExactArgs(1),
		RunE: a.administering(func(ctx context.Context, d deployer, args []string) error {
			if f.Name = args[0]; len(f.Teams) == 0 {
				f.Teams = []string{d.team}
			}
			if err := f.read(); err != nil {
				return err
			}
			var err error
			if f.Teams, err = teamIDs(ctx, d, f.Teams); err != nil {
				return err
			}
			_, err = d.SaveEnvironment(ctx, f.Environment)
			return err
		}),
	}
	flags := command.Flags()
	flags.StringVar(&f.Description, "description", "", "say in `TEXT` what it is for")
	flags.StringArrayVar(&f.Teams, "team", nil, "let the team with this `NAME` deploy here (repeatable; by default your first)")
	flags.BoolVar(&f.Exec, "exec", false, "let handlers start processes on this machine")
	flags.StringVar(&f.Server, "exec-on", "", "with --database, start those on the server `NAME` (by default the one that it has, or else this one)")
	flags.StringArrayVar(&f.http, "http", nil, "let handlers call `HOST`[:PORT][,credential=NAME][,certificate=NAME][,ca=FILE] (repeatable)")
	flags.StringArrayVar(&f.kubeconfigs, "kubeconfig", nil, "let handlers call the cluster of `FILE`[,context=NAME], as its user (repeatable)")
	flags.StringArrayVar(&f.ssh, "ssh", nil, "let scripts run as `USER@HOST`[:PORT],credential=NAME,host-key=FILE (repeatable)")
	flags.StringArrayVar(&f.credentials, "credential", nil, "keep a secret for --http or --ssh, as `NAME=FILE`; NAME alone keeps its value (repeatable)")
	flags.StringArrayVar(&f.shared, "shared-credential", nil, "keep a secret that operations may ask for, as `NAME=FILE` (repeatable)")
	flags.StringVar(&f.trust, "trust", "", "deploy only archives that a certificate in the PEM `FILE` has signed")
	return command
}

// read fills in the environment from the flags that name files.
func (f *environmentFlags) read() (err error) {
	text := func(file string) string {
		if file == "" || err != nil {
			return ""
		}
		var content string
		content, err = readText(file)
		return strings.TrimSuffix(content, "\n")
	}
	for i, flag := range append(f.credentials, f.shared...) {
		name, file, _ := strings.Cut(flag, "=")
		f.Credentials = append(f.Credentials, wire.Credential{Name: name, Value: text(file), Shared: i >= len(f.credentials)})
	}
	for _, flag := range f.http {
		host, options, err := hostOptions(flag, "credential", "certificate", "ca")
		if err != nil {
			return err
		}
		f.HTTP = append(f.HTTP, wire.HTTPHost{Host: host, Credential: options["credential"], Certificate: options["certificate"], CA: text(options["ca"])})
	}
	for _, flag := range f.ssh {
		account, options, err := hostOptions(flag, "credential", "host-key")
		credential, key := options["credential"], options["host-key"]
		at := strings.LastIndexByte(account, '@')
		if err != nil || at < 0 || credential == "" || key == "" {
			return usagef("--ssh needs USER@HOST[:PORT],credential=NAME,host-key=FILE")
		}
		f.SSH = append(f.SSH, wire.SSHHost{Host: account[at+1:], User: account[:at], Credential: credential, HostKey: text(key)})
	}
	for _, flag := range f.kubeconfigs {
		if err := addCluster(&f.Environment, flag); err != nil {
			return err
		}
	}
	f.TrustedSigners = text(f.trust)
	return err
}

// hostOptions reads HOST[,OPTION=VALUE]...
func hostOptions(flag string, known ...string) (host string, options map[string]string, err error) {
	parts := strings.Split(flag, ",")
	options = map[string]string{}
	for _, part := range parts[1:] {
		option, text, _ := strings.Cut(part, "=")
		if options[option] = text; !slices.Contains(known, option) {
			err = usagef("%s takes the options %s, not %q", parts[0], strings.Join(known, ", "), option)
		}
	}
	return parts[0], options, err
}

func (a *app) environmentListCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Example: `  libretto environment list --json`,
		Short:   "List the environments and their grants",
		Args:    cobra.NoArgs,
		RunE: a.administering(func(ctx context.Context, d deployer, _ []string) error {
			list, err := d.Environments(ctx)
			if err != nil {
				return err
			} else if asJSON {
				return a.printJSON(wire.EnvironmentList{Items: list})
			}
			out := newTable(a.stdout, "NAME", "TEAMS", "GRANTS")
			for _, env := range list {
				out.row(env.Name, strings.Join(env.Teams, ", "), strings.Join(grantsOf(env), ", "))
			}
			return out.Flush()
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, jsonHelp)
	return command
}

func grantsOf(env wire.Environment) (grants []string) {
	if env.Server != "" {
		grants = append(grants, "exec on "+env.Server)
	} else if env.Exec {
		grants = append(grants, "exec")
	}
	for _, host := range env.HTTP {
		grants = append(grants, "http "+host.Host)
	}
	for _, host := range env.SSH {
		grants = append(grants, "ssh "+host.User+"@"+host.Host)
	}
	for _, credential := range env.Credentials {
		if credential.Shared {
			grants = append(grants, "credential "+credential.Name)
		}
	}
	return grants
}
