# How to get a stack going again once its causes are mended. The first `when` that holds is used.
# doctor/diagnosis/recovery/closing_steps.py supplies `next`. To the text of a `stack update`, `cancel` or `delete`,
# doctor/diagnosis/recovery/retries.py adds what it will cost, so promise nothing about that here.
# `next.update` says what an update is for in this state, such as "Finish the update".

- when: {next.mended_in_place: true}
  fix:
    - when: {next.check_failed: true}
      text: Once all is well again, repeat the check, so that the stack no longer reads as failed.
      run: [openstack, stack, check, --wait, "{{ next.stack }}"]
      risk: changes

- when:
    next.refused: true
    next.may_have_begun: true
  fix:
    - text: Heat may have begun the work all the same, so look before you send the request again.
      run: [openstack, stack, list]
      risk: read-only

- when: {next.refused: true}
  fix:
    - text: Heat refused the request and changed nothing, so send it again once this is mended.
      risk: changes

- when: {next.status: DELETE_COMPLETE}
  fix: []

- when:
    any:
      - next.status: {in: [DELETE_FAILED, DELETE_IN_PROGRESS]}
      - {next.status: {present: false}, next.action: DELETE}
  fix:
    - text: Delete the stack again{{ next.once_mended }}.
      run: [openstack, stack, delete, --wait, "{{ next.stack }}"]
      risk: destructive

- when: {next.status: ROLLBACK_IN_PROGRESS}
  fix:
    - text: Heat is rolling the stack back. Watch it to its end, which brings the next steps.
      run: [stack-doctor, diagnose, "{{ next.stack }}", --follow]
      risk: read-only

- when: {next.status: {glob: "*_IN_PROGRESS"}, next.abandoned: false}
  fix:
    # In words only, or running the commands in order would mend the wait and then cancel it.
    - when: {next.has_remedy: true, next.status: {in: [CREATE_IN_PROGRESS, UPDATE_IN_PROGRESS]}}
      text: If the wait goes on all the same, stop it with `openstack stack cancel --no-rollback`. What is built stays.
      risk: changes
    - when: {next.status: UPDATE_IN_PROGRESS, next.has_remedy: false}
      text: To stop waiting, cancel the update, which rolls it back.
      run: [openstack, stack, cancel, --wait, "{{ next.stack }}"]
      risk: changes
    - when: {next.status: CREATE_IN_PROGRESS, next.has_remedy: false}
      text: To stop waiting, cancel the create, and then run stack-doctor again. What is built stays.
      run: [openstack, stack, cancel, --no-rollback, "{{ next.stack }}"]
      risk: changes
    - text: >-
        Or, as a last resort if a resource is still at work after that, delete the stack, which
        loses its data.
      risk: destructive

- when: {next.status: {in: [ROLLBACK_COMPLETE, ROLLBACK_FAILED]}}
  fix:
    - text: >-
        Send the template again, with the same environment files and parameters{{ next.once_mended }}.
        Heat dropped it in the rollback, so give your own file for TEMPLATE.
      run: [openstack, stack, update, --template, TEMPLATE, "{{ next.arguments }}", --wait, "{{ next.stack }}"]
      risk: changes

- when: {next.status: {glob: "*_COMPLETE"}, next.only_waits: true, next.abandoned: false}
  fix:
    - text: >-
        The stack itself is complete, so there is nothing to cancel. If the work never ends, an
        update of the stack takes it over once Heat has timed it out.
      risk: changes

- when: {next.status: SUSPEND_FAILED, next.lost_object: true}
  fix:
    - text: Heat will not update a stack after a suspend, so resume it. That fails again at what is gone.
      run: [openstack, stack, resume, "{{ next.stack }}"]
      risk: changes
    - text: When the resume has failed, update the stack.
      run: [openstack, stack, update, --existing, --wait, "{{ next.stack }}"]
      risk: changes
    - text: Run stack-doctor again, as a server that the resume did not reach is still suspended.
      risk: read-only

- when: {next.status: {in: [SUSPEND_FAILED, RESUME_FAILED]}, next.lost_object: false}
  fix:
    - text: "{{ stack.action | capitalize }} the stack again{{ next.once_mended }}."
      run: [openstack, stack, "{{ stack.action | lower }}", --wait, "{{ next.stack }}"]
      risk: changes

- when: {next.status: {in: [SNAPSHOT_FAILED, RESTORE_FAILED, ADOPT_FAILED]}}
  fix:
    - text: Repeat the {{ stack.action | lower }}{{ next.once_mended }}.
      risk: changes

- when: {next.template_to_edit: true}
  fix:
    - text: "{{ next.update }}, with your corrected file for TEMPLATE{{ next.once_mended }}."
      run: [openstack, stack, update, --existing, --template, TEMPLATE, "{{ next.arguments }}", --wait, "{{ next.stack }}"]
      risk: changes

- when: {next.legacy: true, next.status: {glob: "*_FAILED"}}
  fix:
    - text: >-
        {{ next.update }}{{ next.once_mended }}. This cloud's legacy engine wants its file again, for TEMPLATE.
      run: [openstack, stack, update, --existing, --template, TEMPLATE, "{{ next.arguments }}", --wait, "{{ next.stack }}"]
      risk: changes

- when: {next.parameters_to_edit: {present: true}}
  fix:
    - text: >-
        Correct the parameter {{ next.parameters_to_edit }}, which the value comes from, in your
        environment file or with --parameter.
      risk: changes
    - text: "{{ next.update }}, with that file for ENVIRONMENT{{ next.once_mended }}."
      run: [openstack, stack, update, --existing, --environment, ENVIRONMENT, "{{ next.arguments }}", --wait, "{{ next.stack }}"]
      risk: changes

- when: {next.stack: {present: true}}
  fix:
    - text: "{{ next.update }}{% if next.new_values %}, with {{ next.new_values }}{% endif %}{{ next.once_mended }}."
      run: [openstack, stack, update, --existing, "{{ next.arguments }}", --wait, "{{ next.stack }}"]
      risk: changes
