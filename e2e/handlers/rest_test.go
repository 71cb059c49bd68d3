package handlers_test

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"libretto/e2e/harness"
)

// A shelf is a REST API that keeps what it is sent. It is too busy for every other request.
type shelf struct {
	*httptest.Server
	things   sync.Map
	requests atomic.Int32
}

func newShelf(t *testing.T) *shelf {
	s := &shelf{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		thing, found := s.things.Load(r.URL.Path)
		switch {
		case s.requests.Add(1)%2 == 1:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		case r.Header.Get("Authorization") != "Bearer sesame":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPost:
			s.things.Store("/things/7", string(body))
			w.Header().Set("Location", "/things/") // the collection, which is not the new thing
			fmt.Fprint(w, `{"id": 7}`)
		case r.Method == http.MethodPut && (found || r.Header.Get("If-None-Match") == "*"):
			s.things.Store(r.URL.Path, string(body))
		case !found:
			http.NotFound(w, r)
		case r.Method == http.MethodDelete:
			s.things.Delete(r.URL.Path)
		default:
			fmt.Fprint(w, thing)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *shelf) thing(name string) string {
	thing, _ := s.things.Load("/things/" + name)
	text, _ := thing.(string)
	return text
}

func (p *project) restDesign(s *shelf, properties string) {
	p.write("service.yaml", header+`service_template:
  inputs: { colour: { type: string, default: red } }
  node_templates:
    password: { type: Password }
    thing:
      type: RestResource
      properties: { `+properties+` url: "`+s.URL+`/things", body: { colour: { $get_input: colour }, key: { $get_attribute: [ password, value ] } } }
      requirements: [ depends_on: password ]
  outputs: { id: { type: string, value: { $get_attribute: [ thing, id ] } } }
`)
	p.run(0, "environment set e --credential key="+p.set("key", "Bearer sesame")+" --http "+s.Listener.Addr().String()+",credential=key")
}

func TestTheLifeOfARestResource(t *testing.T) {
	p, s := newProject(t), newShelf(t)
	p.restDesign(s, "")
	p.run(1, "apply s . --yes", "HTTP to "+s.Listener.Addr().String()+" is not granted")
	p.run(0, "apply s . --yes --environment e", "http "+s.Listener.Addr().String())
	p.same("the id", p.output("id"), "7")
	red := s.thing("7")
	p.same("the length with a password", len(red), len(`{"colour":"red","key":""}`)+32)
	harness.ExpectNotStored(p, p.data, red[len(red)-34:len(red)-2])

	p.run(0, "apply s --yes --input colour=blue", "modify")
	p.same("the thing", s.thing("7"), strings.Replace(red, "red", "blue", 1))
	blue := s.thing("7")
	p.run(0, "drift s")
	s.things.Store("/things/7", red)
	p.run(1, "drift s", "colour")
	p.run(0, "apply s --yes")
	p.same("the repaired thing", s.thing("7"), blue)
	s.things.Clear()
	p.run(1, "drift s")
	p.run(0, "apply s --yes")
	p.same("the new thing", s.thing("7"), blue)
	p.run(0, "destroy s --yes")
	p.same("the thing", s.thing("7"), "")
}

func TestARestResourceOfSomeoneElseIsLeftAlone(t *testing.T) {
	p, s := newProject(t), newShelf(t)
	s.things.Store("/things/taken", "{}")
	p.restDesign(s, "name: taken,")
	p.run(1, "apply s . --yes --environment e", "did not create")
	p.restDesign(s, "name: a b,")
	p.run(0, "apply s . --yes")
	p.same("the id", p.output("id"), "a b")
	p.run(0, "destroy s --yes")
	p.same("the things", s.thing("taken")+s.thing("a b"), "{}")
}

func TestARestServerThatIsBusyAndBehindAProxy(t *testing.T) {
	p := newProject(t)
	var requests atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch turn := requests.Add(1); {
		case r.URL.Path == "/moved":
			http.Redirect(w, r, "/things?token=sesame", http.StatusPermanentRedirect)
		case turn == 2:
			w.Header().Set("Retry-After", time.Now().UTC().Format(http.TimeFormat))
			w.WriteHeader(http.StatusTooManyRequests)
		case turn == 3:
			w.WriteHeader(http.StatusTooManyRequests)
		case r.Method == http.MethodPost:
			w.Header().Set("Location", "http://"+r.Host+"/things/7") // it does not know of the proxy's TLS
		default:
			fmt.Fprint(w, "{}")
		}
	}))
	defer server.Close()
	ca := p.set("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	p.run(0, "environment set e --http "+server.Listener.Addr().String()+",ca="+ca)
	const design = header + "service_template: { node_templates: { thing: { type: RestResource, properties: { url: 'ADDRESS', body: {} } } } }"
	p.design(design, "ADDRESS", server.URL+"/moved")
	p.run(1, "apply s . --yes --environment e", "a redirect to /things, which is not followed")
	p.design(design, "ADDRESS", server.URL+"/things")
	p.run(0, "apply s . --yes")
	p.run(0, "status s --json", server.URL+"/things/7")
}
