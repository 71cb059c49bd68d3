tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Site:
    derived_from: WebServer
topology_template:
  inputs:
    cpus: { type: integer, constraints: [ greater_than: 0 ] }
  substitution_mappings:
    node_type: Compute
    capabilities:
      host: [ server, host ]
  node_templates:
    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties: { num_cpus: { get_input: cpus } }
    web:
      type: Site
      requirements:
        - host: { node: server }
  outputs:
    address: { value: { get_attribute: [ server, private_address ] } }
