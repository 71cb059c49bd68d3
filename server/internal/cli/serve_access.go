package cli

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"libretto/server/internal/api"
	"libretto/server/internal/openid"
)

// accessFlags are the flags of serve that concern signing in.
type accessFlags struct {
	proxies, audiences     []string
	issuer, clientID, name string
	signUp                 bool
}

func (f *accessFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.proxies, "trusted-proxy", nil, "take a client's address from the X-Forwarded-For of a proxy at `ADDR`, or in a network such as 10.0.0.0/24 (repeatable)")
	flags.StringVar(&f.issuer, "oidc-issuer", "", "offer sign-in through the OpenID Connect provider at `URL`")
	flags.StringVar(&f.clientID, "oidc-client-id", "", "the server's client `ID` at the provider; any secret goes in $LIBRETTO_OIDC_CLIENT_SECRET")
	flags.StringArrayVar(&f.audiences, "oidc-audience", nil, "accept ID tokens that name `AUDIENCE` besides the client (repeatable)")
	flags.StringVar(&f.name, "oidc-name", "", "call the provider `NAME` on the sign-in page (default its host)")
	flags.BoolVar(&f.signUp, "oidc-sign-up", false, "give anyone whom the provider knows an account, with the role user and no team")
	command.MarkFlagsRequiredTogether("oidc-issuer", "oidc-client-id")
}

func (f *accessFlags) configure(config *api.Config) error {
	for _, proxy := range f.proxies {
		cidr := proxy
		if address, err := netip.ParseAddr(proxy); err == nil {
			cidr = netip.PrefixFrom(address, address.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(cidr)
		if err != nil {
			return usagef("--trusted-proxy needs an IP address or a network, not %q", proxy)
		}
		config.Proxies = append(config.Proxies, network)
	}
	if f.issuer == "" && f.name == "" && !f.signUp && len(f.audiences) == 0 {
		return nil
	}
	issuer, err := url.Parse(f.issuer)
	if err != nil || issuer.Hostname() == "" || issuer.Scheme != "https" && (issuer.Scheme != "http" || !isLoopback(issuer.Hostname())) {
		return usagef("--oidc-issuer needs an https URL, or an http one on this machine")
	}
	const secretVariable = "LIBRETTO_OIDC_CLIENT_SECRET"
	config.Provider = &openid.Provider{
		Issuer: f.issuer, ClientID: f.clientID, ClientSecret: strings.TrimSpace(os.Getenv(secretVariable)),
		Name: cmp.Or(f.name, issuer.Hostname()), SignUp: f.signUp, Audiences: f.audiences,
	}
	return os.Unsetenv(secretVariable) // so that no child process inherits it
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
