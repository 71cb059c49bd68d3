package deploy_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// worldScript keeps a thing for each node, named by the key of the step that made it, as a cloud that
// takes idempotency keys would. It also notes a step that runs after a later one of its node has begun.
const worldScript = `cd "$notes"
echo -n . >> begun
instance=${LIBRETTO_STEP_KEY%%-*}
case $LIBRETTO_OPERATION in
create)
  [ ! -e "later-$instance" ] || echo "$LIBRETTO_STEP_KEY" >> repeated
  echo "$LIBRETTO_NODE=$setting" > "thing-$instance"; sleep 0.03; echo "id: $instance" ;;
start) touch "later-$instance"; sleep 0.03 ;;
delete) touch "later-$instance"; rm -f "thing-$instance"; sleep 0.03 ;;
esac
`

// BenchmarkKills kills a server 200 times, at random moments of the runs that it resumes, and after
// each change compares the world with the design.
func BenchmarkKills(b *testing.B) {
	const kills, nodes = 200, 6
	service := "inputs: { v: { type: string } }\nnode_templates:\n"
	for i := range nodes {
		service += fmt.Sprintf("  n%d: { type: Part, metadata: { create_before_delete: %t }, properties: { setting: { $get_input: v } }, "+
			"interfaces: { Standard: { operations: { start: op.sh } } }, requirements: [ %s ] }\n",
			i, i >= nodes-2, strings.Repeat(fmt.Sprintf("depends_on: n%d", i/2), min(i, 1)))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		p := writeProject(b, service)
		p.write("op.sh", worldScript)
		a := p.serve("--allow", "exec")
		a.run(0, apply+"--input v=0")
		id, killed, changes := a.status().ID, 0, 0
		inFlight := func() bool { return a.status().Status == "deploying" }
		for killed < kills {
			changes++
			var plan, started deployment
			a.post("/plans", fmt.Sprintf(`{"name": "s", "inputs": {"v": "%d"}}`, changes), &plan)
			a.post("/plans/"+plan.ID+"/apply", "{}", &started)
			for killed < kills {
				// Kills that follow the clock alone would, on a slow machine, all come before the first script.
				due := len(a.note("begun")) + random.IntN(6)
				a.await("more steps", func() bool { return len(a.note("begun")) >= due || !inFlight() })
				time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond)
				a.Stop()
				interrupted := inFlight()
				if a.Start(); !interrupted {
					break
				}
				killed++
			}
			a.await("the end of the run", func() bool { return !inFlight() })
			if d := a.status(); d.Status != "ready" || d.ID != id || d.Run.ID != started.Run.ID {
				b.Fatalf("%+v became %+v", started, d)
			}
			p.wantThings(nodes, fmt.Sprint(changes))
		}
		a.run(0, destroy)
		p.wantThings(0, "")
		b.ReportMetric(float64(killed), "kills")
		b.ReportMetric(float64(len(a.note("begun"))), "attempts")
		b.ReportMetric(float64(changes), "changes")
	}
}

func (p *project) wantThings(nodes int, setting string) {
	p.t.Helper()
	names, err := filepath.Glob(filepath.Join(p.notes, "thing-*"))
	p.must(err)
	things := map[string]bool{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		p.must(err)
		things[strings.TrimSpace(string(data))] = true
	}
	for i := range nodes {
		delete(things, fmt.Sprintf("n%d=%s", i, setting))
	}
	if repeated := p.note("repeated"); len(names) != nodes || len(things) > 0 || repeated != "" {
		p.t.Fatalf("there are %d things, want %d; wrong: %v; repeated: %q", len(names), nodes, things, repeated)
	}
}
