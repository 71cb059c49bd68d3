tosca_definitions_version: tosca_2_0
profile: org.oasis-open.tosca.simple:2.0
description: The Simple Profile, for TOSCA 2.0.

dsl_definitions:
  magnitudes: &magnitudes
    "": 1
    k: 1000
    K: 1000
    Ki: 1024
    M: 1000000
    Mi: 1048576
    G: 1000000000
    Gi: 1073741824
    T: 1000000000000
    Ti: 1099511627776

data_types:
  scalar-unit.size:
    derived_from: scalar
    description: An amount of data.
    units: { B: 1 }
    prefixes: *magnitudes
  scalar-unit.bitrate:
    derived_from: scalar
    description: A rate of data, in bits or bytes per second.
    units: { bps: 1, Bps: 8 }
    prefixes: *magnitudes
  scalar-unit.frequency:
    derived_from: scalar
    description: A number of cycles per second.
    units: { Hz: 1, kHz: 1000, MHz: 1000000, GHz: 1000000000 }
  scalar-unit.time:
    derived_from: scalar
    description: A length of time.
    units: { ns: 0.000000001, us: 0.000001, ms: 0.001, s: 1, m: 60, h: 3600, d: 86400 }
  PortRange:
    derived_from: list
    description: The first and the last of a range of ports.
    entry_schema: PortDef
    validation: { $equal: [ { $length: [ $value ] }, 2 ] }
  json:
    derived_from: string
    description: A string that holds JSON.
  xml:
    derived_from: string
    description: A string that holds XML.
  Credential:
    description: A user name with a password, key or other token.
    metadata: { sensitive: true }
    properties:
      protocol: { type: string, required: false, description: The protocol to speak. }
      token_type: { type: string, default: password, description: What kind of token it is. }
      token: { type: string, description: "The password, key or other proof." }
      keys: { type: map, required: false, entry_schema: string, description: "Further keys, by name." }
      user: { type: string, required: false, description: The name of the account. }
  TimeInterval:
    description: The time between two instants.
    properties:
      start_time: { type: timestamp, description: When it begins. }
      end_time: { type: timestamp, description: When it ends. }
  NetworkInfo:
    description: A network that a machine has joined.
    properties:
      network_name: { type: string, required: false, description: The name of the network. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      addresses: { type: list, required: false, entry_schema: string, description: Its IP addresses. }
  PortInfo:
    description: A network port of a machine.
    properties:
      port_name: { type: string, required: false, description: The name of the port. }
      port_id: { type: string, required: false, description: The identifier that the platform gave the port. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      mac_address: { type: string, required: false, description: Its hardware address. }
      addresses: { type: list, required: false, entry_schema: string, description: Its IP addresses. }
  PortDef:
    derived_from: integer
    description: A TCP or UDP port number.
    validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }
  PortSpec:
    description: A port or range of ports, with its protocol.
    properties:
      protocol:
        type: string
        default: tcp
        description: The protocol to speak.
        validation: { $valid_values: [ $value, [ udp, tcp, igmp ] ] }
      target: { type: PortDef, required: false, description: The port that traffic goes to. }
      target_range: { type: PortRange, required: false, description: The ports that traffic goes to. }
      source: { type: PortDef, required: false, description: The port that traffic comes from. }
      source_range: { type: PortRange, required: false, description: The ports that traffic comes from. }

artifact_types:
  Root:
    description: The base of all artifact types.
  File:
    derived_from: Root
    description: A file of any kind.
  Deployment:
    derived_from: Root
    description: What is installed, as opposed to what installs it.
  Deployment.Image:
    derived_from: Deployment
    description: An image from which a container or machine starts.
  Deployment.Image.VM:
    derived_from: Deployment.Image
    description: The disk image of a virtual machine.
  Implementation:
    derived_from: Root
    description: What carries out an operation.
  Implementation.Bash:
    derived_from: Implementation
    description: A Bash script.
    mime_type: application/x-sh
    file_ext: [ sh ]
  Implementation.Python:
    derived_from: Implementation
    description: A Python script.
    mime_type: application/x-python
    file_ext: [ py ]

capability_types:
  Node:
    description: Can be depended on.
  Container:
    description: Can host other nodes.
  Compute:
    derived_from: Container
    description: Can host software, and has processors, memory and disk for it.
    properties:
      num_cpus:
        type: integer
        required: false
        description: The number of processors.
        validation: { $greater_or_equal: [ $value, 1 ] }
      cpu_frequency:
        type: scalar-unit.frequency
        required: false
        description: The clock rate of each processor.
        validation: { $greater_or_equal: [ $value, 0.1 GHz ] }
      disk_size:
        type: scalar-unit.size
        required: false
        description: The size of the local disk.
        validation: { $greater_or_equal: [ $value, 0 MB ] }
      mem_size:
        type: scalar-unit.size
        required: false
        description: The amount of memory.
        validation: { $greater_or_equal: [ $value, 0 MB ] }
  Endpoint:
    description: Accepts network connections.
    properties:
      protocol: { type: string, default: tcp, description: The protocol to speak. }
      port: { type: PortDef, required: false, description: The port to listen on. }
      secure: { type: boolean, required: false, default: false, description: Whether connections need credentials. }
      url_path: { type: string, required: false, description: The path part of its URL. }
      port_name: { type: string, required: false, description: The name of the port. }
      network_name: { type: string, required: false, default: PRIVATE, description: The name of the network. }
      initiator:
        type: string
        default: source
        description: Which end opens the connection.
        validation: { $valid_values: [ $value, [ source, target, peer ] ] }
      ports:
        type: map
        required: false
        entry_schema: PortSpec
        description: Its ports, by name.
        validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }
    attributes:
      ip_address: { type: string, description: Its IP address. }
  Endpoint.Public:
    derived_from: Endpoint
    description: Accepts connections from the internet.
    properties:
      network_name: PUBLIC
      floating: { type: boolean, default: false, description: Whether the address comes from a pool of floating ones. }
      dns_name: { type: string, required: false, description: The name to register in DNS. }
  Endpoint.Admin:
    derived_from: Endpoint
    description: Accepts secure connections from administrators.
    properties:
      secure: true
  Endpoint.Database:
    derived_from: Endpoint
    description: Accepts connections to a database.
  Attachment:
    description: Can be attached to a machine.
  OperatingSystem:
    description: The operating system of a machine.
    properties:
      architecture: { type: string, required: false, description: "The processor architecture, such as x86_64." }
      type: { type: string, required: false, description: "The family, such as linux." }
      distribution: { type: string, required: false, description: "The distribution, such as debian." }
      version: { type: version, required: false, description: The release. }
  Scalable:
    description: How many copies of the node may run.
    properties:
      min_instances: { type: integer, default: 1, description: The fewest copies. }
      max_instances: { type: integer, default: 1, description: The most copies. }
      default_instances: { type: integer, required: false, description: The number of copies to start with. }
  Network:
    description: Offers a network.
  Bindable:
    derived_from: Node
    description: Can be given a network port.
  Linkable:
    derived_from: Node
    description: Can have network ports linked to it.

