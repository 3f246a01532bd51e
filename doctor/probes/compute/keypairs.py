"""The caller's own key pairs, against the one that the stack asked for."""

from dataclasses import replace

from doctor.model.cloud import Service
from doctor.model.errors import Unreadable
from doctor.openstack.projects import at_once, is_foreign
from doctor.probes._choices import Choices, asked_for, choices
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@finds("the key pairs that the stack can use", "Nova")
def probe(context: ProbeContext, asked: str | None = None) -> Choices:
    if is_foreign(context):
        raise Unreadable("key pairs belong to a user, and yours say nothing about this project's")
    asked, listing = at_once(
        context,
        lambda: asked or asked_for(context, "key_name", "KeyName"),
        lambda: context.cloud.list(Service.NOVA, "/os-keypairs", "keypairs"),
    )
    return choices(asked, replace(listing, items=tuple(row["keypair"] for row in listing.items)))
