about: >-
  People resized, rebuilt and renamed a server, stripped its security group, and grew and retyped
  volumes. A second server's resize waits to be confirmed, and a third, also resized, boots from a
  volume. One metadata value is hidden.
project: {}
secrets: [correct-horse-battery, tr0ub4dor-and-3]
template:
  parameters:
    flavor: {type: string, default: m1.tiny}
    unlock: {type: string, hidden: true}
  resources:
    firewall: {type: OS::Neutron::SecurityGroup}
    web:
      type: OS::Nova::Server
      properties:
        name: web
        image: cirros
        flavor: {get_param: flavor}
        networks: [{network: private}]
        security_groups: [{get_resource: firewall}]
        metadata: {role: web, weight: 3, tiers: [a, b], unlock: {get_param: unlock}}
    db:
      type: OS::Nova::Server
      properties: {image: cirros, flavor: m1.tiny, networks: [{network: private}], security_groups: [default]}
    queue:
      type: OS::Nova::Server
      properties:
        flavor: m1.tiny
        networks: [{network: private}]
        block_device_mapping_v2: [{image: cirros, volume_size: 1, delete_on_termination: true}]
    data: {type: OS::Cinder::Volume, properties: {size: 1}}
    logs: {type: OS::Cinder::Volume, properties: {size: 1, volume_type: __DEFAULT__}}
steps:
  - call: {request: POST block-storage /types, user: admin, body: {volume_type: {name: "fast-{{ project_id }}"}}, save: type, undo: "DELETE block-storage /types/{{ type }}"}
  - create: {parameters: {unlock: correct-horse-battery}}
  - remember: {web: "{{ id('web') }}", queue: "{{ id('queue') }}"}
  - call: {request: GET compute /flavors, save: small, pick: "flavors[?name=='m1.small'].id | [0]"}
  - call: {request: "GET image /images?name=debian-12", save: debian, pick: "images[0].id"}
  - call: {request: "POST compute /servers/{{ id('web') }}/action", body: {resize: {flavorRef: "{{ small }}"}}}
  - call: {request: "POST compute /servers/{{ id('db') }}/action", body: {resize: {flavorRef: "{{ small }}"}}}
  - call: {request: "POST compute /servers/{{ id('queue') }}/action", body: {resize: {flavorRef: "{{ small }}"}}}
  - call: {request: "POST block-storage /volumes/{{ id('data') }}/action", body: {os-extend: {new_size: 2}}}
  - call: {request: "POST block-storage /volumes/{{ id('logs') }}/action", body: {os-retype: {new_type: "{{ type }}"}}}
  - poll: {request: "GET compute /servers/{{ id('db') }}", until: "server.status == 'VERIFY_RESIZE'"}
  - poll: {request: "GET compute /servers/{{ id('web') }}", until: "server.status == 'VERIFY_RESIZE'"}
  - poll: {request: "GET compute /servers/{{ id('queue') }}", until: "server.status == 'VERIFY_RESIZE'"}
  - call: {request: "POST compute /servers/{{ id('queue') }}/action", body: {confirmResize: null}}
  - call: {request: "POST compute /servers/{{ id('web') }}/action", body: {confirmResize: null}}
  - poll: {request: "GET compute /servers/{{ id('web') }}", until: "server.status == 'ACTIVE'"}
  - call: {request: "POST compute /servers/{{ id('web') }}/action", body: {rebuild: {imageRef: "{{ debian }}", name: web-old}}}
  - poll: {request: "GET compute /servers/{{ id('web') }}", until: "server.status == 'ACTIVE'"}
  - call: {request: "POST compute /servers/{{ id('web') }}/metadata", body: {metadata: {role: cache, owner: ana, unlock: tr0ub4dor-and-3}}}
  - call: {request: "GET network /ports?device_id={{ id('web') }}", save: port, pick: "ports[0].id"}
  - call: {request: "PUT network /ports/{{ port }}", body: {port: {security_groups: []}}}
  - poll: {request: "GET block-storage /volumes/{{ id('logs') }}", until: "volume.status == 'available'"}
expect:
  verdict: degraded
  findings:
    - {rule: changed-out-of-band, cause: taken-away, resources: [web]}
    - {rule: changed-out-of-band, cause: resize-unconfirmed, severity: warning, resources: [db]}
  json:
    # The hidden value differs live, but a cassette has one word for both of its values.
    "sort(findings[].differences[] | [?property!='security_groups' && property!='volume_type' && expected!='unlock=******'].join(' ', [resource, property, expected || '-', actual]))":
      - data size 1 2
      - db flavor m1.tiny m1.small
      - queue flavor m1.tiny m1.small
      - web flavor m1.tiny m1.small
      - web image cirros debian-12
      - web metadata - owner=ana
      - web metadata role=web role=cache
      - web name web web-old
    "findings[].differences[] | [?property=='volume_type'].expected": [__DEFAULT__]
    "findings[].differences[] | [?resource=='web'].property | [1:3]": [image, flavor]
  shows: [A volume cannot shrink, "leave `flavor` in the template as it is", "leave `image` in the template as it is", by user, cannot be resized back, "server resize {{ queue }} --wait"]
  hides: ["server resize {{ web }}", "set `image` to", "set `flavor` to"]
fix: {ends: healthy, still_changed: [flavor, size, metadata]}
