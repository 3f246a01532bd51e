id: wait-condition-timeout
title: A wait condition ran out of time
match:
  - {exception: WaitConditionTimeout, message: &count '^(?P<got>\d+) of (?P<wanted>\d+) received', priority: 75}
  - {message: *count, priority: 74}
  - {exception: WaitConditionTimeout, priority: 73}
  - message: ['WaitConditionTimeout\b(?:.*?(?P<got>\d+) of (?P<wanted>\d+) received)?', '\b(?P<got>\d+) of (?P<wanted>\d+) received']
    priority: 60
  - {message: '\bwait.?condition (?:\w+ ){0,2}?time[sd]?.?out\b', priority: 26, confidence: possible}
  # Triage says this of a wait condition with no reason, beside a console log.
  - {message: '^It mentions a wait condition, and shows a boot script that failed', priority: 26, confidence: possible}
  - {kind: waiting, type: ["*::WaitCondition"], state: {cut_off_by: timeout}, priority: 45}
  - {kind: [failed, waiting], message: 'Task (?:create|update) from (?:Heat)?WaitCondition .*Timed out', priority: 45}
owner: project-owner
subject: "{{ console.detail | default('') }} {{ console.exit_code | default('') }}"
related: signaller.paths
causes:
  - id: signal-came-late
    when: {wait.satisfied: true}
    owner: template-author
    recovery: retry
    summary: The signal did come, but only after the time had run out
    evidence: {source: Heat, text: "{{ wait.handle }} now holds {{ wait.received | plural('signal') }} of success"}
    fix:
      - text: Raise the timeout for the next time. This time a retry finds the signal, and goes on.
        risk: changes
  - {include: server-not-built}
  - id: timed-out-before-boot
    when: {wait.unbuilt: {present: true}}
    confidence: likely
    owner: template-author
    summary: "The time ran out before Heat had finished building {{ wait.unbuilt | join(', ') }}"
    related: wait.unbuilt
    fix:
      - text: The clock starts with the wait condition, so make that depend on the server (depends_on).
        risk: changes
  - {include: server-down, when: {signaller.status: {in: [DELETED, ERROR]}}, confidence: likely}
  - {include: boot-failures, when: {console.proven: true}}
  - include: guest-failures
    with: &boot_script {output: console, source: console log, script: boot script}
    when: {console.proven: true}
  - {include: boot-failures, confidence: likely}
  - {include: guest-failures, with: *boot_script, confidence: likely}
  - {include: boot-script-failed, when: {console.proven: true}}
  - {include: boot-script-failed, confidence: likely}
  - {include: server-down}
  - {include: no-way-out, when: {not: {any: [{wait.only_its_id: true}, {wait.unused: true}]}}}
  - {include: no-signal}
  - {include: script-still-running, when: {stack.pasted: true}, confidence: possible}
  - {include: script-still-running, confidence: likely}
  - confidence: possible
    summary:
      - "{{ got }} of {{ wanted }} signals came in time; none is known from {{ signaller.name }}"
      - "{{ got }} of {{ wanted }} signals came before the wait condition timed out"
      - The signal did not come before the time ran out
    fix:
      - when: {not: {stack.rolled_back: true}}
        text: >-
          Read /var/log/cloud-init-output.log and /var/log/heat-provision.log on the server. Raise
          the timeout only if they show that the script was still working. If it failed, the server
          must be replaced (`stack resource mark unhealthy`): a retry does not run it again.
        risk: read-only
      - when: {stack.rolled_back: true}
        text: The rollback deleted the server and its log. Add --disable-rollback next time to keep them.
        risk: read-only
evidence:
  - {source: console log, text: "{{ console.line }}"}
  - {source: console log, for_each: console.last_lines, text: "{{ item }}"}
  - {source: console log, text: "{{ console.failure_line }}"}
  - {source: console log, when: {console.empty: true}, text: it is empty}
  - source: Nova
    text: "server {{ signaller.name }} is {{ signaller.status }}{% if signaller.address is defined %} at {{ signaller.address }}{% endif %}"
  - source: Heat
    when: {console.stopped: false}
    text: "the wait condition's timeout is {{ wait.timeout | int | duration }}"
  - source: Heat
    when: {signaller.others: {present: true}}
    text: "there is no sign of a signal from {{ signaller.others | join(', ') }} either"
