package browser

import "testing"

const changingDesign = `tosca_definitions_version: tosca_2_0
imports:
- profile: libretto:1.0
service_template:
  inputs:
    text: { type: string, default: first, description: What the note says. }
    key: { type: string, default: open-sesame, metadata: { sensitive: true } }
  node_templates:
    note: { type: File, properties: { content: { $get_input: text } } }
    index: { type: File, properties: { content: fixed }, requirements: [ depends_on: note ] }
  outputs:
    text: { type: string, value: { $get_input: text } }
    key: { type: string, value: { $get_input: key } }
  workflows:
    rewrite:
      description: Writes the note again.
      steps: { only: { target: note, activities: [ call_operation: Standard.modify ] } }
`

func TestADeploymentIsChangedAndTakenBack(t *testing.T) {
	s := start(t)
	s.importFile(write(t, entry, changingDesign))
	s.Click("button", "Deploy")
	s.Click("button", "Review the plan")
	s.Click("button.primary", "Deploy")
	s.Find("[data-status=ready]", "")
	s.Click(labelled("Show Key"), "")
	s.Find("[data-output=key]", "open-sesame")

	s.Click("button", "Change")
	s.Fill("dialog [data-input=text] input", "second")
	s.Click("dialog button", "Review the plan")
	s.Click("dialog summary", "Show as a diagram")
	s.Find("dialog "+card("note")+"[data-status=accent]", "Change")
	s.Screenshot("difference")
	s.Click("dialog button.primary", "Deploy")
	s.Find("[data-output=text]", "second")

	s.Click(labelled("Run rewrite"), "")
	s.Click("dialog button.primary", "Run")
	s.Find(labelled("History")+" li", "Workflow: rewrite")
	s.Find("[data-status=ready]", "")
	s.Click("summary", "Show the diagram")
	s.Click(card("note")+"[data-status=success]", "")
	s.Find(".part", "second")
	s.Screenshot("parts")

	s.Click(labelled("History")+" button", "2 to create")
	s.Find("dialog [data-step=done]", "Create note")
	s.Screenshot("history")
	s.Click("dialog button", "Go back")
	s.Click("dialog button.primary", "Deploy")
	s.Find("[data-output=text]", "first")
}
