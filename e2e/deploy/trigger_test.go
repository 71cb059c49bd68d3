package deploy_test

import (
	"strings"
	"testing"
)

const gaugeTypes = `capability_types: { Meter: { attributes: { level: { type: integer } } } }
interface_types: { Care: { operations: { act: {} }, notifications: { load: {} } } }
node_types:
  Gauge:
    derived_from: tosca.nodes.Root
    attributes: { load: { type: integer }, ratio: { type: float } }
    capabilities: { meter: Meter }
    interfaces:
      Care: { type: Care, operations: { act: op.sh }, notifications: { load: { outputs: { n: [ SELF, load ], r: [ SELF, ratio ], m: [ SELF, meter, level ] } } } }`

func newGauges(t *testing.T, trigger string) *project {
	p := newProject(t, "")
	p.legacy("1_3", gaugeTypes, `  node_templates: { a: { type: Gauge, requirements: [ dependency: b ] }, b: { type: Gauge } }
  policies: [ watch: { type: tosca.policies.Root, triggers: { high: { event: load, action: [ call_operation: Care.act ], `+trigger+" } } } ]")
	return p
}

func TestATriggerJudgesSeveralNotifications(t *testing.T) {
	// It fires on the loads that have a "!".
	for window, loads := range map[string]string{
		"evaluations: 2":                  "9 1 9 9!",
		"evaluations: 2, period: 1 ms":    "9 9",
		"evaluations: 2, method: average": "9 1 20! 0!",
		"period: 1 h, method: sum":        "2 2 2!",
	} {
		t.Run(window, func(t *testing.T) {
			p := newGauges(t, "condition: { constraint: [ load: [ greater_than: 5 ] ], "+window+" }")
			p.run(0, apply)
			for load := range strings.FieldsSeq(loads) {
				load, fires := strings.CutSuffix(load, "!")
				p.run(0, "notify s a Care.load --allow exec --value n="+load)
				p.wantCalls(map[bool]string{true: "a-act"}[fires])
			}
		})
	}
}

func TestAnInfiniteValueDoesNotStopATrigger(t *testing.T) {
	p := newGauges(t, "condition: { constraint: [ ratio: [ greater_than: 5.0 ] ], evaluations: 2 }")
	p.run(0, apply)
	p.run(0, "notify s a Care.load --allow exec --value r=.inf")
	p.run(0, "notify s a Care.load --allow exec --value r=6.0")
	p.wantCalls("a-act")
}

func TestAnUnknownMethodIsRefused(t *testing.T) {
	newGauges(t, "condition: { constraint: [ load: [ greater_than: 5 ] ], method: hunch }").run(1, apply, `method of trigger "high"`)
}

func TestATargetFilterFollowsARequirementToACapability(t *testing.T) {
	p := newGauges(t, "target_filter: { node: a, requirement: dependency, capability: meter }, condition: [ level: [ greater_than: 5 ] ]")
	p.run(0, apply)
	for _, news := range []string{"a Care.load --value m=9", "b Care.load --value m=1", "b Care.load --value m=9"} {
		p.run(0, "notify s --allow exec "+news)
	}
	p.wantCalls("b-act")
}
