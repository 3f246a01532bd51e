root: /v2.0
filters_by_project: true
quota_options:
  network: networks
  subnet: subnets
  subnetpool: subnetpools
  port: ports
  router: routers
  floatingip: floating-ips
  security_group: secgroups
  security_group_rule: secgroup-rules
  rbac_policy: rbac-policies
objects:
  port:
    made_by: [OS::Neutron::Port, AWS::EC2::NetworkInterface]
    path: /ports
    inventoried: true
    broken: [ERROR]
    quotas: [port]
    marks: [neutron.port, port, network_port]
    only_ids: [OS::Neutron::FloatingIP.port_id, OS::Neutron::FloatingIPAssociation.port_id]
  network:
    made_by: [OS::Neutron::Net, OS::Neutron::ProviderNet]
    path: /networks
    inventoried: true
    broken: [ERROR]
    quotas: [network]
    marks: [neutron.network, network]
    unmarked: [networks, external_gateway_info.network]
    missing_rule: network-not-found
  subnet:
    made_by: [OS::Neutron::Subnet, AWS::EC2::Subnet]
    path: /subnets
    inventoried: true
    broken: []
    quotas: [subnet]
    marks: [neutron.subnet, subnet]
    unmarked: [networks.subnet]
    missing_rule: subnet-not-found
  router:
    made_by: [OS::Neutron::Router]
    path: /routers
    inventoried: true
    broken: [ERROR]
    quotas: [router]
    marks: [neutron.router, router]
  security group:
    made_by: [OS::Neutron::SecurityGroup, AWS::EC2::SecurityGroup]
    path: /security-groups
    inventoried: true
    broken: []
    quotas: [security_group]
    marks: [neutron.security_group, security_group]
    unmarked: [security_groups, SecurityGroups]
    missing_rule: security-group-not-found
  security group rule:
    made_by: [OS::Neutron::SecurityGroupRule]
    path: /security-group-rules
    inventoried: true
    broken: []
    quotas: [security_group_rule]
  floating IP:
    made_by: [OS::Neutron::FloatingIP, AWS::EC2::EIP]
    path: /floatingips
    key: floatingip
    inventoried: true
    broken: [ERROR]
    quotas: [floatingip]
    marks: [network_ip]
    only_ids: [OS::Neutron::FloatingIPAssociation.floatingip_id]
  trunk: {made_by: [OS::Neutron::Trunk], path: /trunks, broken: [ERROR]}
  subnet pool:
    made_by: [OS::Neutron::SubnetPool]
    path: /subnetpools
    key: subnetpool
    broken: []
    marks: [neutron.subnetpool, subnet_pool]
  QoS policy:
    made_by: [OS::Neutron::QoSPolicy]
    path: /qos/policies
    key: policy
    list_key: policies
    broken: []
    marks: [neutron.qos_policy, qos_policy]
