"""Works out what a stack joined to what, where its objects suggest that something has come apart.

That costs requests, so we do it only for the resources that the inventory puts in doubt.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from doctor.cloud.collect.as_built import AsBuilt, known
from doctor.cloud.http.reader import Cloud
from doctor.hot.values import Unknown, as_list, as_map, reveal
from doctor.model import Json
from doctor.model.cloud import UUID, Service
from doctor.model.errors import Missing, OutOfSight, Unreadable
from doctor.model.snapshot import Attachment, Inventory
from doctor.openstack.catalogue import (
    ASSOCIATION_TYPE,
    FLOATING_IP,
    NETWORK,
    PORT,
    ROUTER,
    ROUTER_INTERFACE,
    ROUTER_INTERFACE_TYPE,
    SERVER,
    SERVER_PORT,
    SUBNET,
    VOLUME,
    VOLUME_ATTACHMENT_TYPES,
    ObjectKind,
)
from doctor.openstack.rows import Row
from doctor.openstack.servers import volumes_attached
from doctor.openstack.templates import Wanted


def attached_volumes(rows: Sequence[Row]) -> list[Row]:
    """An attachment's physical id is its volume's, which may belong to no stack."""
    plain = (row for row in rows if not row.resource.child_id)
    return [row for row in plain if row.type in VOLUME_ATTACHMENT_TYPES and UUID.fullmatch(row.id)]


def router_interfaces(rows: Sequence[Row]) -> Iterator[Attachment]:
    """An interface's physical id says it all: `router:subnet_id=subnet`."""
    for row in rows:
        if row.type == ROUTER_INTERFACE_TYPE and len(ids := UUID.findall(row.id)) == 2:
            yield Attachment(row.path, ROUTER_INTERFACE, ids[1], ids[0])


def ports_wanted(wanted: Wanted, server: Row) -> int:
    """One for each entry under `networks`."""
    nics = reveal(wanted.properties(server).get("networks"))
    if isinstance(nics, Unknown):
        raise OutOfSight(nics.why)
    return len(as_list(nics))


def in_doubt(rows: Sequence[Row], inventory: Inventory, ports: Mapping[str, int]) -> list[Row]:
    """The resources that may have come apart. `ports` counts each server's ports, by path."""
    needs: dict[tuple[str | None, str], list[Row]] = {}
    for row in rows:
        for user in row.resource.required_by:
            needs.setdefault((row.stack.id, user), []).append(row)

    def holders(kind: ObjectKind, object_id: str) -> tuple[str, ...] | None:
        found = inventory[kind.name].objects.get(object_id) if kind.name in inventory else None
        return found.attached_to if found else None

    def is_loose(kind: ObjectKind, object_id: str, expected: Sequence[Row]) -> bool:
        held = holders(kind, object_id)
        elsewhere = expected and not any(row.id in (held or ()) for row in expected)
        return held is not None and (not held or bool(elsewhere))

    def doubtful(row: Row) -> bool:
        def needed(kind: ObjectKind) -> list[Row]:
            return [r for r in needs.get((row.stack.id, row.resource.name), ()) if r.kind is kind]

        if row.type in VOLUME_ATTACHMENT_TYPES:
            return is_loose(VOLUME, row.id, needed(SERVER))
        if row.kind is FLOATING_IP:
            return is_loose(FLOATING_IP, row.id, needed(PORT))
        if row.kind is ROUTER:
            return is_loose(ROUTER, row.id, ())
        if row.type == ASSOCIATION_TYPE:
            addresses = needed(FLOATING_IP)
            return not addresses or any(
                is_loose(FLOATING_IP, a.id, needed(PORT)) for a in addresses
            )
        if row.kind is not SERVER:
            return False
        by_nova, by_neutron = holders(SERVER, row.id), _networks_of(row, inventory)
        if by_nova is None:
            return False
        fewest = max(1, len(by_nova), len(needed(NETWORK)), ports.get(row.path, 0))
        return (by_neutron is not None and len(by_neutron) < fewest) or any(
            is_loose(kind, part.id, [row]) for kind in (VOLUME, PORT) for part in needed(kind)
        )

    return list(filter(doubtful, rows))


def intended(built: AsBuilt, row: Row, inventory: Inventory) -> list[Attachment]:
    """Raises Unreadable if Heat no longer says."""
    cloud, properties = built.cloud.in_region(row.stack.region), built.properties(row)
    if row.kind is ROUTER:
        network = known(as_map(known(properties.get("external_gateway_info"))).get("network"))
        ids = [_network_id(cloud, NETWORK, str(network))] if network else []
        return [Attachment(row.path, ROUTER.name, row.id, each) for each in ids]
    pairs = (*_pairs(row, properties), *_left(cloud, row, properties, inventory))
    return [
        Attachment(row.path, kind.name, str(object_id), str(holder))
        for kind, object_id, holder in pairs
        if UUID.fullmatch(str(known(object_id))) and UUID.fullmatch(str(known(holder)))
    ]


