package engine

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/value"
	"libretto/plugins"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
	"libretto/server/pgtest"
)

const marketTypes = `tosca_definitions_version: tosca_2_0
capability_types: { Room: { properties: { space: { type: integer } } } }
relationship_types: { Takes: {} }
node_types:
  Rack: { capabilities: { room: Room } }
  Machine: {}
  Guest: { requirements: [ room: { capability: Room, relationship: Takes } ] }
service_template:
  inputs: { space: { type: integer }, machines: { type: integer } }
  node_templates:
`

// The bank has a rack and a pool of machines. The others borrow space and machines.
var marketTemplates = map[bool]string{
	true: `    rack: { type: Rack, directives: [ noop ], capabilities: { room: { properties: { space: { $get_input: space } } } } }
    machine: { type: Machine, count: { $get_input: machines }, metadata: { pool: true } }`,
	false: `    guest: { type: Guest, requirements: [ room: { directives: [ external ], allocation: { space: { $get_input: space } } } ] }
    machine: { type: Machine, count: { $get_input: machines }, directives: [ select ] }`,
}

// A share is what the bank has, or what another has borrowed.
type share struct{ space, machines int64 }

// A bid is a plan that has been made, and may be applied after others have. With no share it deletes.
type bid struct {
	name     string
	share    *share
	proposal *Proposal
}

// A market drives an engine, and keeps its own account of what each deployment has.
type market struct {
	*Engine
	t      *rapid.T
	ctx    context.Context
	team   string
	shares map[string]share
	bids   []bid
}

func (m *market) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// isRefusal fails on any other error.
func (m *market) isRefusal(err error) bool {
	_, refused := errors.AsType[*RefusalError](err)
	if _, conflict := errors.AsType[store.ConflictError](err); refused || conflict || errors.Is(err, store.ErrNotFound) {
		return true
	}
	m.must(err)
	return false
}

func (m *market) propose(name string, wanted *share) (bid, error) {
	request := Request{Team: m.team, Name: name, Destroy: wanted == nil}
	if wanted != nil {
		file := filepath.Join(m.Dir, "service.yaml")
		m.must(os.WriteFile(file, []byte(marketTypes+marketTemplates[name == "bank"]), 0o600))
		src, err := sources.Open(m.ctx, file, sources.Options{})
		m.must(err)
		defer src.Close()
		request.Source, request.Inputs = src, map[string]Input{"space": {Value: value.Int(wanted.space)}, "machines": {Value: value.Int(wanted.machines)}}
	}
	p, err := m.Propose(m.ctx, request)
	return bid{name, wanted, p}, err
}

// apply carries out a bid. If it crashes, the process dies once the run is stored, and a server resumes that.
func (m *market) apply(b bid, crashes bool) error {
	defer b.proposal.Close()
	row, lock, err := m.start(m.ctx, b.proposal, nil, byThisServer)
	if err != nil {
		return err
	}
	defer lock.Close()
	if crashes {
		m.must(m.resume(lock.Fence(m.ctx), lock, row.Deployment))
	} else {
		m.must(m.carryOut(lock.Fence(m.ctx), lock, b.proposal, row, nil))
	}
	if _, last, err := m.lastRun(m.ctx, row.Deployment); err != nil || last.Status != wire.RunSucceeded {
		m.t.Fatalf("the run of %s is %s: %s %v", b.name, last.Status, last.Error, err)
	}
	if delete(m.shares, b.name); b.share != nil {
		m.shares[b.name] = *b.share
	}
	return nil
}

// left gives what the bank has not lent to any but one.
func (m *market) left(except string) share {
	left := m.shares["bank"]
	for name, s := range m.shares {
		if name != "bank" && name != except {
			left.space, left.machines = left.space-s.space, left.machines-s.machines
		}
	}
	return left
}

func (m *market) step() {
	if i := rapid.IntRange(0, 2).Draw(m.t, "earlier bid"); i < len(m.bids) {
		b := m.bids[i]
		m.bids = slices.Delete(m.bids, i, i+1)
		m.isRefusal(m.apply(b, rapid.Bool().Draw(m.t, "crash")))
		return
	}
	name, most := rapid.SampledFrom([]string{"a", "b", "c", "bank"}).Draw(m.t, "name"), share{4, 2}
	if name == "bank" {
		most = share{8, 4}
	}
	var wanted *share
	if rapid.IntRange(0, 4).Draw(m.t, "stays") < 4 {
		wanted = &share{rapid.Int64Range(1, most.space).Draw(m.t, "space"), rapid.Int64Range(0, most.machines).Draw(m.t, "machines")}
	}
	b, err := m.propose(name, wanted)
	if left := m.left(name); name != "bank" && wanted != nil && (err == nil) != (wanted.space <= left.space && wanted.machines <= left.machines) {
		m.t.Fatalf("%s asks for %v of %v, and the answer is %v", name, *wanted, left, err)
	}
	if !m.isRefusal(err) {
		m.bids = append(m.bids, b)
	}
}

// check compares the inventory with the account.
func (m *market) check() {
	if left := m.left(""); left.space < 0 || left.machines < 0 {
		m.t.Fatalf("more is lent than there is: %v", m.shares)
	}
	list, err := m.Store.Inventory(m.ctx, m.team, store.Page{Limit: 100})
	m.must(err)
	machines := map[string]int64{}
	for _, item := range list.Items {
		if item.Pool && len(item.Borrowers) > 1 {
			m.t.Fatalf("%s is lent to %v", item.Name, item.Borrowers)
		} else if item.Pool && len(item.Borrowers) == 1 {
			machines[item.Borrowers[0]]++
		}
	}
	for _, name := range []string{"a", "b", "c"} {
		if machines[name] != m.shares[name].machines {
			m.t.Fatalf("%s has %d machines, want %d", name, machines[name], m.shares[name].machines)
		}
	}
	if len(m.shares) == 0 && len(list.Items) > 0 {
		m.t.Fatalf("the inventory still has %v", list.Items)
	}
}

func newEngine(t *testing.T) *Engine {
	ctx, dir := t.Context(), t.TempDir()
	st, err := store.Open(ctx, store.Config{Dir: dir, Database: pgtest.Database(t, dir)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	_, ownerErr := st.Owner(ctx)
	box, err := sandbox.New(ctx, plugins.Builtin, filepath.Join(dir, "cache"))
	if err := errors.Join(err, ownerErr); err != nil {
		t.Fatal(err)
	}
	e, err := New(ctx, Config{Store: st, Sandbox: box, Dir: dir, Log: slog.Default()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close(); box.Close() })
	return e
}

func TestNothingIsLentTwiceOrTakenFromABorrower(t *testing.T) {
	_ = errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "25"))
	ctx, e := t.Context(), newEngine(t)
	rapid.Check(t, func(t *rapid.T) {
		m := &market{Engine: e, t: t, ctx: ctx, team: store.MainTeam, shares: map[string]share{}}
		settle := func(name string, wanted *share) {
			b, err := m.propose(name, wanted)
			if err == nil {
				err = m.apply(b, false)
			}
			if !errors.Is(err, store.ErrNotFound) {
				m.must(err)
			}
		}
		empty := func() {
			for _, name := range []string{"a", "b", "c", "bank"} {
				settle(name, nil)
			}
		}
		empty() // of what a case that failed has left
		settle("bank", &share{6, 3})
		for range 40 {
			m.step()
			m.check()
		}
		empty()
		m.check()
	})
}
