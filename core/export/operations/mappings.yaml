tosca_definitions_version: tosca_2_0
description: >-
  What an export to Ansible or Terraform leaves out of Libretto's profile. Its types need no mapping, as
  their operations are run. There, a change replaces a node, and nothing looks for drift.

metadata:
  export:
    ansible: &types
      File@libretto: &afterwards { ignores: [ modify, check ] }
      Site@libretto: *afterwards
      Page@libretto: *afterwards
      Certificate@libretto: *afterwards
      WebServerConfig@libretto: *afterwards
      Password@libretto: *afterwards
      KeyPair@libretto: *afterwards
      Process@libretto: *afterwards
      ReverseProxy@libretto: *afterwards
      PostgreSQL@libretto: *afterwards
      # Terraform changes and checks a module itself.
      Module@libretto: *afterwards
    terraform: *types
