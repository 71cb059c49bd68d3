tosca_definitions_version: tosca_simple_yaml_1_3
description: The smallest flavour of the firewall, with one machine between two networks.

imports:
  - types.yaml

topology_template:
  substitution_mappings:
    node_type: example.Firewall
    substitution_filter:
      properties:
        - flavour_id: { equal: small }
    requirements:
      virtual_link: [ outside, virtual_link ]

  node_templates:
    filter:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: filter
        description: Passes or drops each packet.
        vdu_profile:
          min_number_of_instances: 1
          max_number_of_instances: 1
      capabilities:
        virtual_compute:
          properties:
            virtual_memory:
              virtual_mem_size: 2 GB
            virtual_cpu:
              num_virtual_cpu: 1 # enough for a test

    outside:
      type: tosca.nodes.nfv.VduCp
      requirements:
        - virtual_binding: filter

    inside:
      type: tosca.nodes.nfv.VduCp
      requirements:
        - virtual_binding: filter
        - virtual_link: protected

    protected:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type:
          layer_protocols: [ ipv4 ]
