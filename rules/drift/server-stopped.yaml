id: server-stopped
title: A server of the stack is not running
match:
  - {kind: vanished, state: {drift: stopped}}
  - message: '''status'': expected u?''ACTIVE'', got u?''(?P<status>SHUTOFF|PAUSED|SUSPENDED|SHELVED\w*|RESCUE)'''
owner: project-owner
subject: "{{ state.object_status | default(status) }}"
recovery: none
causes:
  - when: {resource.kind: vanished}
    severity: warning
    summary: The server "{{ resource.path }}" is not running ({{ state.object_status }})
  - id: failed-a-check
    summary: A stack check failed a server that exists but is not running ({{ status }})
evidence:
  - source: Nova
    text: server {{ state.object_name | default('') }} ({{ state.object_id }}) is {{ state.object_status }}
    per_resource: true
fix:
  - text: If it should be running, bring it back.
    run:
      - openstack
      - server
      - >-
        {{ {'SHUTOFF': 'start', 'PAUSED': 'unpause', 'SUSPENDED': 'resume', 'RESCUE': 'unrescue',
        'SHELVED': 'unshelve', 'SHELVED_OFFLOADED': 'unshelve'}[state.object_status | default(status)] }}
      - "{{ resource.id }}"
    risk: changes
    per_resource: true
  - when: {resource.kind: failed}
    text: Take the check's mark off, or the next update will replace the server and lose its disk.
    run: [openstack, stack, resource, mark, unhealthy, --reset, "{{ resource.stack_id }}", "{{ resource.ref }}"]
    risk: changes
    per_resource: true
explain: |
  A server that someone stopped, paused or shelved is whole, so under a complete stack this is only
  a warning. `stack check` is stricter: it marks the server CHECK_FAILED, and the next update then
  destroys it and builds another.
examples:
  - name: stopped under a complete stack
    given: {kind: vanished, state: {drift: stopped, object: server, object_status: SHUTOFF}}
    expect: {shows: server start}
  - name: a stack check found it
    given:
      status: CHECK_FAILED
      reason: "Error: resources.web: 'status': expected 'ACTIVE', got 'PAUSED'"
    expect: {cause: failed-a-check, shows: server unpause}
  - name: a server in error
    given: "Error: resources.web: 'status': expected 'ACTIVE', got 'ERROR'"
    expect: nothing
