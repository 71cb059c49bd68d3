package accounts_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"libretto/e2e/harness"
)

type claims = map[string]any

// A provider is an OpenID Connect provider on loopback, at which whoever comes is signed in already.
// It holds its client to the secret, the redirect address, PKCE and a single use of each code.
type provider struct {
	*httptest.Server
	key *rsa.PrivateKey

	mu     sync.Mutex
	person claims
	// info is what UserInfo says. Without any, it fails.
	info   claims
	grants map[string]url.Values
}

func newKey(t *testing.T) *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	return key
}

// serveWithProvider starts a provider, and a server that is its client.
func serveWithProvider(t *testing.T, flags ...string) (*provider, *harness.Server) {
	p := &provider{key: newKey(t), grants: map[string]url.Values{}}
	discovery := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: p.key.Public(), KeyID: "key", Algorithm: oidc.RS256}}}
	routes := http.NewServeMux()
	routes.Handle("/", discovery)
	routes.HandleFunc("/.well-known/openid-configuration", p.describe)
	routes.HandleFunc("/userinfo", p.userInfo)
	routes.HandleFunc("/auth", p.authorize)
	routes.HandleFunc("/token", p.exchange)
	p.Server = httptest.NewServer(routes)
	t.Cleanup(p.Close)
	issuer := strings.Replace(p.URL, "127.0.0.1", "localhost", 1) // to a browser that is another site
	p.URL = issuer
	discovery.SetIssuer(issuer)
	t.Setenv("LIBRETTO_OIDC_CLIENT_SECRET", "hush")
	return p, harness.Serve(t, append(flags, "--oidc-issuer", issuer, "--oidc-client-id", "libretto", "--oidc-name", "Example ID")...)
}

func (p *provider) knows(person claims) { p.says(person, claims{"sub": person["sub"]}) }

func (p *provider) says(inToken, info claims) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.person, p.info = inToken, info
}

func (p *provider) describe(w http.ResponseWriter, _ *http.Request) {
	_ = json.NewEncoder(w).Encode(claims{
		"issuer": p.URL, "authorization_endpoint": p.URL + "/auth", "token_endpoint": p.URL + "/token",
		"jwks_uri": p.URL + "/keys", "userinfo_endpoint": p.URL + "/userinfo",
	})
}

func (p *provider) userInfo(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.info == nil || r.Header.Get("Authorization") != "Bearer access" {
		http.Error(w, "not now", http.StatusServiceUnavailable)
		return
	}
	_ = json.NewEncoder(w).Encode(p.info)
}

func (p *provider) authorize(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	code, asked := rand.Text(), r.URL.Query()
	p.grants[code] = asked
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+url.Values{"code": {code}, "state": {asked.Get("state")}}.Encode(), http.StatusFound)
}

func (p *provider) exchange(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	asked := p.grants[r.FormValue("code")]
	delete(p.grants, r.FormValue("code"))
	id, secret, _ := r.BasicAuth()
	if id != "libretto" || secret != "hush" || asked.Get("redirect_uri") != r.FormValue("redirect_uri") ||
		asked.Get("code_challenge") != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
		http.Error(w, "invalid_grant", http.StatusBadRequest)
		return
	}
	said := claims{"iss": p.URL, "aud": id, "exp": time.Now().Add(time.Hour).Unix(), "nonce": asked.Get("nonce")}
	maps.Copy(said, p.person)
	text, _ := json.Marshal(said) // they are plain values
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(claims{"access_token": "access", "token_type": "Bearer", "id_token": oidctest.SignIDToken(p.key, "key", oidc.RS256, string(text))})
}

// visit does what a browser does, up to the answer that it brings back.
func visit(t *testing.T, u *harness.User, route string) map[string]string {
	begun := harness.Ask[struct{ URL, Secret string }](u, "POST", route, nil)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, begun.URL, nil)
	must(t, err)
	response, err := http.DefaultTransport.RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	back, err := response.Location()
	must(t, err)
	return map[string]string{"secret": begun.Secret, "state": back.Query().Get("state"), "code": back.Query().Get("code")}
}

