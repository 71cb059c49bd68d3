tosca_definitions_version: tosca_2_0
data_types:
  Size: { derived_from: scalar, data_type: integer, units: { B: 1, GB: 1000000000 } }
capability_types:
  Room: { properties: { room: { type: Size } } }
relationship_types:
  Uses: {}
node_types:
  Client:
    properties: { motto: { type: string }, when: { type: timestamp }, settings: { type: map } }
    requirements: [ store: { capability: Room, relationship: Uses, count_range: [ 1, 1 ] } ]
  Store:
    properties: { password: { type: string, metadata: { sensitive: true } } }
    attributes: { address: { type: string } }
    capabilities: { room: Room }
  Disk:
    attributes: { device: { type: string } }
group_types: { Team: {} }
policy_types: { Near: {} }
