package sandbox

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"strings"
	"testing"
)

func TestTheTypeChoosesTheHandlerBeforeTheExtension(t *testing.T) {
	if p := builtin.Handler([]string{"Mine", "Bash"}, []string{".tmpl"}); p.Name != "bash" {
		t.Errorf("by type: %s", p.Name)
	}
	if p := builtin.Handler([]string{"Mine"}, []string{".TMPL"}); p.Name != "files" {
		t.Errorf("by extension: %s", p.Name)
	}
	if p := builtin.Handler(nil, []string{".txt"}); p != nil {
		t.Errorf("for a text: %s", p.Name)
	}
}

func TestTemplatesKeepTextAsText(t *testing.T) {
	const text = `<b>"{{ 1 }}"</b>\`
	for _, c := range []struct{ template, source, file, want string }{
		{"a.html.tmpl", "<p>{{ .text }}</p>", "web-1.html", `<p>&lt;b&gt;&#34;{{ 1 }}&#34;&lt;/b&gt;\</p>`},
		{"a.conf.tmpl", "root {{ nginx .text }};", "web-1.conf", `root "<b>\"{{ 1 }}\"</b>\\";`},
		{"a.txt.tmpl", "{{ .text }} {{ .large }}", "web-1.txt", text + " 10000000"},
	} {
		b := newBench(t)
		b.input("text", text)
		b.input("large", 10_000_000)
		if outputs, err := b.handle(t.Context(), c.template, c.source); outputs != `{"path":"`+c.file+`"}` {
			t.Fatalf("%s gave %s, %v", c.template, outputs, err)
		}
		if got := b.read(c.file); got != c.want {
			t.Errorf("%s made %s, want %s", c.template, got, c.want)
		}
	}
	b := newBench(t)
	b.input("text", "$uri")
	_, err := b.handle(t.Context(), "a.tmpl", "{{ nginx .text }}")
	wantError(t, err, `cannot hold "$"`)
	_, err = b.handle(t.Context(), "a.tmpl", "{{ .txet }}")
	wantError(t, err, "txet")
}

func TestAFileIsMovedAndRemovedWithItsFolders(t *testing.T) {
	b := newBench(t)
	for _, step := range []struct{ operation, name, left string }{{"create", "a/b/one", "a"}, {"modify", "c/two", "c"}, {"delete", "", ""}} {
		b.Request.Operation = step.operation
		b.input("name", step.name)
		if _, err := b.handle(t.Context(), "a.tmpl", "text"); err != nil {
			t.Fatal(err)
		}
		b.Request.Files = []string{step.name}
		entries, _ := os.ReadDir(b.dir)
		var left string
		for _, entry := range entries {
			left += entry.Name()
		}
		if left != step.left {
			t.Errorf("%s left %q, want %q", step.operation, left, step.left)
		}
	}
}

func TestACertificateIsReissuedForTheSameKey(t *testing.T) {
	b := newBench(t)
	keys := map[string]bool{}
	for _, host := range []string{"www.example.org", "127.0.0.1"} {
		b.input("host_name", host)
		outputs, err := b.handle(t.Context(), "a.certificate", `{"curve": "P-256"}`)
		if err != nil || !strings.Contains(outputs, "fingerprint") {
			t.Fatal(outputs, err)
		}
		pair, err := tls.X509KeyPair([]byte(b.read("web-1.crt")), []byte(b.read("web-1.key")))
		if err != nil {
			t.Fatal(err)
		}
		roots := x509.NewCertPool()
		roots.AddCert(pair.Leaf)
		if _, err := pair.Leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots}); err != nil {
			t.Error(err)
		}
		keys[b.read("web-1.key")] = true
		b.Request.Operation, b.Request.Files = "modify", []string{"web-1.key", "web-1.crt"}
	}
	other := newBench(t)
	if _, err := other.handle(t.Context(), "a.certificate", `{"curve": "P-256"}`); err != nil {
		t.Fatal(err)
	}
	if len(keys) != 1 || keys[other.read("web-1.key")] {
		t.Error("want one key for a node, and another for another")
	}
}
