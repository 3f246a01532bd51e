id: load-balancer-error
title: The load balancer went to ERROR, or cannot be changed
match:
  - message:
      - 'Load ?Balancer (?P<balancer_id>\S+) is immutable and cannot be updated'
      - 'Invalid state (?:PENDING_\w+|ERROR) of loadbalancer resource (?P<balancer_id>[\w-]+)'
      - 'Cannot delete (?P<noun>Load Balancer) (?P<balancer_id>\S+) (?:with|- it has) children'
    priority: 60
  # Servers give "Message: …" here, and volumes a lower-case "error".
  - type: [OS::Octavia::*, OS::Neutron::LBaaS::*, OS::Neutron::Pool*, OS::Neutron::LoadBalancer]
    message: 'Went to status (?-i:ERROR) due to \W*Unknown'
    priority: 30
    confidence: likely
  - {kind: vanished, state: {drift: error, service: Octavia}, priority: 60}
  - {kind: waiting, message: 'its load balancer is in ERROR, and refuses', priority: 64}
owner: cloud-operator
subject: "{{ balancer.id | default('') }}"
causes:
  - id: has-children
    when: {message: {regex: '(?:with|has) children'}}
    owner: project-owner
    summary: The load balancer has listeners or pools that the stack did not make
    evidence:
      - {source: Octavia, for_each: balancer.listeners, text: "it still has the listener {{ item.name }} ({{ item.id }})"}
    fix:
      - text: Have whatever added them remove them. Often that is a Kubernetes Service.
        risk: changes
      - for_each: blockers.stacks
        text: Update or delete the stack {{ item.name }} first, which has some of them.
        risk: changes
      - when: {blockers.parts: {present: true}, blockers.stacks: {present: false}}
        text: If nobody needs them, delete the load balancer {{ balancer_id }} with all that it still has.
        run: [openstack, loadbalancer, delete, --cascade, --wait, "{{ balancer_id }}"]
        risk: destructive
  - id: still-pending
    when: {balancer.provisioning_status: {glob: PENDING_*}, not: {resource.kind: vanished}}
    summary: "The load balancer {{ balancer.name }} is still {{ balancer.provisioning_status }}, and takes no other change"
    fix:
      - text: Wait for it to become ACTIVE. If it never does, ask the operator to check octavia-worker.
        reply: false
        run: [openstack, loadbalancer, status, show, "{{ balancer.id }}"]
        risk: read-only
  - id: cannot-be-emptied
    when: {balancer.provisioning_status: ERROR, stack.action: DELETE, balancer.is_of_this_stack: true}
    owner: project-owner
    summary: The load balancer {{ balancer.name }} is in ERROR, so Heat cannot delete its parts one by one
    fix:
      - text: >-
          Octavia still deletes it as a whole. That takes the load balancer {{ balancer.id }}, its address and
          every part, also those of other stacks, even if the template had Retain or an external_id for it,
          which Heat no longer shows. If it must stay, the operator has to fail it over instead.
        run: [openstack, loadbalancer, delete, --cascade, --wait, "{{ balancer.id }}"]
        risk: destructive
  - id: no-amphora-image
    when: {resource.action: CREATE, logs.lines: {regex: 'Failed to retrieve image with (?P<image_tag>\S+) tag'}}
    summary: Octavia found no image to build the load balancer's amphora from
    fix:
      - text: >-
          Upload an amphora image with the tag {{ image_tag }}. It must be active, and belong to the project
          in amp_image_owner_id if that is set.
        run: [openstack, image, list, --tag, "{{ image_tag }}"]
        risk: read-only
        admin_only: true
  - id: no-host-for-amphora
    when: {resource.action: CREATE, logs.lines: {regex: 'Failed to build compute instance.{0,200}No valid host'}}
    summary: Nova found no host for the load balancer's amphora
    fix:
      - text: Make room for the amphora's flavor, in the load balancer's zone. nova-scheduler's log says what was short.
        risk: changes
        admin_only: true
  - id: amphora-not-built
    when: {resource.action: CREATE, logs.lines: {regex: ComputeBuildException}}
    summary: Nova did not build the load balancer's amphora
    fix:
      - text: Mend what the log's line says. A quota there is that of Octavia's own project, and not the stack's.
        risk: changes
        admin_only: true
  - id: amphora-not-plugged
    when: {resource.action: CREATE, logs.lines: {regex: 'PlugVIPException: Error plugging amphora'}}
    summary: Octavia could not connect the amphora to the load balancer's subnet
    fix:
      - text: Nova or Neutron refused the port, or did not answer. Their logs have the ids in that line.
        risk: changes
        admin_only: true
  - id: amphora-unreachable
    when:
      resource.action: CREATE
      resource.type: OS::Octavia::LoadBalancer
      logs.lines: {regex: 'contacting the amphora timed out'}
    summary: octavia-worker could not reach the load balancer's amphora
    fix:
      - text: >-
          See that the amphora boots, that the worker reaches its port 9443 on the management network, and
          that their certificates are valid.
        risk: changes
        admin_only: true
  - id: never-built
    when: {balancer.provisioning_status: ERROR, resource.type: OS::Octavia::LoadBalancer, resource.action: CREATE}
    summary: Octavia could not build the load balancer {{ balancer.name }}
    evidence: &task
      - when: {logs.lines: {regex: "transitioned into state 'FAILURE'"}}
        source: the logs
        text: octavia-worker failed at that task on this load balancer
    fix: &logs
      - text: >-
          Octavia gives no reason, so ask the operator to read octavia-worker's log, as `--logs` does. Usually
          the amphora could not boot, or cannot be reached on the management network.
        reply: false
        risk: read-only
  - &in_error
    id: needs-failover
    when: {balancer.provisioning_status: ERROR, not: {resource.kind: vanished}}
    summary: The load balancer {{ balancer.name }} is in ERROR, and refuses every change
    evidence: *task
    fix:
      - text: >-
          Only the operator can mend it. Once the cause in Octavia's logs is gone, a failover builds new
          amphorae. It keeps the address and the settings, and drops open connections.
        reply: Leave the load balancer to us until it is ACTIVE. Replacing it would change its address.
        run: [openstack, loadbalancer, failover, --wait, "{{ balancer.id }}"]
        risk: changes
        run_by: cloud-operator
  - {<<: *in_error, when: {balancer.provisioning_status: ERROR}, recovery: none}
  - id: part-in-error
    when: {balancer.part: {present: true}, resource.kind: vanished}
    owner: project-owner
    recovery: none
    summary: The {{ balancer.part.kind }} "{{ resource.path }}" is in ERROR, as a change to it has failed
    evidence: *task
    fix:
      - text: >-
          Have Octavia apply its settings again, with a `set` that changes nothing. If it goes back to
          ERROR, the operator must read octavia-worker's log. Don't mark it unhealthy: Octavia may refuse a
          replacement while it exists.
        reply: >-
          Have Octavia apply its settings again, with a `set` that changes nothing. If it goes back to
          ERROR, tell us. Don't mark it unhealthy.
        run: [openstack, loadbalancer, "{{ balancer.part.noun }}", set, "{{ balancer.part.ids }}", --wait]
        risk: changes
        per_resource: true
  - id: provisioning-failed
    when: {balancer.part: {present: true}, balancer_id: {present: false}, resource.kind: failed}
    summary: Octavia could not set up the {{ balancer.part.kind }} "{{ resource.path }}"
    evidence: *task
    fix:
      - text: Octavia gives no reason, so ask the operator to read octavia-worker's log, as `--logs` does.
        reply: false
        risk: read-only
      - when: {resource.action: CREATE, balancer.part.exists: true}
        text: >-
          Delete the {{ balancer.part.kind }}, which never worked. Octavia would refuse its replacement while it
          exists, and Heat would wait until the stack times out.
        run: [openstack, loadbalancer, "{{ balancer.part.noun }}", delete, "{{ balancer.part.ids }}", --wait]
        risk: changes
        per_resource: true
  - id: provisioning-failed
    when: {balancer.broken: {present: true}}
    summary: "Octavia could not set up {{ balancer.broken[0] }}"
    evidence: *task
    fix: *logs
  - id: busy
    when: {balancer_id: {present: true}, balancer.provisioning_status: ACTIVE}
    owner: project-owner
    summary: The load balancer {{ balancer.name }} was busy with another change and refused this one, but is ACTIVE now
  - id: busy
    when: {balancer_id: {present: true}}
    summary: The load balancer was busy or in ERROR, and refused the change
    fix:
      - text: Try again once it is ACTIVE. Chain its listeners, pools and members with depends_on.
        risk: changes
  - summary:
      - The {{ state.object }} "{{ resource.path }}" is in ERROR
      - The load balancer went to ERROR, and Heat was given no reason
    evidence: *task
    fix: *logs
