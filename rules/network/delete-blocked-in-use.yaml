id: delete-blocked-in-use
title: Something still uses what the stack is deleting
match:
  - message:
      - 'Unable to complete operation on (?P<noun>subnet) (?P<object_id>[\w-]+)\W+One or more ports have an IP allocation'
      - 'Unable to complete operation on (?P<noun>network) (?P<object_id>[\w-]+)\W+There are one or more ports still in use'
      - '(?P<noun>Security Group) (?P<object_id>(?!Rule)\S+) (?:is )?in use'
      - 'Router (?P<router_id>\S+) still has (?:active )?ports'
      - 'Router interface for subnet (?P<subnet_id>\S+) on router (?P<router_id>\S+) cannot be deleted'
      - 'Gateway cannot be updated for router (?P<router_id>[\w-]+), since a gateway'
      - '(?P<noun>Port) (?P<object_id>\S+) is currently a (?:parent port|subport) for trunk'
      - '(?P<noun>Port) (?P<object_id>\S+) cannot be deleted directly via the port API'
      - '(?P<noun>Trunk) (?P<object_id>\S+) is currently in use'
      - '(?P<noun>QoS Policy) (?P<object_id>\S+) is used by'
      - '(?P<noun>Volume Type) (?P<object_id>\S+) deletion is not allowed with volumes present'
      - '(?P<noun>Volume) still has \d+ dependent snapshots'
      - '(?P<noun>Volume) status must be available or error.*(?:have|has) snapshots'
      - 'Unable to delete (?P<noun>subnet pool): Subnet pool has existing allocations'
      - '(?P<noun>Image) (?P<object_id>\S+) could not be deleted because it is in use'
      - 'One or more ports have an IP allocation from this (?P<noun>subnet)'
      - 'There are one or more ports still in use on the (?P<noun>network)'
      - 'Deleting non-empty (?P<noun>container)'
      - '(?P<noun>Pool) (?P<object_id>\S+) is in use by L7 policy'
      - '(?P<noun>RBAC policy) on object \S+ cannot be removed because other objects depend'
    priority: 55
  - {message: '^(?P<noun>Volume) in use', action: DELETE, priority: 55}
  - exception: [NetworkInUseClient, SubnetInUse, RouterInUse, SecurityGroupInUse]
    priority: 45
