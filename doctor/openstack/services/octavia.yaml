root: /v2
filters_by_project: true
status_field: provisioning_status
health_field: operating_status
quota_command: [loadbalancer, quota, set]
bare_quotas: /lbaas/quotas
quota_options:
  load_balancer: loadbalancer
  listener: listener
  pool: pool
  member: member
  health_monitor: healthmonitor
  l7policy: l7policy
  l7rule: l7rule
objects:
  load balancer:
    made_by: [OS::Octavia::LoadBalancer]
    path: /lbaas/loadbalancers
    key: loadbalancer
    inventoried: true
    unwell: &failing [ERROR, DEGRADED]
    quotas: [load_balancer]
    marks: [octavia.loadbalancer, loadbalancer]
  listener:
    made_by: [OS::Octavia::Listener]
    path: /lbaas/listeners
    inventoried: true
    part_of: load balancer
    parent_field: loadbalancers.id
    unwell: *failing
    quotas: [listener]
    marks: [octavia.listener, listener]
  pool:
    made_by: [OS::Octavia::Pool]
    path: /lbaas/pools
    inventoried: true
    part_of: load balancer
    parent_field: loadbalancers.id
    unwell: *failing
    quotas: [pool]
    marks: [octavia.pool, pool]
  member:
    made_by: [OS::Octavia::PoolMember]
    path: /lbaas/pools/{pool}/members
    inventoried: true
    part_of: pool
    unwell: [ERROR]
    unwatched:
      NO_MONITOR: the pool has no health monitor
      OFFLINE: Octavia has no report of them, and shows them as OFFLINE
    quotas: [member]
  health monitor:
    made_by: [OS::Octavia::HealthMonitor]
    path: /lbaas/healthmonitors
    key: healthmonitor
    inventoried: true
    part_of: pool
    parent_field: pools.id
    quotas: [health_monitor]
  L7 policy:
    made_by: [OS::Octavia::L7Policy]
    path: /lbaas/l7policies
    key: l7policy
    list_key: l7policies
    inventoried: true
    part_of: listener
    parent_field: listener_id
    quotas: [l7policy]
    marks: [octavia.l7policy, l7policy]
  L7 rule:
    made_by: [OS::Octavia::L7Rule]
    path: /lbaas/l7policies/{l7policy}/rules
    key: rule
    inventoried: true
    part_of: L7 policy
    quotas: [l7rule]
---
# A load balancer takes one change at a time, so every command waits.
OS::Octavia::LoadBalancer:
  compared:
    admin_state_up: &admin_state
      live: admin_state_up
      by_default: true
      loss: has been disabled
      change: has been enabled
      put_back: ["loadbalancer set {id} --wait"]
      flags: {value=true: --enable, value=false: --disable}
  cannot_be_deleted_while:
    - {kind: listener, listed_in: listeners.id, sort: parts}
    - {kind: pool, listed_in: pools.id, sort: parts}
  cut_off_without_it:
    - {kind: floating IP, filter: port_id, holding: vip_port_id, why: "stays, and leads nowhere"}
  renewed: [vip_port_id]
  follows: {vip_port_id: [], vip_subnet_id: [], vip_address: [], flavor_id: []}
  mirrors: {vip_address: vip_address}
  harms:
    - of: [replace, delete]
      kind: address
      text: the virtual IP is released, and a floating IP that was put on it by hand leads nowhere
    - of: [replace]
      kept: [vip_address]
      kind: failure
      text: the new load balancer asks for the address that the old one still holds
    - &switched_off
      of: [update]
      changed: admin_state_up
      when: {admin_state_up: false}
      kind: outage
      text: what it serves stops

