package operations_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"libretto/e2e/harness"
)

// certify writes cert.pem and key.pem, and gives a client that trusts only them.
func certify(t *testing.T, dir string) *http.Client {
	openssl := exec.CommandContext(t.Context(), "openssl", strings.Fields("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "+
		"-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem")...)
	openssl.Dir = dir
	must(t, openssl.Run())
	cert, err := os.ReadFile(dir + "/cert.pem")
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	jar, _ := cookiejar.New(nil) // cannot fail
	return &http.Client{Jar: jar, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true, ForceAttemptHTTP2: true}}
}

func TestTLSFollowsItsCertificate(t *testing.T) {
	t.Parallel()
	p, dir := newPlace(t), t.TempDir()
	flags := fmt.Sprintf("--listen 127.0.0.1:0 --tls-cert %s/cert.pem --tls-key %[1]s/key.pem", dir)
	p.run(1, "serve "+flags, "cert.pem: no such file")
	client := certify(t, dir)
	signIn := p.start(flags)
	server, _, _ := strings.Cut(signIn, "/signin")
	response, err := client.Get(signIn) //nolint:noctx // it is on loopback
	must(t, err)
	defer response.Body.Close()
	if cookie := response.Request.Response.Cookies()[0]; !cookie.Secure || response.ProtoMajor != 2 {
		t.Errorf("over %s, the cookie is %v", response.Proto, cookie.Name)
	}
	if code, reply := fetch(t, client, "POST", server+"/api/v1/projects/import?filename=a.yaml", []byte(design)); code != http.StatusCreated {
		t.Errorf("got %d: %s", code, reply)
	}

	write(t, dir, "key.pem", "half written")
	if code, reply := fetch(t, client, "GET", server+"/healthz", nil); code != http.StatusOK {
		t.Errorf("during a renewal: %s", reply)
	}
	if code, reply := fetch(t, certify(t, dir), "GET", server+"/healthz", nil); code != http.StatusOK {
		t.Errorf("after a renewal: %s", reply)
	}
}

// startNginx runs the location block of the manual in front of a server.
func startNginx(t *testing.T, front, back string) {
	manual, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "operating.md"))
	must(t, err)
	location := regexp.MustCompile("(?s)```nginx[^\n]*\n(.*?)```").FindSubmatch(manual)[1]
	dir := t.TempDir()
	config := write(t, dir, "nginx.conf", fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
server { listen %s; %s } }`, front, strings.ReplaceAll(string(location), "127.0.0.1:8080", back)))
	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx"
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", config, "-e", "error.log")
	nginx.Cancel = func() error { return nginx.Process.Signal(syscall.SIGTERM) }
	must(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() }) // reports that it was stopped
	harness.Await(t, "nginx", func() bool { code, _ := get(t, "http://"+front+"/libretto/healthz"); return code == http.StatusOK })
}

func TestTheStudioWorksBehindNginxUnderAPrefix(t *testing.T) {
	t.Parallel()
	p, front, back := newPlace(t), freeAddress(t), freeAddress(t)
	public := "http://" + front + "/libretto"
	p.run(2, "serve --public-url http://localhost/api", "uses itself")
	signIn := p.start(fmt.Sprintf("--listen %s --public-url %s --trusted-proxy 127.0.0.1", back, public))
	startNginx(t, front, back)

	tab := harness.Open(t, signIn)
	tab.Click("[data-example=static-site]", "")
	tab.Find(".canvas[data-framed=true]", "")
	tab.Find(".problems[aria-busy=false]", "")
	tab.Click("button", "Deploy")
	tab.Fill("[data-input=title] input", "Corner shop")
	tab.Click("button", "Review the plan")
	tab.Find(".changes li", "Create")
	tab.Click("button.primary", "Deploy")
	tab.Find("[data-status=ready]", "")
	tab.Find("[data-step=done] .log", "index.html")
	tab.Screenshot("deployed")
	for _, request := range tab.TakeRequests() {
		if strings.Contains(request, " http") && !strings.Contains(request, " "+public+"/") {
			t.Errorf("%s is outside the prefix", request)
		}
	}

	// A client at another address, who claims a third.
	stranger := &http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 7)}}).DialContext}}
	_, link, _ := strings.Cut(signIn, "=")
	_, reply := fetch(t, stranger, "POST", public+"/api/v1/session", fmt.Appendf(nil, `{"token": %q}`, link), "X-Forwarded-For", "127.0.0.9")
	token := regexp.MustCompile(`"token":"(\w+)"`).FindStringSubmatch(reply)[1]
	_, audit := fetch(t, stranger, "GET", public+"/api/v1/audit?limit=1", nil, "Authorization", "Bearer "+token)
	wantTexts(t, audit, `"address":"127.0.0.7"`)
	_, document := get(t, public+"/api/v1/openapi.json")
	wantTexts(t, document, `"url": "/libretto"`)

	dir := source(t)
	write(t, dir, "large", string(noise(1, 3<<20))) // more than nginx takes by default
	p.with("LIBRETTO_TOKEN="+token).run(1, "plan d "+dir+" --input v=1 --input password=x --server "+public, "exec")
}
