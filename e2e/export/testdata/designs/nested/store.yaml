tosca_definitions_version: tosca_2_0
imports: [ types.yaml ]
service_template:
  substitution_mappings: { node_type: Store, properties: { password: password }, attributes: { address: device } }
  inputs: { password: { type: string } }
  node_templates:
    disk: { type: Disk }
  outputs:
    device: { type: string, value: { $get_attribute: [ disk, device ] } }
