tosca_definitions_version: tosca_2_0
description: A wiki for one team, with search, nightly backups and its own address.

imports:
- profile: libretto:1.0

data_types:
  Size:
    derived_from: scalar
    data_type: float
    units: { MB: 1, GB: 1000, TB: 1000000 }
  Contact:
    properties:
      name: { type: string }
      email: { type: string, description: Gets a message when a backup fails., metadata: { rule: must be an email address }, validation: { $matches: [ $value, "^[^@ ]+@[^@ ]+$" ] } }

node_types:
  Storage:
    derived_from: File
    metadata: { protected: true }
    properties:
      size: { type: Size, metadata: { immutable: true } }

service_template:
  inputs:
    title:
      type: string
      description: Shown at the top of every page.
      metadata: { label: Wiki title }
    region:
      type: string
      description: Where its pages are kept.
      default: Europe
      validation: { $valid_values: [ $value, [ Europe, America, Asia ] ] }
      metadata: { immutable: true }
    public: { type: boolean, default: false, description: Lets anyone read it without signing in., metadata: { label: Open to the public } }
    storage:
      type: Size
      default: 10 GB
      validation: { $greater_or_equal: [ $value, 2 GB ] }
      metadata: { group: Capacity }
    readers:
      type: integer
      default: 50
      description: How many people may have an account.
      metadata: { group: Capacity }
    editors:
      type: integer
      default: 5
      validation: { $and: [ $greater_or_equal: [ $value, 1 ], $less_or_equal: [ $value, 40 ], $less_or_equal: [ $value, $get_input: readers ] ] }
      metadata: { group: Capacity }
    password: { type: string, metadata: { label: Administrator’s password, sensitive: true, group: Access } }
    contacts: { type: list, entry_schema: Contact, required: false, metadata: { group: Access } }
    until: { type: timestamp, required: false, description: From this day on it is read-only., metadata: { label: Archive on, group: Access } }

  node_templates:
    storage: { type: Storage, properties: { size: { $get_input: storage } } }
    search_index: { type: File, metadata: { label: Search index }, requirements: [ depends_on: storage ] }
    backups: { type: File, properties: { content: { $get_input: region } }, requirements: [ depends_on: storage ] }
    wiki: { type: File, properties: { content: { $get_input: title } }, requirements: [ depends_on: search_index, depends_on: backups ] }

  outputs:
    address: { type: string, description: Where your team finds it., value: https://wiki.example.org/ }
    title: { type: string, value: { $get_input: title } }

  workflows:
    reindex:
      description: Use this if the search misses new pages.
      metadata: { exposed: true, label: Rebuild the search }
      inputs:
        depth: { type: integer, default: 3, validation: { $less_or_equal: [ $value, 9 ] } }
      steps: { only: { target: search_index, activities: [ call_operation: Standard.modify ] } }
    internal:
      steps: { only: { target: wiki, activities: [ call_operation: Standard.modify ] } }
