id: resource-stuck
title: An operation is taking its time, and nothing more specific explains it
match:
  kind: waiting
  priority: 5
owner: cloud-operator
subject: "{{ resource.type | default('') }}"
defer_to: [object.silence, resize.statement, rival.statement, balancer.statement]
causes:
  - id: nothing-working
    when: {state.overdue: true, state.idle: true}
    confidence: likely
    summary:
      - "{{ resource.path }} is in progress, but Heat is working on none of its resources"
      - The stack is in progress, but Heat is working on none of its resources
    fix:
      - text: >-
          An engine may have died, or the operation may be queued behind an earlier one that still
          holds a resource. An admin can see whether the engines are up.
        run: [openstack, orchestration, service, list]
        risk: read-only
        admin_only: true
  - id: heat-lost-track
    when: {state.overdue: true, resource.action: CREATE, object.status: {in: [ACTIVE, available]}}
    confidence: likely
    summary: "{{ object.service }} has made the {{ object.kind }} of {{ resource.path }}, but Heat still waits for it"
    evidence: &its_state
      - {source: "{{ object.service }}", text: "{{ object.kind }} {{ object.id }} is {{ object.status }}"}
    fix:
      - text: The engine that had this work may have stopped. An admin can see whether the engines are up.
        run: [openstack, orchestration, service, list]
        risk: read-only
        admin_only: true
  - id: load-balancer-refuses
    when: {state.overdue: true, resource.type: {glob: "OS::Octavia::*"}}
    confidence: possible
    summary: "{{ resource.path | default('A part of a load balancer') }} is waiting for Octavia"
    fix:
      - text: >-
          Read the load balancer's provisioning_status. If it stays PENDING, the operator should check
          octavia-worker. If it is ACTIVE, Octavia is refusing with a conflict, which Heat retries for
          ever: look for two listeners on one port, a member listed twice, or a second default pool.
        reply: >-
          Read the load balancer's provisioning_status. If it stays PENDING, tell us. If it is ACTIVE,
          look in the template for a conflict, such as two listeners on one port.
        risk: read-only
  - id: service-is-slow
    when: {state.overdue: true, object.status: {glob: ["*ing", BUILD, reserved]}}
    confidence: likely
    summary: >-
      {{ object.service }} has left the {{ object.kind }} of {{ resource.path }} in "{{ object.status }}",
      and Heat has waited {{ state.waited_seconds | duration }}
    evidence: *its_state
    fix:
      - text: >-
          Unless it is copying a large image, ask the operator to check {{ object.service }}'s back end
          and message queue. Give them the id {{ object.id }}.
        reply: false
        risk: read-only
  - when: {state.overdue: true}
    confidence: possible
    summary:
      - "{{ resource.path }} has been in progress for {{ state.waited_seconds | duration }}, with no sign of progress"
      - The operation shows no sign of progress
    evidence:
      - {source: Heat, text: "its type is {{ resource.type }}"}
      - {source: "{{ object.service }}", text: "{{ object.kind }} {{ object.id }} is {{ object.status }}"}
    fix:
      - text: >-
          Ask the service behind it how far the work has come. If that has finished, Heat's engine has
          probably lost the work, and an update takes it over.
        reply: false
        risk: read-only
      - text: See what it did last.
        reply: false
        run: [openstack, stack, event, list, --resource, "{{ resource.name }}", "{{ resource.stack_id }}"]
        risk: read-only
  - id: still-working
    severity: info
    confidence: possible
    owner: project-owner
    summary:
      - Heat is working on {{ resource.path }}
      - The operation is still running
    fix:
      - when: {stack.pasted: false}
        text: Nothing needs doing yet. You can watch it to its end.
        run: [stack-doctor, diagnose, "{{ stack.ref }}", --follow]
        risk: read-only
explain: |
  Heat has no heartbeat, so the only sign of progress is a new event anywhere in the stack or its
  children. A resource is overdue when there has been none for longer than the threshold for its
  type. --stuck-after sets one threshold for all, and a config file sets them by type.

  Overdue does not prove broken: a large image or a busy cloud can be slow.

  A cancel lets a working resource finish. Only a delete interrupts it, and that loses the stack's
  data. `stack abandon` is off on most clouds, and leaves every object behind with no owner.
examples:
  - name: overdue
    given: {status: CREATE_IN_PROGRESS, type: OS::Heat::TestResource, state: {overdue: true, waited_seconds: 1800}}
    expect: {shows: 30 minutes}
  - name: a volume that Cinder never finishes
    given: {status: CREATE_IN_PROGRESS, type: OS::Cinder::Volume, state: {overdue: true, waited_seconds: 1800}}
    facts: {object: {service: Cinder, kind: volume, id: v1, status: creating}}
    expect: {cause: service-is-slow, shows: creating}
  - name: a volume that has long been ready
    given: {status: CREATE_IN_PROGRESS, type: OS::Cinder::Volume, state: {overdue: true}}
    facts: {object: {service: Cinder, kind: volume, id: v1, status: available}}
    expect: {cause: heat-lost-track}
  - name: merely slow
    given: {status: CREATE_IN_PROGRESS, type: OS::Heat::TestResource, state: {overdue: false}}
    expect: {cause: still-working}
  - name: no resource is working
    given: {status: UPDATE_IN_PROGRESS, state: {overdue: true, idle: true}}
    expect: {cause: nothing-working}
  - name: a failure is no wait
    given: "ValueError: resources.a: Test resource failed a"
    expect: nothing
