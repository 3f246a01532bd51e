id: server-stuck-building
title: A server has not finished building
match:
  - kind: waiting
    type: [OS::Nova::Server, AWS::EC2::Instance]
    action: CREATE
    state: {hook: {present: false}, abandoned: {present: false}}
    priority: 40
  - kind: waiting
    type: [OS::Nova::Server, AWS::EC2::Instance]
    action: CREATE
    state: {hook: {present: false}, abandoned: false}
    priority: 40
  - kind: [failed, waiting]
    message:
      - 'Task create from (?:Server|Instance) \W+[^"]+" .*Timed out'
      - '(?:Instance|Server) (?:is )?(?:stuck )?in (?:the )?BUILD (?:state|status)'
    priority: 45
    confidence: likely
owner: cloud-operator
causes:
  - id: built-too-late
    when: {state.cut_off_by: timeout, server.status: ACTIVE}
    owner: project-owner
    summary: "The server {{ server.name }} is running now, but the stack timed out while it was building"
    fix:
      - text: Give the stack a longer --timeout.
        risk: changes
  - id: already-built
    when: {state.overdue: true, server.status: ACTIVE}
    confidence: possible
    summary: "The server {{ server.name }} is running, but Heat has not noticed"
    fix:
      - text: If this lasts, the engine that was building it has probably died. Ask the operator.
        run: [openstack, orchestration, service, list]
        risk: read-only
        admin_only: true
  - id: not-scheduled
    when: {state.overdue: true, server.task_state: scheduling}
    summary: &how_long
      - "The server {{ server.name }} has been in BUILD ({{ server.task_state }}) for {{ state.waited_seconds | duration }}"
      - "The server {{ server.name }} is still in BUILD ({{ server.task_state }})"
    fix:
      - text: >-
          No host has taken it. Ask the operator to check nova-scheduler, nova-conductor and the
          message queue, and to look for {{ server.request_id | default(server.id) }}.
        reply: false
        run: &events [openstack, server, event, show, "{{ server.id }}", "{{ server.request_id }}"]
        risk: read-only
  - id: waiting-for-volume
    when: {state.overdue: true, server.task_state: block_device_mapping}
    summary: *how_long
    fix:
      - text: >-
          See how far Cinder is with the volume that the server waits for. Copying a large image takes
          long.
        reply: false
        run: [openstack, volume, list, --long]
        risk: read-only
  - id: stuck-on-host
    when: {state.overdue: true, server.status: BUILD}
    summary: *how_long
    fix:
      - text: See how far the build has come.
        reply: false
        run: *events
        risk: read-only
      - text: >-
          Ask the operator to look for {{ server.request_id | default(server.id) }} in nova-compute's log.
          The host may be fetching the image, waiting for the network, or hung.
        reply: false
        risk: read-only
  - when: {any: [{state.overdue: true}, {resource.kind: failed}, {message: {regex: Timed out}}]}
    confidence: likely
    summary:
      - "The server was still building after {{ state.waited_seconds | duration }}"
      - The server did not finish building in time
    fix:
      - text: See where the build stands, in the server's task state. Only the operator's logs say why.
        reply: false
        run: [openstack, server, show, "{{ resource.id }}"]
        risk: read-only
  - when: {server.status: ACTIVE}
    severity: info
    recovery: none
    summary: "Nova has built the server {{ server.name }}, and Heat has not recorded that yet"
  - severity: info
    confidence: likely
    recovery: none
    summary:
      - "The server {{ server.name }} has been building ({{ server.task_state }}) for {{ state.waited_seconds | duration }}"
      - A server is still building
evidence:
  - source: Nova
    text: "server {{ server.id }}: {{ server.status }}, task state {{ server.task_state | default('none') }}"
  - source: Nova
    when: {state.overdue: true}
    text: "request {{ server.request_id }}{% if server.open_step is defined %}: {{ server.open_step }} has not finished{% endif %}"
  - source: Nova
    when: {state.overdue: true}
    text: "on the host {{ server.host }}"
    admin_only: true
explain: |
  Heat waits for as long as Nova says BUILD. The task state tells where the build stands: scheduling
  (no host yet), block_device_mapping (Cinder), networking (Neutron) or spawning (the image and the
  hypervisor). It is only an error once it has taken longer than the threshold for servers.
examples:
  - name: overdue on its host
    given: {type: OS::Nova::Server, status: CREATE_IN_PROGRESS, state: {overdue: true, waited_seconds: 1800}}
    facts:
      server: {id: s1, name: web, status: BUILD, task_state: spawning, request_id: req-1}
    expect: {cause: stuck-on-host, severity: error, shows: [spawning, req-1]}
  - name: merely building
    given: {type: OS::Nova::Server, status: CREATE_IN_PROGRESS, state: {overdue: false}}
    expect: {severity: info}
  - name: built a moment ago
    given: {type: OS::Nova::Server, status: CREATE_IN_PROGRESS, state: {overdue: false}}
    facts:
      server: {id: s1, name: web, status: ACTIVE}
    expect: {severity: info, shows: Nova has built the server web}
  - name: cut off by the stack's timeout
    given: 'CREATE aborted (Task create from Server "web" Stack "shop" [5d0c] Timed out)'
    expect: {severity: error, confidence: likely}
  - name: a server that is being deleted
    given: {type: OS::Nova::Server, status: DELETE_IN_PROGRESS, state: {overdue: true}}
    expect: nothing
