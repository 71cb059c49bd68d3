package fetch

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A Credential is that of a TOSCA 1.x repository.
type Credential struct{ User, Token, TokenType string }

// SignedIn gives a Fetcher that sends a credential to the host of an address. A redirect takes it to no
// other. Nothing is cached, since those who lack the credential share the cache.
func (f *Fetcher) SignedIn(address string, credential Credential) (*Fetcher, error) {
	origin, err := f.parse(address)
	if err != nil {
		return nil, err
	} else if origin.Scheme != "https" && !IsLoopback(origin.Hostname()) {
		return nil, errors.New("its repository has a credential, which is sent only over https")
	}
	own := *f
	own.Cache, own.Transport = "", signIn{cmp.Or(f.Transport, http.DefaultTransport), origin, credential}
	return &own, nil
}

// IsLoopback reports whether a name or address is this machine's own.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

type signIn struct {
	next       http.RoundTripper
	origin     *url.URL
	credential Credential
}

// RoundTrip follows the examples of TOSCA 1.3, section 5.3.6.5.
func (s signIn) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != s.origin.Scheme || !strings.EqualFold(request.URL.Host, s.origin.Host) {
		return s.next.RoundTrip(request)
	}
	request = request.Clone(request.Context())
	switch c, kind := s.credential, strings.ToLower(s.credential.TokenType); {
	case kind == "x-auth-token":
		request.Header.Set("X-Auth-Token", c.Token)
	case kind == "bearer":
		request.Header.Set("Authorization", "Bearer "+c.Token)
	case kind != "" && kind != "password" && kind != "basic_auth":
		return nil, errors.New("the token_type of its repository's credential is none of password, basic_auth, bearer and X-Auth-Token")
	case c.User != "":
		request.SetBasicAuth(c.User, c.Token)
	case kind == "basic_auth":
		user, password, _ := strings.Cut(c.Token, ":")
		request.SetBasicAuth(user, password)
	default:
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return s.next.RoundTrip(request)
}
