tosca_definitions_version: tosca_2_0
profile: libretto:1.0
description: >-
  Node types over Libretto's built-in handlers. Files, sites, certificates and passwords stay inside
  the deployment, and so need no grant.

artifact_types:
  Bash:
    description: A script that Bash runs on the node's host.
    file_ext: [ sh ]
  Python:
    description: A script that Python 3 runs on the node's host.
    file_ext: [ py ]
  Playbook:
    description: An Ansible playbook, which runs against the node's host.
    file_ext: [ yml, yaml ]
  Files:
    description: A file or a folder, such as the program of a Process.
  Wasm:
    description: A plugin that comes with the design, for operations or functions. It has no grant.
    file_ext: [ wasm ]
  RestRecipe:
    description: Says how a REST API names and updates its resources.
    file_ext: [ rest ]
  KubernetesManifest:
    description: Kubernetes objects, as YAML documents.
  TofuModule:
    description: The folder of an OpenTofu or Terraform module, or a file in it.
  PasswordRecipe:
    description: Says how long a generated password is, and what it is made of.
    file_ext: [ password ]
  KeyPairRecipe:
    description: Says what kind of SSH key pair is generated.
    file_ext: [ keypair ]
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
  SQLName:
    derived_from: string
    description: A name of small letters, digits and underscores.
    validation:
      $matches: [ $value, '^[a-z_][a-z0-9_]{0,62}$' ]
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
  Host:
    description: A machine on which software can be put.
  Backend:
    description: Serves HTTP on a port of this machine.

