# The stacks whose deletes are planned and then run. Each is a scenario without `expect`, and has:
#   refused   where the delete must be foreseen to fail
#   exit      the plan's exit code
#   shows     phrases of the plan
#   cleared   whether the plan's own commands are then run, after which the delete must succeed
parts:
  - &net {type: OS::Neutron::Net}
  - &subnet {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 192.0.2.0/24}}
  - &port {type: OS::Neutron::Port, properties: {network: private}}
  - &inner_port {type: OS::Neutron::Port, properties: {network: {get_resource: net}}}
  - &volume {type: OS::Cinder::Volume, properties: {size: 1}}
  - &step {type: OS::Heat::TestResource}
  - &group {type: OS::Neutron::SecurityGroup}
  - &router {type: OS::Neutron::Router, properties: {external_gateway_info: {network: public}}}
  - &uplink
    type: OS::Neutron::RouterInterface
    properties: {router: {get_resource: router}, subnet: {get_resource: subnet}}
  - &small {image: cirros, flavor: m1.tiny, networks: [{allocate_network: none}]}
  - &stray_port
    request: POST network /ports
    body: {port: {name: stray, network_id: "{{ id('net') }}"}}
    save: port
    undo: DELETE network /ports/{{ port }}
  - &snapshot
    request: POST block-storage /snapshots
    body: {snapshot: {name: nightly, volume_id: "{{ id('data') }}"}}
    save: snapshot
    undo: DELETE block-storage /snapshots/{{ snapshot }}
  - &snapshot_is_made {request: "GET block-storage /snapshots/{{ snapshot }}", until: "snapshot.status == 'available'"}
  - &find_public {request: "GET network /networks?name=public", save: public, pick: "networks[0].id"}
  - &find_private {request: "GET network /networks?name=private", save: private, pick: "networks[0].id"}
  - &floating_ip
    request: POST network /floatingips
    body: {floatingip: {floating_network_id: "{{ public }}", port_id: "{{ port }}"}}
    save: address
    undo: DELETE network /floatingips/{{ address }}
  - &find_image {request: "GET image /images?name=cirros", save: image, pick: "images[0].id"}
  - &find_flavor {request: GET compute /flavors, save: flavor, pick: "flavors[?name == 'm1.tiny'].id | [0]"}
  - &server_is_up {request: "GET compute /servers/{{ server }}", until: "server.status == 'ACTIVE'"}
