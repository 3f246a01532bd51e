"""A server as Nova shows it, and what its properties say of its volumes."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from doctor.hot.values import as_list, as_map, reveal
from doctor.model import Json
from doctor.model.cloud import CloudReader, Service, part_of
from doctor.model.errors import Missing

EMBEDS_FLAVOR = "2.47"
"""From this microversion on, Nova shows a server with its flavor's name and sizes."""
LISTS_EXTRA_SPECS = "2.61"
ATTACHES_WITH_FLAG = "2.79"
"""Only from this one on can a volume be attached later with delete_on_termination."""


def live_server(cloud: CloudReader, server_id: str) -> Json | None:
    """The server with its flavor's sizes and its volumes' flags, or None if it is gone."""
    path = f"/servers/{quote(server_id, safe='')}"
    try:
        return part_of(cloud.get(Service.NOVA, path, version=EMBEDS_FLAVOR), "server")
    except Missing:
        return None


def server_group(cloud: CloudReader, group_id: str) -> Json:
    return part_of(cloud.get(Service.NOVA, f"/os-server-groups/{group_id}"), "server_group")


def volumes_attached(server: Json | None) -> Sequence[Json]:
    """The `id` and `delete_on_termination` of each volume of a server that Nova showed."""
    return (server or {}).get("os-extended-volumes:volumes_attached") or ()


def mappings_of(properties: Any) -> list[Mapping[str, Any]]:
    """The block device mappings, of either version."""
    given = as_map(properties) or as_map(reveal(properties))
    new, old = (reveal(given.get(f"block_device_mapping{end}")) for end in ("_v2", ""))
    return list(map(as_map, as_list(new or old)))


def mapped_volumes(properties: Any) -> list[str]:
    """Each volume_id of the mappings that is known."""
    ids = (mapping.get("volume_id") for mapping in mappings_of(properties))
    return [each for each in ids if each and isinstance(each, str)]
