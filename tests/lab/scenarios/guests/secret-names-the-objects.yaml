about: >-
  Hidden parameters name a stack's objects, and give the ids of a volume and a network that it only
  uses. Both of those are then deleted, which masking must not keep from the verdict.
project: {}
secrets: [walrus-in-a-teapot]
template:
  parameters:
    label: {type: string, hidden: true}
    volume_id: {type: string, hidden: true}
    network_id: {type: string, hidden: true}
  resources:
    net: {type: OS::Neutron::Net, properties: {name: {get_param: label}}}
    subnet:
      type: OS::Neutron::Subnet
      properties: {name: {get_param: label}, network: {get_resource: net}, cidr: 192.0.2.0/24}
    firewall: {type: OS::Neutron::SecurityGroup, properties: {name: {get_param: label}}}
    server:
      type: OS::Nova::Server
      depends_on: subnet
      properties:
        name: {get_param: label}
        flavor: m1.tiny
        image: cirros
        networks: [{network: {get_resource: net}}]
        security_groups: [{get_resource: firewall}]
    attachment:
      type: OS::Cinder::VolumeAttachment
      properties: {volume_id: {get_param: volume_id}, instance_uuid: {get_resource: server}}
    storage_net: {type: OS::Neutron::Net, external_id: {get_param: network_id}}
steps:
  - call: {request: POST block-storage /volumes, body: {volume: {size: 1}}, save: volume}
  - call: {request: POST network /networks, body: {network: {}}, save: network}
  - poll: {request: "GET block-storage /volumes/{{ volume }}", until: "volume.status == 'available'"}
  - create: {parameters: {label: walrus-in-a-teapot, volume_id: "{{ volume }}", network_id: "{{ network }}"}}
  - call: {request: "DELETE compute /servers/{{ id('server') }}/os-volume_attachments/{{ volume }}"}
  - poll: {request: "GET block-storage /volumes/{{ volume }}", until: "volume.status == 'available'"}
  - call: {request: "DELETE block-storage /volumes/{{ volume }}"}
  - poll: {request: "GET block-storage /volumes", until: "length(volumes) == `0`"}
  - call: {request: "DELETE network /networks/{{ network }}"}
expect:
  verdict: degraded
  findings:
    - {rule: deleted-out-of-band, resources: [attachment]}
    - {rule: deleted-out-of-band, resources: [storage_net]}
