tosca_definitions_version: tosca_2_0
description: What the types of the Simple Profile and of ETSI NFV SOL001 become in Heat.

metadata:
  export:
    hot:
      Compute:
        ignores: [ scalable.max_instances ] # one server is within it
        artifacts: [ Deployment.Image ]
        refuse:
          Heat makes one server of it; give the node a count in place of scalable instances:
            $or:
              - $greater_than: [ $first: [ $optional: [ CAPABILITY, scalable, default_instances ], 1 ], 1 ]
              - $greater_than: [ $first: [ $optional: [ CAPABILITY, scalable, min_instances ], 1 ], 1 ]
        resources:
          self:
            type: OS::Nova::Server
            properties:
              name: { $optional: name }
              flavor:
                $first:
                  - $optional: flavor
                  - $parameter:
                      - flavor
                      - type: string
                        description:
                          $words:
                            - The flavor of the server
                            - &needs
                              vcpus: { $optional: [ CAPABILITY, host, num_cpus ] }
                              ram: { $size: [ $optional: [ CAPABILITY, host, mem_size ], MiB ] }
                              disk: { $size: [ $optional: [ CAPABILITY, host, disk_size ], GiB ] }
                        default:
                          $smallest:
                            - m1.tiny: { vcpus: 1, ram: 512, disk: 1 }
                              m1.small: { vcpus: 1, ram: 2048, disk: 20 }
                              m1.medium: { vcpus: 2, ram: 4096, disk: 40 }
                              m1.large: { vcpus: 4, ram: 8192, disk: 80 }
                              m1.xlarge: { vcpus: 8, ram: 16384, disk: 160 }
                            - *needs
                        constraints: [ custom_constraint: nova.flavor ]
              image:
                $first:
                  - $optional: image
                  - $optional: [ CAPABILITY, os, image ]
                  - $parameter:
                      - image
                      - type: string
                        description:
                          $words:
                            - The image of the server, which needs Heat's agent to run software
                            - type: { $optional: [ CAPABILITY, os, type ] }
                              distribution: { $optional: [ CAPABILITY, os, distribution ] }
                              version: { $optional: [ CAPABILITY, os, version ] }
                              architecture: { $optional: [ CAPABILITY, os, architecture ] }
                        constraints: &image [ custom_constraint: glance.image ]
              key_name: { $optional: key_name }
              availability_zone: { $optional: availability_zone }
              security_groups: { $optional: security_groups }
              metadata: { $optional: metadata }
              config_drive: { $optional: config_drive }
              user_data: { $optional: user_data }
              user_data_format: { $first: [ $optional: user_data_format, SOFTWARE_CONFIG ] }
              networks: { $each: [ port, $source_ids: [ binding, order ] ] }
              scheduler_hints: { $when: [ $policy_id: Placement, group: { $policy_id: Placement } ] }
        attributes:
          private_address: &address { $attr: [ self, first_address ] }
          public_address: { $noted: [ *address, "its public_address is its first address, which is public only if its network is" ] }

      Storage.BlockStorage:
        id: { $optional: volume_id }
        resources:
          $when:
            - $optional: volume_id
            - {}
            - self:
                type: OS::Cinder::Volume
                properties:
                  name: { $optional: name }
                  size: { $size: [ $optional: size, GiB ] }
                  snapshot_id: { $optional: snapshot_id }
        attributes:
          volume_id: { $first: [ $optional: volume_id, $id: self ] }

      AttachesTo:
        resources:
          self:
            type: OS::Cinder::VolumeAttachment
            properties:
              instance_uuid: $source_id
              volume_id: $target_id
              mountpoint:
                $noted:
                  - $first: [ $optional: device, $optional: location ]
                  - $when: [ $optional: device, $first: [], "Heat attaches a volume but does not mount it, so its location must be a device, such as /dev/vdb" ]

      Storage.ObjectStorage:
        ignores: [ size ] # a container starts empty, and grows
        resources:
          self:
            type: OS::Swift::Container
            properties:
              name: { $optional: name }
              X-Container-Meta: { $when: [ $optional: maxsize, Quota-Bytes: { $size: [ $optional: maxsize, B ] } ] }

      # A network exists already if it has an id, or a name and no addresses.
      Network:
        id: &existing { $first: [ $optional: network_id, $when: [ $optional: cidr, $first: [], $optional: network_name ] ] }
        refuse:
          it has only one of start_ip and end_ip: { $when: [ $optional: start_ip, $when: [ $optional: end_ip, false, true ], $optional: end_ip ] }
          it has start_ip or gateway_ip, but no cidr: { $when: [ $optional: cidr, false, $first: [ $optional: start_ip, $optional: gateway_ip ] ] }
        resources:
          $when:
            - *existing
            - {}
            - self:
                type: OS::Neutron::Net
                properties:
                  name: { $optional: network_name }
                  value_specs:
                    $when:
                      - $first: [ $optional: segmentation_id, $optional: network_type, $optional: physical_network ]
                      - provider:network_type: { $first: [ $optional: network_type, vxlan ] }
                        provider:segmentation_id: { $optional: segmentation_id }
                        provider:physical_network: { $optional: physical_network }
              subnet:
                type: OS::Neutron::Subnet
                properties:
                  network: { $id: self }
                  ip_version: { $optional: ip_version }
                  cidr:
                    $first:
                      - $optional: cidr
                      - $parameter: [ cidr, &cidr { type: string, description: The addresses of the network., constraints: [ custom_constraint: net_cidr ] } ]
                  gateway_ip: { $optional: gateway_ip }
                  enable_dhcp: { $optional: dhcp_enabled }
                  allocation_pools: { $when: [ $optional: start_ip, [ { start: { $optional: start_ip }, end: { $optional: end_ip } } ] ] }
        attributes:
          network_id: { $first: [ *existing, $id: self ] }

      Port:
        ignores: [ order ] # its server reads that
        refuse:
          a port of Neutron has no range of addresses: { $first: [ $optional: ip_range_start, $optional: ip_range_end ] }
        resources:
          self:
            type: OS::Neutron::Port
            properties:
              network: { $target_id: link }
              fixed_ips: { $when: [ $optional: ip_address, [ ip_address: { $optional: ip_address } ] ] }
        attributes:
          ip_address: { $attr: [ self, fixed_ips, 0, ip_address ] }

      # Software is just its operations, and its properties mean only what those make of them.
      SoftwareComponent: &operations { resources: {}, ignores: [ "*" ] }
      WebApplication: *operations
      Database: *operations

      Placement:
        resources:
          self:
            type: OS::Nova::ServerGroup
            properties:
              policies: [ $first: [ $optional: policy, affinity ] ]

      tosca.nodes.nfv.VNF: *operations

      tosca.nodes.nfv.Vdu.Compute:
        ignores: [ description, vdu_profile.max_number_of_instances ]
        artifacts: [ tosca.artifacts.nfv.SwImage ]
        refuse:
          Heat makes one server of it, but its min_number_of_instances is more:
            $greater_than: [ $optional: [ vdu_profile, min_number_of_instances ], 1 ]
        resources:
          flavor:
            type: OS::Nova::Flavor
            properties:
              vcpus: { $optional: [ CAPABILITY, virtual_compute, virtual_cpu, num_virtual_cpu ] }
              ram: { $size: [ $optional: [ CAPABILITY, virtual_compute, virtual_memory, virtual_mem_size ], MiB ] }
              disk: { $size: [ $optional: [ CAPABILITY, virtual_compute, virtual_local_storage, 0, size_of_storage ], GiB ] }
              extra_specs:
                $when:
                  - &specs { $optional: [ CAPABILITY, virtual_compute, compute_requirements, nova_extra_specs ] }
                  - $from_yaml: *specs
          self:
            type: OS::Nova::Server
            properties:
              name: { $optional: name }
              flavor: { $id: flavor }
              image:
                $when:
                  - $first: [ $optional: sw_image_data, $when: [ $target_id: virtual_storage, false, true ] ]
                  - &software
                    $parameter:
                      - image
                      - type: string
                        description: { $words: [ The image in Glance, { name: { $optional: [ sw_image_data, name ] }, version: { $optional: [ sw_image_data, version ] } } ] }
                        constraints: *image
              networks: { $each: [ port, $source_ids: [ virtual_binding, order ] ] }
              block_device_mapping_v2: { $each: [ volume_id, $target_ids: virtual_storage ] }
              scheduler_hints:
                $when:
                  - &rule { $policy_id: [ tosca.policies.nfv.AffinityRule, tosca.policies.nfv.AntiAffinityRule ] }
                  - group: *rule

      tosca.nodes.nfv.Vdu.VirtualBlockStorage:
        artifacts: [ tosca.artifacts.nfv.SwImage ]
        resources:
          self:
            type: OS::Cinder::Volume
            properties:
              size: { $size: [ $optional: [ virtual_block_storage_data, size_of_storage ], GiB ] }
              image: { $when: [ $optional: sw_image_data, *software ] }

      tosca.nodes.nfv.VduCp:
        ignores: [ description, layer_protocols, order ] # a port carries what its network does
        resources:
          self:
            type: OS::Neutron::Port
            properties:
              network:
                $first:
                  - $target_id: virtual_link
                  - $parameter: [ network, { type: string, description: The network outside the VNF., constraints: [ custom_constraint: neutron.network ] } ]
              binding:vnic_type: { $optional: vnic_type }

      tosca.nodes.nfv.VnfVirtualLink:
        ignores:
          - description
          - vl_profile.virtual_link_protocol_data.0.associated_layer_protocol
          # SOL001 requires these of every vl_profile, so they get a warning.
          - vl_profile.max_bitrate_requirements.root
          - vl_profile.min_bitrate_requirements
        refuse:
          Neutron's networks carry IP, which is not among its layer_protocols:
            $not: [ $has_any_entry: [ &protocols { $optional: [ connectivity_type, layer_protocols ] }, [ ipv4, ipv6 ] ] ]
        resources:
          self:
            type: OS::Neutron::Net
            properties:
              qos_policy:
                $noted:
                  - $when: [ &leaf { $optional: [ vl_profile, max_bitrate_requirements, leaf ] }, $id: qospolicy ]
                  - $when: [ $optional: [ vl_profile, max_bitrate_requirements, root ], "of its bit rates, Neutron enforces only the greatest of a leaf" ]
          subnet:
            type: OS::Neutron::Subnet
            properties:
              network: { $id: self }
              ip_version:
                $when:
                  - $equal:
                      - ipv4
                      - $first:
                          - $optional: [ vl_profile, virtual_link_protocol_data, 0, l3_protocol_data, ip_version ]
                          - $when: [ $has_entry: [ *protocols, ipv4 ], ipv4, ipv6 ]
                  - 4
                  - 6
              cidr:
                $first:
                  - $optional: [ vl_profile, virtual_link_protocol_data, 0, l3_protocol_data, cidr ]
                  - $parameter: [ cidr, *cidr ]
          qospolicy: { $when: [ *leaf, type: OS::Neutron::QoSPolicy ] }
          bandwidth:
            $when:
              - *leaf
              - type: OS::Neutron::QoSBandwidthLimitRule
                properties:
                  policy: { $id: qospolicy }
                  max_kbps: { $ceil: [ $quotient: [ *leaf, 1000 ] ] }

      tosca.policies.nfv.AffinityRule:
        refuse: &scope
          a server group of Nova knows only the scope nfvi_node: { $not: [ $equal: [ $optional: scope, nfvi_node ] ] }
        resources:
          self: { type: OS::Nova::ServerGroup, properties: { policies: [ affinity ] } }

      tosca.policies.nfv.AntiAffinityRule:
        refuse: *scope
        resources:
          self: { type: OS::Nova::ServerGroup, properties: { policies: [ anti-affinity ] } }
