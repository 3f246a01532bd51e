id: waiting-for-signal
title: A wait condition is waiting for its signal
match:
  kind: waiting
  type: ["*::WaitCondition"]
  action: [CREATE, UPDATE]
  priority: 40
owner: project-owner
subject: "{{ console.detail | default('') }} {{ console.exit_code | default('') }}"
related: signaller.paths
causes:
  - id: signal-not-noticed
    when: {wait.satisfied: true, state.overdue: true}
    confidence: possible
    owner: cloud-operator
    summary: "Every signal for {{ resource.path }} has come, but Heat has not noticed"
    fix:
      - text: Ask the operator whether the engine that was working on the stack has stopped.
        reply: false
        risk: read-only
  - {include: server-not-built}
  - {include: server-down, when: {signaller.status: {in: [DELETED, ERROR]}}}
  - {include: boot-failures, when: {console.proven: true}}
  - include: guest-failures
    with: &boot_script {output: console, source: console log, script: boot script}
    when: {console.proven: true}
  - include: boot-failures
    when: &settled {any: [{console.stopped: true}, {state.overdue: true}]}
    confidence: likely
  - {include: guest-failures, with: *boot_script, when: *settled, confidence: likely}
  - {include: boot-script-failed, when: {console.proven: true}}
  - {include: boot-script-failed, when: *settled, confidence: likely}
  - {include: server-down}
  - when: {wait.unbuilt: {present: true}}
    severity: info
    summary: "{{ resource.path }} is waiting for {{ wait.unbuilt | join(', ') }}, which is not built yet"
  - {include: no-way-out, when: {state.overdue: true, not: {any: [{wait.only_its_id: true}, {wait.unused: true}]}}}
  - {include: no-signal, when: {any: [{wait.only_its_id: true}, {state.overdue: true}]}}
  - {include: script-still-running, when: {state.overdue: true}, confidence: likely}
  - when: {state.overdue: true}
    confidence: possible
    summary:
      - "{{ resource.path }} has long waited for a signal from {{ signaller.name }}"
      - "{{ resource.path }} has long waited for a signal"
    fix:
      - text: >-
          Read /var/log/cloud-init-output.log and /var/log/heat-provision.log on the server, to see
          whether the script is still working.
        risk: read-only
  - severity: info
    confidence: possible
    summary:
      - "{{ resource.path }} is waiting for a signal from {{ signaller.name }}"
      - "{{ resource.path }} is waiting for a signal"
      - A wait condition is waiting for its signal
evidence:
  # A script that ended well may have signalled, whatever it printed on the way.
  - source: console log
    when: &telling {any: [{console.finished: false}, *settled]}
    text: "{{ console.line }}"
  - {source: console log, when: *telling, for_each: console.last_lines, text: "{{ item }}"}
  - {source: console log, text: "{{ console.failure_line }}"}
  - {source: console log, when: {console.empty: true}, text: it is empty}
  - source: Nova
    text: "server {{ signaller.name }} is {{ signaller.status }}{% if signaller.address is defined %} at {{ signaller.address }}{% endif %}"
  - source: Heat
    text: "{{ wait.received }} of {{ wait.count }} signals have come; the condition gives up after {{ wait.timeout | int | duration }}"
  - {source: template, when: {wait.unused: true}, text: "no resource or output is given {{ wait.handle }}"}
  - source: Heat
    when: {signaller.others: {present: true}}
    text: "there is no sign of a signal from {{ signaller.others | join(', ') }} either"
fix:
  - when: {signaller.status: {in: [ACTIVE, SHUTOFF]}}
    text: For more detail, read the whole console log.
    run: [openstack, console, log, show, "{{ signaller.id }}"]
    risk: read-only
  - when: {any: [{console.stopped: true}, {signaller.status: {in: [DELETED, ERROR]}}]}
    text: >-
      Waiting longer will not help, and a retry does not run a boot script again. Once the
      operation has ended, stack-doctor gives the commands that replace {{ signaller.name }}.
    risk: read-only
explain: |
  A wait condition holds its stack until its servers call Heat back. That is normal, and is only
  information until the stack has been silent for longer than `--stuck-after`, or 20 minutes.

  It is an error at once if the signal cannot come: the server is stopped or gone, or its console
  log shows that the boot or the script has already failed. An error that the server is still
  retrying does not count.
examples:
  - name: still within its time
    given: &waiting {type: OS::Heat::WaitCondition, status: CREATE_IN_PROGRESS, state: {overdue: false}}
    facts: {signaller: &web {name: web, id: s1, status: ACTIVE}}
    expect: {shows: waiting for a signal from web}
  - name: the script has already failed
    given: *waiting
    facts:
      signaller: *web
      console: {sign: script, exit_code: "2", failure_line: "Failed running part-001 [2]", proven: true, stopped: true}
    expect: {cause: boot-script-failed, confidence: confirmed}
  - name: the server is still retrying
    given: *waiting
    facts: {signaller: *web, console: {sign: dns, proven: false, stopped: false}}
  - name: the server was deleted
    given: *waiting
    facts: {signaller: {name: web, id: s1, status: DELETED, down: true}}
    expect: {cause: server-gone}
  - name: a server that is building
    given: {type: OS::Nova::Server, status: CREATE_IN_PROGRESS}
    expect: nothing
