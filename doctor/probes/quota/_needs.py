"""How much quota the refused resource needs, and the others that the stack has yet to make."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import chain, count, groupby, islice

from doctor.hot.evaluate.nesting import group_size, group_stack, is_group, nested_stack
from doctor.hot.evaluate.stack import HotResource
from doctor.hot.values import as_map
from doctor.model import Json
from doctor.model.cloud import Service
from doctor.openstack.behaviour import behaviour_named
from doctor.openstack.catalogue import SERVER, api_of, kind_made_by
from doctor.openstack.heat import linked
from doctor.openstack.projects import if_readable
from doctor.openstack.quota import Quota, flavor_name, needed_by, quota_named
from doctor.openstack.rows import rows_of
from doctor.openstack.servers import server_group
from doctor.openstack.templates import Undefined
from doctor.probes.compute._servers import find_flavor, is_server
from doctor.probes.context import ProbeContext

Refusal = Mapping[Quota, Mapping[str, int]]
"""It has each quota that a message names, with the `requested`, `used` and `allowed` it gives."""
_IN_PROSE = {
    "ports": "port",
    "floating ips": "floatingip",
    "security groups": "security_group",
    "metadata items": "metadata_items",
    "key pairs": "key_pairs",
    "server groups": "server_groups",
    "servers in group": "server_group_members",
    **{kind.name.lower(): kind.quotas[0] for kind in api_of(Service.OCTAVIA).kinds},
}
_BUILT_IN = ("OS::", "AWS::")
_MOST_RESOURCES = 1000  # By default, Heat allows a stack no more.


def read_refusal(context: ProbeContext, over: str, **numbers: str) -> Refusal:
    """Reads the rule's captures. It finds nothing for a service whose quotas we cannot read."""
    if not over and "maximum allowed limit" in context.incident.message:
        over = "per_volume_gigabytes"
    if "allowed Backup gigabytes" in context.incident.message:
        over = "backup_gigabytes"
    words = re.findall(r"[\w.-]+", re.sub(r"\bu(?=['\"])", "", over).rstrip("."))
    names = [_IN_PROSE[over.lower()]] if over.lower() in _IN_PROSE else words
    quotas = list(filter(None, map(quota_named, names)))
    if 0 < len(quotas) < len(names):
        return {}  # A vendor's own quota is short too, and we could not make room in it.
    # Neutron's own load balancers had quotas of the same names as Octavia's.
    is_known = quotas and quotas[0].service is not Service.OCTAVIA
    if not is_known and (context.incident.type or "").startswith("OS::Neutron::"):
        quotas = [Quota(Service.NEUTRON, name) for name in names]
    said = {key: re.findall(r"\d+", text) for key, text in numbers.items()}
    return {
        quota: {key: int(each[index]) for key, each in said.items() if len(each) == len(quotas)}
        for index, quota in enumerate(quotas)
    }


def pending_needs(context: ProbeContext, refusal: Refusal) -> list[Counter[str]]:
    """Lists what the refused request needs, and then each resource like it that is not made yet."""
    request = _refused(context, refusal)
    joins_group = "server_group_members" in request
    if any(quota.is_per_object for quota in refusal) and not joins_group:
        return [request]
    if context.was_overwritten:
        return [request] * max(1, _refused_alike(context))
    is_sized = bool({"cores", "gigabytes"} & set(request))
    others = [*_unmade(context, is_sized), *(if_readable(lambda: _unreached(context))() or ())]
    if joins_group:
        return [request, *[Counter(server_group_members=1)] * len(others)]
    pending, takes = [request], partial(_takes, context, refusal, cache(partial(_flavor, context)))
    for taken, alike in groupby(others, takes):
        # What the template leaves unknown is taken to be like the refused request.
        pending += [Counter({**request, **_needs(refusal, taken)})] * len(list(alike))
    return pending


