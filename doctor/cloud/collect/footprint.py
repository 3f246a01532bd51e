"""What a failed stack still takes up: quota, and the objects that a failed replacement left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from doctor.cloud.collect.inventory import InventoryReader
from doctor.cloud.http.reader import Cloud
from doctor.model.cloud import UUID, Service
from doctor.model.errors import Missing, Unreadable
from doctor.model.findings import NotChecked
from doctor.model.report import Footprint, Leftover
from doctor.model.snapshot import CloudObject
from doctor.openstack.catalogue import SERVER, ObjectKind
from doctor.openstack.quota import held_by
from doctor.openstack.rows import Row
from doctor.openstack.servers import EMBEDS_FLAVOR
from doctor.secrets.redaction import redact

_WHAT = "the quota that it holds"


@dataclass(frozen=True, slots=True)
class _Claim:
    """An object that Heat made, and may not have deleted."""

    path: str
    id: str
    replaced: bool


def footprint(stock: InventoryReader, rows: Sequence[Row], project: str | None) -> Footprint:
    """Counts only what its service still has: a row of a failed stack proves no object."""
    claims: dict[tuple[ObjectKind, str | None], dict[str, _Claim]] = {}
    current = {row.id for row in rows}
    for row in rows:
        if row.kind:
            own = claims.setdefault((row.kind, row.stack.region), {})
            own |= {claim.id: claim for claim in _claims(row, current)}
    quota: Counter[str] = Counter()
    leftovers, reasons = [], []
    for (kind, region), own in claims.items():
        if not own:
            continue
        holdings = stock.holdings(kind, own, project, region)
        reasons.append(holdings.problem)
        for found in holdings.objects.values():
            if found.status in ("DELETED", "SOFT_DELETED"):
                continue
            if (claim := own[found.id]).replaced:
                leftovers.append(Leftover(claim.path, kind.name, found.id, found.status))
            try:
                flavor = _flavor(stock.cloud.in_region(region), found) if kind is SERVER else {}
                quota.update(held_by(kind, {"flavor": flavor, "size": found.gigabytes}))
            except Unreadable as error:
                quota[kind.quotas[0]] += 1
                reasons.append(redact(error.message))
    gaps = (NotChecked(_WHAT, why) for why in dict.fromkeys(reasons) if why)
    return Footprint(dict(quota), tuple(sorted(leftovers, key=lambda x: x.resource)), tuple(gaps))


def _claims(row: Row, current: set[str]) -> Iterator[_Claim]:
    """Heat lists only a resource's newest object. The ones before it are named in its events."""
    if UUID.fullmatch(row.id) and row.resource.status != "DELETE_COMPLETE":
        yield _Claim(row.path, row.id, replaced=False)
    events = row.stack.histories.get(row.resource.name, [])
    # When Heat tries a create again, its first event still has the id that it has just deleted.
    deleted = {event.physical_id for event in events if event.status == "DELETE_COMPLETE"}
    for object_id in dict.fromkeys(event.physical_id or "" for event in events):
        if UUID.fullmatch(object_id) and object_id not in current and object_id not in deleted:
            yield _Claim(row.path, object_id, replaced=True)


def _flavor(cloud: Cloud, server: CloudObject) -> dict[str, int]:
    """A server keeps its own copy of a deleted or private flavor."""
    try:
        flavor = cloud.get(Service.NOVA, f"/flavors/{server.flavor_id}").get("flavor", {})
    except Missing:
        shown = cloud.fetch(Service.NOVA, f"/servers/{server.id}", version=EMBEDS_FLAVOR)
        flavor = shown.get("server", {}).get("flavor", {})
    try:
        return {key: int(flavor[key]) for key in ("vcpus", "ram")}
    except (KeyError, TypeError, ValueError) as error:
        raise Unreadable("Nova does not say how large a server's flavor is") from error
