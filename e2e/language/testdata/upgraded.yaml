# The first comment.
tosca_definitions_version: tosca_2_0

imports:
- tosca-normative-types.yaml
- lib/types.yaml # named

service_template:
  inputs:
    size:
      type: integer
      default: 2
      # the bounds
      # inclusive
      # never five
      validation: { $and: [{ $greater_or_equal: [$value, 1] }, { $less_or_equal: [$value, 8] }, { $valid_values: [$value, [1, 2, 4, 8]] }] }
  node_templates:
    small: { type: tosca.nodes.Compute }
    server:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: { $get_input: size }
            mem_size: 2048 MB # lower case
        os: { properties: { version: "1.10" } }
    app:
      type: App
      properties:
        home: $$HOME/app
        port: 8080
        cpus: { $get_property: [ SELF, RELATIONSHIP, host, CAPABILITY, num_cpus ] }
      artifacts:
        notes: lib/run.sh
      requirements:
      - host:
          node_filter: { $greater_or_equal: [{ $get_property: [SELF, TARGET, CAPABILITY, host, mem_size] }, 1 GB] } # enough
      interfaces:
        Standard:
          operations:
            create: # overrides
              inputs:
                mode: fast
  outputs:
    url:
      value:
        $concat:
        - http://
        - $get_attribute: [ server, public_address ]
tosca_definitions_version: tosca_2_0

imports:
- ../tosca-normative-types.yaml
node_types:
  App:
    derived_from: tosca.nodes.SoftwareComponent
    properties:
      home: { type: string, validation: { $and: [{ $greater_or_equal: [{ $length: [$value] }, 1] }, { $matches: [$value, "^(?:\\$.*)$"] }] } }
      port: { type: tosca.datatypes.network.PortDef }
      cpus: { type: integer }
      ports: { type: range, default: [ 80, 90 ], validation: { $greater_or_equal: [{ $value: [0] }, 1] } }
    requirements:
    - machine: { capability: tosca.capabilities.OperatingSystem, relationship: tosca.relationships.Root, count_range: [ 1, 1 ] }
    - backup:
        capability: tosca.capabilities.Attachment # optional
        count_range: [ 0, 1 ]
        relationship: tosca.relationships.Root
    interfaces:
      Standard:
        inputs:
          where: { type: string, default: { $get_attribute: [ SELF, RELATIONSHIP, host, TARGET, private_address ] } }
        # Installs it.
        operations:
          create:
            implementation: run.sh
            inputs:
              mode: { default: safe }
          delete: run.sh
