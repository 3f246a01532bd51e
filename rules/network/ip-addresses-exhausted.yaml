id: ip-addresses-exhausted
title: The network has no free address
match:
  - message:
      - 'No more IP addresses available(?: on network (?P<network_id>[\w-]+)| for subnet (?P<subnet_id>[\w-]+))?'
      - 'No fixed IP addresses available for network: (?P<network_id>[\w-]+)'
      - 'Unable to find any IP address on external network (?P<network_id>[\w-]+)'
      - 'Insufficient prefix space to allocate subnet size /(?P<prefix_length>\d+)'
      - 'Zero (?:fixed|floating) IPs available'
      - 'No more floating IPs'
      - '\bIpAddressGenerationFailure'
  - exception: [IpAddressGenerationFailureClient, ExternalIpAddressExhaustedClient]
    priority: 45
owner: project-owner
subject: "{{ network_id | default(subnet_id) | default('') }}"
causes:
  - id: subnet-pool-full
    when: {prefix_length: {present: true}}
    summary: "The subnet pool has no free range of size /{{ prefix_length }}"
    point_at: {property: prefixlen}
    fix:
      - text: Ask for a smaller range with prefixlen, delete unused subnets, or have a prefix added to the pool.
        run: [openstack, subnet, pool, list, --long]
        risk: read-only
  - id: shared-network-full
    when: {pool.foreign: true}
    owner: cloud-operator
    summary: "The {{ 'external' if pool.external else 'shared' }} network {{ pool.network }} has no free address"
    evidence:
      - source: Neutron
        when: {pool.idle: {present: true}}
        text: "the project holds {{ pool.idle | length | plural('floating IP') }} on it with no port: {{ pool.idle[:5] | join(', ') }}"
    fix:
      - when: {pool.idle: {present: true}}
        text: Release the floating IPs that nobody needs. An address that is released may never come back.
        run: [openstack, floating, ip, list, --network, "{{ pool.network_id }}"]
        risk: read-only
      - text: Ask the network's owner, usually the operator, to free addresses or add a subnet.
        reply: false
        risk: changes
      - when: {pool.extra_pool: {present: true}}
        text: "Its subnet has more addresses outside its pools ({{ pool.extra }}). If nothing else uses them, an admin can add them."
        reply: false
        run: [openstack, subnet, set, --allocation-pool, "{{ pool.extra_pool }}", "{{ pool.subnet_id }}"]
        risk: changes
        admin_only: true
  - id: pool-too-narrow
    when: {pool.full: true, pool.extra_pool: {present: true}}
    summary: &full "The subnet {{ pool.subnets | map(attribute='name') | all_of }} has no free address: its pools hold only {{ pool.size }}"
    fix:
      - text: >-
          If nothing else uses the addresses outside its pools ({{ pool.extra }}), add them. If a
          stack made the subnet, change allocation_pools in its template too, or the new pool will
          show as changed outside Heat.
        run: [openstack, subnet, set, --allocation-pool, "{{ pool.extra_pool }}", "{{ pool.subnet_id }}"]
        risk: changes
  - id: subnet-full
    when: {pool.full: true}
    summary: *full
    fix: &make_room
      - text: Delete ports that nobody needs, ask for fewer, or add a subnet to the network.
        run: [openstack, port, list, --network, "{{ pool.network_id | default(network_id) }}"]
        risk: read-only
  - id: freed-by-rollback
    when: {pool.full: false, pool.size: {gt: 0}, stack.rolled_back: true}
    summary: "The network {{ pool.network }} ran out of addresses; the rollback has since freed the stack's"
    fix: *make_room
  - id: room-now
    when: {pool.full: false, pool.size: {gt: 0}}
    summary: "The network {{ pool.network }} had no free address when Heat asked, but has some now"
    fix:
      - text: Check that they are enough for all that the stack has yet to make. If not, add a subnet.
        risk: read-only
  - summary:
      - "The network {{ pool.network }} had no free address when Heat asked"
      - "The network {{ network_id }} has no free address"
      - The network has no free address
    fix: *make_room
evidence:
  - source: Neutron
    for_each: pool.subnets
    text: "subnet {{ item.name }} ({{ item.cidr }}): {{ item.size }} in its pools, {{ item.used }} taken"
  - source: Neutron
    for_each: pool.spare
    text: "{{ item }}"
explain: |
  Every address in the subnet's allocation pools is taken. Routers, DHCP and load balancers take some
  too, and an update makes a new port before it frees the old one. A member cannot see other projects'
  ports, so on a shared network only an admin gets a count.
examples:
  - name: a small subnet
    given: "IpAddressGenerationFailureClient: resources.port: No more IP addresses available on network 5d0c."
    facts:
      pool: {network: back, size: 5, full: true, subnets: [{name: back, cidr: 192.0.2.0/29, size: 5, used: 5}]}
    expect: {cause: subnet-full, shows: 192.0.2.0/29}
  - name: a subnet pool
    given: "InternalServerError: resources.subnet: Failed to allocate subnet: Insufficient prefix space to allocate subnet size /24."
    expect: {cause: subnet-pool-full}
  - name: one address is taken
    given: "Conflict: resources.port: IP address 192.0.2.5 already allocated in subnet 5d0c"
    expect: nothing
