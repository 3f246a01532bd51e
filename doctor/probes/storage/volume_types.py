"""The volume types that the stack's project can use, against the one that it asked for."""

from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.projects import at_once, is_foreign
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds


@finds("the volume types that the stack can use", "Cinder")
def probe(context: ProbeContext, asked: str | None = None) -> Choices:
    query = {"is_public": "None"} if context.cloud.is_admin else None
    asked, listing = at_once(
        context,
        lambda: asked or asked_for(context, "volume_type"),
        lambda: context.cloud.list(Service.CINDER, "/types", "volume_types", query),
    )

    def is_open(kind: Json) -> bool:
        return bool(kind.get("is_public", True)) or not is_foreign(context)

    private = [kind["id"] for kind in named(asked, listing.items) if not is_open(kind)]
    granted = [type_id for type_id in private if _is_granted(context, type_id)]

    def unusable(kind: Json) -> str | None:
        usable = is_open(kind) or kind["id"] in granted
        return None if usable else "it is private, and not granted to this project"

    return choices(asked, listing, unusable)


def _is_granted(context: ProbeContext, type_id: str) -> bool:
    access = context.cloud.get(Service.CINDER, f"/types/{type_id}/os-volume-type-access")
    return any(grant["project_id"] == context.project_id for grant in access["volume_type_access"])
