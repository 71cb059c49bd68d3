tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.simple:2.0
data_types:
  Limits:
    properties:
      soft: { type: integer }
      hard: { type: integer, required: false }
capability_types:
  Feed:
    derived_from: Node
    properties:
      rate: { type: integer, default: 1 }
node_types:
  Store:
    derived_from: Root
    description: Keeps the orders.
    properties:
      port: { type: integer, description: Where it listens. }
      tier: { type: string, default: small, validation: { $valid_values: [ $value, [ small, large ] ] } }
      secure: { type: boolean, default: true }
      limits: { type: Limits, required: false }
    attributes:
      address: { type: string }
    capabilities:
      feed: Feed
    interfaces:
      Standard:
        operations:
          start:
            inputs:
              region: { type: string, value: { $get_input: region } }
  FastStore:
    derived_from: Store
    properties:
      port: { default: 6379 }
  App:
    derived_from: Root
    properties:
      url: { type: string, required: false }
    requirements:
      - orders: { capability: Feed, node: Store, relationship: DependsOn }
group_types:
  Tier: {}
policy_types:
  Backup: {}
