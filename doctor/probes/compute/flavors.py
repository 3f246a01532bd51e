"""The flavors that the stack's project can use, against the one that it asked for."""

from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.projects import at_once
from doctor.openstack.running import list_flavors
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.compute._servers import FLAVOR_KEYS, is_on_offer
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@finds("the flavors that the stack can use", "Nova")
def probe(context: ProbeContext, asked: str | None = None) -> Choices:
    asked, listing = at_once(
        context, lambda: asked or asked_for(context, *FLAVOR_KEYS), lambda: list_flavors(context)
    )
    in_doubt = [
        flavor for flavor in named(asked, listing.items) if not is_on_offer(context, flavor)
    ]
    granted = [flavor["id"] for flavor in in_doubt if _is_granted(context, flavor)]

    def unusable(flavor: Json) -> str | None:
        if flavor.get("OS-FLV-DISABLED:disabled"):
            return "it is disabled"
        usable = is_on_offer(context, flavor) or flavor["id"] in granted
        return None if usable else "it is private, and not granted to this project"

    return choices(asked, listing, unusable)


def _is_granted(context: ProbeContext, flavor: Json) -> bool:
    if flavor.get("os-flavor-access:is_public", True):
        return True
    access = context.cloud.get(Service.NOVA, f"/flavors/{flavor['id']}/os-flavor-access")
    return any(grant["tenant_id"] == context.project_id for grant in access["flavor_access"])