owner: project-owner
subject: "{% if blockers is defined and blockers.first is defined %}{{ blockers.first }}{% else %}{{ object_id | default(router_id) | default(resource.id) | default('') }}{% endif %}"
related: blockers.related
causes:
  - id: used-by-stack
    when: {blockers.stacks: {present: true}}
    summary: "The stack {{ blockers.stacks | map(attribute='name') | all_of }} still uses the {{ blockers.object }}"
  - id: used-within-stack
    when: {blockers.related: {present: true}}
    summary: "{{ blockers.related[0] }}, in this same stack, still uses the {{ blockers.object }}"
    fix:
      - text: Heat does not know that the one needs the other. Refer to it with get_resource, or add depends_on.
        risk: changes
  - id: retained
    when: {blockers.retained: {present: true}}
    summary: "{{ blockers.retained[0] }}, which the stack retained, still uses the {{ blockers.object }}"
    fix:
      - text: >-
          The template kept {{ blockers.retained | all_of }} on purpose, with deletion_policy: Retain. If you still need
          that, stop here: the {{ blockers.object }} cannot go while it is in use.
        risk: read-only
  - id: floating-ip
    when: {blockers.floating: {present: true}}
    summary: "A floating IP that is not part of this stack still needs the {{ blockers.object }}"
  - id: static-route
    when: {blockers.routes: {present: true}}
    summary: "A route that is not part of this stack still needs the {{ blockers.object }}"
  - id: foreign-port
    when: {blockers.loose: {present: true}}
    summary: "A port that is not part of this stack still uses the {{ blockers.object }}"
  - id: foreign-server
    when: {any: [{blockers.attached: {present: true}}, {blockers.servers: {present: true}}]}
    summary: "A server that was attached outside the stack still uses the {{ blockers.object }}"
  - id: router-interface
    when: {blockers.routed: {present: true}}
    summary: "A router interface that is not part of this stack still uses the {{ blockers.object }}"
  - id: snapshots
    when: {blockers.snapshots: {present: true}}
    summary: "The {{ blockers.object }} still has {{ blockers.snapshots | length | plural('snapshot') }}"
  - id: another-project
    when: {blockers.elsewhere: {present: true}}
    summary: "Another project still uses the {{ blockers.object }}"
  - id: load-balancer
    when: {blockers.balancers: {present: true}}
    summary: "A load balancer that is not part of this stack still uses the {{ blockers.object }}"
  - id: service-port
    when: {blockers.managed: {present: true}}
    summary: "A port that another service made still uses the {{ blockers.object }}"
  - id: another-object
    when: {blockers.others: {present: true}}
    summary: "The {{ blockers.others[0].text }} still uses the {{ blockers.object }}"
  - id: foreign-port
    when: {blockers.found: true}
    summary: "A port that is not part of this stack still uses the {{ blockers.object }}"
  - id: volume-busy
    when: {blockers.volume_status: {present: true}, not: {blockers.volume_status: {regex: '^(?:available|error)'}}}
    summary: "The {{ blockers.object }} is {{ blockers.volume_status }}, and Cinder will not delete it in that state"
    fix:
      - text: >-
          Let that work finish, or cancel the transfer if it awaits one. If the state never changes,
          the operator must reset it.
        reply: >-
          Let that work finish, or cancel the transfer if it awaits one. If the state never changes,
          tell us.
        run: [openstack, volume, show, "{{ blockers.id }}"]
        risk: read-only
  - id: nothing-visible
    when: {blockers.found: false}
    confidence: likely
    summary: "The {{ blockers.object }} was in use, but nothing that we can see uses it now"
    fix:
      - text: It may have gone since, so try again. If that fails, ask an admin, who also sees what other projects use.
        reply: It may have gone since, so try again. If that fails, tell us.
        risk: read-only
  # Neutron refuses some changes to these in the words in which it refuses a delete.
  - id: in-use-during-update
    when: {resource.action: UPDATE, noun: {regex: '^(?:security group|trunk|RBAC policy)$'}}
    summary: "The update could not change or remove the {{ noun }}, because something still uses it"
    fix:
      - when: {noun: {regex: security group}}
        text: Find the ports that use it. While any does, it can neither go nor change `stateful`.
        run: [openstack, port, list, "--security-group={{ object_id }}"]
        risk: read-only
      - text: Take that change out of the template, or have the owners of what uses it let go first.
        risk: changes
  - id: volume-attached
    when: {message: {regex: '^Volume in use'}, resource.action: {present: false}}
    confidence: likely
    summary: The volume is attached to a server, which stops Heat from deleting or changing it
    fix:
      - text: >-
          See which server has it, with `openstack volume show`. If Heat is deleting the volume, it
          goes with its data once it is detached.
        risk: read-only
  - summary:
      - "The {{ noun | lower }} cannot be deleted, because something still uses it"
      - "{% if 'floating' in message %}Floating IPs still need the router's connection{% endif %}"
      - It cannot be deleted, because something still uses it
    fix:
      - when: {noun: {regex: '^(?:subnet|network|security group)$'}}
        text: Find the ports that use it, and have their owners remove them. Leave DHCP ports alone.
        run: [openstack, port, list, "--{{ 'fixed-ip=subnet' if noun == 'subnet' else noun | lower | replace(' ', '-') }}={{ object_id }}"]
        risk: read-only
      - when: {message: {regex: 'still has (?:active )?ports'}}
        text: Find the interfaces that were added outside the stack, and remove them.
        run: [openstack, port, list, --router, "{{ router_id }}"]
        risk: read-only
      - when: {message: {regex: floating IPs}}
        text: Find the floating IPs that go through the router, and disassociate them.
        run: [openstack, floating, ip, list, --router, "{{ router_id }}"]
        risk: read-only
      - when: {router_id: {present: false}, not: {noun: {regex: '^(?:subnet|network|security group)$'}}}
        text: Find what uses it, such as an attachment, a snapshot, a router or a trunk, and remove that first.
        risk: changes
evidence:
  - {source: in use by, for_each: blockers.lines, text: "{{ item }}", per_resource: true}
  - source: in use by
    for_each: blockers.elsewhere
    text: "{{ item.text }}, in the project {{ item.project_id }}"
    per_resource: true
    admin_only: true
  - source: Neutron
    when: {blockers.emptied: true, blockers.found: true}
    text: the group has no rules left, as Heat deletes those first, so it already lets nothing through
    per_resource: true
  - source: Heat
    when: {blockers.unsure: true}
    text: we could not read every stack of the project, so one of them may own what is listed here
