about: A volume was extended and a server resized by hand. An update to both fails at the volume first.
template:
  parameters:
    size: {type: number, default: 1}
    flavor: {type: string, default: m1.tiny}
  resources:
    data: {type: OS::Cinder::Volume, properties: {size: {get_param: size}}}
    web:
      type: OS::Nova::Server
      depends_on: data
      properties: {image: cirros, flavor: {get_param: flavor}, networks: [{allocate_network: none}]}
steps:
  - create
  - call: {request: GET compute /flavors, save: small, pick: "flavors[?name=='m1.small'].id | [0]"}
  - call: {request: "POST compute /servers/{{ id('web') }}/action", body: {resize: {flavorRef: "{{ small }}"}}}
  - call: {request: "POST block-storage /volumes/{{ id('data') }}/action", body: {os-extend: {new_size: 4}}}
  - poll: {request: "GET compute /servers/{{ id('web') }}", until: "server.status == 'VERIFY_RESIZE'"}
  - call: {request: "POST compute /servers/{{ id('web') }}/action", body: {confirmResize: null}}
  - poll: {request: "GET compute /servers/{{ id('web') }}", until: "server.status == 'ACTIVE'"}
  - poll: {request: "GET block-storage /volumes/{{ id('data') }}", until: "volume.size == `4`"}
  - update: {parameters: {size: 2, flavor: m1.small}}
expect:
  - verdict: failed
    findings: [{rule: immutable-change, resources: [data]}]
    shows: ['Mend "web" too, or the update below fails there. Keep flavor at its earlier value', --parameter size=4]
