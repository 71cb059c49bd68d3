tosca_definitions_version: tosca_2_0

metadata:
  template_name: Static site

description: >-
  A small web site with its nginx configuration and a generated certificate, ready to download.

imports:
- profile: libretto:1.0

service_template:

  # Each input becomes a field of the order form.
  inputs:
    title:
      type: string
      description: Shown at the top of every page.
      metadata: { label: Site title }
      default: My site
    welcome:
      type: string
      description: What visitors read on the home page.
      metadata: { label: Welcome text }
      default: This site was designed and deployed with Libretto.
    theme:
      type: Theme
      description: The colours of the pages.
      metadata: { label: Theme }
      default: light
    host_name:
      type: HostName
      description: The name that the site answers to and the certificate is for, such as www.example.org.
      metadata: { label: Host name }
      default: localhost
    port:
      type: integer
      description: The port on which nginx serves HTTPS.
      metadata: { label: Port }
      default: 8443
      # Lower ports would need root.
      validation:
        $and: [ $greater_or_equal: [ $value, 1024 ], $less_or_equal: [ $value, 65535 ] ]

  node_templates:
    site:
      type: Site
      properties:
        title: { $get_input: title }
        theme: { $get_input: theme }

    # To add a page, drag one from the palette and connect it to the site.
    home:
      type: Page
      properties:
        name: index.html
        title: Welcome
        text: { $get_input: welcome }
      requirements:
      - site: site

    certificate:
      type: Certificate
      properties:
        host_name: { $get_input: host_name }
        valid_days: 90  # changing this issues a new certificate for the same key

    # It names the certificate's files, so it is written after them.
    nginx:
      type: WebServerConfig
      properties:
        host_name: { $get_input: host_name }
        port: { $get_input: port }
      requirements:
      - site: site
      - certificate: certificate

  outputs:
    address:
      type: string
      description: Where the site is once nginx runs.
      metadata: { label: Address }
      value: { $concat: [ "https://", $get_input: host_name, ":", $get_input: port, "/" ] }
    command:
      type: string
      description: Download the files, unpack them, and run this in their folder.
      metadata: { label: Start nginx }
      value: { $concat: [ 'nginx -p "$PWD" -c ', $get_attribute: [ nginx, path ] ] }
    fingerprint:
      type: string
      description: The certificate is self-signed, so a browser asks you to compare this.
      metadata: { label: Certificate fingerprint }
      value: { $get_attribute: [ certificate, fingerprint ] }
