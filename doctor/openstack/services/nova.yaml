root: /v2.1
limits:
  instances: [maxTotalInstances, totalInstancesUsed]
  cores: [maxTotalCores, totalCoresUsed]
  ram: [maxTotalRAMSize, totalRAMUsed]
  server_groups: [maxServerGroups, totalServerGroupsUsed]
quota_options:
  instances: instances
  cores: cores
  ram: ram
  key_pairs: key-pairs
  server_groups: server-groups
  server_group_members: server-group-members
  metadata_items: properties
objects:
  server:
    made_by: [OS::Nova::Server, AWS::EC2::Instance]
    path: /servers
    list_path: /servers/detail
    inventoried: true
    broken: [ERROR, DELETED, SOFT_DELETED]
    quotas: [instances, cores, ram]
    marks: [nova.server]
    unmarked: [instance_uuid]
  server group:
    made_by: [OS::Nova::ServerGroup]
    path: /os-server-groups
    broken: []
    quotas: [server_groups]
  flavor:
    made_by: [OS::Nova::Flavor]
    path: /flavors
    list_path: /flavors/detail
    marks: [nova.flavor, flavor]
    missing_rule: flavor-not-found
    has_unlisted: true
  key pair:
    made_by: [OS::Nova::KeyPair]
    path: /os-keypairs
    key: keypair
    quotas: [key_pairs]
    marks: [nova.keypair]
    missing_rule: keypair-not-found
  zone:
    path: /os-availability-zone
    list_key: availabilityZoneInfo
    missing_rule: availability-zone-unavailable
