tosca_definitions_version: tosca_2_0
description: What all of Heat's resources have in common, and its functions.

artifact_types:
  HeatFile:
    description: A file that is sent to Heat with the template.

capability_types:
  Resource:
    description: What HOT says of a resource beside its type and properties.
    properties:
      condition: { type: boolean, required: false, description: Heat leaves the resource out if this is false. }
      metadata: { type: map, required: false, description: Data that Heat keeps with the resource. }
      update_policy: { type: map, required: false, description: How an update is rolled out. }
      deletion_policy:
        type: string
        required: false
        description: What becomes of the real thing when the resource goes.
        validation: { $valid_values: [ $value, [ Delete, Retain, Snapshot, delete, retain, snapshot ] ] }
      external_id: { type: string, required: false, description: An existing thing to use in place of a new one. }

relationship_types:
  DependsOn:
    description: The source waits for the target.
    metadata: { relationship_kind: dependency }
    valid_capability_types: [ Resource ]
  Uses:
    derived_from: DependsOn
    description: The source reads the id or an attribute of the target, and so waits for it.
  MayUse:
    description: The source reads the target in a branch of a condition, and waits only if that is taken.
    metadata: { relationship_kind: association }
    valid_capability_types: [ Resource ]

node_types:
  Resource:
    description: A resource of a stack. A type that derives from it gives Heat its name as heat_type in its metadata.
    metadata: { deployed_by: hot }
    attributes:
      heat_id: { type: string, description: What get_resource gives. }
      show: { type: map, description: All that its service says of it. }
    capabilities:
      resource: Resource
    requirements:
      - depends_on: { capability: Resource, relationship: DependsOn, count_range: [ 0, UNBOUNDED ] }
      - uses: { capability: Resource, relationship: Uses, count_range: [ 0, UNBOUNDED ] }
      - may_use: { capability: Resource, relationship: MayUse, count_range: [ 0, UNBOUNDED ] }

# Heat computes these, so their results are unknown here. They take the arguments that they take in HOT.
functions:
  get_file:
    description: The text of a file.
    signatures: [ { arguments: [ string ], result: string } ]
  str_replace:
    description: A template with each key of params replaced by its value.
    signatures: [ { arguments: [ map ], result: string } ]
  str_replace_strict:
    description: str_replace, where the template must hold every key.
    signatures: [ { arguments: [ map ], result: string } ]
  str_replace_vstrict:
    description: str_replace_strict, where no value may be empty.
    signatures: [ { arguments: [ map ], result: string } ]
  make_url:
    description: A URL, from a map of its parts.
    signatures: [ { arguments: [ map ], result: string } ]
  list_join:
    description: A separator, then lists whose entries it joins.
    signatures: [ { variadic: true, result: string } ]
  digest:
    description: An algorithm, then the text to hash.
    signatures: [ { variadic: true, result: string } ]
  list_contains:
    description: HOT's contains. A value, then the list to look in.
    signatures: [ { variadic: true, result: boolean } ]
  list_concat:
    description: One list of the entries of several.
    signatures: [ { variadic: true, result: list } ]
  list_concat_unique:
    description: list_concat, without repeats.
    signatures: [ { variadic: true, result: list } ]
  filter:
    description: A list of values to remove, then the list to remove them from.
    signatures: [ { variadic: true, result: list } ]
  repeat:
    description: A list with a copy of a template for each choice of for_each.
    signatures: [ { arguments: [ map ], result: list } ]
  map_merge:
    description: One map of the entries of several, where the last wins.
    signatures: [ { variadic: true, result: map } ]
  map_replace:
    description: A map, then the keys and values to swap in it.
    signatures: [ { variadic: true, result: map } ]
  str_split:
    description: A separator, the text to split, and perhaps the index of the part to give.
    signatures: &any [ { variadic: true } ]
  if: { description: "A condition, the value if it holds, and the value if not.", signatures: *any }
  yaql: { description: The result of a YAQL expression on data., signatures: *any }
  resource_facade: { description: A part of the resource that this template is nested in., signatures: *any }
  get_param: { description: "A pseudo parameter such as OS::stack_id, or an input and a path into it that may lead nowhere.", signatures: *any }
  get_attr: { description: "The heat_id of a node, then an attribute or path that its type does not declare.", signatures: *any }
  get_resource: { description: "The id of a resource, where a TOSCA path cannot read it.", signatures: *any }
  Ref: { description: A parameter or a resource's id. Of the first version of HOT., signatures: *any }
  Fn.Select: { description: An entry of a list or map. Of early versions of HOT., signatures: *any }
  Fn.Join: { description: Joins a list. Of the first version of HOT., signatures: *any }
  Fn.Split: { description: Splits a text. Of the first version of HOT., signatures: *any }
  Fn.Replace: { description: Replaces parts of a text. Of the first version of HOT., signatures: *any }
  Fn.Base64: { description: Marks user data. Of the first version of HOT., signatures: *any }
  Fn.GetAZs: { description: The availability zones. Of the first version of HOT., signatures: *any }
  Fn.MemberListToMap: { description: A map from a list of members. Of the first version of HOT., signatures: *any }
  Fn.ResourceFacade: { description: resource_facade in the first version of HOT., signatures: *any }

  # These three stand for what HOT writes without a function.
  untyped: { description: "Its argument, which goes to Heat whatever its type. Without one, the property is left out.", signatures: *any }
  entry:
    description: A map of one key and value, for a key such as get_input that TOSCA would take for a function.
    signatures: [ { variadic: true, result: map } ]
  only_if: { description: "As the value of an output: its condition, then its value.", signatures: *any }
