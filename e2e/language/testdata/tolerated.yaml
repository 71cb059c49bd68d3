tosca_definitions_version: tosca_2_0
imports: [ tosca-normative-types.yaml, lib/short.yaml ]
interface_types:
  Care:
    operations:
      heal: {}
      check: { description: Looks. }
    notifications:
      progress: { outputs: { done: {} } }
policy_types:
  Limit: { properties: { most: { type: integer, default: 3 } } }
node_types:
  Base:
    derived_from: tosca.nodes.Root
    properties:
      managers: { type: list, entry_schema: { type: string, validation: { $and: [{ $or: [{ $matches: [$value, "^(?:[0-9]+)$"] }, { $valid_values: [$value, [Ours]] }] }, { $greater_or_equal: [{ $length: [$value] }, 1] }] } } }
    attributes: { percent: { type: integer, default: 0 } }
    requirements: [ host: { capability: tosca.capabilities.Compute, relationship: tosca.relationships.HostedOn, count_range: [ 1, 1 ] } ]
    interfaces:
      care: { type: Care, operations: { heal: { implementation: lib/run.sh }, check: { implementation: lib/run.sh } }, notifications: { progress: { outputs: { done: [ SELF, percent ] } } } }
  Own:
    derived_from: Base
    properties:
      managers: { type: list, entry_schema: { type: string, validation: { $valid_values: [$value, [Ours]] } }, default: [ Ours ] }
    interfaces:
      Standard:
        inputs:
          text: { type: string, value: { $concat: [{ $get_attribute: [SELF, percent] }] } }
        operations: { create: lib/run.sh }
  Whole: { derived_from: tosca.nodes.Root, attributes: { progress: { type: integer } } }
service_template:
  substitution_mappings:
    node_type: Whole
    attributes: { progress: progress }
  node_templates:
    server: { type: tosca.nodes.Compute }
    own: { type: Own, requirements: [ host: server ] }
  policies: [ limit: { type: Limit } ]
  outputs:
    most: { value: { $get_property: [ limit, most ] } }
    progress:
      value: { $get_attribute: [ own, percent ] }
