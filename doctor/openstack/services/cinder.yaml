root: /v3
microversion_name: volume
limits:
  volumes: [maxTotalVolumes, totalVolumesUsed]
  gigabytes: [maxTotalVolumeGigabytes, totalGigabytesUsed]
quota_options:
  volumes: volumes
  gigabytes: gigabytes
  snapshots: snapshots
  backups: backups
  backup_gigabytes: backup-gigabytes
  per_volume_gigabytes: per-volume-gigabytes
objects:
  volume:
    made_by: [OS::Cinder::Volume, AWS::EC2::Volume]
    path: /volumes
    list_path: /volumes/detail
    inventoried: true
    broken: [error, deleting]
    quotas: [volumes, gigabytes]
    marks: [cinder.volume]
    only_ids:
      - OS::Cinder::VolumeAttachment.volume_id
      - OS::Nova::Server.block_device_mapping.volume_id
      - OS::Nova::Server.block_device_mapping_v2.volume_id
  volume snapshot:
    path: /snapshots
    key: snapshot
    marks: [cinder.snapshot]
  volume type:
    made_by: [OS::Cinder::VolumeType]
    path: /types
    marks: [cinder.vtype, volume_type]
    missing_rule: volume-type-not-found
---
OS::Cinder::Volume:
  cannot_be_deleted_while: &in_use
    - {kind: server, listed_in: attachments.server_id, sort: servers}
    - {kind: volume snapshot, filter: volume_id, sort: snapshots}
    - &busy
      kind: volume
      whose: {status: [awaiting-transfer, maintenance, error_deleting, error_backing-up]}
      why: which is {status}
      sort: busy
    - <<: *busy
      whose:
        status: [creating, downloading, uploading, backing-up, restoring-backup, retyping, extending,
                 reserved, attaching, detaching]
      doubt: that may be over by then
  compared:
    size:
      live: size
      form: size
      # PowerFlex does.
      rounded_to: 8
      ignored_with: backup_id
      change: has been extended
      caution: A volume cannot shrink, so it cannot be put back.
      on_update: An update to any size below the live one fails, and any with --converge may.
    volume_type:
      live: volume_type
      names: volume type
      ignored_with: backup_id
      change: has been given another type
      put_back: ["volume set {id} --migration-policy on-demand"]
      each: ["--type {value}"]
      caution: Cinder may have to copy the data to another back end.
      can_be_matched: false
      on_edit: An update to the live type fails, as Cinder refuses to retype a volume to the same one.
  demands:
    - {exclusive: [snapshot_id, source_volid, image], unless: [backup_id]}
    - one_of: [size, snapshot_id, source_volid, backup_id]
  observed: [size, name, description, metadata]
  unsettled: [read_only, volume_type]
  survives_failure: true
  never_shrinks: size
  remarks:
    - changed: size
      why: Cinder is asked to extend it (an older Heat, such as Wallaby's, first detaches it)
  advice:
    image: &beside To keep the data, leave this volume as it is and add the new one under another name.
    snapshot_id: *beside
    source_volid: *beside
    availability_zone: *beside
  follows:
    display_name: [name]
    display_description: [description]
    metadata_values: [metadata, read_only]
    created_at: []
    bootable: []
  harms:
    - {of: [replace, delete], kind: data, text: the data is lost}
    - {of: [update], changed: backup_id, kind: data, text: a backup is restored over the data}
    - of: [update]
      changed: read_only
      kind: outage
      certainty: may
      text: the volume is detached for the change

AWS::EC2::Volume:
  cannot_be_deleted_while: *in_use
  harms:
    - {of: [replace, delete], kind: data, text: the data is lost}
OS::Cinder::VolumeAttachment:
  cannot_be_deleted_while:
    - kind: server
      listed_in: attachments.server_id
      whose: {locked: [true]}
      why: which is locked, so that Heat tries to detach the volume until the stack times out
      sort: locked
    - kind: server
      listed_in: attachments.server_id
      whose: {status: [SUSPENDED, ERROR, RESCUE]}
      why: whose state is {status}, so that Heat tries to detach the volume until the stack times out
      sort: halted
  has_object: false
  reference: volume_id
  harms:
    - {of: [update, replace], kind: outage, text: the volume is detached before the new attachment is made}
    - {of: [delete], kind: outage, text: the volume is detached}
OS::Cinder::VolumeType:
  demands:
    - {when: {is_public: [true, null]}, forbids: [projects]}
OS::Cinder::Quota:
  demands:
    - one_of: [gigabytes, volumes, backups, backup_gigabytes, snapshots]
