tosca_definitions_version: tosca_2_0
# The names, types and constraints are those of OpenStack Heat 19 (Apache-2.0).
# "go test ./e2e/heat -run Profile -update" writes this file from the installed Heat.

imports:
  - base.yaml

node_types:
  AWS.AutoScaling.AutoScalingGroup:
    derived_from: Resource
    properties:
      AvailabilityZones: { type: list }
      Cooldown: { type: integer, required: false }
      DesiredCapacity: { type: integer, required: false }
      HealthCheckGracePeriod: { type: integer, required: false }
      HealthCheckType: { type: string, validation: { $valid_values: [ $value, [ EC2, ELB ] ] }, required: false }
      InstanceId: { type: string, required: false, metadata: { heat_constraint: nova.server } }
      LaunchConfigurationName: { type: string, required: false }
      LoadBalancerNames: { type: list, required: false }
      MaxSize: { type: integer }
      MinSize: { type: integer }
      Tags: { type: list, entry_schema: AWS.AutoScaling.AutoScalingGroup.Tags, required: false }
      VPCZoneIdentifier: { type: list, entry_schema: string, required: false }
    attributes:
      InstanceList: { type: string }
  AWS.AutoScaling.LaunchConfiguration:
    derived_from: Resource
    properties:
      BlockDeviceMappings: { type: list, entry_schema: AWS.AutoScaling.LaunchConfiguration.BlockDeviceMappings, required: false }
      ImageId: { type: string, required: false, metadata: { heat_constraint: glance.image } }
      InstanceId: { type: string, required: false, metadata: { heat_constraint: nova.server } }
      InstanceType: { type: string, required: false, metadata: { heat_constraint: nova.flavor } }
      KernelId: { type: string, required: false }
      KeyName: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      NovaSchedulerHints: { type: list, entry_schema: AWS.AutoScaling.LaunchConfiguration.NovaSchedulerHints, required: false }
      RamDiskId: { type: string, required: false }
      SecurityGroups: { type: list, required: false }
      UserData: { type: string, required: false }
  AWS.AutoScaling.ScalingPolicy:
    derived_from: Resource
    properties:
      AdjustmentType: { type: string, validation: { $valid_values: [ $value, [ ChangeInCapacity, ExactCapacity, PercentChangeInCapacity ] ] } }
      AutoScalingGroupName: { type: string }
      Cooldown: { type: integer, required: false }
      MinAdjustmentStep: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      ScalingAdjustment: { type: integer }
    attributes:
      AlarmUrl: { type: string }
  AWS.CloudFormation.Stack:
    derived_from: Resource
    properties:
      Parameters: { type: map, required: false }
      TemplateURL: { type: string }
      TimeoutInMinutes: { type: integer, required: false }
  AWS.CloudFormation.WaitCondition:
    derived_from: Resource
    properties:
      Count: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, default: 1, required: false }
      Handle: { type: string }
      Timeout: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 43200 ] } ] } }
    attributes:
      Data: { type: string }
  AWS.CloudFormation.WaitConditionHandle:
    derived_from: Resource
  AWS.EC2.EIP:
    derived_from: Resource
    properties:
      Domain: { type: string, validation: { $valid_values: [ $value, [ vpc ] ] }, required: false, metadata: { heat_status: deprecated } }
      InstanceId: { type: string, required: false, metadata: { heat_constraint: nova.server } }
    attributes:
      AllocationId: { type: string }
  AWS.EC2.EIPAssociation:
    derived_from: Resource
    properties:
      AllocationId: { type: string, required: false }
      EIP: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      InstanceId: { type: string, required: false, metadata: { heat_constraint: nova.server } }
      NetworkInterfaceId: { type: string, required: false }
  AWS.EC2.Instance:
    derived_from: Resource
    properties:
      AvailabilityZone: { type: string, required: false }
      BlockDeviceMappings: { type: list, entry_schema: AWS.EC2.Instance.BlockDeviceMappings, required: false }
      DisableApiTermination: { type: string, required: false }
      ImageId: { type: string, metadata: { heat_constraint: glance.image } }
      InstanceType: { type: string, metadata: { heat_constraint: nova.flavor } }
      KernelId: { type: string, required: false }
      KeyName: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      Monitoring: { type: boolean, required: false }
      NetworkInterfaces: { type: list, required: false }
      NovaSchedulerHints: { type: list, entry_schema: AWS.EC2.Instance.NovaSchedulerHints, required: false }
      PlacementGroupName: { type: string, required: false }
      PrivateIpAddress: { type: string, required: false }
      RamDiskId: { type: string, required: false }
      SecurityGroupIds: { type: list, required: false }
      SecurityGroups: { type: list, required: false }
      SourceDestCheck: { type: boolean, required: false }
      SubnetId: { type: string, required: false }
      Tags: { type: list, entry_schema: AWS.EC2.Instance.Tags, required: false }
      Tenancy: { type: string, validation: { $valid_values: [ $value, [ dedicated, default ] ] }, required: false }
      UserData: { type: string, required: false }
      Volumes: { type: list, entry_schema: AWS.EC2.Instance.Volumes, default: [], required: false }
    attributes:
      actual_AvailabilityZone: { type: string, metadata: { heat_name: AvailabilityZone } }
      PrivateDnsName: { type: string }
      PrivateIp: { type: string }
      PublicDnsName: { type: string }
      PublicIp: { type: string }
  AWS.EC2.InternetGateway:
    derived_from: Resource
    properties:
      Tags: { type: list, entry_schema: AWS.EC2.InternetGateway.Tags, required: false }
  AWS.EC2.NetworkInterface:
    derived_from: Resource
    properties:
      Description: { type: string, required: false }
      GroupSet: { type: list, required: false }
      PrivateIpAddress: { type: string, required: false }
      SourceDestCheck: { type: boolean, required: false }
      SubnetId: { type: string, metadata: { heat_constraint: neutron.subnet } }
      Tags: { type: list, entry_schema: AWS.EC2.NetworkInterface.Tags, required: false }
    attributes:
      actual_PrivateIpAddress: { type: string, metadata: { heat_name: PrivateIpAddress } }
  AWS.EC2.RouteTable:
    derived_from: Resource
    properties:
      Tags: { type: list, entry_schema: AWS.EC2.RouteTable.Tags, required: false }
      VpcId: { type: string }
  AWS.EC2.SecurityGroup:
    derived_from: Resource
    properties:
      GroupDescription: { type: string }
      SecurityGroupEgress: { type: list, entry_schema: AWS.EC2.SecurityGroup.SecurityGroupEgress, required: false }
      SecurityGroupIngress: { type: list, entry_schema: AWS.EC2.SecurityGroup.SecurityGroupIngress, required: false }
      VpcId: { type: string, required: false }
  AWS.EC2.Subnet:
    derived_from: Resource
    properties:
      AvailabilityZone: { type: string, required: false }
      CidrBlock: { type: string }
      Tags: { type: list, entry_schema: AWS.EC2.Subnet.Tags, required: false }
      VpcId: { type: string }
    attributes:
      actual_AvailabilityZone: { type: string, metadata: { heat_name: AvailabilityZone } }
  AWS.EC2.SubnetRouteTableAssociation:
    derived_from: Resource
    properties:
      RouteTableId: { type: string }
      SubnetId: { type: string, metadata: { heat_constraint: neutron.subnet } }
  AWS.EC2.VPC:
    derived_from: Resource
    properties:
      CidrBlock: { type: string, required: false }
      InstanceTenancy: { type: string, validation: { $valid_values: [ $value, [ default, dedicated ] ] }, default: default, required: false }
      Tags: { type: list, entry_schema: AWS.EC2.VPC.Tags, required: false }
  AWS.EC2.VPCGatewayAttachment:
    derived_from: Resource
    properties:
      InternetGatewayId: { type: string, required: false }
      VpcId: { type: string }
      VpnGatewayId: { type: string, required: false }
  AWS.EC2.Volume:
    derived_from: Resource
    properties:
      AvailabilityZone: { type: string }
      Size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      SnapshotId: { type: string, required: false, metadata: { heat_constraint: cinder.backup } }
      Tags: { type: list, entry_schema: AWS.EC2.Volume.Tags, required: false }
  AWS.EC2.VolumeAttachment:
    derived_from: Resource
    properties:
      Device: { type: string, validation: { $matches: [ $value, "^(?:/dev/vd[b-z])$" ] } }
      InstanceId: { type: string, metadata: { heat_constraint: nova.server } }
      VolumeId: { type: string, metadata: { heat_constraint: cinder.volume } }
  AWS.ElasticLoadBalancing.LoadBalancer:
    derived_from: Resource
    properties:
      AppCookieStickinessPolicy: { type: string, required: false }
      AvailabilityZones: { type: list }
      HealthCheck: { type: AWS.ElasticLoadBalancing.LoadBalancer.HealthCheck, required: false }
      Instances: { type: list, required: false }
      LBCookieStickinessPolicy: { type: string, required: false }
      Listeners: { type: list, entry_schema: AWS.ElasticLoadBalancing.LoadBalancer.Listeners }
      SecurityGroups: { type: list, required: false }
      Subnets: { type: list, required: false }
    attributes:
      CanonicalHostedZoneName: { type: string }
      CanonicalHostedZoneNameID: { type: string }
      DNSName: { type: string }
      SourceSecurityGroup.GroupName: { type: string }
      SourceSecurityGroup.OwnerAlias: { type: string }
  AWS.IAM.AccessKey:
    derived_from: Resource
    properties:
      Serial: { type: integer, required: false }
      Status: { type: string, validation: { $valid_values: [ $value, [ Active, Inactive ] ] }, required: false }
      UserName: { type: string }
    attributes:
      SecretAccessKey: { type: string }
      actual_UserName: { type: string, metadata: { heat_name: UserName } }
  AWS.IAM.User:
    derived_from: Resource
    properties:
      Groups: { type: list, required: false }
      LoginProfile: { type: AWS.IAM.User.LoginProfile, required: false }
      Path: { type: string, required: false }
      Policies: { type: list, required: false }
  AWS.S3.Bucket:
    derived_from: Resource
    properties:
      AccessControl: { type: string, validation: { $valid_values: [ $value, [ Private, PublicRead, PublicReadWrite, AuthenticatedRead, BucketOwnerRead, BucketOwnerFullControl ] ] }, required: false }
      Tags: { type: list, entry_schema: AWS.S3.Bucket.Tags, required: false }
      WebsiteConfiguration: { type: AWS.S3.Bucket.WebsiteConfiguration, required: false }
    attributes:
      DomainName: { type: string }
      WebsiteURL: { type: string }
  OS.Aodh.Alarm:
    derived_from: Resource
    metadata: { heat_status: deprecated }
    properties:
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      comparison_operator: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      evaluation_periods: { type: integer, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      matching_metadata: { type: map, default: {}, required: false }
      meter_name: { type: string }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      period: { type: integer, required: false }
      query: { type: list, entry_schema: OS.Aodh.Alarm.query, required: false }
      repeat_actions: { type: boolean, default: true, required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      statistic: { type: string, validation: { $valid_values: [ $value, [ count, avg, sum, min, max ] ] }, required: false }
      threshold: { type: float }
      time_constraints: { type: list, entry_schema: OS.Aodh.Alarm.time_constraints, default: [], required: false }
  OS.Aodh.CombinationAlarm:
    derived_from: Resource
    metadata: { heat_status: hidden }
  OS.Aodh.CompositeAlarm:
    derived_from: Resource
    properties:
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      composite_rule: { type: OS.Aodh.CompositeAlarm.composite_rule }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      repeat_actions: { type: boolean, default: true, required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      time_constraints: { type: list, entry_schema: OS.Aodh.CompositeAlarm.time_constraints, default: [], required: false }
  OS.Aodh.EventAlarm:
    derived_from: Resource
    properties:
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      event_type: { type: string, default: "*", required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      query: { type: list, entry_schema: OS.Aodh.EventAlarm.query, required: false }
      repeat_actions: { type: boolean, default: true, required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      time_constraints: { type: list, entry_schema: OS.Aodh.EventAlarm.time_constraints, default: [], required: false }
  OS.Aodh.GnocchiAggregationByMetricsAlarm:
    derived_from: Resource
    properties:
      aggregation_method: { type: string, required: false }
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      comparison_operator: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      evaluation_periods: { type: integer, required: false }
      granularity: { type: integer, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      metrics: { type: list }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      repeat_actions: { type: boolean, default: true, required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      threshold: { type: float }
      time_constraints: { type: list, entry_schema: OS.Aodh.GnocchiAggregationByMetricsAlarm.time_constraints, default: [], required: false }
  OS.Aodh.GnocchiAggregationByResourcesAlarm:
    derived_from: Resource
    properties:
      aggregation_method: { type: string, required: false }
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      comparison_operator: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      evaluation_periods: { type: integer, required: false }
      granularity: { type: integer, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      metric: { type: string }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      query: { type: string }
      repeat_actions: { type: boolean, default: true, required: false }
      resource_type: { type: string }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      threshold: { type: float }
      time_constraints: { type: list, entry_schema: OS.Aodh.GnocchiAggregationByResourcesAlarm.time_constraints, default: [], required: false }
  OS.Aodh.GnocchiResourcesAlarm:
    derived_from: Resource
    properties:
      aggregation_method: { type: string, required: false }
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      comparison_operator: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      evaluation_periods: { type: integer, required: false }
      granularity: { type: integer, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      metric: { type: string }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      repeat_actions: { type: boolean, default: true, required: false }
      resource_id: { type: string }
      resource_type: { type: string }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      threshold: { type: float }
      time_constraints: { type: list, entry_schema: OS.Aodh.GnocchiResourcesAlarm.time_constraints, default: [], required: false }
  OS.Aodh.LBMemberHealthAlarm:
    derived_from: Resource
    properties:
      alarm_actions: { type: list, required: false }
      alarm_queues: { type: list, entry_schema: string, default: [], required: false }
      autoscaling_group_id: { type: string }
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      insufficient_data_actions: { type: list, required: false }
      insufficient_data_queues: { type: list, entry_schema: string, default: [], required: false }
      ok_actions: { type: list, required: false }
      ok_queues: { type: list, entry_schema: string, default: [], required: false }
      pool: { type: string }
      repeat_actions: { type: boolean, default: true, required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, moderate, critical ] ] }, default: low, required: false }
      stack: { type: string }
      time_constraints: { type: list, entry_schema: OS.Aodh.LBMemberHealthAlarm.time_constraints, default: [], required: false }
  OS.Barbican.CertificateContainer:
    derived_from: Resource
    properties:
      certificate_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
      intermediates_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
      name: { type: string, required: false }
      private_key_passphrase_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
      private_key_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
    attributes:
      consumers: { type: list }
      container_ref: { type: string }
      secret_refs: { type: map }
      status: { type: string }
  OS.Barbican.GenericContainer:
    derived_from: Resource
    properties:
      name: { type: string, required: false }
      secrets: { type: list, entry_schema: OS.Barbican.GenericContainer.secrets, required: false }
    attributes:
      consumers: { type: list }
      container_ref: { type: string }
      secret_refs: { type: map }
      status: { type: string }
  OS.Barbican.Order:
    derived_from: Resource
    properties:
      algorithm: { type: string, required: false }
      bit_length: { type: integer, required: false }
      ca_id: { type: string, required: false }
      expiration: { type: string, required: false, metadata: { heat_constraint: expiration } }
      mode: { type: string, required: false }
      name: { type: string, required: false }
      pass_phrase: { type: string, required: false }
      payload_content_type: { type: string, required: false }
      profile: { type: string, required: false }
      request_data: { type: string, required: false }
      request_type: { type: string, validation: { $valid_values: [ $value, [ stored-key, simple-cmc, custom ] ] }, required: false }
      source_container_ref: { type: string, required: false, metadata: { heat_constraint: barbican.container } }
      subject_dn: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ key, asymmetric, certificate ] ] } }
    attributes:
      certificate: { type: string }
      container_ref: { type: string }
      intermediates: { type: string }
      order_ref: { type: string }
      private_key: { type: string }
      public_key: { type: string }
      secret_ref: { type: string }
      status: { type: string }
  OS.Barbican.RSAContainer:
    derived_from: Resource
    properties:
      name: { type: string, required: false }
      private_key_passphrase_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
      private_key_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
      public_key_ref: { type: string, required: false, metadata: { heat_constraint: barbican.secret } }
    attributes:
      consumers: { type: list }
      container_ref: { type: string }
      secret_refs: { type: map }
      status: { type: string }
  OS.Barbican.Secret:
    derived_from: Resource
    properties:
      algorithm: { type: string, required: false }
      bit_length: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      expiration: { type: string, required: false, metadata: { heat_constraint: expiration } }
      mode: { type: string, required: false }
      name: { type: string, required: false }
      payload: { type: string, required: false }
      payload_content_encoding: { type: string, validation: { $valid_values: [ $value, [ base64 ] ] }, required: false }
      payload_content_type: { type: string, validation: { $valid_values: [ $value, [ "text/plain", "application/octet-stream" ] ] }, required: false }
      secret_type: { type: string, validation: { $valid_values: [ $value, [ symmetric, public, private, certificate, passphrase, opaque ] ] }, default: opaque, required: false }
    attributes:
      decrypted_payload: { type: string }
      status: { type: string }
  OS.Blazar.Host:
    derived_from: Resource
    properties:
      extra_capability: { type: map, required: false }
      name: { type: string }
    attributes:
      cpu_info: { type: map }
      created_at: { type: string }
      actual_extra_capability: { type: map, metadata: { heat_name: extra_capability } }
      hypervisor_hostname: { type: string }
      hypervisor_type: { type: string }
      hypervisor_version: { type: integer }
      local_gb: { type: integer }
      memory_mb: { type: integer }
      reservable: { type: boolean }
      service_name: { type: string }
      status: { type: string }
      trust_id: { type: string }
      updated_at: { type: string }
      vcpus: { type: integer }
  OS.Blazar.Lease:
    derived_from: Resource
    properties:
      before_end_date: { type: string, validation: { $matches: [ $value, "^(?:\\d{4}-\\d{2}-\\d{2}\\s\\d{2}:\\d{2})$" ] }, required: false }
      end_date: { type: string, validation: { $matches: [ $value, "^(?:\\d{4}-\\d{2}-\\d{2}\\s\\d{2}:\\d{2})$" ] } }
      events: { type: list, entry_schema: OS.Blazar.Lease.events, default: [], required: false }
      name: { type: string }
      reservations: { type: list, entry_schema: OS.Blazar.Lease.reservations }
      start_date: { type: string, validation: { $matches: [ $value, "^(?:\\d{4}-\\d{2}-\\d{2}\\s\\d{2}:\\d{2})$" ] } }
    attributes:
      created_at: { type: string }
      degraded: { type: boolean }
      actual_end_date: { type: string, metadata: { heat_name: end_date } }
      actual_events: { type: list, metadata: { heat_name: events } }
      actual_name: { type: string, metadata: { heat_name: name } }
      project_id: { type: string }
      actual_reservations: { type: list, metadata: { heat_name: reservations } }
      actual_start_date: { type: string, metadata: { heat_name: start_date } }
      status: { type: string }
      trust_id: { type: string }
      updated_at: { type: string }
      user_id: { type: string }
  OS.Cinder.EncryptedVolumeType:
    derived_from: Resource
    properties:
      cipher: { type: string, validation: { $valid_values: [ $value, [ aes-xts-plain64, aes-cbc-essiv ] ] }, required: false }
      control_location: { type: string, validation: { $valid_values: [ $value, [ front-end, back-end ] ] }, default: front-end, required: false }
      key_size: { type: integer, required: false }
      provider: { type: string }
      volume_type: { type: string, metadata: { heat_constraint: cinder.vtype } }
  OS.Cinder.QoSAssociation:
    derived_from: Resource
    properties:
      qos_specs: { type: string, metadata: { heat_constraint: cinder.qos_specs } }
      volume_types: { type: list, entry_schema: string }
  OS.Cinder.QoSSpecs:
    derived_from: Resource
    properties:
      name: { type: string, required: false }
      specs: { type: map }
  OS.Cinder.Quota:
    derived_from: Resource
    properties:
      backup_gigabytes: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      backups: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      gigabytes: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      project: { type: string, metadata: { heat_constraint: keystone.project } }
      snapshots: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      volumes: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
  OS.Cinder.Volume:
    derived_from: Resource
    properties:
      availability_zone: { type: string, required: false }
      backup_id: { type: string, required: false, metadata: { heat_constraint: cinder.backup } }
      description: { type: string, required: false }
      image: { type: string, required: false, metadata: { heat_constraint: glance.image } }
      imageRef: { type: string, required: false, metadata: { heat_status: hidden } }
      metadata: { type: map, default: {}, required: false }
      multiattach: { type: boolean, default: false, required: false, metadata: { heat_status: hidden } }
      name: { type: string, required: false }
      read_only: { type: boolean, required: false }
      scheduler_hints: { type: map, required: false }
      size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      snapshot_id: { type: string, required: false, metadata: { heat_constraint: cinder.snapshot } }
      source_volid: { type: string, required: false, metadata: { heat_constraint: cinder.volume } }
      volume_type: { type: string, required: false, metadata: { heat_constraint: cinder.vtype } }
    attributes:
      attachments: { type: string }
      attachments_list: { type: list }
      actual_availability_zone: { type: string, metadata: { heat_name: availability_zone } }
      bootable: { type: string }
      created_at: { type: string }
      display_description: { type: string }
      display_name: { type: string }
      encrypted: { type: string }
      actual_metadata: { type: string, metadata: { heat_name: metadata } }
      metadata_values: { type: map }
      actual_multiattach: { type: boolean, metadata: { heat_name: multiattach } }
      actual_size: { type: string, metadata: { heat_name: size } }
      actual_snapshot_id: { type: string, metadata: { heat_name: snapshot_id } }
      actual_source_volid: { type: string, metadata: { heat_name: source_volid } }
      status: { type: string }
      actual_volume_type: { type: string, metadata: { heat_name: volume_type } }
  OS.Cinder.VolumeAttachment:
    derived_from: Resource
    properties:
      instance_uuid: { type: string }
      mountpoint: { type: string, required: false }
      volume_id: { type: string, metadata: { heat_constraint: cinder.volume } }
  OS.Cinder.VolumeType:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      is_public: { type: boolean, default: true, required: false }
      metadata: { type: map, required: false }
      name: { type: string }
      projects: { type: list, entry_schema: string, default: [], required: false }
  OS.Designate.Domain:
    derived_from: Resource
    metadata: { heat_status: hidden }
  OS.Designate.Record:
    derived_from: Resource
    metadata: { heat_status: hidden }
  OS.Designate.RecordSet:
    derived_from: Resource
    properties:
      description: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 160 ] }, required: false }
      name: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] }, required: false }
      records: { type: list }
      ttl: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ A, AAAA, CNAME, MX, SRV, TXT, SPF, NS, PTR, SSHFP, SOA ] ] } }
      zone: { type: string, metadata: { heat_constraint: designate.zone } }
  OS.Designate.Zone:
    derived_from: Resource
    properties:
      description: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 160 ] }, required: false }
      email: { type: string, required: false }
      masters: { type: list, required: false, metadata: { heat_status: deprecated } }
      name: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] } }
      primaries: { type: list, required: false }
      ttl: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ PRIMARY, SECONDARY ] ] }, default: PRIMARY, required: false }
    attributes:
      serial: { type: string }
  OS.Glance.Image:
    derived_from: Resource
    metadata: { heat_status: deprecated }
    properties:
      architecture: { type: string, required: false }
      container_format: { type: string, validation: { $valid_values: [ $value, [ ami, ari, aki, bare, ova, ovf ] ] } }
      disk_format: { type: string, validation: { $valid_values: [ $value, [ ami, ari, aki, vhd, vmdk, raw, qcow2, vdi, iso ] ] } }
      extra_properties: { type: map, default: {}, required: false }
      id: { type: string, required: false }
      is_public: { type: boolean, default: false, required: false }
      kernel_id: { type: string, validation: { $matches: [ $value, "^(?:^([0-9a-fA-F]){8}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){12}$)$" ] }, required: false }
      location: { type: string }
      min_disk: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      min_ram: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      name: { type: string, required: false }
      os_distro: { type: string, required: false }
      owner: { type: string, required: false }
      protected: { type: boolean, default: false, required: false }
      ramdisk_id: { type: string, validation: { $matches: [ $value, "^(?:^([0-9a-fA-F]){8}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){12}$)$" ] }, required: false }
      tags: { type: list, required: false }
  OS.Glance.WebImage:
    derived_from: Resource
    properties:
      active: { type: boolean, default: true, required: false }
      architecture: { type: string, required: false }
      container_format: { type: string, validation: { $valid_values: [ $value, [ ami, ari, aki, bare, ovf, ova, docker ] ] } }
      disk_format: { type: string, validation: { $valid_values: [ $value, [ ami, ari, aki, vhd, vhdx, vmdk, raw, qcow2, vdi, iso, ploop ] ] } }
      extra_properties: { type: map, default: {}, required: false }
      id: { type: string, required: false }
      kernel_id: { type: string, validation: { $matches: [ $value, "^(?:^([0-9a-fA-F]){8}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){12}$)$" ] }, required: false }
      location: { type: string }
      members: { type: list, entry_schema: string, required: false }
      min_disk: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      min_ram: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      name: { type: string, required: false }
      os_distro: { type: string, required: false }
      os_version: { type: string, required: false }
      owner: { type: string, required: false }
      protected: { type: boolean, default: false, required: false }
      ramdisk_id: { type: string, validation: { $matches: [ $value, "^(?:^([0-9a-fA-F]){8}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){4}-([0-9a-fA-F]){12}$)$" ] }, required: false }
      tags: { type: list, required: false }
      visibility: { type: string, validation: { $valid_values: [ $value, [ public, private, community, shared ] ] }, default: private, required: false }
  OS.Heat.AccessPolicy:
    derived_from: Resource
    properties:
      AllowedResources: { type: list }
  OS.Heat.AutoScalingGroup:
    derived_from: Resource
    properties:
      cooldown: { type: integer, required: false }
      desired_capacity: { type: integer, required: false }
      max_size: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      min_size: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      resource: { type: map }
      rolling_updates: { type: OS.Heat.AutoScalingGroup.rolling_updates, default: { min_in_service: 0, max_batch_size: 1, pause_time: 0 }, required: false }
    attributes:
      current_size: { type: integer }
      outputs: { type: map }
      outputs_list: { type: list }
      refs: { type: list }
      refs_map: { type: map }
  OS.Heat.CloudConfig:
    derived_from: Resource
    properties:
      cloud_config: { type: map, required: false }
    attributes:
      config: { type: string }
  OS.Heat.Delay:
    derived_from: Resource
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE ], required: false }
      jitter_multiplier: { type: float, validation: { $greater_or_equal: [ $value, 0 ] }, default: 1.0, required: false }
      max_jitter: { type: float, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      min_wait: { type: float, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
  OS.Heat.DeployedServer:
    derived_from: Resource
    properties:
      deployment_swift_data: { type: OS.Heat.DeployedServer.deployment_swift_data, default: {}, required: false }
      metadata: { type: map, required: false, metadata: { heat_status: deprecated } }
      name: { type: string, required: false }
      software_config_transport: { type: string, validation: { $valid_values: [ $value, [ POLL_SERVER_CFN, POLL_SERVER_HEAT, POLL_TEMP_URL, ZAQAR_MESSAGE ] ] }, default: POLL_SERVER_CFN, required: false }
    attributes:
      actual_name: { type: string, metadata: { heat_name: name } }
      os_collect_config: { type: map }
  OS.Heat.HARestarter:
    derived_from: Resource
    metadata: { heat_status: hidden }
  OS.Heat.InstanceGroup:
    derived_from: Resource
    properties:
      AvailabilityZones: { type: list }
      LaunchConfigurationName: { type: string }
      LoadBalancerNames: { type: list, required: false }
      Size: { type: integer }
      Tags: { type: list, entry_schema: OS.Heat.InstanceGroup.Tags, required: false }
    attributes:
      InstanceList: { type: string }
  OS.Heat.MultipartMime:
    derived_from: Resource
    properties:
      group: { type: string, default: "Heat::Ungrouped", required: false }
      parts: { type: list, entry_schema: OS.Heat.MultipartMime.parts, default: [], required: false }
    attributes:
      config: { type: string }
  OS.Heat.None:
    derived_from: Resource
  OS.Heat.RandomString:
    derived_from: Resource
    properties:
      character_classes: { type: list, entry_schema: OS.Heat.RandomString.character_classes, default: [ { class: lettersdigits, min: 1 } ], required: false }
      character_sequences: { type: list, entry_schema: OS.Heat.RandomString.character_sequences, required: false }
      length: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 512 ] } ] }, default: 32, required: false }
      salt: { type: string, required: false }
      sequence: { type: string, validation: { $valid_values: [ $value, [ lettersdigits, letters, lowercase, uppercase, digits, hexdigits, octdigits ] ] }, required: false, metadata: { heat_status: hidden } }
    attributes:
      value: { type: string }
  OS.Heat.ResourceChain:
    derived_from: Resource
    properties:
      concurrent: { type: boolean, default: false, required: false }
      resource_properties: { type: map, required: false }
      resources: { type: list }
    attributes:
      attributes: { type: map }
      refs: { type: list }
  OS.Heat.ResourceGroup:
    derived_from: Resource
    properties:
      count: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 1, required: false }
      index_var: { type: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 3 ] }, default: "%index%", required: false }
      removal_policies: { type: list, entry_schema: OS.Heat.ResourceGroup.removal_policies, default: [], required: false }
      removal_policies_mode: { type: string, validation: { $valid_values: [ $value, [ append, update ] ] }, default: append, required: false }
      resource_def: { type: OS.Heat.ResourceGroup.resource_def }
    attributes:
      attributes: { type: map }
      refs: { type: list }
      refs_map: { type: map }
      removed_rsrc_list: { type: list }
  OS.Heat.ScalingPolicy:
    derived_from: Resource
    properties:
      adjustment_type: { type: string, validation: { $valid_values: [ $value, [ change_in_capacity, exact_capacity, percent_change_in_capacity ] ] } }
      auto_scaling_group_id: { type: string }
      cooldown: { type: float, required: false }
      min_adjustment_step: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      scaling_adjustment: { type: float }
    attributes:
      alarm_url: { type: string }
      signal_url: { type: string }
  OS.Heat.SoftwareComponent:
    derived_from: Resource
    properties:
      configs: { type: list, entry_schema: OS.Heat.SoftwareComponent.configs, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      inputs: { type: list, entry_schema: OS.Heat.SoftwareComponent.inputs, required: false }
      options: { type: map, required: false }
      outputs: { type: list, entry_schema: OS.Heat.SoftwareComponent.outputs, required: false }
    attributes:
      config: { type: string }
  OS.Heat.SoftwareConfig:
    derived_from: Resource
    properties:
      config: { type: string, required: false }
      group: { type: string, default: "Heat::Ungrouped", required: false }
      inputs: { type: list, entry_schema: OS.Heat.SoftwareConfig.inputs, required: false }
      options: { type: map, required: false }
      outputs: { type: list, entry_schema: OS.Heat.SoftwareConfig.outputs, required: false }
    attributes:
      actual_config: { type: string, metadata: { heat_name: config } }
  OS.Heat.SoftwareDeployment:
    derived_from: Resource
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_values: { type: map, required: false }
      name: { type: string, required: false }
      server: { type: string }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_code: { type: string }
      deploy_stderr: { type: string }
      deploy_stdout: { type: string }
  OS.Heat.SoftwareDeploymentGroup:
    derived_from: Resource
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_values: { type: map, required: false }
      name: { type: string, required: false }
      servers: { type: map }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_codes: { type: map }
      deploy_stderrs: { type: map }
      deploy_stdouts: { type: map }
  OS.Heat.SoftwareDeployments:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_values: { type: map, required: false }
      name: { type: string, required: false }
      servers: { type: map }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_codes: { type: map }
      deploy_stderrs: { type: map }
      deploy_stdouts: { type: map }
  OS.Heat.Stack:
    derived_from: Resource
    properties:
      context: { type: OS.Heat.Stack.context, required: false }
      parameters: { type: map, default: {}, required: false }
      template: { type: string }
      timeout: { type: integer, required: false }
    attributes:
      outputs: { type: map }
      stack_name: { type: string }
  OS.Heat.StructuredConfig:
    derived_from: Resource
    properties:
      config: { type: map, required: false }
      group: { type: string, default: "Heat::Ungrouped", required: false }
      inputs: { type: list, entry_schema: OS.Heat.StructuredConfig.inputs, required: false }
      options: { type: map, required: false }
      outputs: { type: list, entry_schema: OS.Heat.StructuredConfig.outputs, required: false }
    attributes:
      actual_config: { type: string, metadata: { heat_name: config } }
  OS.Heat.StructuredDeployment:
    derived_from: Resource
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_key: { type: string, default: get_input, required: false }
      input_values: { type: map, required: false }
      input_values_validate: { type: string, validation: { $valid_values: [ $value, [ LAX, STRICT ] ] }, default: LAX, required: false }
      name: { type: string, required: false }
      server: { type: string }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_code: { type: string }
      deploy_stderr: { type: string }
      deploy_stdout: { type: string }
  OS.Heat.StructuredDeploymentGroup:
    derived_from: Resource
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_key: { type: string, default: get_input, required: false }
      input_values: { type: map, required: false }
      input_values_validate: { type: string, validation: { $valid_values: [ $value, [ LAX, STRICT ] ] }, default: LAX, required: false }
      name: { type: string, required: false }
      servers: { type: map }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_codes: { type: map }
      deploy_stderrs: { type: map }
      deploy_stdouts: { type: map }
  OS.Heat.StructuredDeployments:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      actions: { type: list, validation: { $has_all_entries: [ [ CREATE, UPDATE, DELETE, SUSPEND, RESUME ], $value ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      input_key: { type: string, default: get_input, required: false }
      input_values: { type: map, required: false }
      input_values_validate: { type: string, validation: { $valid_values: [ $value, [ LAX, STRICT ] ] }, default: LAX, required: false }
      name: { type: string, required: false }
      servers: { type: map }
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL ] ] }, default: CFN_SIGNAL, required: false }
    attributes:
      deploy_status_codes: { type: map }
      deploy_stderrs: { type: map }
      deploy_stdouts: { type: map }
  OS.Heat.SwiftSignal:
    derived_from: Resource
    properties:
      count: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 1000 ] } ] }, default: 1, required: false }
      handle: { type: string }
      timeout: { type: float, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 43200 ] } ] } }
    attributes:
      data: { type: string }
  OS.Heat.SwiftSignalHandle:
    derived_from: Resource
    attributes:
      curl_cli: { type: string }
      endpoint: { type: string }
      token: { type: string }
  OS.Heat.TestResource:
    derived_from: Resource
    properties:
      action_wait_secs: { type: OS.Heat.TestResource.action_wait_secs, required: false }
      attr_wait_secs: { type: float, default: 0, required: false }
      client_name: { type: string, default: "", required: false }
      constraint_prop_secs: { type: float, default: 0, required: false, metadata: { heat_constraint: test_constr } }
      entity_name: { type: string, default: "", required: false }
      fail: { type: boolean, default: false, required: false }
      update_replace: { type: boolean, default: false, required: false }
      update_replace_value: { type: string, required: false }
      value: { type: string, default: test_string, required: false }
      wait_secs: { type: float, default: 0, required: false }
    attributes:
      output: { type: string, metadata: { heat_any: true } }
  OS.Heat.UpdateWaitConditionHandle:
    derived_from: Resource
  OS.Heat.Value:
    derived_from: Resource
    properties:
      type: { type: string, validation: { $valid_values: [ $value, [ string, number, comma_delimited_list, json, boolean ] ] }, required: false }
      value: { type: string, metadata: { heat_any: true } }
    attributes:
      actual_value: { type: string, metadata: { heat_any: true, heat_name: value } }
  OS.Heat.WaitCondition:
    derived_from: Resource
    properties:
      count: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, default: 1, required: false }
      handle: { type: string }
      timeout: { type: float, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 43200 ] } ] } }
    attributes:
      data: { type: string }
  OS.Heat.WaitConditionHandle:
    derived_from: Resource
    properties:
      signal_transport: { type: string, validation: { $valid_values: [ $value, [ CFN_SIGNAL, TEMP_URL_SIGNAL, HEAT_SIGNAL, NO_SIGNAL, ZAQAR_SIGNAL, TOKEN_SIGNAL ] ] }, default: TOKEN_SIGNAL, required: false }
    attributes:
      curl_cli: { type: string }
      endpoint: { type: string }
      signal: { type: string }
      token: { type: string }
  OS.Ironic.Port:
    derived_from: Resource
    properties:
      address: { type: string }
      extra: { type: map, required: false }
      is_smartnic: { type: boolean, required: false }
      local_link_connection: { type: map, required: false }
      node: { type: string, metadata: { heat_constraint: ironic.node } }
      physical_network: { type: string, required: false }
      portgroup: { type: string, required: false, metadata: { heat_constraint: ironic.portgroup } }
      pxe_enabled: { type: boolean, required: false }
    attributes:
      actual_address: { type: string, metadata: { heat_name: address } }
      actual_extra: { type: map, metadata: { heat_name: extra } }
      internal_info: { type: map }
      actual_is_smartnic: { type: boolean, metadata: { heat_name: is_smartnic } }
      actual_local_link_connection: { type: map, metadata: { heat_name: local_link_connection } }
      node_uuid: { type: string }
      actual_physical_network: { type: string, metadata: { heat_name: physical_network } }
      portgroup_uuid: { type: string }
      actual_pxe_enabled: { type: boolean, metadata: { heat_name: pxe_enabled } }
  OS.Keystone.Domain:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
  OS.Keystone.Endpoint:
    derived_from: Resource
    properties:
      enabled: { type: boolean, default: true, required: false }
      interface: { type: string, validation: { $valid_values: [ $value, [ public, internal, admin ] ] } }
      name: { type: string, required: false }
      region: { type: string, required: false, metadata: { heat_constraint: keystone.region } }
      service: { type: string, metadata: { heat_constraint: keystone.service } }
      url: { type: string }
  OS.Keystone.Group:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      domain: { type: string, default: default, required: false, metadata: { heat_constraint: keystone.domain } }
      name: { type: string, required: false }
      roles: { type: list, entry_schema: OS.Keystone.Group.roles, required: false }
  OS.Keystone.GroupRoleAssignment:
    derived_from: Resource
    properties:
      group: { type: string, metadata: { heat_constraint: keystone.group } }
      roles: { type: list, entry_schema: OS.Keystone.GroupRoleAssignment.roles, required: false }
  OS.Keystone.Project:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      domain: { type: string, default: default, required: false, metadata: { heat_constraint: keystone.domain } }
      enabled: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
      parent: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      tags: { type: list, default: [], required: false }
    attributes:
      domain_id: { type: string }
      actual_enabled: { type: boolean, metadata: { heat_name: enabled } }
      is_domain: { type: boolean }
      actual_name: { type: string, metadata: { heat_name: name } }
      parent_id: { type: string }
  OS.Keystone.Region:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      id: { type: string, required: false }
      parent_region: { type: string, required: false, metadata: { heat_constraint: keystone.region } }
  OS.Keystone.Role:
    derived_from: Resource
    properties:
      domain: { type: string, required: false, metadata: { heat_constraint: keystone.domain } }
      name: { type: string, required: false }
  OS.Keystone.Service:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
      type: { type: string }
  OS.Keystone.User:
    derived_from: Resource
    properties:
      default_project: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      description: { type: string, default: "", required: false }
      domain: { type: string, default: default, required: false, metadata: { heat_constraint: keystone.domain } }
      email: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      groups: { type: list, entry_schema: string, required: false }
      name: { type: string, required: false }
      password: { type: string, required: false }
      roles: { type: list, entry_schema: OS.Keystone.User.roles, required: false }
    attributes:
      default_project_id: { type: string }
      domain_id: { type: string }
      actual_enabled: { type: boolean, metadata: { heat_name: enabled } }
      actual_name: { type: string, metadata: { heat_name: name } }
      password_expires_at: { type: string }
  OS.Keystone.UserRoleAssignment:
    derived_from: Resource
    properties:
      roles: { type: list, entry_schema: OS.Keystone.UserRoleAssignment.roles, required: false }
      user: { type: string, metadata: { heat_constraint: keystone.user } }
  OS.Magnum.Bay:
    derived_from: Resource
    metadata: { heat_status: hidden }
  OS.Magnum.BayModel:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      coe: { type: string, validation: { $valid_values: [ $value, [ kubernetes, swarm, mesos ] ] } }
      dns_nameserver: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      docker_storage_driver: { type: string, validation: { $valid_values: [ $value, [ devicemapper, overlay ] ] }, default: devicemapper, required: false }
      docker_volume_size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      external_network: { type: string, metadata: { heat_constraint: neutron.network } }
      fixed_network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      fixed_subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      flavor: { type: string, required: false, metadata: { heat_constraint: nova.flavor } }
      floating_ip_enabled: { type: boolean, default: true, required: false }
      http_proxy: { type: string, required: false }
      https_proxy: { type: string, required: false }
      image: { type: string, metadata: { heat_constraint: glance.image } }
      keypair: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      labels: { type: map, required: false }
      master_flavor: { type: string, required: false, metadata: { heat_constraint: nova.flavor } }
      master_lb_enabled: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
      network_driver: { type: string, required: false }
      no_proxy: { type: string, required: false }
      public: { type: boolean, default: false, required: false }
      registry_enabled: { type: boolean, default: false, required: false }
      server_type: { type: string, validation: { $valid_values: [ $value, [ vm, bm ] ] }, default: vm, required: false }
      tls_disabled: { type: boolean, default: false, required: false }
      volume_driver: { type: string, validation: { $valid_values: [ $value, [ cinder, rexray ] ] }, required: false }
  OS.Magnum.Cluster:
    derived_from: Resource
    properties:
      cluster_template: { type: string, metadata: { heat_constraint: magnum.cluster_template } }
      create_timeout: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 60, required: false }
      discovery_url: { type: string, required: false }
      keypair: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      master_count: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, default: 1, required: false }
      name: { type: string, required: false }
      node_count: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, default: 1, required: false }
    attributes:
      api_address: { type: string }
      cluster_template_id: { type: string }
      coe_version: { type: string }
      container_version: { type: string }
      actual_create_timeout: { type: integer, metadata: { heat_name: create_timeout } }
      actual_discovery_url: { type: string, metadata: { heat_name: discovery_url } }
      actual_keypair: { type: string, metadata: { heat_name: keypair } }
      master_addresses: { type: list }
      actual_master_count: { type: integer, metadata: { heat_name: master_count } }
      actual_name: { type: string, metadata: { heat_name: name } }
      node_addresses: { type: list }
      actual_node_count: { type: integer, metadata: { heat_name: node_count } }
      stack_id: { type: string }
      status: { type: string }
      status_reason: { type: string }
  OS.Magnum.ClusterTemplate:
    derived_from: Resource
    properties:
      coe: { type: string, validation: { $valid_values: [ $value, [ kubernetes, swarm, mesos ] ] } }
      dns_nameserver: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      docker_storage_driver: { type: string, validation: { $valid_values: [ $value, [ devicemapper, overlay ] ] }, default: devicemapper, required: false }
      docker_volume_size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      external_network: { type: string, metadata: { heat_constraint: neutron.network } }
      fixed_network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      fixed_subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      flavor: { type: string, required: false, metadata: { heat_constraint: nova.flavor } }
      floating_ip_enabled: { type: boolean, default: true, required: false }
      http_proxy: { type: string, required: false }
      https_proxy: { type: string, required: false }
      image: { type: string, metadata: { heat_constraint: glance.image } }
      keypair: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      labels: { type: map, required: false }
      master_flavor: { type: string, required: false, metadata: { heat_constraint: nova.flavor } }
      master_lb_enabled: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
      network_driver: { type: string, required: false }
      no_proxy: { type: string, required: false }
      public: { type: boolean, default: false, required: false }
      registry_enabled: { type: boolean, default: false, required: false }
      server_type: { type: string, validation: { $valid_values: [ $value, [ vm, bm ] ] }, default: vm, required: false }
      tls_disabled: { type: boolean, default: false, required: false }
      volume_driver: { type: string, validation: { $valid_values: [ $value, [ cinder, rexray ] ] }, required: false }
  OS.Manila.SecurityService:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      dns_ip: { type: string, required: false }
      domain: { type: string, required: false }
      name: { type: string, required: false }
      password: { type: string, required: false }
      server: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ ldap, kerberos, active_directory ] ] } }
      user: { type: string, required: false }
  OS.Manila.Share:
    derived_from: Resource
    properties:
      access_rules: { type: list, entry_schema: OS.Manila.Share.access_rules, default: [], required: false }
      description: { type: string, required: false }
      is_public: { type: boolean, default: false, required: false }
      metadata: { type: map, required: false }
      name: { type: string, required: false }
      share_network: { type: string, required: false, metadata: { heat_constraint: manila.share_network } }
      share_protocol: { type: string, validation: { $valid_values: [ $value, [ NFS, CIFS, GlusterFS, HDFS, CEPHFS ] ] } }
      share_type: { type: string, required: false, metadata: { heat_constraint: manila.share_type } }
      size: { type: integer }
      snapshot: { type: string, required: false, metadata: { heat_constraint: manila.share_snapshot } }
    attributes:
      availability_zone: { type: string }
      created_at: { type: string }
      export_locations: { type: list }
      host: { type: string }
      project_id: { type: string }
      share_server_id: { type: string }
      status: { type: string }
  OS.Manila.ShareNetwork:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      neutron_network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      neutron_subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      nova_network: { type: string, required: false }
      security_services: { type: list, entry_schema: string, default: [], required: false }
    attributes:
      cidr: { type: string }
      ip_version: { type: string }
      network_type: { type: string }
      segmentation_id: { type: string }
  OS.Manila.ShareType:
    derived_from: Resource
    properties:
      driver_handles_share_servers: { type: boolean }
      extra_specs: { type: map, required: false }
      is_public: { type: boolean, default: true, required: false }
      name: { type: string }
      snapshot_support: { type: boolean, default: true, required: false }
  OS.Mistral.CronTrigger:
    derived_from: Resource
    properties:
      count: { type: integer, required: false }
      first_time: { type: string, required: false }
      name: { type: string, required: false }
      pattern: { type: string, required: false, metadata: { heat_constraint: cron_expression } }
      workflow: { type: OS.Mistral.CronTrigger.workflow }
    attributes:
      next_execution_time: { type: string }
      remaining_executions: { type: integer }
  OS.Mistral.ExternalResource:
    derived_from: Resource
    properties:
      actions: { type: OS.Mistral.ExternalResource.actions }
      always_update: { type: boolean, default: false, required: false }
      description: { type: string, default: "Heat managed", required: false }
      input: { type: map, default: {}, required: false }
      replace_on_change_inputs: { type: list, default: [], required: false }
    attributes:
      output: { type: map }
  OS.Mistral.Workflow:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      input: { type: map, required: false }
      name: { type: string, required: false }
      output: { type: map, required: false }
      params: { type: map, required: false }
      tags: { type: list, required: false }
      task_defaults: { type: OS.Mistral.Workflow.task_defaults, required: false }
      tasks: { type: list, entry_schema: OS.Mistral.Workflow.tasks, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      type: { type: string, validation: { $valid_values: [ $value, [ direct, reverse ] ] } }
      use_request_body_as_input: { type: boolean, required: false }
    attributes:
      alarm_url: { type: string }
      data: { type: map }
      executions: { type: list }
  OS.Monasca.AlarmDefinition:
    derived_from: Resource
    properties:
      actions_enabled: { type: boolean, default: true, required: false }
      alarm_actions: { type: list, entry_schema: string, default: [], required: false }
      description: { type: string, required: false }
      expression: { type: string }
      match_by: { type: list, default: [], required: false }
      name: { type: string, required: false }
      ok_actions: { type: list, entry_schema: string, default: [], required: false }
      severity: { type: string, validation: { $valid_values: [ $value, [ low, medium, high, critical ] ] }, default: low, required: false }
      undetermined_actions: { type: list, entry_schema: string, default: [], required: false }
  OS.Monasca.Notification:
    derived_from: Resource
    properties:
      address: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 512 ] } }
      name: { type: string, required: false }
      period: { type: integer, validation: { $valid_values: [ $value, [ 0, 60 ] ] }, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ email, webhook, pagerduty ] ] } }
  OS.Neutron.AddressScope:
    derived_from: Resource
    properties:
      ip_version: { type: integer, validation: { $valid_values: [ $value, [ 4, 6 ] ] }, default: 4, required: false }
      name: { type: string, required: false }
      shared: { type: boolean, default: false, required: false }
      tenant_id: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
  OS.Neutron.ExtraRoute:
    derived_from: Resource
    metadata: { heat_status: unsupported }
    properties:
      destination: { type: string }
      nexthop: { type: string }
      router_id: { type: string, metadata: { heat_constraint: neutron.router } }
  OS.Neutron.ExtraRouteSet:
    derived_from: Resource
    properties:
      router: { type: string, metadata: { heat_constraint: neutron.router } }
      routes: { type: list, entry_schema: OS.Neutron.ExtraRouteSet.routes, default: [], required: false }
  OS.Neutron.Firewall:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      firewall_policy_id: { type: string }
      name: { type: string, required: false }
      shared: { type: boolean, required: false, metadata: { heat_status: unsupported } }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_firewall_policy_id: { type: string, metadata: { heat_name: firewall_policy_id } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_shared: { type: string, metadata: { heat_name: shared } }
      status: { type: string }
      tenant_id: { type: string }
  OS.Neutron.FirewallPolicy:
    derived_from: Resource
    properties:
      audited: { type: boolean, default: false, required: false }
      description: { type: string, required: false }
      firewall_rules: { type: list, required: false }
      name: { type: string, required: false }
      shared: { type: boolean, default: false, required: false }
    attributes:
      actual_audited: { type: string, metadata: { heat_name: audited } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_firewall_rules: { type: list, metadata: { heat_name: firewall_rules } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_shared: { type: string, metadata: { heat_name: shared } }
      tenant_id: { type: string }
  OS.Neutron.FirewallRule:
    derived_from: Resource
    properties:
      action: { type: string, validation: { $valid_values: [ $value, [ allow, deny ] ] }, default: deny, required: false }
      description: { type: string, required: false }
      destination_ip_address: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      destination_port: { type: string, required: false }
      enabled: { type: boolean, default: true, required: false }
      ip_version: { type: string, validation: { $valid_values: [ $value, [ "4", "6" ] ] }, default: "4", required: false }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ tcp, udp, icmp, any ] ] }, default: any, required: false }
      shared: { type: boolean, default: false, required: false }
      source_ip_address: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      source_port: { type: string, required: false }
    attributes:
      actual_action: { type: string, metadata: { heat_name: action } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_destination_ip_address: { type: string, metadata: { heat_name: destination_ip_address } }
      actual_destination_port: { type: string, metadata: { heat_name: destination_port } }
      actual_enabled: { type: string, metadata: { heat_name: enabled } }
      firewall_policy_id: { type: string }
      actual_ip_version: { type: string, metadata: { heat_name: ip_version } }
      actual_name: { type: string, metadata: { heat_name: name } }
      position: { type: string }
      actual_protocol: { type: string, metadata: { heat_name: protocol } }
      actual_shared: { type: string, metadata: { heat_name: shared } }
      actual_source_ip_address: { type: string, metadata: { heat_name: source_ip_address } }
      actual_source_port: { type: string, metadata: { heat_name: source_port } }
      tenant_id: { type: string }
  OS.Neutron.FloatingIP:
    derived_from: Resource
    properties:
      dns_domain: { type: string, required: false, metadata: { heat_constraint: dns_domain } }
      dns_name: { type: string, required: false, metadata: { heat_constraint: rel_dns_name } }
      fixed_ip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      floating_ip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      floating_network: { type: string, metadata: { heat_constraint: neutron.network } }
      floating_network_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
      floating_subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      port_id: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_fixed_ip_address: { type: string, metadata: { heat_name: fixed_ip_address } }
      actual_floating_ip_address: { type: string, metadata: { heat_name: floating_ip_address } }
      actual_floating_network_id: { type: string, metadata: { heat_name: floating_network_id } }
      actual_port_id: { type: string, metadata: { heat_name: port_id } }
      router_id: { type: string }
      tenant_id: { type: string }
  OS.Neutron.FloatingIPAssociation:
    derived_from: Resource
    properties:
      fixed_ip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      floatingip_id: { type: string }
      port_id: { type: string, metadata: { heat_constraint: neutron.port } }
  OS.Neutron.FloatingIPPortForward:
    derived_from: Resource
    properties:
      external_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      floating_ip: { type: string }
      internal_ip_address: { type: string, metadata: { heat_constraint: ip_addr } }
      internal_port: { type: string, metadata: { heat_constraint: neutron.port } }
      internal_port_number: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ tcp, udp, icmp, icmp6, sctp, dccp ] ] } }
  OS.Neutron.FlowClassifier:
    derived_from: Resource
    metadata: { heat_status: unsupported }
    properties:
      description: { type: string, required: false }
      destination_ip_prefix: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      destination_port_range_max: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      destination_port_range_min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      ethertype: { type: string, validation: { $valid_values: [ $value, [ IPv4, IPv6 ] ] }, default: IPv4, required: false }
      l7_parameters: { type: map, required: false, metadata: { heat_status: unsupported } }
      logical_destination_port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
      logical_source_port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ tcp, udp, icmp ] ] }, required: false }
      source_ip_prefix: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      source_port_range_max: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      source_port_range_min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
  OS.Neutron.HealthMonitor:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      delay: { type: integer }
      expected_codes: { type: string, required: false }
      http_method: { type: string, required: false }
      max_retries: { type: integer }
      timeout: { type: integer }
      type: { type: string, validation: { $valid_values: [ $value, [ PING, TCP, HTTP, HTTPS ] ] } }
      url_path: { type: string, required: false }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_delay: { type: string, metadata: { heat_name: delay } }
      actual_expected_codes: { type: list, metadata: { heat_name: expected_codes } }
      actual_http_method: { type: string, metadata: { heat_name: http_method } }
      actual_max_retries: { type: string, metadata: { heat_name: max_retries } }
      tenant_id: { type: string }
      actual_timeout: { type: string, metadata: { heat_name: timeout } }
      actual_type: { type: string, metadata: { heat_name: type } }
      actual_url_path: { type: string, metadata: { heat_name: url_path } }
  OS.Neutron.IKEPolicy:
    derived_from: Resource
    properties:
      auth_algorithm: { type: string, validation: { $valid_values: [ $value, [ sha1, sha256, sha384, sha512 ] ] }, default: sha1, required: false }
      description: { type: string, required: false }
      encryption_algorithm: { type: string, validation: { $valid_values: [ $value, [ "3des", aes-128, aes-192, aes-256 ] ] }, default: aes-128, required: false }
      ike_version: { type: string, validation: { $valid_values: [ $value, [ v1, v2 ] ] }, default: v1, required: false }
      lifetime: { type: OS.Neutron.IKEPolicy.lifetime, required: false }
      name: { type: string, required: false }
      pfs: { type: string, validation: { $valid_values: [ $value, [ group2, group5, group14 ] ] }, default: group5, required: false }
      phase1_negotiation_mode: { type: string, validation: { $valid_values: [ $value, [ main ] ] }, default: main, required: false }
    attributes:
      actual_auth_algorithm: { type: string, metadata: { heat_name: auth_algorithm } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_encryption_algorithm: { type: string, metadata: { heat_name: encryption_algorithm } }
      actual_ike_version: { type: string, metadata: { heat_name: ike_version } }
      actual_lifetime: { type: map, metadata: { heat_name: lifetime } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_pfs: { type: string, metadata: { heat_name: pfs } }
      actual_phase1_negotiation_mode: { type: string, metadata: { heat_name: phase1_negotiation_mode } }
      tenant_id: { type: string }
  OS.Neutron.IPsecPolicy:
    derived_from: Resource
    properties:
      auth_algorithm: { type: string, validation: { $valid_values: [ $value, [ sha1 ] ] }, default: sha1, required: false }
      description: { type: string, required: false }
      encapsulation_mode: { type: string, validation: { $valid_values: [ $value, [ tunnel, transport ] ] }, default: tunnel, required: false }
      encryption_algorithm: { type: string, validation: { $valid_values: [ $value, [ "3des", aes-128, aes-192, aes-256 ] ] }, default: aes-128, required: false }
      lifetime: { type: OS.Neutron.IPsecPolicy.lifetime, required: false }
      name: { type: string, required: false }
      pfs: { type: string, validation: { $valid_values: [ $value, [ group2, group5, group14 ] ] }, default: group5, required: false }
      transform_protocol: { type: string, validation: { $valid_values: [ $value, [ esp, ah, ah-esp ] ] }, default: esp, required: false }
    attributes:
      actual_auth_algorithm: { type: string, metadata: { heat_name: auth_algorithm } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_encapsulation_mode: { type: string, metadata: { heat_name: encapsulation_mode } }
      actual_encryption_algorithm: { type: string, metadata: { heat_name: encryption_algorithm } }
      actual_lifetime: { type: map, metadata: { heat_name: lifetime } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_pfs: { type: string, metadata: { heat_name: pfs } }
      tenant_id: { type: string }
      actual_transform_protocol: { type: string, metadata: { heat_name: transform_protocol } }
  OS.Neutron.IPsecSiteConnection:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      dpd: { type: OS.Neutron.IPsecSiteConnection.dpd, required: false }
      ikepolicy_id: { type: string }
      initiator: { type: string, validation: { $valid_values: [ $value, [ bi-directional, response-only ] ] }, default: bi-directional, required: false }
      ipsecpolicy_id: { type: string }
      mtu: { type: integer, default: 1500, required: false }
      name: { type: string, required: false }
      peer_address: { type: string }
      peer_cidrs: { type: list, entry_schema: string }
      peer_id: { type: string }
      psk: { type: string }
      vpnservice_id: { type: string }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      auth_mode: { type: string }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_dpd: { type: map, metadata: { heat_name: dpd } }
      actual_ikepolicy_id: { type: string, metadata: { heat_name: ikepolicy_id } }
      actual_initiator: { type: string, metadata: { heat_name: initiator } }
      actual_ipsecpolicy_id: { type: string, metadata: { heat_name: ipsecpolicy_id } }
      actual_mtu: { type: string, metadata: { heat_name: mtu } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_peer_address: { type: string, metadata: { heat_name: peer_address } }
      actual_peer_cidrs: { type: list, metadata: { heat_name: peer_cidrs } }
      actual_peer_id: { type: string, metadata: { heat_name: peer_id } }
      actual_psk: { type: string, metadata: { heat_name: psk } }
      route_mode: { type: string }
      status: { type: string }
      tenant_id: { type: string }
      actual_vpnservice_id: { type: string, metadata: { heat_name: vpnservice_id } }
  OS.Neutron.L2Gateway:
    derived_from: Resource
    properties:
      devices: { type: list, entry_schema: OS.Neutron.L2Gateway.devices }
      name: { type: string }
  OS.Neutron.L2GatewayConnection:
    derived_from: Resource
    properties:
      l2_gateway_id: { type: string }
      network_id: { type: string, metadata: { heat_constraint: neutron.network } }
      segmentation_id: { type: string, required: false }
  OS.Neutron.LBaaS.HealthMonitor:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      delay: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      expected_codes: { type: string, default: "200", required: false }
      http_method: { type: string, validation: { $valid_values: [ $value, [ GET, HEAD, POST, PUT, DELETE, TRACE, OPTIONS, CONNECT, PATCH ] ] }, default: GET, required: false }
      max_retries: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 10 ] } ] } }
      pool: { type: string, metadata: { heat_constraint: neutron.lbaas.pool } }
      tenant_id: { type: string, required: false }
      timeout: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      type: { type: string, validation: { $valid_values: [ $value, [ PING, TCP, HTTP, HTTPS ] ] } }
      url_path: { type: string, default: "/", required: false }
    attributes:
      pools: { type: list }
  OS.Neutron.LBaaS.L7Policy:
    derived_from: Resource
    properties:
      action: { type: string, validation: { $valid_values: [ $value, [ REJECT, REDIRECT_TO_POOL, REDIRECT_TO_URL ] ] } }
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      listener: { type: string, metadata: { heat_constraint: neutron.lbaas.listener } }
      name: { type: string, required: false }
      position: { type: float, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      redirect_pool: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.pool } }
      redirect_url: { type: string, required: false }
    attributes:
      rules: { type: list }
  OS.Neutron.LBaaS.L7Rule:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      compare_type: { type: string, validation: { $valid_values: [ $value, [ REGEX, STARTS_WITH, ENDS_WITH, CONTAINS, EQUAL_TO ] ] } }
      invert: { type: boolean, default: false, required: false }
      key: { type: string, required: false }
      l7policy: { type: string }
      type: { type: string, validation: { $valid_values: [ $value, [ HOST_NAME, PATH, FILE_TYPE, HEADER, COOKIE ] ] } }
      value: { type: string }
  OS.Neutron.LBaaS.Listener:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      connection_limit: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, default: -1, required: false }
      default_pool: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.pool } }
      default_tls_container_ref: { type: string, required: false }
      description: { type: string, default: "", required: false }
      loadbalancer: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.loadbalancer } }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP, HTTPS, TERMINATED_HTTPS ] ] } }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      sni_container_refs: { type: list, required: false }
      tenant_id: { type: string, required: false }
    attributes:
      default_pool_id: { type: string }
      loadbalancers: { type: list }
  OS.Neutron.LBaaS.LoadBalancer:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, default: "", required: false }
      name: { type: string, required: false }
      provider: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.provider } }
      tenant_id: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      vip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      vip_subnet: { type: string, metadata: { heat_constraint: neutron.subnet } }
    attributes:
      pools: { type: list }
      actual_vip_address: { type: string, metadata: { heat_name: vip_address } }
      vip_port_id: { type: string }
      vip_subnet_id: { type: string }
  OS.Neutron.LBaaS.Pool:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, default: "", required: false }
      lb_algorithm: { type: string, validation: { $valid_values: [ $value, [ ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP ] ] } }
      listener: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.listener } }
      loadbalancer: { type: string, required: false, metadata: { heat_constraint: neutron.lbaas.loadbalancer } }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP, HTTPS ] ] } }
      session_persistence: { type: OS.Neutron.LBaaS.Pool.session_persistence, required: false }
    attributes:
      healthmonitor_id: { type: string }
      listeners: { type: string }
      members: { type: list }
  OS.Neutron.LBaaS.PoolMember:
    derived_from: Resource
    properties:
      address: { type: string, metadata: { heat_constraint: ip_addr } }
      admin_state_up: { type: boolean, default: true, required: false }
      pool: { type: string, metadata: { heat_constraint: neutron.lbaas.pool } }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      subnet: { type: string, metadata: { heat_constraint: neutron.subnet } }
      weight: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 256 ] } ] }, default: 1, required: false }
    attributes:
      actual_address: { type: string, metadata: { heat_name: address } }
      pool_id: { type: string }
  OS.Neutron.LoadBalancer:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      members: { type: list, required: false }
      pool_id: { type: string }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
  OS.Neutron.MeteringLabel:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      shared: { type: boolean, default: false, required: false }
    attributes:
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_shared: { type: string, metadata: { heat_name: shared } }
  OS.Neutron.MeteringRule:
    derived_from: Resource
    properties:
      direction: { type: string, validation: { $valid_values: [ $value, [ ingress, egress ] ] }, default: ingress, required: false }
      excluded: { type: boolean, default: false, required: false }
      metering_label_id: { type: string }
      remote_ip_prefix: { type: string }
    attributes:
      actual_direction: { type: string, metadata: { heat_name: direction } }
      actual_excluded: { type: string, metadata: { heat_name: excluded } }
      actual_metering_label_id: { type: string, metadata: { heat_name: metering_label_id } }
      actual_remote_ip_prefix: { type: string, metadata: { heat_name: remote_ip_prefix } }
  OS.Neutron.Net:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      availability_zone_hints: { type: list, required: false }
      dhcp_agent_ids: { type: list, required: false }
      dns_domain: { type: string, required: false, metadata: { heat_constraint: dns_domain } }
      name: { type: string, required: false }
      port_security_enabled: { type: boolean, required: false }
      qos_policy: { type: string, required: false, metadata: { heat_constraint: neutron.qos_policy } }
      shared: { type: boolean, default: false, required: false }
      tags: { type: list, entry_schema: string, required: false }
      tenant_id: { type: string, required: false }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      l2_adjacency: { type: boolean }
      mtu: { type: integer }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_port_security_enabled: { type: boolean, metadata: { heat_name: port_security_enabled } }
      qos_policy_id: { type: string }
      segments: { type: list }
      status: { type: string }
      subnets: { type: list }
      actual_tenant_id: { type: string, metadata: { heat_name: tenant_id } }
  OS.Neutron.NetworkGateway:
    derived_from: Resource
    properties:
      connections: { type: list, entry_schema: OS.Neutron.NetworkGateway.connections, default: [], required: false }
      devices: { type: list, entry_schema: OS.Neutron.NetworkGateway.devices, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      name: { type: string, required: false }
    attributes:
      default: { type: string }
  OS.Neutron.Pool:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      lb_method: { type: string, validation: { $valid_values: [ $value, [ ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP ] ] } }
      monitors: { type: list, default: [], required: false }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP, HTTPS ] ] } }
      provider: { type: string, required: false, metadata: { heat_constraint: neutron.lb.provider } }
      subnet: { type: string, metadata: { heat_constraint: neutron.subnet } }
      subnet_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.subnet } }
      vip: { type: OS.Neutron.Pool.vip }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_lb_method: { type: string, metadata: { heat_name: lb_method } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_protocol: { type: string, metadata: { heat_name: protocol } }
      actual_provider: { type: string, metadata: { heat_name: provider } }
      actual_subnet_id: { type: string, metadata: { heat_name: subnet_id } }
      tenant_id: { type: string }
      actual_vip: { type: map, metadata: { heat_name: vip } }
  OS.Neutron.PoolMember:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      address: { type: string, metadata: { heat_constraint: ip_addr } }
      admin_state_up: { type: boolean, default: true, required: false }
      pool_id: { type: string }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      weight: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 256 ] } ] }, required: false }
    attributes:
      actual_address: { type: string, metadata: { heat_name: address } }
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_pool_id: { type: string, metadata: { heat_name: pool_id } }
      actual_protocol_port: { type: string, metadata: { heat_name: protocol_port } }
      tenant_id: { type: string }
      actual_weight: { type: string, metadata: { heat_name: weight } }
  OS.Neutron.Port:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      allowed_address_pairs: { type: list, entry_schema: OS.Neutron.Port.allowed_address_pairs, required: false }
      "binding:vnic_type": { type: string, validation: { $valid_values: [ $value, [ normal, direct, macvtap, direct-physical, baremetal, virtio-forwarder, smart-nic ] ] }, default: normal, required: false }
      device_id: { type: string, default: "", required: false }
      device_owner: { type: string, default: "", required: false }
      dns_name: { type: string, required: false, metadata: { heat_constraint: dns_name } }
      fixed_ips: { type: list, entry_schema: OS.Neutron.Port.fixed_ips, required: false }
      mac_address: { type: string, required: false, metadata: { heat_constraint: mac_addr } }
      name: { type: string, required: false }
      network: { type: string, metadata: { heat_constraint: neutron.network } }
      network_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
      no_fixed_ips: { type: boolean, default: false, required: false }
      port_security_enabled: { type: boolean, required: false }
      propagate_uplink_status: { type: boolean, required: false }
      qos_policy: { type: string, required: false, metadata: { heat_constraint: neutron.qos_policy } }
      replacement_policy: { type: string, validation: { $valid_values: [ $value, [ REPLACE_ALWAYS, AUTO ] ] }, default: AUTO, required: false, metadata: { heat_status: hidden } }
      security_groups: { type: list, required: false }
      tags: { type: list, entry_schema: string, required: false }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_allowed_address_pairs: { type: list, metadata: { heat_name: allowed_address_pairs } }
      actual_device_id: { type: string, metadata: { heat_name: device_id } }
      actual_device_owner: { type: string, metadata: { heat_name: device_owner } }
      dns_assignment: { type: map }
      actual_fixed_ips: { type: list, metadata: { heat_name: fixed_ips } }
      actual_mac_address: { type: string, metadata: { heat_name: mac_address } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_network: { type: map, metadata: { heat_name: network } }
      actual_network_id: { type: string, metadata: { heat_name: network_id } }
      actual_port_security_enabled: { type: boolean, metadata: { heat_name: port_security_enabled } }
      actual_propagate_uplink_status: { type: boolean, metadata: { heat_name: propagate_uplink_status } }
      qos_policy_id: { type: string }
      actual_security_groups: { type: list, metadata: { heat_name: security_groups } }
      status: { type: string }
      subnets: { type: list }
      tenant_id: { type: string }
  OS.Neutron.PortChain:
    derived_from: Resource
    metadata: { heat_status: unsupported }
    properties:
      chain_parameters: { type: map, default: { correlation: mpls }, required: false }
      description: { type: string, required: false }
      flow_classifiers: { type: list, entry_schema: string, default: [], required: false }
      name: { type: string, required: false }
      port_pair_groups: { type: list, entry_schema: string }
  OS.Neutron.PortPair:
    derived_from: Resource
    metadata: { heat_status: unsupported }
    properties:
      description: { type: string, required: false }
      egress: { type: string, metadata: { heat_constraint: neutron.port } }
      ingress: { type: string, metadata: { heat_constraint: neutron.port } }
      name: { type: string, required: false }
      service_function_parameters: { type: map, default: { correlation: null }, required: false }
  OS.Neutron.PortPairGroup:
    derived_from: Resource
    metadata: { heat_status: unsupported }
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      port_pairs: { type: list, entry_schema: string }
  OS.Neutron.ProviderNet:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      availability_zone_hints: { type: list, required: false }
      dns_domain: { type: string, required: false, metadata: { heat_constraint: dns_domain } }
      name: { type: string, required: false }
      network_type: { type: string, validation: { $valid_values: [ $value, [ local, vlan, vxlan, gre, geneve, flat ] ] } }
      physical_network: { type: string, required: false }
      port_security_enabled: { type: boolean, required: false }
      router_external: { type: boolean, default: false, required: false }
      segmentation_id: { type: string, required: false }
      shared: { type: boolean, default: true, required: false }
      tags: { type: list, entry_schema: string, required: false }
    attributes:
      segments: { type: list }
      status: { type: string }
      subnets: { type: list }
  OS.Neutron.QoSBandwidthLimitRule:
    derived_from: Resource
    properties:
      direction: { type: string, validation: { $valid_values: [ $value, [ egress, ingress ] ] }, default: egress, required: false }
      max_burst_kbps: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      max_kbps: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      policy: { type: string, metadata: { heat_constraint: neutron.qos_policy } }
      tenant_id: { type: string, required: false }
  OS.Neutron.QoSDscpMarkingRule:
    derived_from: Resource
    properties:
      dscp_mark: { type: integer, validation: { $valid_values: [ $value, [ 0, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 46, 48, 56 ] ] } }
      policy: { type: string, metadata: { heat_constraint: neutron.qos_policy } }
      tenant_id: { type: string, required: false }
  OS.Neutron.QoSMinimumBandwidthRule:
    derived_from: Resource
    properties:
      direction: { type: string, validation: { $valid_values: [ $value, [ egress, ingress ] ] }, default: egress, required: false }
      min_kbps: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      policy: { type: string, metadata: { heat_constraint: neutron.qos_policy } }
      tenant_id: { type: string, required: false }
  OS.Neutron.QoSMinimumPacketRateRule:
    derived_from: Resource
    properties:
      direction: { type: string, validation: { $valid_values: [ $value, [ any, egress, ingress ] ] }, default: egress, required: false }
      min_kpps: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      policy: { type: string, metadata: { heat_constraint: neutron.qos_policy } }
      tenant_id: { type: string, required: false }
  OS.Neutron.QoSPolicy:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      shared: { type: boolean, default: false, required: false }
      tenant_id: { type: string, required: false }
    attributes:
      rules: { type: list }
  OS.Neutron.Quota:
    derived_from: Resource
    properties:
      floatingip: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      network: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      port: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      project: { type: string, metadata: { heat_constraint: keystone.project } }
      rbac_policy: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      router: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      security_group: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      security_group_rule: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      subnet: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      subnetpool: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
  OS.Neutron.RBACPolicy:
    derived_from: Resource
    properties:
      action: { type: string, validation: { $valid_values: [ $value, [ access_as_shared, access_as_external ] ] } }
      object_id: { type: string }
      object_type: { type: string, validation: { $valid_values: [ $value, [ network, qos_policy ] ] } }
      target_tenant: { type: string }
      tenant_id: { type: string, required: false }
  OS.Neutron.Router:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      availability_zone_hints: { type: list, required: false }
      distributed: { type: boolean, required: false }
      external_gateway_info: { type: OS.Neutron.Router.external_gateway_info, required: false }
      ha: { type: boolean, required: false }
      l3_agent_id: { type: string, required: false, metadata: { heat_status: hidden } }
      l3_agent_ids: { type: list, entry_schema: string, required: false }
      name: { type: string, required: false }
      tags: { type: list, entry_schema: string, required: false }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_external_gateway_info: { type: map, metadata: { heat_name: external_gateway_info } }
      actual_name: { type: string, metadata: { heat_name: name } }
      status: { type: string }
      tenant_id: { type: string }
  OS.Neutron.RouterGateway:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      network_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
      router_id: { type: string, metadata: { heat_constraint: neutron.router } }
  OS.Neutron.RouterInterface:
    derived_from: Resource
    properties:
      port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
      port_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.port } }
      router: { type: string, metadata: { heat_constraint: neutron.router } }
      router_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.router } }
      subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      subnet_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.subnet } }
  OS.Neutron.SecurityGroup:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      rules: { type: list, entry_schema: OS.Neutron.SecurityGroup.rules, default: [], required: false }
  OS.Neutron.SecurityGroupRule:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      direction: { type: string, validation: { $valid_values: [ $value, [ ingress, egress ] ] }, default: ingress, required: false }
      ethertype: { type: string, validation: { $valid_values: [ $value, [ IPv4, IPv6 ] ] }, default: IPv4, required: false }
      port_range_max: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      port_range_min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32", "33", "34", "35", "36", "37", "38", "39", "40", "41", "42", "43", "44", "45", "46", "47", "48", "49", "50", "51", "52", "53", "54", "55", "56", "57", "58", "59", "60", "61", "62", "63", "64", "65", "66", "67", "68", "69", "70", "71", "72", "73", "74", "75", "76", "77", "78", "79", "80", "81", "82", "83", "84", "85", "86", "87", "88", "89", "90", "91", "92", "93", "94", "95", "96", "97", "98", "99", "100", "101", "102", "103", "104", "105", "106", "107", "108", "109", "110", "111", "112", "113", "114", "115", "116", "117", "118", "119", "120", "121", "122", "123", "124", "125", "126", "127", "128", "129", "130", "131", "132", "133", "134", "135", "136", "137", "138", "139", "140", "141", "142", "143", "144", "145", "146", "147", "148", "149", "150", "151", "152", "153", "154", "155", "156", "157", "158", "159", "160", "161", "162", "163", "164", "165", "166", "167", "168", "169", "170", "171", "172", "173", "174", "175", "176", "177", "178", "179", "180", "181", "182", "183", "184", "185", "186", "187", "188", "189", "190", "191", "192", "193", "194", "195", "196", "197", "198", "199", "200", "201", "202", "203", "204", "205", "206", "207", "208", "209", "210", "211", "212", "213", "214", "215", "216", "217", "218", "219", "220", "221", "222", "223", "224", "225", "226", "227", "228", "229", "230", "231", "232", "233", "234", "235", "236", "237", "238", "239", "240", "241", "242", "243", "244", "245", "246", "247", "248", "249", "250", "251", "252", "253", "254", "255", ah, dccp, egp, esp, gre, icmp, icmpv6, igmp, ipv6-encap, ipv6-frag, ipv6-icmp, ipv6-nonxt, ipv6-opts, ipv6-route, ospf, pgm, rsvp, sctp, tcp, udp, udplite, vrrp ] ] }, default: tcp, required: false }
      remote_group: { type: string, required: false, metadata: { heat_constraint: neutron.security_group } }
      remote_ip_prefix: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      security_group: { type: string, metadata: { heat_constraint: neutron.security_group } }
  OS.Neutron.Segment:
    derived_from: Resource
    properties:
      description: { type: string, required: false }
      name: { type: string, required: false }
      network: { type: string, metadata: { heat_constraint: neutron.network } }
      network_type: { type: string, validation: { $valid_values: [ $value, [ local, vlan, vxlan, gre, geneve, flat ] ] } }
      physical_network: { type: string, required: false }
      segmentation_id: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
  OS.Neutron.Subnet:
    derived_from: Resource
    properties:
      allocation_pools: { type: list, entry_schema: OS.Neutron.Subnet.allocation_pools, required: false }
      cidr: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      dns_nameservers: { type: list, default: [], required: false }
      enable_dhcp: { type: boolean, default: true, required: false }
      gateway_ip: { type: string, required: false }
      host_routes: { type: list, entry_schema: OS.Neutron.Subnet.host_routes, required: false }
      ip_version: { type: integer, validation: { $valid_values: [ $value, [ 4, 6 ] ] }, default: 4, required: false }
      ipv6_address_mode: { type: string, validation: { $valid_values: [ $value, [ dhcpv6-stateful, dhcpv6-stateless, slaac ] ] }, required: false }
      ipv6_ra_mode: { type: string, validation: { $valid_values: [ $value, [ dhcpv6-stateful, dhcpv6-stateless, slaac ] ] }, required: false }
      name: { type: string, required: false }
      network: { type: string, metadata: { heat_constraint: neutron.network } }
      network_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
      prefixlen: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      segment: { type: string, required: false, metadata: { heat_constraint: neutron.segment } }
      subnetpool: { type: string, required: false, metadata: { heat_constraint: neutron.subnetpool } }
      tags: { type: list, entry_schema: string, required: false }
      tenant_id: { type: string, required: false }
      value_specs: { type: map, default: {}, required: false }
    attributes:
      actual_allocation_pools: { type: list, metadata: { heat_name: allocation_pools } }
      actual_cidr: { type: string, metadata: { heat_name: cidr } }
      actual_dns_nameservers: { type: list, metadata: { heat_name: dns_nameservers } }
      actual_enable_dhcp: { type: string, metadata: { heat_name: enable_dhcp } }
      actual_gateway_ip: { type: string, metadata: { heat_name: gateway_ip } }
      actual_host_routes: { type: list, metadata: { heat_name: host_routes } }
      actual_ip_version: { type: string, metadata: { heat_name: ip_version } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_network_id: { type: string, metadata: { heat_name: network_id } }
      actual_tenant_id: { type: string, metadata: { heat_name: tenant_id } }
  OS.Neutron.SubnetPool:
    derived_from: Resource
    properties:
      address_scope: { type: string, required: false, metadata: { heat_constraint: neutron.address_scope } }
      default_prefixlen: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      default_quota: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      is_default: { type: boolean, default: false, required: false }
      max_prefixlen: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      min_prefixlen: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
      name: { type: string, required: false }
      prefixes: { type: list, entry_schema: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      shared: { type: boolean, default: false, required: false }
      tags: { type: list, entry_schema: string, required: false }
      tenant_id: { type: string, required: false }
  OS.Neutron.TaaS.TapFlow:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      direction: { type: string, validation: { $valid_values: [ $value, [ IN, OUT, BOTH ] ] }, default: BOTH, required: false }
      name: { type: string, default: "", required: false }
      port: { type: string, metadata: { heat_constraint: neutron.port } }
      tap_service: { type: string, metadata: { heat_constraint: neutron.taas.tap_service } }
      vlan_filter: { type: string, validation: { $matches: [ $value, "^(?:^([0-9]+(-[0-9]+)?)(,([0-9]+(-[0-9]+)?))*$)$" ] }, required: false }
  OS.Neutron.TaaS.TapService:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      name: { type: string, default: "", required: false }
      port: { type: string, metadata: { heat_constraint: neutron.port } }
  OS.Neutron.Trunk:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, required: false }
      description: { type: string, required: false }
      name: { type: string, required: false }
      port: { type: string, metadata: { heat_constraint: neutron.port } }
      sub_ports: { type: list, entry_schema: OS.Neutron.Trunk.sub_ports, required: false }
    attributes:
      port_id: { type: string }
  OS.Neutron.VPNService:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      name: { type: string, required: false }
      router: { type: string, metadata: { heat_constraint: neutron.router } }
      router_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.router } }
      subnet: { type: string, metadata: { heat_constraint: neutron.subnet } }
      subnet_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.subnet } }
    attributes:
      actual_admin_state_up: { type: string, metadata: { heat_name: admin_state_up } }
      actual_description: { type: string, metadata: { heat_name: description } }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_router_id: { type: string, metadata: { heat_name: router_id } }
      status: { type: string }
      actual_subnet_id: { type: string, metadata: { heat_name: subnet_id } }
      tenant_id: { type: string }
  OS.Nova.Flavor:
    derived_from: Resource
    properties:
      disk: { type: integer, default: 0, required: false }
      ephemeral: { type: integer, default: 0, required: false }
      extra_specs: { type: map, required: false }
      flavorid: { type: string, required: false }
      is_public: { type: boolean, default: true, required: false }
      name: { type: string, required: false }
      ram: { type: integer }
      rxtx_factor: { type: float, default: 1.0, required: false }
      swap: { type: integer, default: 0, required: false }
      tenants: { type: list, entry_schema: string, default: [], required: false }
      vcpus: { type: integer }
    attributes:
      actual_extra_specs: { type: map, metadata: { heat_name: extra_specs } }
      actual_is_public: { type: boolean, metadata: { heat_name: is_public } }
  OS.Nova.FloatingIP:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      pool: { type: string, required: false }
    attributes:
      ip: { type: string }
      actual_pool: { type: string, metadata: { heat_name: pool } }
  OS.Nova.FloatingIPAssociation:
    derived_from: Resource
    metadata: { heat_status: hidden }
    properties:
      floating_ip: { type: string }
      server_id: { type: string, metadata: { heat_constraint: nova.server } }
  OS.Nova.HostAggregate:
    derived_from: Resource
    properties:
      availability_zone: { type: string, required: false }
      hosts: { type: list, entry_schema: string, required: false }
      metadata: { type: map, default: {}, required: false }
      name: { type: string }
  OS.Nova.KeyPair:
    derived_from: Resource
    properties:
      name: { type: string, validation: { $and: [ { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, { $less_or_equal: [ { $length: [ $value ] }, 255 ] } ] } }
      public_key: { type: string, required: false }
      save_private_key: { type: boolean, default: false, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ ssh, x509 ] ] }, required: false }
      user: { type: string, required: false, metadata: { heat_constraint: keystone.user } }
    attributes:
      private_key: { type: string }
      actual_public_key: { type: string, metadata: { heat_name: public_key } }
  OS.Nova.Quota:
    derived_from: Resource
    properties:
      cores: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      fixed_ips: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      floating_ips: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      injected_file_content_bytes: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false, metadata: { heat_status: deprecated } }
      injected_file_path_bytes: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false, metadata: { heat_status: deprecated } }
      injected_files: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false, metadata: { heat_status: deprecated } }
      instances: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      key_pairs: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      metadata_items: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      project: { type: string, metadata: { heat_constraint: keystone.project } }
      ram: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      security_group_rules: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      security_groups: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      server_group_members: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      server_groups: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
  OS.Nova.Server:
    derived_from: Resource
    properties:
      admin_pass: { type: string, required: false }
      admin_user: { type: string, required: false, metadata: { heat_status: hidden } }
      availability_zone: { type: string, required: false }
      block_device_mapping: { type: list, entry_schema: OS.Nova.Server.block_device_mapping, required: false }
      block_device_mapping_v2: { type: list, entry_schema: OS.Nova.Server.block_device_mapping_v2, required: false }
      config_drive: { type: boolean, required: false }
      deployment_swift_data: { type: OS.Nova.Server.deployment_swift_data, default: {}, required: false }
      diskConfig: { type: string, validation: { $valid_values: [ $value, [ AUTO, MANUAL ] ] }, required: false }
      flavor: { type: string, metadata: { heat_constraint: nova.flavor } }
      flavor_update_policy: { type: string, validation: { $valid_values: [ $value, [ RESIZE, REPLACE ] ] }, default: RESIZE, required: false }
      image: { type: string, required: false, metadata: { heat_constraint: glance.image } }
      image_update_policy: { type: string, validation: { $valid_values: [ $value, [ REBUILD, REPLACE, REBUILD_PRESERVE_EPHEMERAL ] ] }, default: REBUILD, required: false }
      key_name: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      metadata: { type: map, default: {}, required: false }
      name: { type: string, required: false }
      networks: { type: list, entry_schema: OS.Nova.Server.networks, required: false }
      personality: { type: map, default: {}, required: false, metadata: { heat_status: deprecated } }
      reservation_id: { type: string, required: false }
      scheduler_hints: { type: map, required: false }
      security_groups: { type: list, default: [], required: false }
      software_config_transport: { type: string, validation: { $valid_values: [ $value, [ POLL_SERVER_CFN, POLL_SERVER_HEAT, POLL_TEMP_URL, ZAQAR_MESSAGE ] ] }, default: POLL_SERVER_CFN, required: false }
      tags: { type: list, entry_schema: string, required: false }
      user_data: { type: string, default: "", required: false }
      user_data_format: { type: string, validation: { $valid_values: [ $value, [ HEAT_CFNTOOLS, RAW, SOFTWARE_CONFIG ] ] }, default: HEAT_CFNTOOLS, required: false }
      user_data_update_policy: { type: string, validation: { $valid_values: [ $value, [ REPLACE, IGNORE, REBUILD ] ] }, default: REPLACE, required: false }
    attributes:
      accessIPv4: { type: string }
      accessIPv6: { type: string }
      addresses: { type: map }
      console_urls: { type: map }
      first_address: { type: string, metadata: { heat_any: true } }
      instance_name: { type: string }
      actual_name: { type: string, metadata: { heat_name: name } }
      actual_networks: { type: map, metadata: { heat_name: networks } }
      os_collect_config: { type: map }
      actual_tags: { type: list, metadata: { heat_name: tags } }
  OS.Nova.ServerGroup:
    derived_from: Resource
    properties:
      name: { type: string, required: false }
      policies: { type: list, entry_schema: string, validation: { $has_all_entries: [ [ anti-affinity, affinity, soft-anti-affinity, soft-affinity ], $value ] }, default: [ anti-affinity ], required: false }
      rules: { type: OS.Nova.ServerGroup.rules, required: false }
  OS.Octavia.Flavor:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      enabled: { type: boolean, default: true, required: false }
      flavor_profile: { type: string, metadata: { heat_constraint: octavia.flavorprofile } }
      name: { type: string, required: false }
    attributes:
      flavor_profile_id: { type: string }
  OS.Octavia.FlavorProfile:
    derived_from: Resource
    properties:
      flavor_data: { type: string }
      name: { type: string, required: false }
      provider_name: { type: string, required: false }
  OS.Octavia.HealthMonitor:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      delay: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      expected_codes: { type: string, required: false }
      http_method: { type: string, validation: { $valid_values: [ $value, [ GET, HEAD, POST, PUT, DELETE, TRACE, OPTIONS, CONNECT, PATCH ] ] }, required: false }
      max_retries: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 10 ] } ] } }
      pool: { type: string, metadata: { heat_constraint: octavia.pool } }
      tenant_id: { type: string, required: false }
      timeout: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      type: { type: string, validation: { $valid_values: [ $value, [ PING, TCP, HTTP, HTTPS, UDP-CONNECT ] ] } }
      url_path: { type: string, required: false }
    attributes:
      pools: { type: list }
  OS.Octavia.L7Policy:
    derived_from: Resource
    properties:
      action: { type: string, validation: { $valid_values: [ $value, [ REJECT, REDIRECT_TO_POOL, REDIRECT_TO_URL ] ] } }
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, required: false }
      listener: { type: string, metadata: { heat_constraint: octavia.listener } }
      name: { type: string, required: false }
      position: { type: float, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      redirect_pool: { type: string, required: false, metadata: { heat_constraint: octavia.pool } }
      redirect_url: { type: string, required: false }
    attributes:
      rules: { type: list }
  OS.Octavia.L7Rule:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      compare_type: { type: string, validation: { $valid_values: [ $value, [ REGEX, STARTS_WITH, ENDS_WITH, CONTAINS, EQUAL_TO ] ] } }
      invert: { type: boolean, default: false, required: false }
      key: { type: string, required: false }
      l7policy: { type: string, metadata: { heat_constraint: octavia.l7policy } }
      type: { type: string, validation: { $valid_values: [ $value, [ HOST_NAME, PATH, FILE_TYPE, HEADER, COOKIE ] ] } }
      value: { type: string }
  OS.Octavia.Listener:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      allowed_cidrs: { type: list, entry_schema: string, required: false }
      connection_limit: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, default: -1, required: false }
      default_pool: { type: string, required: false, metadata: { heat_constraint: octavia.pool } }
      default_tls_container_ref: { type: string, required: false }
      description: { type: string, default: "", required: false }
      loadbalancer: { type: string, required: false, metadata: { heat_constraint: octavia.loadbalancer } }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP, HTTPS, TERMINATED_HTTPS, PROXY, UDP ] ] } }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      sni_container_refs: { type: list, required: false }
      tenant_id: { type: string, required: false }
    attributes:
      default_pool_id: { type: string }
      loadbalancers: { type: list }
  OS.Octavia.LoadBalancer:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      availability_zone: { type: string, required: false }
      description: { type: string, default: "", required: false }
      flavor: { type: string, required: false, metadata: { heat_constraint: octavia.flavor } }
      name: { type: string, required: false }
      provider: { type: string, required: false }
      tenant_id: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      vip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      vip_subnet: { type: string, metadata: { heat_constraint: neutron.subnet } }
    attributes:
      flavor_id: { type: string }
      pools: { type: list }
      actual_vip_address: { type: string, metadata: { heat_name: vip_address } }
      vip_port_id: { type: string }
      vip_subnet_id: { type: string }
  OS.Octavia.Pool:
    derived_from: Resource
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      description: { type: string, default: "", required: false }
      lb_algorithm: { type: string, validation: { $valid_values: [ $value, [ ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP, SOURCE_IP_PORT ] ] } }
      listener: { type: string, required: false, metadata: { heat_constraint: octavia.listener } }
      loadbalancer: { type: string, required: false, metadata: { heat_constraint: octavia.loadbalancer } }
      name: { type: string, required: false }
      protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP, HTTPS, TERMINATED_HTTPS, PROXY, UDP ] ] } }
      session_persistence: { type: OS.Octavia.Pool.session_persistence, required: false }
      tls_enabled: { type: boolean, default: false, required: false }
    attributes:
      healthmonitor_id: { type: string }
      listeners: { type: string }
      members: { type: list }
  OS.Octavia.PoolMember:
    derived_from: Resource
    properties:
      address: { type: string, metadata: { heat_constraint: ip_addr } }
      admin_state_up: { type: boolean, default: true, required: false }
      monitor_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      monitor_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      pool: { type: string, metadata: { heat_constraint: octavia.pool } }
      protocol_port: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 65535 ] } ] } }
      subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      tags: { type: list, required: false }
      weight: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 256 ] } ] }, default: 1, required: false }
  OS.Octavia.Quota:
    derived_from: Resource
    properties:
      healthmonitor: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      listener: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      loadbalancer: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      member: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      pool: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, required: false }
      project: { type: string, metadata: { heat_constraint: keystone.project } }
  OS.Sahara.Cluster:
    derived_from: Resource
    properties:
      cluster_template_id: { type: string, metadata: { heat_constraint: sahara.cluster_template } }
      default_image_id: { type: string, required: false, metadata: { heat_constraint: sahara.image } }
      hadoop_version: { type: string }
      image: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: glance.image } }
      key_name: { type: string, required: false, metadata: { heat_constraint: nova.keypair } }
      name: { type: string, validation: { $and: [ { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, { $less_or_equal: [ { $length: [ $value ] }, 80 ] }, { $matches: [ $value, "^(?:^(([a-zA-Z]|[a-zA-Z][a-zA-Z0-9\\-]*[a-zA-Z0-9])\\.)*([A-Za-z]|[A-Za-z][A-Za-z0-9\\-]*[A-Za-z0-9])$)$" ] } ] }, required: false }
      neutron_management_network: { type: string, metadata: { heat_constraint: neutron.network } }
      plugin_name: { type: string, metadata: { heat_constraint: sahara.plugin } }
      shares: { type: list, entry_schema: OS.Sahara.Cluster.shares, required: false }
      use_autoconfig: { type: boolean, required: false }
    attributes:
      info: { type: map }
      status: { type: string }
  OS.Sahara.ClusterTemplate:
    derived_from: Resource
    properties:
      anti_affinity: { type: list, entry_schema: string, required: false }
      cluster_configs: { type: map, required: false }
      default_image_id: { type: string, required: false, metadata: { heat_constraint: sahara.image } }
      description: { type: string, default: "", required: false }
      hadoop_version: { type: string }
      name: { type: string, validation: { $and: [ { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, { $less_or_equal: [ { $length: [ $value ] }, 50 ] }, { $matches: [ $value, "^(?:^(([a-zA-Z]|[a-zA-Z][a-zA-Z0-9\\-]*[a-zA-Z0-9])\\.)*([A-Za-z]|[A-Za-z][A-Za-z0-9\\-]*[A-Za-z0-9])$)$" ] } ] }, required: false }
      neutron_management_network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      node_groups: { type: list, entry_schema: OS.Sahara.ClusterTemplate.node_groups, required: false }
      plugin_name: { type: string, metadata: { heat_constraint: sahara.plugin } }
      shares: { type: list, entry_schema: OS.Sahara.ClusterTemplate.shares, required: false }
      use_autoconfig: { type: boolean, required: false }
  OS.Sahara.DataSource:
    derived_from: Resource
    properties:
      credentials: { type: OS.Sahara.DataSource.credentials, required: false }
      description: { type: string, default: "", required: false }
      name: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ swift, hdfs, maprfs, manila ] ] } }
      url: { type: string }
  OS.Sahara.ImageRegistry:
    derived_from: Resource
    properties:
      description: { type: string, default: "", required: false }
      image: { type: string, metadata: { heat_constraint: glance.image } }
      tags: { type: list, entry_schema: string, default: [], required: false }
      username: { type: string }
  OS.Sahara.Job:
    derived_from: Resource
    properties:
      default_execution_data: { type: OS.Sahara.Job.default_execution_data, required: false }
      description: { type: string, required: false }
      is_protected: { type: boolean, default: false, required: false }
      is_public: { type: boolean, default: false, required: false }
      libs: { type: list, entry_schema: string, default: [], required: false }
      mains: { type: list, entry_schema: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 1 ] }, default: [], required: false }
      name: { type: string, validation: { $and: [ { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, { $less_or_equal: [ { $length: [ $value ] }, 50 ] }, { $matches: [ $value, "^(?:^[a-zA-Z0-9][a-zA-Z0-9\\-_\\.]*$)$" ] } ] }, required: false }
      type: { type: string, metadata: { heat_constraint: sahara.job_type } }
    attributes:
      default_execution_url: { type: string }
      executions: { type: list }
  OS.Sahara.JobBinary:
    derived_from: Resource
    properties:
      credentials: { type: OS.Sahara.JobBinary.credentials, required: false }
      description: { type: string, default: "", required: false }
      name: { type: string, required: false }
      url: { type: string }
  OS.Sahara.NodeGroupTemplate:
    derived_from: Resource
    properties:
      auto_security_group: { type: boolean, required: false }
      availability_zone: { type: string, required: false }
      description: { type: string, default: "", required: false }
      flavor: { type: string, metadata: { heat_constraint: nova.flavor } }
      floating_ip_pool: { type: string, required: false }
      hadoop_version: { type: string }
      image_id: { type: string, required: false, metadata: { heat_constraint: sahara.image } }
      is_proxy_gateway: { type: boolean, required: false }
      name: { type: string, validation: { $and: [ { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, { $less_or_equal: [ { $length: [ $value ] }, 50 ] }, { $matches: [ $value, "^(?:^(([a-zA-Z]|[a-zA-Z][a-zA-Z0-9\\-]*[a-zA-Z0-9])\\.)*([A-Za-z]|[A-Za-z][A-Za-z0-9\\-]*[A-Za-z0-9])$)$" ] } ] }, required: false }
      node_configs: { type: map, required: false }
      node_processes: { type: list, entry_schema: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      plugin_name: { type: string, metadata: { heat_constraint: sahara.plugin } }
      security_groups: { type: list, entry_schema: string, required: false }
      shares: { type: list, entry_schema: OS.Sahara.NodeGroupTemplate.shares, required: false }
      use_autoconfig: { type: boolean, required: false }
      volume_local_to_instance: { type: boolean, required: false }
      volume_type: { type: string, required: false, metadata: { heat_constraint: cinder.vtype } }
      volumes_availability_zone: { type: string, required: false }
      volumes_per_node: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      volumes_size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
  OS.Senlin.Cluster:
    derived_from: Resource
    properties:
      desired_capacity: { type: integer, default: 0, required: false }
      max_size: { type: integer, validation: { $greater_or_equal: [ $value, -1 ] }, default: -1, required: false }
      metadata: { type: map, default: {}, required: false }
      min_size: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      name: { type: string, required: false }
      policies: { type: list, entry_schema: OS.Senlin.Cluster.policies, default: [], required: false }
      profile: { type: string, metadata: { heat_constraint: senlin.profile } }
      timeout: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, required: false }
    attributes:
      collect: { type: list }
      actual_desired_capacity: { type: integer, metadata: { heat_name: desired_capacity } }
      actual_max_size: { type: integer, metadata: { heat_name: max_size } }
      actual_metadata: { type: map, metadata: { heat_name: metadata } }
      actual_min_size: { type: integer, metadata: { heat_name: min_size } }
      actual_name: { type: string, metadata: { heat_name: name } }
      nodes: { type: list }
      actual_policies: { type: list, metadata: { heat_name: policies } }
  OS.Senlin.Node:
    derived_from: Resource
    properties:
      cluster: { type: string, required: false, metadata: { heat_constraint: senlin.cluster } }
      metadata: { type: map, required: false }
      name: { type: string, required: false }
      profile: { type: string, metadata: { heat_constraint: senlin.profile } }
    attributes:
      cluster_id: { type: string }
      details: { type: map }
  OS.Senlin.Policy:
    derived_from: Resource
    properties:
      bindings: { type: list, entry_schema: OS.Senlin.Policy.bindings, required: false }
      name: { type: string, required: false }
      properties: { type: map, required: false }
      type: { type: string, metadata: { heat_constraint: senlin.policy_type } }
  OS.Senlin.Profile:
    derived_from: Resource
    properties:
      metadata: { type: map, required: false }
      name: { type: string, required: false }
      properties: { type: map, required: false }
      type: { type: string, metadata: { heat_constraint: senlin.profile_type } }
  OS.Senlin.Receiver:
    derived_from: Resource
    properties:
      action: { type: string, validation: { $valid_values: [ $value, [ CLUSTER_SCALE_OUT, CLUSTER_SCALE_IN ] ] } }
      cluster: { type: string, metadata: { heat_constraint: senlin.cluster } }
      name: { type: string, required: false }
      params: { type: map, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ webhook ] ] }, default: webhook, required: false }
    attributes:
      channel: { type: map }
  OS.Swift.Container:
    derived_from: Resource
    properties:
      PurgeOnDelete: { type: boolean, default: false, required: false }
      X-Account-Meta: { type: map, default: {}, required: false }
      X-Container-Meta: { type: map, default: {}, required: false }
      X-Container-Read: { type: string, required: false }
      X-Container-Write: { type: string, required: false }
      name: { type: string, required: false }
    attributes:
      BytesUsed: { type: integer }
      DomainName: { type: string }
      HeadContainer: { type: map }
      ObjectCount: { type: integer }
      RootURL: { type: string }
      WebsiteURL: { type: string }
  OS.Trove.Cluster:
    derived_from: Resource
    properties:
      datastore_type: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] } }
      datastore_version: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] } }
      instances: { type: list, entry_schema: OS.Trove.Cluster.instances }
      name: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] }, required: false }
    attributes:
      actual_instances: { type: list, metadata: { heat_name: instances } }
      ip: { type: list }
  OS.Trove.Instance:
    derived_from: Resource
    properties:
      availability_zone: { type: string, required: false }
      databases: { type: list, entry_schema: OS.Trove.Instance.databases, default: [], required: false }
      datastore_type: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] }, required: false }
      datastore_version: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] }, required: false }
      flavor: { type: string, metadata: { heat_constraint: trove.flavor } }
      name: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 255 ] }, required: false }
      networks: { type: list, entry_schema: OS.Trove.Instance.networks, default: [], required: false }
      replica_count: { type: integer, required: false }
      replica_of: { type: string, required: false }
      restore_point: { type: string, required: false }
      size: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 150 ] } ] } }
      users: { type: list, entry_schema: OS.Trove.Instance.users, default: [], required: false }
    attributes:
      hostname: { type: string }
      href: { type: string }
  OS.Vitrage.Template:
    derived_from: Resource
    properties:
      template_file: { type: string }
      template_params: { type: map }
  OS.Zaqar.MistralTrigger:
    derived_from: Resource
    properties:
      input: { type: map, default: {}, required: false }
      params: { type: map, default: {}, required: false }
      queue_name: { type: string, metadata: { heat_constraint: zaqar.queue } }
      ttl: { type: integer, validation: { $greater_or_equal: [ $value, 60 ] }, default: 220367260800, required: false }
      workflow_id: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Zaqar.Queue:
    derived_from: Resource
    properties:
      metadata: { type: map, required: false }
      name: { type: string, validation: { $less_or_equal: [ { $length: [ $value ] }, 64 ] }, required: false }
    attributes:
      href: { type: string, metadata: { heat_any: true } }
      queue_id: { type: string, metadata: { heat_any: true } }
  OS.Zaqar.SignedQueueURL:
    derived_from: Resource
    properties:
      methods: { type: list, entry_schema: { type: string, validation: { $valid_values: [ $value, [ GET, DELETE, PATCH, POST, PUT ] ] } }, required: false }
      paths: { type: list, required: false }
      queue: { type: string }
      ttl: { type: integer, required: false }
    attributes:
      expires: { type: string, metadata: { heat_any: true } }
      actual_methods: { type: string, metadata: { heat_any: true, heat_name: methods } }
      actual_paths: { type: string, metadata: { heat_any: true, heat_name: paths } }
      project: { type: string, metadata: { heat_any: true } }
      query_str: { type: string, metadata: { heat_any: true } }
      signature: { type: string, metadata: { heat_any: true } }
  OS.Zaqar.Subscription:
    derived_from: Resource
    properties:
      options: { type: map, required: false }
      queue_name: { type: string, metadata: { heat_constraint: zaqar.queue } }
      subscriber: { type: string }
      ttl: { type: integer, validation: { $greater_or_equal: [ $value, 60 ] }, default: 220367260800, required: false }
  OS.Zun.Container:
    derived_from: Resource
    properties:
      command: { type: string, required: false }
      cpu: { type: float, required: false }
      environment: { type: map, required: false }
      hints: { type: map, required: false }
      hostname: { type: string, required: false }
      image: { type: string }
      image_driver: { type: string, validation: { $valid_values: [ $value, [ docker, glance ] ] }, required: false }
      image_pull_policy: { type: string, validation: { $valid_values: [ $value, [ ifnotpresent, always, never ] ] }, required: false }
      interactive: { type: boolean, required: false }
      labels: { type: map, required: false }
      memory: { type: integer, required: false }
      mounts: { type: list, entry_schema: OS.Zun.Container.mounts, required: false }
      name: { type: string, required: false }
      networks: { type: list, entry_schema: OS.Zun.Container.networks, required: false }
      restart_policy: { type: string, required: false }
      security_groups: { type: list, default: [], required: false }
      tty: { type: boolean, required: false }
      workdir: { type: string, required: false }
    attributes:
      addresses: { type: map }
      actual_name: { type: string, metadata: { heat_name: name } }

