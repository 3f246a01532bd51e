about: A server fits no host. Heat deletes it to try again, and Nova deletes the stack's boot volume with it.
project: {compute: {ram: -1}}
template:
  parameters:
    flavor: {type: string, default: m1.huge}
  resources:
    root: {type: OS::Cinder::Volume, properties: {size: 1, image: cirros}}
    server:
      type: OS::Nova::Server
      properties:
        flavor: {get_param: flavor}
        networks: [{network: private}]
        block_device_mapping_v2: [{volume_id: {get_resource: root}, boot_index: 0, delete_on_termination: true}]
expect:
  verdict: failed
  findings:
    - {rule: no-valid-host, cause: flavor-too-large, resources: [server]}
    - {rule: volume-deleted-with-server, cause: of-the-stack, resources: [server]}
  hides: [Correct the mapping, may delete]
fix: healthy
