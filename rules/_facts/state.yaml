what: what statuses and times show about the incident
source: Heat
given: true
fields:
  cut_off_by: timeout or cancel, for a resource that was working when its stack was stopped
  waited_seconds: How long it has been working, or had been when it was cut off
  overdue: Whether a wait has lasted longer than the threshold for its type, or an alarm's lack of data has
  hook: The hook that it is paused on, such as pre-create
  seconds_left: How long until the stack's timeout, negative once that has passed; or until a cooldown ends
  abandoned: Whether the stack is so far past its timeout that no engine can be working on it
  idle: Whether the stack is in progress though none of its resources is
  object: The kind of object that has drifted, such as server, volume or floating IP
  drift: deleted, error, detached, changed, stopped, undersized, pending, unwell, or needed by a group and not to be had
  size: The size in GB of an undersized volume
  size_asked: The size in GB that the stack's last update asked of it
  object_name: The object's own name
  object_user: For a key pair that a group needs, the user who lacks it
  unusable: Why a group cannot use an object that it needs, if that exists
  file: The nested template that names what a group needs
  template_path: The key that names what a group needs
  object_status: The status that its own service gives
  object_health: For an unwell object, what its service says of how it works
  parent: For an unwell object, the id of the one that it is a part of
  scaling_groups: The paths of the scaling groups that depend on a deleted object, or on `replaced`
  replaced: The path of a resource whose former object a member of a scaling group still names
  went_with_it: For a deleted object, the paths of its parts that are gone too
  object_fault: The fault that its own service gives
  holder: For a detached object, the id of what the stack attached it to
  holder_label: That id, with its resource's path if the stack made it
  object_id: The id of the object that has drifted, or that is being worked on
  hidden_by_root: Whether it failed in a child stack while the root stayed complete
  marked: Whether someone marked the resource unhealthy, as against a stack check failing it
  replacing: Whether the server or volume that failed to build is to replace one that still exists
  retrying: Whether Heat is trying the resource again
  nested: Whether the resource that the message is about is known to hold a nested template
  empty_group: Whether the group that the message or alarm is about is known to have no members
  engine_restarted: Whether every running heat-engine started after the work began
  held_by: For a detached object, what it is attached to now
  outside: Whether the deleted object was only used by the stack, and not made by it
  service: The service that the object belongs to, such as Nova
  lost: The path of a resource of the stack whose object the message says is missing
  lost_name: What `stack resource mark unhealthy` finds that resource by
  lost_stack_id: The id of that stack
  lost_is_marked: Whether a stack check has already marked that resource
  gone_with_attempt: The id of a volume that a server had in an attempt that failed, and that Heat's next attempt missed
  engine_changed: Whether some heat-engine has started or stopped since the work began
  property: The property that was changed, by its name in the template
  expected: Its wanted value, as text
  actual: Its live value, as text
  how: What was done to the object, such as "has been disabled"
  is_loss: Whether the change took away something that the template provides
  is_part: Whether the changed object is one that the resource only adds to, as a route does to a router
  made_in_update: Whether the stack's last update made the object that has drifted
  may_be_elsewhere: Whether that update may have made the missing object in a project that the caller cannot see
  is_final: Whether the service would refuse to put it back, though it does so for other objects
  is_hidden: Whether the commands that would put it back are left out, as they need a hidden value
  commands: The arguments of each `openstack` command that puts it back, or that makes room for a group's step
  destroys: Whether those commands lose data
  caution: What to know before putting it back, or why that cannot be done
  edit: The edit that makes the template match
  on_edit: What to know before that edit
  can_be_matched: False if the update with that edit would fail, or would undo what is to be kept
  is_shared: Whether other resources have the same definition, so that the edit changes them too
  on_update: What updates do about the change
  changed_at: When it was changed, or without `changed_by`, when the object last was
  changed_object: What `changed_at` is about, such as "the port of web"
  changed_by: The id of the user who changed it
  after_failure: Whether an update of the resource has failed, and may have left the change behind
  rule_id: The id of a security group rule that was added
  unconfirmed: Whether the server waits for a resize to be confirmed
  scaling: >-
    What stops scaling. Of a group: at-limit, cooling, marked, overlooked or out-of-quota. Of a policy:
    stray-policy or refused. Of an alarm: disabled, dropped, without-login, no-data or unanswered
  members: How many members the group has
  max_size: The most that it may have
  is_fixed: Whether that is also the least
  next_size: How many it would have after the policy's next step
  until: When the group's cooldown ends, or ended
  shortages: Each `quota` that the step would exceed, with its `limit`, and what is `used` and `needed`
  group: The path of the scaling group that the alarm or policy is for
  not_a_group: The path of what a policy names in place of a scaling group
  policy: The path of the policy, or of each that an alarm cannot signal
  alarm: The path of an alarm that fires, and asks the group to grow
  by_template: Whether the template disables the alarm
  state_since: When the alarm came into its state
  metric: The metric of an alarm that has no data
  misses_servers: Whether its query asks for a server_group that no server of the stack has
  has_hours: Whether the alarm has time constraints
  repeats: Whether it signals again for as long as it fires
  signal_at: When the policy last resized its group, or refused a signal
  was_answered: Whether that was since the alarm began to fire
  was_cooling: Whether the group's cooldown ended after the alarm began to fire
