about: A parameter gives a volume an availability zone that does not exist.
template:
  parameters:
    zone: {type: string, default: Nova}
  resources:
    data: {type: OS::Cinder::Volume, properties: {size: 1, availability_zone: {get_param: zone}}}
expect:
  verdict: failed
  findings:
    - {rule: availability-zone-unavailable, cause: close-match, confidence: confirmed, resources: [data]}
  shows: [--parameter zone=nova]
fix: healthy
