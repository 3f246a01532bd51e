"""The server of an incident, and the flavor and image that it asked for."""

from dataclasses import dataclass
from urllib.parse import quote

from doctor.hot.spelling import is_id
from doctor.model import Json
from doctor.model.cloud import Listing, Service
from doctor.model.errors import Missing
from doctor.model.words import plural
from doctor.openstack.catalogue import SERVER
from doctor.openstack.projects import first_page, is_foreign
from doctor.openstack.running import list_flavors
from doctor.openstack.servers import EMBEDS_FLAVOR, LISTS_EXTRA_SPECS, server_group
from doctor.probes._choices import named, values_under
from doctor.probes.context import ProbeContext

KEEPS_ACTIONS_OF_DELETED_SERVERS = "2.21"
SHOWS_STEPS_TO_MEMBERS = "2.51"
SERVER_KEYS = ("instance_uuid", "InstanceId", "server", "server_id")
FLAVOR_KEYS = ("flavor", "InstanceType")
IMAGE_KEYS = ("image", "image_id", "imageRef", "ImageId")
ZONE_KEYS = ("availability_zone", "AvailabilityZone")


def is_server(context: ProbeContext) -> bool:
    return context.incident.type in (*SERVER.types, "OS::Heat::ScaledResource")


def server_in_trouble(context: ProbeContext, captured: str | None = None) -> str | None:
    """The server's id. Until Nova has accepted a server, its events hold a made-up name."""
    candidates = [captured, is_server(context) and context.incident.physical_id]
    found = next(filter(is_id, candidates), None)
    if not found and not is_server(context):
        found = next(filter(is_id, values_under(context.properties(), SERVER_KEYS)), None)
    return str(found) if found else None


def project_servers(context: ProbeContext) -> Listing:
    return first_page(context, Service.NOVA, "/servers/detail", "servers", EMBEDS_FLAVOR)


@dataclass(frozen=True)
class StrictGroup:
    name: str | None = None
    policy: str | None = None
    hosts: int | None = None
    is_gone: bool | None = None


def strict_group(context: ProbeContext, properties: Json) -> StrictGroup:
    """The server's group, if its policy can refuse a host: it is strict, with placed members."""
    group_id = (properties.get("scheduler_hints") or {}).get("group")
    if not is_id(group_id):
        return StrictGroup()
    try:
        group = server_group(context.cloud, str(group_id))
    except Missing:
        return StrictGroup(is_gone=True)
    policy = group.get("policy") or group["policies"][0]
    members = [each for each in project_servers(context).items if each["id"] in group["members"]]
    hosts = {server["hostId"] for server in members if server.get("hostId")}
    if policy.startswith("soft-") or not hosts:
        return StrictGroup()
    return StrictGroup(group["name"], policy, len(hosts))


def first_value(properties: Json, keys: tuple[str, ...]) -> str | None:
    return next(values_under(properties, keys), None)


def is_on_offer(context: ProbeContext, flavor: Json) -> bool:
    """An admin also sees flavors that are disabled, or private to other projects."""
    public = flavor.get("os-flavor-access:is_public", True)
    return not flavor.get("OS-FLV-DISABLED:disabled") and (public or not is_foreign(context))


def find_flavor(context: ProbeContext, asked: str | None) -> Json | None:
    """A flavor that has been withdrawn from the list may still answer to its id."""
    if not asked:
        return None
    if found := named(asked, list_flavors(context).items):
        return found[0]
    try:
        path = f"/flavors/{quote(asked, safe='')}"
        return dict(context.cloud.get(Service.NOVA, path, version=LISTS_EXTRA_SPECS)["flavor"])
    except Missing:
        return None


def find_image(context: ProbeContext, asked: str | None) -> Json | None:
    """The image with this id or name, or None unless there is exactly one."""
    if not asked:
        return None
    if is_id(asked):
        try:
            return context.cloud.get(Service.GLANCE, f"/images/{asked}")
        except Missing:
            return None
    found = context.cloud.list(Service.GLANCE, "/images", "images", {"name": asked}).items
    return found[0] if len(found) == 1 else None


def disk_needed(image: Json) -> int:
    """The GB of disk that it needs. The image must fit the disk whatever its min_disk says."""
    size = image.get("virtual_size") or image.get("size") or 0
    return int(max(image.get("min_disk") or 0, -(-size // 2**30)))


def boots_from_volume(properties: Json) -> bool:
    mapped = properties.get("block_device_mapping_v2") or properties.get("block_device_mapping")
    return bool(mapped) and not properties.get("image")


def suits(flavor: Json, image: Json, properties: Json) -> bool:
    has_disk = boots_from_volume(properties) or flavor["disk"] >= max(disk_needed(image), 1)
    return bool(has_disk and flavor["ram"] >= (image.get("min_ram") or 0))


def bulk(flavor: Json) -> tuple[int, int, int]:
    return flavor["ram"], flavor["vcpus"], flavor["disk"]


def megabytes(amount: int) -> str:
    return f"{amount} MB" if amount < 1024 else f"{round(amount / 1024, 1):g} GB"


def size_in_words(flavor: Json) -> str:
    cpus = plural(flavor["vcpus"], "vCPU")
    return f"{cpus}, {megabytes(flavor['ram'])} RAM, {flavor['disk']} GB disk"
