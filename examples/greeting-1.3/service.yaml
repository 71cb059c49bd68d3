tosca_definitions_version: tosca_simple_yaml_1_3

metadata:
  template_name: Greeting (TOSCA 1.3)

description: >-
  One TOSCA 1.3 file that writes a greeting and a note about it to the deployment's workspace.

node_types:
  TextFile:
    derived_from: tosca.nodes.Root
    description: A text file in the deployment's workspace.
    properties:
      content:
        type: string
        description: The text of the file.
        default: ""
    attributes:
      path:
        type: string
        description: Where the file lies. It is named after the node.
    interfaces:
      Standard:
        inputs:
          content: { type: string, value: { get_property: [ SELF, content ] } }
        operations:
          # This template is built into Libretto, and writes its "content" input as it is.
          create:
            implementation: builtin:libretto/file.txt.tmpl
            outputs:
              path: [ SELF, path ]
          delete: builtin:libretto/file.txt.tmpl

topology_template:
  inputs:
    name:
      type: string
      description: Who is greeted.
      metadata: { label: Name }
      default: world
      constraints:
      - max_length: 40
    salutation:
      type: string
      description: How the greeting starts.
      metadata: { label: Salutation }
      default: Hello
      constraints:
      - valid_values: [ Hello, Welcome, Good morning ]

  node_templates:
    greeting:
      type: TextFile
      properties:
        content: { concat: [ get_input: salutation, ", ", get_input: name, "!\n" ] }

    # The dependency has this file written second, and removed first.
    readme:
      type: TextFile
      properties:
        content: The greeting is in greeting.txt.
      requirements:
      - dependency: greeting

  outputs:
    file:
      description: The file that holds the greeting.
      value: { get_attribute: [ greeting, path ] }
