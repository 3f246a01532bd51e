about: An update gives a server a flavor with a smaller root disk.
template:
  parameters: {flavor: {type: string, default: m1.small}}
  resources:
    web: {type: OS::Nova::Server, properties: {image: cirros, flavor: {get_param: flavor}, networks: [{allocate_network: none}]}}
expect:
  - run: plan {{ stack }} --existing --parameter flavor=m1.tiny
    exit: 0
    shows: ["possibly, the resize fails, as its disk cannot shrink from"]
  - label: up
    run: plan {{ stack }} --existing --parameter flavor=m1.medium
    exit: 0
    hides: [cannot shrink]
