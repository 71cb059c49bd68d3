tosca_definitions_version: tosca_2_0

data_types:
  Size:
    derived_from: scalar
    data_type: integer
    units: { MB: 1, GB: 1000 }
  Contact:
    properties:
      name: { type: string }
      on_call: { type: boolean, default: false }

capability_types:
  Host:
    properties:
      cores: { type: integer, default: 1 }

relationship_types:
  HostedOn: {}

node_types:
  Server:
    description: A machine.
    capabilities:
      host: Host
  App:
    description: A program that runs on a machine.
    properties:
      title: { type: string, default: Shop, description: Shown on every page. }
      tier: { type: string, default: small, validation: { $valid_values: [ $value, [ small, large ] ] } }
      memory: { type: Size, default: 2 GB }
      debug: { type: boolean, default: false }
      ports: { type: list, entry_schema: integer, required: false }
      labels: { type: map, entry_schema: string, required: false }
      owner: { type: Contact, required: false }
    requirements:
      - host: { capability: Host, relationship: HostedOn, count_range: [ 0, 1 ] }

service_template:
  inputs:
    replicas:
      type: integer
      default: 2
      validation: { $greater_or_equal: [ $value, 1 ] }
    password:
      type: string
      metadata: { sensitive: true }

  node_templates:
    server:
      type: Server # rented

    # What customers see.
    app:
      type: App
      properties:
        ports:
          - 80 # plain
          - 443 # secure
      requirements:
        - host: server
