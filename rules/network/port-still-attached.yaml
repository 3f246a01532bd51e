id: port-still-attached
title: Neutron will not delete a port that a server still has
match:
  - type: OS::Neutron::Port
    message: 'rule: ?delete_(?P<noun>port)\)* (?:is )?disallowed by policy'
    priority: 55
owner: project-owner
subject: "{{ resource.id | default('') }}"
related: blockers.related
causes:
  - id: attached
    when: {blockers.plugged: {present: true}}
    summary: The server {{ blockers.plugged[0].name }} still has the {{ blockers.object }}, so Neutron will not delete it
    fix:
      - for_each: blockers.plugged
        text: "Detach the port from the server {{ item.name }}, which loses this connection and its address."
        run: [openstack, server, remove, port, "{{ item.id }}", "{{ blockers.id }}"]
        risk: destructive
  - id: attached-in-a-stack
    when: {any: [{blockers.stacks: {present: true}}, {blockers.related: {present: true}}]}
    summary: A server of a stack still has the {{ blockers.object }}, so Neutron will not delete it
    fix:
      - text: Take the port out of that server's `networks`, in an update of its stack, or let that server go first.
        risk: changes
  - confidence: likely
    summary: Neutron's policy does not let this user delete the port, probably as a server has it
    fix:
      - text: >-
          See whether a server has it, with `openstack port show`, and take it off with `openstack
          server remove port`. If none has, this user lacks a role that the policy requires.
        risk: changes
evidence:
  - {source: in use by, for_each: blockers.lines, text: "{{ item }}"}
explain: |
  In Neutron 2026.2, only Nova or an admin may delete a port that is attached to a server. Heat meets that
  when the server outlives the port: it has deletion_policy: Retain, or the port was attached by hand.
examples:
  - name: a retained server has it
    given: &refused {type: OS::Neutron::Port, status: DELETE_FAILED, reason: "Forbidden: resources.nic: rule:delete_port is disallowed by policy"}
    facts:
      blockers: {id: p1, object: port nic, found: true, plugged: [{id: s1, name: licence}]}
    expect: {cause: attached, confidence: confirmed, shows: server remove port s1 p1}
  - name: another stack's server has it
    given: *refused
    facts:
      blockers: {id: p1, object: port nic, found: true, stacks: [{name: shop}]}
    expect: {cause: attached-in-a-stack}
  - name: only the message
    given: *refused
    expect: {confidence: likely}
  - name: another of Neutron's rules
    given: {type: OS::Neutron::Port, reason: "Forbidden: resources.nic: rule:create_port:mac_address is disallowed by policy"}
    expect: nothing
