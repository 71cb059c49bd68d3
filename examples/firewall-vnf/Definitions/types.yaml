tosca_definitions_version: tosca_simple_yaml_1_3
description: >-
  The few types that this package uses. Those under tosca.*.nfv have the names of ETSI GS NFV-SOL 001,
  but only some of its members. A real package holds ETSI's own files in their place.

data_types:
  tosca.datatypes.nfv.VduProfile:
    properties:
      min_number_of_instances: { type: integer }
      max_number_of_instances: { type: integer }
  tosca.datatypes.nfv.VirtualMemory:
    properties:
      virtual_mem_size: { type: scalar-unit.size }
  tosca.datatypes.nfv.VirtualCpu:
    properties:
      num_virtual_cpu: { type: integer, constraints: [ greater_than: 0 ] }
  tosca.datatypes.nfv.ConnectivityType:
    properties:
      layer_protocols: { type: list, entry_schema: { type: string } }

capability_types:
  tosca.capabilities.nfv.VirtualBindable:
    derived_from: tosca.capabilities.Node
  tosca.capabilities.nfv.VirtualLinkable:
    derived_from: tosca.capabilities.Node
  tosca.capabilities.nfv.VirtualCompute:
    derived_from: tosca.capabilities.Node
    properties:
      virtual_memory: { type: tosca.datatypes.nfv.VirtualMemory }
      virtual_cpu: { type: tosca.datatypes.nfv.VirtualCpu }

relationship_types:
  tosca.relationships.nfv.VirtualBindsTo:
    derived_from: tosca.relationships.DependsOn
  tosca.relationships.nfv.VirtualLinksTo:
    derived_from: tosca.relationships.DependsOn

node_types:
  tosca.nodes.nfv.VNF:
    derived_from: tosca.nodes.Root
    description: A network function, seen from outside.
    properties:
      flavour_id: { type: string }
    requirements:
      - virtual_link: &to_a_link
          capability: tosca.capabilities.nfv.VirtualLinkable
          relationship: tosca.relationships.nfv.VirtualLinksTo
          occurrences: [ 0, 1 ]

  tosca.nodes.nfv.Vdu.Compute:
    derived_from: tosca.nodes.Root
    description: A virtual machine of the function.
    properties:
      name: { type: string }
      description: { type: string }
      vdu_profile: { type: tosca.datatypes.nfv.VduProfile }
    capabilities:
      virtual_compute: tosca.capabilities.nfv.VirtualCompute
      virtual_binding: tosca.capabilities.nfv.VirtualBindable

  tosca.nodes.nfv.VduCp:
    derived_from: tosca.nodes.Root
    description: A network port of a machine.
    requirements:
      - virtual_link: *to_a_link
      - virtual_binding:
          capability: tosca.capabilities.nfv.VirtualBindable
          relationship: tosca.relationships.nfv.VirtualBindsTo

  tosca.nodes.nfv.VnfVirtualLink:
    derived_from: tosca.nodes.Root
    description: A network within the function.
    properties:
      connectivity_type: { type: tosca.datatypes.nfv.ConnectivityType }
    capabilities:
      virtual_linkable: tosca.capabilities.nfv.VirtualLinkable

  example.Firewall:
    derived_from: tosca.nodes.nfv.VNF
    description: Guards one network from another.
