about: An update adds a port that asks for the address of the subnet's router.
project: {}
template:
  resources: &base
    net: {type: OS::Neutron::Net}
    subnet:
      type: OS::Neutron::Subnet
      properties: {network: {get_resource: net}, cidr: 192.0.2.0/24}
    router:
      type: OS::Neutron::Router
      properties: {external_gateway_info: {network: public}}
    uplink:
      type: OS::Neutron::RouterInterface
      properties: {router: {get_resource: router}, subnet: {get_resource: subnet}}
files:
  more.yaml:
    parameters:
      web_address: {type: string, default: 192.0.2.1}
    resources:
      <<: *base
      web:
        type: OS::Neutron::Port
        properties: {network: {get_resource: net}, fixed_ips: [{ip_address: {get_param: web_address}}]}
steps:
  - create
  - update: more.yaml
expect:
  verdict: failed
  findings:
    - {rule: ip-address-in-use, cause: infrastructure-port, confidence: confirmed, resources: [web]}
  shows: [router, Leave that port alone]
  hides: [port delete]
fix: healthy
