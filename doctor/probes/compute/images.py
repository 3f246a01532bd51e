"""The images that the stack's project can use, against the one that it asked for."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.hot.spelling import is_id
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.projects import at_once
from doctor.probes._choices import Choices, asked_for, choices, named
from doctor.probes.compute._servers import IMAGE_KEYS, find_image
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds

_PAGE = {"limit": 1000}  # Glance's default is 25.
_NOT_READY = {
    "deactivated": "it has been deactivated",
    "queued": "its data has never been uploaded (status queued)",
    "killed": "its upload failed (status killed)",
}


@dataclass(frozen=True)
class ImageChoices(Choices):
    name: Annotated[str | None, "That image's name"]


@finds("the images that the stack can use", "Glance")
def probe(context: ProbeContext, asked: str | None = None) -> ImageChoices:
    asked, listing = at_once(
        context,
        lambda: asked or asked_for(context, *IMAGE_KEYS),
        lambda: context.cloud.list(Service.GLANCE, "/images", "images", _PAGE),
    )
    found = named(asked, listing.items)
    if asked and not found:
        found = _unlisted(context, asked)
        listing = replace(listing, items=(*listing.items, *found))
    shared = [image["id"] for image in found if _is_shared_with_project(context, image)]

    def unusable(image: Json) -> str | None:
        if not _is_visible(context, image) and image["id"] not in shared:
            return "it belongs to another project, which has not shared it with this one"
        if image["status"] != "active":
            return _NOT_READY.get(image["status"], f"its status is {image['status']}")
        if image["id"] != asked and _answers_only_to_id(context, image):
            return f"it is not listed for this project, so only its id finds it: {image['id']}"
        return None

    name = found[0].get("name") if found else None
    return ImageChoices(**vars(choices(asked, listing, unusable)), name=name)


def _unlisted(context: ProbeContext, asked: str) -> list[Json]:
    if is_id(asked):
        image = find_image(context, asked)
        return [image] if image else []
    filters: tuple[Json, ...] = ({"os_hidden": "true"}, {"visibility": "community"})
    lists = context.cloud.each(
        lambda only: context.cloud.list(
            Service.GLANCE, "/images", "images", {"name": asked, **only}
        ),
        filters,
    )
    return named(asked, (image for listing in lists for image in listing.items))


def _answers_only_to_id(context: ProbeContext, image: Json) -> bool:
    others = image.get("visibility") == "community" and image.get("owner") != context.project_id
    return others or bool(image.get("os_hidden"))


def _is_visible(context: ProbeContext, image: Json) -> bool:
    """An admin's list holds every project's images."""
    is_open = image.get("visibility") in ("public", "community")
    return is_open or image.get("owner") == context.project_id or not context.cloud.is_admin


def _is_shared_with_project(context: ProbeContext, image: Json) -> bool:
    if _is_visible(context, image) or context.project_id == context.cloud.project_id:
        return True
    if image.get("visibility") != "shared":
        return False
    members = context.cloud.get(Service.GLANCE, f"/images/{image['id']}/members")["members"]
    return any(member["member_id"] == context.project_id for member in members)
