id: deleted-out-of-band
title: An object of the stack was deleted outside Heat
match:
  - {kind: vanished, state: {drift: deleted}}
  - {state: {drift: deleted}, priority: 75}
  - {state: {lost: {present: true}}, priority: 65, confidence: likely}
  - action: [CHECK, SUSPEND, RESUME]
    message: ['Instance \S+ could not be found\.? \(HTTP 404', 'Failed to find server ']
    priority: 45
    confidence: likely
  # A check looks up nothing but the resource's own object.
  - action: CHECK
    message: '\b(?:Volume|Port|Network|Subnet|Router|Floating IP) \S+ could not be found'
    priority: 45
    confidence: likely
owner: project-owner
traits: [object-gone]
related: [state.lost]
causes:
  - id: used-object-gone
    when: {state.outside: true}
    summary: The {{ state.object }} that {{ resource.path }} attaches has been deleted, or is no longer this project's to see
    recovery: edit
    fix:
      - text: The stack did not make it, so Heat cannot make it again. Name another in the template.
        risk: changes
  - id: external
    when: {adoption.external: true, not: {state.object_status: SOFT_DELETED}}
    summary: The {{ state.object }} that "{{ state.lost | default(resource.path) }}" names in external_id has been deleted, or is no longer this project's to see
    recovery: edit
    fix:
      - text: >-
          The stack only refers to it, and Heat refuses any change to an external_id. Give the resource
          a new name in the template, with another object's id, or with no external_id to have one made.
        risk: changes
  - id: key-pair
    when: {state.object: key pair}
    summary: The key pair "{{ resource.path }}" was deleted outside Heat, so no new server can be built with it
    recovery: none
    fix:
      - text: >-
          As the same user, import its public key under the old name, with `openstack keypair create
          --public-key`. Servers that have the key keep it. Do not mark it unhealthy: Heat would make
          the new one, and then delete the old one by the same name.
        risk: changes
    evidence:
      - {source: Nova, text: "its user has no key pair named {{ state.object_id }}", per_resource: true}
  - id: purged
    when: {state.object: stack, state.object_name: {present: false}}
    summary: The stack "{{ resource.path }}" was deleted outside Heat, and has since been purged
    recovery: none
    fix:
      - text: >-
          Do not update the stack yet. An update can fail on a child stack that Heat no longer
          knows, even once its resource is marked unhealthy. Give the cloud's operator this
          stack's id, or build a new stack beside this one and move over to it.
        risk: read-only
  - id: soft-deleted
    when: {state.object_status: SOFT_DELETED}
    summary: The server "{{ state.lost | default(resource.path) }}" was deleted outside Heat, but Nova can still restore it
    recovery: none
    fix:
      - text: Restore it before Nova reclaims it.
        run: [openstack, server, restore, "{{ state.object_id }}"]
        risk: changes
        per_resource: true
  - id: since-the-update
    when: {state.may_be_elsewhere: true, deletion.time: {present: true}}
    summary: &deleted
      - The {{ state.object }} "{{ state.lost | default(resource.path) }}" was deleted outside Heat
      - The object behind {{ resource.path }} was deleted outside Heat
      - An object that the stack made was deleted outside Heat
    fix: &remake
      - when: &marked {any: [{state.lost_is_marked: true}, {resource.action: CHECK}]}
        text: >-
          The check has marked it, so the next update makes a new one, with a new id.
          {%- if state.object | default('server') in ['server', 'volume', 'share', 'stack'] %} Its data does not come back.{% endif %}
        risk: read-only
      - &tell
        when: {not: *marked, state.drift: deleted}
        text: >-
          Tell Heat that it is gone, or an update will not make it again. The new one gets a new id.
          {%- if state.object | default('server') in ['server', 'volume', 'share', 'stack'] %} The old one's data does not come back.{% endif %}
        run: &mark [openstack, stack, resource, mark, unhealthy, "{{ state.lost_stack_id | default(resource.stack_id) }}", "{{ state.lost_name | default(resource.ref) }}"]
        risk: changes
        per_resource: true
      - when: {not: {any: [*marked, {state.drift: deleted}]}}
        text: >-
          Make sure that it is gone, which we could not confirm, and then tell Heat. If it still
          exists, the next update destroys it.
        run: *mark
        risk: destructive
        per_resource: true
      - &batches
        text: >-
          Note: Heat updates the members of {{ state.scaling_groups | join(' and ') }} in batches, and those that
          wait may fail on the old id. Repeat the update if so: each run gets one batch further.
        risk: read-only
  - id: perhaps-elsewhere
    when: {state.may_be_elsewhere: true}
    summary: The {{ state.object }} "{{ resource.path }}" is not in the project, and was probably deleted outside Heat
    confidence: likely
    fix:
      - text: >-
          If an admin ran the last update, have one diagnose the stack before you go on. The object
          may still exist in the admin's project, where only an admin sees it.
        reply: If we updated the stack for you, write to us before you go on. The object may still exist.
        risk: read-only
      - *tell
      - *batches
  - summary: *deleted
    fix: *remake