// signsInAs gives the user's name and role, or else the refusal.
func signsInAs(nobody harness.User, answer map[string]string) string {
	status, reply := nobody.Send("POST", "session", claims{"provider": answer})
	var session struct{ Token string }
	if status != http.StatusCreated || json.Unmarshal(reply, &session) != nil {
		return string(reply)
	}
	nobody.Token = session.Token
	who := harness.Ask[struct{ User struct{ Name, Role string } }](&nobody, "GET", "session", nil).User
	return who.Name + " as " + who.Role
}

func TestWhomAProviderSignsIn(t *testing.T) {
	p, server := serveWithProvider(t, "--oidc-sign-up", "--oidc-audience", "trusted")
	admin := server.Administrator()
	nobody := *admin
	nobody.Token = ""
	invited := harness.Ask[struct{ ID string }](admin, "POST", "users", claims{"name": "invitee", "role": "designer", "email": "Invitee@example.com"})
	harness.Ask[any](admin, "POST", "users", claims{"name": "colleague", "role": "administrator", "email": "colleague@example.com", "password": harness.Password})
	try := func(person claims, want string) {
		t.Helper()
		p.knows(person)
		if got := signsInAs(nobody, visit(t, &nobody, "session/visits")); !strings.Contains(got, want) {
			t.Errorf("%v gives %s, not %s", person, got, want)
		}
	}
	try(claims{"sub": "1", "email": "invitee@example.com", "email_verified": false, "preferred_username": "unverified"}, "unverified as user")
	try(claims{"sub": "2", "preferred_username": "ADMIN"}, ") as user")
	try(claims{"sub": "3", "email": "colleague@example.com", "email_verified": true}, "no account here is linked")
	try(claims{"sub": "4", "email": "INVITEE@example.com", "email_verified": true}, "invitee as designer")
	try(claims{"sub": "5", "email": "invitee@example.com", "email_verified": true}, "no account here is linked")
	try(claims{"sub": "4", "email": "moved@example.com", "email_verified": true}, "invitee as designer")
	for name, wrong := range (claims{"nonce": "other", "aud": "other", "iss": "https://other.example", "exp": 1, "sub": "", "azp": "other"}) {
		person := claims{"sub": "4"}
		person[name] = wrong
		try(person, "answer is refused")
	}
	try(claims{"sub": "4", "aud": []string{"libretto", "other"}, "azp": "libretto"}, "answer is refused")
	try(claims{"sub": "4", "aud": []string{"libretto", "trusted"}, "azp": "libretto"}, "invitee as designer")
	harness.Ask[any](admin, "PATCH", "users/"+invited.ID, claims{"disabled": true})
	try(claims{"sub": "4"}, "disabled")

	p.mu.Lock()
	p.key = newKey(t)
	p.mu.Unlock()
	try(claims{"sub": "1"}, "answer is refused")
}

func TestClaimsThatOnlyUserInfoHas(t *testing.T) {
	p, server := serveWithProvider(t, "--oidc-sign-up")
	admin := server.Administrator()
	nobody := *admin
	nobody.Token = ""
	harness.Ask[any](admin, "POST", "users", claims{"name": "invitee", "role": "designer", "email": "invitee@example.com"})
	for _, step := range []struct {
		inToken, info claims
		want          string
	}{
		{claims{"sub": "1"}, nil, "provider-failed"},
		{claims{"sub": "1"}, claims{"sub": "2", "email": "invitee@example.com", "email_verified": true}, "provider-failed"},
		{claims{"sub": "3", "email": "invitee@example.com"}, claims{"sub": "3", "email_verified": true, "preferred_username": "other"}, "other as user"},
		{claims{"sub": "1"}, claims{"sub": "1", "email": "invitee@example.com", "email_verified": "true"}, "invitee as designer"},
		{claims{"sub": "1"}, nil, "invitee as designer"},
	} {
		p.says(step.inToken, step.info)
		if got := signsInAs(nobody, visit(t, &nobody, "session/visits")); !strings.Contains(got, step.want) {
			t.Errorf("%v and %v give %s, not %s", step.inToken, step.info, got, step.want)
		}
	}
}

