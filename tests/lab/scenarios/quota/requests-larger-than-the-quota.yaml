about: A server needs more RAM, and a volume more space, than the project's whole quota.
project: {compute: {ram: 2048}, block-storage: {gigabytes: 20}}
template:
  resources:
    db:
      type: OS::Nova::Server
      properties: {image: cirros, flavor: m1.medium, networks: [{network: private}]}
    data: {type: OS::Cinder::Volume, properties: {size: 30}}
    logs: {type: OS::Cinder::Volume, depends_on: data, properties: {size: 5}}
steps: [create, sleep: 10]
expect:
  verdict: failed
  # Heat may fail on either before it has tried the other.
  json:
    length(findings[?rule!='quota-exceeded' || cause!='request-exceeds-limit']): 0
  shows: [--ram 4096, --gigabytes 35, would not make room]
fix: healthy
