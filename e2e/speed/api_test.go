package speed_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"libretto/e2e/harness"
)

var (
	deployments = flag.Int("deployments", 10_000, "how many deployments the server has")
	inventory   = flag.Int("inventory", 1_000_000, "how many nodes its inventory has")
)

type object = map[string]any

const racks = `tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, units: { B: 1, MB: 1000000, GB: 1000000000, TB: 1000000000000 } }
node_types:
  Rack:
    properties:
      serial: { type: string }
      region: { type: string }
      units: { type: integer, default: 42 }
      number: { type: integer }
      memory: { type: Size, default: 64 GB }
service_template:
  inputs:
    site: { type: string }
    count: { type: integer, default: 1 }
    number: { type: integer, default: 0 }
  node_templates:
`

const (
	ownRacks = racks + `    rack:
      type: Rack
      count: { $get_input: count }
      properties:
        serial: { $concat: [ $get_input: site, "/", $node_index ] }
        region: north
        number: { $sum: [ $get_input: number, $node_index ] }
`
	selectRack = racks + `    rack:
      type: Rack
      directives: [ select ]
      node_filter: `
	siteSize = 10_000
)

// A caller uses a server's API as its administrator.
type caller struct {
	*harness.User
	b      *testing.B
	server *harness.Server
}

// serve starts a server, on PostgreSQL if $LIBRETTO_DATABASE names an empty database.
func serve(b *testing.B) caller {
	server := harness.Serve(b, "--rate-limit", "0")
	return caller{server.Administrator(), b, server}
}

func (c caller) id(path string, body any) string {
	return harness.Ask[struct{ ID string }](c.User, "POST", path, body).ID
}

func (c caller) project(design string) string {
	return c.id("projects/import?filename=service.yaml", []byte(design))
}

// deploy plans and applies, waits for the run, and gives the deployment's id.
func (c caller) deploy(name, project string, inputs object) string {
	id := c.id("plans/"+c.id("plans", object{"name": name, "project": project, "inputs": inputs})+"/apply", object{})
	c.await("deployments/" + id)
	return id
}

// await waits for the end of a deployment's run, which must succeed.
func (c caller) await(deployment string) {
	if _, events := c.Send("GET", deployment+"/events", nil); !bytes.Contains(events, []byte(`"end":{"status":"succeeded"`)) {
		c.b.Errorf("the run did not succeed: %s", events[max(len(events)-500, 0):])
	}
}

// inTurn does some work for each number below count, on as many goroutines as clients, and gives the times.
func inTurn(count, clients int, work func(i int)) []time.Duration {
	times := make([]time.Duration, count)
	var all sync.WaitGroup
	for client := range clients {
		all.Go(func() {
			for i := client; i < count; i += clients {
				start := time.Now()
				work(i)
				times[i] = time.Since(start)
			}
		})
	}
	all.Wait()
	return times
}

// load reports the latency and the rate of a number of requests.
func (c caller) load(name string, count, clients int, request func(i int)) {
	c.b.Run(name, func(b *testing.B) {
		for b.Loop() {
			start := time.Now()
			harness.ReportLatency(b, inTurn(count, clients, request), 99)
			b.ReportMetric(float64(count)/time.Since(start).Seconds(), "per-s")
		}
	})
}

func (c caller) storedBytes() (total int64) {
	must(c.b, filepath.WalkDir(c.server.Data, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil { // it may be gone
				total += info.Size()
			}
		}
		return err
	}))
	return total
}

// BenchmarkAPI makes many deployments of ten nodes without operations, and reads them.
func BenchmarkAPI(b *testing.B) {
	c := serve(b)
	project, ids := c.project(ownRacks), make([]string, *deployments)
	c.load("deploy/8-clients", len(ids), 8, func(i int) {
		ids[i] = c.deploy(fmt.Sprint("d", i), project, object{"site": fmt.Sprint(i), "count": 10})
	})
	get := func(path string) { harness.Ask[struct{}](c.User, "GET", path, nil) }
	for _, clients := range []int{1, 8} {
		for name, request := range map[string]func(int){
			"list":    func(int) { get("deployments") },
			"page":    func(int) { get(fmt.Sprint("deployments?after=d", rand.N(len(ids)), ":")) },
			"read":    func(int) { get("deployments/" + ids[rand.N(len(ids))]) },
			"history": func(int) { get("deployments/" + ids[rand.N(len(ids))] + "/runs") },
			"nodes":   func(int) { get("inventory") },
		} {
			c.load(fmt.Sprint(name, "/", clients, "-clients"), 1000, clients, request)
		}
	}
}

// filters has those that BenchmarkSelect plans with. A rack's number rises with its place in the inventory.
// Those that start with "none" match no rack.
var filters = [][2]string{
	{"equal", "{ $and: [ $equal: [ @region, north ], $equal: [ @serial, $get_input: site ] ] }"},
	{"at-least", "{ $greater_or_equal: [ @number, $get_input: number ] }"},
	{"between", "{ $and: [ $greater_than: [ @number, $get_input: number ], $less_than: [ @number, $sum: [ $get_input: number, 50 ] ] ] }"},
	{"equal-and-range", "{ $and: [ $equal: [ @serial, $get_input: site ], $greater_or_equal: [ @number, 0 ], $greater_than: [ @memory, 32000 MB ] ] }"},
	{"one-of", "{ $valid_values: [ @serial, [ none, $get_input: site ] ] }"},
	{"none-equal", "{ $equal: [ @region, south ] }"},
	{"none-above", "{ $greater_than: [ @units, 42 ] }"},
	{"none-scalar", "{ $greater_than: [ @memory, 64 GB ] }"},
	{"none-of-both", "{ $and: [ $greater_or_equal: [ @number, $get_input: number ], $less_than: [ @units, 42 ] ] }"},
}

// BenchmarkSelect fills the inventory, and plans a service that selects one node by each of the filters.
func BenchmarkSelect(b *testing.B) {
	c := serve(b)
	project, sites := c.project(ownRacks), max(*inventory/siteSize, 1)
	b.Run("fill", func(b *testing.B) {
		before := c.storedBytes()
		for b.Loop() {
			inTurn(sites, 2, func(i int) {
				c.deploy(fmt.Sprintf("site%04d", i), project, object{"site": fmt.Sprint(i), "count": siteSize, "number": i * siteSize})
			})
		}
		b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(sites*siteSize), "µs/node")
		if os.Getenv("LIBRETTO_DATABASE") == "" { // PostgreSQL has pg_total_relation_size
			b.ReportMetric(float64(c.storedBytes()-before)/float64(sites*siteSize), "B/node")
		}
	})
	for _, filter := range filters {
		borrower := c.project(selectRack + regexp.MustCompile(`@(\w+)`).ReplaceAllString(filter[1], "$$get_property: [ SELF, $1 ]"))
		c.load(filter[0], 200, 1, func(int) {
			inputs := object{"site": fmt.Sprint(rand.N(sites), "/", rand.N(siteSize)), "number": rand.N(sites*siteSize - 1)}
			status, reply := c.Send("POST", "plans", object{"name": "borrower", "project": borrower, "inputs": inputs})
			if none := strings.HasPrefix(filter[0], "none"); none != (status >= 300) || none != bytes.Contains(reply, []byte("passes its node filter")) {
				b.Errorf("%s gave %d: %s", filter[0], status, reply)
			}
		})
	}
	c.load("page/8-clients", 1000, 8, func(int) { harness.Ask[struct{}](c.User, "GET", "inventory", nil) })
}
