id: no-valid-host
title: No compute host can take the server
match:
  - message:
      - 'No valid host (?:was )?found'
      - 'There are not enough hosts available'
      - '\bNoValidHost\b'
      - 'Insufficient compute resources'
      - 'instance group policy was violated'
      - 'Requested instance NUMA topology cannot fit'
    unless: 'No valid host was found\. (?:Exceeded max scheduling attempts|No weighed hosts)'
  - message: ['No valid host was found\. Exceeded max scheduling attempts', '\bNo valid hosts?\b']
    priority: 25
  - {kind: waiting, message: the resize failed before any host took it, confidence: likely}
owner: cloud-operator
subject: "{{ build.flavor | default('') }}"
causes:
  # Old releases say that no host was found once the build has failed on each.
  - include: logged-binding
  - include: logged-build
  - include: logged-filters
  - id: hosts-down
    when: {placement.hosts_up: 0}
    summary:
      - "No compute host in the zone {{ build.zone }} is up and enabled"
      - No compute host is up and enabled
    fix:
      - text: Start or enable the compute services.
        run: [openstack, compute, service, list, --service, nova-compute, --long]
        risk: read-only
        admin_only: true
  - id: flavor-too-large
    when: {placement.never: true}
    owner: template-author
    summary:
      - "The flavor {{ build.flavor }} needs more {{ placement.short_of }} than any host has"
      - "The flavor needs more {{ placement.short_of }} than any host has"
      - "The flavor {{ build.flavor }} is larger than any host"
      - The flavor is larger than any host
    point_at: &smaller {property: flavor, set_to: "{{ build.smaller }}"}
    fix: &choose_smaller
      - text: >-
          Choose a smaller flavor{% if build.smaller is defined %}, such as {{ build.smaller }} ({{
          build.smaller_size }}){{ ', which runs here' if build.smaller_runs else '' }}{% endif %}.
        run: [openstack, flavor, list]
        risk: read-only
      - text: Or, if the server needs this size, ask the operator for a host that has it.
        risk: read-only
  - id: hosts-full
    when: {placement.short_of: {present: true}}
    summary:
      - "No host has enough free {{ placement.short_of }} for the flavor {{ build.flavor }}"
      - "No host has enough free {{ placement.short_of }} for the server"
    point_at: {property: flavor}
    fix:
      - text: Free or add capacity, or choose a smaller flavor.
        reply: Try a smaller flavor or another zone.
        run: [openstack, hypervisor, list, --long]
        risk: read-only
        admin_only: true
  - id: server-group-policy
    when: {build.policy: anti-affinity, placement.group_on_every_host: true}
    owner: template-author
    summary: "The server group {{ build.group }} wants a host for each member, and every host has one already"
    fix: &soften
      - text: >-
          Use the policy soft-{{ build.policy }}. That replaces the group and its servers, and their disks
          are lost.
        risk: destructive
      - text: Or make do with fewer members, or ask the operator for more hosts.
        risk: changes
  - id: special-hardware
    when: {placement.traits: {present: true}}
    summary:
      - "No host with room has the traits that the flavor requires: {{ placement.traits | join(', ') }}"
      - No host with room has the traits that the flavor requires
    point_at: {property: flavor}
    fix: &plain_flavor
      - text: Choose a flavor without these needs.
        run: [openstack, flavor, list, --long]
        risk: read-only
      - text: Or ask the operator which hosts meet them.
        risk: read-only
  - id: flavor-too-large
    when:
      logs.lines: &no_candidates {regex: 'Got no allocation candidates from the Placement API'}
      any: [{build.giant: true}, {build.outsized: {present: true}}]
      not: {any: [{build.alike: {gt: 0}}, {build.special: {present: true}}, {build.zone_down: true}]}
    confidence: likely
    owner: template-author
    summary: "Placement had no host with room for the flavor {{ build.flavor }}, which is far larger than others here"
    point_at: *smaller
    fix: *choose_smaller
  - id: no-allocation-candidates
    when: {logs.lines: *no_candidates}
    summary:
      - "Placement had no enabled host with the room, and with {{ build.special | join(', ') }}, for the flavor {{ build.flavor }}"
      - "Placement had no enabled host in the zone with the room and traits for the flavor {{ build.flavor }}"
      - Placement had no enabled host in the zone with the room and traits that the server needs
    point_at: {property: flavor}
    fix:
      - text: Try a smaller flavor or another zone, or ask the operator for capacity.
        reply: Try a smaller flavor or another zone.
        run: [openstack, flavor, list]
        risk: read-only
  - id: zone-down
    when: {build.zone_down: true}
    confidence: likely
    summary:
      - "The zone {{ build.zone }} has no enabled host"
      - No availability zone has an enabled host
    point_at: {property: availability_zone}
    fix:
      - text: Use another zone, or ask the operator about this one.
        reply: Use another zone.
        run: [openstack, availability, zone, list, --compute]
        risk: read-only
  - id: server-group-policy
    when: {build.policy: anti-affinity, build.alike: {gt: 0}}
    confidence: likely
    owner: template-author
    summary: "The server group {{ build.group }} wants a host for each member, and no further host could take one"
    fix: *soften
  - id: special-hardware
    when: {build.special: {present: true}}
    confidence: likely
    summary: "No host offers what the flavor {{ build.flavor }} asks for: {{ build.special | join(', ') }}"
    point_at: {property: flavor}
    fix: *plain_flavor
  - id: server-group-policy
    when: {build.policy: {present: true}, any: [{placement.fits: true}, {build.outsized: {present: false}}]}
    confidence: likely
    owner: template-author
    summary: "No host that the {{ build.policy }} group {{ build.group }} allows has room for the server"
    fix: *soften
  - id: scheduler-filter
    when: {placement.fits: true}
    confidence: possible
    summary: A host has room now, so it was full at the time, or a scheduler filter refused it
    fix:
      - text: >-
          Try again. If it fails again, nova-scheduler's log names the filter that returned 0 hosts.
          Zones, aggregates, image properties and SR-IOV ports all narrow the choice.
        reply: Try again, as below. If it fails the same way, tell us.
        risk: read-only
  - id: flavor-too-large
    when: {build.outsized: {present: true}}
    confidence: likely
    owner: template-author
    summary: "No host has room for the flavor {{ build.flavor }}, which has far more {{ build.outsized[0] }} than any server that runs in the project"
    point_at: *smaller
    fix: *choose_smaller
  - id: flavor-too-large
    when: {build.giant: true, not: {build.alike: {gt: 0}}}
    confidence: likely
    owner: template-author
    summary: "No host has room for the flavor {{ build.flavor }}, which has far more RAM than any other on offer"
    point_at: *smaller
    fix: *choose_smaller
  - id: hosts-full
    when: {build.alike: {gt: 0}, build.group_gone: {present: false}, not: {resource.action: UPDATE}}
    confidence: likely
    summary: "The flavor {{ build.flavor }} runs here, but no host could take one more"
    fix:
      - text: >-
          The hosts are probably full, or some are down. Delete servers that nobody needs, try another
          zone, or ask the operator for capacity.
        reply: Delete servers that nobody needs, or try another zone.
        risk: changes
  - confidence: likely
    summary:
      - "No compute host has room for a server of the flavor {{ build.flavor }}"
      - No compute host has room for the server, or meets its needs
    point_at: {property: flavor}
    fix:
      - text: Try a smaller flavor or another zone. Only the operator can see what the hosts lack.
        reply: Try a smaller flavor or another zone.
        run: [openstack, flavor, list]
        risk: read-only
