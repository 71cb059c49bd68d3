package plan_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"libretto/core/plan"
	"libretto/core/value"
)

// expand turns "a:up" and "a:down" into the steps that they stand for.
func expand(steps string) string {
	var all []string
	for step := range strings.FieldsSeq(steps) {
		owner, op, _ := strings.Cut(step, ":")
		ops := map[string][]string{"up": {"create", "configure", "start"}, "down": {"stop", "delete"}}[op]
		if ops == nil {
			ops = []string{op}
		}
		for _, op := range ops {
			all = append(all, owner+":"+op)
		}
	}
	return strings.Join(all, " ")
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if want = expand(want); got != want {
		t.Fatalf("\n got: %s\nwant: %s", got, want)
	}
}

const two = "properties: { setting: two }"

func TestChanges(t *testing.T) {
	for name, c := range map[string]struct{ before, after, changes, steps string }{
		"a target comes first": {
			"", "app: { type: Part, requirements: [ needs: db ] }, db: { type: Part }",
			"db:create app:create", "db:up app:up"},
		"and goes last": {
			"app: { type: Part, requirements: [ needs: db ] }, db: { type: Part }", "",
			"app:delete db:delete", "app:down db:down"},
		"in place if it can be": {
			"a: { type: Tunable }", "a: { type: Tunable, " + two + " }", "a:modify", "a:modify"},
		"but not if immutable": {
			"a: { type: Tunable }", "a: { type: Tunable, properties: { zone: west } }", "a:replace", "a:down a:up"},
		"nor to another type": {
			"a: { type: Tunable }", "a: { type: Shifting }", "a:replace", "a:down a:up"},
		"a mere dependant stays": {
			"db: { type: Part }, app: { type: Part, requirements: [ needs: db ] }",
			"db: { type: Part, " + two + " }, app: { type: Part, requirements: [ needs: db ] }",
			"db:replace", "db:down db:up"},
		"a hosted node follows": {
			"vm: { type: Part }, app: { type: Tunable, requirements: [ host: vm ] }",
			"vm: { type: Part, " + two + " }, app: { type: Tunable, requirements: [ host: vm ] }",
			"vm:replace app:replace", "app:down vm:down vm:up app:up"},
		"a reader follows": {
			"db: { type: Part }, app: { type: Tunable, requirements: [ reads: db ] }",
			"db: { type: Part, " + two + " }, app: { type: Tunable, requirements: [ reads: db ] }",
			"db:replace app:modify", "db:down db:up app:modify"},
		"unless what it reads stays the same": {
			"db: { type: Shifting }, app: { type: Tunable, requirements: [ reads: db ] }",
			"db: { type: Shifting, " + two + " }, app: { type: Tunable, requirements: [ reads: db ] }",
			"db:modify app:modify", "db:modify"},
		"a reader waits with no relationship": {
			"", "db: { type: Part }, app: { type: Part, properties: { setting: { $get_attribute: [ db, id ] } } }",
			"db:create app:create", "db:up app:up"},
		"a count changes one at a time": {
			"a: { type: Part, count: 2 }", "a: { type: Part, count: 2, " + two + " }",
			"a[0]:replace a[1]:replace", "a[0]:down a[0]:up a[1]:down a[1]:up"},
		"a member is let go before it is deleted": {
			"a: { type: Part, count: 2 }, lb: { type: Tunable, requirements: [ reads: { node: a, count: 2 } ] }",
			"a: { type: Part, count: 1 }, lb: { type: Tunable, requirements: [ reads: { node: a, count: 1 } ] }",
			"lb:modify a[1]:delete", "lb:modify a[1]:down"},
		"what goes makes room for what comes": {
			"a: { type: Part }", "b: { type: Part }", "b:create a:delete", "a:down b:up"},
		"two that swap a value both go first": {
			"a: { type: Part }, b: { type: Part, " + two + " }", "a: { type: Part, " + two + " }, b: { type: Part }",
			"a:replace b:replace", "b:down a:down b:up a:up"},
		"a rename runs nothing": {
			"a: { type: Part }, app: { type: Part, requirements: [ host: a, wired: a ] }",
			"b: { type: Part, metadata: { renamed_from: [ x, a ] } }, app: { type: Part, requirements: [ host: b, wired: b ] }",
			"b:rename", ""},
		"nor does gaining a count": {
			"a: { type: Part }", "a: { type: Part, count: 2 }", "a[0]:rename a[1]:create", "a[1]:up"},
		"nor noop": {
			"a: { type: Part, directives: [ noop ] }", "a: { type: Part, directives: [ noop ], " + two + " }", "a:modify", ""},
		"relationships are woven in": {
			"", "app: { type: Part, requirements: [ wired: db ] }, db: { type: Part }", "db:create app:create",
			`db:create app.wired>db:pre_configure_target db:configure app.wired>db:post_configure_target db:start
			app:create app.wired>db:pre_configure_source app:configure app.wired>db:post_configure_source app:start
			app.wired>db:add_target app.wired>db:add_source`},
		"and out": {
			"app: { type: Part, requirements: [ wired: db ] }, db: { type: Part }", "", "app:delete db:delete",
			"app.wired>db:remove_target app.wired>db:remove_source app:down db:down"},
		"a source is told of a change": {
			"app: { type: Part, requirements: [ wired: db ] }, db: { type: Tunable }",
			"app: { type: Part, requirements: [ wired: db ] }, db: { type: Tunable, " + two + " }",
			"db:modify app:modify", "db:modify app.wired>db:target_changed"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.apply(c.before)
			same(t, w.changes(c.after), c.changes)
			same(t, w.apply(c.after), c.steps)
			same(t, w.changes(c.after), "")
		})
	}
}

