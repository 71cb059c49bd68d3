tosca_definitions_version: tosca_2_0
imports: [ types.yaml ]
service_template:
  inputs:
    region: { type: string }
  node_templates:
    db: { type: Store, properties: { port: 1 } }
