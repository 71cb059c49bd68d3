package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"libretto/server/internal/client"
	"libretto/server/internal/wire"
)

func (a *app) loginCommand() *cobra.Command {
	var name string
	command := &cobra.Command{
		Use:   "login URL",
		Short: "Store a token for a server, for the commands that take --server",
		Long: `Store an API token for a server. With --user it asks for your password, and makes a token that lasts
90 days. Otherwise it asks for a token from your account's page. Either is read from standard input.
LIBRETTO_TOKEN, if it is set, is used in place of a stored token.`,
		Example: `  libretto login https://libretto.example.com --user ops
  libretto login https://libretto.example.com < token.txt
  libretto status blog --server https://libretto.example.com`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, err := parseServer(args[0])
			if err != nil {
				return err
			}
			return a.login(command.Context(), server, name)
		},
	}
	command.Flags().StringVar(&name, "user", "", "sign in as `NAME`, with a password")
	return command
}

func (a *app) login(ctx context.Context, server, name string) (err error) {
	login := client.Login{Server: server}
	if name == "" {
		login.Token, err = a.askSecret(ctx, "API token")
		login.Token = strings.TrimSpace(login.Token)
	} else {
		login, err = a.loginByPassword(ctx, server, name)
	}
	if err != nil {
		return err
	}
	session, err := client.Get[wire.Session](ctx, client.Client{Server: server, Token: login.Token}, "/session")
	if hasCode(err, "unauthenticated") {
		return errors.New("the server knows no such API token; make one on your account's page, or use --user")
	} else if err != nil {
		return err
	}
	if err := login.Save(); err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, printable(fmt.Sprintf("Logged in to %s as %s (%s).", server, session.User.Name, session.User.Role)))
	return err
}

// loginByPassword trades a session for an API token, which its user can see and revoke.
func (a *app) loginByPassword(ctx context.Context, server, name string) (client.Login, error) {
	password, err := a.askSecret(ctx, "Password")
	if err != nil {
		return client.Login{}, err
	}
	c := client.Client{Server: server}
	session, err := client.Call[wire.Token](ctx, c, http.MethodPost, "/session", wire.SignIn{Name: name, Password: password})
	if err != nil {
		return client.Login{}, err
	}
	c.Token = session.Token
	host, _ := os.Hostname() // it is only a label
	token, err := client.Call[wire.Token](ctx, c, http.MethodPost, "/account/tokens", wire.NewAPIToken{Name: "libretto login on " + host})
	return client.Login{Server: server, Token: token.Token, TokenID: token.ID}, errors.Join(err, c.Delete(ctx, "/session"))
}

// askSecret reads a line of standard input, which a terminal does not show.
func (a *app) askSecret(ctx context.Context, what string) (string, error) {
	var line string
	var err error
	read := func() { line, err = bufio.NewReader(a.stdin).ReadString('\n') }
	if file, ok := a.stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		state, stateErr := term.GetState(int(file.Fd()))
		if stateErr != nil {
			return "", stateErr
		}
		defer func() { _ = term.Restore(int(file.Fd()), state); fmt.Fprintln(a.stderr) }() // after Ctrl-C too
		fmt.Fprintf(a.stderr, "%s: ", what)
		read = func() {
			typed, readErr := term.ReadPassword(int(file.Fd()))
			line, err = string(typed), readErr
		}
	}
	done := make(chan struct{})
	go func() { read(); close(done) }()
	select {
	case <-ctx.Done():
		return "", errReported
	case <-done:
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if line = strings.TrimRight(strings.TrimPrefix(line, "\uFEFF"), "\r\n"); line == "" {
		return "", fmt.Errorf("%s: nothing was given on standard input", what)
	}
	return line, nil
}

func (a *app) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "logout URL",
		Short:   "Forget the stored token for a server",
		Long:    "Forget the stored token for a server, and revoke it if login made it.",
		Example: `  libretto logout https://libretto.example.com`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, err := parseServer(args[0])
			if err != nil {
				return err
			}
			return logout(command.Context(), server)
		},
	}
}

func logout(ctx context.Context, server string) error {
	login, err := client.FindLogin(server)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("you are not logged in to %s", server)
	} else if err != nil {
		return err
	}
	if err := login.Forget(); err != nil || login.TokenID == "" {
		return err
	}
	err = client.Client{Server: server, Token: login.Token}.Delete(ctx, client.Path("account", "tokens", login.TokenID))
	if err != nil && !hasCode(err, "unauthenticated") {
		return fmt.Errorf("the token is forgotten here, but must be revoked on your account's page: %w", err)
	}
	return nil
}
