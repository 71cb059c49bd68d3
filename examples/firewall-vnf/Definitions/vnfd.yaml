tosca_definitions_version: tosca_simple_yaml_1_3
description: >-
  A small network function, laid out as an ETSI package: a descriptor, and a deployment flavour with
  the topology. It is for editing and downloading, and deploys nothing.
metadata:
  template_name: Firewall VNF

imports:
  - types.yaml
  - small.yaml

topology_template:
  inputs:
    flavour:
      description: The deployment flavour.
      type: string
      default: small

  node_templates:
    VNF:
      type: example.Firewall
      properties:
        flavour_id: { get_input: flavour }
