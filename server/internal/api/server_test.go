package api

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"libretto/server/internal/fetch"
	"libretto/server/internal/wire"
)

func TestWhatIsNoRouteNeedsASignInToo(t *testing.T) {
	nobody := newClient(t).with("Authorization", "")
	nobody.do("GET", "/api/v1/unknown", nil).refused(http.StatusUnauthorized, "unauthenticated")
	nobody.do("PUT", "/api/v1/projects", nil).refused(http.StatusUnauthorized, "unauthenticated")
	nobody.do("GET", "/healthz", nil).expect(http.StatusOK)
}

func TestSignInAddress(t *testing.T) {
	browser := newClient(t).with("Authorization", "")
	browser.do("GET", "/signin?token=wrong", nil).expect(http.StatusUnauthorized)
	link, err := browser.server.Store.NewLink(t.Context(), "owner")
	must(t, err)
	page := browser.with("Accept", "text/html").do("GET", "/signin?token="+link, nil).expect(http.StatusSeeOther).header
	if page.Get("Location") != "./#signin="+link || page.Get("Set-Cookie") != "" {
		t.Errorf("a browser, which has yet to give its key, gets %v", page)
	}
	cookie, err := http.ParseSetCookie(browser.do("GET", "/signin?token="+link, nil).expect(http.StatusSeeOther).header.Get("Set-Cookie"))
	if must(t, err); !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Value == link {
		t.Errorf("the cookie is %v", cookie)
	}

	browser = browser.with("Cookie", cookie.Name+"="+cookie.Value)
	if session := want[wire.Session](browser.do("GET", "/api/v1/session", nil), http.StatusOK); session.User.Role != "administrator" {
		t.Errorf("signed in as %+v", session)
	}
	browser.do("DELETE", "/api/v1/session", nil).expect(http.StatusNoContent)
	browser.do("GET", "/api/v1/session", nil).expect(http.StatusUnauthorized)
}

func TestOtherSitesAreRefused(t *testing.T) {
	c := newClient(t, func(config *Config) { config.PublicURL = &url.URL{Scheme: "https", Host: "studio.example"} })
	project := wire.NewProject{Name: "p"}
	c.with("Sec-Fetch-Site", "same-site").do("POST", "/api/v1/projects", project).refused(http.StatusForbidden, "cross-origin")
	c.with("Origin", "http://other.example").do("POST", "/api/v1/projects", project).refused(http.StatusForbidden, "cross-origin")
	c.with("Origin", c.url).do("POST", "/api/v1/projects", project).expect(http.StatusCreated)
	c.with("Host", "other.example").do("GET", "/api/v1/projects", nil).refused(http.StatusForbidden, "unknown-host")
	for _, host := range []string{"studio.example", "localhost:1", "[::1]:1"} {
		c.with("Host", host).do("GET", "/api/v1/projects", nil).expect(http.StatusOK)
	}
}

func TestBadRequests(t *testing.T) {
	c := newClient(t)
	for body, text := range map[string]string{
		"": "needs a JSON body", "{": "not the JSON", `{"name": 1}`: "name cannot be a JSON number",
		`{"nmae": "a"}`: "nmae", `{"name": "a"} {}`: "more than one", `{"name": " "}`: "empty",
		`{"name": "a\nb"}`: "control", `{"name": "a", "example": "../web"}`: "no example",
	} {
		c.do("POST", "/api/v1/projects", []byte(body)).refused(http.StatusBadRequest, text)
	}
	c.do("GET", "/api/v1/projects?limit=0", nil).refused(http.StatusBadRequest, "limit")
	c.do("GET", "/api/v1/projects?after=x", nil).refused(http.StatusBadRequest, "next")
	c.do("GET", "/api/v1/unknown", nil).refused(http.StatusNotFound, "no operation")

	project := want[wire.Project](c.do("POST", "/api/v1/projects", wire.NewProject{Name: "p"}), http.StatusCreated)
	file := "/api/v1/projects/" + project.ID + "/file?path=service.yaml"
	c.with("Range", "bytes=9999-").do("GET", file, nil).refused(http.StatusRequestedRangeNotSatisfiable, "range")
	c.with("If-Match", `"other"`).do("GET", file, nil).refused(http.StatusPreconditionFailed, "precondition")

	long := `{"token": "` + strings.Repeat("x", 32<<10) + `"}`
	c.do("POST", "/api/v1/session", []byte(long)).refused(http.StatusRequestEntityTooLarge, "too-large")
	ofUnknownLength := io.MultiReader(strings.NewReader(long))
	c.do("POST", "/api/v1/session", ofUnknownLength).refused(http.StatusRequestEntityTooLarge, "too-large")
}

