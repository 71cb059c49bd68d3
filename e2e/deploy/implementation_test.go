package deploy_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWorkflowMayBeAScript(t *testing.T) {
	p := newProject(t, `inputs: { joint: { type: string, default: "+" } }
node_templates: { db: { type: Part } }
outputs: { id: { type: string, value: { $get_attribute: [ db, id ] } } }
workflows:
  renew:
    inputs: { label: { type: string }, joint: { type: string, default: { $get_input: joint } }, from: { type: string, default: { $get_attribute: [ db, id ] } } }
    precondition: { $not: [ $equal: [ $get_input: label, never ] ] }
    implementation: flows/renew.sh
    outputs: { fresh: [ db, id ] }
  twice: { steps: { only: { target: db, activities: [ inline: { workflow: renew, inputs: { label: a } }, inline: { workflow: renew, inputs: { label: b } } ] } } }`)
	p.write("flows/renew.sh", `echo "fresh: $from$joint$label"`)
	p.run(0, "apply s service.yaml --yes --allow exec")
	p.write("flows/renew.sh", "exit 1")
	p.run(1, "run s renew --input label=x", "--allow exec")
	p.run(1, "run s renew --allow exec --input label=never", "precondition")
	p.run(0, "run s renew --allow exec --input label=x")
	p.run(0, "run s twice --allow exec")
	if printed := p.run(0, "status s", "id = db/+x+a+b"); strings.Contains(printed, "Workflow") {
		t.Errorf("the workflow is listed as a node:\n%s", printed)
	}
	p.run(0, reapply, "No node changes")
	p.run(0, destroy, "Plan: 1 to delete")
}

func TestDeployAndUndeployMayBeScripts(t *testing.T) {
	p := newProject(t, "")
	flow := fmt.Sprintf("{ inputs: { notes: { type: string, default: %s } }, implementation: flow.sh }", p.notes)
	p.design("node_templates: { a: { type: Part } }\nworkflows: { deploy: " + flow + ", undeploy: " + flow + " }")
	p.write("flow.sh", "LIBRETTO_NODE=flow\n"+script)
	for _, c := range []struct{ args, step string }{{apply, "flow-deploy"}, {destroy, "flow-undeploy"}} {
		mend := p.mark("fail-" + c.step)
		p.run(1, c.args)
		mend()
		p.run(0, c.args)
		p.wantOneKey(c.step)
	}
	p.wantCalls("flow-deploy flow-deploy a-create flow-undeploy flow-undeploy a-delete")
}

func TestAWorkflowsOutputsComeFromItsOperations(t *testing.T) {
	p := newKeptProject(t, `node_templates:
  db: { type: Kept, interfaces: { Care: { operations: { save: { implementation: save.sh, outputs: { size: [ SELF, load ] } } } } } }
  app: { type: Kept }
outputs: { size: { type: integer, value: { $get_attribute: [ app, load ] } } }
workflows:
  backup: { outputs: { size: [ app, load ] }, steps: { only: { target: db, activities: [ call_operation: Care.save ] } } }
  vain: { outputs: { size: [ app, load ] }, steps: { only: { target: db, activities: [ call_operation: Care.tidy ] } } }`)
	p.write("save.sh", "echo 'size: 42'")
	p.run(0, apply)
	p.run(0, "run s backup --allow exec")
	p.run(0, "status s", "size = 42")
	p.run(1, "run s vain --allow exec", "no operation that it calls declares")
}

// legacy writes a TOSCA 1.x template with the type Part, whose operations note their calls.
func (p *project) legacy(version, types, topology string) {
	p.write("op.sh", `echo "$LIBRETTO_NODE-$LIBRETTO_OPERATION" >> `+p.notes+"/calls")
	p.write("service.yaml", "tosca_definitions_version: tosca_simple_yaml_"+version+"\n"+types+"\ntopology_template:\n"+topology)
}

func TestAGroupHasOperationsOfItsOwn(t *testing.T) {
	p := newProject(t, "")
	const topology = `  node_templates: { a: { type: Part }, b: { type: Part, requirements: [ dependency: a ] } }
  groups:
    pair: { type: tosca.groups.Root, members: [ a, b ], interfaces: { Standard: { create: op.sh, configure: op.sh, delete: op.sh } } }
  workflows:
    tune: { steps: { only: { target: pair, activities: [ call_operation: Standard.configure, call_operation: Standard.start ] } } }`
	const part = "node_types: { Part: { derived_from: tosca.nodes.Root, interfaces: { Standard: { start: op.sh, delete: op.sh } } } }"
	p.legacy("1_2", part, topology)
	p.run(0, apply)
	p.wantCalls("a-start b-start pair-create pair-configure")
	p.run(0, reapply, "No node changes")
	p.run(0, "run s tune --allow exec --parallel 1")
	p.wantCalls("pair-configure a-start b-start")
	p.legacy("1_2", part, strings.Replace(topology, "[ a, b ]", "[ b ]", 1))
	p.run(0, apply, "members")
	p.wantCalls("pair-delete pair-create pair-configure")
	p.run(0, destroy)
	p.wantCalls("pair-delete b-delete a-delete")
}

func TestATriggerKeepsToItsScheduleAndItsNode(t *testing.T) {
	p := newProject(t, "")
	const types = `interface_types: { Care: { derived_from: tosca.interfaces.Root, operations: { past: {}, present: {}, future: {} }, notifications: { alarm: {} } } }
node_types: { Part: { derived_from: tosca.nodes.Root, interfaces: { Care: { type: Care, operations: { past: op.sh, present: op.sh, future: op.sh } } } } }`
	const topology = `  node_templates: { a: { type: Part }, b: { type: Part } }
  policies:
  - watch:
      type: tosca.policies.Root
      triggers:
        past: { event: alarm, schedule: { start_time: 2001-01-01T00:00:00Z, end_time: 2002-01-01T00:00:00Z }, action: [ call_operation: Care.past ] }
        present: { event: alarm, schedule: { start_time: 2001-01-01, end_time: 2999-01-01 }, target_filter: { node: a }, action: [ call_operation: Care.present ] }
        future: { event: alarm, schedule: { start_time: 2999-01-01 }, action: [ call_operation: Care.future ] }`
	p.legacy("1_3", types, strings.Replace(topology, "2002-01-01T00:00:00Z", "soon", 1))
	p.run(1, apply, `schedule of trigger "past"`)
	p.legacy("1_3", types, topology)
	p.run(0, apply)
	p.run(0, "notify s a Care.alarm --allow exec")
	p.run(0, "notify s b Care.alarm --allow exec")
	p.wantCalls("a-present")
}
