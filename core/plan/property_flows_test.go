package plan_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"libretto/core/plan"
	"libretto/core/value"
)

// inOrder names the templates, each after its ordered targets.
func (d design) inOrder() (names []string) {
	var visit func(slot int)
	visit = func(slot int) {
		n, present := d[slot]
		if !present || slices.Contains(names, n.name(n.renames)) {
			return
		}
		for _, requirement := range slices.Sorted(maps.Keys(n.targets)) {
			if requirement != "watches" {
				visit(n.targets[requirement])
			}
		}
		names = append(names, n.name(n.renames))
	}
	for _, slot := range slices.Sorted(maps.Keys(d)) {
		visit(slot)
	}
	return names
}

// withWorkflows writes the design with a "deploy" and an "undeploy" that do some of the lifecycle's
// work, and with a "restart" of every node.
func (d design) withWorkflows(t *rapid.T) string {
	names := d.inOrder()
	if len(names) == 0 {
		return ""
	}
	chain := func(workflow string, targets []string, activities string) string {
		var steps []string
		for i, target := range targets {
			next := strings.Join(targets[i+1:min(i+2, len(targets))], "")
			steps = append(steps, fmt.Sprintf("%s: { target: %s, activities: [ %s ], on_success: [ %s ] }", target, target, activities, next))
		}
		return fmt.Sprintf("%s: { steps: { %s } }", workflow, strings.Join(steps, ", "))
	}
	flows := []string{chain("restart", names, "call_operation: Standard.stop, set_state: resting, call_operation: Standard.start, set_state: started")}
	if n := rapid.IntRange(0, len(names)).Draw(t, "deployed by the workflow"); n > 0 {
		flows = append(flows, chain("deploy", names[:n], "delegate: deploy"))
	}
	slices.Reverse(names)
	if n := rapid.IntRange(0, len(names)).Draw(t, "undeployed by the workflow"); n > 0 {
		flows = append(flows, chain("undeploy", names[:n], "delegate: undeploy"))
	}
	return d.String() + " }\n  workflows: { " + strings.Join(flows, ", ")
}

// restart runs that workflow until it has succeeded. A run whose process dies is resumed, and repeats nothing.
func (o *outside) restart() {
	for troubled, complete := true, false; !complete; troubled = false {
		run := o.newRun()
		for ended := false; !ended; {
			p, err := plan.RunWorkflow(o.resolve(o.files), o.state(), o.options(), "restart", value.Map())
			if err != nil {
				o.t.Fatalf("%v", err)
			}
			ended, complete = o.carryOut(p.Walk(o.world, run), troubled)
		}
		o.endRun(false)
	}
}
