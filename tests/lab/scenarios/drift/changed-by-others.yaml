about: >-
  An admin's update built a volume in the admin's own project, and a stack of that project added a
  rule. Kubernetes' cloud provider added a group to two ports, and a rule. Someone then took its own
  group from one port, and turned SNAT off.
project: {}
template:
  parameters:
    with_volume: {type: boolean, default: false}
  resources:
    router: {type: OS::Neutron::Router, properties: {external_gateway_info: {network: public, enable_snat: true}}}
    nodes: {type: OS::Neutron::SecurityGroup}
    net: {type: OS::Neutron::Net}
    node: &port
      type: OS::Neutron::Port
      properties: {network: {get_resource: net}, security_groups: [{get_resource: nodes}]}
    stripped: *port
    data: {type: OS::Cinder::Volume, condition: {get_param: with_volume}, properties: {size: 1}}
files:
  monitoring.yaml:
    heat_template_version: 2018-08-31
    parameters: {group: {type: string}}
    resources:
      metrics: {type: OS::Neutron::SecurityGroupRule, properties: {security_group: {get_param: group}, port_range_min: 9100, port_range_max: 9100}}
steps:
  - create: {user: visiting-admin}
  - call: {request: POST network /security-groups, body: {security_group: {name: lb-sg-5f0c2a7e-default-shop}}, save: balancer, undo: "DELETE network /security-groups/{{ balancer }}"}
  - call:
      request: "PATCH orchestration /stacks/{{ stack }}/{{ stack_id }}"
      user: admin
      body: {parameters: {with_volume: true}}
  - wait: {status: UPDATE_COMPLETE}
  - create: {name: changed-by-others-monitoring, template: monitoring.yaml, user: admin, parameters: {group: "{{ id('nodes') }}"}}
  - call:
      request: POST network /security-group-rules
      body: {security_group_rule: {security_group_id: "{{ id('nodes') }}", direction: ingress, protocol: tcp, port_range_min: 31080, port_range_max: 31080, remote_group_id: "{{ balancer }}"}}
  - call: {request: "PUT network /ports/{{ id('node') }}", body: {port: {security_groups: ["{{ id('nodes') }}", "{{ balancer }}"]}}}
  - call: {request: "PUT network /ports/{{ id('stripped') }}", body: {port: {security_groups: ["{{ balancer }}"]}}}
  - call: {request: "GET network /networks?name=public", save: public, pick: "networks[0].id"}
  - call: {request: "PUT network /routers/{{ id('router') }}", user: admin, body: {router: {external_gateway_info: {network_id: "{{ public }}", enable_snat: false}}}}
expect:
  - user: admin
    run: "{{ stack_id }}"
    verdict: degraded
    json:
      "sort(findings[].differences[].join(' ', [resource, property]))":
        [data project_id, router external_gateway_info, stripped security_groups]
      "findings[?cause=='other-project'].resources": [[data]]
    shows: ["--security-group {{ balancer }}", --enable-snat]
  - label: member
    json:
      "sort(findings[].differences[].join(' ', [resource, property]))":
        [router external_gateway_info, stripped security_groups]
      "findings[?resources==['data']].[cause, confidence]": [[perhaps-elsewhere, likely]]
    shows: [perhaps by a stack there, where only an admin sees it, "live {{ balancer }}"]
fix: {ends: healthy, user: admin, still_changed: [project_id]}
