tosca_definitions_version: tosca_2_0
imports: [ types.yaml ]
service_template:
  inputs:
    copies: { type: integer, default: 1 }
  node_templates:
    "a \"b\" \\N <c> & `d` #e; fa:fa-car":
      type: Client
      count: { $get_input: copies }
      properties: { motto: $$not_a_function, when: '2024-01-01', settings: { $$key: [ "yes", "1.0", "0o7" ], size: { $length: [ "abc" ] } } }
      requirements: [ store: { allocation: { room: 2 GB } } ]
    store:
      type: Store
      directives: [ substitute ]
      properties: { password: written-secret }
      capabilities: { room: { properties: { room: 10 GB } } }
  groups:
    all: { type: Team, members: [ store ] }
  policies:
  - near: { type: Near, targets: [ store ] }
  workflows:
    touch:
      steps:
        first: { target: store, activities: [ set_state: touched ], on_success: [ second ] }
        second: { target: store, activities: [ set_state: started ] }
  outputs:
    address: { value: { $concat: [ "db://", $get_attribute: [ store, address ] ] } }
