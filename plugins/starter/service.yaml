tosca_definitions_version: tosca_2_0

imports:
- profile: libretto:1.0

functions:
  shout:
    signatures:
    - { arguments: [ string ], result: string }

node_types:
  Greeting:
    derived_from: Component
    properties:
      who: { type: string }
    attributes:
      path: { type: string }
    interfaces:
      Standard:
        inputs:
          who: { type: string, value: { $get_property: [ SELF, who ] } }
        operations:
          # The file's extension chooses the plugin.
          create: { implementation: greeting.Starter, outputs: { path: [ SELF, path ] } }
          modify: greeting.Starter
          check: greeting.Starter
          delete: greeting.Starter

service_template:
  inputs:
    who: { type: string, default: world }
  node_templates:
    greeting:
      type: Greeting
      properties:
        who: { $shout: [ { $get_input: who } ] }
  outputs:
    path: { type: string, value: { $get_attribute: [ greeting, path ] } }
