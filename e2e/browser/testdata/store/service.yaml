tosca_definitions_version: tosca_2_0
description: An online store, with as many web servers as the traffic needs.

imports:
  - types.yaml

service_template:
  inputs:
    web_servers:
      type: integer
      description: Each takes one of the balancer's four slots.
      default: 2
      validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 6 ] } ] }
    domain:
      type: string
      default: store.example

  node_templates:
    balancer:
      type: LoadBalancer
      properties:
        domain: { $get_input: domain }
      requirements:
        - backend: { node: storefront, count: { $get_input: web_servers } }
        - certificate: { directives: [ external ] }

    web_server:
      type: Server
      count: { $get_input: web_servers }

    storefront:
      type: WebApp
      count: { $get_input: web_servers }
      requirements:
        - host: [ web_server, $node_index ]
        - service: orders

    app_server:
      type: Server

    orders:
      type: Application
      requirements:
        - host: app_server
        - database: database
        - service: payments

    # Another team runs this.
    payments:
      type: Application
      directives: [ substitute ]

    data_server:
      type: Server
      requirements:
        - storage: disk

    database:
      type: Database
      requirements:
        - host: data_server

    disk:
      type: Volume
      directives: [ select ]

    reports:
      type: Application
      directives: [ noop ]
      requirements:
        - host: app_server
        - database: { capability: Sql }

  groups:
    frontend:
      type: Tier
      members: [ balancer, storefront ]

  policies:
    - nightly_backup:
        type: Backup
        targets: [ database ]

  outputs:
    address:
      value: { $concat: [ "https://", { $get_input: domain } ] }