---
OS::Nova::Server:
  cannot_be_deleted_while: &locked
    - {kind: server, whose: {locked: [true]}, why: which is locked, sort: locked}
  compared:
    flavor:
      live: flavor.id
      names: flavor
      action: resize
      change: has been resized
      put_back: ["server resize {id} --wait"]
      each: ["--flavor {value}"]
      then: ["server resize confirm {id}"]
      caution: That reboots the server.
      # A server that boots from a volume shows no image.
      cannot_shrink: {disk: image, "OS-FLV-EXT-DATA:ephemeral": null}
      if_larger: The new flavor has a larger disk, and Nova cannot shrink one, so it cannot be resized back.
      # With --converge too, Heat 27 compares the flavor and the image with those that it recorded.
      can_be_matched: false
      on_edit: >-
        An update to the live flavor fails, even with --converge, as Nova refuses a resize to the
        same one. With flavor_update_policy REPLACE it replaces the server.
    image:
      live: image.id
      names: image
      action: rebuild
      change: has been rebuilt from another image
      put_back: ["server rebuild {id} --wait"]
      each: ["--image {value}"]
      destroys: true
      caution: That wipes the server's root disk.
      can_be_matched: false
      on_edit: An update to the live image rebuilds or replaces the server, even with --converge, which wipes its root disk.
    name:
      live: name
      form: text
      change: has been renamed
      put_back: ["server set {id}"]
      each: ["--name {value}"]
      on_update: An update with --converge may put it back.
    metadata:
      live: metadata
      form: map
      change: has been given other metadata
      shown: ["{key}={value}"]
      add: ["server set {id} --property {key}={value}"]
      remove: ["server unset {id} --property {key}"]
      on_update: An update that changes any of its `metadata` undoes this, and one with --converge may.
    security_groups:
      live: security_groups
      form: list
      names: security group
      on_ports: true
      added_by_services: ["lb-sg-*"]
      loss: has lost a security group
      change: has been given another security group
      put_back: ["port set {id} --enable-port-security --no-security-group"]
      each: ["--security-group {value}"]
      on_edit: An update that changes a server's security_groups replaces the server, and its root disk is lost.
  demands:
    - exclusive: [block_device_mapping, block_device_mapping_v2]
    - exclusive: [security_groups, networks.port]
    - one_of: [image, block_device_mapping_v2, block_device_mapping]
    - {in: networks, one_of: [network, port, subnet, allocate_network]}
    - {in: networks, exclusive: [port, fixed_ip]}
    - in: networks
      when: {allocate_network: [none, auto]}
      forbids: [network, port, subnet, fixed_ip, floating_ip, tag, port_extra_properties]
    - when: {networks.allocate_network: [none, auto]}
      limits: {networks: {length: {max: 1}, description: have only one item}}
    - {in: networks, needs: {floating_ip: [port, subnet, port_extra_properties]}}
    - {in: block_device_mapping, exclusive: [volume_id, snapshot_id]}
    - {in: block_device_mapping, one_of: [volume_id, snapshot_id]}
    - {in: block_device_mapping_v2, exclusive: [volume_id, snapshot_id, image, swap_size, ephemeral_size]}
    - {in: block_device_mapping_v2, exclusive: [volume_id, snapshot_id, image, swap_size, ephemeral_format], unless: [ephemeral_size]}
    - in: block_device_mapping_v2
      one_of: [volume_id, snapshot_id, image, swap_size, ephemeral_size, ephemeral_format]
    - from_nova: ["2.57", Queens]
      forbids: [personality]
      refused: personality
      instead: Have cloud-init write the files, from user_data.
    - {before_nova: ["2.26", Newton], forbids: [tags], refused: tags}
    - {before_nova: ["2.37", Newton], forbids: [networks.allocate_network], refused: allocate_network}
    - {before_nova: ["2.42", Ocata], forbids: [networks.tag], refused: a network's tag}
    - {before_nova: ["2.67", Stein], forbids: [block_device_mapping_v2.volume_type], refused: a disk's volume_type}
  waits_for_subnets: true
  observed: [name, metadata]
  unsettled: [networks, tags]
  survives_failure: true
  replaces:
    - changed: flavor
      when: {flavor_update_policy: REPLACE}
      why: flavor_update_policy is REPLACE
      advice: "With flavor_update_policy: RESIZE the server is resized, and keeps its disk."
    - changed: image
      when: {image_update_policy: REPLACE}
      why: image_update_policy is REPLACE
      advice: >-
        With image_update_policy: REBUILD the server keeps its id and addresses, though its root
        disk is still wiped.
    - changed: user_data
      when: {user_data_update_policy: REPLACE}
      why: user_data_update_policy is REPLACE
      advice: >-
        With user_data_update_policy: IGNORE the server is left alone, and never gets the new
        user_data.
  remarks:
    - changed: user_data
      when: {user_data_update_policy: IGNORE}
      why: the server never gets it, as user_data_update_policy is IGNORE
  advice:
    security_groups: The security groups of an OS::Neutron::Port change in place; a server's own do not.
    key_name: To keep the server, leave key_name alone and add the new key from inside the guest.
    availability_zone: To keep the server, leave availability_zone alone and have the operator migrate it.
    block_device_mapping_v2: An OS::Cinder::VolumeAttachment adds or removes a data volume in place.
    block_device_mapping: An OS::Cinder::VolumeAttachment adds or removes a data volume in place.
  mirrors: {name: name}
  grows: [addresses, networks]
  follows:
    addresses: [networks]
    networks: [networks]
    first_address: [networks]
    accessIPv4: []
    accessIPv6: []
    instance_name: []
    os_collect_config: [software_config_transport, deployment_swift_data]
  harms:
    - {of: [replace, delete], when: {image: set}, kind: data, text: the root disk is lost}
    - of: [replace]
      when: {networks.port: unset}
      kind: address
      text: new ports are made, and the addresses are not kept
    - {of: [replace], kind: outage, text: "the server goes down, and a new one boots"}
    - {of: [delete], kind: outage, text: the server goes down for good}
    - of: [update]
      changed: image
      kind: data
      text: a rebuild wipes the root disk
    - of: [update]
      changed: user_data
      when: {user_data_update_policy: REBUILD}
      kind: data
      text: a rebuild wipes the root disk
    - of: [update]
      changed: user_data
      when: {user_data_update_policy: REBUILD}
      kind: failure
      certainty: may
      text: Heat 27 sends the user_data in place of the image for this rebuild, which Nova refuses
    - {of: [update], changed: flavor, kind: outage, text: a resize reboots the server}
    - of: [update]
      changed: networks
      kind: address
      certainty: may
      text: ports are detached or attached, so addresses can change

OS::Nova::ServerGroup:
  demands:
    - before_nova: ["2.15", Mitaka]
      limits: {policies: {allowed_values: [affinity, anti-affinity]}}
      refused: a soft policy
    - {before_nova: ["2.64", Rocky], forbids: [rules], refused: rules}
  survives_failure: true

OS::Nova::KeyPair:
  demands:
    - from_nova: ["2.92", Zed]
      when: {public_key: ["", null]}
      refused: a key pair without public_key
      instead: Make the key with ssh-keygen, and give its public half as public_key.
    - {before_nova: ["2.2", Kilo], forbids: [type], refused: a key pair's type}
    - {before_nova: ["2.10", Liberty], forbids: [user], refused: a key pair's user}
  reference: name
  mirrors: {public_key: public_key}
  harms:
    - of: [replace, delete]
      when: {save_private_key: true}
      kind: secret
      text: the private key that Heat keeps is lost

OS::Nova::Flavor:
  reference: flavorid

OS::Nova::Quota:
  demands:
    - one_of: [cores, fixed_ips, floating_ips, instances, injected_files, injected_file_content_bytes,
        injected_file_path_bytes, key_pairs, metadata_items, ram, security_groups, security_group_rules,
        server_groups, server_group_members]

AWS::EC2::Instance:
  cannot_be_deleted_while: *locked
  demands:
    - exclusive: [SecurityGroups, NetworkInterfaces]
    - exclusive: [SecurityGroupIds, NetworkInterfaces]
    - {in: BlockDeviceMappings, requires: [Ebs.SnapshotId]}
  harms:
    - {of: [replace, delete], kind: data, text: the root disk is lost}
    - {of: [update], changed: InstanceType, kind: outage, text: a resize reboots the server}
