package handlers_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

type answer struct {
	Greeting string
	Opera    struct{ Title string }
	Port     int
}

func ask(address string) (a answer, err error) {
	response, err := http.Get(address)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return a, fmt.Errorf("status %d", response.StatusCode)
	}
	return a, json.NewDecoder(response.Body).Decode(&a)
}

// family gives the ids of the services' own processes and of their children.
func (p *project) family() (services, all []string) {
	records, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/nodes/*/process"))
	for _, record := range records {
		data, err := os.ReadFile(record)
		p.must(err)
		services = append(services, strings.Fields(string(data))[0])
	}
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, stat := range stats {
		data, _ := os.ReadFile(stat)
		_, rest, _ := strings.Cut(string(data), ") ")
		if fields := strings.Fields(rest); len(fields) > 1 && slices.Contains(services, fields[1]) {
			all = append(all, filepath.Base(filepath.Dir(stat)))
		}
	}
	return services, append(all, services...)
}

func TestTheWebApplicationScalesAndChangesWithoutAFailedRequest(t *testing.T) {
	p, port := newProject(t), harness.FreePorts()
	p.dir = filepath.Join(harness.Root(), "examples", "web-application")
	p.run(0, "environment set local --exec")
	t.Cleanup(func() { _ = p.command("destroy s --yes --confirm database").Run() })
	p.run(0, fmt.Sprint("apply s . --yes --environment local --input port=", port), "grant exec")
	address := p.output("address")
	first, err := ask(address)
	p.must(err)
	p.same("the row", first.Opera.Title, "Tosca")
	services, _ := p.family()

	done, ended := make(chan struct{}), make(chan error, 1)
	requests := 0
	go func() {
		for ; ; requests++ {
			select {
			case <-done:
				ended <- nil
				return
			default:
			}
			if _, err := ask(address); err != nil {
				ended <- err
				return
			}
		}
	}()
	serving := func() string {
		seen := map[string]bool{}
		for range 12 {
			a, err := ask(address)
			p.must(err)
			seen[fmt.Sprint(a.Greeting, a.Port-port)] = true
		}
		return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
	}
	p.run(0, "apply s --yes --input processes=3")
	p.await("three processes to answer", func() bool { return serving() == "Hello2 Hello3 Hello4" })
	p.run(0, "apply s --yes --input greeting=Ciao")
	p.await("the new greeting", func() bool { return serving() == "Ciao2 Ciao3 Ciao4" })
	_, all := p.family()
	close(done)
	p.must(<-ended)
	t.Logf("%d requests were answered meanwhile", requests)
	for _, pid := range services {
		p.same("that process "+pid+" has lasted", isRunning(pid), true)
	}

	p.run(0, "drift s")
	for _, pid := range services {
		p.tool(p.aside, nil, "kill", "-TERM", pid)
		p.await("the end of "+pid, func() bool { return !isRunning(pid) })
	}
	p.run(1, "drift s", "not serving")
	p.run(0, "apply s --yes")
	p.same("what answers after the repair", serving(), "Ciao2 Ciao3 Ciao4")
	_, restarted := p.family()
	all = append(all, restarted...)

	p.run(1, "destroy s --yes", "--confirm database")
	p.run(1, "environment remove local", "delete that first")
	p.run(0, "destroy s --yes --confirm database")
	for _, pid := range all {
		p.same("that process "+pid+" is left", isRunning(pid), false)
	}
	p.run(0, "environment remove local")
}

func TestADatabasesSetupIsOnlySQL(t *testing.T) {
	p := newProject(t)
	p.design(header+`service_template:
  inputs: { setup: { type: string } }
  node_templates:
    database: { type: PostgreSQL, properties: { port: PORT, password: sesame-1, setup: { $get_input: setup } } }
`, "PORT", fmt.Sprint(harness.FreePorts()))
	t.Cleanup(func() { _ = p.command("destroy s --yes --allow exec --confirm database").Run() })
	const table = "CREATE TABLE t (word text CHECK (length(word) = 1));\nINSERT INTO t VALUES ('é');\n"
	p.run(1, "apply s . --yes --allow exec"+p.inputs(map[string]any{"setup": table + `\! echo yes > ` + p.aside + "/ran"}), "syntax error")
	p.same("what a shell has written", p.read("ran"), "")
	p.run(0, "apply s . --yes --allow exec --confirm database"+p.inputs(map[string]any{"setup": table}))
}
