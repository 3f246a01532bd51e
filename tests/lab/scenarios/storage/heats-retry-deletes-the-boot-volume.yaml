about: A server fits no host. Heat deletes it to try again, and Nova deletes two of the stack's three volumes with it.
project: {compute: {ram: -1}}
template:
  parameters:
    flavor: {type: string, default: m1.huge}
  resources:
    root: {type: OS::Cinder::Volume, properties: {size: 1, image: cirros}}
    scratch: {type: OS::Cinder::Volume, properties: {size: 1}}
    data: {type: OS::Cinder::Volume, properties: {size: 1}}
    server:
      type: OS::Nova::Server
      properties:
        flavor: {get_param: flavor}
        networks: [{network: private}]
        block_device_mapping_v2:
          - {volume_id: {get_resource: root}, boot_index: 0, delete_on_termination: true}
          - {volume_id: {get_resource: scratch}, boot_index: -1, delete_on_termination: true}
          - {volume_id: {get_resource: data}, boot_index: -1}
expect:
  verdict: failed
  findings:
    - {rule: no-valid-host, cause: flavor-too-large, resources: [server]}
    - {rule: volume-deleted-with-server, cause: of-the-stack, resources: [server]}
  shows: [(root) is not listed, (scratch) is not listed]
  hides: [Correct the mapping, may delete, (data)]
fix: healthy
