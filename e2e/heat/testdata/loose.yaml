# What Heat takes and TOSCA would not: other types, YAML 1.1, names and keys that mean something in TOSCA.
heat_template_version: 2017-09-01
parameters:
  size: { type: string, default: "10" }
  port: { type: number, default: 22 }
  wait: { type: number }
  $odd: { type: json, default: '[{"get_input":"x"}]' }
resources:
  volume:
    type: OS::Cinder::Volume
    properties:
      size: { get_param: size }
      name: 7
      description: null
      read_only: "true"
      metadata: { mode: 0755, big: 1_000, time: 1:30, text: 1e3, day: 2020-01-02, "off": off, tagged: !!str yes }
  SELF:
    type: OS::Heat::Value
    properties: { value: [ 1, 2.5, { token: [ a ] }, { concat: b }, $HOME, $$, { $key: x } ] }
  config:
    type: OS::Heat::StructuredConfig
    properties:
      inputs: [ { name: count, default: 3 } ]
      config: { count: { get_input: count }, all: { get_attr: [ volume ] }, value: { get_attr: [ SELF, value, 0 ] } }
  delay:
    type: OS::Heat::Delay
    description: Waits a little.
    properties: { min_wait: { get_param: wait } }
  nothing:
    type: OS::Heat::None
    properties: { anything: { get_param: $odd }, show: 1, port: { get_param: port }, "a b": { get_resource: SELF } }
  existing:
    type: OS::Neutron::Subnet
    external_id: 2f1c
outputs:
  none: { value: null }
  lines: { value: "  indented\n\ttab \n\n" }
  parts: { value: { str_split: [ ",", { get_param: size }, 0 ] } }
  found: { value: { contains: [ a, [ a, b ] ] } }
  query: { value: { yaql: { expression: $.data.len(), data: { get_param: $odd } } } }
  hash: { value: { digest: [ sha256, { get_attr: [ volume, show, id ] } ] } }
  lists: { value: { filter: [ [ 1 ], { list_concat_unique: [ [ 1 ], { list_concat: [ [ 2 ], [ 3 ] ] } ] } ] } }
  maps: { value: { map_replace: [ { a: 1 }, keys: { a: b } ] } }
  strict: { value: [ str_replace_strict: { template: a, params: { a: b } }, str_replace_vstrict: { template: a, params: { a: b } } ] }