fix:
  - when: {resource.kind: waiting, state.cut_off_by: {present: false}}
    text: >-
      To end the wait before the timeout, give the server a flavor that fits, with `openstack server
      resize`. That reboots it, and Heat confirms the resize. A cancel, too, ends only after that or the timeout.
    risk: changes
evidence:
  - source: nova-scheduler
    when: {logs.lines: *no_candidates}
    text: Placement offered no host, so no filter ran
  - source: Placement
    when:
      all:
        - logs.lines: *no_candidates
        - logs.lines: {regex: 'allocation_candidates\?\S*resources=(?P<resources_asked>[^&" ]+)'}
    text: "Nova asked for {{ resources_asked | replace('%3A', ' ') | replace('%2C', ', ') }}"
  - source: Nova
    when: {resource.kind: waiting}
    text: the server keeps its old flavor, and Heat waits for the new one until its timeout
  - source: Nova
    text: "flavor {{ build.flavor }}: {{ build.size }}"
  - source: Placement
    when: {placement.never: true}
    text: "needs {{ placement.needed }} of {{ placement.short_of }}; the largest host can give {{ placement.most_ever }}"
  - source: Placement
    when: {placement.never: false}
    text: "needs {{ placement.needed }} of {{ placement.short_of }}; the most that a host has free is {{ placement.most_free }}"
  - source: Nova
    when: {any: [{placement.hosts_up: 0}, {placement.fits: true}]}
    text: "{{ placement.hosts_up }} of {{ placement.hosts | plural('compute host') }} up and enabled"
  - source: Nova
    when: {build.alike: 0}
    text: "the largest that runs in the project is {{ build.largest }}: {{ build.largest_size }}"
  - source: Nova
    when: {build.alike: {gt: 0}}
    text: "the project runs {{ 'at least ' if build.more_alike is defined else '' }}{{ build.alike | plural('server') }} of this flavor already"
  - source: Nova
    text: "server group {{ build.group }}: {{ build.policy }}, with members on {{ build.group_hosts | plural('host') }}"
  - source: Nova
    when: {build.group_gone: true}
    text: it was to join a server group, deleted since, whose policy may have ruled the hosts out
  - source: Nova
    text: "asked for the zone {{ build.zone }}; available: {{ build.zones | join(', ') }}"