evidence:
  - source: Octavia
    text: "load balancer {{ balancer.id }}: provisioning {{ balancer.provisioning_status }}, operating {{ balancer.operating_status }}"
  - source: Octavia
    for_each: balancer.in_error
    when: {not: {item.kind: load balancer}}
    text: "the {{ item.kind }} {{ item.name }} ({{ item.id }}) is in ERROR"
fix:
  - when: &was_sound {balancer.id: {present: true}, resource.action: UPDATE, resource.kind: failed}
    text: >-
      Heat replaces a resource whose update has failed, and a new load balancer has a new address. To keep
      this one, wait until it is ACTIVE, and mark it unhealthy, as only a mark can be cleared.
    run: [openstack, stack, resource, mark, unhealthy, "{{ resource.stack_id }}", "{{ resource.ref }}"]
    per_resource: true
    risk: changes
  - when: *was_sound
    text: Clear the mark, so that Heat treats it as healthy.
    run: [openstack, stack, resource, mark, unhealthy, --reset, "{{ resource.stack_id }}", "{{ resource.ref }}"]
    per_resource: true
    risk: changes
explain: |
  Octavia builds a load balancer in the background, and reports only a status. While it is PENDING or
  in ERROR, the load balancer and all its parts refuse changes. We read its status tree to say which
  part failed. Heat repeats a request that Octavia refuses with a conflict, so a second listener on
  one port, or a member that is listed twice, hangs until the timeout and never fails.
