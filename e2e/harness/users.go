package harness

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/chromedp/chromedp"
)

// Password is that of every user whom AddUser adds.
const Password = "a password for tests"

// A User is someone with an account on a server, signed in to its API.
type User struct {
	ID, Name string
	Token    string // for "Authorization: Bearer", or LIBRETTO_TOKEN

	server *Server
}

// Administrator signs in with the address that the server printed. Their team is "Main".
func (s *Server) Administrator() *User {
	s.t.Helper()
	address, err := url.Parse(s.SignIn)
	if err != nil {
		s.t.Fatal(err)
	}
	return s.signIn(map[string]string{"token": address.Query().Get("token")})
}

// AddUser adds a "user", "designer" or "administrator" to the teams of these names, which it makes if need be.
func (s *Server) AddUser(name, role string, teams ...string) *User {
	s.t.Helper()
	type team struct{ ID, Name string }
	admin, ids := s.Administrator(), []string{}
	all := Ask[struct{ Items []team }](admin, "GET", "teams", nil).Items
	for _, name := range teams {
		if i := slices.IndexFunc(all, func(t team) bool { return t.Name == name }); i >= 0 {
			ids = append(ids, all[i].ID)
		} else {
			ids = append(ids, Ask[team](admin, "POST", "teams", map[string]string{"name": name}).ID)
		}
	}
	const given = "a password to be changed"
	Ask[any](admin, "POST", "users", map[string]any{"name": name, "role": role, "password": given, "teams": ids})
	u := s.signIn(map[string]string{"name": name, "password": given})
	Ask[any](u, "PUT", "account/password", map[string]string{"current": given, "password": Password})
	return u
}

func (s *Server) signIn(with map[string]string) *User {
	s.t.Helper()
	u := &User{server: s}
	u.Token = Ask[struct{ Token string }](u, "POST", "session", with).Token
	who := Ask[struct{ User struct{ ID, Name string } }](u, "GET", "session", nil).User
	u.ID, u.Name = who.ID, who.Name
	return u
}

// Open starts a browser that is signed in as a user whom AddUser added, at a page such as "#/catalog", or at "".
func (u *User) Open(page string) *Tab {
	u.server.t.Helper()
	tab := Open(u.server.t, u.server.URL+"/healthz")
	const signIn = `async (name, password) => (await fetch('api/v1/session?browser=' + (localStorage.browserKey = 'key'), { method: 'POST', body: JSON.stringify({ name, password }) })).ok`
	if !Call[bool](tab, signIn, u.Name, Password) {
		tab.t.Fatalf("%s could not sign in", u.Name)
	}
	tab.Do(chromedp.Navigate(u.server.URL + "/" + page))
	tab.TakeErrors() // a page of plain text has no icon
	return tab
}

// Send calls the API at a path such as "projects". A body of bytes goes as it is, and any other as JSON.
func (u *User) Send(method, path string, body any) (status int, reply []byte) {
	t := u.server.t
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data, isRaw := body.([]byte)
	if !isRaw && body != nil {
		var err error
		data, err = json.Marshal(body)
		check(err)
	}
	request, err := http.NewRequestWithContext(t.Context(), method, u.server.URL+"/api/v1/"+path, bytes.NewReader(data))
	check(err)
	request.Header.Set("Authorization", "Bearer "+u.Token)
	request.Close = true // the server may be restarted
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	check(err)
	return response.StatusCode, reply
}

// Ask is Send for a call that must succeed, and decodes its reply.
func Ask[T any](u *User, method, path string, body any) (decoded T) {
	t := u.server.t
	t.Helper()
	status, reply := u.Send(method, path, body)
	if status >= http.StatusMultipleChoices {
		t.Fatalf("%s %s gave %d: %s", method, path, status, reply)
	}
	if err := json.Unmarshal(reply, &decoded); err != nil && status != http.StatusNoContent {
		t.Fatalf("%s %s: %v", method, path, err)
	}
	return decoded
}
