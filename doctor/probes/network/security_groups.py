"""The security groups that the stack's project can use, against the one that it asked for."""

from dataclasses import replace

from doctor.hot.spelling import is_id
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.projects import at_once
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.network._neutron import is_foreign

_KEYS = ("security_group", "remote_group", "remote_group_id")
_FIELDS = {"fields": ["id", "name", "tenant_id", "shared"]}


@finds("the security groups that the stack can use", "Neutron")
def probe(context: ProbeContext, asked: str | None = None) -> Choices:
    asked, listing = at_once(
        context,
        lambda: asked or asked_for(context, *_KEYS),
        lambda: context.cloud.list(Service.NEUTRON, "/security-groups", "security_groups", _FIELDS),
    )

    def unusable(group: Json) -> str | None:
        if not is_foreign(context, group):
            return None
        if context.cloud.is_admin and not group.get("shared"):
            return "it belongs to another project"
        by_name = f"it is shared from another project, so only its id finds it: {group['id']}"
        return None if is_id(asked) else by_name

    # Every project has its `web` and `ssh`: that another has this name is no news to an admin.
    namesakes = [] if is_id(asked) or not context.cloud.is_admin else named(asked, listing.items)
    strangers = [group for group in namesakes if unusable(group) and not group.get("shared")]
    items = tuple(group for group in listing.items if group not in strangers)
    return choices(asked, replace(listing, items=items), unusable)
