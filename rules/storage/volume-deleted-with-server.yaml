id: volume-deleted-with-server
title: A volume was deleted with a server that failed to build
match:
  - {state: {gone_with_attempt: {present: true}}, priority: 80, confidence: likely}
owner: project-owner
traits: [object-gone]
related: [state.lost]
causes:
  - id: of-the-stack
    when: {state.drift: deleted}
    confidence: likely
    summary: &deleted A volume was deleted with the failed server, when Heat tried again
    fix:
      - text: Tell Heat that it is gone, or an update will not make it again. Its data does not come back.
        run: [openstack, stack, resource, mark, unhealthy, "{{ state.lost_stack_id }}", "{{ state.lost_name }}"]
        risk: changes
        per_resource: true
      - &keep
        text: >-
          Note: with delete_on_termination, each build that fails deletes the volume. Leave that out of
          the mapping to keep it.
        risk: read-only
  - id: given-by-id
    summary: *deleted
    recovery: edit
    fix:
      - text: >-
          Give the server another volume, made from a backup if the data matters. If a resource of the
          stack made the lost one, mark that resource unhealthy instead.
        run: [openstack, volume, backup, list]
        risk: read-only
      - *keep
evidence:
  - source: Heat
    text: Nova had accepted the mapping in the attempt before, whose server went to ERROR and was deleted
  - when: {state.drift: deleted}
    source: Cinder
    text: "volume {{ state.object_id }} ({{ state.lost }}) is not listed, and asking for it gives 404"
    per_resource: true
explain: |
  When a new server goes to ERROR, Heat deletes it and builds another. Nova then deletes each volume
  that the server's mapping gives delete_on_termination, even one that held data before. So the next
  attempt fails for lack of the volume, and the stack's status shows only that. Why the server failed
  is in an earlier event, and is a finding of its own.
examples:
  - name: a volume of the stack
    given:
      type: OS::Nova::Server
      reason: "BadRequest: resources.web: Block Device Mapping is Invalid: failed to get volume b71f. (HTTP 400)"
      state: {gone_with_attempt: b71f, drift: deleted, object_id: b71f, lost: root, lost_name: root, lost_stack_id: s1}
    expect: {cause: of-the-stack, confidence: likely, shows: mark unhealthy s1 root, bare: false}
  - name: a volume that a parameter names
    given:
      type: OS::Nova::Server
      reason: "BadRequest: resources.web: Volume b71f could not be found. (HTTP 400)"
      state: {gone_with_attempt: b71f}
    expect: {cause: given-by-id, confidence: likely, bare: false}
  - name: a volume that was missing at the first attempt
    given: "BadRequest: resources.web: Volume b71f could not be found. (HTTP 400)"
    expect: nothing
