about: An update has rebuilt one server and added a volume, and then hangs. A rollback undoes both.
template:
  resources:
    kept: {type: OS::Cinder::Volume, properties: {size: 1}}
    web:
      type: OS::Nova::Server
      properties: {flavor: m1.small, image: cirros, networks: [{network: private}]}
files:
  after.yaml:
    heat_template_version: 2021-04-16
    resources:
      kept: {type: OS::Cinder::Volume, properties: {size: 1}}
      web:
        type: OS::Nova::Server
        properties: {flavor: m1.small, image: debian-12, networks: [{network: private}]}
      added: {type: OS::Cinder::Volume, properties: {size: 1}}
      slow:
        type: OS::Nova::Server
        depends_on: [web, added]
        properties:
          flavor: m1.tiny
          image: cirros
          networks: [{network: private}]
          metadata: {lab_build_seconds: "45"}
steps:
  - create
  - sleep: 2
  - update: {template: after.yaml, until: null}
  - wait: {resource: slow, status: CREATE_IN_PROGRESS}
  - sleep: 10
expect:
  run: "{{ stack }} --stuck-after 2s"
  verdict: stuck
  json:
    "findings[-1].fixes[?contains(command || '', 'stack cancel')].risk": [destructive]
  shows: ['deletes the volume "added"', 'rebuilds the server "web"', '"slow", with nothing lost', --no-rollback]
  hides: ['"kept"']
