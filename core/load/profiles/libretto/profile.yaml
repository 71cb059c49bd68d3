tosca_definitions_version: tosca_2_0
profile: libretto:1.0
description: >-
  Node types over Libretto's built-in handlers. All but Component work inside the deployment's
  own workspace, and so need no grant.

artifact_types:
  Bash:
    description: A script that Bash runs on this machine. It needs the exec grant.
    file_ext: [ sh ]
  FileTemplate:
    description: A Go template that is filled in with the operation's inputs and written to the workspace.
    file_ext: [ tmpl ]
  CertificateRecipe:
    description: Says what kind of key a generated certificate gets.
    file_ext: [ certificate ]

data_types:
  HostName:
    derived_from: string
    description: A name in the DNS, such as www.example.org.
    validation:
      $matches: [ $value, '^[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?(\.[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?)*$' ]
  Port:
    derived_from: integer
    description: A TCP port.
    validation:
      $and: [ $greater_or_equal: [ $value, 1 ], $less_or_equal: [ $value, 65535 ] ]
  Path:
    derived_from: string
    description: A relative path of letters, digits, dots, dashes and underscores, such as docs/index.html.
    validation:
      $matches: [ $value, '^[A-Za-z0-9_][A-Za-z0-9_.-]*(/[A-Za-z0-9_][A-Za-z0-9_.-]*)*$' ]
  Theme:
    derived_from: string
    description: The colours of a site.
    validation:
      $valid_values: [ $value, [ light, dark, paper ] ]

capability_types:
  Feature:
    description: Other nodes can wait for this one.
  Content:
    description: A folder of pages that can be added to and served.
  Identity:
    description: A certificate and its key, for serving HTTPS.

relationship_types:
  DependsOn:
    description: The target is made before the source, and removed after it.
    metadata: { relationship_kind: dependency }
  PartOf:
    description: The source lies inside the target, and is replaced with it.
    metadata: { relationship_kind: containment }
    valid_capability_types: [ Content ]
  Serves:
    derived_from: DependsOn
    description: The source serves the target's pages.
    valid_capability_types: [ Content ]
  SecuredBy:
    derived_from: DependsOn
    description: The source proves who it is with the target's certificate.
    valid_capability_types: [ Identity ]

interface_types:
  Standard:
    description: The lifecycle of a node.
    operations:
      create: { description: Makes the node. }
      configure: { description: Sets it up. }
      start: { description: Starts it. }
      modify: { description: "Changes it in place. Without this, a change replaces the node." }
      stop: { description: Stops it. }
      delete: { description: Removes it. }

