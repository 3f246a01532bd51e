"""What the image needs, and the smallest flavor that has it."""

from dataclasses import dataclass, replace
from typing import Annotated

from doctor.openstack.projects import at_once
from doctor.openstack.running import list_flavors
from doctor.probes.compute._servers import (
    FLAVOR_KEYS,
    IMAGE_KEYS,
    bulk,
    disk_needed,
    find_flavor,
    find_image,
    first_value,
    is_on_offer,
    megabytes,
    size_in_words,
    suits,
)
from doctor.probes.context import ProbeContext
from doctor.probes.declaration import finds
from doctor.probes.heat._wanted import wanted_properties


@dataclass(frozen=True)
class ImageNeeds:
    image: Annotated[str, "The image's name"]
    needs: Annotated[str, "The disk and RAM that it needs, in words"]
    disk: Annotated[int, "The disk that it needs, in GB"]
    flavor: Annotated[str | None, "The name of the flavor that was asked for"] = None
    size: Annotated[str | None, "That flavor's size, in words"] = None
    best: Annotated[
        str | None, "The smallest flavor that suits, and is no smaller than that one"
    ] = None
    best_size: Annotated[str | None, "That flavor's size, in words"] = None


@finds("the image's needs, against the flavors", "Glance")
def probe(
    context: ProbeContext, image_name: str | None = None, flavor_name: str | None = None
) -> ImageNeeds | None:
    properties = wanted_properties(context)
    image_name = first_value(properties, IMAGE_KEYS) or image_name
    flavor_name = first_value(properties, FLAVOR_KEYS) or flavor_name
    image, flavor = at_once(
        context, lambda: find_image(context, image_name), lambda: find_flavor(context, flavor_name)
    )
    if image is None:
        return None
    needs = [f"{disk_needed(image)} GB disk"]
    needs += [f"{megabytes(image['min_ram'])} RAM"] if image.get("min_ram") else []
    known = ImageNeeds(image.get("name") or image["id"], " and ".join(needs), disk_needed(image))
    if flavor is None:
        return known
    enough = [
        other
        for other in list_flavors(context).items
        if is_on_offer(context, other)
        and suits(other, image, properties)
        and other["id"] != flavor["id"]
        and all(has >= had for has, had in zip(bulk(other), bulk(flavor), strict=True))
    ]
    # One with other extra specs, such as a GPU, is another kind of machine.
    best = min(
        enough,
        key=lambda other: (other.get("extra_specs") != flavor.get("extra_specs"), bulk(other)),
        default=None,
    )
    return replace(
        known,
        flavor=flavor["name"],
        size=size_in_words(flavor),
        best=best["name"] if best else None,
        best_size=size_in_words(best) if best else None,
    )
