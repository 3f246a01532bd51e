about: Someone disabled one port of a group, and a port that has a definition to itself.
template:
  resources:
    lone: &port {type: OS::Neutron::Port, properties: {network: private}}
    nics: {type: OS::Heat::ResourceGroup, properties: {count: 2, resource_def: *port}}
steps:
  - create
  - call: {request: "PUT network /ports/{{ id('nics.1') }}", body: {port: {admin_state_up: false}}}
  - call: {request: "PUT network /ports/{{ id('lone') }}", body: {port: {admin_state_up: false}}}
expect:
  verdict: degraded
  findings: [{rule: changed-out-of-band, resources: [lone, nics.1]}]
  json:
    "findings[0].fixes[?contains(text, 'edit the template')].[contains(text, 'nics.1'), contains(text, 'share that definition')]":
      [[false, false], [true, true]]
fix: healthy
