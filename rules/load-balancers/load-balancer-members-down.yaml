id: load-balancer-members-down
title: A load balancer is built, but its members or listeners do not work
match: {kind: vanished, state: {drift: unwell, service: Octavia}}
owner: project-owner
subject: "{{ members.pool_id | default(state.parent) | default(resource.id) | default('') }}"
recovery: none
causes:
  - id: all-down
    when: {members.failing: {gt: 0}, members.serving: 0}
    summary: >-
      The pool {{ members.pool }} has no member left to serve: {{ members.failing }} of {{ members.total }}
      {{ 'fails' if members.failing == 1 else 'fail' }} the health check
    fix:
      - &look
        text: >-
          Check that each member's server runs, and that its service answers on that port as the
          monitor expects. Octavia does not say why a check fails.
        run: [openstack, loadbalancer, member, list, "{{ members.pool_id }}"]
        risk: read-only
      - &admit
        text: >-
          Check that their security groups admit the load balancer's subnet. A member comes back by
          itself once it passes.
        risk: read-only
      - when: {members.failing: {gt: 1}}
        text: As none passes, begin with what they share, which is the monitor's settings and their security groups.
        risk: read-only
  - id: some-down
    when: {members.failing: {gt: 0}}
    summary: >-
      {{ members.failing }} of the {{ members.total }} members of the pool {{ members.pool }}
      {{ 'fails' if members.failing == 1 else 'fail' }} the health check, and {{ members.serving }} still
      {{ 'serves' if members.serving == 1 else 'serve' }}
    fix: [*look, *admit]
  - id: none-in-service
    when: {members.serving: 0}
    severity: info
    summary: >-
      The pool {{ members.pool }} serves nothing: no member fails, but
      {{ 'it has none' if members.total == 0 else 'none is in service' }}
  - id: recovered
    when: {members.failing: 0}
    severity: warning
    summary: The pool {{ members.pool }} was unwell a moment ago, but none of its members fails now
  - id: listener-full
    when: {state.object: listener, state.object_health: DEGRADED}
    confidence: likely
    summary: The listener "{{ resource.path }}" is DEGRADED, which an amphora reports at its connection limit
    point_at: {property: connection_limit}
    fix:
      - text: Compare its active connections with its connection_limit, and raise that in the template.
        run: [openstack, loadbalancer, listener, stats, show, "{{ resource.id }}"]
        risk: read-only
  - id: listener-down
    when: {state.object: listener}
    owner: cloud-operator
    summary: The listener "{{ resource.path }}" is enabled, but Octavia reports that it does not work
    fix:
      - text: Give the operator the id of its load balancer, {{ state.parent }}. Only they can look inside it, or fail it over.
        reply: false
        risk: read-only
  - summary:
      - Octavia reports the {{ state.object }} "{{ resource.path }}" as {{ state.object_health }}
      - Octavia reports that a part of a load balancer does not work
    fix:
      - text: See which of its parts are in ERROR, with `openstack loadbalancer status show`.
        risk: read-only
evidence:
  - {source: Octavia, for_each: members.lines, text: "{{ item }}"}
  - when: {members.resting: {gt: 0}}
    source: Octavia
    text: "{{ members.resting | plural('member') }} of the pool {{ 'is' if members.resting == 1 else 'are' }} disabled or draining"
  - when: {members.failing: {gt: 0}}
    source: Octavia
    text: >-
      the monitor checks by {{ members.monitor.type }} every {{ members.monitor.delay }} s
      {%- if members.monitor.url_path is defined %}: {{ members.monitor.http_method }} {{ members.monitor.url_path }}
      must give {{ members.monitor.expected_codes }}{% endif %}
  - when: {members.pool_id: {present: false}}
    source: Octavia
    text: "{{ state.object }} {{ state.object_id }} ({{ resource.path }}) has the operating status {{ state.object_health }}"
    per_resource: true
explain: |
  Heat waits only until Octavia has built each part, so a stack is complete whether or not its members
  answer. Octavia's health monitor knows, and takes a member that fails out of service. The counts cover
  the whole pool, with the members that another stack or a person added.

  A member that is disabled or draining is no fault. Nor is one that no monitor checks, which is listed as
  not checked. A server that is still booting fails too, so ask again if the stack is new.
examples:
  - name: every member fails
    given: {kind: vanished, state: {drift: unwell, service: Octavia, object: member, object_health: ERROR}}
    facts:
      members:
        {pool: web, pool_id: p1, total: 2, serving: 0, failing: 1, resting: 1, down: [{name: "192.0.2.9:80", server: web.0, server_status: SHUTOFF}]}
    expect: {cause: all-down, shows: [no member left, its server web.0 is SHUTOFF]}
  - name: one member fails
    given: {kind: vanished, state: {drift: unwell, service: Octavia, object: member, object_health: ERROR}}
    facts: {members: {pool: web, pool_id: p1, total: 3, serving: 2, failing: 1, down: []}}
    expect: {cause: some-down, shows: 2 still serve}
  - name: every member is disabled
    given: {kind: vanished, state: {drift: unwell, service: Octavia, object: pool, object_health: ERROR}}
    facts: {members: {pool: web, pool_id: p1, total: 2, serving: 0, failing: 0, resting: 2, down: []}}
    expect: {cause: none-in-service}
  - name: a listener at its limit
    given: {kind: vanished, state: {drift: unwell, service: Octavia, object: listener, object_health: DEGRADED}}
    expect: {cause: listener-full}
  - name: a listener that its amphora does not report
    given: {kind: vanished, state: {drift: unwell, service: Octavia, object: listener, object_health: ERROR}}
    expect: {cause: listener-down}
  - name: a member that was deleted
    given: {kind: vanished, state: {drift: deleted, service: Octavia, object: member}}
    expect: nothing
