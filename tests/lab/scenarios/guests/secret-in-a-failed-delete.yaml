about: >-
  A delete empties the stored template, so nothing says any more where a hidden parameter went. It
  names a server that is locked, and a key pair that waits its turn.
project: {}
secrets: [walrus-in-a-teapot, Kq4otter77]
template:
  parameters:
    label: {type: string, hidden: true}
    key_name: {type: string, hidden: true}
  resources:
    key:
      type: OS::Nova::KeyPair
      properties:
        name: {get_param: key_name}
        public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f
    server:
      type: OS::Nova::Server
      properties:
        name: {get_param: label}
        key_name: {get_resource: key}
        flavor: m1.tiny
        image: cirros
        networks: [{network: private}]
steps:
  - create: {parameters: {label: walrus-in-a-teapot, key_name: Kq4otter77}}
  - remember: {server: "{{ id('server') }}"}
  - call:
      request: "POST compute /servers/{{ server }}/action"
      body: {lock: null}
      undo: {request: "POST compute /servers/{{ server }}/action", body: {unlock: null}}
  - delete
expect:
  verdict: failed
  findings: [{rule: server-state-conflict, resources: [server], confidence: confirmed}]
  shows: ["openstack server unlock {{ server }}"]
fix: {ends: deleted}