stacks:
  nothing-lasting:
    resources:
      word: {type: OS::Heat::RandomString}
      step: {type: OS::Heat::TestResource, depends_on: word}
    exit: 0
  stack-with-a-snapshot:
    resources: {step: *step}
    steps:
      - create
      - call: {request: "POST orchestration /stacks/{{ stack }}/{{ stack_id }}/snapshots", body: {name: nightly}}
      - wait: SNAPSHOT_COMPLETE
    exit: 1
    shows: [also deletes 1 stack snapshot]
  routed-network:
    resources:
      net: *net
      subnet: *subnet
      router: *router
      uplink: *uplink
      nic: *inner_port
      address: {type: OS::Neutron::FloatingIP, depends_on: uplink, properties: {floating_network: public, port_id: {get_resource: nic}}}
      route: {type: OS::Neutron::ExtraRoute, depends_on: uplink, properties: {router_id: {get_resource: router}, destination: 10.8.0.0/16, nexthop: 192.0.2.99}}
    exit: 0
    shows: [the public address is released (]
  retained-volume:
    resources: {kept: {<<: *volume, deletion_policy: Retain}, scratch: *volume}
    exit: 1
    shows: [kept will be kept, "scratch: the data is lost (1 GB)"]
  external-port:
    template:
      parameters: {port: {type: string}}
      resources: {borrowed: {type: OS::Neutron::Port, external_id: {get_param: port}, properties: {network: private}}, own: *port}
    steps:
      - call: *find_private
      - call: {<<: *stray_port, body: {port: {name: lent, network_id: "{{ private }}"}}}
      - create: {parameters: {port: "{{ port }}"}}
    exit: 0
    shows: [it has an external_id]
  policy-by-parameter:
    template:
      parameters: {policy: {type: string}}
      resources: {nic: {<<: *port, deletion_policy: {get_param: policy}}}
    steps: [create: {parameters: {policy: retain}}]
    exit: 0
  retained-child:
    resources:
      kept: {type: child.yaml, deletion_policy: Retain}
      dropped: {type: child.yaml}
    files: {child.yaml: {resources: {data: *volume}}}
    exit: 1
    hides: ["kept.data: the data"]
  group-with-retained-parts:
    resources:
      workers: {type: OS::Heat::ResourceGroup, properties: {count: 2, resource_def: {type: child.yaml}}}
    files: {child.yaml: {resources: {step: *step, data: {<<: *volume, deletion_policy: Retain}}}}
    exit: 0
  scaled-group:
    resources:
      pool: {type: OS::Heat::AutoScalingGroup, properties: {min_size: 1, max_size: 2, resource: *volume}}
      up: {type: OS::Heat::ScalingPolicy, properties: {auto_scaling_group_id: {get_resource: pool}, adjustment_type: change_in_capacity, scaling_adjustment: 1}}
    steps:
      - create
      - signal: up
      - poll: {request: "GET orchestration /stacks/{{ stack }}/{{ stack_id }}/resources?nested_depth=1", until: "length(resources[?resource_status == 'CREATE_COMPLETE']) == `4`"}
      - poll: {request: "GET orchestration /stacks/{{ id('pool') }}", until: "stack.stack_status == 'UPDATE_COMPLETE'"}
    exit: 1
  remote-stack:
    resources: {there: {type: OS::Heat::Stack, properties: {template: {get_file: child.yaml}}}}
    files: {child.yaml: {resources: {data: *volume, step: {<<: *step, deletion_policy: Retain}}}}
    exit: 1
    shows: ["there.data: the data is lost"]
  already-gone:
    resources: {data: *volume, nic: *port}
    steps:
      - create
      - remember: {volume: "{{ id('data') }}"}
      - call: DELETE block-storage /volumes/{{ volume }}
      - poll: GET block-storage /volumes/{{ volume }}
    exit: 0
    shows: [its object is gone already]
  failed-create:
    resources:
      nic: *port
      broken: {type: OS::Heat::TestResource, depends_on: nic, properties: {fail: true}}
      never: {<<: *volume, depends_on: broken}
    exit: 0
  replaced-and-then-failed:
    resources: {data: *volume}
    files: &replacing
      after.yaml:
        resources:
          data: {type: OS::Cinder::Volume, properties: {size: 1, availability_zone: nova}}
          # It takes its time, so that Heat has deleted any original that is free to go.
          broken: {type: OS::Heat::TestResource, depends_on: data, properties: {fail: true, wait_secs: 10}}
    steps: [create, update: {template: after.yaml}]
    exit: 1
    hides: [the original still exists]
  unfinished-replacement:
    resources: {data: *volume, broken: {<<: *step, depends_on: data}}
    files: *replacing
    steps: [create, update: {template: after.yaml}]
    exit: 1
    shows: [the original still exists]
  retained-subnet-of-a-deleted-network:
    resources: {net: *net, subnet: {<<: *subnet, deletion_policy: Retain}}
    exit: 0
    shows: [Neutron deletes it with net]
  retained-port-on-a-deleted-subnet:
    resources: {net: *net, subnet: *subnet, nic: {<<: *inner_port, deletion_policy: Retain}}
    refused: [subnet]
    shows: ["nic stays, so retain subnet too"]
  port-of-a-retained-server:
    resources:
      nic: *port
      licence: {type: OS::Nova::Server, deletion_policy: Retain, properties: {<<: *small, networks: [{port: {get_resource: nic}}]}}
    steps:
      - create
      - call: {request: "GET compute /servers/{{ id('licence') }}", save: server, pick: server.id, undo: "DELETE compute /servers/{{ server }}"}
    refused: [nic]
    shows: [nic may be refused, "licence stays, so retain nic too"]
  stray-port:
    resources: {net: *net, subnet: *subnet, nic: *inner_port, other: *port}
    steps: [create, call: *stray_port]
    refused: [subnet]
    cleared: true
  stray-port-in-a-child:
    resources: {tier: {type: child.yaml}}
    files: {child.yaml: {resources: {net: *net, subnet: *subnet}}}
    steps:
      - create
      - call: {<<: *stray_port, body: {port: {name: stray, network_id: "{{ id('tier.net') }}"}}}
    refused: [tier.subnet]
  stray-port-on-a-slaac-subnet:
    resources:
      net: *net
      subnet:
        type: OS::Neutron::Subnet
        properties: {network: {get_resource: net}, cidr: "fd00:5::/64", ip_version: 6, ipv6_address_mode: slaac, ipv6_ra_mode: slaac}
    steps: [create, call: *stray_port]
    refused: [net]
  port-of-another-project:
    resources: {net: *net, subnet: *subnet}
    steps: [create, call: {<<: *stray_port, user: admin}]
    refused: [subnet]
    shows: [a port of another project]
    hides: [stray, port delete]
  load-balancer:
    resources: {net: *net, subnet: *subnet}
    steps:
      - create
      - call:
          <<: *stray_port
          body:
            port:
              name: octavia-lb-0b5f3c1e-7a52-4d0e-9c11-5e6f7a8b9c0d
              device_id: lb-0b5f3c1e-7a52-4d0e-9c11-5e6f7a8b9c0d
              device_owner: Octavia
              network_id: "{{ id('net') }}"
    refused: [subnet]
    shows: [loadbalancer delete --cascade --wait 0b5f3c1e-7a52-4d0e-9c11-5e6f7a8b9c0d]
    hides: [port delete]
  another-stack:
    resources: {net: *net, subnet: *subnet}
    files:
      tenant.yaml:
        parameters: {network: {type: string}}
        resources: {nic: {type: OS::Neutron::Port, properties: {network: {get_param: network}}}}
    steps:
      - create
      - create: {name: lodger, template: tenant.yaml, parameters: {network: "{{ id('net') }}"}}
    refused: [subnet]
    shows: [nic in the stack lodger]
    hides: [port delete]
  group-in-use:
    resources: {firewall: *group}
    steps:
      - create
      - call: *find_private
      - call: {<<: *stray_port, body: {port: {name: stray, network_id: "{{ private }}", security_groups: ["{{ id('firewall') }}"]}}}
    refused: [firewall]
    shows: [port unset --security-group, deletes its rules]
  group-named-by-a-rule:
    resources: {firewall: *group}
    steps:
      - create
      - call: {request: POST network /security-groups, body: {security_group: {name: peers}}, save: peers, undo: "DELETE network /security-groups/{{ peers }}"}
      - call:
          request: POST network /security-group-rules
          body: {security_group_rule: {security_group_id: "{{ peers }}", direction: ingress, remote_group_id: "{{ id('firewall') }}"}}
    exit: 0
    shows: [a rule of the security group]
  floating-ip-and-route:
    resources: {net: *net, subnet: *subnet, router: *router, uplink: *uplink}
    steps:
      - create
      - call: *stray_port
      - call: *find_public
      - call: *floating_ip
      - remember: {router: "{{ id('router') }}"}
      - call:
          request: PUT network /routers/{{ router }}
          body: {router: {routes: [{destination: 10.8.0.0/16, nexthop: 192.0.2.99}]}}
          undo: {request: "PUT network /routers/{{ router }}", body: {router: {routes: []}}}
    refused: [uplink]
    cleared: true
  floating-ip-on-its-port:
    resources: {net: *net, subnet: *subnet, router: *router, uplink: *uplink, nic: {<<: *inner_port, depends_on: uplink}}
    steps: [create, remember: {port: "{{ id('nic') }}"}, call: *find_public, call: *floating_ip]
    exit: 0
    shows: ["stays, and leads nowhere"]
  interface-by-hand:
    resources: {net: *net, subnet: *subnet, router: {type: OS::Neutron::Router}}
    steps:
      - create
      - remember: {router: "{{ id('router') }}", subnet: "{{ id('subnet') }}"}
      - call:
          request: PUT network /routers/{{ router }}/add_router_interface
          body: {subnet_id: "{{ subnet }}"}
          undo: {request: "PUT network /routers/{{ router }}/remove_router_interface", body: {subnet_id: "{{ subnet }}"}}
    refused: [router, subnet]
  after-a-failed-delete:
    resources: {net: *net, subnet: {<<: *subnet, depends_on: tier}, tier: {type: child.yaml}}
    files: {child.yaml: {resources: {data: *volume, kept: {<<: *port, deletion_policy: Retain}}}}
    steps: [create, call: *stray_port, delete]
    refused: [subnet]
    shows: ["tier.data: possibly, the data is lost", tier.kept will be kept]
  snapshot:
    resources: {base: *step, data: {<<: *volume, depends_on: base}, user: {<<: *step, depends_on: data}}
    steps: [create, call: *snapshot, poll: *snapshot_is_made]
    refused: [data]
    shows: [user will be deleted, base may be deleted, volume snapshot delete]
  snapshot-in-a-group:
    resources: {disks: {type: OS::Heat::ResourceGroup, properties: {count: 1, resource_def: *volume}}}
    steps:
      - create
      - call: {<<: *snapshot, body: {snapshot: {name: nightly, volume_id: "{{ id('disks.0') }}"}}}
      - poll: *snapshot_is_made
    refused: [disks.0]
  snapshot-of-a-retained-volume:
    resources: {data: {<<: *volume, deletion_policy: Retain}}
    steps: [create, call: *snapshot, poll: *snapshot_is_made]
    exit: 0
    hides: [snapshot delete]
  volume-in-transfer:
    resources: {data: *volume}
    steps:
      - create
      - call:
          request: POST block-storage /os-volume-transfer
          body: {transfer: {volume_id: "{{ id('data') }}"}}
          save: transfer
          undo: DELETE block-storage /os-volume-transfer/{{ transfer }}
    refused: [data]
    shows: [which is awaiting-transfer]
  child-not-reached-by-a-failed-delete:
    resources: {data: {<<: *volume, depends_on: tier}, tier: {type: child.yaml}}
    files: {child.yaml: {resources: {step: *step, kept: {<<: *step, deletion_policy: Retain}}}}
    steps: [create, call: *snapshot, poll: *snapshot_is_made, delete]
    refused: [data]
    shows: [tier.kept will be kept]
  retain-dropped-by-a-failed-update:
    resources: {step: *step, data: {<<: *volume, depends_on: step, deletion_policy: Retain}}
    files:
      after.yaml: {resources: {step: {<<: *step, properties: {fail: true}}, data: {<<: *volume, depends_on: step}}}
    steps: [create, update: {template: after.yaml}]
    exit: 1
    shows: [data may be deleted]
  retain-added-by-a-failed-update:
    resources: {step: *step, data: {<<: *volume, depends_on: step}}
    files:
      after.yaml:
        resources: {step: {<<: *step, properties: {fail: true}}, data: {<<: *volume, depends_on: step, deletion_policy: Retain}}
    steps: [create, update: {template: after.yaml}]
    exit: 1
  retain-added-by-an-update:
    resources: {data: *volume}
    files: {after.yaml: {resources: {data: {<<: *volume, deletion_policy: Retain}}}}
    steps: [create, update: {template: after.yaml}]
    exit: 0
  type-alias:
    resources: {data: {<<: *volume, type: Team::Disk}, unused: {type: Team::Nothing}}
    files: {aliases.yaml: {resource_registry: {Team::Disk: OS::Cinder::Volume, Team::Nothing: OS::Heat::None}}}
    steps: [create: {environment: aliases.yaml}]
    exit: 1
    shows: ["data: the data is lost (1 GB)"]
    hides: [whatever it holds]
  switched-off:
    template:
      conditions: {never: false}
      resources: {data: {<<: *volume, condition: never}, step: *step}
    exit: 0
  suspended:
    resources: {kept: {<<: *step, deletion_policy: Retain}, tier: {type: child.yaml}}
    files: {child.yaml: {resources: {step: *step}}}
    steps: [create, action: suspend]
    exit: 0
    hides: [may be]
  two-levels-down:
    resources: {outer: {type: outer.yaml}}
    files:
      outer.yaml: {resources: {inner: {type: inner.yaml}}}
      inner.yaml: {resources: {step: *step, kept: {<<: *step, deletion_policy: Retain}}}
    exit: 0
    shows: [outer.inner.kept will be kept]
  backup-first:
    resources: {data: {<<: *volume, deletion_policy: Snapshot}}
    exit: 1
    shows: [but for the backup, no backup service]
  delete-hook:
    resources: {base: *step, step: {<<: *step, depends_on: base}}
    files: {hooks.yaml: {resource_registry: {resources: {step: {hooks: pre-delete}}}}}
    steps: [create: {environment: hooks.yaml}]
    exit: 1
    shows: [stack hook clear --pre-delete]
  deleted-on-termination:
    resources:
      data: {<<: *volume, deletion_policy: Retain}
      server:
        type: OS::Nova::Server
        properties:
          <<: *small
          networks: [{network: private}]
          block_device_mapping_v2:
            - {volume_id: {get_resource: data}, boot_index: -1, delete_on_termination: true}
    exit: 1
    shows: [server has it with delete_on_termination]
  locked-server:
    resources: {server: {type: OS::Nova::Server, properties: *small}}
    steps:
      - create
      - remember: {server: "{{ id('server') }}"}
      - call:
          request: POST compute /servers/{{ server }}/action
          body: {lock: null}
          undo: {request: "POST compute /servers/{{ server }}/action", body: {unlock: null}}
    refused: [server]
    shows: [server unlock]
  port-attached-by-hand:
    resources:
      net: *net
      subnet: *subnet
      server: {type: OS::Nova::Server, properties: {<<: *small, networks: [{network: {get_resource: net}}]}}
    steps:
      - create
      - call: *stray_port
      - call: {request: "POST compute /servers/{{ id('server') }}/os-interface", body: {interfaceAttachment: {port_id: "{{ port }}"}}}
    refused: [subnet]
    shows: [port stray]
  files:
    resources:
      net: *net
      subnet: *subnet
      sg: *group
      server:
        type: OS::Nova::Server
        properties: {<<: *small, networks: [{subnet: {get_resource: subnet}}], security_groups: [{get_resource: sg}]}
      data: *volume
      attach:
        type: OS::Cinder::VolumeAttachment
        properties: {instance_uuid: {get_resource: server}, volume_id: {get_resource: data}}
      # Cinder refuses at once, so without this no delete would get as far as the subnet.
      slow: {<<: *step, depends_on: data, properties: {action_wait_secs: {delete: 40}}}
    steps:
      - create
      - call: {<<: *snapshot, body: {snapshot: {name: nightly, force: true, volume_id: "{{ id('data') }}"}}}
      - call: *find_image
      - call: *find_flavor
      - call:
          request: POST compute /servers
          body: {server: {name: guest, flavorRef: "{{ flavor }}", imageRef: "{{ image }}", networks: [{uuid: "{{ id('net') }}"}]}}
          save: server
          undo: DELETE compute /servers/{{ server }}
      - poll: *server_is_up
      - poll: *snapshot_is_made
    refused: [data, subnet]
    shows: [snapshot nightly, on the server guest]
    cleared: true
