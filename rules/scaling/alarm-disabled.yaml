id: alarm-disabled
title: An alarm of the stack is disabled
match: {kind: vanished, state: {scaling: disabled}}
owner: project-owner
severity: warning
recovery: none
subject: "{{ resource.path }}"
causes:
  - id: by-template
    when: {state.by_template: true}
    severity: info
    owner: template-author
    summary: The alarm "{{ resource.path }}" never fires, as the template disables it
  - summary:
      - The alarm "{{ resource.path }}" is disabled in Aodh, so it never fires
      - An alarm is disabled in Aodh, so it never fires
    evidence:
      - {source: Aodh, text: "alarm {{ resource.id }} is not enabled"}
    fix:
      - text: If it should be on, enable it. It may then scale a group at once.
        run: [openstack, alarm, update, --enabled, "True", "{{ resource.id }}", -c, enabled]
        risk: changes
explain: |
  Aodh does not evaluate a disabled alarm, and Heat does not notice. An update of the stack enables
  it again only if it changes the alarm's properties. Without `-c`, the client prints the alarm's
  actions, and anyone who has a signed URL from among them can scale the group.
examples:
  - name: by hand
    given: {kind: vanished, state: {scaling: disabled}}
    expect: {shows: alarm update --enabled True}
  - name: by the template
    given: {kind: vanished, state: {scaling: disabled, by_template: true}}
    expect: {cause: by-template}
  - name: it has no data
    given: {kind: vanished, state: {scaling: no-data}}
    expect: nothing
