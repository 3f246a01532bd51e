about: An update overfills a server group, and the retry would then meet the default volume type's quota.
project: {compute: {server_group_members: 2}, block-storage: {gigabytes___DEFAULT__: 3}}
template:
  parameters:
    count: {type: number, default: 2}
    size: {type: number, default: 2}
    policy: {type: string, default: soft-anti-affinity}
  resources:
    apart: {type: OS::Nova::ServerGroup, properties: {policies: [{get_param: policy}]}}
    data: {type: OS::Cinder::Volume, depends_on: workers, properties: {size: {get_param: size}}}
    workers:
      type: OS::Heat::ResourceGroup
      properties:
        count: {get_param: count}
        resource_def:
          type: OS::Nova::Server
          properties: {image: cirros, flavor: m1.tiny, networks: [{allocate_network: none}], scheduler_hints: {group: {get_resource: apart}}}
steps:
  - create
  - update: {parameters: {count: 3, size: 4}}
expect:
  verdict: failed
  findings:
    - {rule: quota-exceeded, resources: [workers.2]}
  shows: [--server-group-members 3, --volume-type __DEFAULT__ --gigabytes 4]
fix: healthy
