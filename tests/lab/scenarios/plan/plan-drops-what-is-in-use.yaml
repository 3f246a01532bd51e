about: An update drops a volume that has a snapshot, and replaces a subnet with a stray port. A twin stack tries it.
project: {}
template:
  resources:
    data: &volume {type: OS::Cinder::Volume, properties: {size: 1}}
    scratch: *volume
    net: &net {type: OS::Neutron::Net}
    subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 192.0.2.0/24}}
files:
  dropped.yaml:
    resources: {net: *net, subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 192.0.2.0/24}}}
  moved.yaml:
    resources:
      data: *volume
      scratch: *volume
      net: *net
      subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 203.0.113.0/24}}
  attached.yaml:
    parameters: {server: {type: string}}
    resources:
      data: *volume
      attachment:
        type: OS::Cinder::VolumeAttachment
        properties: {instance_uuid: {get_param: server}, volume_id: {get_resource: data}}
  host.yaml:
    resources:
      server: {type: OS::Nova::Server, properties: {image: cirros, flavor: m1.tiny, networks: [{allocate_network: none}]}}
  twin.yaml: {resources: {data: *volume}}
  empty.yaml: {resources: {}}
steps:
  - create
  - create: {name: twin, template: twin.yaml}
  - create: {name: host, template: host.yaml}
  - create: {name: attached, template: attached.yaml, parameters: {server: "{{ id('server', 'host') }}"}}
  - call: {request: POST network /ports, body: {port: {name: stray, network_id: "{{ id('net') }}"}}, save: port, undo: "DELETE network /ports/{{ port }}"}
  - call: {request: POST block-storage /snapshots, body: {snapshot: {volume_id: "{{ id('data') }}"}}, save: first, undo: "DELETE block-storage /snapshots/{{ first }}"}
  - call: {request: POST block-storage /snapshots, body: {snapshot: {volume_id: "{{ id('data', 'twin') }}"}}, save: second, undo: "DELETE block-storage /snapshots/{{ second }}"}
  - poll: {request: "GET block-storage /snapshots/{{ second }}", until: "snapshot.status == 'available'"}
  - update: {name: twin, template: empty.yaml}
expect:
  - run: plan {{ stack }} -t dropped.yaml
    verdict: failed
    json: {"changes[].[resource, action, certainty]": [[data, refuse, will], [scratch, delete, may]]}
    shows: [it is used by 1 volume snapshot outside the stack, "once it is free, the data is lost"]
  - label: replaced
    run: plan {{ stack }} -t moved.yaml
    verdict: degraded
    shows: ["the update fails at its end, as the old one is used by 1 port outside the stack"]
  - label: own-attachment
    run: plan attached -t empty.yaml
    verdict: degraded
    json: {"changes[?resource=='data'].[action, certainty]": [[delete, will]]}
  - label: twin
    run: twin
    verdict: failed
    findings: [{rule: delete-blocked-in-use, cause: snapshots, resources: [data]}]
    shows: ['It deletes the volume "data"']