---
OS::Neutron::Port:
  compared:
    admin_state_up: &admin_state
      live: admin_state_up
      by_default: true
      loss: has been disabled
      change: has been enabled
      put_back: ["port set {id}"]
      flags: {value=true: --enable, value=false: --disable}
      unless: {device_owner: [Octavia]}
      on_update: &converges An update with --converge may put it back.
    security_groups:
      live: security_groups
      form: list
      names: security group
      unset: [null]
      # Kubernetes' cloud provider makes such a group for each Service of the type LoadBalancer.
      added_by_services: &of_kubernetes ["lb-sg-*"]
      loss: has lost a security group
      change: has been given another security group
      put_back: ["port set {id} --enable-port-security --no-security-group"]
      each: ["--security-group {value}"]
      # Neutron applies no security to the ports of routers and the like.
      unless: &managed {device_owner: [Octavia, "network:*"]}
    allowed_address_pairs:
      live: allowed_address_pairs
      form: list
      keys: {ip_address: ip_address, mac_address: mac_address}
      chosen: [mac_address]
      unset: [null]
      loss: has lost an allowed address pair
      change: has been given another allowed address pair
      if_added: "If this is a Kubernetes node, see first whether the new pair is its pods' range, which must stay."
      shown: ["{ip_address}"]
      put_back: ["port set {id} --enable-port-security --no-allowed-address"]
      each: ["--allowed-address ip-address={ip_address},mac-address={mac_address}"]
      unless: *managed
    port_security_enabled:
      live: port_security_enabled
      loss: has had its port security turned off
      change: has had its port security turned on
      put_back: ["port set {id}"]
      flags:
        value=true: --enable-port-security
        value=false: --disable-port-security --no-security-group --no-allowed-address
      caution: With port security on, only what the port's security groups allow gets through.
      unless: *managed
    fixed_ips:
      live: fixed_ips
      form: addresses
      keys: {subnet: subnet_id, ip_address: ip_address}
      names: subnet
      loss: has lost a fixed address
      change: has been given another fixed address
      shown: ["{ip_address}", "on subnet {subnet_id}"]
      put_back: ["port set {id} --no-fixed-ip"]
      each: ["--fixed-ip subnet={subnet_id},ip-address={ip_address}"]
      caution: The port gives up any other address, so renew the lease in its server.
  demands:
    - exclusive: [fixed_ips, no_fixed_ips]
    - {when: {port_security_enabled: [false]}, forbids: [security_groups, allowed_address_pairs]}
  waits_for_subnets: true
  observed: [name, admin_state_up, device_id, device_owner]
  unsettled: [fixed_ips, security_groups, allowed_address_pairs]
  replaces:
    - when: {replacement_policy: REPLACE_ALWAYS}
      why: replacement_policy is REPLACE_ALWAYS
      advice: Without replacement_policy the port is replaced only when it has to be.
  cannot_be_deleted_while:
    - {kind: port, roles: [router]}
    - {kind: trunk, listed_in: trunk_details.trunk_id}
    - kind: server
      listed_in: device_id
      own_roles: [server]
      doubt: an older Neutron, or an admin, deletes it all the same, which cuts the server off
      sort: plugged
  cut_off_without_it:
    - {kind: floating IP, filter: port_id, why: "stays, and leads nowhere"}
  cannot_be_replaced_while:
    kind: floating IP
    filter: port_id
    why: Heat first strips the old port of its addresses, which Neutron refuses under a floating IP
    advice: Take the floating IP off the port in an update of its own first.
  mirrors: {name: name}
  follows:
    fixed_ips: [fixed_ips, no_fixed_ips]
    subnets: [fixed_ips, no_fixed_ips]
    dns_assignment: [fixed_ips, no_fixed_ips, dns_name]
    tenant_id: []
  harms:
    - of: [replace]
      when: {fixed_ips.ip_address: unset}
      kind: address
      text: the address is not kept
    - {of: [delete], kind: address, text: the addresses are released}
    - {of: [update], changed: fixed_ips, kind: address, certainty: may, text: the addresses can change}

OS::Neutron::FloatingIP:
  demands:
    - needs: {fixed_ip_address: [port_id]}
  waits_for_subnets: true
  observed: [port_id]
  unsettled: [fixed_ip_address]
  follows:
    fixed_ip_address: [port_id, fixed_ip_address]
    tenant_id: []
  harms:
    - {of: [replace, delete], kind: address, text: the public address is released}
    - of: [replace]
      kept: [floating_ip_address]
      kind: failure
      certainty: may
      text: the new floating IP asks for the address that the old one still holds

OS::Nova::FloatingIP:
  successor: OS::Neutron::FloatingIP
  harms: &address_is_released
    - {of: [replace, delete], kind: address, text: the public address is released}
OS::Neutron::FloatingIPAssociation:
  has_object: false
  harms: &address_moves
    - {of: [delete], kind: address, text: the public address no longer leads to the server}