def _refused(context: ProbeContext, refusal: Refusal) -> Counter[str]:
    properties = if_readable(context.properties)() or {}
    is_new = context.incident.action == "CREATE"
    taken = _takes(context, refusal, partial(_flavor, context), properties) if is_new else []
    needs = _needs(refusal, taken)
    for quota, said in refusal.items():
        if requested := said.get("requested"):
            needs[quota.name] = requested
        elif quota.name == "metadata_items":
            needs[quota.name] = len(properties.get("metadata") or ())
        elif quota.name == "server_group_members":
            needs[quota.name] = if_readable(lambda: _members(context, properties) + 1)() or 0
        elif not needs[quota.name] and quota.kind not in ("cores", "ram", "gigabytes"):
            needs[quota.name] = 1
    return needs


def _members(context: ProbeContext, properties: Json) -> int:
    group = (properties.get("scheduler_hints") or {}).get("group")
    return len(server_group(context.cloud, str(group))["members"])


def _flavor(context: ProbeContext, name: str | None) -> Json:
    return if_readable(lambda: find_flavor(context, name))() or {}


def _takes(
    context: ProbeContext,
    refusal: Refusal,
    flavors: Callable[[str | None], Json],
    properties: Json | None,
) -> list[tuple[str, int | None]]:
    first = next(iter(refusal))
    kind = SERVER if is_server(context) else kind_made_by(context.incident.type)
    if first.is_per_object or not (kind and properties):
        return []
    flavor = flavors(flavor_name(properties) if first.service is Service.NOVA else None)
    return list(needed_by(kind, properties, flavor))


def _needs(refusal: Refusal, taken: list[tuple[str, int | None]]) -> Counter[str]:
    """Counts the service's other quotas too, since the next attempt would meet them."""
    first, needs = next(iter(refusal)), Counter[str]()
    for quota, amount in taken:
        if amount is not None and quota_named(quota) == Quota(first.service, quota):
            needs[quota + first.name.removeprefix(first.kind)] += amount
    return needs


def _unmade(context: ProbeContext, is_sized: bool) -> Iterator[Json | None]:
    """Yields the properties of each that Heat lists, or None if they need not or cannot be read."""
    wanted = context.wanted
    for row in rows_of(s for s in context.snapshot.stacks if s.region == context.stack.region):
        unmade = row.resource.status.action == "INIT" or row.resource.status == "CREATE_FAILED"
        if unmade and row.type == context.incident.type and row.path != context.incident.path:
            may_differ = is_sized and row.resource.name != context.name
            yield if_readable(partial(wanted.properties, row))() if may_differ else None


def _unreached(context: ProbeContext) -> list[Json]:
    """Lists the properties of those that Heat does not list yet, such as a group's new members."""
    root, wanted, found = context.snapshot.root, context.wanted, []
    if not root.status.failed or root.region != context.stack.region:
        return []
    for row in rows_of([root]):
        child_id = row.resource.child_id
        if child_id or behaviour_named(row.type).members or not row.type.startswith(_BUILT_IN):
            tree = context.heat.resource_tree(root)
            with suppress(Undefined), wanted.resource(row) as holder:
                found += [
                    as_map(part.properties)
                    for part in islice(_unlisted(holder, child_id, tree), _MOST_RESOURCES)
                    if part.kind and part.kind.name == context.incident.type
                ]
    return found


def _unlisted(
    holder: HotResource, child_id: str | None, tree: Mapping[str | None, list[Json]]
) -> Iterator[HotResource]:
    rows = {row["resource_name"]: row for row in tree.get(child_id or "", ())}
    below = nested_stack(holder)
    if is_group(holder):
        names = chain(rows, (name for name in map(str, count()) if name not in rows))
        size = min(group_size(holder) or 0, _MOST_RESOURCES)
        below = group_stack(holder, list(islice(names, size)))
    for name, part in below.resources.items() if below and holder.enabled else ():
        if name not in rows and part.enabled and "external_id" not in part.fields:
            yield part
        child = linked(rows[name], "nested") if name in rows else None
        yield from _unlisted(part, child.id if child else None, tree)


def _refused_alike(context: ProbeContext) -> int:
    """After a rollback only events tell how many were refused."""
    since, exception = context.incident.since, context.incident.exception
    return len(
        {
            (stack.id, event.resource)
            for stack in context.snapshot.stacks
            for event in stack.events
            if event.resource
            and event.reason.startswith(f"{exception}: ")
            and event.reason.count("resources") <= 1 + context.incident.message.count("resources")
            and not (since and event.time and (since - event.time).total_seconds() > 60)
        }
    )