func TestWhatRestsOnTheProviderIsShort(t *testing.T) {
	p, server := serveWithProvider(t, "--oidc-sign-up")
	admin := server.Administrator()
	invitee := *admin
	p.knows(claims{"sub": "1"})
	session := harness.Ask[struct {
		Token     string
		ExpiresAt time.Time
	}](&invitee, "POST", "session", claims{"provider": visit(t, &invitee, "session/visits")})
	if invitee.Token = session.Token; time.Until(session.ExpiresAt) > 12*time.Hour {
		t.Errorf("the session lasts until %v", session.ExpiresAt)
	}
	want := func(status int, method, path string, body any) {
		t.Helper()
		if got, reply := invitee.Send(method, path, body); got != status {
			t.Errorf("%s %s gives %d: %s", method, path, got, reply)
		}
	}
	want(http.StatusForbidden, "PUT", "account/password", claims{"password": harness.Password})
	want(http.StatusBadRequest, "POST", "account/tokens", claims{"name": "a", "days": 91})
	want(http.StatusCreated, "POST", "account/tokens", claims{"name": "a"})
	id := harness.Ask[struct{ User struct{ ID string } }](&invitee, "GET", "session", nil).User.ID
	harness.Ask[any](admin, "PATCH", "users/"+id, claims{"unlink": true})
	want(http.StatusUnauthorized, "GET", "session", nil)
}

func TestAVisitToTheProviderCountsOnce(t *testing.T) {
	p, server := serveWithProvider(t, "--oidc-sign-up")
	admin := server.Administrator()
	nobody := *admin
	nobody.Token = ""
	p.knows(claims{"sub": "4", "preferred_username": "invitee"})
	first, second, linking := visit(t, &nobody, "session/visits"), visit(t, &nobody, "session/visits"), visit(t, admin, "account/visits")
	server.Stop() // a visit outlasts its server
	server.Start()
	if got := signsInAs(nobody, first); got != "invitee as user" {
		t.Errorf("after a restart: %s", got)
	}
	for what, answer := range map[string]map[string]string{
		"a used code":            first,
		"another visit's state":  {"secret": first["secret"], "state": second["state"], "code": second["code"]},
		"another visit's code":   {"secret": first["secret"], "state": first["state"], "code": second["code"]},
		"a visit that is a link": linking,
	} {
		if got := signsInAs(nobody, answer); !strings.Contains(got, "answer is refused") {
			t.Errorf("%s gives %s", what, got)
		}
	}
	if status, _ := admin.Send("POST", "account/identity", linking); status != http.StatusConflict {
		t.Errorf("linking another's identity gives %d", status)
	}
}

func TestLinkingAndSigningInWithABrowser(t *testing.T) {
	p, server := serveWithProvider(t)
	server.AddUser("architect", "designer", "Web")
	p.knows(claims{"sub": "1", "preferred_username": "architect"})
	tab := harness.Open(t, server.URL+"/#/account")
	forgiveRefusals(tab, t)
	tab.Click("button", "Sign in with Example ID")
	tab.Find("[role=alert]", "No account here is linked")
	look(tab, t, "refused")

	signIn(tab, "architect", harness.Password)
	tab.Click("button", "Link")
	tab.Find("p", "You can sign in with Example ID")
	signOut(tab)
	tab.Click("button", "Sign in with Example ID")
	tab.Find(".account-button", "architect")
	if query := harness.Call[string](tab, `() => location.search`); query != "" {
		t.Errorf("the address still has %s", query)
	}
}