evidence:
  - when: {state.drift: deleted, state.object_status: {present: false}, not: {state.object: key pair}}
    source: "{{ state.service }}"
    text: >-
      {{ state.object }} {{ state.object_id }} ({{ state.lost | default(resource.path) }}) is not listed
      {{- '' if state.object in ['member', 'L7 rule'] else ', and asking for it gives 404' }}
    per_resource: true
  - source: "{{ state.service }}"
    text: "these parts of {{ resource.path }} are gone with it: {{ state.went_with_it | join(', ') }}"
    per_resource: true
  - when: {state.object: stack, state.object_name: {present: false}}
    source: Heat
    text: "stack {{ state.object_id }} ({{ resource.path }}) has been deleted and purged: asking for it gives 404"
    per_resource: true
  - when: {state.object: stack, state.object_name: {present: true}}
    source: Heat
    text: "stack {{ state.object_id }} ({{ resource.path }}) is {{ state.object_status }}"
    per_resource: true
  - source: Nova
    text: "the server was deleted at {{ deletion.time | utc }} by user {{ deletion.user_id }} ({{ deletion.request_id }})"
explain: |
  Heat does not watch what it has made. When someone deletes a server, volume or network object by
  hand, the stack stays complete, and `stack update --existing` does nothing because the template
  has not changed. Marking the resource unhealthy makes the next update build it again.

  Mark only what is gone: the update destroys every marked resource that still exists. `stack check`
  is no substitute. It skips networks, and it marks a server that is merely stopped.
examples:
  - name: a network under a complete stack
    given: {kind: vanished, state: {drift: deleted, object: network, object_id: n1}}
    expect: {shows: mark unhealthy}
  - name: a server, and Nova knows when
    given: {kind: vanished, state: {drift: deleted, object: server, object_id: s1}}
    facts: {deletion: {time: "2026-03-02T09:14:51", user_id: u1, request_id: req-1}}
    expect: {shows: "2026-03-02 09:14 UTC"}
  - name: an admin's update may have built it in another project
    given: {kind: vanished, state: {drift: deleted, object: volume, object_id: v1, may_be_elsewhere: true}}
    expect: {cause: perhaps-elsewhere, confidence: likely, shows: have one diagnose the stack}
  - name: an update built it, and Nova knows when it was deleted
    given: {kind: vanished, state: {drift: deleted, object: server, object_id: s1, may_be_elsewhere: true}}
    facts: {deletion: {time: "2026-03-02T09:14:51", user_id: u1, request_id: req-1}}
    expect: {cause: since-the-update, confidence: confirmed}
  - name: found by an update
    given:
      status: UPDATE_FAILED
      reason: "NotFound: resources.web: Instance 5d0c could not be found. (HTTP 404)"
      state: {lost: web}
    expect: {confidence: likely}
  - name: an update trips over another resource's network
    given:
      status: CREATE_FAILED
      reason: "StackValidationFailed: resources.subnet: Unable to find network with name or id 'n1'"
      state: {drift: deleted, object: network, object_id: n1, lost: net, lost_name: net, lost_stack_id: s1}
    expect: {confidence: confirmed, shows: mark unhealthy s1 net, bare: false}
  - name: a volume that the stack only attached
    given: {kind: vanished, state: {drift: deleted, object: volume, object_id: v1, outside: true}}
    expect: {cause: used-object-gone}
  - name: a volume that a check misses
    given: {status: CHECK_FAILED, reason: "NotFound: resources.data: Volume 4cfd could not be found. (HTTP 404)"}
    expect: {confidence: likely}
  - name: a network that the stack took in by its id
    given: {kind: vanished, state: {drift: deleted, object: network, object_id: n1}}
    facts: {adoption: {external: true}}
    expect: {cause: external}
  - name: a key pair
    given: {kind: vanished, state: {drift: deleted, object: key pair, object_id: deploy}}
    expect: {cause: key-pair}
  - name: a child stack that has been purged
    given: {kind: vanished, state: {drift: deleted, object: stack, object_id: s1}}
    expect: {cause: purged}
  - name: a stopped server still exists
    given: {kind: vanished, state: {drift: stopped, object: server}}
    expect: nothing
