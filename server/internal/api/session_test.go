package api

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const secret = "correct horse"

func (c client) addUser(name string, role wire.Role) wire.UserDetails {
	c.t.Helper()
	added := want[wire.UserDetails](c.do("POST", "/api/v1/users", wire.NewUser{Name: name, Role: role, Teams: []string{"main"}}), http.StatusCreated)
	must(c.t, c.server.Store.ChangePassword(c.t.Context(), store.Account{Session: wire.Session{User: added.User}}, secret))
	added.HasPassword = true
	return added
}

func (c client) signIn(name, password string) answer {
	return c.with("Authorization", "").do("POST", "/api/v1/session", wire.SignIn{Name: name, Password: password})
}

// holding returns the client that has the token of an answer.
func (c client) holding(a answer) client {
	c.t.Helper()
	return c.with("Authorization", "Bearer "+want[wire.Token](a, http.StatusCreated).Token)
}

func (c client) wantSignedIn(is bool) {
	c.t.Helper()
	c.do("GET", "/api/v1/session", nil).expect(map[bool]int{true: http.StatusOK, false: http.StatusUnauthorized}[is])
}

func TestPasswords(t *testing.T) {
	admin := newClient(t)
	customer := admin.addUser(" Customer ", user)
	admin.signIn("customer", "wrong").refused(http.StatusUnauthorized, "the name or the password is wrong")
	if e := admin.wantAudited("", "signIn", http.StatusUnauthorized); e.Subject != "Customer" || e.Address != "127.0.0.1" {
		t.Errorf("the failure is logged as %+v", e)
	}
	admin.signIn(secret, secret).refused(http.StatusUnauthorized, "the name or the password is wrong")
	admin.signIn("admin", "").refused(http.StatusUnauthorized, "the name or the password is wrong")

	here, there := admin.holding(admin.signIn("CUSTOMER ", secret)), admin.holding(admin.signIn("customer", secret))
	script := admin.holding(here.do("POST", "/api/v1/account/tokens", wire.NewAPIToken{Name: "script"}))
	const path, composed, decomposed = "/api/v1/account/password", "caf\u00e9 au lait", "cafe\u0301 au lait"
	here.do("PUT", path, wire.PasswordChange{Current: "wrong", Password: composed}).refused(http.StatusBadRequest, "current password")
	here.do("PUT", path, wire.PasswordChange{Current: secret, Password: "short"}).refused(http.StatusBadRequest, "at least 10")
	script.do("PUT", path, wire.PasswordChange{Current: secret, Password: composed}).refused(http.StatusForbidden, "API token")
	here.do("PUT", path, wire.PasswordChange{Current: secret, Password: composed}).expect(http.StatusOK)
	here.wantSignedIn(true)
	script.wantSignedIn(true)
	there.wantSignedIn(false)
	admin.signIn("customer", secret).expect(http.StatusUnauthorized)
	admin.signIn("customer", decomposed).expect(http.StatusCreated)

	admin.do("PATCH", "/api/v1/users/"+customer.ID, wire.UserChange{Password: new(secret)}).expect(http.StatusOK)
	here.wantSignedIn(false)
	script.wantSignedIn(false)
	admin.do("PATCH", "/api/v1/users/"+customer.ID, wire.UserChange{Disabled: new(true)}).expect(http.StatusOK)
	admin.signIn("customer", secret).refused(http.StatusUnauthorized, "disabled")
	if log := string(admin.do("GET", "/api/v1/audit", nil).body); strings.Contains(log, secret) || strings.Contains(log, "lait") {
		t.Errorf("a password is in the audit log: %s", log)
	}
}

