package fetch

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Policy says whether a URL may be fetched.
type Policy func(*url.URL) bool

// AnyHost is the policy of the command line, which acts with its user's own rights.
func AnyHost(*url.URL) bool { return true }

// Hosts returns the policy that allows the listed hosts. "HOST" allows ports 80
// and 443, and "HOST:PORT" that port alone. Names are compared whole.
func Hosts(hosts []string) (Policy, error) {
	allowed := make([]*url.URL, len(hosts))
	for i, host := range hosts {
		u, err := url.Parse("//" + host)
		if err != nil || u.Host != host || u.Hostname() == "" || strings.Contains(host, "*") {
			return nil, fmt.Errorf("%q is not HOST or HOST:PORT", host)
		}
		allowed[i] = u
	}
	return func(u *url.URL) bool {
		port := portOf(u)
		return slices.ContainsFunc(allowed, func(host *url.URL) bool {
			return strings.EqualFold(host.Hostname(), u.Hostname()) &&
				(host.Port() == port || host.Port() == "" && (port == "80" || port == "443"))
		})
	}, nil
}

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	}
	return "80"
}