OS::Nova::FloatingIPAssociation: {successor: OS::Neutron::FloatingIPAssociation, harms: *address_moves}

OS::Neutron::Net:
  compared: &network_settings
    admin_state_up: {<<: *admin_state, put_back: ["network set {id}"], unless: {}, on_update: ""}
  # Heat also asks for the agents of a network or router, and ignores the object if that fails.
  unsettled: [name, admin_state_up]
  mirrors: {name: name}
  grows: [subnets]
  follows: {subnets: [], segments: [], mtu: [value_specs]}
  cannot_be_deleted_while: &any_port [{kind: port, filter: network_id}]
  deleted_with_it: &its_subnets [{kind: subnet, filter: network_id}]
  harms: &network_goes
    - {of: [replace, delete], kind: outage, text: all that is on the network is cut off}
OS::Neutron::ProviderNet:
  compared: *network_settings
  demands:
    - {when: {network_type: [local, flat]}, forbids: [segmentation_id]}
    - {when: {network_type: [vxlan, gre, geneve, local]}, forbids: [physical_network]}
  cannot_be_deleted_while: *any_port
  deleted_with_it: *its_subnets
  harms: *network_goes

OS::Neutron::Subnet:
  cannot_be_deleted_while:
    - {kind: port, filter: fixed_ips.subnet_id, roles: [router]}
    # Neutron takes back the addresses that ports gave themselves.
    - kind: port
      filter: fixed_ips.subnet_id
      roles: [loose, server, managed]
      unless: {ipv6_address_mode: [slaac, dhcpv6-stateless], ipv6_ra_mode: [slaac, dhcpv6-stateless]}
  compared:
    enable_dhcp:
      live: enable_dhcp
      by_default: true
      loss: has had DHCP turned off
      change: has had DHCP turned on
      put_back: ["subnet set {id}"]
      flags: {value=true: --dhcp, value=false: --no-dhcp}
      on_update: *converges
    dns_nameservers:
      live: dns_nameservers
      form: list
      change: has been given other DNS servers
      put_back: ["subnet set {id} --no-dns-nameservers"]
      each: ["--dns-nameserver {value}"]
      on_update: *converges
    gateway_ip:
      live: gateway_ip
      unset: [null, auto]
      loss: has lost its gateway
      change: has been given another gateway
      put_back: ["subnet set {id}"]
      each: ["--gateway {value}"]
      flags: {"": --gateway none}
      caution: Neutron refuses while a router has the present gateway's address, or a pool holds the old one.
      on_update: *converges
    allocation_pools:
      live: allocation_pools
      form: list
      keys: {start: start, end: end}
      change: has been given other allocation pools
      shown: ["{start}-{end}"]
      put_back: ["subnet set {id} --no-allocation-pool"]
      each: ["--allocation-pool start={start},end={end}"]
    host_routes:
      live: host_routes
      form: list
      keys: &route {destination: destination, nexthop: nexthop}
      unset: [null]
      loss: has lost a host route
      change: has been given another host route
      shown: &via ["{destination} via {nexthop}"]
      put_back: ["subnet set {id} --no-host-route"]
      each: ["--host-route destination={destination},gateway={nexthop}"]
  demands:
    - {when: {ip_version: [4, null]}, forbids: [ipv6_ra_mode, ipv6_address_mode]}
    - among: {ipv6_address_mode: ipv6_ra_mode}
    - exclusive: [subnetpool, cidr]
    - exclusive: [prefixlen, cidr]
    - one_of: [cidr, subnetpool]
  observed: [name, dns_nameservers, gateway_ip, enable_dhcp]
  unsettled: [allocation_pools, host_routes]
  mirrors: {name: name, cidr: cidr}
  harms:
    - {of: [replace, delete], kind: address, text: every address on the subnet is given up}
    - of: [replace]
      kept: [network, cidr]
      kind: failure
      certainty: may
      text: the new subnet overlaps the old one, which is deleted only afterwards

