tosca_definitions_version: tosca_2_0

imports:
  - profile: org.oasis-open.simple:2.0
  - profile: libretto:1.0
    namespace: libretto

service_template:
  node_templates: {}
