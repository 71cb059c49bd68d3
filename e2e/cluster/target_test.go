package cluster_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"libretto/e2e/harness"
)

// chain has five steps in a row. The file "early" is written before the step that a target can hold up.
const chain = `service_template:
  inputs: { url: { type: string } }
  node_templates:
    first: { type: RestResource, properties: { url: { $concat: [ $get_input: url, /first ] } } }
    early:
      type: File
      properties: { name: early, content: { $get_attribute: [ first, id ] } }
      requirements: [ depends_on: first ]
    held:
      type: RestResource
      properties: { url: { $concat: [ $get_input: url, /held ] } }
      requirements: [ depends_on: early ]
    last:
      type: RestResource
      properties: { url: { $concat: [ $get_input: url, /last ] } }
      requirements: [ depends_on: held ]
    late:
      type: File
      properties: { name: late, content: { $get_attribute: [ last, id ] } }
      requirements: [ depends_on: last ]
`

// A target is the REST API that chains are deployed to. It is the witness of what has really run.
type target struct {
	*cluster
	url, project string
	// names has the deployments by id.
	names map[string]string

	mu sync.Mutex
	// keys has the Idempotency-Key of each POST, by "/DEPLOYMENT/NODE".
	keys    map[string][]string
	gate    chan struct{}
	waiting int
}

func (c *cluster) newTarget(m member) *target {
	t := &target{cluster: c, names: map[string]string{}, keys: map[string][]string{}, gate: make(chan struct{})}
	server := httptest.NewServer(t)
	c.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	t.url, t.project = server.URL, c.project(m, chain)
	harness.Ask[any](m.user, "PUT", "environments/rest", object{"teams": []string{"main"}, "http": []object{{"host": server.Listener.Addr().String()}}})
	return t
}

func (t *target) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, _ = io.Copy(io.Discard, r.Body); r.Method != http.MethodPost {
		fmt.Fprint(w, "{}")
		return
	}
	t.mu.Lock()
	t.keys[r.URL.Path] = append(t.keys[r.URL.Path], r.Header.Get("Idempotency-Key"))
	if gate := t.gate; path.Base(r.URL.Path) == "held" {
		t.waiting++
		t.mu.Unlock()
		select {
		case <-gate:
		case <-r.Context().Done():
		}
		t.mu.Lock()
		t.waiting--
	}
	t.mu.Unlock()
	fmt.Fprintf(w, `{"id": %q}`, strings.ReplaceAll(r.URL.Path[1:], "/", "-"))
}

func (t *target) awaitHeld(n int) {
	t.Helper()
	t.await(fmt.Sprint(n, " steps are held"), func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.waiting == n
	})
}

// open lets the held steps through, and those that come later, until shut is called.
func (t *target) open() { close(t.gate) }

func (t *target) shut() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gate = make(chan struct{})
}

// deploy starts n more chains, at the given servers in turn.
func (t *target) deploy(n int, at ...member) {
	for i := range n {
		name := fmt.Sprint("d", len(t.names))
		t.names[deploy(at[i%len(at)], at[(i+1)%len(at)], object{
			"name": name, "project": t.project, "environment": "rest", "inputs": object{"url": t.url + "/" + name},
		})] = name
	}
}

// check waits for all chains, and checks them at the given servers in turn. No step may begin again once it
// has finished, or reach the target more often than it has begun. It returns when the steps that were cut off began again.
func (t *target) check(at ...member) (resumed []time.Time) {
	t.awaitRuns()
	i := 0
	for id, name := range t.names {
		m := at[i%len(at)]
		i++
		t.wantStatus(m, id, "ready")
		t.wantFile(m, id, "early", name+"-first")
		t.wantFile(m, id, "late", name+"-last")
		begun, done := map[string]int{}, map[string]bool{}
		for _, e := range t.follow(m, id) {
			if done[e.Step.Node] {
				t.Errorf("%s of %s is %s after it was done", e.Step.Node, name, e.Step.Status)
			}
			if done[e.Step.Node] = e.Step.Status == "done"; e.Step.Status == "running" {
				if begun[e.Step.Node]++; begun[e.Step.Node] > 1 {
					resumed = append(resumed, e.Time)
				}
			}
		}
		for _, node := range []string{"first", "early", "held", "last", "late"} {
			if !done[node] {
				t.Errorf("%s of %s is not done", node, name)
			}
		}
		t.mu.Lock()
		for _, node := range []string{"first", "held", "last"} {
			if keys := t.keys["/"+name+"/"+node]; len(keys) > begun[node] || len(slices.Compact(slices.Clone(keys))) != 1 {
				t.Errorf("%s of %s has begun %d times, and came with the keys %q", node, name, begun[node], keys)
			}
		}
		t.mu.Unlock()
	}
	if runs := t.count(`SELECT COUNT(*) FROM runs`); runs != len(t.names) {
		t.Errorf("%d deployments took %d runs", len(t.names), runs)
	}
	return resumed
}
