tosca_definitions_version: tosca_simple_yaml_1_3
description: A script of TOSCA 1.3 and a playbook, on a machine whose address is an input.
node_types:
  Part:
    derived_from: tosca.nodes.SoftwareComponent
    attributes: { via: { type: string } }
topology_template:
  inputs:
    address: { type: string, default: machine }
  node_templates:
    machine:
      type: Compute
      attributes: { public_address: { get_input: address } }
      capabilities: { host: { properties: { mem_size: 2 gb } } }
    part:
      type: Part
      requirements: [ host: machine ]
      interfaces:
        Standard:
          operations:
            create: scripts/create.sh
            configure: scripts/configure.yml
  outputs:
    script: { value: { get_operation_output: [ part, Standard, create, route ] } }
    playbook: { value: { get_attribute: [ part, via ] } }
