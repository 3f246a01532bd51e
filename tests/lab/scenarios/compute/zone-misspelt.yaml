about: A parameter gives a server an availability zone that does not exist.
template:
  parameters:
    zone: {type: string, default: Nova}
  resources:
    web:
      type: OS::Nova::Server
      properties: {image: cirros, flavor: m1.tiny, networks: [{network: private}], availability_zone: {get_param: zone}}
expect:
  verdict: failed
  findings:
    - {rule: availability-zone-unavailable, cause: close-match, confidence: confirmed, resources: [web]}
  shows: [--parameter zone=nova]
fix: healthy