examples:
  - name: the amphora did not come up
    given: {type: OS::Octavia::LoadBalancer, status: CREATE_FAILED, reason: 'ResourceInError: resources.lb: Went to status ERROR due to "Unknown"'}
    facts:
      balancer: {id: b1, name: api, provisioning_status: ERROR, operating_status: OFFLINE, broken: [the load balancer api]}
    expect: {cause: never-built}
  - name: the worker's log says that Nova had no host
    given: &unbuilt {type: OS::Octavia::LoadBalancer, status: CREATE_FAILED, reason: 'ResourceInError: resources.lb: Went to status ERROR due to "Unknown"'}
    facts:
      logs:
        lines:
          - message: "WARNING octavia.controller.worker.v2.controller_worker ComputeBuildException: Failed to build compute instance due to: {'code': 500, 'message': 'No valid host was found. '}"
    expect: {cause: no-host-for-amphora}
  - name: the worker's log says that the amphora does not answer
    given: *unbuilt
    facts:
      logs: {lines: [{message: "WARNING octavia.controller.worker.v2.controller_worker TimeOutException: contacting the amphora timed out"}]}
    expect: {cause: amphora-unreachable}
  - name: the worker's log says that the amphora got no port
    given: *unbuilt
    facts:
      logs: {lines: [{message: "WARNING octavia.controller.worker.v2.controller_worker octavia.network.base.PlugVIPException: Error plugging amphora (compute_id: d907) into vip network 6de1."}]}
    expect: {cause: amphora-not-plugged}
  - name: a delete that waits on another stack's load balancer does not delete that
    given: {kind: waiting, status: DELETE_IN_PROGRESS, type: OS::Octavia::PoolMember, reason: "its load balancer is in ERROR, and refuses every change"}
    facts:
      balancer: {id: b1, name: api, provisioning_status: ERROR, is_own: false, is_of_this_stack: false}
    expect: {cause: needs-failover, shows: loadbalancer failover --wait b1, bare: false}
  - name: a member in ERROR under a complete stack
    given: {kind: vanished, state: {drift: error, service: Octavia, object: member}}
    facts:
      balancer: &active {id: b1, name: api, provisioning_status: ACTIVE, part: {kind: member, noun: member, ids: [p1, m1], exists: true}}
    expect: {cause: part-in-error, shows: loadbalancer member set p1 m1 --wait}
  - name: a member that never worked
    given: {type: OS::Octavia::PoolMember, status: CREATE_FAILED, reason: 'ResourceInError: resources.m: Went to status ERROR due to "Unknown"'}
    facts: {balancer: *active}
    expect: {cause: provisioning-failed, shows: loadbalancer member delete p1 m1 --wait}
  - name: two changes at once
    given: "Conflict: resources.member: Load Balancer 5d0c is immutable and cannot be updated. (HTTP 409)"
    expect: {cause: busy}
  - name: a volume
    given: 'ResourceInError: resources.disk: Went to status error due to "Unknown"'
    expect: nothing
