id: software-deployment-not-signalled
title: A software deployment has not answered
match:
  - kind: waiting
    type: ["OS::Heat::*Deployment", "OS::TripleO::SoftwareDeployment", "OS::Heat::*Deployments", "OS::Heat::*DeploymentGroup"]
    priority: 40
  - kind: [failed, waiting]
    message: 'Task (?:create|update|delete) from (?:Software|Structured)Deployment\w* .*(?P<cut_off>Timed out)'
    priority: 45
  - {message: "^The server's deployment (?P<cut_off>agent logs an error)", priority: 41, confidence: likely}
  # As people retell it.
  - message:
      - '(?P<cut_off>\btime[sd] out) (?:on|at|in|waiting for) .{0,80}?(?:Software|Structured) ?Deployment'
      - 'Deployments? (?P<cut_off>never (?:signals|completes|finishes))'
    unless: '^(?!.*(?:Software|Structured) ?Deployment)'
    priority: 30
    confidence: possible
owner: project-owner
subject: "{{ console.detail | default('') }} {{ console.exit_code | default('') }}"
related: signaller.paths
causes:
  - {include: server-down, when: {signaller.status: {in: [DELETED, ERROR]}}}
  - id: agent-refused
    when: {console.sign: agent-refused, any: &ended [{state.overdue: true}, {cut_off: {present: true}}]}
    confidence: likely
    owner: cloud-operator
    summary: >-
      The agent reaches {{ 'heat-api-cfn' if console.detail == 'cfn' else 'the source of its deployments' }}
      and is refused, so it never gets its work
    fix:
      - text: >-
          Check how Keystone validates the server's credentials{% if console.detail == 'cfn' %}:
          [ec2authtoken] in heat.conf, and heat-api-cfn's log{% endif %}. A server whose stack was deleted
          is refused too.
        risk: read-only
        run_by: cloud-operator
  - id: agent-finds-no-endpoint
    when: {console.sign: agent-no-endpoint, any: *ended}
    confidence: likely
    owner: cloud-operator
    summary:
      - "The agent finds no endpoint for Heat in the region {{ console.detail }}, so it never gets its work"
      - The agent finds no endpoint for Heat in the catalog, so it never gets its work
    fix:
      - text: Check that Heat has a public endpoint, in the region that heat.conf gives as region_name_for_services.
        run: [openstack, catalog, show, orchestration]
        risk: read-only
        run_by: cloud-operator
  - id: agent-misconfigured
    when: {console.sign: agent-config, any: *ended}
    confidence: likely
    summary: The agent dies on its own configuration, /etc/os-collect-config.conf, so no deployment will be answered
    fix:
      - text: Correct the agent's configuration on the server and in its image, and restart os-collect-config.
        risk: changes
  - include: guest-failures
    with: {output: console, source: "agent's log", script: agent}
    when: {cut_off: agent logs an error}
    confidence: likely
  - {include: boot-failures, when: {console.proven: true}}
  # An agent that is part of the image outlives a boot script, so the script's failure proves less.
  - include: boot-failures
    when: &settled {any: [{console.stopped: true}, {state.overdue: true}]}
    confidence: likely
  - include: guest-failures
    with: {output: console, source: console log, script: boot script}
    when: *settled
    confidence: likely
  - {include: boot-script-failed, when: *settled, confidence: likely}
  - {include: server-down}
  - id: agent-not-configured
    when: {signaller.user_data_format: {in: [RAW, HEAT_CFNTOOLS]}}
    confidence: likely
    owner: template-author
    summary: "{{ signaller.name }} is not set up to ask Heat for deployments"
    evidence: {source: Heat, text: "its user_data_format is {{ signaller.user_data_format }}"}
    fix:
      - text: >-
          Set `user_data_format: SOFTWARE_CONFIG` on the server. That replaces it, and what is on
          its disk is lost.
        risk: destructive
  - {include: no-way-out, when: &late {any: [{state.overdue: true}, {cut_off: {present: true}}]}}
  - {include: script-still-running, when: {all: [*late, {not: {stack.pasted: true}}]}, confidence: likely}
  - when: *late
    confidence: possible
    summary:
      - "{{ signaller.name }} has not answered the deployment {{ resource.path }}"
      - "The server has not answered the deployment {{ resource.path }}"
      - The server has not answered the deployment
    fix:
      - text: >-
          On the server, read `journalctl -u os-collect-config` (heat-container-agent under Magnum).
          Stock cloud images have no such agent, and Heat cannot see whether one ever asked for work.
        risk: read-only
      - text: If there is an agent, check that it can reach Heat and Keystone, and has the config's hook.
        risk: read-only
  - severity: info
    confidence: possible
    summary:
      - "{{ resource.path }} is waiting for {{ signaller.name }} to run its script and answer"
      - "{{ resource.path }} is waiting for its server to run its script and answer"
      - A deployment is waiting for its server to run its script and answer
    fix:
      - text: "`journalctl -u os-collect-config` on the server shows how far it has come."
        risk: read-only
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
  - when: {console.stopped: true, state.cut_off_by: timeout}
    for_each: signaller.to_rebuild
    per_resource: true
    text: >-
      A retry does not run a boot script again. Have the next update replace {{ item.path }};
      what is on its disk is lost.
    run: [openstack, stack, resource, mark, unhealthy, "{{ item.stack_id }}", "{{ item.name }}"]
    risk: destructive
