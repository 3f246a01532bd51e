id: wait-condition-failure-signal
title: A server signalled that it failed
match:
  # The guest writes the message, so it may hold the words of any other rule.
  - {exception: WaitConditionFailure, priority: 78}
  - message: ['WaitConditionFailure\b', 'Signal: status: ?FAILURE']
    priority: 77
owner: template-author
subject: "{{ console.detail | default('') }}"
related: signaller.paths
causes:
  - include: guest-failures
    with: &boot_script {output: console, source: console log, script: boot script}
    when: {console.proven: true}
  - {include: guest-failures, with: *boot_script, confidence: likely}
  - summary:
      - "{{ signaller.name }} signalled that it failed: {{ message | truncate(120) }}"
      - "The server signalled that it failed: {{ message | truncate(120) }}"
    point_at: {in: script, property: "{{ script.property }}"}
    fix:
      - text: >-
          Mend what the script complains of. Its output is in /var/log/cloud-init-output.log on
          the server, or in /var/log/heat-provision.log unless user_data_format is RAW.
        risk: changes
evidence:
  - {source: console log, text: "{{ console.line }}"}
  - {source: console log, for_each: console.last_lines, text: "{{ item }}"}
  - {source: console log, text: "{{ console.failure_line }}"}
  - {source: console log, when: {console.empty: true}, text: it is empty}
  - source: Nova
    text: "server {{ signaller.name }} is {{ signaller.status }}{% if signaller.address is defined %} at {{ signaller.address }}{% endif %}"
fix:
  - when: {signaller.status: {in: [ACTIVE, SHUTOFF]}}
    text: For more detail, read the whole console log.
    run: [openstack, console, log, show, "{{ signaller.id }}"]
    risk: read-only
  - for_each: wait.stacks
    text: >-
      The handle keeps the failure, so a retry would fail at once. Have the next update replace it.
      That replaces each server whose user_data holds it, and what is on their disks is lost.
    run: [openstack, stack, resource, mark, unhealthy, "{{ item }}", "{{ wait.handle }}"]
    risk: destructive
  - when: {stack.pasted: true}
    text: >-
      The handle keeps the failure, so a retry would fail at once. First have it replaced, with
      `stack resource mark unhealthy`. That replaces its servers too, and their disks are lost.
    risk: destructive
explain: |
  The server reached Heat and reported FAILURE, so the network and the handle work. The message is
  the script's own. The console log often shows what made it give up.

  The handle keeps every signal, and a boot script runs once. To try again, both the handle and the
  server must be replaced.
examples:
  - name: the script gives its reason
    given: &failure "WaitConditionFailure: resources.ready: database migration failed"
    expect: {confidence: confirmed, shows: database migration failed}
  - name: the reason is another rule's message
    given: "WaitConditionFailure: resources.ready: No valid host was found."
  - name: the log shows why it gave up
    given: *failure
    facts: {console: {sign: disk, proven: true}}
    expect: {cause: disk-full}
  - name: the handle's event
    given: "Signal: status:FAILURE reason:nginx did not start"
  - name: a signal of success
    given: "Signal: status:SUCCESS reason:Signal 1 received"
    expect: nothing
