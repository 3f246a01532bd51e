about: >-
  A key pair's id is its name, an attachment's is its volume's, and an external resource's is given.
  No plan shows one that a hidden parameter gave, and the ids that the template shows openly stay.
project: {}
template:
  parameters:
    key_name: {type: string, hidden: true}
    volume: {type: string, hidden: true}
    network: {type: string, hidden: true}
  resources:
    key:
      type: OS::Nova::KeyPair
      properties:
        name: {get_param: key_name}
        public_key: &key ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f
    open_key:
      type: OS::Nova::KeyPair
      properties:
        name: {list_join: ["-", [open, {get_param: OS::stack_id}]]}
        public_key: *key
    net:
      type: OS::Neutron::Net
      external_id: {get_param: network}
    server:
      type: OS::Nova::Server
      properties: {flavor: m1.tiny, image: cirros, networks: [{network: private}]}
    attachment:
      type: OS::Cinder::VolumeAttachment
      properties: {volume_id: {get_param: volume}, instance_uuid: {get_resource: server}}
files:
  empty.yaml: {heat_template_version: 2021-04-16}
steps:
  - call: {request: POST block-storage /volumes, body: {volume: {size: 1}}, save: volume}
  - call: {request: POST network /networks, body: {network: {}}, save: network}
  - poll: {request: "GET block-storage /volumes/{{ volume }}", until: "volume.status == 'available'"}
  - create: {parameters: {key_name: MARKwalrus, volume: "{{ volume }}", network: "{{ network }}"}}
expect:
  - run: plan {{ stack }} -t empty.yaml
    verdict: degraded
    json: &ids
      "changes[?resource == 'key'].physical_id": ["******"]
      "changes[?resource == 'open_key'].starts_with(physical_id, 'open-')": [true]
      "changes[?resource == 'server'].length(physical_id)": [36]
    hides: &hidden [MARKwalrus, "{{ volume }}", "{{ network }}"]
  - label: delete
    run: plan {{ stack }} --delete
    verdict: degraded
    json: *ids
    shows: ["the volume ****** stays, detached"]
    hides: *hidden