interface_types:
  Lifecycle.Standard:
    description: The lifecycle of a node.
    operations:
      create: { description: Makes the node. }
      configure: { description: Sets it up. }
      start: { description: Starts it. }
      modify: { description: Changes it in place. }
      stop: { description: Stops it. }
      delete: { description: Removes it. }
  Relationship.Configure:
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
  Root:
    description: The base of all relationship types.
    interfaces:
      Configure: { type: Relationship.Configure }
  DependsOn:
    derived_from: Root
    description: The source needs the target to be running first.
    valid_capability_types: [ Node ]
  HostedOn:
    derived_from: Root
    description: The source runs on the target.
    valid_capability_types: [ Container ]
  ConnectsTo:
    derived_from: Root
    description: The source opens network connections to the target.
    valid_capability_types: [ Endpoint ]
    properties:
      credential: { type: Credential, required: false, description: How the source signs in. }
  AttachesTo:
    derived_from: Root
    description: The source mounts the storage of the target.
    valid_capability_types: [ Attachment ]
    properties:
      location:
        type: string
        description: Where the volume is mounted.
        validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }
      device: { type: string, required: false, description: The device under which it appears. }
  LinksTo:
    derived_from: DependsOn
    description: The port is part of the network.
    valid_capability_types: [ Linkable ]
  BindsTo:
    derived_from: DependsOn
    description: The port belongs to the machine.
    valid_capability_types: [ Bindable ]
  RoutesTo:
    derived_from: ConnectsTo
    description: The source passes traffic on to the target.
    valid_capability_types: [ Endpoint ]

