package sandbox

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"libretto/plugins/abi"
	"libretto/server/internal/fetch"
)

// requestTimeout bounds one request, with its response.
const requestTimeout = 2 * time.Minute

// An Endpoint is a host that plugins may call.
type Endpoint struct {
	// Host is as the environment lists it.
	Host          string
	allows        fetch.Policy
	authorization string
	tls           *tls.Config // nil for the system's CAs and no client certificate
}

// Secrets say how a host and Libretto know each other. Each may be empty.
type Secrets struct {
	// Authorization is the value of that header.
	Authorization string
	// Certificate is a client certificate with its key, and CA the certificates to trust, all as PEM.
	Certificate, CA string
}

// NewEndpoint checks a host and its secrets.
func NewEndpoint(host string, secrets Secrets) (e Endpoint, err error) {
	e = Endpoint{Host: host, authorization: strings.TrimSpace(secrets.Authorization)}
	if strings.ContainsFunc(e.authorization, unicode.IsControl) {
		return e, fmt.Errorf("the credential of %s must be one line, such as Bearer and a token", host)
	}
	if secrets.CA+secrets.Certificate != "" {
		e.tls = &tls.Config{}
	}
	if secrets.CA != "" {
		if e.tls.RootCAs = x509.NewCertPool(); !e.tls.RootCAs.AppendCertsFromPEM([]byte(secrets.CA)) {
			return e, fmt.Errorf("the CA of %s holds no PEM certificate", host)
		}
	}
	if secrets.Certificate != "" {
		pair, err := tls.X509KeyPair([]byte(secrets.Certificate), []byte(secrets.Certificate))
		if err != nil {
			return e, fmt.Errorf("the client certificate of %s must be a certificate and its key, as PEM: %w", host, err)
		}
		// By default Go withholds it from a server whose list of CAs lacks the issuer, which hides the cause.
		e.tls.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
	}
	e.allows, err = fetch.Hosts([]string{host})
	return e, err
}

// Endpoints are all the hosts that a job may call.
type Endpoints []Endpoint

// Find gives the endpoint of an address. Its errors repeat only the host, as the rest may hold a secret.
func (es Endpoints) Find(address string) (Endpoint, error) {
	u, err := url.Parse(address)
	if err != nil || !fetch.IsURL(address) || u.Hostname() == "" {
		return Endpoint{}, errors.New("its address is not a whole http or https URL")
	}
	for _, e := range es {
		if !e.allows(u) {
			continue
		}
		if u.Scheme != "https" && (e.tls != nil || e.authorization != "" && !fetch.IsLoopback(u.Hostname())) {
			return e, fmt.Errorf("%s has a credential or a CA, so it is called only with https", e.Host)
		}
		return e, nil
	}
	return Endpoint{}, fmt.Errorf("HTTP to %s is not granted; an administrator can list it in the deployment's environment", u.Host)
}

// RoundTrip sends one request of a download, with the credential and the CA of its own host if that is
// listed. So a redirect takes neither elsewhere. The caller decides which hosts are allowed.
func (es Endpoints) RoundTrip(request *http.Request) (*http.Response, error) {
	endpoint, err := es.Find(request.URL.String())
	if err != nil {
		return http.DefaultTransport.RoundTrip(request)
	}
	if endpoint.authorization != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", endpoint.authorization)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: endpoint.tls, DisableKeepAlives: true}
	return transport.RoundTrip(request)
}

func (s *session) http(call abi.HTTP) (reply abi.Reply, err error) {
	endpoint, err := s.job.HTTP.Find(call.URL)
	if err != nil {
		return reply, err
	}
	request, err := http.NewRequestWithContext(s.ctx, call.Method, call.URL, bytes.NewReader(call.Body))
	if err != nil {
		return reply, err
	}
	request.Header.Set("User-Agent", "Libretto")
	for name, text := range call.Headers {
		request.Header.Set(name, text)
	}
	if endpoint.authorization != "" {
		if request.Method == http.MethodTrace {
			return reply, errors.New("TRACE would show the host's credential")
		}
		request.Header.Set("Authorization", endpoint.authorization)
	}
	response, err := s.client(endpoint).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return reply, fmt.Errorf("%s cannot be reached: %w", endpoint.Host, failed.Err)
	} else if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	reply = abi.Reply{Status: response.StatusCode, Headers: map[string]string{}}
	for name, values := range response.Header {
		separator := ", "
		if name == "Set-Cookie" { // RFC 9110, section 5.3, makes this exception
			separator = "\n"
		}
		reply.Headers[name] = strings.Join(values, separator)
	}
	if reply.Data, err = io.ReadAll(io.LimitReader(response.Body, abi.MaxMessage+1)); len(reply.Data) > abi.MaxMessage {
		err = fmt.Errorf("the response is larger than the %d MiB that a plugin may read", abi.MaxMessage>>20)
	}
	return reply, err
}

// client gives the session's own client of an endpoint. A redirect is left to the plugin, whose next call is checked in turn.
func (s *session) client(e Endpoint) *http.Client {
	if s.clients[e.Host] == nil {
		s.clients[e.Host] = &http.Client{
			Transport:     &http.Transport{TLSClientConfig: e.tls},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
			Timeout:       requestTimeout,
		}
	}
	return s.clients[e.Host]
}