fix:
  - for_each: blockers.stacks
    per_resource: true
    text: "Update or delete the stack {{ item.name }} first, so that it lets go. Removing its resources by hand would break it."
    run: [openstack, stack, resource, list, "{{ item.ref }}"]
    risk: read-only
  - for_each: blockers.floating
    per_resource: true
    text: "Disassociate {{ item.name }}. The project keeps the address, but it stops answering."
    run: [openstack, floating, ip, unset, --port, "{{ item.id }}"]
    risk: changes
  - for_each: blockers.routes
    per_resource: true
    text: Remove the route. Traffic to its destination takes the router's default route instead.
    run: [openstack, router, unset, --route, "{{ item.name }}", "{{ blockers.id }}"]
    risk: changes
  - for_each: blockers.elsewhere
    per_resource: true
    text: "Ask the project {{ item.project_id }} to remove {{ item.name }}, which is theirs."
    reply: >-
      Something outside your project uses it, which you cannot remove. Please write to us before you go
      on.
    risk: changes
    admin_only: true
  - for_each: blockers.elsewhere
    per_resource: true
    when: {item.is_loose: true}
    text: It is attached to nothing, so with their word you can delete it. That cannot be undone.
    reply: false
    run: [openstack, port, delete, "{{ item.id }}"]
    risk: destructive
    admin_only: true
  - for_each: blockers.loose
    per_resource: true
    text: "Ask whether anyone needs the port {{ item.name }}: deleting it cannot be undone."
    run: [openstack, port, delete, "{{ item.id }}"]
    risk: destructive
  - for_each: blockers.attached
    per_resource: true
    text: "Ask the owner of the server {{ item.device }} first: it loses this connection and its address."
    run: [openstack, server, remove, port, "{{ item.device_id }}", "{{ item.id }}"]
    risk: destructive
  # Nova deletes a port that it made itself, and gives those no name.
  - for_each: blockers.attached
    per_resource: true
    when: {item.is_named: true}
    text: "Once it is detached, delete the port {{ item.name }}. That cannot be undone."
    run: [openstack, port, delete, "{{ item.id }}"]
    risk: destructive
  - for_each: blockers.routed
    per_resource: true
    text: "Take the interface off the router {{ item.device }}. Whatever is on its subnet loses that route."
    run: [openstack, router, remove, port, "{{ item.device_id }}", "{{ item.id }}"]
    risk: changes
  - for_each: blockers.grouped
    per_resource: true
    text: "Take the group off the port {{ item.name }}. Give it another if it needs one."
    run: [openstack, port, unset, --security-group, "{{ blockers.id }}", "{{ item.id }}"]
    risk: changes
  - for_each: blockers.balancers
    per_resource: true
    when: {item.members: {present: true}}
    text: >-
      If the load balancer {{ item.device_id }} must stay, skip the step below that deletes it. Only its
      members are in the way ({{ item.members | join(', ') }}): remove those, with `openstack loadbalancer member delete`.
    risk: changes
  - for_each: blockers.balancers
    per_resource: true
    text: >-
      Ask who needs the load balancer {{ item.device_id }}: it goes with its listeners, pools and
      address. If Kubernetes made it, delete its Service instead, or it is made again.
    run: [openstack, loadbalancer, delete, --cascade, --wait, "{{ item.device_id }}"]
    risk: destructive
  - for_each: blockers.managed
    per_resource: true
    when: {not: {item.is_balancer: true}}
    text: "Delete what made the port {{ item.name }} through its own service. Don't delete the port itself."
    run: [openstack, port, show, "{{ item.id }}"]
    risk: read-only
  - for_each: blockers.servers
    per_resource: true
    text: "Unmount the volume in {{ item.name }}, detach it, and let it become available. The stack then deletes it, with its data."
    run: [openstack, server, remove, volume, "{{ item.id }}", "{{ blockers.id }}"]
    risk: destructive
  - for_each: blockers.plugged
    per_resource: true
    text: "Detach the port from the server {{ item.name }}, which loses this connection and its address."
    run: [openstack, server, remove, port, "{{ item.id }}", "{{ blockers.id }}"]
    risk: destructive
  - for_each: blockers.snapshots
    per_resource: true
    text: "Ask whether anyone needs the snapshot {{ item.name }}: its data is lost for good."
    run: [openstack, volume, snapshot, delete, "{{ item.id }}"]
    risk: destructive
  - for_each: blockers.others
    per_resource: true
    text: "Have the {{ item.text }} removed first, once its owner agrees."
    risk: changes
  - for_each: blockers.locked
    per_resource: true
    text: "Ask why the server {{ item.name }} was locked, which is done to guard it. Then unlock it."
    run: [openstack, server, unlock, "{{ item.id }}"]
    risk: changes
  - for_each: blockers.halted
    per_resource: true
    text: "Make the server {{ item.name }} run again first. Resume its stack, if that is suspended."
    run: [openstack, server, show, "{{ item.id }}"]
    risk: read-only
  - for_each: blockers.parts
    when: {blockers.stacks: {present: false}}
    per_resource: true
    text: Ask who needs the listeners and pools that were added. This deletes them with the load balancer {{ blockers.id }}.
    run: [openstack, loadbalancer, delete, --cascade, --wait, "{{ blockers.id }}"]
    risk: destructive
  - for_each: blockers.immutable
    per_resource: true
    when: {item.is_of_this_stack: true}
    text: >-
      Unless the operator fails the load balancer {{ item.name }} over first, it can only be deleted as a
      whole. That takes its address and every part, also those of other stacks, whatever its deletion_policy.
    run: [openstack, loadbalancer, delete, --cascade, --wait, "{{ item.id }}"]
    risk: destructive
  - for_each: blockers.immutable
    per_resource: true
    when: {item.is_of_this_stack: false}
    text: Have the operator fail the load balancer {{ item.name }} over, which drops its open connections.
    run: [openstack, loadbalancer, failover, --wait, "{{ item.id }}"]
    risk: changes
    run_by: cloud-operator
  - for_each: blockers.busy
    per_resource: true
    text: >-
      Let the work on the volume {{ item.name }} finish, or cancel its transfer if it awaits one. If
      its state never changes, the operator must reset it.
    reply: >-
      Let the work on the volume {{ item.name }} finish, or cancel its transfer if it awaits one. If its
      state never changes, tell us.
    run: [openstack, volume, show, "{{ item.id }}"]
    risk: read-only
