tosca_definitions_version: tosca_simple_yaml_1_3
description: The normative types of TOSCA Simple Profile in YAML 1.3.

data_types:
  tosca.datatypes.Root:
    description: The base of all data types with properties.
  tosca.datatypes.json:
    derived_from: string
    description: A string that holds JSON.
  tosca.datatypes.xml:
    derived_from: string
    description: A string that holds XML.
  tosca.datatypes.Credential:
    derived_from: tosca.datatypes.Root
    description: A user name with a password, key or other token.
    metadata: { sensitive: "true" }
    properties:
      protocol: { type: string, required: false, description: The protocol to speak. }
      token_type: { type: string, default: password, description: What kind of token it is. }
      token: { type: string, description: "The password, key or other proof." }
      keys: { type: map, required: false, entry_schema: string, description: "Further keys, by name." }
      user: { type: string, required: false, description: The name of the account. }
  tosca.datatypes.TimeInterval:
    derived_from: tosca.datatypes.Root
    description: The time between two instants.
    properties:
      start_time: { type: timestamp, description: When it begins. }
      end_time: { type: timestamp, description: When it ends. }
  tosca.datatypes.network.NetworkInfo:
    derived_from: tosca.datatypes.Root
    description: A network that a machine has joined.
    properties:
      network_name: { type: string, required: false, description: The name of the network. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      addresses: { type: list, required: false, entry_schema: string, description: Its IP addresses. }
  tosca.datatypes.network.PortInfo:
    derived_from: tosca.datatypes.Root
    description: A network port of a machine.
    properties:
      port_name: { type: string, required: false, description: The name of the port. }
      port_id: { type: string, required: false, description: The identifier that the platform gave the port. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      mac_address: { type: string, required: false, description: Its hardware address. }
      addresses: { type: list, required: false, entry_schema: string, description: Its IP addresses. }
  tosca.datatypes.network.PortDef:
    derived_from: integer
    description: A TCP or UDP port number.
    constraints: [ { in_range: [ 1, 65535 ] } ]
  tosca.datatypes.network.PortSpec:
    derived_from: tosca.datatypes.Root
    description: A port or range of ports, with its protocol.
    properties:
      protocol:
        type: string
        default: tcp
        description: The protocol to speak.
        constraints: [ { valid_values: [ udp, tcp, igmp ] } ]
      source: { type: tosca.datatypes.network.PortDef, required: false, description: The port that traffic comes from. }
      source_range:
        type: range
        required: false
        description: The ports that traffic comes from.
        constraints: [ { in_range: [ 1, 65535 ] } ]
      target: { type: tosca.datatypes.network.PortDef, required: false, description: The port that traffic goes to. }
      target_range:
        type: range
        required: false
        description: The ports that traffic goes to.
        constraints: [ { in_range: [ 1, 65535 ] } ]

artifact_types:
  tosca.artifacts.Root:
    description: The base of all artifact types.
  tosca.artifacts.File:
    derived_from: tosca.artifacts.Root
    description: A file of any kind.
  tosca.artifacts.Deployment:
    derived_from: tosca.artifacts.Root
    description: What is installed, as opposed to what installs it.
  tosca.artifacts.Deployment.Image:
    derived_from: tosca.artifacts.Deployment
    description: An image from which a container or machine starts.
  tosca.artifacts.Deployment.Image.VM:
    derived_from: tosca.artifacts.Deployment.Image
    description: The disk image of a virtual machine.
  tosca.artifacts.Implementation:
    derived_from: tosca.artifacts.Root
    description: What carries out an operation.
  tosca.artifacts.Implementation.Bash:
    derived_from: tosca.artifacts.Implementation
    description: A Bash script.
    mime_type: application/x-sh
    file_ext: [ sh ]
  tosca.artifacts.Implementation.Python:
    derived_from: tosca.artifacts.Implementation
    description: A Python script.
    mime_type: application/x-python
    file_ext: [ py ]
  tosca.artifacts.template:
    derived_from: tosca.artifacts.Root
    description: A file to fill in with values.

capability_types:
  tosca.capabilities.Root:
    description: The base of all capability types.
  tosca.capabilities.Node:
    derived_from: tosca.capabilities.Root
    description: Can be depended on.
  tosca.capabilities.Container:
    derived_from: tosca.capabilities.Root
    description: Can host other nodes.
  tosca.capabilities.Compute:
    derived_from: tosca.capabilities.Container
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
  tosca.capabilities.Network:
    derived_from: tosca.capabilities.Root
    description: Offers a network.
    properties:
      name: { type: string, required: false, description: What it is called. }
  tosca.capabilities.Storage:
    derived_from: tosca.capabilities.Root
    description: Offers storage.
    properties:
      name: { type: string, required: false, description: What it is called. }
  tosca.capabilities.Endpoint:
    derived_from: tosca.capabilities.Root
    description: Accepts network connections.
    properties:
      protocol: { type: string, default: tcp, description: The protocol to speak. }
      port: { type: tosca.datatypes.network.PortDef, required: false, description: The port to listen on. }
      secure: { type: boolean, required: false, default: false, description: Whether connections need credentials. }
      url_path: { type: string, required: false, description: The path part of its URL. }
      port_name: { type: string, required: false, description: The name of the port. }
      network_name: { type: string, required: false, default: PRIVATE, description: The name of the network. }
      initiator:
        type: string
        required: false
        default: source
        description: Which end opens the connection.
        constraints: [ { valid_values: [ source, target, peer ] } ]
      ports:
        type: map
        required: false
        entry_schema: tosca.datatypes.network.PortSpec
        description: Its ports, by name.
        constraints: [ { min_length: 1 } ]
    attributes:
      ip_address: { type: string, description: Its IP address. }
  tosca.capabilities.Endpoint.Public:
    derived_from: tosca.capabilities.Endpoint
    description: Accepts connections from the internet.
    properties:
      network_name:
        type: string
        default: PUBLIC
        description: The name of the network.
        constraints: [ { equal: PUBLIC } ]
      floating: { type: boolean, default: false, description: Whether the address comes from a pool of floating ones. }
      dns_name: { type: string, required: false, description: The name to register in DNS. }
  tosca.capabilities.Endpoint.Admin:
    derived_from: tosca.capabilities.Endpoint
    description: Accepts secure connections from administrators.
    properties:
      secure:
        type: boolean
        default: true
        description: Whether connections need credentials.
        constraints: [ { equal: true } ]
  tosca.capabilities.Endpoint.Database:
    derived_from: tosca.capabilities.Endpoint
    description: Accepts connections to a database.
  tosca.capabilities.Attachment:
    derived_from: tosca.capabilities.Root
    description: Can be attached to a machine.
  tosca.capabilities.OperatingSystem:
    derived_from: tosca.capabilities.Root
    description: The operating system of a machine.
    properties:
      architecture: { type: string, required: false, description: "The processor architecture, such as x86_64." }
      type: { type: string, required: false, description: "The family, such as linux." }
      distribution: { type: string, required: false, description: "The distribution, such as debian." }
      version: { type: version, required: false, description: The release. }
  tosca.capabilities.Scalable:
    derived_from: tosca.capabilities.Root
    description: How many copies of the node may run.
    properties:
      min_instances: { type: integer, default: 1, description: The fewest copies. }
      max_instances: { type: integer, default: 1, description: The most copies. }
      default_instances: { type: integer, required: false, default: 1, description: The number of copies to start with. }
  tosca.capabilities.network.Bindable:
    derived_from: tosca.capabilities.Node
    description: Can be given a network port.
  tosca.capabilities.network.Linkable:
    derived_from: tosca.capabilities.Node
    description: Can have network ports linked to it.

interface_types:
  tosca.interfaces.Root:
    description: The base of all interface types.
  tosca.interfaces.node.lifecycle.Standard:
    derived_from: tosca.interfaces.Root
    description: The lifecycle of a node.
    operations:
      create: { description: Makes the node. }
      configure: { description: Sets it up. }
      start: { description: Starts it. }
      stop: { description: Stops it. }
      delete: { description: Removes it. }
  tosca.interfaces.relationship.Configure:
    derived_from: tosca.interfaces.Root
    description: The lifecycle of a relationship.
    operations:
      pre_configure_source: { description: Runs before the source is configured. }
      pre_configure_target: { description: Runs before the target is configured. }
      post_configure_source: { description: Runs after the source is configured. }
      post_configure_target: { description: Runs after the target is configured. }
      add_target: { description: Tells the source of its new target. }
      add_source: { description: Tells the target of its new source. }
      target_changed: { description: Tells the source that the target has changed. }
      remove_target: { description: Tells the source that its target is going. }
      remove_source: { description: Tells the target that its source is going. }

relationship_types:
  tosca.relationships.Root:
    description: The base of all relationship types.
    attributes:
      tosca_id: { type: string, description: Identifies this instance. }
      tosca_name: { type: string, description: The name of its template. }
      state: { type: string, default: initial, description: How far its lifecycle has come. }
    interfaces:
      Configure: { type: tosca.interfaces.relationship.Configure }
  tosca.relationships.DependsOn:
    derived_from: tosca.relationships.Root
    description: The source needs the target to be running first.
    valid_target_types: [ tosca.capabilities.Node ]
  tosca.relationships.HostedOn:
    derived_from: tosca.relationships.Root
    description: The source runs on the target.
    valid_target_types: [ tosca.capabilities.Container ]
  tosca.relationships.ConnectsTo:
    derived_from: tosca.relationships.Root
    description: The source opens network connections to the target.
    valid_target_types: [ tosca.capabilities.Endpoint ]
    properties:
      credential: { type: tosca.datatypes.Credential, required: false, description: How the source signs in. }
  tosca.relationships.AttachesTo:
    derived_from: tosca.relationships.Root
    description: The source mounts the storage of the target.
    valid_target_types: [ tosca.capabilities.Attachment ]
    properties:
      location:
        type: string
        description: Where the volume is mounted.
        constraints: [ { min_length: 1 } ]
      device: { type: string, required: false, description: The device under which it appears. }
  tosca.relationships.RoutesTo:
    derived_from: tosca.relationships.ConnectsTo
    description: The source passes traffic on to the target.
    valid_target_types: [ tosca.capabilities.Endpoint ]
  tosca.relationships.network.LinksTo:
    derived_from: tosca.relationships.DependsOn
    description: The port is part of the network.
    valid_target_types: [ tosca.capabilities.network.Linkable ]
  tosca.relationships.network.BindsTo:
    derived_from: tosca.relationships.DependsOn
    description: The port belongs to the machine.
    valid_target_types: [ tosca.capabilities.network.Bindable ]

node_types:
  tosca.nodes.Root:
    description: The base of all node types.
    attributes:
      tosca_id: { type: string, description: Identifies this instance. }
      tosca_name: { type: string, description: The name of its template. }
      state: { type: string, default: initial, description: How far its lifecycle has come. }
    capabilities:
      feature: tosca.capabilities.Node
    requirements:
    - dependency:
        capability: tosca.capabilities.Node
        node: tosca.nodes.Root
        relationship: tosca.relationships.DependsOn
        occurrences: [ 0, UNBOUNDED ]
    interfaces:
      Standard: { type: tosca.interfaces.node.lifecycle.Standard }
  tosca.nodes.Abstract.Compute:
    derived_from: tosca.nodes.Root
    description: Somewhere to run software, of no particular kind.
    capabilities:
      host: tosca.capabilities.Compute
  tosca.nodes.Compute:
    derived_from: tosca.nodes.Abstract.Compute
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
      host: { type: tosca.capabilities.Compute, valid_source_types: [ tosca.nodes.SoftwareComponent ] }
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
        capability: tosca.capabilities.Compute
        node: tosca.nodes.Compute
        relationship: tosca.relationships.HostedOn
  tosca.nodes.WebServer:
    derived_from: tosca.nodes.SoftwareComponent
    description: A server that hosts web applications.
    capabilities:
      data_endpoint: tosca.capabilities.Endpoint
      admin_endpoint: tosca.capabilities.Endpoint.Admin
      host: { type: tosca.capabilities.Compute, valid_source_types: [ tosca.nodes.WebApplication ] }
  tosca.nodes.WebApplication:
    derived_from: tosca.nodes.Root
    description: An application that runs in a web server.
    properties:
      context_root: { type: string, required: false, description: The URL path under which it is served. }
    capabilities:
      app_endpoint: tosca.capabilities.Endpoint
    requirements:
    - host:
        capability: tosca.capabilities.Compute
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
      host: { type: tosca.capabilities.Compute, valid_source_types: [ tosca.nodes.Database ] }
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
        capability: tosca.capabilities.Compute
        node: tosca.nodes.DBMS
        relationship: tosca.relationships.HostedOn
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database
  tosca.nodes.Abstract.Storage:
    derived_from: tosca.nodes.Root
    description: Storage of no particular kind.
    metadata: { protected: "true" }
    properties:
      name: { type: string, description: What it is called. }
      size:
        type: scalar-unit.size
        default: 0 MB
        description: How much it holds at first.
        constraints: [ { greater_or_equal: 0 MB } ]
  tosca.nodes.Storage.ObjectStorage:
    derived_from: tosca.nodes.Abstract.Storage
    description: A store of objects, reached over the network.
    metadata: { protected: "true" }
    properties:
      maxsize:
        type: scalar-unit.size
        required: false
        description: How much it may hold at most.
        constraints: [ { greater_or_equal: 0 GB } ]
    capabilities:
      storage_endpoint: tosca.capabilities.Endpoint
  tosca.nodes.Storage.BlockStorage:
    derived_from: tosca.nodes.Abstract.Storage
    description: A volume that a machine can attach.
    metadata: { protected: "true" }
    properties:
      size:
        default: 1 MB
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
      host: { type: tosca.capabilities.Compute, valid_source_types: [ tosca.nodes.Container.Application ] }
      scalable: tosca.capabilities.Scalable
  tosca.nodes.Container.Application:
    derived_from: tosca.nodes.Root
    description: An application in a container.
    requirements:
    - host:
        capability: tosca.capabilities.Compute
        node: tosca.nodes.Container.Runtime
        relationship: tosca.relationships.HostedOn
    - storage:
        capability: tosca.capabilities.Storage
    - network:
        capability: tosca.capabilities.Endpoint
  tosca.nodes.LoadBalancer:
    derived_from: tosca.nodes.Root
    description: Spreads traffic over several applications.
    properties:
      algorithm: { type: string, required: false, description: How it chooses among applications. }
    capabilities:
      client: tosca.capabilities.Endpoint.Public
    requirements:
    - application:
        capability: tosca.capabilities.Endpoint
        relationship: tosca.relationships.RoutesTo
        occurrences: [ 0, UNBOUNDED ]
  tosca.nodes.network.Network:
    derived_from: tosca.nodes.Root
    description: A network that ports can join.
    properties:
      ip_version:
        type: integer
        required: false
        default: 4
        description: The version of IP.
        constraints: [ { valid_values: [ 4, 6 ] } ]
      cidr: { type: string, required: false, description: "Its addresses, in CIDR notation." }
      start_ip: { type: string, required: false, description: The first address to hand out. }
      end_ip: { type: string, required: false, description: The last address to hand out. }
      gateway_ip: { type: string, required: false, description: The address of the gateway. }
      network_name: { type: string, required: false, description: The name of the network. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      segmentation_id: { type: string, required: false, description: Its VLAN or tunnel number. }
      network_type: { type: string, required: false, description: "How it is made, such as vlan or vxlan." }
      physical_network: { type: string, required: false, description: The physical network that carries it. }
      dhcp_enabled: { type: boolean, required: false, default: true, description: Whether it hands out addresses by DHCP. }
    attributes:
      segmentation_id: { type: string, description: Its VLAN or tunnel number. }
    capabilities:
      link: tosca.capabilities.network.Linkable
  tosca.nodes.network.Port:
    derived_from: tosca.nodes.Root
    description: Joins a machine to a network.
    properties:
      ip_address: { type: string, required: false, description: Its IP address. }
      order:
        type: integer
        default: 0
        description: Its position among the ports of the machine.
        constraints: [ { greater_or_equal: 0 } ]
      is_default: { type: boolean, required: false, default: false, description: Whether the default route uses it. }
      ip_range_start: { type: string, required: false, description: The first address that it may get. }
      ip_range_end: { type: string, required: false, description: The last address that it may get. }
    attributes:
      ip_address: { type: string, description: Its IP address. }
    requirements:
    - link:
        capability: tosca.capabilities.network.Linkable
        relationship: tosca.relationships.network.LinksTo
    - binding:
        capability: tosca.capabilities.network.Bindable
        relationship: tosca.relationships.network.BindsTo

group_types:
  tosca.groups.Root:
    description: The base of all group types.

policy_types:
  tosca.policies.Root:
    description: The base of all policy types.
  tosca.policies.Placement:
    derived_from: tosca.policies.Root
    description: Says where nodes may run.
  tosca.policies.Scaling:
    derived_from: tosca.policies.Root
    description: Says when to change the number of nodes.
  tosca.policies.Update:
    derived_from: tosca.policies.Root
    description: Says how nodes are updated.
  tosca.policies.Performance:
    derived_from: tosca.policies.Root
    description: Says how well nodes must perform.
