about: An update would overfill a server group, or the quota of the default volume type.
project: {compute: {server_group_members: 2}, block-storage: {gigabytes___DEFAULT__: 3}}
template:
  parameters:
    count: {type: number, default: 2}
    size: {type: number, default: 2}
    policy: {type: string, default: soft-anti-affinity}
  resources:
    apart: {type: OS::Nova::ServerGroup, properties: {policies: [{get_param: policy}]}}
    data: {type: OS::Cinder::Volume, properties: {size: {get_param: size}}}
    workers:
      type: OS::Heat::ResourceGroup
      properties:
        count: {get_param: count}
        resource_def:
          type: OS::Nova::Server
          properties: {image: cirros, flavor: m1.tiny, networks: [{allocate_network: none}], scheduler_hints: {group: {get_resource: apart}}}
expect:
  - run: plan {{ stack }} --existing --parameter count=3
    exit: 1
    shows: ["may not fit: if its user made the group's other servers", --server-group-members 3]
  - label: new-group
    run: plan {{ stack }} --existing --parameter count=3 --parameter policy=soft-affinity
    exit: 1
    shows: ["will not fit: at its peak it needs up to 3 of the server_group_members quota"]
    hides: [both count]
  - label: new-group-fits
    run: plan {{ stack }} --existing --parameter policy=soft-affinity
    exit: 1
    hides: [not fit]
  - label: default-type
    run: plan {{ stack }} --existing --parameter size=4
    exit: 1
    shows: [will not fit, --volume-type __DEFAULT__ --gigabytes 4]
  - label: default-type-fits
    run: plan {{ stack }} --existing --parameter size=3
    exit: 0
    hides: [will not fit]
