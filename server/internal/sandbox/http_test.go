package sandbox

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"libretto/plugins/abi"
)

func TestRequestsReachOnlyListedHosts(t *testing.T) {
	var reached atomic.Bool
	unlisted := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer unlisted.Close()
	listed := httptest.NewServer(http.RedirectHandler(unlisted.URL, http.StatusFound))
	defer listed.Close()
	endpoint, err := NewEndpoint(listed.Listener.Addr().String(), Secrets{Authorization: "Bearer sesame"})
	if err != nil {
		t.Fatal(err)
	}
	caller := NewPlugin(abi.Manifest{Name: "caller", Needs: []abi.Grant{abi.GrantHTTP}}, "", unruly.code)
	for _, c := range []struct {
		plugin            *Plugin
		method, url, want string
	}{
		{unruly, "GET", listed.URL, "does not ask for"},
		{caller, "GET", unlisted.URL, "is not granted"},
		{caller, "GET", listed.URL + "@" + unlisted.Listener.Addr().String(), "is not granted"},
		{caller, "GET", listed.URL, `"status":302`},
		{caller, "TRACE", listed.URL, "credential"},
	} {
		b := newBench(t)
		b.Request.Operation, b.HTTP = "call", Endpoints{endpoint}
		b.input("call", abi.Message{HTTP: &abi.HTTP{Method: c.method, URL: c.url}})
		if _, err := builtin.Run(t.Context(), c.plugin, b.Job); err != nil || !strings.Contains(b.log(), c.want) || reached.Load() {
			t.Errorf("%s %s got %s, %v; want %q and the other host not reached", c.method, c.url, b.log(), err, c.want)
		}
	}
}

func TestAPluginCannotRecordAProcessAsItsService(t *testing.T) {
	b := newBench(t)
	b.Request.Operation = "call"
	b.input("call", abi.Message{Keep: &abi.Keep{Name: servicePrefix + "x", Value: "{}"}})
	if _, err := builtin.Run(t.Context(), unruly, b.Job); err != nil || len(b.Request.Kept) > 0 {
		t.Errorf("it has kept %v, %v", b.Request.Kept, err)
	}
}

func TestARepeatedHeaderKeepsAllItsValues(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Link"], w.Header()["Set-Cookie"] = []string{"first", "next"}, []string{"a=1", "b=2"}
	}))
	defer server.Close()
	endpoint, _ := NewEndpoint(server.Listener.Addr().String(), Secrets{})
	s := &session{ctx: t.Context(), job: Job{HTTP: Endpoints{endpoint}}, clients: map[string]*http.Client{}}
	reply, err := s.http(abi.HTTP{URL: server.URL})
	if err != nil || reply.Headers["Link"] != "first, next" || reply.Headers["Set-Cookie"] != "a=1\nb=2" {
		t.Errorf("got %v, %v", reply.Headers, err)
	}
}