data_types:
  AWS.AutoScaling.AutoScalingGroup.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.AutoScaling.LaunchConfiguration.BlockDeviceMappings.Ebs:
    properties:
      DeleteOnTermination: { type: boolean, default: true, required: false }
      Iops: { type: float, required: false }
      SnapshotId: { type: string, required: false, metadata: { heat_constraint: cinder.snapshot } }
      VolumeSize: { type: string, required: false }
      VolumeType: { type: string, required: false }
  AWS.AutoScaling.LaunchConfiguration.BlockDeviceMappings:
    properties:
      DeviceName: { type: string }
      Ebs: { type: AWS.AutoScaling.LaunchConfiguration.BlockDeviceMappings.Ebs, required: false }
      NoDevice: { type: map, required: false }
      VirtualName: { type: string, required: false }
  AWS.AutoScaling.LaunchConfiguration.NovaSchedulerHints:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.Instance.BlockDeviceMappings.Ebs:
    properties:
      DeleteOnTermination: { type: boolean, default: true, required: false }
      Iops: { type: float, required: false }
      SnapshotId: { type: string, required: false, metadata: { heat_constraint: cinder.snapshot } }
      VolumeSize: { type: string, required: false }
      VolumeType: { type: string, required: false }
  AWS.EC2.Instance.BlockDeviceMappings:
    properties:
      DeviceName: { type: string }
      Ebs: { type: AWS.EC2.Instance.BlockDeviceMappings.Ebs, required: false }
      NoDevice: { type: map, required: false }
      VirtualName: { type: string, required: false }
  AWS.EC2.Instance.NovaSchedulerHints:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.Instance.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.Instance.Volumes:
    properties:
      Device: { type: string }
      VolumeId: { type: string, metadata: { heat_constraint: cinder.volume } }
  AWS.EC2.InternetGateway.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.NetworkInterface.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.RouteTable.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.SecurityGroup.SecurityGroupEgress:
    properties:
      CidrIp: { type: string, required: false }
      FromPort: { type: string, required: false }
      IpProtocol: { type: string, required: false }
      SourceSecurityGroupId: { type: string, required: false }
      SourceSecurityGroupName: { type: string, required: false }
      SourceSecurityGroupOwnerId: { type: string, required: false }
      ToPort: { type: string, required: false }
  AWS.EC2.SecurityGroup.SecurityGroupIngress:
    properties:
      CidrIp: { type: string, required: false }
      FromPort: { type: string, required: false }
      IpProtocol: { type: string, required: false }
      SourceSecurityGroupId: { type: string, required: false }
      SourceSecurityGroupName: { type: string, required: false }
      SourceSecurityGroupOwnerId: { type: string, required: false }
      ToPort: { type: string, required: false }
  AWS.EC2.Subnet.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.VPC.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.EC2.Volume.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.ElasticLoadBalancing.LoadBalancer.HealthCheck:
    properties:
      HealthyThreshold: { type: integer }
      Interval: { type: integer }
      Target: { type: string }
      Timeout: { type: integer }
      UnhealthyThreshold: { type: integer }
  AWS.ElasticLoadBalancing.LoadBalancer.Listeners:
    properties:
      InstancePort: { type: integer }
      LoadBalancerPort: { type: integer }
      PolicyNames: { type: list, required: false }
      Protocol: { type: string, validation: { $valid_values: [ $value, [ TCP, HTTP ] ] } }
      SSLCertificateId: { type: string, required: false }
  AWS.IAM.User.LoginProfile:
    properties:
      Password: { type: string, required: false }
  AWS.S3.Bucket.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  AWS.S3.Bucket.WebsiteConfiguration:
    properties:
      ErrorDocument: { type: string, required: false }
      IndexDocument: { type: string, required: false }
  OS.Aodh.Alarm.query:
    properties:
      field: { type: string, required: false }
      op: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ integer, float, string, boolean, datetime ] ] }, default: string, required: false }
      value: { type: string, required: false }
  OS.Aodh.Alarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.CompositeAlarm.composite_rule:
    properties:
      operator: { type: string, validation: { $valid_values: [ $value, [ or, and ] ] } }
      rules: { type: list, validation: { $greater_or_equal: [ { $length: [ $value ] }, 2 ] } }
  OS.Aodh.CompositeAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.EventAlarm.query:
    properties:
      field: { type: string, required: false }
      op: { type: string, validation: { $valid_values: [ $value, [ le, ge, eq, lt, gt, ne ] ] }, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ integer, float, string, boolean, datetime ] ] }, default: string, required: false }
      value: { type: string, required: false }
  OS.Aodh.EventAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.GnocchiAggregationByMetricsAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.GnocchiAggregationByResourcesAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.GnocchiResourcesAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Aodh.LBMemberHealthAlarm.time_constraints:
    properties:
      description: { type: string, required: false }
      duration: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] } }
      name: { type: string }
      start: { type: string, metadata: { heat_constraint: cron_expression } }
      timezone: { type: string, required: false, metadata: { heat_constraint: timezone } }
  OS.Barbican.GenericContainer.secrets:
    properties:
      name: { type: string }
      ref: { type: string, metadata: { heat_constraint: barbican.secret } }
  OS.Blazar.Lease.events:
    properties:
      event_type: { type: string }
      time: { type: string }
  OS.Blazar.Lease.reservations:
    properties:
      affinity: { type: boolean, default: false, required: false }
      amount: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
      before_end: { type: string, validation: { $valid_values: [ $value, [ default, snapshot ] ] }, default: default, required: false }
      disk_gb: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
      hypervisor_properties: { type: string, required: false }
      max: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      memory_mb: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
      min: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      resource_properties: { type: string, required: false }
      resource_type: { type: string, validation: { $valid_values: [ $value, [ "virtual:instance", "physical:host" ] ] } }
      vcpus: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 2147483647 ] } ] }, required: false }
  OS.Heat.AutoScalingGroup.rolling_updates:
    properties:
      max_batch_size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, default: 1, required: false }
      min_in_service: { type: integer, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
      pause_time: { type: float, validation: { $greater_or_equal: [ $value, 0 ] }, default: 0, required: false }
  OS.Heat.DeployedServer.deployment_swift_data:
    properties:
      container: { type: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, required: false }
      object: { type: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, required: false }
  OS.Heat.InstanceGroup.Tags:
    properties:
      Key: { type: string }
      Value: { type: string }
  OS.Heat.MultipartMime.parts:
    properties:
      config: { type: string }
      filename: { type: string, required: false }
      subtype: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ text, multipart ] ] }, default: text, required: false }
  OS.Heat.RandomString.character_classes:
    properties:
      class: { type: string, validation: { $valid_values: [ $value, [ lettersdigits, letters, lowercase, uppercase, digits, hexdigits, octdigits ] ] }, default: lettersdigits, required: false }
      min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 512 ] } ] }, default: 1, required: false }
  OS.Heat.RandomString.character_sequences:
    properties:
      min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 512 ] } ] }, default: 1, required: false }
      sequence: { type: string }
  OS.Heat.ResourceGroup.removal_policies:
    properties:
      resource_list: { type: list, default: [], required: false }
  OS.Heat.ResourceGroup.resource_def:
    properties:
      metadata: { type: map, required: false }
      properties: { type: map, required: false }
      type: { type: string }
  OS.Heat.SoftwareComponent.configs:
    properties:
      actions: { type: list, entry_schema: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, default: [ CREATE, UPDATE ], required: false }
      config: { type: string, required: false }
      tool: { type: string }
  OS.Heat.SoftwareComponent.inputs:
    properties:
      default: { type: string, required: false, metadata: { heat_any: true } }
      description: { type: string, required: false }
      name: { type: string }
      replace_on_change: { type: boolean, default: false, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.SoftwareComponent.outputs:
    properties:
      description: { type: string, required: false }
      error_output: { type: boolean, default: false, required: false }
      name: { type: string }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.SoftwareConfig.inputs:
    properties:
      default: { type: string, required: false, metadata: { heat_any: true } }
      description: { type: string, required: false }
      name: { type: string }
      replace_on_change: { type: boolean, default: false, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.SoftwareConfig.outputs:
    properties:
      description: { type: string, required: false }
      error_output: { type: boolean, default: false, required: false }
      name: { type: string }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.Stack.context:
    properties:
      ca_cert: { type: string, required: false }
      credential_secret_id: { type: string, required: false }
      insecure: { type: boolean, default: false, required: false }
      region_name: { type: string, required: false }
  OS.Heat.StructuredConfig.inputs:
    properties:
      default: { type: string, required: false, metadata: { heat_any: true } }
      description: { type: string, required: false }
      name: { type: string }
      replace_on_change: { type: boolean, default: false, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.StructuredConfig.outputs:
    properties:
      description: { type: string, required: false }
      error_output: { type: boolean, default: false, required: false }
      name: { type: string }
      type: { type: string, validation: { $valid_values: [ $value, [ String, Number, CommaDelimitedList, Json, Boolean ] ] }, default: String, required: false }
  OS.Heat.TestResource.action_wait_secs:
    properties:
      create: { type: float, required: false }
      delete: { type: float, required: false }
      update: { type: float, required: false }
  OS.Keystone.Group.roles:
    properties:
      domain: { type: string, required: false, metadata: { heat_constraint: keystone.domain } }
      project: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      role: { type: string, metadata: { heat_constraint: keystone.role } }
  OS.Keystone.GroupRoleAssignment.roles:
    properties:
      domain: { type: string, required: false, metadata: { heat_constraint: keystone.domain } }
      project: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      role: { type: string, metadata: { heat_constraint: keystone.role } }
  OS.Keystone.User.roles:
    properties:
      domain: { type: string, required: false, metadata: { heat_constraint: keystone.domain } }
      project: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      role: { type: string, metadata: { heat_constraint: keystone.role } }
  OS.Keystone.UserRoleAssignment.roles:
    properties:
      domain: { type: string, required: false, metadata: { heat_constraint: keystone.domain } }
      project: { type: string, required: false, metadata: { heat_constraint: keystone.project } }
      role: { type: string, metadata: { heat_constraint: keystone.role } }
  OS.Manila.Share.access_rules:
    properties:
      access_level: { type: string, validation: { $valid_values: [ $value, [ ro, rw ] ] }, required: false }
      access_to: { type: string }
      access_type: { type: string, validation: { $valid_values: [ $value, [ ip, user, cert, cephx ] ] } }
  OS.Mistral.CronTrigger.workflow:
    properties:
      input: { type: map, required: false }
      name: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions.CREATE:
    properties:
      params: { type: map, default: {}, required: false }
      workflow: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions.DELETE:
    properties:
      params: { type: map, default: {}, required: false }
      workflow: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions.RESUME:
    properties:
      params: { type: map, default: {}, required: false }
      workflow: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions.SUSPEND:
    properties:
      params: { type: map, default: {}, required: false }
      workflow: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions.UPDATE:
    properties:
      params: { type: map, default: {}, required: false }
      workflow: { type: string, metadata: { heat_constraint: mistral.workflow } }
  OS.Mistral.ExternalResource.actions:
    properties:
      CREATE: { type: OS.Mistral.ExternalResource.actions.CREATE, required: false }
      DELETE: { type: OS.Mistral.ExternalResource.actions.DELETE, required: false }
      RESUME: { type: OS.Mistral.ExternalResource.actions.RESUME, required: false }
      SUSPEND: { type: OS.Mistral.ExternalResource.actions.SUSPEND, required: false }
      UPDATE: { type: OS.Mistral.ExternalResource.actions.UPDATE, required: false }
  OS.Mistral.Workflow.task_defaults:
    properties:
      concurrency: { type: integer, required: false }
      on_complete: { type: list, required: false }
      on_error: { type: list, required: false }
      on_success: { type: list, required: false }
      pause_before: { type: boolean, required: false }
      requires: { type: list, required: false }
      retry: { type: map, required: false }
      timeout: { type: integer, required: false }
      wait_after: { type: integer, required: false }
      wait_before: { type: integer, required: false }
  OS.Mistral.Workflow.tasks:
    properties:
      action: { type: string, required: false }
      concurrency: { type: integer, required: false }
      description: { type: string, required: false }
      input: { type: map, required: false }
      join: { type: string, required: false }
      keep_result: { type: boolean, required: false }
      name: { type: string }
      on_complete: { type: list, required: false }
      on_error: { type: list, required: false }
      on_success: { type: list, required: false }
      pause_before: { type: boolean, required: false }
      policies: { type: map, required: false, metadata: { heat_status: hidden } }
      publish: { type: map, required: false }
      requires: { type: list, required: false }
      retry: { type: map, required: false }
      target: { type: string, required: false }
      timeout: { type: integer, required: false }
      wait_after: { type: integer, required: false }
      wait_before: { type: integer, required: false }
      with_items: { type: string, required: false }
      workflow: { type: string, required: false, metadata: { heat_constraint: mistral.workflow } }
  OS.Neutron.ExtraRouteSet.routes:
    properties:
      destination: { type: string, metadata: { heat_constraint: net_cidr } }
      nexthop: { type: string, metadata: { heat_constraint: ip_addr } }
  OS.Neutron.IKEPolicy.lifetime:
    properties:
      units: { type: string, validation: { $valid_values: [ $value, [ seconds, kilobytes ] ] }, default: seconds, required: false }
      value: { type: integer, default: 3600, required: false }
  OS.Neutron.IPsecPolicy.lifetime:
    properties:
      units: { type: string, validation: { $valid_values: [ $value, [ seconds, kilobytes ] ] }, default: seconds, required: false }
      value: { type: integer, default: 3600, required: false }
  OS.Neutron.IPsecSiteConnection.dpd:
    properties:
      actions: { type: string, validation: { $valid_values: [ $value, [ clear, disabled, hold, restart, restart-by-peer ] ] }, default: hold, required: false }
      interval: { type: integer, default: 30, required: false }
      timeout: { type: integer, default: 120, required: false }
  OS.Neutron.L2Gateway.devices.interfaces:
    properties:
      name: { type: string }
      segmentation_id: { type: list, required: false }
  OS.Neutron.L2Gateway.devices:
    properties:
      device_name: { type: string }
      interfaces: { type: list, entry_schema: OS.Neutron.L2Gateway.devices.interfaces }
  OS.Neutron.LBaaS.Pool.session_persistence:
    properties:
      cookie_name: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ SOURCE_IP, HTTP_COOKIE, APP_COOKIE ] ] } }
  OS.Neutron.NetworkGateway.connections:
    properties:
      network: { type: string, metadata: { heat_constraint: neutron.network } }
      network_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
      segmentation_id: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 4094 ] } ] }, required: false }
      segmentation_type: { type: string, validation: { $valid_values: [ $value, [ flat, vlan ] ] }, default: flat, required: false }
  OS.Neutron.NetworkGateway.devices:
    properties:
      id: { type: string }
      interface_name: { type: string }
  OS.Neutron.Pool.vip.session_persistence:
    properties:
      cookie_name: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ SOURCE_IP, HTTP_COOKIE, APP_COOKIE ] ] } }
  OS.Neutron.Pool.vip:
    properties:
      address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      admin_state_up: { type: boolean, default: true, required: false }
      connection_limit: { type: integer, required: false }
      description: { type: string, required: false }
      name: { type: string, required: false }
      protocol_port: { type: integer }
      session_persistence: { type: OS.Neutron.Pool.vip.session_persistence, required: false }
      subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
  OS.Neutron.Port.allowed_address_pairs:
    properties:
      ip_address: { type: string, metadata: { heat_constraint: ip_or_cidr } }
      mac_address: { type: string, required: false, metadata: { heat_constraint: mac_addr } }
  OS.Neutron.Port.fixed_ips:
    properties:
      ip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
      subnet_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.subnet } }
  OS.Neutron.Router.external_gateway_info.external_fixed_ips:
    properties:
      ip_address: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      subnet: { type: string, required: false, metadata: { heat_constraint: neutron.subnet } }
  OS.Neutron.Router.external_gateway_info:
    properties:
      enable_snat: { type: boolean, required: false }
      external_fixed_ips: { type: list, entry_schema: OS.Neutron.Router.external_gateway_info.external_fixed_ips, required: false }
      network: { type: string }
  OS.Neutron.SecurityGroup.rules:
    properties:
      direction: { type: string, validation: { $valid_values: [ $value, [ ingress, egress ] ] }, default: ingress, required: false }
      ethertype: { type: string, validation: { $valid_values: [ $value, [ IPv4, IPv6 ] ] }, default: IPv4, required: false }
      port_range_max: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      port_range_min: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 0 ] }, { $less_or_equal: [ $value, 65535 ] } ] }, required: false }
      protocol: { type: string, required: false }
      remote_group_id: { type: string, required: false, metadata: { heat_constraint: neutron.security_group } }
      remote_ip_prefix: { type: string, required: false, metadata: { heat_constraint: net_cidr } }
      remote_mode: { type: string, validation: { $valid_values: [ $value, [ remote_ip_prefix, remote_group_id ] ] }, default: remote_ip_prefix, required: false }
  OS.Neutron.Subnet.allocation_pools:
    properties:
      end: { type: string, metadata: { heat_constraint: ip_addr } }
      start: { type: string, metadata: { heat_constraint: ip_addr } }
  OS.Neutron.Subnet.host_routes:
    properties:
      destination: { type: string, metadata: { heat_constraint: net_cidr } }
      nexthop: { type: string, metadata: { heat_constraint: ip_addr } }
  OS.Neutron.Trunk.sub_ports:
    properties:
      port: { type: string, metadata: { heat_constraint: neutron.port } }
      segmentation_id: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 4094 ] } ] } }
      segmentation_type: { type: string, validation: { $valid_values: [ $value, [ vlan ] ] } }
  OS.Nova.Server.block_device_mapping:
    properties:
      delete_on_termination: { type: boolean, required: false }
      device_name: { type: string }
      snapshot_id: { type: string, required: false, metadata: { heat_constraint: cinder.snapshot } }
      volume_id: { type: string, required: false, metadata: { heat_constraint: cinder.volume } }
      volume_size: { type: integer, required: false }
  OS.Nova.Server.block_device_mapping_v2:
    properties:
      boot_index: { type: integer, required: false }
      delete_on_termination: { type: boolean, required: false }
      device_name: { type: string, required: false }
      device_type: { type: string, validation: { $valid_values: [ $value, [ cdrom, disk ] ] }, required: false }
      disk_bus: { type: string, validation: { $valid_values: [ $value, [ ide, lame_bus, scsi, usb, virtio ] ] }, required: false }
      ephemeral_format: { type: string, validation: { $valid_values: [ $value, [ ext2, ext3, ext4, xfs, ntfs ] ] }, required: false }
      ephemeral_size: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] }, required: false }
      image: { type: string, required: false, metadata: { heat_constraint: glance.image } }
      image_id: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: glance.image } }
      snapshot_id: { type: string, required: false, metadata: { heat_constraint: cinder.snapshot } }
      swap_size: { type: integer, required: false }
      volume_id: { type: string, required: false, metadata: { heat_constraint: cinder.volume } }
      volume_size: { type: integer, required: false }
  OS.Nova.Server.deployment_swift_data:
    properties:
      container: { type: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, required: false }
      object: { type: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] }, required: false }
  OS.Nova.Server.networks.port_extra_properties.allowed_address_pairs:
    properties:
      ip_address: { type: string, metadata: { heat_constraint: ip_or_cidr } }
      mac_address: { type: string, required: false, metadata: { heat_constraint: mac_addr } }
  OS.Nova.Server.networks.port_extra_properties:
    properties:
      admin_state_up: { type: boolean, default: true, required: false }
      allowed_address_pairs: { type: list, entry_schema: OS.Nova.Server.networks.port_extra_properties.allowed_address_pairs, required: false }
      "binding:vnic_type": { type: string, validation: { $valid_values: [ $value, [ normal, direct, macvtap, direct-physical, baremetal, virtio-forwarder, smart-nic ] ] }, default: normal, required: false }
      mac_address: { type: string, required: false, metadata: { heat_constraint: mac_addr } }
      no_fixed_ips: { type: boolean, default: false, required: false }
      port_security_enabled: { type: boolean, required: false }
      propagate_uplink_status: { type: boolean, required: false }
      qos_policy: { type: string, required: false, metadata: { heat_constraint: neutron.qos_policy } }
      value_specs: { type: map, default: {}, required: false }
  OS.Nova.Server.networks:
    properties:
      allocate_network: { type: string, validation: { $valid_values: [ $value, [ none, auto ] ] }, required: false }
      fixed_ip: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      floating_ip: { type: string, required: false }
      network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
      port_extra_properties: { type: OS.Nova.Server.networks.port_extra_properties, required: false }
      subnet: { type: string, required: false }
      tag: { type: string, required: false }
      uuid: { type: string, required: false, metadata: { heat_status: hidden, heat_constraint: neutron.network } }
  OS.Nova.ServerGroup.rules:
    properties:
      max_server_per_host: { type: float, required: false }
  OS.Octavia.Pool.session_persistence:
    properties:
      cookie_name: { type: string, required: false }
      type: { type: string, validation: { $valid_values: [ $value, [ SOURCE_IP, HTTP_COOKIE, APP_COOKIE ] ] } }
  OS.Sahara.Cluster.shares:
    properties:
      access_level: { type: string, validation: { $valid_values: [ $value, [ rw, ro ] ] }, default: rw, required: false }
      id: { type: string }
      path: { type: string, required: false }
  OS.Sahara.ClusterTemplate.node_groups:
    properties:
      count: { type: integer, validation: { $greater_or_equal: [ $value, 1 ] } }
      name: { type: string }
      node_group_template_id: { type: string }
  OS.Sahara.ClusterTemplate.shares:
    properties:
      access_level: { type: string, validation: { $valid_values: [ $value, [ rw, ro ] ] }, default: rw, required: false }
      id: { type: string }
      path: { type: string, required: false }
  OS.Sahara.DataSource.credentials:
    properties:
      password: { type: string }
      user: { type: string }
  OS.Sahara.Job.default_execution_data:
    properties:
      args: { type: list, entry_schema: string, default: [], required: false }
      cluster: { type: string, metadata: { heat_constraint: sahara.cluster } }
      configs: { type: map, default: {}, required: false }
      input: { type: string, required: false, metadata: { heat_constraint: sahara.data_source } }
      interface: { type: map, default: {}, required: false }
      is_public: { type: boolean, default: false, required: false }
      output: { type: string, required: false, metadata: { heat_constraint: sahara.data_source } }
      params: { type: map, default: {}, required: false }
  OS.Sahara.JobBinary.credentials:
    properties:
      password: { type: string }
      user: { type: string }
  OS.Sahara.NodeGroupTemplate.shares:
    properties:
      access_level: { type: string, validation: { $valid_values: [ $value, [ rw, ro ] ] }, default: rw, required: false }
      id: { type: string }
      path: { type: string, required: false }
  OS.Senlin.Cluster.policies:
    properties:
      enabled: { type: boolean, default: true, required: false }
      policy: { type: string, metadata: { heat_constraint: senlin.policy } }
  OS.Senlin.Policy.bindings:
    properties:
      cluster: { type: string, metadata: { heat_constraint: senlin.cluster } }
      enabled: { type: boolean, default: true, required: false }
  OS.Trove.Cluster.instances.networks:
    properties:
      fixed_ip: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
  OS.Trove.Cluster.instances:
    properties:
      availability_zone: { type: string, required: false }
      flavor: { type: string, metadata: { heat_constraint: trove.flavor } }
      networks: { type: list, entry_schema: OS.Trove.Cluster.instances.networks, default: [], required: false }
      volume_size: { type: integer, validation: { $and: [ { $greater_or_equal: [ $value, 1 ] }, { $less_or_equal: [ $value, 150 ] } ] } }
  OS.Trove.Instance.databases:
    properties:
      character_set: { type: string, default: utf8, required: false }
      collate: { type: string, default: utf8_general_ci, required: false }
      name: { type: string, validation: { $and: [ { $less_or_equal: [ { $length: [ $value ] }, 64 ] }, { $matches: [ $value, "^(?:[a-zA-Z0-9_\\-]+[a-zA-Z0-9_@?#\\s\\-]*[a-zA-Z0-9_\\-]+)$" ] } ] } }
  OS.Trove.Instance.networks:
    properties:
      fixed_ip: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
  OS.Trove.Instance.users:
    properties:
      databases: { type: list, entry_schema: string, validation: { $greater_or_equal: [ { $length: [ $value ] }, 1 ] } }
      host: { type: string, default: "%", required: false }
      name: { type: string, validation: { $and: [ { $less_or_equal: [ { $length: [ $value ] }, 16 ] }, { $matches: [ $value, "^(?:[a-zA-Z0-9_]+[a-zA-Z0-9_@?#\\s]*[a-zA-Z0-9_]+)$" ] } ] } }
      password: { type: string, validation: { $matches: [ $value, "^(?:[a-zA-Z0-9_]+[a-zA-Z0-9_@?#\\s]*[a-zA-Z0-9_]+)$" ] } }
  OS.Zun.Container.mounts:
    properties:
      mount_path: { type: string }
      volume_id: { type: string, required: false, metadata: { heat_constraint: cinder.volume } }
      volume_size: { type: integer, required: false }
  OS.Zun.Container.networks:
    properties:
      fixed_ip: { type: string, required: false, metadata: { heat_constraint: ip_addr } }
      network: { type: string, required: false, metadata: { heat_constraint: neutron.network } }
      port: { type: string, required: false, metadata: { heat_constraint: neutron.port } }
