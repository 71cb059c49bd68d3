package api

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"libretto/server/internal/fetch"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// client calls a real server over loopback.
type client struct {
	t      *testing.T
	server *Server
	url    string
	data   string
	header http.Header
}

// newClient starts a server with an empty data directory, and signs in as its owner.
func newClient(t *testing.T, adjust ...func(*Config)) client {
	data := t.TempDir()
	st, err := store.Open(t.Context(), store.Config{Dir: data, Database: pgtest.Database(t, data)})
	must(t, err)
	t.Cleanup(func() { must(t, st.Close()) })
	config := Config{
		Store: st, Fetcher: &fetch.Fetcher{}, Web: fstest.MapFS{}, MaxUpload: 8 << 20, ShutdownGrace: time.Minute,
		Version: "test", Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	for _, change := range adjust {
		change(&config)
	}
	server := New(config)
	listening := httptest.NewServer(server)
	t.Cleanup(listening.Close)
	owner, err := st.Owner(t.Context())
	must(t, err)
	return client{t: t, server: server, url: listening.URL, data: data}.as(owner.User.ID)
}

func (c client) as(userID string) client {
	link, err := c.server.Store.NewLink(c.t.Context(), userID)
	must(c.t, err)
	session := want[wire.Token](c.do("POST", "/api/v1/session", wire.SignIn{Token: link}), http.StatusCreated)
	return c.with("Authorization", "Bearer "+session.Token)
}

// stranger returns the client of a user in another team.
func (c client) stranger() client { return c.member("stranger", designer, "Elsewhere") }

// member adds a user to the teams of these names, which it makes if need be, and returns their client.
// The owner's team is "Main".
func (c client) member(name string, role wire.Role, teams ...string) client {
	ctx, st := c.t.Context(), c.server.Store
	in := wire.NewUser{Name: name, Role: role}
	for _, name := range teams {
		_, _ = st.CreateTeam(ctx, name) // it may be there already
		all, err := st.Teams(ctx, store.Page{Limit: maxPageSize})
		must(c.t, err)
		in.Teams = append(in.Teams, all.Items[slices.IndexFunc(all.Items, func(t wire.TeamDetails) bool { return t.Name == name })].ID)
	}
	added, err := st.CreateUser(ctx, in)
	must(c.t, err)
	return c.as(added.ID)
}

func (c client) with(key, value string) client {
	if c.header = c.header.Clone(); c.header == nil {
		c.header = http.Header{}
	}
	c.header.Set(key, value)
	return c
}

type answer struct {
	t      *testing.T
	to     string
	status int
	header http.Header
	body   []byte
}

// do sends a reader or bytes as they are, and any other body as JSON.
func (c client) do(method, path string, body any) answer {
	c.t.Helper()
	var content io.Reader
	switch body := body.(type) {
	case nil:
	case io.Reader:
		content = body
	case []byte:
		content = bytes.NewReader(body)
	default:
		data, err := json.Marshal(body)
		must(c.t, err)
		content = bytes.NewReader(data)
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, content)
	must(c.t, err)
	if c.header != nil {
		request.Header, request.Host = c.header, c.header.Get("Host")
	}
	response, err := (&http.Transport{DisableCompression: true, DisableKeepAlives: true}).RoundTrip(request)
	must(c.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(c.t, err)
	a := answer{c.t, method + " " + path, response.StatusCode, response.Header, data}
	document, err := loadContract()
	must(c.t, err)
	if err := document.check(request, a); err != nil {
		c.t.Errorf("%s breaks the OpenAPI document: %v", a.to, err)
	}
	return a
}

// read decodes as much of a reply as it has room for.
func (c client) read(path string, into any) {
	c.t.Helper()
	must(c.t, json.Unmarshal(c.do("GET", path, nil).expect(http.StatusOK).body, into))
}

func (a answer) expect(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s gave %d, not %d: %.300s", a.to, a.status, status, a.body)
	}
	return a
}

// want checks an answer's status, and decodes its JSON.
func want[T any](a answer, status int) T {
	a.t.Helper()
	var decoded T
	must(a.t, decode(bytes.NewReader(a.expect(status).body), &decoded))
	return decoded
}

// refused checks that an answer is an error with a status, whose code or message holds a text.
func (a answer) refused(status int, text string) {
	a.t.Helper()
	if e := want[wire.Error](a, status); e.Code == "" || e.Message == "" || !bytes.Contains([]byte(e.Code+" "+e.Message), []byte(text)) {
		a.t.Errorf("%s gave %+v, without %q", a.to, e, text)
	}
}
