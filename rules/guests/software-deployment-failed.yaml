id: software-deployment-failed
title: A software deployment's script failed
match:
  # An error output puts the guest's own text in the message, which may hold any rule's words.
  - message:
      - 'Deployment exited with non-zero status code: (?P<code>-?\d+)'
      - 'Deployment to server failed'
      - '\bdeploy_status_?code\W{1,4}(?P<code>[1-9]\d*)\b'
    priority: 78
  - {message: '^The software deployment is FAILED', priority: 60}
  - {message: 'deployment [0-9a-f-]{36} failed(?: \((?P<code>-?\d+)\))?', priority: 60}
  # The agent's own log, on the server.
  - {message: '\(heat-config\) \[ERROR\] Error running \S+ \[(?P<code>-?\d+)\]', priority: 44, confidence: likely}
  # Triage says this of a script's output that was pasted without its status.
  - {message: '^deploy_stderr holds an error', priority: 30, confidence: possible}
owner: template-author
traits: [ask-for-failures]
subject: "{{ code | default('') }} {{ deployment.detail | default('') }}"
related: signaller.paths
causes:
  - include: guest-failures
    with: &script {output: deployment, source: deployment output, script: deployment's script}
    when: {deployment.proven: true}
  - {include: guest-failures, with: *script, confidence: likely}
  - summary:
      - "The script of {{ resource.path }} exited with code {{ code }} on {{ signaller.name }}"
      - "The script of {{ resource.path }} exited with code {{ code }}"
      - "The deployment's script exited with code {{ code }}"
      - "The script of {{ resource.path }} reported an error"
      - The deployment's script reported an error
    point_at: {in: script, property: "{{ script.property }}"}
    fix:
      - when: {code: {in: ["137", "-9"]}}
        text: That code means that it was killed, most often for lack of memory. Look at `dmesg` on the server.
        risk: read-only
      - when: {code: "127"}
        text: That code means that a command was not found.
        risk: read-only
      - when: {not: {stack.action: DELETE}}
        text: Correct the script or its inputs. The next update runs it again, on the same server.
        risk: changes
evidence:
  - {source: deployment output, text: "{{ deployment.line }}"}
  - {source: deployment output, for_each: deployment.last_lines, text: "{{ item }}"}
  - source: deployment output
    when: {deployment.empty: true}
    text: it is empty; `journalctl -u os-collect-config` on the server may have more
  - {source: Nova, text: "server {{ signaller.name }} is {{ signaller.status }} at {{ signaller.address }}"}
fix:
  - when: {stack.action: DELETE}
    text: >-
      Heat takes no update now, so mend what the script needs on the server. Each delete runs it
      again, for as long as the server exists.
    risk: changes
  - when: {resource.id: {present: true}, stack.rolled_back: false}
    text: Read the whole output.
    run: [openstack, software, deployment, output, show, --all, --long, "{{ resource.id }}"]
    risk: read-only
explain: |
  Once the script or the server is mended, `openstack stack update --existing` runs the failed deployment
  again and keeps the rest, so there is no need to start over.

  The agent on the server ran the deployment's script, which exited with an error or set an error
  output. Heat's message gives only the exit code, so we read deploy_stdout and deploy_stderr and
  show the lines that explain it.

  Unlike a boot script, a failed deployment runs again on the next update. A rollback deletes it,
  and its output with it.
examples:
  - name: a command is missing
    given: &failed
      type: OS::Heat::SoftwareDeployment
      status: CREATE_FAILED
      reason: >-
        Error: resources.setup: Deployment to server failed: deploy_status_code :
        Deployment exited with non-zero status code: 127
    facts:
      deployment: {sign: command, detail: jq, proven: true, line: "setup.sh: line 4: jq: command not found"}
    expect: {cause: command-not-found, shows: jq}
  - name: the output is gone
    given: *failed
    unavailable: deployment
    expect: {confidence: confirmed, shows: code 127}
  - name: an error output
    given: "Error: resources.setup: Deployment to server failed: problem : Quota exceeded for cores"
  - name: a deployment that succeeded
    given: "Signal: deployment b71f3c52-0a8e-4d96-9c14-7e5a2d8f6b30 succeeded"
    expect: nothing
