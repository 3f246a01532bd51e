"""Finds what would stop a scaling group's next step, and the alarms that cannot ask for one."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime, timedelta

from doctor.diagnosis.incidents.changes import drift_incident
from doctor.model import Json
from doctor.model.case import Incident
from doctor.model.scaling import FIRING, NO_DATA, Alarm, Scaling, ScalingGroup
from doctor.model.snapshot import Snapshot
from doctor.model.times import format_time
from doctor.openstack.quota import quota_named
from doctor.openstack.rows import Row, rows_of
from doctor.openstack.scaling import is_policy, is_scaling_group
from doctor.rulebook.knowledge import Knowledge

_FOUND_BY_A_POLICY = ("CREATE", "UPDATE", "RESUME", "CHECK")
"""Heat looks for a policy's group only among resources whose last action is one of these."""
_EVENT_ALARM = "event"
"""It has no data until its event comes, and then stays in alarm."""
_REFUSED = "Cannot signal resource during "
_CLOCKS_DIFFER_BY = timedelta(seconds=5)


def scaling_obstacles(snapshot: Snapshot, knowledge: Knowledge) -> Iterator[Incident]:
    scaling, now = snapshot.scaling, snapshot.taken_at
    if not (now and (scaling.groups or scaling.stray_policies or scaling.alarms)):
        return
    rows: dict[str, Row] = {row.path: row for row in rows_of(snapshot.stacks)}
    groups = [group for group in scaling.groups if group.path in rows]
    found = [
        (group.path, state)
        for group in groups
        for state in _of_group(group, rows[group.path], scaling, now)
    ]
    found += [(each.path, _of_stray(rows.get(each.names))) for each in scaling.stray_policies]
    # A signal that a known obstacle explains is not told of again.
    blocked = {path for path, _ in found} | {need.path for need in snapshot.unmet_needs}
    for alarm in (each for each in scaling.alarms if each.path in rows):
        patience = knowledge.threshold(rows[alarm.path].type)
        driven = [g for g in groups if any(p.path in alarm.signals for p in g.policies)]
        free = [group for group in driven if group.is_at_rest and group.path not in blocked]
        states = [*_of_wiring(alarm), *_of_data(alarm, driven, now, patience)]
        states = states or list(_of_signals(alarm, free, now, patience))
        found += [(alarm.path, state) for state in states]
    yield from (drift_incident(rows[path], state) for path, state in found if path in rows)


def refused_signals(snapshot: Snapshot) -> Iterator[Incident]:
    """The policies that were signalled since they were suspended. Only that leaves an event."""
    for row in rows_of(snapshot.stacks):
        if any(event.reason.startswith(_REFUSED) for event in row.stack.events) and is_policy(row):
            last = row.stack.histories.get(row.resource.name, [])[-1:]
            if last and last[0].reason.startswith(_REFUSED):
                yield drift_incident(row, {"scaling": "refused", "signal_at": _text(last[0].time)})


def _of_group(group: ScalingGroup, row: Row, scaling: Scaling, now: datetime) -> Iterator[Json]:
    about = {"members": group.size, "max_size": group.most, "is_fixed": group.least == group.most}
    if row.resource.status.action not in _FOUND_BY_A_POLICY:
        yield {"scaling": "overlooked", "object_status": row.resource.status}
    if group.is_marked:
        yield {"scaling": "marked"}
    if not group.is_at_rest:
        return
    growing = {policy.path for policy in group.policies if policy.asks_for > group.size}
    if growing and group.size >= group.most:
        asking = (
            a.path for a in scaling.alarms if _is_firing(a) and growing.intersection(a.signals)
        )
        yield about | {"scaling": "at-limit", "alarm": next(asking, None)}
    if group.cooldown_until and group.cooldown_until > now and group.least < group.most:
        left = (group.cooldown_until - now).total_seconds()
        yield {"scaling": "cooling", "until": _text(group.cooldown_until), "seconds_left": left}
    if group.shortages:
        yield about | {
            "scaling": "out-of-quota",
            "policy": group.largest_step.path,
            "next_size": group.size_after(group.largest_step),
            "shortages": list(map(asdict, group.shortages)),
            "commands": _raising(group, scaling),
        }


def _raising(group: ScalingGroup, scaling: Scaling) -> list[list[str]]:
    """Each limit suits every group, or one group's command would lower what another's raised."""
    every = [each for other in scaling.groups for each in other.shortages]
    options: dict[tuple[str, ...], list[str]] = {}
    for each in group.shortages:
        if quota := quota_named(each.quota):
            limit = max(other.wanted for other in every if other.quota == each.quota)
            options.setdefault(tuple(quota.command), []).extend(quota.options(limit))
    return [[*command, *given] for command, given in options.items()]


def _of_stray(named: Row | None) -> Json:
    if named is None:
        return {"scaling": "stray-policy"}
    is_group = is_scaling_group(named)
    return {"scaling": "stray-policy", "group" if is_group else "not_a_group": named.path}


def _is_firing(alarm: Alarm) -> bool:
    is_current = alarm.is_enabled and not alarm.has_hours and alarm.kind != _EVENT_ALARM
    return is_current and alarm.state == FIRING


def _of_wiring(alarm: Alarm) -> Iterator[Json]:
    if not alarm.is_enabled:
        yield {"scaling": "disabled", "by_template": alarm.is_off_in_template}
    if alarm.dropped:
        yield {"scaling": "dropped", "policy": ", ".join(alarm.dropped)}
    if alarm.without_login:
        yield {"scaling": "without-login", "policy": ", ".join(alarm.without_login)}


def _of_data(
    alarm: Alarm, driven: list[ScalingGroup], now: datetime, patience: timedelta
) -> Iterator[Json]:
    is_normal = alarm.kind == _EVENT_ALARM or alarm.expects_no_data
    if alarm.state != NO_DATA or not alarm.since or is_normal:
        return
    waited = now - max(alarm.since, alarm.edited_at or alarm.since)
    is_late = waited > patience + timedelta(seconds=alarm.window_seconds)
    yield {
        "scaling": "no-data",
        "state_since": _text(alarm.since),
        "overdue": is_late and not alarm.has_hours,
        "has_hours": alarm.has_hours,
        "object_fault": alarm.reason or None,
        "metric": alarm.metric or None,
        "misses_servers": alarm.misses_servers,
        "empty_group": bool(driven) and not any(group.size for group in driven),
    }


def _of_signals(
    alarm: Alarm, free: list[ScalingGroup], now: datetime, patience: timedelta
) -> Iterator[Json]:
    """The alarm has long asked for a step that nothing forbids, and the step was not taken."""
    if not (_is_firing(alarm) and alarm.since):
        return
    fired, signalled = alarm.since - _CLOCKS_DIFFER_BY, alarm.last_signal_at
    for group in free:
        times = (alarm.since, alarm.edited_at, signalled, group.cooldown_until)
        asking = [p for p in group.policies if p.path in alarm.signals]
        asking = [p for p in asking if group.size_after(p) != group.size]
        if asking and now - max(filter(None, times)) > patience:
            yield {
                "scaling": "unanswered",
                "group": group.path,
                "policy": asking[0].path,
                "members": group.size,
                "next_size": group.size_after(asking[0]),
                "state_since": _text(alarm.since),
                "signal_at": _text(signalled),
                "until": _text(group.cooldown_until),
                "repeats": alarm.repeats,
                "was_answered": bool(signalled and signalled >= fired),
                "was_cooling": bool(group.cooldown_until and group.cooldown_until > alarm.since),
            }


def _text(time: datetime | None) -> str | None:
    return format_time(time) if time else None
