tosca_definitions_version: tosca_simple_yaml_1_2
node_types:
  Nginx:
    derived_from: WebServer
    properties:
      workers:
        type: integer
        constraints:
          - greater_or_equal: 1
          - valid_values: [1, 2, 4]
      address:
        type: string
        required: false
    interfaces:
      Standard:
        create:
          implementation: create.sh
          inputs:
            workers:
              type: integer
              value: { get_property: [SELF, workers] }
group_types:
  Tier: {}
topology_template:
  inputs:
    workers:
      type: integer
      default: 2
      constraints:
        - greater_or_equal: 1
        - valid_values: [1, 2, 4]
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
        workers: { get_input: workers }
        address: { get_attribute: [compute, public_address] }
      requirements:
        - host:
            node_filter:
              capabilities:
                - host:
                    properties:
                      - num_cpus: { greater_or_equal: 2 }
        - dependency: compute
      interfaces:
        Standard:
          start: create.sh
      artifacts:
        create:
          type: tosca.artifacts.Implementation.Bash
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
      value: { get_property: [compute, host, num_cpus] }
