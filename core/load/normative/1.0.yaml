tosca_definitions_version: tosca_simple_yaml_1_0
description: The normative types of 1.0 that differ from those of 1.1.

capability_types:
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Root
    description: Can host other nodes.
    properties:
      num_cpus:
        type: integer
        required: false
        description: The number of processors.
        constraints: [ { greater_or_equal: 1 } ]
      cpu_frequency:
        type: scalar-unit.frequency
        required: false
        description: The clock rate of each processor.
        constraints: [ { greater_or_equal: 0.1 GHz } ]
      disk_size:
        type: scalar-unit.size
        required: false
        description: The size of the local disk.
        constraints: [ { greater_or_equal: 0 MB } ]
      mem_size:
        type: scalar-unit.size
        required: false
        description: The amount of memory.
        constraints: [ { greater_or_equal: 0 MB } ]
  tosca.capabilities.Compute:
    derived_from: tosca.capabilities.Container
    description: Can host software, and has processors, memory and disk for it.

node_types:
  tosca.nodes.Database:
    derived_from: tosca.nodes.Root
    description: One database in a database server.
    metadata: { protected: "true" }
    properties:
      # Required by the table of the standard, but left out by its own examples.
      name: { type: string, required: false, description: What it is called. }
      port: { type: integer, required: false, description: The port to listen on. }
      user: { type: string, required: false, description: The name of the account. }
      password: { type: string, required: false, description: The password of the account. }
    requirements:
    - host:
        capability: tosca.capabilities.Container
        node: tosca.nodes.DBMS
        relationship: tosca.relationships.HostedOn
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database
  tosca.nodes.Container.Application:
    derived_from: tosca.nodes.Root
    description: An application in a container.
    requirements:
    - host:
        capability: tosca.capabilities.Container
        node: tosca.nodes.Container.Runtime
        relationship: tosca.relationships.HostedOn