node_types:
  Component:
    description: Anything that your own scripts can deploy. Implement the operations of its Standard interface.
    capabilities:
      feature: Feature
    requirements:
    - depends_on:
        description: Nodes that must be there first.
        capability: Feature
        relationship: DependsOn
    interfaces:
      Standard:
        type: Standard

  File:
    derived_from: Component
    description: A text file in the deployment's workspace.
    properties:
      name:
        description: Where the file goes. Left empty, it is named after this node.
        type: Path
        required: false
      content:
        description: The text of the file, which is written as it is.
        type: string
        default: ""
    attributes: &written
      path:
        description: Where the file lies in the workspace.
        type: string
    interfaces:
      Standard:
        inputs:
          name: { type: string, required: false, value: { $get_property: [ SELF, name ] } }
          content: { type: string, value: { $get_property: [ SELF, content ] } }
        operations:
          create: &write_file
            implementation: file.txt.tmpl
            outputs: &gives_path
              path: { type: string, mapping: [ SELF, path ] }
          modify: *write_file
          delete: { implementation: file.txt.tmpl }

  Site:
    derived_from: Component
    description: A static web site. It is a folder with a style sheet, into which pages go.
    properties:
      title:
        description: The name that every page shows at its top.
        type: string
        default: My site
      theme:
        description: The colours of the pages.
        type: Theme
        default: light
      folder:
        description: The site's folder in the workspace. Each site needs its own.
        type: Path
        default: www
    capabilities:
      content: Content
    interfaces:
      Standard:
        inputs:
          folder: { type: string, value: { $get_property: [ SELF, folder ] } }
          name: { type: string, value: style.css }
          theme: { type: string, value: { $get_property: [ SELF, theme ] } }
        operations:
          create: { implementation: style.css.tmpl }
          modify: { implementation: style.css.tmpl }
          delete: { implementation: style.css.tmpl }

  Page:
    derived_from: Component
    description: A page of a site, with a heading and some paragraphs.
    properties:
      title:
        description: The page's heading.
        type: string
        default: New page
      text:
        description: Plain text. An empty line starts a new paragraph.
        type: string
        default: ""
      name:
        description: The page's file, such as index.html. Left empty, it is named after this node.
        type: Path
        required: false
    attributes: *written
    requirements:
    - site:
        description: The site that the page belongs to.
        capability: Content
        node: Site
        relationship: PartOf
        count_range: [ 1, 1 ]
    interfaces:
      Standard:
        inputs:
          folder: { type: string, value: { $get_property: [ SELF, RELATIONSHIP, site, TARGET, folder ] } }
          site: { type: string, value: { $get_property: [ SELF, RELATIONSHIP, site, TARGET, title ] } }
          name: { type: string, required: false, value: { $get_property: [ SELF, name ] } }
          title: { type: string, value: { $get_property: [ SELF, title ] } }
          text: { type: string, value: { $get_property: [ SELF, text ] } }
        operations:
          create: &write_page
            implementation: page.html.tmpl
            outputs: *gives_path
          modify: *write_page
          delete: { implementation: page.html.tmpl }

  Certificate:
    derived_from: Component
    description: A self-signed TLS certificate. Its private key is generated once, and kept through every change.
    properties:
      host_name:
        description: The name that the certificate is for.
        type: HostName
        default: localhost
      valid_days:
        description: How many days the certificate lasts.
        type: integer
        default: 90
        validation:
          $and: [ $greater_or_equal: [ $value, 1 ], $less_or_equal: [ $value, 3650 ] ]
    attributes:
      certificate_path:
        description: Where the certificate lies in the workspace.
        type: string
      key_path:
        description: Where the private key lies in the workspace.
        type: string
      fingerprint:
        description: The certificate's SHA-256 fingerprint.
        type: string
      expires:
        description: When the certificate ends.
        type: timestamp
    capabilities:
      identity: Identity
    interfaces:
      Standard:
        inputs:
          folder: { type: string, value: tls }
          host_name: { type: string, value: { $get_property: [ SELF, host_name ] } }
          valid_days: { type: integer, value: { $get_property: [ SELF, valid_days ] } }
        operations:
          create: &issue
            implementation: p256.certificate
            outputs:
              certificate_path: { type: string, mapping: [ SELF, certificate_path ] }
              key_path: { type: string, mapping: [ SELF, key_path ] }
              fingerprint: { type: string, mapping: [ SELF, fingerprint ] }
              expires: { type: timestamp, mapping: [ SELF, expires ] }
          modify: *issue
          delete: { implementation: p256.certificate }

  WebServerConfig:
    derived_from: Component
    description: A configuration with which nginx serves a site, over HTTPS if it is given a certificate.
    properties:
      host_name:
        description: The name under which the site is served.
        type: HostName
        default: localhost
      port:
        description: The port to listen on.
        type: Port
        default: 8443
    attributes: *written
    requirements:
    - site:
        description: The site to serve.
        capability: Content
        node: Site
        relationship: Serves
        count_range: [ 1, 1 ]
    - certificate:
        description: The certificate for HTTPS. Without one, the site is served over HTTP.
        capability: Identity
        node: Certificate
        relationship: SecuredBy
        count_range: [ 0, 1 ]
    interfaces:
      Standard:
        inputs:
          host_name: { type: string, value: { $get_property: [ SELF, host_name ] } }
          port: { type: integer, value: { $get_property: [ SELF, port ] } }
          root: { type: string, value: { $get_property: [ SELF, RELATIONSHIP, site, TARGET, folder ] } }
          certificates:
            type: list
            entry_schema: string
            value: { $get_attribute: [ SELF, RELATIONSHIP, certificate, ALL, TARGET, certificate_path ] }
          keys:
            type: list
            entry_schema: string
            value: { $get_attribute: [ SELF, RELATIONSHIP, certificate, ALL, TARGET, key_path ] }
        operations:
          create: &write_config
            implementation: nginx.conf.tmpl
            outputs: *gives_path
          modify: *write_config
          delete: { implementation: nginx.conf.tmpl }

policy_types:
  Scaling:
    description: After a notification of one of its targets, changes an input that a count is taken from.
    metadata: { behaviour: scaling }
    properties:
      input: { type: string, description: The name of an integer input of the service. }
      metric: { type: string, description: An attribute of the targets. Its mean is compared. }
      above: { type: float, required: false, description: The input grows if the metric is above this. }
      below: { type: float, required: false, description: The input shrinks if the metric is below this. }
      min: { type: integer, default: 0 }
      max: { type: integer }
      step: { type: integer, default: 1, validation: { $greater_than: [ $value, 0 ] } }
      cooldown: { type: integer, default: 60, description: The seconds for which it rests after a change. }
  Healing:
    description: Replaces a target when a notification leaves one of its attributes false.
    metadata: { behaviour: healing }
    properties:
      attribute: { type: string, default: healthy }
      max_repairs: { type: integer, default: 3, description: How many it makes at most within the period. }
      period: { type: integer, default: 3600, description: In seconds. }
  DriftCheck:
    description: Has a server look for drift at intervals. It repairs nothing.
    metadata: { behaviour: drift }
    properties:
      interval: { type: integer, description: In seconds., validation: { $greater_than: [ $value, 0 ] } }
