about: An update grows a group to five servers. The quota of instances is 2, and that of cores 4.
project: {compute: {instances: 2, cores: 4}}
template:
  parameters:
    count: {type: number, default: 2}
  resources:
    workers:
      type: OS::Heat::ResourceGroup
      properties: {count: {get_param: count}, resource_def: {type: worker.yaml}}
files:
  worker.yaml:
    resources:
      server:
        type: OS::Nova::Server
        properties: {image: cirros, flavor: m1.tiny, networks: [{network: private}]}
steps:
  - create
  - update: {parameters: {count: 5}}
  - wait: {resource: workers.2, status: CREATE_FAILED}
  - wait: {resource: workers.3, status: CREATE_FAILED}
  - wait: {resource: workers.4, status: CREATE_FAILED}
expect:
  verdict: failed
  findings:
    - {rule: quota-exceeded, cause: stack-exceeds-limit, resources: [workers.2.server, workers.3.server, workers.4.server]}
  shows: [--instances 5 --cores 5, would not make room]
fix: healthy
