tosca_definitions_version: tosca_2_0
profile: libretto.heat:1.0
description: >-
  The resource types and functions of OpenStack Heat. A design on this profile is exported as a HOT
  template, and Heat deploys that.

# Every start reads this file for its name, so the bulk lies in others.
imports:
  - base.yaml
  - resources.yaml
