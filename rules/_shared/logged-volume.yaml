# What cinder-volume and cinder-scheduler log about a volume that they could not make or extend.
# After a driver fails, the scheduler tries again and finds no back end, so the driver comes first.
causes:
  - id: driver-failed
    when:
      logs.lines:
        regex:
          - 'cinder\.volume\.manager Task \S+CreateVolume.{0,200}?FAILURE. from state [^:]+: (?:\w+\.)*(?P<error_class>\w+)(?P<error>:.*|$)'
          - 'Error scheduling \S+ from last vol-service: \S+: (?:\w+\.)*(?P<error_class>\w+)(?P<error>:.*|$)'
          - '^ERROR cinder\.volume\.manager Extend volume failed: (?:\w+\.)*(?P<error_class>\w+)(?P<error>:.*|$)'
    owner: cloud-operator
    summary: "The storage back end failed on the volume, with {{ error_class }}"
    fix:
      - text: Mend what the log's line says, on the back end or in its driver's settings.
        risk: changes
        admin_only: true
  - id: no-backend
    when:
      all:
        - logs.lines:
            regex:
              - 'Insufficient free space for volume creation on \S+ (?P<backend_name>\S+) \(requested / avail\): (?P<requested>[\d.]+)/(?P<available>-?[\d.]+)'
              - 'Insufficient free virtual space \((?P<available>-?[\d.]+) ?GB\) to accommodate thin provisioned (?P<requested>[\d.]+) ?GB volume on \S+ (?P<backend_name>\S+)\.$'
              - 'Insufficient free space for .* on \S+ (?P<backend_name>\S+)\.$'
        - logs.lines: {regex: ['CapacityFilter: \(start: [1-9]\d*, end: 0', 'Filter CapacityFilter returned 0 hosts']}
    owner: cloud-operator
    summary:
      - "No storage pool has room for the {{ requested }} GB that the volume needs"
      - No storage pool has room for the volume
    point_at: {property: [size, "*.volume_size"]}
    fix:
      - text: Give the volume a smaller size or another type, or have the operator add space.
        reply: Give the volume a smaller size or another type.
        risk: changes
      - text: >-
          See how full the pools are: {{ backend_name }} lacks {{ '%g' | format(requested | float -
          available | float) }} GB.
        run: [openstack, volume, backend, pool, list, --long]
        risk: read-only
        admin_only: true
  - id: no-backend
    when: {logs.lines: {regex: 'volume ID \S+ Filter results: \w+: \(start: 0,'}}
    owner: cloud-operator
    summary: No storage back end was up and reporting to Cinder's scheduler
    fix:
      - text: Start or enable cinder-volume.
        run: [openstack, volume, service, list]
        risk: read-only
        admin_only: true
  - id: type-matches-no-backend
    when: {logs.lines: {regex: 'volume ID \S+ Filter results:.{0,800}? CapabilitiesFilter: \(start: [1-9]\d*, end: 0'}}
    owner: cloud-operator
    summary: "CapabilitiesFilter left no back end: none that is up matches the volume type's extra specs"
    point_at: {property: volume_type}
    fix:
      - text: Choose another volume type, or ask the operator about this one.
        run: [openstack, volume, type, list]
        risk: read-only
      - text: Compare the type's volume_backend_name and other extra specs with what the pools report.
        run: [openstack, volume, backend, pool, list, --long]
        risk: read-only
        admin_only: true
  - id: scheduler-filter
    when: {logs.lines: {regex: 'volume ID \S+ Filter results:.{0,800}? (?P<filter_name>\w+Filter): \(start: [1-9]\d*, end: 0'}}
    owner: cloud-operator
    summary: "Cinder's {{ filter_name }} left no storage back end for the volume"
    fix:
      - text: >-
          Compare the volume's zone, size and scheduler hints with the back ends. With debug on,
          cinder-scheduler logs why it refused each.
        reply: false
        risk: read-only
