# The first version of HOT, which has the functions of CloudFormation, and takes later ones for data.
heat_template_version: 2013-05-23
parameters:
  name: { type: string }
resources:
  secret: { type: OS::Heat::RandomString }
  value:
    type: OS::Heat::Value
    properties:
      value:
        - { Ref: name }
        - { Ref: secret }
        - Fn::Select: [ 0, { "Fn::Split": [ ",", { "Fn::Join": [ ",", [ a, b ] ] } ] } ]
        - Fn::Base64: { "Fn::Replace": [ { a: b }, abc ] }
        - if: [ not, a, function ]
