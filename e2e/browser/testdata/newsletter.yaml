tosca_definitions_version: tosca_2_0
description: A newsletter service. It sends mail to your subscribers.
imports: [ profile: "libretto:1.0" ]
data_types:
  Size: { derived_from: scalar, data_type: float, units: { MB: 1, GB: 1000 } }
  Relay:
    properties:
      host_name: { type: string, metadata: { label: Server } }
      port: { type: integer, default: 587, validation: { $and: [ $greater_than: [ $value, 0 ], $less_than: [ $value, 65536 ] ] } }
      prefix: { type: string, default: "[news]" }
      tls: { type: boolean, default: true }
      password: { type: string, metadata: { sensitive: true } }
  Account:
    properties:
      user: { type: string }
      quota: { type: Size, default: 1 GB }
      token: { type: string, required: false, metadata: { sensitive: true } }
node_types:
  MailQueue:
    derived_from: File
    metadata: { protected: true }
    properties:
      size: { type: Size, metadata: { immutable: true } }
      key: { type: string, required: false, metadata: { sensitive: true } }
service_template:
  inputs:
    sender: { type: string, validation: { $matches: [ $value, "^[a-z]{3,12}$" ] } }
    footer: { type: string, default: Sent with love }
    size: { type: Size, default: 5 GB, validation: { $greater_or_equal: [ $value, 2 GB ] } }
    workers: { type: integer, default: 2, validation: { $valid_values: [ $value, [ 1, 2, 4 ] ] } }
    topics: { type: list, entry_schema: string, default: [ news, offers ] }
    relay: { type: Relay, metadata: { group: Delivery } }
    accounts: { type: list, entry_schema: Account, required: false, metadata: { group: Delivery } }
    api_key: { type: string, metadata: { group: Delivery }, description: Passed on as a secret without being marked as one. }
  node_templates:
    mq_01: { type: MailQueue, properties: { size: { $get_input: size }, key: { $get_input: api_key } } }
    wrk: { type: File, metadata: { label: Mail sender }, count: { $get_input: workers }, properties: { content: { $get_input: footer } }, requirements: [ depends_on: mq_01 ] }
  outputs:
    web_url: { type: string, value: { $concat: [ "https://", $get_input: sender, ".example.org" ] } }
    relay_used: { type: Relay, value: { $get_input: relay } }
    footer: { type: string, value: { $get_input: footer } }
    topics: { type: list, entry_schema: string, value: { $get_input: topics } }