node_types:
  Root:
    description: The base of all node types.
    attributes:
      state: { type: string, description: How far its lifecycle has come. }
    capabilities:
      feature: Node
    requirements:
    - dependency:
        capability: Node
        node: Root
        relationship: DependsOn
        count_range: [ 0, UNBOUNDED ]
    interfaces:
      Standard: { type: Lifecycle.Standard }
  Abstract.Compute:
    derived_from: Root
    description: Somewhere to run software, of no particular kind.
    capabilities:
      host: Compute
  Compute:
    derived_from: Abstract.Compute
    description: A real or virtual machine.
    attributes:
      private_address: { type: string, description: Its address on the private network. }
      public_address: { type: string, description: Its address on the internet. }
      networks: { type: map, entry_schema: NetworkInfo, description: "The networks that it has joined, by name." }
      ports: { type: map, entry_schema: PortInfo, description: "Its ports, by name." }
    requirements:
    - local_storage:
        capability: Attachment
        node: Storage.BlockStorage
        relationship: AttachesTo
        count_range: [ 0, UNBOUNDED ]
    capabilities:
      host: { type: Compute, valid_source_node_types: [ SoftwareComponent ] }
      endpoint: Endpoint.Admin
      os: OperatingSystem
      scalable: Scalable
      binding: Bindable
  SoftwareComponent:
    derived_from: Root
    description: Software that is installed on a machine.
    properties:
      component_version: { type: version, required: false, description: The version of the software. }
      admin_credential: { type: Credential, required: false, description: How to sign in as its administrator. }
    requirements:
    - host:
        capability: Compute
        node: Compute
        relationship: HostedOn
        count_range: [ 0, 1 ]
  WebServer:
    derived_from: SoftwareComponent
    description: A server that hosts web applications.
    capabilities:
      data_endpoint: Endpoint
      admin_endpoint: Endpoint.Admin
      host: { type: Compute, valid_source_node_types: [ WebApplication ] }
  WebApplication:
    derived_from: Root
    description: An application that runs in a web server.
    properties:
      context_root: { type: string, required: false, description: The URL path under which it is served. }
    capabilities:
      app_endpoint: Endpoint
    requirements:
    - host:
        capability: Compute
        node: WebServer
        relationship: HostedOn
        count_range: [ 1, 1 ]
  DBMS:
    derived_from: SoftwareComponent
    description: A database server.
    metadata: { protected: true }
    properties:
      root_password: { type: string, required: false, description: The password of the administrator. }
      port: { type: integer, required: false, description: The port to listen on. }
    capabilities:
      host: { type: Compute, valid_source_node_types: [ Database ] }
  Database:
    derived_from: Root
    description: One database in a database server.
    metadata: { protected: true }
    properties:
      name: { type: string, description: What it is called. }
      port: { type: integer, description: The port to listen on. }
      user: { type: string, required: false, description: The name of the account. }
      password: { type: string, required: false, description: The password of the account. }
    requirements:
    - host:
        capability: Compute
        node: DBMS
        relationship: HostedOn
        count_range: [ 1, 1 ]
    capabilities:
      database_endpoint: Endpoint.Database
  Abstract.Storage:
    derived_from: Root
    description: Storage of no particular kind.
    metadata: { protected: true }
    properties:
      size:
        type: scalar-unit.size
        description: How much it holds at first.
        validation: { $greater_or_equal: [ $value, 0 MB ] }
  Storage.ObjectStorage:
    derived_from: Abstract.Storage
    description: A store of objects, reached over the network.
    metadata: { protected: true }
    properties:
      name: { type: string, description: What it is called. }
      maxsize:
        type: scalar-unit.size
        description: How much it may hold at most.
        validation: { $greater_or_equal: [ $value, 0 GB ] }
    capabilities:
      storage_endpoint: Endpoint
  Storage.BlockStorage:
    derived_from: Abstract.Storage
    description: A volume that a machine can attach.
    metadata: { protected: true }
    properties:
      size:
        description: How much it holds at first.
        validation: { $greater_or_equal: [ $value, 1 MB ] }
      volume_id: { type: string, required: false, description: An existing volume to use. }
      snapshot_id: { type: string, required: false, description: A snapshot to start from. }
    capabilities:
      attachment: Attachment
  Container.Runtime:
    derived_from: SoftwareComponent
    description: Software that runs containers.
    capabilities:
      host: Compute
      scalable: Scalable
  Container.Application:
    derived_from: Root
    description: An application in a container.
    requirements:
    - host:
        capability: Compute
        node: Container.Runtime
        relationship: HostedOn
        count_range: [ 1, 1 ]
  Network:
    derived_from: Root
    description: A network that ports can join.
    properties:
      ip_version:
        type: integer
        required: false
        default: 4
        description: The version of IP.
        validation: { $valid_values: [ $value, [ 4, 6 ] ] }
      cidr: { type: string, required: false, description: "Its addresses, in CIDR notation." }
      start_ip: { type: string, required: false, description: The first address to hand out. }
      end_ip: { type: string, required: false, description: The last address to hand out. }
      gateway_ip: { type: string, required: false, description: The address of the gateway. }
      network_name: { type: string, required: false, description: The name of the network. }
      network_id: { type: string, required: false, description: The identifier that the platform gave the network. }
      segmentation_id: { type: string, required: false, description: Its VLAN or tunnel number. }
      network_type: { type: string, required: false, description: "How it is made, such as vlan or vxlan." }
      physical_network: { type: string, required: false, description: The physical network that carries it. }
      dhcp_enabled: { type: boolean, default: false, description: Whether it hands out addresses by DHCP. }
    capabilities:
      link: Linkable
  Port:
    derived_from: Root
    description: Joins a machine to a network.
    properties:
      ip_address: { type: string, required: false, description: Its IP address. }
      order:
        type: integer
        default: 0
        description: Its position among the ports of the machine.
        validation: { $greater_or_equal: [ $value, 0 ] }
      is_default: { type: boolean, required: false, default: false, description: Whether the default route uses it. }
      ip_range_start: { type: string, required: false, description: The first address that it may get. }
      ip_range_end: { type: string, required: false, description: The last address that it may get. }
    requirements:
    - link:
        capability: Linkable
        relationship: LinksTo
        count_range: [ 1, 1 ]
    - binding:
        capability: Bindable
        relationship: BindsTo
        count_range: [ 1, 1 ]
  LoadBalancer:
    derived_from: Root
    description: Spreads traffic over several applications.
    properties:
      algorithm: { type: string, required: false, description: How it chooses among applications. }
    capabilities:
      client: Endpoint.Public
    requirements:
    - application:
        capability: Endpoint
        relationship: RoutesTo
        count_range: [ 0, UNBOUNDED ]

group_types:
  Root:
    description: The base of all group types.
    members: [ Root ]

policy_types:
  Placement:
    description: Says where nodes may run.
  Scaling:
    description: Says when to change the number of nodes.
  Update:
    description: Says how nodes are updated.
  Performance:
    description: Says how well nodes must perform.
