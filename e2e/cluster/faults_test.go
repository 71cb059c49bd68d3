package cluster_test

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"libretto/server/pgtest"
)

func TestOneServerIsKilledAndOnePausedAmid200Deployments(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	killed, paused, healthy := c.serve("killed"), c.serve("paused"), c.serve("healthy")
	target := c.newTarget(healthy)
	target.deploy(60, killed, paused, healthy)
	target.awaitHeld(60)
	orphans := c.runsOn("killed") + c.runsOn("paused")
	if c.runsOn("killed") == 0 || c.runsOn("paused") == 0 {
		t.Fatal("the runs were not spread over the servers")
	}

	// These are caught at any point, and the others in the middle of a step.
	target.deploy(20, killed, paused, healthy)
	killed.Stop()
	paused.Signal(syscall.SIGSTOP)
	since := time.Now()
	target.open()
	target.deploy(60, healthy)
	c.await("their runs are taken over", func() bool {
		return c.count(`SELECT COUNT(*) FROM runs r JOIN deployments d ON d.id = r.deployment_id WHERE finished IS NULL AND started < $1 AND NOT EXISTS (
			SELECT 1 FROM leases l JOIN servers s ON s.id = l.server_id WHERE l.name = d.name AND s.name = 'healthy')`, since.UnixMilli()) == 0
	})

	paused.Signal(syscall.SIGCONT) // with the target's answers waiting for it
	killed.Start()
	c.await("both are back", func() bool { return c.count(`SELECT COUNT(*) FROM servers`) == 3 })
	target.deploy(60, killed, paused, healthy)
	resumed := target.check(killed, paused, healthy)
	if len(resumed) < orphans {
		t.Fatalf("%d steps began again, but %d were cut off", len(resumed), orphans)
	}
	slices.SortFunc(resumed, time.Time.Compare)
	t.Logf("%d steps were cut off, and began again after %.1f to %.1f s", len(resumed), resumed[0].Sub(since).Seconds(), resumed[len(resumed)-1].Sub(since).Seconds())
}

func TestAServerThatIsCutOffStopsItsSteps(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	link := pgtest.NewLink(t, c.database)
	far := c.serve("far", "--database", link.URL)
	target := c.newTarget(far)
	target.deploy(3, far)
	target.awaitHeld(3)
	near := c.serve("near")

	mend := link.Cut()
	defer mend()
	target.awaitHeld(0) // it has hung up by itself
	c.await("the other has its runs", func() bool { return c.runsOn("near") == 3 })
	target.awaitHeld(3)
	mend()
	c.await("it is back", func() bool { return c.count(`SELECT COUNT(*) FROM servers`) == 2 })
	target.open()
	target.check(near, far)
}

func TestACrashOfTheDatabaseLosesNothing(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	a, b := c.serve("a"), c.serve("b")
	target := c.newTarget(a)
	target.deploy(6, a, b)
	target.awaitHeld(6)

	c.postgres.Crash()
	since := time.Now()
	target.open() // so the steps finish with nowhere to store that
	target.awaitHeld(0)
	if status, reply := a.user.Send("GET", "deployments", nil); status != http.StatusServiceUnavailable || !strings.Contains(string(reply), "cannot reach its database") {
		t.Errorf("a request gave %d: %s", status, reply)
	}
	c.must(c.postgres.Start())
	wasBrief := time.Since(since) < 6*time.Second // or else the servers may have stopped their steps
	c.awaitRuns()
	c.awaitAnswer(a, b)
	target.deploy(2, a, b)
	if resumed := target.check(a, b); len(resumed) > 0 && wasBrief {
		t.Errorf("%d steps were begun again", len(resumed))
	}
}

func TestALongOutageOfTheDatabaseStopsStepsAndLosesNoRun(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	a, b := c.serve("a"), c.serve("b")
	target := c.newTarget(a)
	target.deploy(4, a, b)
	target.awaitHeld(4)

	c.postgres.Crash()
	target.awaitHeld(0) // they have hung up by themselves
	c.must(c.postgres.Start())
	target.awaitHeld(4)
	target.open()
	c.awaitAnswer(a, b)
	if resumed := target.check(a, b); len(resumed) != 4 {
		t.Errorf("%d steps were begun again", len(resumed))
	}
}

func (c *cluster) awaitAnswer(members ...member) {
	for _, m := range members {
		c.await("it answers again", func() bool { status, _ := m.user.Send("GET", "deployments", nil); return status == http.StatusOK })
	}
}

func TestServersAreRestartedInTurnWithNoStepRepeated(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	servers := []member{c.serve("a"), c.serve("b")}
	target := c.newTarget(servers[0])
	for i, name := range []string{"a", "b"} {
		held := 0
		for ; c.runsOn(name) == 0; target.awaitHeld(held) {
			target.deploy(2, servers...)
			held += 2
		}
		servers[i].Terminate(func() {
			c.await("it takes no requests", func() bool {
				response, err := http.Get(servers[i].URL + "/healthz")
				return err != nil || response.Body.Close() != nil
			})
			target.open()
		})
		c.awaitRuns() // by the other alone
		target.shut()
		servers[i].Start()
	}
	if resumed := target.check(servers...); len(resumed) > 0 {
		t.Errorf("%d steps were begun again", len(resumed))
	}
}
