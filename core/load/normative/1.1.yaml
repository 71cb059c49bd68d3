tosca_definitions_version: tosca_simple_yaml_1_1
description: The normative types of 1.1 that differ from those of 1.2.

capability_types:
  tosca.capabilities.Compute:
    derived_from: tosca.capabilities.Root
    description: Can host software, and has processors, memory and disk for it.
    properties:
      name: { type: string, required: false, description: What it is called. }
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
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Compute
    description: Can host other nodes.

node_types:
  tosca.nodes.Compute:
    derived_from: tosca.nodes.Root
    description: A real or virtual machine.
    attributes:
      private_address: { type: string, description: Its address on the private network. }
      public_address: { type: string, description: Its address on the internet. }
      networks: { type: map, entry_schema: tosca.datatypes.network.NetworkInfo, description: "The networks that it has joined, by name." }
      ports: { type: map, entry_schema: tosca.datatypes.network.PortInfo, description: "Its ports, by name." }
    requirements:
    - local_storage:
        capability: tosca.capabilities.Attachment
        node: tosca.nodes.Storage.BlockStorage
        relationship: tosca.relationships.AttachesTo
        occurrences: [ 0, UNBOUNDED ]
    capabilities:
      host: { type: tosca.capabilities.Container, valid_source_types: [ tosca.nodes.SoftwareComponent ] }
      os: tosca.capabilities.OperatingSystem
      endpoint: tosca.capabilities.Endpoint.Admin
      scalable: tosca.capabilities.Scalable
      binding: tosca.capabilities.network.Bindable
  tosca.nodes.SoftwareComponent:
    derived_from: tosca.nodes.Root
    description: Software that is installed on a machine.
    properties:
      component_version: { type: version, required: false, description: The version of the software. }
      admin_credential: { type: tosca.datatypes.Credential, required: false, description: How to sign in as its administrator. }
    requirements:
    - host:
        capability: tosca.capabilities.Container
        node: tosca.nodes.Compute
        relationship: tosca.relationships.HostedOn
  tosca.nodes.WebServer:
    derived_from: tosca.nodes.SoftwareComponent
    description: A server that hosts web applications.
    capabilities:
      data_endpoint: tosca.capabilities.Endpoint
      admin_endpoint: tosca.capabilities.Endpoint.Admin
      host: { type: tosca.capabilities.Container, valid_source_types: [ tosca.nodes.WebApplication ] }
  tosca.nodes.WebApplication:
    derived_from: tosca.nodes.Root
    description: An application that runs in a web server.
    properties:
      context_root: { type: string, required: false, description: The URL path under which it is served. }
    capabilities:
      app_endpoint: tosca.capabilities.Endpoint
    requirements:
    - host:
        capability: tosca.capabilities.Container
        node: tosca.nodes.WebServer
        relationship: tosca.relationships.HostedOn
  tosca.nodes.DBMS:
    derived_from: tosca.nodes.SoftwareComponent
    description: A database server.
    metadata: { protected: "true" }
    properties:
      root_password: { type: string, required: false, description: The password of the administrator. }
      port: { type: integer, required: false, description: The port to listen on. }
    capabilities:
      host: { type: tosca.capabilities.Container, valid_source_types: [ tosca.nodes.Database ] }
  tosca.nodes.Database:
    derived_from: tosca.nodes.Root
    description: One database in a database server.
    metadata: { protected: "true" }
    properties:
      name: { type: string, description: What it is called. }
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
  tosca.nodes.Storage.ObjectStorage:
    derived_from: tosca.nodes.Root
    description: A store of objects, reached over the network.
    metadata: { protected: "true" }
    properties:
      name: { type: string, description: What it is called. }
      size:
        type: scalar-unit.size
        required: false
        description: How much it holds at first.
        constraints: [ { greater_or_equal: 0 GB } ]
      maxsize:
        type: scalar-unit.size
        required: false
        description: How much it may hold at most.
        constraints: [ { greater_or_equal: 0 GB } ]
    capabilities:
      storage_endpoint: tosca.capabilities.Endpoint
  tosca.nodes.Storage.BlockStorage:
    derived_from: tosca.nodes.Root
    description: A volume that a machine can attach.
    metadata: { protected: "true" }
    properties:
      size:
        type: scalar-unit.size
        description: How much it holds at first.
        constraints: [ { greater_or_equal: 1 MB } ]
      volume_id: { type: string, required: false, description: An existing volume to use. }
      snapshot_id: { type: string, required: false, description: A snapshot to start from. }
    capabilities:
      attachment: tosca.capabilities.Attachment
  tosca.nodes.Container.Runtime:
    derived_from: tosca.nodes.SoftwareComponent
    description: Software that runs containers.
    capabilities:
      host: tosca.capabilities.Container
      scalable: tosca.capabilities.Scalable
  tosca.nodes.Container.Application:
    derived_from: tosca.nodes.Root
    description: An application in a container.
    requirements:
    - host:
        capability: tosca.capabilities.Container
        node: tosca.nodes.Container.Runtime
        relationship: tosca.relationships.HostedOn
    - storage:
        capability: tosca.capabilities.Storage
    - network:
        capability: tosca.capabilities.Endpoint
