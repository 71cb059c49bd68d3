tosca_definitions_version: tosca_2_0
description: A shop 🛒, whose db is no reference
imports:
  - url: types.yaml
    namespace: t
service_template:
  inputs:
    region: { type: string, default: north }
    port: { type: integer, default: 80 }
  node_templates:
    db: # the db
      type: t:Store
      properties:
        port: { $get_input: port }
        limits: { soft: 1 }
      capabilities:
        feed:
          properties: { rate: 2 }
    cache: { type: "t:FastStore" }
    spare:
      copy: db
    app:
      type: t:App
      properties:
        url: { $concat: [ "🛒", { $get_attribute: [ 'db', address ] }, { $get_input: region } ] }
      requirements:
        - orders: db
  groups:
    data: { type: t:Tier, members: [ db, cache ] }
  policies:
    - nightly: { type: t:Backup, targets: [ data, db ] }
  workflows:
    restart:
      inputs:
        port: { type: integer }
      steps:
        first:
          target: db
          filter: [ { $equal: [ { $get_input: port }, 1 ] } ]
          activities:
            - call_operation: Standard.start
          on_success: [ second ]
        second:
          target: app
          activities:
            - set_state: started
  outputs:
    soft: { value: { $get_property: [ db, limits, soft ] } }
    rate: { value: { $get_property: [ app, RELATIONSHIP, orders, TARGET, CAPABILITY, feed, rate ] } }