func TestAGivenPasswordMustBeChanged(t *testing.T) {
	admin := newClient(t)
	const path, own = "/api/v1/account/password", "one of her own"
	added := want[wire.UserDetails](admin.do("POST", "/api/v1/users", wire.NewUser{Name: "deputy", Role: administrator, Password: secret}), http.StatusCreated)
	for range 2 { // as a new user, and after a reset
		deputy := admin.holding(admin.signIn("deputy", secret))
		for _, r := range admin.server.routes() {
			if r.role != anyone && !slices.Contains([]string{"getSession", "signOut", "changePassword"}, r.id) {
				deputy.try(r, "any", "").refused(http.StatusForbidden, "must-change-password")
			}
		}
		deputy.do("PUT", path, wire.PasswordChange{Current: secret, Password: secret}).refused(http.StatusBadRequest, "must differ")
		deputy.do("PUT", path, wire.PasswordChange{Current: secret, Password: own}).expect(http.StatusOK)
		deputy.do("GET", "/api/v1/users", nil).expect(http.StatusOK)
		admin.do("PATCH", "/api/v1/users/"+added.ID, wire.UserChange{Password: new(secret)}).expect(http.StatusOK)
	}
	admin.do("PATCH", "/api/v1/users/owner", wire.UserChange{Password: new(secret)}).expect(http.StatusOK)
	admin.holding(admin.signIn("admin", secret)).do("GET", "/api/v1/users", nil).expect(http.StatusOK)
}

func TestAPITokens(t *testing.T) {
	admin := newClient(t)
	const path = "/api/v1/account/tokens"
	admin.do("POST", path, wire.NewAPIToken{Name: "a", Days: -1}).refused(http.StatusBadRequest, "days")
	made := admin.do("POST", path, wire.NewAPIToken{Name: "nightly"})
	script := admin.holding(made)
	script.do("POST", path, wire.NewAPIToken{Name: "heir"}).refused(http.StatusForbidden, "API token")
	if e := admin.wantAudited("admin", "createToken", http.StatusForbidden); e.Token != "nightly" {
		t.Errorf("the token is not named in %+v", e)
	}
	if list := want[wire.APITokenList](admin.do("GET", path, nil), http.StatusOK); len(list.Items) != 1 || list.Items[0].UsedAt.IsZero() {
		t.Errorf("the tokens are %+v", list)
	}
	admin.do("DELETE", path+"/"+want[wire.Token](made, http.StatusCreated).ID, nil).expect(http.StatusNoContent)
	script.wantSignedIn(false)
}

func TestAttemptsAreLimited(t *testing.T) {
	_, loopback, err := net.ParseCIDR("127.0.0.0/8")
	must(t, err)
	admin := newClient(t, func(config *Config) { config.Proxies = []*net.IPNet{loopback} })
	customer := admin.addUser("customer", user)
	from := func(address string) client { return admin.with("X-Forwarded-For", address) }
	var guessers sync.WaitGroup
	statuses := make([]int, 14)
	for i := range statuses {
		guessers.Go(func() { statuses[i] = from(fmt.Sprintf("2001:db8::%d", i+1)).signIn("Customer", "wrong").status })
	}
	guessers.Wait()
	if strings.Count(fmt.Sprint(statuses), "401") != 10 || strings.Count(fmt.Sprint(statuses), "429") != 4 {
		t.Errorf("guesses at once gave %v", statuses)
	}
	// Another server on the same store knows of them too.
	if _, err := admin.server.Store.CheckPassword(t.Context(), "customer", secret, "2001:db8::/64"); err == nil {
		t.Error("the store has no limit")
	}
	if a := from("192.0.2.9, 2001:db8::1").signIn("customer", secret).expect(http.StatusTooManyRequests); a.header.Get("Retry-After") != "900" {
		t.Errorf("the refusal has %v", a.header)
	}
	from("192.0.2.1").signIn("customer", secret).expect(http.StatusCreated)
	admin.do("PATCH", "/api/v1/users/"+customer.ID, wire.UserChange{Password: new(secret)}).expect(http.StatusOK)
	from("2001:db8::1").signIn("customer", secret).expect(http.StatusCreated)
}

func TestAnAddressIsNotTakenOnTrust(t *testing.T) {
	admin := newClient(t)
	for i := range 10 {
		admin.with("X-Forwarded-For", fmt.Sprint("192.0.2.", i)).do("POST", "/api/v1/session", wire.SignIn{Token: "wrong"}).expect(http.StatusUnauthorized)
	}
	admin.with("X-Forwarded-For", "192.0.2.99").do("GET", "/signin?token=wrong", nil).expect(http.StatusTooManyRequests)
	admin.as("owner").wantSignedIn(true)
}