fix:
  - when: {signaller.status: {in: [ACTIVE, SHUTOFF]}, not: {wait.satisfied: true}}
    text: For more detail, read the whole console log.
    run: [openstack, console, log, show, "{{ signaller.id }}"]
    risk: read-only
  - when:
      wait.has_one_reader: true
      all: &script_is_over
        - wait.satisfied: false
        - any: [{console.sign: {present: true}}, {signaller.down: true}, {wait.only_its_id: true}]
    for_each: wait.stacks
    text: >-
      Mark the wait condition's handle unhealthy, so that the update builds a new server, which runs
      the boot script again. The old server's disk is lost.{% if wait.stacks | length > 10 %} Do the same for the other members.{% endif %}
    run: [openstack, stack, resource, mark, unhealthy, "{{ item }}", "{{ wait.handle }}"]
    risk: destructive
  - when: {wait.has_one_reader: false, all: *script_is_over}
    for_each: signaller.to_rebuild
    per_resource: true
    text: >-
      Mark each silent server unhealthy, so that the update builds a new one, which runs the boot
      script again. The old disk is lost. If the handle is over an hour old, its token may need replacing too.
    run: [openstack, stack, resource, mark, unhealthy, "{{ item.stack_id }}", "{{ item.name }}"]
    risk: destructive
  - when: {stack.pasted: true, console.sign: {present: true}}
    text: >-
      A retry does not run a boot script again. First have the server replaced, with
      `stack resource mark unhealthy` on it and its handle. Its disk is lost.
    risk: destructive
explain: |
  A wait condition ends when its servers call Heat back. "0 of 1 received" says only that the call
  did not come, so we find the servers that are given the handle and read their console logs.
  Errors that a retry got past, and the warnings of a healthy boot, are passed over.

  A longer timeout helps only if the script was still working. A boot script runs once, so once the
  cause is mended the server must be replaced: `stack update --existing` alone waits in vain.
examples:
  - name: the log shows a name that did not resolve
    given: &timeout
      type: OS::Heat::WaitCondition
      status: CREATE_FAILED
      reason: "WaitConditionTimeout: resources.ready: 0 of 1 received"
    facts:
      signaller: &web {name: web, id: s1, status: ACTIVE, address: 192.0.2.7}
      console: {sign: dns, detail: heat.example.org, proven: true, line: "curl: (6) Could not resolve host: heat.example.org"}
      guest_network: {subnet: inside, subnet_id: n1, has_dns: false}
    expect: {cause: dns-failure, confidence: confirmed, shows: [heat.example.org, has no DNS servers]}
  - name: the log is silent, and the router is disabled
    given: *timeout
    facts:
      signaller: *web
      wait: {only_its_id: false}
      way_out: {traffic: tcp 8004, obstacles: [{cause: admin-down, kind: router, name: edge, id: r1, detail: disabled}]}
    expect: {cause: no-way-out, confidence: likely, shows: ["router edge: disabled", router set --enable r1]}
  - name: an error that the script may have got past
    given: *timeout
    facts: {signaller: *web, console: {sign: disk, proven: false}}
    expect: {cause: disk-full, confidence: likely}
  - name: the script has not ended
    given: *timeout
    facts: {signaller: *web, console: {running: true, signalled: false, last_lines: [Waiting for the database]}}
    expect: {cause: script-still-running, confidence: likely, shows: Waiting for the database}
  - name: cloud-init could not write the files
    given: *timeout
    facts: {signaller: *web, console: {sign: module, detail: write_files, proven: false}}
    expect: {cause: cloud-init-step-failed, confidence: likely}
  - name: a volume in fstab never came
    given: *timeout
    facts: {signaller: *web, console: {sign: emergency, detail: /dev/vdb1, proven: true}}
    expect: {cause: emergency-mode, shows: [/dev/vdb1, nofail]}
  - name: the signal came after the timeout
    given: *timeout
    facts: {wait: {satisfied: true, timeout: 300, handle: handle, received: 1}}
    expect: {cause: signal-came-late}
  - name: the console log is forbidden
    given: *timeout
    facts: {signaller: *web}
    unavailable: console
    expect: {confidence: possible, shows: [192.0.2.7, cloud-init-output.log]}
  - name: some signals came, and their reasons are another rule's words
    given: "WaitConditionTimeout: resources.ready: 1 of 3 received - Quota exceeded for cores"
    expect: {shows: 1 of 3}
  - name: an old release
    given: "WaitConditionTimeout: 0 of 2 received"
  - name: cut off by the stack's timeout
    given: 'CREATE aborted (Task create from HeatWaitCondition "ready" Stack "shop" [5d0c7e1a] Timed out)'
  - name: aborted because something else failed
    given: {type: OS::Heat::WaitCondition, status: CREATE_FAILED, reason: CREATE aborted}
    expect: nothing
