about: An update adds a volume past the quota, beside a server that it leaves alone.
project: {block-storage: {gigabytes: 5}}
template:
  parameters:
    wanted: {type: boolean, default: false}
  resources:
    data: {type: OS::Cinder::Volume, properties: {size: 1}}
    web:
      type: OS::Nova::Server
      properties: {flavor: m1.tiny, image: cirros, networks: [{network: private}]}
    logs: {type: OS::Cinder::Volume, condition: {get_param: wanted}, properties: {size: 50}}
steps:
  - create
  - remember: {web: "{{ id('web') }}"}
  - update: {parameters: {wanted: true}}
expect:
  verdict: failed
  findings:
    - {rule: quota-exceeded, resources: [logs]}
  json:
    findings[-1].fixes[-1].risk: changes
  shows: [which does no harm]
fix:
  ends: healthy
  then:
    - call: GET compute /servers/{{ web }}
