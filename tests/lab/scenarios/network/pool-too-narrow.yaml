about: A group asks for four ports from a pool of three, in a subnet that has room beside the pool.
project: {}
template:
  resources:
    net: {type: OS::Neutron::Net, properties: {name: workers}}
    subnet:
      type: OS::Neutron::Subnet
      properties:
        name: workers-v4
        network: {get_resource: net}
        cidr: 192.0.2.0/24
        allocation_pools: [{start: 192.0.2.10, end: 192.0.2.12}]
    nics:
      type: OS::Heat::ResourceGroup
      depends_on: subnet
      properties:
        count: 4
        resource_def: {type: OS::Neutron::Port, properties: {network: {get_resource: net}}}
steps: [create, sleep: 5]
expect:
  verdict: failed
  findings:
    - {rule: ip-addresses-exhausted, cause: pool-too-narrow, confidence: confirmed, resources: ["nics.*"]}
  shows: ["3 in its pools, 3 taken", "start=192.0.2.13,end=192.0.2.254"]
  hides: [attached to nothing]
fix: {ends: healthy, still_changed: [allocation_pools]}
