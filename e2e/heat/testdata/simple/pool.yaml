tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.simple:2.0
  - { profile: libretto.heat:1.0, namespace: heat }

node_types:
  Queue:
    derived_from: Root
    properties:
      name: { type: string }
    attributes:
      url: { type: string }
    metadata:
      export:
        hot:
          resources:
            self: { type: OS::Zaqar::Queue, properties: { name: { $get_property: [ SELF, name ] } } }
          attributes:
            url: { $attr: [ self, href ] }
  Worker:
    derived_from: SoftwareComponent
    attributes:
      pid: { type: string }

service_template:
  inputs:
    size: { type: integer, default: 2 }
  node_templates:
    key: { type: heat:OS.Heat.RandomString, properties: { length: 24 } }
    jobs: { type: Queue, properties: { name: "{ get_param: text }" } }
    machine: { type: Compute, count: { $get_input: size } }
    worker:
      type: Worker
      requirements: [ host: [ machine, 1 ], dependency: jobs ]
      interfaces:
        Standard:
          operations:
            start:
              implementation: prints.sh
              inputs: { QUEUE: { $get_attribute: [ jobs, url ] }, KEY: { $get_attribute: [ key, value ] } }
              outputs: { pid: [ SELF, pid ] }
  outputs:
    pid: { value: { $get_attribute: [ worker, pid ] } }
