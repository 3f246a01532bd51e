about: A hidden parameter gives a server a volume with delete_on_termination. No plan shows its id.
project: {}
template:
  parameters:
    volume: {type: string, hidden: true}
  resources:
    server: &server
      type: OS::Nova::Server
      properties:
        flavor: m1.tiny
        image: cirros
        networks: [{network: private}]
        block_device_mapping_v2: [{volume_id: {get_param: volume}, boot_index: -1, delete_on_termination: true}]
files:
  empty.yaml: {heat_template_version: 2021-04-16}
  second.yaml:
    heat_template_version: 2021-04-16
    parameters:
      volume: {type: string, hidden: true}
      spare: {type: string, hidden: true}
    resources:
      server: *server
      second:
        type: OS::Nova::Server
        properties:
          flavor: m1.tiny
          image: cirros
          networks: [{network: private}]
          block_device_mapping_v2: [{volume_id: {get_param: spare}, boot_index: -1, delete_on_termination: true}]
steps:
  - call: {request: POST block-storage /volumes, body: {volume: {size: 1}}, save: volume}
  - call: {request: POST block-storage /volumes, body: {volume: {size: 1}}, save: spare}
  - poll: {request: "GET block-storage /volumes/{{ volume }}", until: "volume.status == 'available'"}
  - create: {parameters: {volume: "{{ volume }}"}}
expect:
  - run: plan {{ stack }} -t empty.yaml
    verdict: degraded
    shows: ["the volume ****** is destroyed with it"]
    hides: ["{{ volume }}"]
  - label: second
    run: plan {{ stack }} --existing -t second.yaml --parameter spare={{ spare }}
    verdict: healthy
    shows: [destroys the volume in mapping 1 of second]
    hides: ["{{ spare }}"]
  - label: delete
    run: plan {{ stack }} --delete
    verdict: degraded
    hides: ["{{ volume }}"]
