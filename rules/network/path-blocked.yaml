id: path-blocked
title: Something is in the way of a connection, such as ssh or a ping
owner: project-owner
checks:
  - id: no-floating-ip
    summary:
      - "{% if behind is defined and not declared %}{{ it.name }} has no floating IP, and is reached only through the load balancer {{ behind.name }}{% endif %}"
      - "{% if gap == 'none' %}{{ it.name }} has no floating IP, so nothing outside the cloud can reach it{% endif %}"
      - "{% if gap == 'forwarding' %}The floating IP {{ it.name }} does not forward this port{% endif %}"
      - "The floating IP {{ it.name }} is attached to no port"
    evidence:
      - {when: {gap: none}, source: Neutron, text: "no floating IP leads to {{ address }}"}
      - {when: {not: {gap: none}}, source: Neutron, text: "{{ detail }}"}
    fix:
      - when: {declared: true}
        text: Attach the floating IP {{ floating.name }} again, as the template asks. The template needs no edit.
        run: [openstack, floating, ip, set, --port, "{{ port.id }}", "{{ floating.id }}"]
        risk: changes
      - when: {declared: false, behind.in_stack: true}
        text: Connect to the load balancer instead, at {{ balancer_address }} port {{ balancer_port }}. This follows that path.
        run: [stack-doctor, reach, "{{ stack.id }}", "{{ behind.id }}", --protocol, "{{ protocol }}", --port, "{{ balancer_port }}", --from, "{{ origin }}"]
        risk: read-only
      - when: {declared: false, behind.in_stack: false}
        text: Connect to the load balancer instead, at {{ balancer_address }} port {{ balancer_port }}.
        risk: read-only
      - when: {declared: false, behind: {present: true}}
        text: Or, if it must be reached directly too, give it a floating IP and ask again.
        risk: changes
      - when: &unpublished {declared: false, gap: none, behind: {present: false}}
        text: >-
          Give it a floating IP{% if external is not defined %} from an external network
          (`openstack network list --external`){% endif %}. Whatever else its
          {{ 'listeners' if is_balancer else 'security groups' }} allow can then be reached from outside too.
        run: [openstack, floating, ip, create, --port, "{{ port.id }}", --fixed-ip-address, "{{ address }}", "{{ external.id }}"]
        risk: changes
      - when: *unpublished
        text: >-
          Or, in the template, add an OS::Neutron::FloatingIP with `floating_network:
          {{ external.name | default('NETWORK') }}` and `port_id:
          {% if port.in_stack or not it.in_stack %}{{ port.ref }}{% elif is_balancer %}{get_attr: [{{ it.resource }}, vip_port_id]}{% else %}{get_attr: [{{ it.resource }}, addresses, {{ network.id }}, 0, port]}{% endif %}`.
        risk: changes
      - when: {declared: false, gap: loose}
        text: >-
          Attach it to the port that it is meant for, with `openstack floating ip set --port PORT
          {{ it.id }}`. Or, in the template, give it a `port_id`.
        risk: changes
      - when: {gap: forwarding}
        text: >-
          Forward the port, with `openstack floating ip port forwarding create`. Or, in the
          template, add an OS::Neutron::FloatingIPPortForward. This lists what is forwarded now.
        run: [openstack, floating, ip, port, forwarding, list, "{{ it.id }}"]
        risk: read-only
  - id: no-route
    summary:
      - "{% if gap == 'interface' %}The subnet {{ it.name }} is attached to no router{% endif %}"
      - "{% if gap == 'gateway' %}The router {{ it.name }} has no external gateway{% endif %}"
      - "{% if gap == 'overlap' %}The range of the subnet {{ other.name }} is in use twice, so {{ to }} cannot be routed{% endif %}"
      - "{% if gap == 'other-router' %}Replies leave by the router {{ it.name }}, but the floating IP is on {{ other.name }}{% endif %}"
      - "{% if gap == 'version' %}{{ source }} and {{ target }} have no version of IP in common{% endif %}"
      - "{% if gap == 'local-range' %}The subnet {{ it.name }} has a local IPv6 range, which the internet does not route{% endif %}"
      - "The {{ kind }} {{ it.name }} has no route {{ 'back ' if reply }}to {{ to }}"
    evidence: &seen {source: Neutron, text: "{{ kind }} {{ it.id }}: {{ detail }}"}
    fix:
      - when: {gap: interface, subnets: {present: true}, router: {present: false}}
        text: Make a router.
        run: [openstack, router, create, "{{ new_name }}"]
        risk: changes
      - when: {gap: interface, subnets: {present: true}, needs_gateway: true}
        text: Give the router a gateway on an external network.
        run: [openstack, router, set, --external-gateway, "{{ external.id }}", "{{ router.id | default(new_name) }}"]
        risk: changes
      - when: {gap: interface}
        for_each: subnets
        text: >-
          Attach {{ subnets | map(attribute='name') | all_of }} to the
          router{% if router is defined %} {{ router.name }}, which joins
          {{ 'it' if subnets | length == 1 else 'them' }} to all else that is on that router{% endif %}.
        run: [openstack, router, add, subnet, "{{ router.id | default(new_name) }}", "{{ item.id }}"]
        risk: changes
      - when: {gap: interface, subnets: {present: true}, declared: false}
        text: >-
          Or, in the template, add {% if router is not defined %}an OS::Neutron::Router{% if needs_gateway %}
          with `external_gateway_info`{% endif %}, and {% endif %}{% for each in subnets %}an
          OS::Neutron::RouterInterface with `{% if router is defined %}router: {{ router.ref }},
          {% endif %}subnet: {{ each.ref }}`{{ '.' if loop.last else ', and ' }}{% endfor %}
        risk: changes
      - when: {gap: interface, subnets: {present: false}}
        text: >-
          Put both subnets on one router (OS::Neutron::RouterInterface). We have no command for it,
          as the router or a subnet is another project's, has no gateway address, or overlaps.
        risk: changes
      - when: {gap: gateway}
        text: >-
          Give it a gateway{% if external is defined %} on {{ external.name }}{% endif %}. Every
          subnet on the router can then reach the outside.
        run: [openstack, router, set, --external-gateway, "{{ external.id }}", "{{ it.id }}"]
        risk: changes
      - when: {gap: gateway, declared: false, it.in_stack: true}
        text: "Or, in the template, set `external_gateway_info: {network: {{ external.name | default('NETWORK') }}}` on it."
        risk: changes
      - when: {gap: route, next_hop: {present: true}}
        text: Add a route through the router next to it.
        run: [openstack, router, add, route, --route, "destination={{ cidr }},gateway={{ next_hop }}", "{{ it.id }}"]
        risk: changes
      - when: {gap: route, next_hop: {present: true}}
        text: >-
          Or, unless the template has this route, add an OS::Neutron::ExtraRouteSet with `router: {{ it.ref }}` and
          `routes: [{destination: "{{ cidr }}", nexthop: "{{ next_hop }}"}]`.
        risk: changes
      - when: {gap: route, next_hop: {present: false}}
        text: >-
          No router on {{ cidr }} shares a subnet with this one. Put both subnets on one router, or
          join the two routers with a small subnet and give each a route to the other's
          (OS::Neutron::RouterInterface and OS::Neutron::ExtraRouteSet).
        risk: changes
      - when: {gap: host-route, next_hop: {present: true}, cidr: {present: true}}
        text: Have DHCP hand out a route through that router. Servers learn it when they renew their lease.
        run: [openstack, subnet, set, --host-route, "destination={{ cidr }},gateway={{ next_hop }}", "{{ it.id }}"]
        risk: changes
      - when: {gap: host-route, next_hop: {present: true}, cidr: {present: true}, it.in_stack: true}
        text: 'Or, in the template, add `{destination: "{{ cidr }}", nexthop: "{{ next_hop }}"}` to its `host_routes`.'
        risk: changes
      - when: {gap: host-route, any: [{next_hop: {present: false}}, {cidr: {present: false}}]}
        text: Make the subnet's gateway address (`gateway_ip`) that of a router which leads to {{ to }}.
        risk: changes
      - when: {gap: gateway-ip}
        text: >-
          Give the subnet a gateway address outside its pools (`gateway_ip`, or `openstack subnet
          set --gateway`), and attach it to a router. Servers learn it when they renew their lease.
        risk: changes
      - when: {gap: {in: [next-hop, loop]}, kind: router}
        text: &misled Point the route at a router that leads to {{ to }}, or remove it. This shows it.
        run: [openstack, router, show, "{{ it.id }}", -c, routes]
        risk: read-only
      - when: {gap: {in: [next-hop, loop]}, kind: subnet}
        text: *misled
        run: [openstack, subnet, show, "{{ it.id }}", -c, host_routes]
        risk: read-only
      - when: {gap: other-router}
        text: >-
          Take the floating IP from the external network of {{ it.name }}, or make {{ other.name }}
          the subnet's gateway.
        risk: changes
      - when: {gap: overlap}
        text: Connect through a floating IP, or give one end a port on the other's network.
        risk: changes
      - when: {gap: {in: [version, local-range]}}
        text: Give {{ target }} an address that the source can reach, on a further subnet.
        risk: changes
      - &no_edit
        when: {declared: true}
        text: "Note: the template already asks for this, and needs no edit."
        risk: read-only
  - id: admin-down
    summary: The {{ kind }} {{ it.name }} is disabled
    evidence:
      - source: &keeper "{{ 'Nova' if kind == 'server' else 'Octavia' if kind in ['load balancer', 'listener', 'pool', 'member'] else 'Neutron' }}"
        text: "{{ kind }} {{ it.id }}: admin_state_up is false"
      - when: {kind: network}
        source: Neutron
        text: a disabled network loses its DHCP, though some drivers still carry its traffic
    fix:
      - when: {kind: port}
        text: &enable Enable it, unless it was disabled for a reason.
        run: [openstack, port, set, --enable, "{{ it.id }}"]
        risk: changes
      - {when: {kind: router}, text: *enable, run: [openstack, router, set, --enable, "{{ it.id }}"], risk: changes}
      - {when: {kind: network}, text: *enable, run: [openstack, network, set, --enable, "{{ it.id }}"], risk: changes}
      - {when: {kind: load balancer}, text: *enable, run: [openstack, loadbalancer, set, --enable, --wait, "{{ it.id }}"], risk: changes}
      - {when: {kind: listener}, text: *enable, run: [openstack, loadbalancer, listener, set, --enable, --wait, "{{ it.id }}"], risk: changes}
      - {when: {kind: pool}, text: *enable, run: [openstack, loadbalancer, pool, set, --enable, --wait, "{{ it.id }}"], risk: changes}
      - {when: {kind: member}, text: *enable, run: [openstack, loadbalancer, member, set, --enable, --wait, "{{ pool_id }}", "{{ it.id }}"], risk: changes}
      - when: {declared: false, it.in_stack: true}
        text: "Or, in the template, set `admin_state_up: true` on it."
        risk: changes
      - *no_edit
  - id: server-stopped
    summary: "The server {{ it.name }} is not running: it is {{ status }}"
    evidence: {source: Nova, text: "server {{ it.id }} is {{ status }}"}
    fix:
      - {when: {by_heat: true}, text: Resume the stack., run: [openstack, stack, resume, --wait, "{{ stack.id }}"], risk: changes}
      - {when: {by_heat: false, status: SHUTOFF}, text: Start it., run: [openstack, server, start, "{{ it.id }}"], risk: changes}
      - {when: {by_heat: false, status: PAUSED}, text: Unpause it., run: [openstack, server, unpause, "{{ it.id }}"], risk: changes}
      - {when: {by_heat: false, status: SUSPENDED}, text: Resume it., run: [openstack, server, resume, "{{ it.id }}"], risk: changes}
      - {when: {status: {glob: SHELVED*}}, text: Unshelve it., run: [openstack, server, unshelve, "{{ it.id }}"], risk: changes}
      - {when: {status: SOFT_DELETED}, text: Restore it., run: [openstack, server, restore, "{{ it.id }}"], risk: changes}
      - when: {status: RESCUE}
        text: It runs a rescue image. Boot it from its own disk, once whoever is mending it has finished.
        run: [openstack, server, unrescue, "{{ it.id }}"]
        risk: changes
      - when: {status: ERROR}
        text: &diagnose Diagnose the stack, which says how to get it back and what that would lose.
        run: &stack_doctor [stack-doctor, diagnose, "{{ stack.id }}"]
        risk: read-only
  - id: security-group
    summary: &groups_summary
      - "{% if groups and gap == 'rule' %}No security group of {{ holder.name }} lets {{ what }}{% endif %}"
      - "{% if not groups %}{{ holder.name }} is in no security group, so its port drops everything{% endif %}"
      - "The security groups of {{ holder.name }} are stateless, and no rule lets {{ what }}"
    evidence: &groups_evidence
      - when: {groups: {present: true}}
        source: Neutron
        text: >-
          {{ groups | all_of }} {{ 'lets' if groups | length == 1 else 'let' }}
          {{ 'in' if direction == 'ingress' else 'out' }}
          {% if allowed %}only {{ allowed | join('; ') }}{% if more %}; and {{ more }} more{% endif %}{% else %}nothing{% endif %}
      - when: {groups: {present: false}}
        source: Neutron
        text: port {{ port.id }} has port security on, and no security group
      - when: {from_amphora: true}
        source: Octavia
        text: the load balancer calls from an address on {{ remote }} that is not its virtual IP, and that changes in a failover
      - when: {keeps_address: true}
        source: Octavia
        text: the load balancer's provider passes the client's address on to the member
    fix: &groups_fix
      - when: {lost_group: {present: true}}
        text: Put the port back in {{ lost_group.name }}, as the template asks. The template needs no edit.
        run: [openstack, port, set, --security-group, "{{ lost_group.id }}", "{{ port.id }}"]
        risk: changes
      - when: &new_group {remote: {present: true}, lost_group: {present: false}, group: {present: false}}
        text: &new_group_text >-
          Allow just this traffic, in a new group for the port{% if groups %}, as {{ groups | all_of }}
          may serve others too{% else %}. A new group also lets everything out{% endif %}.{% if is_everyone %}
          That opens it to everyone: to admit fewer, ask again with --from.{% endif %}
        run: [openstack, security, group, create, "{{ new_name }}"]
        risk: changes
      - when: *new_group
        text: *new_group_text
        run: [openstack, security, group, rule, create, "{{ options }}", --remote-ip, "{{ remote }}", "{{ new_name }}"]
        risk: changes
      - when: *new_group
        text: *new_group_text
        run: [openstack, port, set, --security-group, "{{ new_name }}", "{{ port.id }}"]
        risk: changes
      - when: *new_group
        text: >-
          Or, in the template, add an OS::Neutron::SecurityGroup with `rules: [{{ entry }}]` to the
          `security_groups` of {{ it.name }}.
        risk: changes
      - when: {remote: {present: true}, lost_group: {present: false}, group: {present: true}}
        text: >-
          Allow just this traffic, for every member of the security group {{ group.name }}.{% if is_everyone %} That
          opens it to everyone: for a narrower rule, run reach again with --from.{% endif %}
        run: [openstack, security, group, rule, create, "{{ options }}", --remote-ip, "{{ remote }}", "{{ group.id }}"]
        risk: changes
      - when: {declared: false, group.in_stack: true}
        text: >-
          Or, in the template, add `{{ entry }}` to the `rules` of {{ group.name }}.{% if peer_group.is_beside | default(false) %}
          To admit all of {{ peer_group.name }} at any address, put `remote_mode: remote_group_id,
          remote_group_id: {{ peer_group.ref }}` in place of the prefix.{% endif %}
        risk: changes
      - when: {remote: {present: false}, lost_group: {present: false}}
        text: Allow the address that the source has outside. Ask again once it has one, or give it with --from.
        risk: changes
      - when: {declared: true, lost_group: {present: false}}
        text: The template needs no edit, as it has such a rule. A diagnosis shows what was changed by hand.
        run: *stack_doctor
        risk: read-only
  - id: security-group-egress
    summary: *groups_summary
    evidence: *groups_evidence
    fix: *groups_fix
  - id: no-listener
    summary:
      - "{% if gap == 'ping' %}The load balancer {{ it.name }} does not answer pings{% endif %}"
      - The load balancer {{ it.name }} has no listener for {{ traffic }}
    evidence:
      source: Octavia
      text: "load balancer {{ it.id }} listens on {% if served %}{{ served | join(', ') }}{% else %}nothing{% endif %}"
    fix:
      - {when: {served: {present: true}}, text: "Connect to a port that it listens on: {{ served | join(', ') }}.", risk: read-only}
      - when: {gap: port, it.in_stack: true}
        text: >-
          If it is to take {{ traffic }}, add an OS::Octavia::Listener with `loadbalancer: {{ it.ref }}` and
          a pool to the template. If that has one already, a diagnosis says how to get it back.
        run: *stack_doctor
        risk: read-only
      - when: {gap: port, it.in_stack: false}
        text: If it is to take {{ traffic }}, give it a listener and a pool, with `openstack loadbalancer listener create`.
        risk: changes
  - id: allowed-cidrs
    summary: The listener {{ it.name }} does not admit {{ peer }}
    evidence: &in_octavia {source: Octavia, text: "{{ it.name }} ({{ it.id }}): {{ detail }}"}
    fix:
      - text: >-
          Allow {{ remote }} beside the ranges that it admits now.{% if is_everyone %} That opens it to
          everyone: to admit fewer, ask again with --from.{% endif %}
        run: [openstack, loadbalancer, listener, set, "{{ allowed_options }}", --wait, "{{ it.id }}"]
        risk: changes
      - when: {declared: false, it.in_stack: true}
        text: Or, in the template, add "{{ remote }}" to its `allowed_cidrs`.
        risk: changes
      - *no_edit
  - id: no-member
    summary: The {{ kind }} {{ it.name }} has no {{ 'pool' if gap == 'pool' else 'member' }}
    evidence: *in_octavia
    fix:
      - when: {it.in_stack: true}
        text: >-
          In the template, add {% if gap == 'pool' %}an OS::Octavia::Pool with `listener: {{ it.ref }}`{% else %}an
          OS::Octavia::PoolMember with `pool: {{ it.ref }}`{% endif %}. If it has one already, a diagnosis
          says how to get it back.
        run: *stack_doctor
        risk: read-only
      - when: {it.in_stack: false}
        text: Give it one, with `openstack loadbalancer {{ 'pool' if gap == 'pool' else 'member' }} create`.
        risk: changes
  - id: member-down
    summary:
      - "{% if gap == 'weight' %}The member {{ it.name }} has the weight 0{% endif %}"
      - "{% if gap == 'address' %}Nothing has the address of the member {{ it.name }}{% endif %}"
      - The member {{ it.name }} fails its health check
    evidence: *in_octavia
    fix:
      - when: {gap: weight}
        text: Give it a weight, unless it is being drained for a reason.
        run: [openstack, loadbalancer, member, set, --weight, "{{ weight }}", --wait, "{{ pool_id }}", "{{ it.id }}"]
        risk: changes
      - {when: {gap: weight, declared: false, it.in_stack: true}, text: "Or, in the template, set `weight: 1` on it.", risk: changes}
      - *no_edit
      - when: {gap: address}
        text: Give the member the `address` that its server has now. If the server was deleted, a diagnosis says how to get it back.
        run: *stack_doctor
        risk: read-only
      - when: {gap: health}
        text: >-
          We see nothing in the way to its port, so look on the member: its service must run, and answer as the
          pool's health monitor expects. If this shows a monitor port or address, that must be open too.
        run: [openstack, loadbalancer, member, show, "{{ pool_id }}", "{{ it.id }}"]
        risk: read-only
  - id: no-address
    summary: "The {{ kind }} {{ it.name }} has no IP address"
    evidence: *seen
    fix:
      - {text: *diagnose, run: *stack_doctor, risk: read-only}
  - id: deleted
    summary: The {{ kind }} {{ it.name }} no longer exists
    evidence: {source: *keeper, text: "there is no {{ kind }} {{ it.id }}"}
    fix:
      - {text: *diagnose, run: *stack_doctor, risk: read-only}
