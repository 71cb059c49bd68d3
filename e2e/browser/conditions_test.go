package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const healing = `tosca_definitions_version: tosca_2_0
interface_types:
  Life: { operations: { start: {}, stop: {} }, notifications: { died: {} } }
node_types:
  App:
    attributes: { load: { type: integer }, up: { type: boolean } }
    interfaces: { Life: { type: Life } }
policy_types: { Heal: {} }
service_template:
  node_templates:
    app: { type: App }
  policies:
    - heal: { type: Heal, targets: [ app ], triggers: { down: { event: Life.died, action: [ call_operation: Life.start ] } } }
  workflows:
    restart:
      steps:
        halt: { target: app, activities: [ call_operation: Life.stop ] }
  substitution_mappings:
    node_type: App
`

func TestConditionsOutputsAndMappingsHaveControls(t *testing.T) {
	const file = "service.yaml"
	s := start(t)
	s.importFile(write(t, file, healing))
	s.Click("button", "Inputs, outputs")
	s.descend("heal")
	s.descend("down")
	s.pick(row("condition"), "greater_than")
	s.pick(term("condition", "greater_than 1"), "app · load")
	s.enter(term("condition", "greater_than 2"), "80", "condition: { $greater_than: [ { $get_attribute: [ app, load ] }, 80 ] }")
	s.ascend("heal")
	s.ascend(file)

	s.descend("restart")
	s.Click(".section-head button", "Add output")
	s.Fill(answer("name")+"input", "last")
	s.choose(".adder select", "app · load")
	s.Click(".adder button.primary", "")
	s.awaitSaved(file, "last: [ app, load ]")
	s.ascend(file)

	s.descend("substitution_mappings")
	s.descend("Life")
	s.choose(row("stop")+"select", "restart")
	s.awaitSaved(file, "stop: restart")
	s.Find(".problems[aria-busy=false]", "No problems")

	t.Log("in 1.3 a step has a filter, and a rule counts as soon as it has a value")
	s.Click("a", "Projects")
	s.importFile(write(t, file, flowing))
	s.Click(".tabs button", "Workflows")
	s.Click(".flow-step", "stopping")
	s.Click(".inspector button", "More:")
	s.Click(".section-head button", "Add condition")
	s.choose(".adder select", "state")
	s.Click(".adder button.primary", "")
	s.Click(row("state")+"button", "Add a rule")
	s.Fill(labelled("Value of rule 1"), "started"+kb.Enter)
	s.awaitSaved(file, "equal: started")
	s.Find(".problems[aria-busy=false]", "No problems")
}