explain: |
  An agent on the server (os-collect-config) asks Heat for deployments, runs them and reports back.
  A deployment has no timeout of its own, so it waits as long as the stack does. That is only
  information until it is overdue, or until the server's state or console log shows that no answer
  can come.

  Nothing in Heat shows whether the agent ever asked. The commonest causes are an image without the
  agent, a server that cannot reach Heat or Keystone, and a script that never ends.
examples:
  - name: the agent is refused
    given: The server's deployment agent logs an error
    facts: {console: {sign: agent-refused, detail: cfn}}
    expect: {cause: agent-refused, shows: ec2authtoken}
  - name: the agent is given no region
    given: The server's deployment agent logs an error
    facts: {console: {sign: agent-no-endpoint, detail: "null"}}
    expect: {cause: agent-finds-no-endpoint, shows: region_name_for_services}
  - name: the agent cannot resolve Keystone's name
    given: The server's deployment agent logs an error
    facts: {console: {sign: dns, stopped: false}}
    expect: {cause: dns-failure, confidence: likely}
  - name: the agent cannot start
    given: The server's deployment agent logs an error
    facts: {console: {sign: agent-config}}
    expect: {cause: agent-misconfigured}
  - name: a row of a paste, and nothing else
    given: &waiting {type: OS::Heat::SoftwareDeployment, status: CREATE_IN_PROGRESS}
    expect: {confidence: possible, shows: is waiting for its server}
  - name: the server never got its user_data
    given: *waiting
    facts: {console: {sign: metadata, proven: true}}
    expect: {cause: metadata-unreachable, confidence: confirmed}
  - name: the server does not poll
    given: *waiting
    facts: {signaller: {name: web, id: s1, status: ACTIVE, user_data_format: RAW}}
    expect: {cause: agent-not-configured}
  - name: cut off by the stack's timeout
    given: 'CREATE aborted (Task create from SoftwareDeployment "configure" Stack "shop" [5d0c7e1a] Timed out)'
    expect: {shows: has not answered}
  - name: a config, which waits for nobody
    given: {type: OS::Heat::SoftwareConfig, status: CREATE_IN_PROGRESS}
    expect: nothing
  - name: retold by the stack's owner
    given: It always times out on install_db, which is a SoftwareDeployment
    expect: {confidence: possible}
  - name: retold as a wait
    given: The server boots, but its SoftwareDeployment never completes
    expect: {confidence: possible}
  - name: a deployment in the everyday sense
    given: Our deployment never completes
    expect: nothing
