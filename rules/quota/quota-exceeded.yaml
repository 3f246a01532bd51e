id: quota-exceeded
title: The project has run out of quota
match:
  - message:
      - 'Quota exceeded for (?P<over>[\w, ]+?): Requested (?P<requested>[\d, ]*\d), but already used (?P<used>[\d, ]*\d) of (?P<allowed>[\d, ]*\d)'
      - 'Quota exceeded for resources:? \W*u?[''"](?P<over>\w+(?:\W+u?[''"]\w+)*)'
      - 'exceeds allowed (?P<over>\S+) quota\. Requested (?P<requested>\d+)G, quota is (?P<allowed>\d+)G and (?P<used>\d+)G'
      - 'Requested volume size (?P<requested>\d+)G? is larger than maximum allowed limit (?P<allowed>\d+)'
      - 'Maximum number of \w+ allowed \((?P<allowed>\d+)\) exceeded for quota \W*(?P<over>[\w.-]+)'
      - 'Maximum number of (?P<over>\w+) allowed \((?P<allowed>\d+)\) exceeded'
      - 'Maximum number of (?P<over>ports|floating IPs|metadata items|security groups)(?: or rules)? exceed'
      - 'Quota exceeded, too many (?P<over>key pairs|server groups|servers in group)'
      - 'Instance metadata must not contain greater than (?P<allowed>\d+) entries'
      - 'The personality property may not contain greater than (?P<allowed>\d+) entries'
      - '(?P<over>Personality file) (?:limit exceeded|(?:path|content) exceeds)'
      - 'Quota has been met for resources: (?P<over>\w+(?: (?:Balancer|Monitor|Policy|Rule))?)'
      - 'Quota exceeded for (?:resources: )?(?P<over>(?!resources)\w+(?:, ?\w+)*)'
      - 'Resource (?P<over>\S+) is over limit of (?P<allowed>\d+) due to current usage (?P<used>\d+) and delta (?P<requested>\d+)'
    priority: 60
  - message:
      - '\bQuota exceeded'
      - 'exceeds allowed (?:\w+ ){0,2}quota'
      - '\b(?:OverQuota(?:Client)?|VolumeSizeExceedsAvailableQuota|VolumeLimitExceeded|TooManyInstances)\b'
    unless: 'Disk quota exceeded'
    priority: 55
  # As people retell it.
  - message: ['\bexceed(?:s|ed|ing)? (?:\w+ ){0,3}quota', '\bquota (?:\w+ ){0,2}(?:exceeded|reached)']
    unless: 'Disk quota'
    priority: 26
    confidence: likely
  - exception: [OverQuota, OverQuotaClient]
    priority: 45
owner: project-owner
traits: [per-project, one-per-name, out-of-quota]
subject: "{{ over | default('') }}"
causes:
  - id: room-now
    when: {quota.room_now: true}
    summary: "The {{ quota.names }} quota was used up when Heat asked, but there is room now"
  - id: request-exceeds-limit
    when: {quota.forbidden: true}
    summary: "The project's {{ quota.names }} quota is 0, which allows none"
    fix:
      - text: Ask the cloud's operator for this quota. Deleting other things would not make room.
        reply: Ask us for this quota. Deleting other things would not make room.
        run: &raise [openstack, "{{ quota.command }}", "{{ quota.raise_options }}", "{{ stack.project_id }}"]
        risk: changes
        run_by: cloud-operator
      - text: Or do without it.
        risk: changes
  - id: request-exceeds-limit
    when: {quota.too_big: true}
    summary: >-
      {% if quota.per_object %}The request is over the limit {{ quota.names }}
      {%- else %}The request alone is larger than the project's whole {{ quota.names }} quota{% endif %}
    point_at: {property: "{{ quota.property }}"}
    fix:
      - text: Ask the cloud's operator for more quota. Deleting other things would not make room.
        reply: Ask us to raise the quota. Deleting other things would not make room.
        run: *raise
        risk: changes
        run_by: cloud-operator
      - text: Or ask for less in the template.
        risk: changes
  - id: replacement-needs-room
    when: {quota.replacing: true, quota.lines: {present: true}}
    summary: "The {{ quota.names }} quota has no room for a replacement, which Heat makes before it deletes the original"
    fix:
      - text: Ask the cloud's operator for more quota.
        reply: Ask us to raise the quota.
        run: *raise
        risk: changes
        run_by: cloud-operator
      - text: >-
          Or {% if quota.stack_needs is defined %}undo the change that forces the replacement. Freeing
          other things cannot help{% else %}delete what the project no longer needs{% endif %}.
        risk: changes
  - id: stack-exceeds-limit
    when: {quota.stack_needs: {present: true}}
    summary: "The stack alone needs at least {{ quota.stack_needs }}, which is more than the project's whole quota"
    fix:
      - text: Ask the cloud's operator for more quota. Deleting other things would not make room.
        reply: Ask us to raise the quota. Deleting other things would not make room.
        run: *raise
        risk: changes
        run_by: cloud-operator
      - text: Or make the stack smaller.
        risk: changes
  - id: quota-used-up
    when: {quota.lines: {present: true}}
    summary: "The project's {{ quota.names }} quota has too little room left"
    fix:
      - text: Ask the cloud's operator for more quota.
        reply: Ask us to raise the quota.
        run: *raise
        risk: changes
        run_by: cloud-operator
      - text: Or delete what nobody in the project needs any more.
        risk: changes
  - summary:
      - >-
        The {{ over }} quota is too small: {{ requested }} needed, with {{ used }} of {{ allowed }} in use
      - "The project has reached its {{ over | replace(\"u'\", '') | replace(\"'\", '') }} quota"
      - The project has reached one of its quotas
    fix:
      - text: >-
          {% if requested is defined and allowed is defined and requested | int > allowed | int -%}
          The request alone exceeds the limit, so freeing cannot help. Ask for less, or have an
          operator raise the quota.
          {%- else -%}
          Delete what the project no longer needs, or have an operator raise the quota.
          {%- endif %}
        when: {not: &octavias {message: {regex: Quota has been met}}}
        run: [openstack, quota, show, --usage]
        risk: read-only
      - text: Delete what the project no longer needs, or have an operator raise Octavia's own quota.
        when: *octavias
        run: [openstack, loadbalancer, quota, show, "{{ stack.project_id }}"]
        risk: read-only