func TestACookieIsWorthNothingWithoutItsBrowsersKey(t *testing.T) {
	admin := newClient(t, func(config *Config) { config.PublicURL = &url.URL{Scheme: "https", Host: "studio.example"} })
	admin.addUser("customer", user)
	cookie, err := http.ParseSetCookie(admin.do("POST", "/api/v1/session?browser=key", wire.SignIn{Name: "customer", Password: secret}).header.Get("Set-Cookie"))
	if must(t, err); !cookie.Secure || !strings.HasPrefix(cookie.Name, "__Host-") {
		t.Errorf("the cookie is %v", cookie)
	}
	browser := admin.with("Authorization", "").with("Cookie", cookie.Name+"="+cookie.Value)
	browser.do("GET", "/api/v1/session?browser=other", nil).refused(http.StatusUnauthorized, "browser that signed in")
	browser.wantSignedIn(false)
	admin.with("Authorization", "Bearer "+cookie.Value).wantSignedIn(false)
	browser.do("GET", "/api/v1/session?browser=key", nil).expect(http.StatusOK)

	// Nor does a browser take on a session that began elsewhere, whose cookie another port has set.
	planted := want[wire.Token](admin.signIn("customer", secret), http.StatusCreated).Token
	browser.with("Cookie", cookie.Name+"="+planted).do("GET", "/api/v1/session?browser=key", nil).expect(http.StatusUnauthorized)
}

func TestLosingARightEndsOpenReplies(t *testing.T) {
	admin := newClient(t)
	// One waits as a stream of events does. The other writes as a download does, until that fails.
	for path, handle := range map[string]func(*call) error{
		"/stream": func(c *call) error { <-c.ctx().Done(); return nil },
		"/download": func(c *call) (err error) {
			for block := make([]byte, 1<<16); err == nil; {
				_, err = c.Response().Write(block)
			}
			return nil
		},
	} {
		admin.server.echo.GET(path, admin.server.handler(route{method: "GET", role: user, endpoint: stream(binaryType, func(c *call) error {
			fmt.Fprintln(c.Response(), "open")
			c.Response().Flush()
			return handle(c)
		})}))
	}
	var open []io.Reader
	for i, change := range []wire.UserChange{{Disabled: new(true)}, {Role: new(user)}, {Teams: &[]string{}}} {
		c := admin.member(fmt.Sprint("designer ", i), designer, "Main")
		for _, path := range []string{"/stream", "/download"} {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url+path, nil)
			must(t, err)
			request.Header = c.header
			response, err := http.DefaultTransport.RoundTrip(request) //nolint:bodyclose // the test's context closes it
			must(t, err)
			if line, _ := bufio.NewReader(response.Body).ReadString('\n'); line != "open\n" {
				t.Fatalf("%s began with %q", path, line)
			}
			open = append(open, response.Body)
		}
		id := want[wire.Session](c.do("GET", "/api/v1/session", nil), http.StatusOK).User.ID
		admin.do("PATCH", "/api/v1/users/"+id, change).expect(http.StatusOK)
	}
	for _, reply := range open {
		_, _ = io.Copy(io.Discard, reply) // it returns only once the server has cut it off
	}
}

func TestAttemptsFromManyAddressesOrOnManyNamesAreLimited(t *testing.T) {
	st := newClient(t).server.Store
	for i := range 101 {
		onOneName, fromOneAddress := st.CountAttempt(t.Context(), "customer", fmt.Sprint("192.0.2.", i)), st.CountAttempt(t.Context(), fmt.Sprint("name", i), "198.51.100.1")
		if isRefused := i == 100; (onOneName != nil) != isRefused || (fromOneAddress != nil) != isRefused {
			t.Fatalf("attempt %d gave %v and %v", i+1, onOneName, fromOneAddress)
		}
	}
}
