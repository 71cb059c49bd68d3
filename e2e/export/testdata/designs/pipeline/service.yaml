tosca_definitions_version: tosca_2_0
description: Passes text that no template engine or shell may read from a script to a playbook to a script.
imports: [ profile: 'libretto:1.0' ]
interface_types:
  Configure:
    operations: { add_target: {}, remove_target: {} }
relationship_types:
  Feeds:
    derived_from: DependsOn
    interfaces:
      Configure:
        type: Configure
        inputs: { journal: { type: string, value: { $get_property: [ SELF, SOURCE, journal ] } } }
        operations: { add_target: note.sh, remove_target: note.sh }
node_types:
  Stage:
    derived_from: Component
    properties:
      journal: { type: string, default: { $get_input: journal } }
      key: { type: string, required: false, metadata: { sensitive: true } }
    attributes:
      said: { type: string }
      size: { type: integer }
      kept: { type: string, default: initial }
    interfaces:
      Standard:
        inputs: { journal: { type: string, value: { $get_property: [ SELF, journal ] } } }
        operations: { stop: note.sh, delete: note.sh }
service_template:
  inputs:
    journal: { type: string }
    copies: { type: integer, default: 1 }
    base: { type: integer, default: 10, validation: { $less_than: [ $value, 100 ] } }
    text: { type: string, default: "{{ 1 + 1 }} {% if %} ${1 + 1} $${x} %{ if } $(id) `id` 'a' \"b\" \\n é\n[1, 2] $" }
    token: { type: string, default: default-secret, metadata: { sensitive: true } }
  node_templates:
    last:
      type: Stage
      count: { $get_input: copies }
      properties: { key: written-secret }
      requirements: [ depends_on: { node: middle, relationship: Feeds } ]
      interfaces:
        Standard:
          operations:
            create:
              implementation: note.sh
              inputs:
                text: { $get_attribute: [ middle, said ] }
                more: { $join: [ [ $sum: [ $get_attribute: [ first, size ], $get_input: base ], $get_attribute: [ middle, kept ], $get_input: token, $get_property: [ SELF, key ] ], "{{$" ] }
            delete: { inputs: { more: { $get_attribute: [ first, size ] } } }
    middle:
      type: Stage
      requirements: [ depends_on: first ]
      interfaces:
        Standard:
          operations:
            create: { implementation: playbooks/relay.yml, inputs: { heard: { $get_attribute: [ first, said ] } } }
    first:
      type: Stage
      interfaces:
        Standard:
          operations:
            create:
              implementation: say.py
              inputs: { text: { $concat: [ "<{{$", $get_input: text, "$$}}>" ] } }
              outputs: { said: [ SELF, said ], size: [ SELF, size ] }
  outputs:
    size: { value: { $get_attribute: [ first, size ] } }
    login: { value: { $concat: [ "me:", $get_input: token ] } }