func TestGoingBackUndoesARename(t *testing.T) {
	const first = "a: { type: Part }, app: { type: Part, requirements: [ host: a ] }"
	w := newWorld(t)
	w.apply(first)
	w.apply("b: { type: Part, metadata: { renamed_from: a } }, app: { type: Part, requirements: [ host: b ] }")
	same(t, w.changes("a: { type: Tunable }"), "a:create app:delete b:delete")
	same(t, w.changes(first), "a:rename")
	same(t, w.apply(first), "")
}

func TestAnOrderingCycleIsRefusedWithItsPath(t *testing.T) {
	const ring = "a: { type: Part, requirements: [ needs: b ] }, b: { type: Part, requirements: [ needs: c ] }, c: { type: Part, requirements: [ %s: a ] }"
	w := newWorld(t)
	if _, err := w.try(strings.Replace(ring, "%s", "needs", 1)); err == nil || !strings.Contains(err.Error(), "a → b → c → a") {
		t.Errorf("got %v", err)
	}
	if ran := w.apply(strings.Replace(ring, "%s", "watches", 1)); !strings.HasSuffix(ran, "c.watches>a:add_source") {
		t.Errorf("with an association: %s", ran)
	}
}

func TestAFailureBlocksOnlyItsDependants(t *testing.T) {
	const nodes = "other: { type: Part }, db: { type: Part }, app: { type: Part, requirements: [ needs: db ] }"
	w := newWorld(t)
	w.perform = failing("db:configure")
	same(t, w.apply(nodes), "db:create db:configure other:up")
	w.perform = succeed
	same(t, w.apply(nodes), "db:configure db:start app:up")
}

func TestAHalfMadeNodeThatChangesIsMadeAgain(t *testing.T) {
	w := newWorld(t)
	w.perform = failing("a:configure")
	w.apply("a: { type: Tunable }")
	w.perform = succeed
	same(t, w.apply("a: { type: Tunable, "+two+" }"), "a:delete a:up")
}