def is_kept_for_server(cloud: Cloud, attachment: Attachment, inventory: Inventory) -> bool:
    """Cinder lists no attachment while a server is shelved or on its way, but Nova does."""
    volumes = inventory.get(VOLUME.name) if attachment.kind == VOLUME.name else None
    volume = volumes.objects.get(attachment.object_id) if volumes else None
    if not volume or volume.status == "available" or attachment.holder_id in volume.attached_to:
        return False
    try:
        server = cloud.get(Service.NOVA, f"{SERVER.path}/{attachment.holder_id}").get("server", {})
    except Missing:
        return False
    return any(each.get("id") == volume.id for each in volumes_attached(server))


def is_out_of_sight(cloud: Cloud, interface: Attachment, inventory: Inventory) -> bool:
    """Neutron shows a router's port only to the projects of the router and of the network."""
    ports = inventory[ROUTER_INTERFACE]
    found = ports.objects.get(interface.object_id)
    if cloud.is_admin or not ports.whole or (found and interface.holder_id in found.attached_to):
        return False

    def shown(kind: ObjectKind, object_id: str) -> Json:
        try:
            return as_map(cloud.get(Service.NEUTRON, f"{kind.path}/{object_id}").get(kind.key))
        except Missing:
            return {}

    def is_ours(thing: Json) -> bool:
        return cloud.project_id in (thing.get("project_id"), thing.get("tenant_id"))

    gone = {each for held in inventory.values() for each in held.gone}
    if gone & {interface.holder_id, interface.object_id}:
        return False
    if is_ours(shown(ROUTER, interface.holder_id)) or shown(PORT, interface.object_id):
        return False
    network_id = shown(SUBNET, interface.object_id).get("network_id")
    return not (network_id and is_ours(shown(NETWORK, network_id)))


def _entries(properties: Json, key: str) -> list[Json]:
    return [as_map(known(each)) for each in as_list(known(properties.get(key)))]


def _pairs(row: Row, properties: Json) -> Iterator[tuple[ObjectKind, Any, Any]]:
    if row.type in VOLUME_ATTACHMENT_TYPES:
        yield VOLUME, row.id, properties.get("instance_uuid") or properties.get("InstanceId")
    elif row.kind is SERVER:
        for key in ("block_device_mapping", "block_device_mapping_v2"):
            yield from ((VOLUME, d.get("volume_id"), row.id) for d in _entries(properties, key))
        yield from ((PORT, nic.get("port"), row.id) for nic in _entries(properties, "networks"))
    else:
        yield FLOATING_IP, properties.get("floatingip_id") or row.id, properties.get("port_id")


def _networks_of(server: Row, inventory: Inventory) -> tuple[str, ...] | None:
    """One for each of its ports. None if they could not all be read."""
    ports = inventory.get(SERVER_PORT)
    if not (ports and ports.whole):
        return None
    return ports.objects[server.id].attached_to if server.id in ports.objects else ()


def _left(
    cloud: Cloud, row: Row, properties: Json, inventory: Inventory
) -> Iterator[tuple[ObjectKind, Any, Any]]:
    """The networks that a server lacks a port on. A port that it made for itself is no resource."""
    joined = _networks_of(row, inventory) if row.kind is SERVER else None
    nics = _entries(properties, "networks")
    if joined is None or len(joined) >= len(nics):
        return
    asked: Counter[str] = Counter()
    for nic in (each for each in nics if not each.get("port")):
        if network := known(nic.get("network") or nic.get("uuid")):
            asked[_network_id(cloud, NETWORK, str(network))] += 1
        elif subnet := known(nic.get("subnet")):
            asked[_network_id(cloud, SUBNET, str(subnet))] += 1
    yield from ((NETWORK, network_id, row.id) for network_id in asked - Counter(joined))


def _network_id(cloud: Cloud, kind: ObjectKind, name_or_id: str) -> str:
    """Of a network, or of a subnet's."""
    is_id = bool(UUID.fullmatch(name_or_id))
    if is_id and kind is NETWORK:
        return name_or_id
    field = "id" if kind is NETWORK else "network_id"
    query = {"id" if is_id else "name": name_or_id, "fields": field}
    named = cloud.list(Service.NEUTRON, kind.list_path, kind.list_key, query).items
    if len(named) != 1:
        raise Unreadable(f"{len(named)} {kind.name}s have the name that the template gives")
    return str(named[0][field])
