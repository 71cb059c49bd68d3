tosca_definitions_version: tosca_2_0

imports:
  - types.yaml

service_template:
  substitution_mappings:
    node_type: Application
    capabilities:
      api: [ gateway, api ]

  node_templates:
    vault: { type: Server }
    gateway:
      type: Application
      requirements:
        - host: vault
        - database: ledger
    ledger:
      type: Database
      requirements:
        - host: vault
