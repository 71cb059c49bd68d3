tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Nginx:
    derived_from: WebServer
    properties:
      workers:
        type: integer
        validation:
          $and:
            - $greater_or_equal: [$value, 1]
            - $valid_values: [$value, [1, 2, 4]]
      address:
        type: string
        required: false
    interfaces:
      Standard:
        operations:
          create:
            implementation: create.sh
            inputs:
              workers:
                type: integer
                value: { $get_property: [SELF, workers] }
group_types:
  Tier: {}
service_template:
  inputs:
    workers:
      type: integer
      default: 2
      validation:
        $and:
          - $greater_or_equal: [$value, 1]
          - $valid_values: [$value, [1, 2, 4]]
  node_templates:
    compute:
      type: Compute
      capabilities:
        host:
          properties:
            num_cpus: 4
    web_server:
      type: Nginx
      properties:
        workers: { $get_input: workers }
        address: { $get_attribute: [compute, public_address] }
      requirements:
        - host:
            node_filter:
              $greater_or_equal: [{ $get_property: [SELF, TARGET, CAPABILITY, host, num_cpus] }, 2]
        - dependency: compute
      interfaces:
        Standard:
          operations:
            start: create.sh
      artifacts:
        create:
          type: Implementation.Bash
          file: create.sh
  groups:
    front:
      type: Tier
      members: [web_server]
  policies:
    - near:
        type: Placement
        targets: [front]
  workflows:
    restart:
      steps:
        stop:
          target: web_server
          activities:
            - call_operation: Standard.stop
          on_success: [start]
        start:
          target: web_server
          activities:
            - call_operation: Standard.start
  outputs:
    cpus:
      value: { $get_property: [compute, CAPABILITY, host, num_cpus] }
