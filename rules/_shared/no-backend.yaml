# Causes for a volume that Cinder's scheduler could not place, whether Heat or Nova asked for it.
causes:
  - id: no-backend
    when: {volume.message: {glob: "*weighted backend*"}, backends.count: 0}
    owner: cloud-operator
    summary: No storage back end reports to Cinder's scheduler
    evidence:
      - {source: Cinder, text: the scheduler lists no pool}
    fix:
      - text: Start or enable cinder-volume.
        run: [openstack, volume, service, list]
        risk: read-only
        admin_only: true
  - id: no-backend
    when: {volume.message: {glob: "*weighted backend*"}, backends.too_small: true}
    owner: cloud-operator
    recovery: edit
    summary: "No storage pool has room for a volume of {{ volume.size }} GB"
    point_at: &size {property: [size, "*.volume_size"]}
    evidence:
      - &pool
        source: Cinder
        text: "the roomiest pool, {{ backends.roomiest }}, has {{ backends.free }} of {{ backends.total }} GB free"
    fix:
      - text: Make the volume smaller, or have the operator add space.
        reply: Make the volume smaller.
        risk: changes
  - id: no-backend
    when: {volume.message: {glob: "*weighted backend*"}, volume.outsized: true}
    owner: cloud-operator
    recovery: edit
    summary: &none
      - "Cinder found no storage back end that can take a volume of {{ volume.size }} GB"
      - Cinder found no storage back end that can take the volume
    point_at: *size
    evidence: &healthy
      - source: Cinder
        text: "the project's largest healthy volume of this type has {{ volume.largest }} GB"
      - *pool
    fix: &smaller
      - text: Give the volume a smaller size or another type, in the template or its parameters.
        run: [openstack, volume, type, list]
        risk: read-only
      - text: Or ask the operator whether the back end is up and has room.
        reply: false
        risk: read-only
  - id: no-backend
    when:
      any:
        - volume.message: {glob: "*weighted backend*"}
        - message: {regex: 'valid backend|weighted backend|No weighed'}
    owner: cloud-operator
    summary: *none
    point_at: *size
    evidence: *healthy
    fix: *smaller