explain: |
  You cannot ssh to a server, cannot ping it or cannot connect to its service: it is unreachable, or
  the connection is refused or times out.

  `stack-doctor reach` follows a connection through Neutron's and Octavia's configuration, there and back, and
  gives one of these for each thing in the way. It sends no packet. Each fix is the narrowest that
  opens the path. Run the command or make the edit, and not both: Heat would try to make again
  what the command has made.
examples:
  - name: the database admits only the office
    values:
      gap: rule
      direction: ingress
      what: tcp 5432 in from 10.0.1.5
      declared: false
      holder: {name: db}
      groups: [db_group]
      group: {id: g1, name: db_group, in_stack: true}
      allowed: [tcp 5432 from 192.0.2.0/24]
      more: 0
      is_everyone: false
      options: [--ingress, --protocol, tcp, --dst-port, "5432"]
      remote: 10.0.1.5/32
    expect:
      cause: security-group
      shows: [only tcp 5432 from 192.0.2.0/24, "--dst-port 5432 --remote-ip 10.0.1.5/32 g1"]
  - name: a route points at an address that nothing has
    values: {gap: next-hop, kind: router, it: {id: r1, name: edge}, to: 10.0.2.7, reply: true}
    expect: {cause: no-route, shows: [no route back to 10.0.2.7, openstack router show r1]}
  - name: a client's error does not say what is in the way
    given: "ssh: connect to host 192.0.2.7 port 22: Connection timed out"
    expect: nothing
