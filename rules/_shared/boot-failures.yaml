# What keeps a server from its boot script, or from Heat. guest-output.yaml recognises the signs.
causes:
  - id: kernel-panic
    when: {console.sign: panic}
    owner: project-owner
    summary:
      - "The kernel of {{ signaller.name }} panicked: {{ console.detail }}"
      - "The server's kernel panicked: {{ console.detail }}"
    fix:
      - text: >-
          Boot the same image by hand on the same flavor. If it panics there too, the image is
          broken or needs other hardware (hw_disk_bus, hw_firmware_type, more RAM): use another.
        risk: read-only
  - id: no-bootable-disk
    when: {console.sign: boot}
    owner: project-owner
    summary:
      - "{{ signaller.name }} found no disk that it could boot from"
      - The server found no disk that it could boot from
    fix:
      - text: >-
          Check that the image's disk_format is that of its file (a qcow2 uploaded as raw does not
          boot), that a UEFI image has hw_firmware_type=uefi, and that a boot volume was made from
          an image and has boot_index 0.
        run: [openstack, server, show, "{{ signaller.id }}", -c, image, -c, volumes_attached]
        risk: read-only
  - id: emergency-mode
    when: {console.sign: emergency}
    owner: template-author
    summary:
      - "{{ signaller.name }} stopped in emergency mode, as it could not mount {{ console.detail }}"
      - "The server stopped in emergency mode, as it could not mount {{ console.detail }}"
      - "{{ signaller.name }} stopped in emergency mode"
      - The server stopped in emergency mode
    fix:
      - text: >-
          Check the entries that the image or the user_data puts in /etc/fstab. Give a volume's the
          option `nofail`, as Heat may attach it after the server has booted, and under another name.
        risk: changes
  - id: no-dhcp
    when: {console.sign: dhcp}
    owner: cloud-operator
    summary:
      - "{{ signaller.name }} got no address from DHCP, so it has no network"
      - The server got no address from DHCP, so it has no network
    evidence:
      - {source: console log, text: "{{ console.line }}"}
      - when: {guest_network.has_dhcp: false}
        source: Neutron
        text: "subnet {{ guest_network.subnet }} has DHCP turned off"
    fix:
      - &turn_dhcp_on
        when: {guest_network.has_dhcp: false}
        text: Turn DHCP on, and set enable_dhcp in the template if the subnet is the stack's.
        run: [openstack, subnet, set, --dhcp, "{{ guest_network.subnet_id }}"]
        risk: changes
      - text: >-
          If DHCP is on, ask the operator to check its agent on that network. With
          `config_drive: true` a server needs neither DHCP nor the metadata service.
        reply: >-
          Set `config_drive: true` on the server, which then needs neither DHCP nor the metadata
          service. If DHCP is on already, tell us.
        risk: read-only
  - id: metadata-unreachable
    when: {console.sign: metadata}
    owner: cloud-operator
    summary:
      - "{{ signaller.name }} could not reach the metadata service, so it never got its user_data"
      - The server could not reach the metadata service, so it never got its user_data
    evidence:
      - {source: console log, text: "{{ console.line }}"}
      - when: {guest_network.has_dhcp: false}
        source: Neutron
        text: "subnet {{ guest_network.subnet }} has DHCP turned off"
      - when: {guest_network.has_router: false}
        source: Neutron
        text: "subnet {{ guest_network.subnet }} has no router, which on many clouds serves the metadata"
    fix:
      - *turn_dhcp_on
      - text: "Set `config_drive: true` on the server, so that it needs no metadata service."
        risk: changes
      - text: Or attach the subnet to a router, if it has none.
        risk: changes
      - text: Or, if it has one, ask the operator to check the metadata agent.
        reply: Or, if it has one, tell us.
        risk: changes
  - id: bad-cloud-config
    when: {console.sign: cloud-config}
    owner: template-author
    summary:
      - "cloud-init could not read the cloud-config of {{ signaller.name }}, and ran none of it"
      - cloud-init could not read the server's cloud-config, and ran none of it
    point_at: &script {in: script, property: "{{ script.property }}"}
    fix:
      - text: >-
          Correct the cloud-config{% if console.detail is defined %} at its {{ console.detail }}{% endif %}.
          A command that holds ": ", as Heat's curl_cli does, must be quoted or in a block (`- |`).
          `cloud-init schema --config-file FILE` checks it.
        risk: changes
  - id: user-data-not-run
    when: {console.sign: not-a-script}
    owner: template-author
    summary:
      - "cloud-init did not run the user_data of {{ signaller.name }}: it does not start with #! or #cloud-config"
      - "cloud-init did not run the user_data: it does not start with #! or #cloud-config"
    point_at: *script
    fix:
      - text: Make `#!/bin/sh` or `#cloud-config` its very first line, with nothing before it.
        risk: changes
  - id: signal-refused
    when: {console.sign: signal-refused}
    confidence: likely
    owner: template-author
    summary:
      - "{{ signaller.name }} was refused as unauthorised, and its last request is normally the signal"
      - The server was refused as unauthorised, and its last request is normally the signal
    point_at: *script
    fix:
      - text: >-
          Send the signal with the handle's curl_cli, unchanged. Its token expires, by default an
          hour after the handle was made: for a longer script use `signal_transport: CFN_SIGNAL`.
        risk: changes
  - id: signal-url-is-loopback
    when: {console.sign: loopback}
    confidence: likely
    owner: cloud-operator
    summary: "The signal went to {{ console.detail }}, which on a server is the server itself"
    fix:
      - text: >-
          Ask the operator to give Heat an endpoint that servers can reach: its catalog entry, or
          heat_waitcondition_server_url and heat_metadata_server_url in heat.conf.
        reply: false
        run: [openstack, catalog, show, orchestration]
        risk: read-only
  - id: signal-command-missing
    when: {console.sign: no-signal-command}
    owner: template-author
    summary: "The boot script signals with `{{ console.detail }}`, which is no command on the server"
    point_at: *script
    fix:
      - when: {console.detail: None}
        text: A handle's curl_cli is None unless its signal_transport is TOKEN_SIGNAL. Set that.
        risk: changes
      - when: {not: {console.detail: None}}
        text: Have str_replace put the handle's curl_cli in its place. That needs only curl.
        risk: changes