explain: |
  Heat deletes only what it made, and a service will not delete what is in use. The user is usually
  something added by hand or by another stack: a port, a server, a floating IP, a snapshot, or a load
  balancer that Kubernetes asked for. We list those, and look for a stack that owns each.
examples:
  - name: a port made by hand
    given: &subnet "Conflict: resources.back: Unable to complete operation on subnet 5d0c: One or more ports have an IP allocation from this subnet."
    facts:
      blockers: {object: subnet back, found: true, loose: [{id: p1, name: debug-nic}], lines: ["port debug-nic, 192.0.2.42"]}
    expect: {cause: foreign-port, shows: [192.0.2.42, port delete p1]}
  - name: a port that the stack retained
    given: *subnet
    facts:
      blockers: {object: subnet back, found: true, retained: [vip], loose: [{id: p1, name: vip}]}
    expect: {cause: retained, shows: stop here}
  - name: a volume that awaits a transfer
    given: "BadRequest: resources.disk: Invalid volume: Volume status must be available or error and must not be migrating, attached, have snapshots"
    facts:
      blockers: {object: volume disk, found: false, volume_status: awaiting-transfer}
    expect: {cause: volume-busy}
  - name: a load balancer
    given: *subnet
    facts:
      blockers: {object: subnet back, found: true, balancers: [{id: p1, device_id: b1}]}
    expect: {cause: load-balancer, shows: loadbalancer delete --cascade --wait b1}
  - name: a load balancer that only has members there
    given: *subnet
    facts:
      blockers: {object: subnet back, found: true, balancers: [{id: b1, device_id: b1, members: [m1]}]}
    expect: {cause: load-balancer, shows: Only its members are in the way (m1)}
  - name: a trunk on a port
    given: "Conflict: resources.nic: Port e48a is currently a parent port for trunk 77aa."
    facts:
      blockers: {object: port nic, found: true, others: [{text: trunk 77aa}]}
    expect: {cause: another-object, shows: trunk 77aa}
  - name: only the message
    given: *subnet
    expect: {shows: --fixed-ip=subnet=5d0c}
  - name: a floating IP needs the router
    given: "Conflict: resources.uplink: Router interface for subnet 5d0c on router b71f cannot be deleted, as it is required by one or more floating IPs."
    expect: {shows: floating ip list --router b71f}
  - name: a route needs the interface
    given: "Conflict: resources.uplink: Router interface for subnet 5d0c on router b71f cannot be deleted, as it is required by one or more routes."
    facts:
      blockers: {id: b71f, object: interface of the router edge, routes: [{name: "destination=10.8.0.0/16,gateway=192.0.2.9"}]}
    expect: {cause: static-route, shows: router unset --route}
  - name: an attached volume, in a delete
    given: {status: DELETE_FAILED, reason: "Error: resources.disk: Volume in use"}
    expect: {confidence: confirmed, shows: cannot be deleted}
  - name: an attached volume, and no word of the action
    given: "Error: resources.disk: Volume in use"
    expect: {cause: volume-attached, confidence: likely}
  - name: a security group that an update changes
    given: {status: UPDATE_FAILED, reason: "Conflict: resources.web: Security Group 5d0c in use."}
    expect: {cause: in-use-during-update}
  - name: a port that a new server wants
    given: "Conflict: resources.db: Port e48a is still in use. (HTTP 409)"
    expect: nothing
