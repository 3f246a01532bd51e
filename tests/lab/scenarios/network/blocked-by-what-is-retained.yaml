about: A delete fails at the port of a retained server, and then at the subnet of a retained port.
project: {}
template:
  resources:
    net: {type: OS::Neutron::Net}
    subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 192.0.2.0/24}}
    vip: {type: OS::Neutron::Port, deletion_policy: Retain, depends_on: subnet, properties: {name: kept-vip, network: {get_resource: net}}}
files:
  licence.yaml:
    resources:
      nic: {type: OS::Neutron::Port, properties: {network: private}}
      licence:
        type: OS::Nova::Server
        deletion_policy: Retain
        properties: {name: licence, image: cirros, flavor: m1.tiny, networks: [{port: {get_resource: nic}}]}
steps:
  - create
  - create: {name: licence, template: licence.yaml}
  - call: {request: "GET compute /servers/{{ id('licence', 'licence') }}", save: server, pick: server.id, undo: "DELETE compute /servers/{{ server }}"}
  - call: {request: "GET network /ports/{{ id('vip') }}", save: vip, pick: port.id, undo: "DELETE network /ports/{{ vip }}"}
  - delete
  - delete: {name: licence}
expect:
  - verdict: failed
    findings: [{rule: delete-blocked-in-use, cause: retained, resources: [subnet]}]
    shows: [The template kept vip on purpose]
    hides: [depends_on, also fail]
  - label: attached
    run: licence
    verdict: failed
    findings: [{rule: port-still-attached, cause: attached, confidence: confirmed, resources: [nic]}]
    shows: ["openstack server remove port {{ server }}"]
    hides: [also fail]
fix: deleted
