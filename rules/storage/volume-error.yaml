id: volume-error
title: The volume went to error
match:
  - type: [OS::Cinder::*, AWS::EC2::Volume*]
    message: 'Went to status (?-i:error)(?:_\w+)? due to'
    priority: 30
  - type: [OS::Cinder::*, AWS::EC2::Volume*]
    message:
      - 'Volume (?:create|resize|backup|restore|attachment|detachment) failed\W+Unknown status'
      - 'Unknown status error\w* due to'
      - '(?-i:Went To Status Error) Due To "Unknown' # Old dashboards capitalise every word.
    priority: 30
  - message:
      - 'No valid backend was found'
      - 'Could not find any available weighted backend'
      - 'No weighed (?:hosts|backends) available'
    priority: 55
owner: cloud-operator
subject: "{{ volume.message | default('') }}"
causes:
  - id: backup-failed
    when: {message: {regex: '^Volume backup failed'}}
    summary: Cinder could not back the volume up, which Heat does for deletion_policy Snapshot and for a stack snapshot
    fix:
      - text: Find the backup that is in error. `openstack volume backup show` gives its fail_reason.
        run: [openstack, volume, backup, list, --status, error]
        risk: read-only
      - text: Ask the operator whether cinder-backup runs, and has room.
        reply: false
        risk: read-only
  - include: logged-volume
  - include: no-backend
  - id: driver-failed
    when: {volume.message: {glob: ["*Driver*", "* driver *"]}}
    summary: The storage back end's driver failed on the volume
    fix: &logs
      - text: >-
          Try once more, then ask the operator to look for
          {{ volume.request_id | default("the volume's id") }} in cinder-volume's log.
        reply: Try once more, as below. If it fails the same way, wait, and tell us.
        risk: read-only
  - id: cinder-says-why
    when: {volume.message: {present: true}, not: {volume.message: {glob: "*unknown error*"}}}
    summary: Cinder put the volume in error, with a message that no rule knows
    fix: *logs
  - confidence: likely
    summary: Cinder put the volume in error, and Heat was given no reason
    fix:
      - text: >-
          Cinder's messages may say why; most often no back end has room. If they don't, the operator
          must read the logs of cinder-scheduler and cinder-volume.
        reply: Try once more, or with a smaller volume or another type. This may show why it failed.
        run: [openstack, --os-volume-api-version, "3.5", volume, message, list]
        risk: read-only
evidence:
  - source: Cinder
    text: "{{ volume.message }}"
  - source: Cinder
    when: {volume.gone: false}
    text: "volume {{ volume.id }}: {{ volume.size }} GB, type {{ volume.type }}, {{ volume.status }}"
explain: |
  Heat only sees the status, so it says "Unknown". Cinder keeps the reason as a user message for about
  a month, even after the volume is deleted. For an admin we compare the size with the pools.
examples:
  - name: the backup before a delete
    given: {type: OS::Cinder::Volume, reason: 'ResourceUnknownStatus: resources.logs: Volume backup failed - Unknown status error due to "Unknown"'}
    expect: {cause: backup-failed, shows: volume backup list}
  - name: too large for any pool
    given: &error 'ResourceInError: resources.disk: Went to status error due to "Unknown"'
    facts:
      volume: {size: 900, message: "schedule allocate volume:Could not find any available weighted backend."}
      backends: {too_small: true, roomiest: lab, free: 500, total: 500}
    expect: {cause: no-backend, shows: [900 GB, 500 of 500]}
  - name: the driver failed
    given: *error
    facts:
      volume: {message: "create volume from backend storage:Driver failed to create the volume.", request_id: req-1}
    expect: {cause: driver-failed, shows: req-1}
  - name: the log tells of thin provisioning
    given: *error
    facts:
      logs:
        lines:
          - message: WARNING cinder.scheduler.filters.capacity_filter Insufficient free virtual space (40.0GB) to accommodate thin provisioned 100GB volume on host c1@lvm#lvm.
          - message: "INFO cinder.scheduler.base_filter Filtering removed all hosts for the request with volume ID 'b7'. Filter results: CapacityFilter: (start: 1, end: 0)"
    expect: {cause: no-backend, shows: c1@lvm#lvm lacks 60 GB}
  - name: one pool is full, but another filter took the last
    given: *error
    facts:
      logs:
        lines:
          - message: "WARNING cinder.scheduler.filters.capacity_filter Insufficient free space for volume creation on host c1@lvm#lvm (requested / avail): 100/40.0"
          - message: "INFO cinder.scheduler.base_filter Filtering removed all hosts for the request with volume ID 'b7'. Filter results: CapacityFilter: (start: 2, end: 1), CapabilitiesFilter: (start: 1, end: 0)"
    expect: {cause: type-matches-no-backend}
  - name: only the message
    given: *error
    expect: {confidence: likely}
  - name: a server in ERROR
    given: 'ResourceInError: resources.web: Went to status ERROR due to "Message: Unknown, Code: Unknown"'
    expect: nothing
