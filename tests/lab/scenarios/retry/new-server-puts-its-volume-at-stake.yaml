about: A quota refuses a server. The retry builds it with volumes that exist, one with delete_on_termination.
project: {compute: {instances: 0}}
template:
  resources:
    root: {type: OS::Cinder::Volume, properties: {size: 1, image: cirros}}
    data: {type: OS::Cinder::Volume, properties: {size: 1}}
    server:
      type: OS::Nova::Server
      properties:
        flavor: m1.tiny
        networks: [{network: private}]
        block_device_mapping_v2:
          - {volume_id: {get_resource: root}, boot_index: 0, delete_on_termination: true}
          - {volume_id: {get_resource: data}, boot_index: -1, delete_on_termination: false}
expect:
  - verdict: failed
    findings:
      - {rule: quota-exceeded, resources: [server]}
    shows: ['may delete the volume "root"', fails to build, take delete_on_termination out]
    hides: ['"data"', does no harm]
  - label: plan
    run: plan {{ stack }} --existing --fail-on data
    verdict: failed
    shows: [which destroys the volume root.]
fix: healthy