func TestSite(t *testing.T) {
	c := newClient(t, func(config *Config) {
		config.Web = fstest.MapFS{
			"index.html": {Data: []byte("page")}, "assets/core.wasm": {Data: []byte("plain")},
			"assets/core.wasm.br": {Data: []byte("br")}, "assets/core.wasm.gz": {Data: []byte("gzip")},
		}
	}).with("Authorization", "")
	for accepted, form := range map[string]string{"": "plain", "gzip, deflate, br": "br", "br;q=0, gzip;q=0.5": "gzip"} {
		a := c.with("Accept-Encoding", accepted).do("GET", "/assets/core.wasm", nil).expect(http.StatusOK)
		if string(a.body) != form || a.header.Get("Content-Encoding") != strings.TrimPrefix(form, "plain") ||
			a.header.Get("Content-Type") != "application/wasm" || !strings.Contains(a.header.Get("Cache-Control"), "immutable") {
			t.Errorf("for %q: %s with %v", accepted, a.body, a.header)
		}
	}
	page := c.do("GET", "/", nil).expect(http.StatusOK)
	if page.header.Get("Cache-Control") != "no-cache" || page.header.Get("Content-Security-Policy") != contentPolicy {
		t.Errorf("the page has %v", page.header)
	}
	for _, directive := range []string{"default-src 'self';", "script-src 'self' 'wasm-unsafe-eval';", "frame-ancestors 'none'"} {
		if !strings.Contains(contentPolicy, directive) {
			t.Errorf("the content security policy lacks %q", directive)
		}
	}
	c.with("If-None-Match", page.header.Get("ETag")).do("GET", "/", nil).expect(http.StatusNotModified)
	for _, path := range []string{"/assets", "/absent.js", "/assets/../index.html"} {
		c.do("GET", path, nil).expect(http.StatusNotFound)
	}
}

func TestImportsComeOnlyFromAllowedHosts(t *testing.T) {
	origin := httptest.NewServer(http.FileServerFS(fstest.MapFS{"types.yaml": {Data: []byte("<p>types")}}))
	defer origin.Close()
	path := "/api/v1/imports?url=" + url.QueryEscape(origin.URL+"/types.yaml")
	newClient(t).do("GET", path, nil).refused(http.StatusForbidden, "--allow-import-host")

	allow, err := fetch.Hosts([]string{origin.Listener.Addr().String()})
	must(t, err)
	c := newClient(t, func(config *Config) { config.Fetcher.Allow = allow })
	if a := c.do("GET", path, nil).expect(http.StatusOK); string(a.body) != "<p>types" || a.header.Get("Content-Type") != binaryType {
		t.Errorf("got %s with %v", a.body, a.header)
	}
	c.do("GET", path+"x", nil).refused(http.StatusNotFound, "404")
}

func TestShutdownLetsAnUploadFinish(t *testing.T) {
	c := newClient(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	c.url = "http://" + listener.Addr().String()
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- c.server.Serve(ctx, listener) }()

	// The body is asked for only once the handler reads it.
	body, rest := io.Pipe()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.url+"/api/v1/projects/import", body)
	must(t, err)
	request.Header, request.ContentLength = c.with("Expect", "100-continue").header, int64(len(serviceText))
	go func() {
		_, _ = io.WriteString(rest, serviceText[:1])
		stop()
		<-c.server.stopping
		_, _ = io.WriteString(rest, serviceText[1:])
		_ = rest.Close()
	}()
	response, err := (&http.Transport{ExpectContinueTimeout: time.Minute, DisableKeepAlives: true}).RoundTrip(request)
	must(t, err)
	if must(t, response.Body.Close()); response.StatusCode != http.StatusCreated {
		t.Errorf("the upload gave %s", response.Status)
	}
	must(t, <-stopped)
}

func TestAProjectsFileIsOnlyADownload(t *testing.T) {
	c := newClient(t)
	project := c.design("p", "service.yaml", preamble, "page.html", "<script>alert(1)</script>")
	header := c.do("GET", "/api/v1/projects/"+project+"/file?path=page.html", nil).expect(http.StatusOK).header
	for name, part := range map[string]string{
		"Content-Type": binaryType, "Content-Disposition": "attachment", "X-Content-Type-Options": "nosniff", "Content-Security-Policy": "sandbox",
	} {
		if !strings.Contains(header.Get(name), part) {
			t.Errorf("%s is %q", name, header.Get(name))
		}
	}
}
