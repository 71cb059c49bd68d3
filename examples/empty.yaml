tosca_definitions_version: tosca_2_0

imports:
  - profile: libretto:1.0
    namespace: libretto
  - profile: org.oasis-open.simple:2.0

service_template:
  node_templates: {}
