id: changed-out-of-band
title: A setting was changed outside Heat
match: {kind: vanished, state: {drift: changed}}
owner: project-owner
subject: "{{ state.object }} {{ state.property }}{{ ' for good' if state.is_final | default(false) else '' }}"
recovery: none
severity: warning
causes:
  - id: resize-unconfirmed
    when: {state.unconfirmed: true}
    summary: The server "{{ resource.path }}" has been resized or moved, and Nova waits for that to be confirmed
    fix:
      - text: >-
          Revert it, which reboots the server as it was. What it has written to a local disk since
          is lost. Until it is reverted or confirmed, an update that changes the server fails.
        run: [openstack, server, resize, revert, "{{ state.object_id }}"]
        risk: destructive
        per_resource: true
      - when: {state.edit: {present: true}}
        text: >-
          Or keep it: run `openstack server resize confirm` on the server, and leave the template as it
          is. {{ state.on_edit }}
        risk: changes
      - when: {state.edit: {present: false}}
        text: Or keep it, with `openstack server resize confirm`. If the operator is moving the server, leave it to them.
        reply: >-
          Or keep it, with `openstack server resize confirm`. If nobody on your side resized it, ask us
          first, as we may be moving it.
        risk: changes
    evidence:
      - source: Nova
        text: "server {{ state.object_id }} ({{ resource.path }}) is in VERIFY_RESIZE"
        per_resource: true
  - id: other-project
    when: {state.property: project_id}
    summary: The {{ state.object }} "{{ resource.path }}" is in another project than its stack
    fix:
      - text: >-
          Heat builds in the project of whoever sends an update. The stack's own members may be unable
          to see, update or delete this one. A volume can be handed back with `openstack volume
          transfer request`. Anything else has to be replaced, in an update sent from the stack's project.
        risk: changes
  - id: taken-away
    when: {state.is_loss: true}
    severity: error
    summary: &summary >-
      The {{ state.object }} {{ 'of ' if state.is_part | default(false) else '' }}"{{ resource.path }}" {{ state.how }},
      outside Heat{{ ' or in an update that failed' if state.after_failure | default(false) else '' }}
    point_at: &property {property: ["{{ state.property }}"]}
    fix: &both_ways
      - when: {state.destroys: false}
        for_each: state.commands
        text: Undo the change. {{ state.caution }}
        run: [openstack, "{{ item }}"]
        risk: changes
        per_resource: true
      - when: {state.destroys: true}
        for_each: state.commands
        text: Undo the change. {{ state.caution }}
        run: [openstack, "{{ item }}"]
        risk: destructive
        per_resource: true
      - when: {state.is_hidden: true}
        text: We print no command for a value that may be hidden, so put that back by hand. {{ state.caution }}
        risk: changes
        per_resource: true
      - when: {state.commands: {present: false}, state.is_hidden: false}
        text: "{{ state.caution }}"
        risk: read-only
        per_resource: true
      - when: {state.can_be_matched: false}
        text: >-
          {{ 'Or keep' if state.commands | default([]) or state.is_hidden | default(false) else 'Keep' }}
          the change, and leave `{{ state.property }}` in the template as it is. {{ state.on_edit }}
        risk: read-only
      - when: {not: {any: [{state.can_be_matched: false}, {state.edit: {regex: '\*{6}'}}]}}
        text: >-
          {{ 'Or, to keep the change,' if state.commands | default([]) or state.is_hidden | default(false) else 'To make the two agree,' }}
          edit the template of {{ resource.path }}: {{ state.edit }}{% for each in place.properties | default([])
          if each.property == state.property and each.parameter is defined %}, through the parameter
          {{ each.parameter }}{% endfor %}. {{ state.on_edit }}
          {%- if state.is_shared | default(false) %} Other resources share that definition, so run
          `stack-doctor plan` on the edit first.{% endif %}
        risk: changes
        per_resource: true
      - text: "Note: a stack update leaves the change in place while `{{ state.property }}` stays the same in the template. {{ state.on_update }}"
        risk: read-only
  - summary: *summary
    point_at: *property
    fix: *both_ways
evidence:
  - source: "{{ state.service }}"
    text: "{{ resource.path }} {{ state.property }}: wanted {{ state.expected }} · live {{ state.actual }}"
    per_resource: true
  - when: {state.changed_by: {present: true}}
    source: "{{ state.service }}"
    text: "{{ resource.path }} was changed at {{ state.changed_at | utc }} by user {{ state.changed_by }}"
    per_resource: true
  - when: {state.changed_by: {present: false}}
    source: "{{ state.service }}"
    text: "{{ state.changed_object }} was last changed at {{ state.changed_at | utc }}; by whom is not recorded"
    per_resource: true
explain: |
  Heat compares a new template with the old one, and not with the cloud. So a setting that someone changes
  by hand stays changed, and the stack stays complete, until an update touches that very property.

  It is an error if something that the template provides has been taken away: a security rule or group, an
  admin state, DHCP, a gateway, a route, an address or port security. Anything else is a warning. Before you
  update with `--converge`, run `stack-doctor plan --converge`: it undoes other changes too.
examples:
  - name: a port that was disabled
    given:
      kind: vanished
      state:
        drift: changed
        object: port
        property: admin_state_up
        how: has been disabled
        is_loss: true
        destroys: false
        caution: ""
        commands: [[port, set, p1, --enable]]
    expect: {cause: taken-away, shows: openstack port set p1 --enable}
  - name: a volume that has grown
    given:
      kind: vanished
      state: {drift: changed, object: volume, property: size, how: has been extended, service: Cinder, expected: "1", actual: "2"}
    expect: {shows: "wanted 1 · live 2"}
  - name: a resize that waits
    given: {kind: vanished, state: {drift: changed, object: server, object_id: s1, property: flavor, unconfirmed: true}}
    expect: {cause: resize-unconfirmed, shows: server resize revert s1}
  - name: a server that an admin's update built
    given: {kind: vanished, state: {drift: changed, object: server, property: project_id}}
    expect: {cause: other-project}
  - name: a deleted port
    given: {kind: vanished, state: {drift: deleted, object: port}}
    expect: nothing