OS::Neutron::Router:
  cannot_be_deleted_while:
    - &floating_ips {kind: floating IP, filter: router_id, sort: floating}
    - {kind: port, filter: device_id, roles: [router]}
  compared:
    admin_state_up: {<<: *admin_state, put_back: ["router set {id}"], unless: {}, on_update: ""}
    external_gateway_info:
      live: external_gateway_info
      form: record
      keys: {network: network_id, enable_snat: enable_snat}
      names: network
      loss: has had its external gateway, or its SNAT, changed
      change: has been given another external gateway
      shown: ["{network_id}", "with enable_snat {enable_snat}"]
      put_back: ["router set {id}"]
      each: ["--external-gateway {network_id}"]
      flags: {enable_snat=true: --enable-snat, enable_snat=false: --disable-snat}
      caution: Most clouds let only an admin set SNAT. On another network, the router gets a new address.
  demands:
    - when: {ha: [false, null]}
      limits: {l3_agent_ids: {length: {max: 1}, description: have only one item}}
    - exclusive: [distributed, ha]
    - exclusive: [distributed, l3_agent_ids]
  waits_for_subnets: true
  unsettled: [name, admin_state_up, external_gateway_info]
  mirrors: {name: name}
  harms:
    - {of: [replace, delete], kind: outage, text: traffic through the router stops}
    - of: [update]
      changed: external_gateway_info
      kind: address
      certainty: may
      text: the public address can change

OS::Neutron::ExtraRoute:
  compared:
    destination: &router_route
      live: routes
      of: router
      form: entry
      keys: *route
      loss: has lost a route
      change: has been given another route
      shown: *via
      add: ["router add route {id} --route destination={destination},gateway={nexthop}"]
OS::Neutron::ExtraRouteSet:
  compared:
    routes: {<<: *router_route, form: list}

OS::Neutron::RouterGateway:
  cannot_be_deleted_while: [*floating_ips]
  harms:
    - {of: [delete], kind: outage, text: the router is cut off from the outside}
OS::Neutron::RouterInterface:
  cannot_be_deleted_while: [*floating_ips, {kind: route, listed_in: routes, sort: routes}]
  demands:
    - exclusive: [subnet, port]
    - one_of: [subnet, port]
  has_object: false
  harms:
    - {of: [replace, delete], kind: outage, text: the subnet is cut off from the router}
OS::Neutron::SecurityGroup:
  cannot_be_deleted_while: [{kind: port, filter: security_groups}]
  deleted_with_it:
    - {kind: security group rule, listed_in: security_group_rules.id}
    - {kind: security group rule, filter: remote_group_id}
  compared:
    rules:
      live: security_group_rules
      form: rules
      by_default: true
      loss: has lost a rule
      change: has been given another rule
      added_by_services: *of_kubernetes
      if_added: See first whether it is needed, as Neutron does not say whether a person or a tool such as Kubernetes added it.
      shown:
        - "{direction} {ethertype} {protocol}"
        - "port {ports}"
        - "type {icmp_type}"
        - "code {icmp_code}"
        - "{towards} {remote_ip_prefix}"
        - "{towards} group {remote_group_id}"
        - "{towards} address group {remote_address_group_id}"
        - "{towards} {anywhere}"
      add:
        - "security group rule create {id} --{direction} --ethertype {ethertype} --protocol {protocol}"
        - "--dst-port {ports}"
        - "--icmp-type {icmp_type}"
        - "--icmp-code {icmp_code}"
        - "--remote-ip {remote_ip_prefix}"
        - "--remote-group {remote_group_id}"
      remove: ["security group rule delete {rule_id}"]
      on_update: An update that changes any of the group's `rules` undoes this.
  observed: [name, description]
  unsettled: [stateful]
  remarks:
    - changed: rules
      why: an older Heat, such as Wallaby's, deletes every rule before it adds these
  harms:
    - of: [update]
      changed: description
      when: {description: unset}
      kind: failure
      certainty: may
      text: Heat sends a null description, which Neutron refuses