evidence:
  - source: quota
    for_each: quota.lines
    text: >-
      {{ item.service }} {{ item.name }}: limit {{ 'none' if item.limit < 0 else item.limit }}
      {%- if item.used is defined %}, {{ item.used }} in use{% endif %}
      {%- if item.given_back | default(0) %} before the rollback{% endif %}
      {%- if item.needed is defined %}, {{ item.needed }}{{ ' more' if item.used is defined else '' }} needed{% endif %}
  - source: Heat
    when: {quota.pending: {gt: 1}}
    text: "the stack still has {{ quota.pending }} resources of this type to make"
  - source: quota
    when: {quota.room_now: false, quota.too_big: false, quota.stack_needs: {present: false}}
    for_each: quota.idle
    text: "seems unused: {{ item }}"
checks:
  - id: for-new-stack
    summary: >-
      The quota of {{ name }} has {{ left }} left, and a new stack needs at least {{ needed }}
    evidence:
      - source: quota
        text: "limit {{ limit }}, {{ used }} in use"
    fix:
      - text: &for_a_new_stack >-
          Ask for less, free some, or have the operator raise the quota. An update needs only what it
          adds, and this sum is for a whole new stack.
        when: {shows_usage: true}
        run: [openstack, quota, show, --usage]
        risk: read-only
      - {text: *for_a_new_stack, when: {shows_usage: false}, risk: read-only}
  - id: at-the-peak
    summary: >-
      The update will not fit: at its peak it needs up to {{ needed }} of the {{ name }} quota, which is
      {{ short }} more than is left
    evidence: &peak
      - source: quota
        text: "limit {{ limit }}, {{ used }} in use"
      - source: Heat
        when: {replacing: true}
        text: a replacement is made before its original is deleted, so both count
    fix: &room
      - text: Ask the cloud's operator for more quota.
        run: [openstack, "{{ raise_command }}", "{{ raise_options }}", "{{ project_id }}"]
        risk: changes
        run_by: cloud-operator
      - text: Or ask for less, or make room.
        risk: changes
  - id: perhaps-at-the-peak
    severity: warning
    confidence: possible
    summary: >-
      The update may not fit: {{ "if its user made the group's other servers" if name ==
      'server_group_members' else 'unless Heat happens to free some first' }}, it needs up to
      {{ needed }} of the {{ name }} quota, which is {{ short }} more than is left
    evidence: *peak
    fix: *room
explain: |
  A service refused to make something because the project would pass a limit. Nova says so with a 403
  and Cinder with a 413, but neither is about permissions. Failed stacks keep what they made, and an
  update makes a replacement before it deletes the original. We read the limit and the usage of the
  stack's project as they are now.
examples:
  - name: cores in use
    given: "Forbidden: resources.web: Quota exceeded for cores: Requested 2, but already used 1 of 2 cores (HTTP 403)"
    facts:
      quota: {names: cores, lines: [{service: Nova, name: cores, limit: 2, used: 1, needed: 2}], raise_options: [--cores, 3]}
    expect: {cause: quota-used-up, shows: ["limit 2, 1 in use, 2 more needed", quota set --cores 3 project-id]}
  - name: the stack outgrows the quota by itself
    given: "Forbidden: resources.3: Quota exceeded for instances: Requested 1, but already used 2 of 2 instances (HTTP 403)"
    facts:
      quota: {names: instances, stack_needs: 5 instances, raise_options: [--instances, 5]}
    expect: {cause: stack-exceeds-limit, shows: would not make room}
  - name: more than the whole quota, in a paste
    given: "OverLimit: resources.disk: VolumeSizeExceedsAvailableQuota: Requested volume or snapshot exceeds allowed gigabytes quota. Requested 50G, quota is 20G and 0G has been consumed. (HTTP 413)"
    expect: {shows: freeing cannot help}
  - name: Neutron
    given: "OverQuotaClient: resources.fip: Quota exceeded for resources: ['floatingip']."
    expect: {shows: floatingip quota}
  - name: a file system's quota
    given: "OSError: [Errno 122] Disk quota exceeded"
    expect: nothing
