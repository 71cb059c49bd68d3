tosca_definitions_version: tosca_simple_yaml_1_3
description: A blog and its database, on two networks.

node_types:
  Blog:
    derived_from: tosca.nodes.SoftwareComponent
    requirements:
      - database: { capability: tosca.capabilities.Endpoint.Database, relationship: tosca.relationships.ConnectsTo }

topology_template:
  inputs:
    cpus: { type: integer, default: 2 }
    port: { type: integer, default: 5432, constraints: [ in_range: [ 1024, 65535 ] ] }
    debug: { type: boolean, default: false }
    title: { type: string, constraints: [ max_length: 40 ] }
    password: { type: string, default: never-written, metadata: { sensitive: "true" } }
  node_templates:
    office: { type: tosca.nodes.network.Network, properties: { network_name: office } }
    inner:
      type: tosca.nodes.network.Network
      properties: { cidr: 10.0.0.0/24, start_ip: 10.0.0.10, end_ip: 10.0.0.99, dhcp_enabled: true }
    second: { type: tosca.nodes.network.Port, properties: { order: 1 }, requirements: [ link: office, binding: machine ] }
    first: { type: tosca.nodes.network.Port, properties: { ip_address: 10.0.0.10 }, requirements: [ link: inner, binding: machine ] }
    disk: { type: tosca.nodes.Storage.BlockStorage, properties: { name: data, size: 1500 MiB } }
    uploads: { type: tosca.nodes.Storage.ObjectStorage, properties: { name: uploads, maxsize: 1 GB } }
    machine:
      type: tosca.nodes.Compute
      capabilities:
        host: { properties: { num_cpus: { get_input: cpus }, mem_size: 3 GB } }
        os: { properties: { type: linux, distribution: debian } }
      requirements:
        - local_storage: { node: disk, relationship: { type: tosca.relationships.AttachesTo, properties: { location: /dev/vdb } } }
      interfaces: { Standard: { operations: { configure: plain.sh } } }
    dbms: { type: tosca.nodes.DBMS, requirements: [ host: machine ] }
    database:
      type: tosca.nodes.Database
      properties: { name: blog, port: { get_input: port } }
      requirements: [ host: dbms ]
      interfaces:
        Standard:
          operations:
            create: { implementation: exports.sh, inputs: { PASSWORD: { get_input: password }, PORT: { get_property: [ SELF, port ] } } }
            stop: plain.sh
            delete: plain.sh
    blog:
      type: Blog
      properties: { admin_credential: { user: admin, token: never-written } }
      requirements:
        - host: machine
        - database:
            node: database
            relationship: { type: tosca.relationships.ConnectsTo, interfaces: { Configure: { operations: { pre_configure_source: plain.sh } } } }
      interfaces:
        Standard:
          operations:
            configure:
              implementation: site.yml
              inputs:
                socket: { get_operation_output: [ database, Standard, create, SOCKET ] }
                token: { get_property: [ SELF, admin_credential, token ] }
                banner: { concat: [ { get_input: title }, " on ", { get_input: port }, ", debug ", { get_input: debug } ] }
  policies:
    - together: { type: tosca.policies.Placement, targets: [ machine ] }
  outputs:
    url: { value: { concat: [ "http://", { get_attribute: [ first, ip_address ] } ] } }
    volume: { value: { get_attribute: [ disk, volume_id ] } }