func TestAFailedChangeIsUndoneByAnother(t *testing.T) {
	w := newWorld(t)
	w.apply("a: { type: Tunable }")
	var keys []string
	w.perform = func(task *plan.Task) (value.Value, error) {
		keys = append(keys, task.Key)
		return failing("a:modify")(task)
	}
	for _, nodes := range []string{"a: { type: Tunable, " + two + " }", "a: { type: Tunable, " + two + " }", "a: { type: Tunable }"} {
		same(t, w.apply(nodes), "a:modify")
	}
	if keys[0] != keys[1] || keys[1] == keys[2] {
		t.Errorf("the keys of an attempt, its retry and its undoing: %v", keys)
	}
}

func TestScriptsCountOnceTheyHaveRun(t *testing.T) {
	const nodes = "a: { type: Part }"
	w := newWorld(t)
	w.perform = failing("a:create")
	w.apply(nodes)
	w.perform, w.files["op.sh"] = succeed, []byte("mended")
	same(t, w.apply(nodes), "a:up")
	w.files["delete.sh"] = []byte("mended")
	same(t, w.apply(nodes), "")
	w.files["op.sh"], w.files["delete.sh"] = []byte("changed"), []byte("changed")
	p := w.plan(nodes)
	deletion := p.Steps[slices.IndexFunc(p.Steps, func(s plan.Step) bool { return s.Operation == plan.Delete })]
	if digest := deletion.Call.Primary.Digest; digest != "mended" {
		t.Errorf("the old node would be deleted by the script %q", digest)
	}
}

func TestDeleteGetsWhatStopGave(t *testing.T) {
	w := newWorld(t)
	w.apply("a: { type: Part, interfaces: { Standard: { operations: { stop: { outputs: { last: [ SELF, id ] } } } } } }")
	var given string
	w.perform = func(task *plan.Task) (value.Value, error) {
		given = task.Call.Inputs.Get("id").Str()
		return value.Map(value.Entry{Key: "last", Value: value.String("from stop")}), nil
	}
	if w.apply(""); given != "from stop" {
		t.Errorf("delete got the id %q", given)
	}
}

func TestASubstitutedNodeIsAsFarAsItsInside(t *testing.T) {
	const nodes = "app: { type: Part, requirements: [ needs: db ] }, db: { type: Bare, directives: [ substitute ], requirements: [ needs: disk ] }, disk: { type: Part }"
	w := newWorld(t)
	w.files["inner.yaml"] = []byte(header + "  substitution_mappings: { node_type: Bare }\n  node_templates: { server: { type: Part } }\n")
	same(t, w.apply(nodes), "disk:up db/server:up app:up")
	renamed := strings.NewReplacer("db: {", "store: { metadata: { renamed_from: db },", "needs: db", "needs: store").Replace(nodes)
	same(t, w.changes(renamed), "store/server:rename store:rename")
	w.apply(renamed)
	same(t, w.apply(""), "app:down store/server:down disk:down")
}

func TestOnlyDestroyingIsProtected(t *testing.T) {
	const protected = "a: { type: Tunable, metadata: { protected: true }"
	w := newWorld(t)
	w.apply(protected + " }")
	for nodes, want := range map[string]bool{
		protected + ", " + two + " }":                      false,
		"a: { type: Tunable, properties: { zone: west } }": true,
		"": true,
	} {
		if got := w.plan(nodes).Changes[0].Protected; got != want {
			t.Errorf("%q: protected is %t", nodes, got)
		}
	}
}

func TestKeptValuesKeepTheirSecrets(t *testing.T) {
	original := value.Map(
		value.Entry{Key: "user", Value: value.String("reader")},
		value.Entry{Key: "keys", Value: value.List(value.Float(1), value.Null(), value.Bytes([]byte{0xff}).Secret())},
	)
	data, _ := json.Marshal(plan.Kept{Value: original})
	var kept plan.Kept
	if err := json.Unmarshal(data, &kept); err != nil || !plan.Same(kept.Value, original) {
		t.Fatalf("%s came back as %s, %v", data, kept.Reveal().Text(), err)
	}
	same(t, kept.Text(), `{"user":"reader","keys":[1.0,null,"********"]}`)
}