not_provoked: >-
  Hosts that are full or down, and a zone with no host, would take the lab's one compute host from
  every other scenario. The other causes are recorded.
explain: |
  Nova's scheduler refused every host, and does not say why. The `Code: 500` is no outage. We compare
  the flavor with those of the project's running servers, and look at its zone and server group.
  For an admin we also ask Placement about each resource in turn, which proves what is short.
  With `--logs`, nova-scheduler's log names the filter that left no host. Without either, the cause
  is at best likely.
examples:
  - name: a member sees an outsized flavor
    given: &none
      type: OS::Nova::Server
      reason: 'ResourceInError: resources.db: Went to status ERROR due to "Message: No valid host was found. , Code: 500"'
    facts:
      build: &huge {flavor: m1.huge, size: "16 vCPUs, 1024 GB RAM", alike: 0, outsized: [RAM], smaller: m1.small, smaller_size: 2 GB RAM, smaller_runs: true, largest: m1.small, largest_size: 2 GB RAM}
    unavailable: placement
    expect: {cause: flavor-too-large, confidence: likely, shows: [1024 GB, m1.small]}
  - name: an admin proves it
    given: *none
    facts:
      build: *huge
      placement: {hosts_up: 1, short_of: RAM, needed: 1024 GB, most_ever: 128 GB, never: true}
    expect: {cause: flavor-too-large, confidence: confirmed, shows: 128 GB}
  - name: Placement has room, so the size is not to blame
    given: *none
    facts:
      build: *huge
      placement: {hosts: 2, hosts_up: 2, fits: true}
    expect: {cause: scheduler-filter}
  - name: every host is down
    given: *none
    facts:
      placement: {hosts: 2, hosts_up: 0}
    expect: {cause: hosts-down}
  - name: a claim failed on the last host
    given: "Exceeded maximum number of retries. Exceeded max scheduling attempts 3 for instance 5d0c. Last exception: Insufficient compute resources: Free vcpu 0.00 VCPU < requested 4 VCPU."
  - name: a resize that Heat goes on waiting for
    given: {type: OS::Nova::Server, status: UPDATE_IN_PROGRESS, state: {overdue: false}}
    facts:
      resize: {statement: "the resize failed before any host took it, and Heat cannot tell"}
    expect: {severity: error, confidence: likely}
  - name: the log names a filter
    given: *none
    facts:
      build: *huge
      logs: {lines: [{message: INFO nova.filters Filter NUMATopologyFilter returned 0 hosts}]}
    expect: {cause: special-hardware, confidence: confirmed, shows: huge pages}
  - name: the log names a site's own filter
    given: *none
    facts:
      logs: {lines: [{message: INFO nova.filters Filter LicenceFilter returned 0 hosts}]}
    expect: {cause: scheduler-filter, confidence: confirmed, shows: LicenceFilter left no host}
  - name: the first filter was given no host
    given: *none
    facts:
      logs:
        lines:
          - message: INFO nova.filters Filter ComputeFilter returned 0 hosts
          - message: "INFO nova.filters Filtering removed all hosts. Filter results: ['ComputeFilter: (start: 0, end: 0)']"
    expect: {cause: hosts-not-mapped}
  - name: Cinder's scheduler
    given: "No valid backend was found. No weighed backends available"
    expect: nothing
