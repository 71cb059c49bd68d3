package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"

	"libretto/server/internal/api"
	"libretto/server/internal/wire"
)

func (a *app) recoverCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "recover",
		Short: "Get back in as an administrator",
		Long: `Make the first account an enabled administrator again, remove its password, end its sessions, and
print an address that signs in as it. Run it on the server's machine; the server may be running.`,
		Example: `  libretto recover
  libretto recover --data /srv/libretto --public-url https://libretto.example.com`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			server, err := parsePublicURL(address)
			if err != nil {
				return err
			}
			return a.recoverOwner(command.Context(), server)
		},
	}
	command.Flags().StringVar(&address, "public-url", "http://"+defaultListen, "the `URL` at which you reach the server")
	return command
}

func (a *app) recoverOwner(ctx context.Context, server *url.URL) error {
	if !a.hasStore() {
		return errors.New("there are no accounts here; name the server's data directory with --data")
	}
	st, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	defer st.Close()
	link, err := st.Recover(ctx)
	if err != nil {
		return err
	}
	if err := st.Record(ctx, wire.AuditEntry{Address: localAddress, Action: "recover", Summary: "Recover the first account"}); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Open this address within a day to sign in as an administrator: %s\n", api.SignInAddress(server, link))
	return err
}
