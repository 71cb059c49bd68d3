package handlers_test

import (
	"path/filepath"
	"testing"
)

func TestPlaybooksRunHereAndOverSSH(t *testing.T) {
	for _, via := range []string{"local", "ssh"} {
		t.Run(via, func(t *testing.T) {
			p, grants := newProject(t), " --exec"
			if via == "ssh" {
				grants += p.sshd()
			}
			p.hosted("{ primary: playbooks/start.yml, dependencies: [ files/more.txt ] }")
			p.write("files/more.txt", "more")
			p.write("playbooks/start.yml", `- hosts: all
  gather_facts: false
  tasks:
  - copy: { content: "{{ text }}", dest: "{{ aside }}/copied" }
  - set_stats:
      data:
        said: "{{ lookup('file', 'note.txt') }} {{ lookup('file', 'more.txt') }} 🎭"
        via: "{{ ansible_connection }}"
        unmapped: 7
`)
			p.run(0, "environment set e"+grants)
			p.run(0, "apply s . --yes --environment e"+p.inputs(map[string]any{"text": tricky}))
			p.same("the text", p.read("copied"), tricky)
			p.same("the outputs", p.output("said")+" "+p.output("via")+" "+p.output("unmapped"), "noted more 🎭 "+via+" 7")
			p.run(0, "plan s --json", `"changes": []`)
		})
	}
}

func TestPlaybooksOfRelationships(t *testing.T) {
	p := newProject(t)
	p.write("service.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
relationship_types:
  Placed:
    derived_from: tosca.relationships.HostedOn
    attributes: { note: { type: string, default: unset } }
    interfaces: { Configure: { operations: { pre_configure_source: note.yml } } }
node_types:
  Guest:
    derived_from: tosca.nodes.Compute
    requirements: [ host: { capability: tosca.capabilities.Compute, relationship: Placed } ]
topology_template:
  node_templates:
    machine: { type: tosca.nodes.Compute, attributes: { private_address: localhost } }
    guest: { type: Guest, requirements: [ host: { node: machine, relationship: used } ] }
  relationship_templates: { used: { type: Placed }, unused: { type: Placed } }
  outputs:
    used: { value: { get_attribute: [ used, note ] } }
    unused: { value: { get_attribute: [ unused, note ] } }
`)
	p.write("note.yml", "[ { hosts: all, gather_facts: false, tasks: [ set_stats: { data: { note: { a: 1 } } } ] } ]")
	p.run(0, "apply s . --yes --allow exec")
	p.same("the notes", p.output("used")+" "+p.output("unused"), `{"a":1} unset`)
}

func TestAKilledRunLeavesNoScratchFolder(t *testing.T) {
	p := newProject(t)
	p.hosted("start.yml")
	p.write("start.yml", `[ { hosts: all, gather_facts: false, tasks: [ shell: "echo yes > {{ aside }}/began; sleep 600" ] } ]`)
	apply := p.command("apply s . --yes --allow exec --input text=a")
	temporary := t.TempDir()
	apply.Env = append(apply.Env, "TMPDIR="+temporary, "HOME="+temporary)
	p.must(apply.Start())
	p.await("the playbook", func() bool { return p.read("began") != "" })
	folders := func() int {
		found, _ := filepath.Glob(temporary + "/libretto-step-*")
		return len(found)
	}
	p.same("the number of folders", folders(), 1)
	modules, _ := filepath.Glob(temporary + "/.ansible/tmp/*/*")
	p.same("the number of modules on the disk", len(modules), 0)
	_, _ = apply.Process.Kill(), apply.Wait()
	p.await("its removal", func() bool { return folders() == 0 })
}

func TestAPlaybookNamesArtifactsAndSetsPropertiesAsInXOpera(t *testing.T) {
	p := newProject(t)
	p.write("service.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Part:
    derived_from: tosca.nodes.Root
    properties: { colour: { type: string, default: red } }
    attributes: { said: { type: string } }
topology_template:
  inputs: { labels: { type: map, entry_schema: integer } }
  node_templates:
    part:
      type: Part
      artifacts:
        note: { type: tosca.artifacts.File, file: files/note.txt }
        first: { type: tosca.artifacts.File, file: a/twin.txt }
        second: { type: tosca.artifacts.File, file: b/twin.txt }
      interfaces:
        Standard:
          operations:
            create: { implementation: playbooks/create.yml, inputs: { labels: { get_input: labels } } }
            start:
              implementation: playbooks/start.yml
              inputs:
                colour: { get_attribute: [ SELF, colour ] }
                note: { get_artifact: [ SELF, note ] }
                twin: { get_artifact: [ SELF, second ] }
                place: { concat: [ /opt/, { get_artifact: [ SELF, note ] } ] }
  outputs: { said: { value: { get_attribute: [ part, said ] } } }
`)
	for _, name := range []string{"files/note.txt", "a/twin.txt", "b/twin.txt"} {
		p.write(name, "in "+filepath.Dir(name))
	}
	p.write("playbooks/create.yml", "[ { hosts: all, gather_facts: false, tasks: [ set_stats: { data: { colour: blue } } ] } ]")
	p.write("playbooks/start.yml", `[ { hosts: all, gather_facts: false, tasks: [ set_stats: { data: {
  said: "{{ colour }} {{ note }} {{ lookup('file', note) }} {{ lookup('file', twin) }} {{ place }}" } } ] } ]`)
	p.run(1, "apply t . --yes --allow exec"+p.inputs(map[string]any{"labels": map[string]any{"{{ 6 * 7 }}": 1}}), "a key that Ansible would evaluate")
	p.run(0, "apply s . --yes --allow exec --input labels={}")
	p.same("the text", p.output("said"), "blue note.txt in files in b /opt/note.txt")
	p.run(0, "plan s --allow exec --json", `"changes": []`)
}

func TestAPlaybookForOtherHostsFails(t *testing.T) {
	p := newProject(t)
	p.hosted("start.yml")
	p.write("start.yml", "[ { hosts: webservers, tasks: [ ping: ] } ]")
	p.run(1, "apply s . --yes --allow exec --input text=a", `write "hosts: all"`)
}