OS::Octavia::Listener:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_listener ["loadbalancer listener set {id} --wait"]}
    default_pool:
      live: default_pool_id
      names: pool
      loss: has lost its default pool
      change: has been given another default pool
      put_back: *set_listener
      each: ["--default-pool {value}"]
    connection_limit:
      live: connection_limit
      by_default: true
      change: has been given another connection limit
      put_back: *set_listener
      each: ["--connection-limit {value}"]
    allowed_cidrs:
      live: allowed_cidrs
      form: networks
      by_default: true
      loss: has lost a range of allowed addresses
      change: has been given another range of allowed addresses
      put_back: *set_listener
      each: ["--allowed-cidr {value}"]
      clear: ["loadbalancer listener unset {id} --allowed-cidrs --wait"]
      caution: A listener with no ranges admits every address, and one with some admits no other.
    default_tls_container_ref:
      live: default_tls_container_ref
      form: text
      change: has been given another certificate
      caution: We print no command, as the certificate that the template names may have expired.
  demands:
    - {when: {protocol: [TERMINATED_HTTPS]}, requires: [default_tls_container_ref]}
  unique:
    - by: [loadbalancer, protocol_port]
      when: {protocol: [TCP, HTTP, HTTPS, TERMINATED_HTTPS]}
      check: &twice load-balancer-conflict/in-template
    - {by: [loadbalancer, protocol_port], when: {protocol: [UDP]}, check: *twice}
  cannot_be_deleted_while: &immutable
    - kind: load balancer
      listed_in: loadbalancers.id
      whose: {provisioning_status: [ERROR]}
      why: which is in ERROR, and so lets go of none of its parts
      sort: immutable
  deleted_with_it: [{kind: L7 policy, listed_in: l7policies.id}]
  harms:
    - &service_stops {of: [replace, delete], kind: outage, text: what it serves stops}
    # A port may have one listener for UDP, and one for any other protocol.
    - of: [replace]
      kept: [loadbalancer, protocol_port]
      kind: failure
      certainty: may
      text: the old listener still has the port, so unless one is for UDP, Heat waits until the stack times out
    - *switched_off
  advice:
    protocol: &in_two_updates Take it out in one update, and put the new one in with the next.

OS::Octavia::Pool:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_pool ["loadbalancer pool set {id} --wait"]}
    listener:
      live: listeners.id
      form: among
      names: listener
      loss: has been taken off its listener
      change: has been put on another listener
      add: ["loadbalancer listener set {value} --default-pool {id} --wait"]
      caution: Any other default pool of that listener then gets no more of its traffic.
      on_edit: Give it `loadbalancer` in its place. That update replaces the pool and its members.
    lb_algorithm:
      live: lb_algorithm
      change: has been given another algorithm
      put_back: *set_pool
      each: ["--lb-algorithm {value}"]
    session_persistence:
      live: session_persistence
      form: record
      keys: {type: type, cookie_name: cookie_name}
      loss: no longer has the session persistence that it was given
      change: has been given other session persistence
      shown: ["{type}", "with the cookie {cookie_name}"]
      put_back: *set_pool
      each: ["--session-persistence type={type},cookie_name={cookie_name}"]
    tls_enabled:
      live: tls_enabled
      loss: no longer uses TLS to its members
      change: now uses TLS to its members
      put_back: *set_pool
      flags: {value=true: --enable-tls, value=false: --disable-tls}
  demands:
    - one_of: [listener, loadbalancer]
    - {in: session_persistence, when: {type: [APP_COOKIE]}, requires: [cookie_name]}
    - {in: session_persistence, when: {type: [SOURCE_IP]}, forbids: [cookie_name]}
  unique: [{by: [listener], check: *twice}]
  suits:
    - key: protocol
      other: listener
      their_key: protocol
      check: &mismatch load-balancer-mismatch/in-template
      allowed:
        TCP: [TCP, HTTP, HTTPS, PROXY]
        HTTP: [HTTP, PROXY]
        HTTPS: [HTTPS, TCP, PROXY]
        TERMINATED_HTTPS: [HTTP, PROXY]
        UDP: [UDP]
  cannot_be_deleted_while: *immutable
  deleted_with_it:
    - {kind: member, listed_in: members.id}
    - {kind: health monitor, listed_in: healthmonitor_id}
  remarks:
    - changed: session_persistence
      when: {session_persistence: unset}
      why: Heat does not send an empty session_persistence, so the pool keeps the one that it has
  harms:
    - *service_stops
    - of: [replace]
      kept: [listener]
      kind: failure
      text: the old pool is still the listener's default, so Heat waits until the stack times out
    - *switched_off
  advice: {protocol: *in_two_updates}

OS::Octavia::PoolMember:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_member ["loadbalancer member set {parent} {id} --wait"]}
    weight:
      live: weight
      by_default: true
      lost_at: "0"
      loss: has been drained with the weight 0
      change: has been given another weight
      put_back: *set_member
      each: ["--weight {value}"]
    monitor_address:
      live: monitor_address
      change: is checked at another address
      put_back: *set_member
      each: ["--monitor-address {value}"]
      on_edit: &meets_itself >-
        That replaces the member, which Octavia refuses while the old one exists, so take it out in
        one update and put it back in the next.
    monitor_port:
      live: monitor_port
      change: is checked on another port
      put_back: *set_member
      each: ["--monitor-port {value}"]
      on_edit: *meets_itself
  unique: [{by: [pool, address, protocol_port], check: *twice}]
  harms:
    - {of: [delete], kind: outage, text: the member gets no more traffic}
    - of: [replace]
      kept: [pool, address, protocol_port]
      kind: failure
      text: the old member still has the address and port, so Heat waits until the stack times out
    - {<<: *switched_off, text: the member gets no more traffic}
  advice: {subnet: *in_two_updates, monitor_address: *in_two_updates, monitor_port: *in_two_updates}

