tosca_definitions_version: tosca_2_0

capability_types:
  Host: {}
  Api: {}
  Site: {}
  Sql: {}
  Attachment: {}
  Identity: {}

relationship_types:
  HostedOn: {}
  Calls: {}
  RoutesTo: {}
  Queries: {}
  Mounts: {}

node_types:
  Server:
    description: A virtual machine.
    capabilities:
      host: Host
    requirements:
      - storage: { capability: Attachment, relationship: Mounts, count_range: [ 0, 4 ] }
  Volume:
    description: Block storage that outlives its server.
    capabilities:
      attachment: Attachment
  Certificate:
    description: A TLS certificate with its key.
    capabilities:
      identity: Identity
  LoadBalancer:
    description: Spreads requests over up to four sites.
    properties:
      domain: { type: string, default: localhost }
    requirements:
      - backend: { capability: Site, relationship: RoutesTo, count_range: [ 0, 4 ] }
      - certificate: { capability: Identity, relationship: Mounts, count_range: [ 0, 1 ] }
  WebApp:
    description: Pages for customers.
    capabilities:
      site: Site
    requirements:
      - host: &host { capability: Host, relationship: HostedOn, count_range: [ 0, 1 ] }
      - service: &service { capability: Api, relationship: Calls, count_range: [ 0, UNBOUNDED ] }
  Application:
    description: A program that offers an API.
    capabilities:
      api: Api
    requirements:
      - host: *host
      - database: { capability: Sql, relationship: Queries, count_range: [ 0, 1 ] }
      - service: *service
  Database:
    description: A relational database.
    capabilities:
      sql: Sql
    requirements:
      - host: *host

group_types:
  Tier: {}

policy_types:
  Backup: {}
