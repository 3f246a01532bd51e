id: block-device-mapping-failed
title: Nova could not prepare the server's disks
match:
  - message:
      - 'Volume (?P<volume_id>\S+) did not finish being created even after we waited (?P<seconds>\d+) seconds(?:.*?its status is (?P<volume_status>\w+))?'
      - 'Block Device (?P<volume_id>\S+) is not bootable'
      - 'Block Device Mapping is Invalid: \w'
      - 'Ephemeral disks requested are larger than'
      - 'Swap drive requested is larger than'
      - 'Only volume-backed servers are allowed for flavors with zero disk'
  - message:
      - 'Block Device Mapping is Invalid'
      - 'Failure prepping block device'
    priority: 35
owner: template-author
causes:
  - include: logged-volume
  - include: no-backend
  - id: volume-failed
    when: {volume_status: error}
    owner: cloud-operator
    summary: Cinder could not make a volume that Nova asked for on the server's behalf
    fix:
      - when: {volume.message: {present: true}}
        text: "Try once more, then ask the operator to look for {{ volume.request_id }} in Cinder's logs."
        reply: Try once more, as below. If it fails the same way, wait, and tell us.
        risk: read-only
      - when: {any: [{stack.pasted: true}, {volume.message: {present: false}}]}
        text: Cinder's messages say why. Too large a volume, or too little space, is usual.
        reply: false
        run: &messages [openstack, --os-volume-api-version, "3.5", volume, message, list]
        risk: read-only
  - id: volume-too-slow
    when: {volume_status: {present: true}}
    owner: cloud-operator
    summary: "Nova gave up on the server's volume after {{ seconds }} seconds, while it was still {{ volume_status }}"
    fix:
      - text: >-
          Make the volume an OS::Cinder::Volume resource and boot from its volume_id, so that Heat
          waits for it. Or ask the operator to raise Nova's block_device_allocate_retries.
        reply: >-
          Make the volume an OS::Cinder::Volume resource and boot from its volume_id, so that Heat waits
          for it.
        risk: changes
  - id: not-bootable
    when: {message: {regex: 'is not bootable'}}
    summary:
      - "The volume {{ volume_id }} holds no system to boot"
      - The server has no image and no bootable volume
    point_at: &mapping {property: block_device_mapping_v2}
    fix:
      - text: Make the volume from an image, or give the server an image and the volume boot_index -1.
        risk: changes
  - id: zero-disk-flavor
    when: {message: {regex: flavors with zero disk}}
    summary: The flavor has no root disk, so the server must boot from a volume
    point_at: {property: flavor}
    fix:
      - text: Move the image into block_device_mapping_v2 with a volume_size, or choose a flavor with a disk.
        risk: changes
  - id: invalid-mapping
    when: {message: {regex: 'failed to get volume (?P<missing>[\w*-]+)'}}
    confidence: likely
    summary: The volume {{ missing }} does not exist, or this project cannot see it
    point_at: *mapping
    fix:
      - text: >-
          Name a volume that exists. If this one did, look in the stack's events for an earlier attempt
          at the server. With delete_on_termination, the volume is deleted when that fails.
        run: [openstack, volume, list]
        risk: read-only
  - id: invalid-mapping
    when: {message: {regex: ['Mapping is Invalid: (?P<why>\w.*?)(?: \(HTTP|, Code:|$)', '(?P<why>(?:Ephemeral disks|Swap drive).*?)(?:\.|$)']}}
    summary: "Nova refused the server's disks: {{ why }}"
    point_at: *mapping
    fix:
      - text: >-
          Correct the mapping. Exactly one device has boot_index 0, every volume, snapshot and image
          in it must exist, and swap and ephemeral disks must fit the flavor.
        risk: changes
  - id: host-failed
    when: {logs.lines: {regex: '(?:failed block device setup|Failure prepping block device): (?:\w+\.)*(?P<error_class>\w+)(?P<error>:.*|$)'}}
    owner: cloud-operator
    summary: "The compute host could not make or attach one of the server's volumes, with {{ error_class }}"
    fix:
      - {text: Mend what the log's line says., risk: changes, admin_only: true}
  - confidence: likely
    owner: cloud-operator
    summary: The compute host could not make or attach one of the server's volumes
    fix:
      - text: Look at Cinder's messages and the volume quota. If they show nothing, nova-compute's log has the reason.
        reply: Check that your volume quota has room. This shows what Cinder had to say.
        run: *messages
        risk: read-only
evidence:
  - source: Cinder
    text: "volume {{ volume.id }}: {{ volume.size }} GB, {{ volume.status }}"
  - source: Cinder
    text: "{{ volume.message }}"
explain: |
  Before a server boots, Nova makes and attaches the volumes in its block device mapping. It refuses a
  mapping that makes no sense, and waits only a few minutes for a new volume. A volume that Nova made
  is no resource of the stack, and may be left behind.
examples:
  - name: the image was still being copied
    given: 'Went to status ERROR due to "Message: Build of instance 5d0c aborted: Volume b71f did not finish being created even after we waited 191 seconds or 61 attempts. And its status is downloading., Code: 500"'
    expect: {cause: volume-too-slow, shows: "191"}
  - name: an empty volume
    given: "BadRequest: resources.web: Block Device b71f is not bootable. (HTTP 400)"
    expect: {cause: not-bootable}
  - name: a volume that is gone
    given: "BadRequest: resources.web: Block Device Mapping is Invalid: failed to get volume b71f. (HTTP 400)"
    expect: {cause: invalid-mapping, confidence: likely, shows: earlier attempt}
  - name: no reason given
    given: 'Went to status ERROR due to "Message: Build of instance 5d0c aborted: Failure prepping block device., Code: 500"'
    expect: {confidence: likely}
  - name: the volume quota
    given: "Build of instance 5d0c aborted: VolumeLimitExceeded: Maximum number of volumes allowed (10) exceeded for quota 'volumes'."
    expect: nothing