relationship_types:
  HostedOn:
    description: The source's scripts and playbooks run on the target.
    metadata: { relationship_kind: containment }
    valid_capability_types: [ Host ]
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
  RoutesTo:
    derived_from: DependsOn
    description: The source passes requests on to the target.
    valid_capability_types: [ Backend ]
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
      ready: { description: "Says whether it is ready, after start and modify. It is asked until it is." }
      check: { description: "Says how the real thing differs from what is wanted, and changes nothing." }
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
    metadata: { icon: file-text }
    properties:
      name:
        description: Where the file goes. Left empty, it is named after this node.
        type: Path
        metadata: { immutable: true }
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
          check: { implementation: file.txt.tmpl }
          delete: { implementation: file.txt.tmpl }

  Site:
    derived_from: Component
    description: A static web site. It is a folder with a style sheet, into which pages go.
    metadata: { icon: globe }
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
        metadata: { immutable: true }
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
          check: { implementation: style.css.tmpl }
          delete: { implementation: style.css.tmpl }

  Page:
    derived_from: Component
    description: A page of a site, with a heading and some paragraphs.
    metadata: { icon: panels-top-left }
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
        metadata: { immutable: true }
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
          check: { implementation: page.html.tmpl }
          delete: { implementation: page.html.tmpl }

  Certificate:
    derived_from: Component
    description: A self-signed TLS certificate. Its private key is generated once, and kept through every change.
    metadata: { icon: shield-check }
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
          check: { implementation: p256.certificate }
          delete: { implementation: p256.certificate }

  WebServerConfig:
    derived_from: Component
    description: A configuration with which nginx serves a site, over HTTPS if it is given a certificate.
    metadata: { icon: file-cog }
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
          check: { implementation: nginx.conf.tmpl }
          delete: { implementation: nginx.conf.tmpl }

  Password:
    derived_from: Component
    description: A random password or key. It is generated once, and again only if it no longer fits its length and alphabet.
    metadata: { icon: rectangle-ellipsis }
    properties:
      length:
        description: How many characters it has.
        type: integer
        default: 32
        validation:
          $and: [ $greater_or_equal: [ $value, 8 ], $less_or_equal: [ $value, 4096 ] ]
      alphabet:
        description: What it is made of, such as 0123456789abcdef for a key. Left empty, letters and digits.
        type: string
        required: false
    attributes:
      value:
        description: The password.
        type: string
        metadata: { sensitive: true }
    interfaces:
      Standard:
        inputs:
          length: { type: integer, value: { $get_property: [ SELF, length ] } }
          alphabet: { type: string, required: false, value: { $get_property: [ SELF, alphabet ] } }
        operations:
          create: &generate
            implementation: random.password
            outputs:
              value: { type: string, mapping: [ SELF, value ] }
          modify: *generate
          delete: { implementation: random.password }

  KeyPair:
    derived_from: Component
    description: An SSH key pair. It is generated once, and again only if its algorithm changes.
    metadata: { icon: key-round }
    properties:
      algorithm:
        description: The kind of key. ecdsa is on the curve P-256.
        type: string
        default: ed25519
        validation:
          $valid_values: [ $value, [ ed25519, ecdsa ] ]
      comment:
        description: What follows the public key on its line.
        type: string
        default: ""
    attributes:
      public_key:
        description: A line for authorized_keys.
        type: string
      private_key:
        description: The private key, in OpenSSH's format, with no passphrase.
        type: string
        metadata: { sensitive: true }
      fingerprint:
        description: The key's SHA-256 fingerprint, as ssh-keygen shows it.
        type: string
    interfaces:
      Standard:
        inputs:
          algorithm: { type: string, value: { $get_property: [ SELF, algorithm ] } }
          comment: { type: string, value: { $get_property: [ SELF, comment ] } }
        operations:
          create: &generate_pair
            implementation: ssh.keypair
            outputs:
              public_key: { type: string, mapping: [ SELF, public_key ] }
              private_key: { type: string, mapping: [ SELF, private_key ] }
              fingerprint: { type: string, mapping: [ SELF, fingerprint ] }
          modify: *generate_pair
          delete: { implementation: ssh.keypair }

  Compute:
    derived_from: Component
    description: A machine that exists already. The deployment's environment says how SSH reaches it.
    metadata: { icon: server }
    properties:
      public_address:
        description: Its name or address, as the environment lists it.
        type: string
        default: localhost
        metadata: { immutable: true }
    capabilities:
      host: Host

  Software:
    derived_from: Component
    description: Anything that your own scripts or playbooks put on a machine. Implement the operations of its Standard interface.
    requirements:
    - host:
        description: The machine on which its operations run.
        capability: Host
        relationship: HostedOn
        count_range: [ 1, 1 ]

  Process:
    derived_from: Component
    description: A program on Libretto's machine that serves a port. It is told PORT, and SETTINGS_FILE.
    metadata: { icon: cpu }
    properties:
      command:
        description: The program and its arguments, run among copies of the node's artifacts. No shell reads them.
        type: list
        entry_schema: string
      port:
        description: The port on which it listens.
        type: Port
        default: 8000
      settings:
        description: What its settings file holds, as JSON. A change rewrites the file and restarts nothing.
        type: map
        default: {}
    capabilities:
      backend: Backend
    interfaces:
      Standard:
        inputs:
          command_line: { type: list, entry_schema: string, value: { $get_property: [ SELF, command ] } }
          port: { type: integer, value: { $get_property: [ SELF, port ] } }
          settings: { type: map, value: { $get_property: [ SELF, settings ] } }
        operations:
          start: &process
            implementation: { primary: process.py, dependencies: [ service.py ] }
          modify: *process
          check: *process
          stop: *process
          delete: *process

  ReverseProxy:
    derived_from: Component
    description: nginx on Libretto's machine, which spreads requests over its backends. A change drops no request.
    metadata: { icon: split }
    properties:
      port:
        description: The port of 127.0.0.1 on which it listens.
        type: Port
        default: 8300
    requirements:
    - backend:
        description: The processes that answer.
        capability: Backend
        node: Process
        relationship: RoutesTo
    interfaces:
      Standard:
        inputs:
          port: { type: integer, value: { $get_property: [ SELF, port ] } }
          backends:
            type: list
            entry_schema: integer
            value: { $get_property: [ SELF, RELATIONSHIP, backend, ALL, TARGET, port ] }
        operations:
          start: &proxy
            implementation: { primary: proxy.py, dependencies: [ service.py ] }
          modify: *proxy
          check: *proxy
          stop: *proxy
          delete: *proxy

  PostgreSQL:
    derived_from: Component
    description: A PostgreSQL server on Libretto's machine, with one database and its owner.
    metadata: { icon: database, protected: true }
    properties:
      port:
        description: The port of 127.0.0.1 on which it listens.
        type: Port
        default: 5432
      database:
        description: The database's name.
        type: SQLName
        default: app
        metadata: { immutable: true }
      user:
        description: The name of the database's owner.
        type: SQLName
        default: app
        metadata: { immutable: true }
      password:
        description: The owner's password.
        type: string
        metadata: { sensitive: true }
      setup:
        description: SQL that the owner runs once, when the database is new.
        type: string
        default: ""
    interfaces:
      Standard:
        inputs:
          port: { type: integer, value: { $get_property: [ SELF, port ] } }
          database: { type: string, value: { $get_property: [ SELF, database ] } }
          user: { type: string, value: { $get_property: [ SELF, user ] } }
          password: { type: string, value: { $get_property: [ SELF, password ] } }
          setup: { type: string, value: { $get_property: [ SELF, setup ] } }
        operations:
          create: &postgresql
            implementation: { primary: postgresql.py, dependencies: [ service.py ] }
          start: *postgresql
          modify: *postgresql
          check: *postgresql
          stop: *postgresql
          delete: *postgresql

  RestResource:
    derived_from: Component
    description: A resource of a REST API that speaks JSON. The deployment's environment must list its host.
    metadata: { icon: braces }
    properties:
      url:
        description: The address of the collection in which it is created.
        type: string
        metadata: { immutable: true }
      name:
        description: Its name in the collection, for an API that creates with PUT. Left empty, it is created with POST.
        type: string
        required: false
        metadata: { immutable: true }
      body:
        description: Its fields.
        type: map
        default: {}
      headers:
        description: Further headers of each request.
        type: map
        entry_schema: string
        default: {}
      id_field:
        description: Where the answer to POST has the id, such as data.id, if it has no Location.
        type: string
        default: id
      update_method:
        description: How it is changed.
        type: string
        default: PUT
        validation:
          $valid_values: [ $value, [ PUT, PATCH, POST ] ]
      ignore:
        description: Fields that a drift check leaves out, such as those that the API never returns.
        type: list
        entry_schema: string
        default: []
    attributes:
      id:
        description: The last part of its address.
        type: string
      location:
        description: Its address.
        type: string
    interfaces:
      Standard:
        inputs:
          url: { type: string, value: { $get_property: [ SELF, url ] } }
          name: { type: string, required: false, value: { $get_property: [ SELF, name ] } }
          body: { type: map, value: { $get_property: [ SELF, body ] } }
          headers: { type: map, value: { $get_property: [ SELF, headers ] } }
          id_field: { type: string, value: { $get_property: [ SELF, id_field ] } }
          update_method: { type: string, value: { $get_property: [ SELF, update_method ] } }
          ignore: { type: list, value: { $get_property: [ SELF, ignore ] } }
        operations:
          create: &put
            implementation: json.rest
            outputs:
              id: { type: string, mapping: [ SELF, id ] }
              location: { type: string, mapping: [ SELF, location ] }
          modify: *put
          check: { implementation: json.rest }
          delete: { implementation: json.rest }

  KubernetesObjects:
    derived_from: Component
    description: Objects in a Kubernetes cluster. The deployment's environment must list its API server.
    metadata: { icon: ship-wheel }
    properties:
      server:
        description: The address of the API server.
        type: string
        metadata: { immutable: true }
      namespace:
        description: The namespace of the objects that name none.
        type: string
        default: default
      objects:
        description: The objects, beside those of the artifact "manifest".
        type: list
        entry_schema: map
        default: []
      leave_to:
        description: Field managers whose changes are left alone, beside those that are named like controllers.
        type: list
        entry_schema: string
        default: []
    artifacts:
      manifest: { type: KubernetesManifest, file: empty.k8s }
    interfaces:
      Standard:
        inputs:
          server: { type: string, value: { $get_property: [ SELF, server ] } }
          namespace: { type: string, value: { $get_property: [ SELF, namespace ] } }
          objects: { type: list, value: { $get_property: [ SELF, objects ] } }
          leave_to: { type: list, value: { $get_property: [ SELF, leave_to ] } }
        operations:
          create: manifest
          modify: manifest
          ready: manifest
          check: manifest
          delete: manifest

  Module:
    derived_from: Component
    description: What an OpenTofu or Terraform module makes. Give the module as the artifact "module".
    metadata: { icon: blocks }
    properties:
      variables:
        description: The module's variables.
        type: map
        default: {}
      credentials:
        description: Shared credentials of the environment, which providers get as environment variables.
        type: list
        entry_schema: string
        default: []
    attributes:
      outputs:
        description: The module's outputs that are not sensitive.
        type: map
    artifacts:
      module: { type: TofuModule, file: empty.tf }
    interfaces:
      Standard:
        inputs:
          variables: { type: map, value: { $get_property: [ SELF, variables ] } }
          use_credentials: { type: list, value: { $get_property: [ SELF, credentials ] } }
        operations:
          create: &tofu
            implementation: module
            outputs:
              outputs: { type: map, mapping: [ SELF, outputs ] }
          modify: *tofu
          check: module
          delete: module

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
