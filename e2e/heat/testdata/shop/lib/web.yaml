heat_template_version: 2018-08-31
parameters:
  image: { type: string }
  network: { type: string }
  groups: { type: comma_delimited_list, default: [] }
  database: { type: string, description: Its address. }
resources:
  server:
    type: OS::Nova::Server
    properties:
      image: { get_param: image }
      flavor: m1.small
      networks: [ network: { get_param: network } ]
      security_groups: { get_param: groups }
      user_data:
        str_replace: { template: { get_file: ../files/web.sh }, params: { $DATABASE: { get_param: database } } }
outputs:
  address: { value: { get_attr: [ server, first_address ] } }
