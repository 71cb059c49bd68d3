tosca_definitions_version: tosca_simple_yaml_1_2
description: The normative types of 1.2 that differ from those of 1.3.

node_types:
  tosca.nodes.Abstract.Storage:
    derived_from: tosca.nodes.Root
    description: Storage of no particular kind.
    metadata: { protected: "true" }
    properties:
      name: { type: string, description: What it is called. }
      size:
        type: scalar-unit.size
        required: false
        default: 0 MB
        description: How much it holds at first.
        constraints: [ { greater_or_equal: 0 MB } ]

group_types:
  tosca.groups.Root:
    description: The base of all group types.
    interfaces:
      Standard: { type: tosca.interfaces.node.lifecycle.Standard }