OS::Octavia::HealthMonitor:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_monitor ["loadbalancer healthmonitor set {id} --wait"]}
    delay: {live: delay, change: has been given another delay, put_back: *set_monitor, each: ["--delay {value}"]}
    timeout:
      live: timeout
      change: has been given another timeout
      put_back: *set_monitor
      each: ["--timeout {value}"]
    max_retries:
      live: max_retries
      change: has been given another number of retries
      put_back: *set_monitor
      each: ["--max-retries {value}"]
    url_path:
      live: url_path
      form: text
      change: asks for another path
      put_back: *set_monitor
      each: ["--url-path {value}"]
      unless: &not_http {type: [PING, TCP, UDP-CONNECT]}
    http_method:
      live: http_method
      change: asks with another method
      put_back: *set_monitor
      each: ["--http-method {value}"]
      unless: *not_http
    expected_codes:
      live: expected_codes
      change: expects other status codes
      put_back: *set_monitor
      each: ["--expected-codes {value}"]
      unless: *not_http
  demands:
    # Heat takes these, and Octavia refuses them.
    - {when: {type: [PING, TCP, UDP-CONNECT]}, forbids: [url_path, http_method, expected_codes]}
  unique: [{by: [pool], check: *twice}]
  suits:
    - key: type
      other: pool
      their_key: protocol
      check: *mismatch
      allowed:
        UDP: [UDP-CONNECT, TCP, HTTP]
        TCP: &over_tcp [TCP, HTTP, HTTPS, PING]
        HTTP: *over_tcp
        HTTPS: *over_tcp
        PROXY: *over_tcp
  harms:
    - {of: [delete], kind: outage, certainty: may, text: members that are down get traffic again}
    - of: [replace]
      kept: [pool]
      kind: failure
      text: a pool has only one monitor, and the old one is still there, so Heat waits until the stack times out
  advice: {type: *in_two_updates}

# Octavia numbers a listener's policies anew as they come and go, so `position` is not compared.
OS::Octavia::L7Policy:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_policy ["loadbalancer l7policy set {id} --wait"]}
    action:
      live: action
      change: has been given another action
      put_back: *set_policy
      flags: {value=REJECT: --action REJECT}
      caution: A redirect comes back with its pool or URL.
    redirect_pool:
      live: redirect_pool_id
      names: pool
      loss: no longer redirects to its pool
      change: redirects to another pool
      put_back: *set_policy
      each: ["--action REDIRECT_TO_POOL --redirect-pool {value}"]
    redirect_url:
      live: redirect_url
      form: text
      change: no longer redirects to its URL
      put_back: *set_policy
      each: ["--action REDIRECT_TO_URL --redirect-url {value}"]
  demands:
    - {when: {action: [REJECT]}, forbids: [redirect_pool, redirect_url]}
    - {when: {action: [REDIRECT_TO_POOL]}, forbids: [redirect_url], requires: [redirect_pool]}
    - {when: {action: [REDIRECT_TO_URL]}, forbids: [redirect_pool], requires: [redirect_url]}
  harms: &routing_changes
    - {of: [delete], kind: outage, certainty: may, text: the requests that it picks out are handled otherwise}

OS::Octavia::L7Rule:
  compared:
    admin_state_up: {<<: *admin_state, put_back: &set_rule ["loadbalancer l7rule set {parent} {id} --wait"]}
    type: {live: type, change: looks at another part of the request, put_back: *set_rule, each: ["--type {value}"]}
    compare_type:
      live: compare_type
      change: compares in another way
      put_back: *set_rule
      each: ["--compare-type {value}"]
    key: {live: key, form: text, change: has been given another key, put_back: *set_rule, each: ["--key {value}"], unless: {type: [HOST_NAME, PATH, FILE_TYPE]}}
    value: {live: value, form: text, change: has been given another value, put_back: *set_rule, each: ["--value {value}"]}
    invert:
      live: invert
      by_default: true
      change: has been inverted
      put_back: ["loadbalancer l7rule"]
      flags: {value=true: "set {parent} {id} --invert --wait", value=false: "unset {parent} {id} --invert --wait"}
  demands:
    - {when: {type: [HEADER, COOKIE]}, requires: [key]}
  harms: *routing_changes

OS::Octavia::Quota:
  demands:
    - one_of: [healthmonitor, listener, loadbalancer, pool, member]
