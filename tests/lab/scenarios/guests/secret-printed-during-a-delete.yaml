about: A deployment that runs on delete prints a hidden input, after Heat has emptied the template.
template:
  parameters: {licence: {type: string, hidden: true}}
  resources:
    web:
      type: OS::Nova::Server
      properties:
        image: cirros
        flavor: m1.tiny
        networks: [{network: private}]
        user_data_format: SOFTWARE_CONFIG
        software_config_transport: POLL_SERVER_HEAT
    config:
      type: OS::Heat::SoftwareConfig
      properties: {group: script, config: ./deregister.sh, inputs: [{name: code}]}
    deregister:
      type: OS::Heat::SoftwareDeployment
      properties:
        actions: [DELETE]
        config: {get_resource: config}
        server: {get_resource: web}
        signal_transport: HEAT_SIGNAL
        input_values: {code: {get_param: licence}}
steps:
  - create: {parameters: {licence: &licence Cv9tDelta46}}
  - remember: {web: "{{ id('web') }}"}
  # Each delete waits for the script again, until the server is gone.
  - call: {request: "GET compute /servers/{{ web }}", undo: "DELETE compute /servers/{{ web }}"}
  - delete: {until: null}
  - poll:
      request: "GET orchestration /software_deployments?server_id={{ web }}"
      until: "length(software_deployments) > `0`"
  - signal:
      resource: deregister
      body: {deploy_stderr: "ERROR: Cv9tDelta46 has expired", deploy_status_code: 1}
  - wait: {status: DELETE_FAILED}
secrets: [*licence]
expect:
  verdict: failed
  findings: [{rule: software-deployment-failed, resources: [deregister]}]
  shows: [Some words are withheld, Heat takes no update now]
  hides: [The next update]