OS::Neutron::*:
  survives_failure: true
OS::Neutron::VPNService:
  harms: &service_stops
    - {of: [replace, delete], kind: outage, text: what it serves stops}
OS::Neutron::IPsecSiteConnection: {harms: *service_stops}
AWS::EC2::EIP:
  opaque_reference: true
  renewed: [AllocationId]
  follows: {AllocationId: []}
  harms: *address_is_released
AWS::EC2::EIPAssociation:
  demands:
    - {exclusive: [EIP, AllocationId], one_of: [EIP, AllocationId]}
    - needs: {EIP: [InstanceId]}
    - {one_of: [InstanceId, NetworkInterfaceId], unless: [EIP]}
  opaque_reference: true
  replaces:
    - &both_ends
      changed: AllocationId
      along_with: [InstanceId, NetworkInterfaceId]
      why: both ends of an association cannot change in place
    - {<<: *both_ends, changed: EIP}
  harms: *address_moves
OS::Neutron::Segment:
  demands:
    - {when: {network_type: [flat, vlan]}, requires: [physical_network]}
    - {when: {network_type: [vlan]}, requires: [segmentation_id], limits: {segmentation_id: {range: {max: 4094}}}}
    - {when: {network_type: [local, flat]}, forbids: [segmentation_id]}
    - {when: {network_type: [vxlan, gre, geneve]}, forbids: [physical_network]}
OS::Neutron::SubnetPool:
  cannot_be_deleted_while: [{kind: subnet, filter: subnetpool_id}]
  demands:
    - ordered: [min_prefixlen, default_prefixlen, max_prefixlen]
OS::Neutron::SecurityGroupRule:
  demands:
    - exclusive: [remote_group, remote_ip_prefix]
    # Heat knows ICMP, whose type may be greater than its code, only by name.
    - {when: {protocol: [1, 58]}, ordered: [port_range_min, port_range_max]}
OS::Neutron::NetworkGateway:
  demands:
    - {in: connections, when: {segmentation_type: [vlan]}, requires: [segmentation_id]}
    - {in: connections, when: {segmentation_type: [flat, null]}, limits: {segmentation_id: {range: {max: 0}}}}
OS::Neutron::RBACPolicy:
  demands:
    - when: {object_type: [qos_policy, security_group, address_scope, subnetpool]}
      limits: {action: {allowed_values: [access_as_shared], description: be access_as_shared}}
OS::Neutron::Quota:
  demands:
    - one_of: [subnet, network, floatingip, security_group_rule, security_group, router, port, subnetpool, rbac_policy]
OS::Neutron::RouterGateway: {successor: the external_gateway_info of OS::Neutron::Router}
OS::Neutron::LoadBalancer: {successor: OS::Octavia::LoadBalancer}
OS::Neutron::Pool: {successor: OS::Octavia::Pool}
OS::Neutron::PoolMember: {successor: OS::Octavia::PoolMember}
OS::Neutron::HealthMonitor: {successor: OS::Octavia::HealthMonitor}
OS::Neutron::LBaaS::LoadBalancer: {successor: OS::Octavia::LoadBalancer}
OS::Neutron::LBaaS::Listener: {successor: OS::Octavia::Listener}
OS::Neutron::LBaaS::Pool: {successor: OS::Octavia::Pool}
OS::Neutron::LBaaS::PoolMember: {successor: OS::Octavia::PoolMember}
OS::Neutron::LBaaS::HealthMonitor: {successor: OS::Octavia::HealthMonitor}
OS::Neutron::LBaaS::L7Policy: {successor: OS::Octavia::L7Policy}
OS::Neutron::LBaaS::L7Rule: {successor: OS::Octavia::L7Rule}
