tosca_definitions_version: tosca_2_0

imports:
  - profile: libretto:1.0
    namespace: libretto
  - profile: org.oasis-open.simple:2.0

node_types:
  Nginx:
    derived_from: WebServer
    properties:
      port:
        type: integer
        default: 80
        validation:
          $less_or_equal: [$value, 65535]
    interfaces:
      Standard:
        operations:
          create:
            implementation: artifacts/install.sh
            inputs:
              port:
                type: integer
                value: { $get_property: [SELF, port] }

service_template:
  inputs:
    root_password:
      type: string
      description: The password of the administrator.
      required: false
      metadata:
        sensitive: true
    port:
      type: integer
      default: 80
      validation:
        $less_or_equal: [$value, 65535]
  node_templates:
    compute:
      type: Compute
      capabilities:
        host:
          properties:
            mem_size: 2 GB
    dbms:
      type: DBMS
      properties:
        port: 5432
        root_password: { $get_input: root_password }
      requirements:
        - host: compute
    database:
      type: Database
      properties:
        name: shop
        port: { $get_property: [dbms, port] }
      requirements:
        - host: dbms
    nginx:
      type: Nginx
      properties:
        port: { $get_input: port }
      requirements:
        - host: compute
    web_application:
      type: WebApplication
      requirements:
        - host: nginx
        - dependency: database
  policies:
    - together:
        type: Placement
        targets: [dbms]
  outputs:
    address:
      value: { $get_attribute: [compute, public_address] }
