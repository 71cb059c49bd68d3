heat_template_version: wallaby
description: A shop on two web servers, with a database on a volume.

parameter_groups:
  - label: Servers
    description: What the machines are made of.
    parameters: [ image, flavor, replicas ]
  - label: Database
    parameters: [ db_password, db_size ]

parameters:
  flavor:
    type: string
    default: m1.small
    constraints:
      - allowed_values: [ m1.small, m1.medium ]
        description: Small or medium.
      - custom_constraint: nova.flavor
  image: { type: string, label: Image, description: With cloud-init., tags: [ os ] }
  replicas:
    type: number
    default: 2
    constraints: [ range: { min: 1, max: 9 } ]
  db_password:
    type: string
    hidden: true
    constraints:
      - length: { min: 8 }
      - allowed_pattern: "(?=.*[0-9]).*"
  db_size:
    type: number
    default: 20
    immutable: true
    constraints: [ modulo: { step: 10, offset: 0 } ]
  stage:
    type: string
    default: test
    constraints: [ allowed_pattern: test|live ]
  dns: { type: comma_delimited_list, default: "192.0.2.1,192.0.2.2" }
  labels: { type: json, default: { team: shop, cost: $5 } }
  backups: { type: boolean, default: no }

conditions:
  live: { equals: [ { get_param: stage }, live ] }
  backups: { or: [ live, { get_param: backups } ] }

resources:
  network:
    type: OS::Neutron::Net
    properties:
      name: { list_join: [ "-", [ { get_param: OS::stack_name }, net ] ] }
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: { get_resource: network }
      cidr: 10.0.0.0/24
      dns_nameservers: { get_param: dns }
      enable_dhcp: yes
  firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        repeat:
          for_each: { "%port%": [ "80", "443" ] }
          template: { protocol: tcp, port_range_min: "%port%", port_range_max: "%port%" }
  db_port:
    type: OS::Neutron::Port
    properties:
      network: { get_resource: network }
      fixed_ips: [ subnet: { get_resource: subnet } ]
  db:
    type: OS::Nova::Server
    metadata: { role: database }
    properties:
      image: { get_param: image }
      flavor: { if: [ live, m1.medium, { get_param: flavor } ] }
      networks: [ port: { get_resource: db_port } ]
      metadata: { map_merge: [ { get_param: labels }, { team: { get_param: [ labels, team ] } } ] }
      user_data_format: RAW
      user_data:
        str_replace:
          template: { get_file: files/database.sh }
          params: { $PASSWORD: { get_param: db_password } }
  # Kept as a snapshot when the stack goes.
  data:
    type: OS::Cinder::Volume
    deletion_policy: Snapshot
    properties: { size: { get_param: db_size } }
  data_attachment:
    type: OS::Cinder::VolumeAttachment
    properties:
      instance_uuid: { get_resource: db }
      volume_id: { get_resource: data }
  backup:
    type: OS::Swift::Container
    condition: backups
  web:
    type: OS::Heat::ResourceGroup
    depends_on: [ subnet, data_attachment ]
    update_policy: { rolling_update: { max_batch_size: 1 } }
    properties:
      count: { get_param: replicas }
      resource_def:
        type: lib/web.yaml
        properties:
          image: { get_param: image }
          network: { get_resource: network }
          groups: [ get_resource: firewall ]
          database: { get_attr: [ db_port, fixed_ips, 0, ip_address ] }
  admin:
    type: lib/web.yaml
    properties:
      image: { get_param: image }
      network: { get_resource: network }
      database: { get_attr: [ db, first_address ] }

outputs:
  addresses:
    description: Of the web servers.
    value: { get_attr: [ web, address ] }
  admin: { value: { make_url: { scheme: https, host: { get_attr: [ admin, address ] } } } }
  database: { value: { get_attr: [ db, networks, private, 0 ] } }
  backup:
    condition: backups
    value: { get_resource: backup }
