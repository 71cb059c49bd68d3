tosca_definitions_version: tosca_2_0
description: >-
  nginx in front of several application processes and a PostgreSQL database, all on this machine's
  loopback interface. It needs nginx, PostgreSQL and Python, and the grant to start processes.
metadata:
  template_name: Web application

imports:
- profile: libretto:1.0

service_template:
  inputs:
    greeting:
      description: What the application says. It is changed without a restart.
      type: string
      default: Hello
    processes:
      description: How many application processes serve requests.
      type: integer
      default: 1
      validation:
        $and: [ $greater_or_equal: [ $value, 1 ], $less_or_equal: [ $value, 16 ] ]
    port:
      description: The port on which nginx listens. The database takes the next, and the processes those after it.
      type: integer
      default: 8300
      validation:
        $and: [ $greater_or_equal: [ $value, 1024 ], $less_or_equal: [ $value, 65000 ] ]
      metadata: { immutable: true }

  node_templates:
    password:
      type: Password

    database:
      type: PostgreSQL
      properties:
        port: { $sum: [ $get_input: port, 1 ] }
        password: { $get_attribute: [ password, value ] }
        setup: |
          CREATE TABLE operas (title text, composer text);
          INSERT INTO operas VALUES ('Tosca', 'Giacomo Puccini');
      requirements:
      - depends_on: password

    application:
      type: Process
      # For an export to Kubernetes: build an image of this name that has Python and psql.
      metadata: { image: localhost/web-application }
      count: { $get_input: processes }
      properties:
        command: [ python3, app.py ]
        port: { $sum: [ $get_input: port, 2, $node_index ] }
        settings:
          greeting: { $get_input: greeting }
          database_port: { $get_property: [ database, port ] }
          database_password: { $get_attribute: [ password, value ] }
      artifacts:
        program: { type: Python, file: app.py }
      requirements:
      - depends_on: database

    proxy:
      type: ReverseProxy
      properties:
        port: { $get_input: port }
      requirements:
      - backend: { node: application, count: { $get_input: processes } }

  outputs:
    address:
      description: Where the application answers.
      type: string
      value: { $concat: [ "http://127.0.0.1:", $get_input: port, "/" ] }
