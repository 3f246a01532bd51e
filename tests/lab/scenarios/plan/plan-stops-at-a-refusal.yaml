about: A volume cannot shrink. Heat may fail there before it starts a change that is independent of it.
project: {}
template:
  resources:
    data: {type: OS::Cinder::Volume, properties: {size: 2}}
files:
  smaller.yaml:
    heat_template_version: 2021-04-16
    resources:
      first: {type: OS::Heat::Value, properties: {value: one}}
      data: {type: OS::Cinder::Volume, depends_on: first, properties: {size: 1}}
      aside: {type: OS::Heat::Value, properties: {value: two}}
expect:
  - run: plan {{ stack }} -t smaller.yaml
    verdict: failed
    json:
      sort_by(changes, &resource)[].[resource, action, certainty]:
        [[aside, create, may], [data, refuse, will], [first, create, will]]
    shows: ["the update fails at data, perhaps before it gets here"]
