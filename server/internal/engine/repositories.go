package engine

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"libretto/core/plan"
	"libretto/server/internal/sandbox"
)

// A repositorySignIn sends a TOSCA 1.x repository's credential to the host of one artifact, and a redirect takes it to no other.
type repositorySignIn struct {
	next       http.RoundTripper
	origin     *url.URL
	credential *plan.Credential
}

// signedIn gives the transport for an artifact's download.
func signedIn(next http.RoundTripper, a plan.Artifact) (http.RoundTripper, error) {
	if a.Credential == nil {
		return next, nil
	}
	origin, err := url.Parse(a.Location)
	if err == nil && origin.Scheme != "https" && !sandbox.IsLoopback(origin.Hostname()) {
		err = errors.New("its repository has a credential, which is sent only over https")
	}
	return repositorySignIn{next, origin, a.Credential}, err
}

// RoundTrip follows the examples of TOSCA 1.3, section 5.3.6.5.
func (s repositorySignIn) RoundTrip(request *http.Request) (*http.Response, error) {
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
