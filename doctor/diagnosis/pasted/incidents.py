"""The incidents of a paste: each failure only once, and the most important first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from doctor.diagnosis.incidents.find import find_incidents, with_names
from doctor.messages.grammar import bad_attribute, is_knock_on, is_stack_timeout, misdefined, peel
from doctor.model.case import Incident
from doctor.model.snapshot import (
    NO_STATUS,
    Kind,
    LooseMessage,
    ResourcePath,
    Snapshot,
    Stack,
    Status,
    paths_above,
)
from doctor.rulebook.knowledge import Knowledge
from doctor.rulebook.matching import Match, recognise

_EMPTY_GROUP = re.compile(r"\bcount\W{0,3}[:=] ?0\b|empty ResourceGroup", re.I)
_TASK = re.compile(r'Task \w+ from \w+ "([^"]+)"')
_ENOUGH_TO_TELL = 40
_DEEPEST_PATH = 30
Known = tuple[Incident, Match | None]
_WEAK = 20
"""Rules up to this priority know only a wrapper, such as "the server went to ERROR"."""
_SPECIFIC = 40
_ANOTHER_OPERATION = timedelta(hours=1)
_HOLDER = re.compile(r"^OS::(?:TripleO::|Heat::(?:ResourceGroup|ResourceChain|AutoScalingGroup)$)")
_MOST_INDIRECT = 2
_ABOUT_A_STACK = re.compile(
    r"^(?:\w+(?:Error|Exception|Failed|Failure)\b"
    r"|(?=.*\b(?:stack|heat|overcloud)\b).*\b(?:fail|error))",
    re.I,
)
_DENIAL = re.compile(r"(?:\bnot|n't|\bruled? out) (?:an?|the)(?: [a-z]+){0,2} \W?$", re.I)


def pasted_incidents(snapshot: Snapshot, knowledge: Knowledge) -> list[Incident]:
    """The incidents of a paste, the most important first. Findings keep this order."""
    loose = [_incident(message) for message in snapshot.messages]
    told = with_names([*_structural(snapshot, knowledge), *loose], snapshot)
    failures = (each for each in told if not each.indirect and each.kind is not Kind.REJECTED)
    if any(is_stack_timeout(each.message) for each in failures):
        # A stack that timed out was accepted, so an ERROR line near it answers another command.
        told = [replace(e, indirect=True) if e.kind is Kind.REJECTED else e for e in told]
    indirect = [each for each in told if each.indirect]
    heats = [each for each in told if not each.indirect]
    causes = _without_victims(_deduplicate(heats))
    empty_group = any(_EMPTY_GROUP.search(each.message) for each in loose)
    causes = [_in_context(each, snapshot.root, empty_group) for each in causes]
    known = _ranked([_recognised(each, knowledge) for each in causes])
    known = _with_indirect_messages(_without_fragments(known), indirect, snapshot, knowledge)
    # A refused request has no failed resource, but Heat may say whose property is wrong.
    return [replace(e, path=e.path or ResourcePath.parse(misdefined(e.message))) for e, _ in known]


def _structural(snapshot: Snapshot, knowledge: Knowledge) -> list[Incident]:
    root = snapshot.root
    if root.status.is_deployed:
        # Whatever the paste shows after the stack completed, such as a failed scale-up.
        after = tuple(event for event in root.events if event.resource)
        rows = tuple(row for row in root.resources if row.status.failed)
        root = replace(root, status=NO_STATUS, events=after, resources=rows)
    latest = {row.name: row.status for row in root.resources}
    latest |= {event.resource: event.status for event in root.events if event.resource}
    if not root.status:
        root = replace(root, status=next((s for s in latest.values() if s.failed), NO_STATUS))
    found = find_incidents(replace(snapshot, stacks=(root,)), knowledge)
    if root.status.failed:
        # Rows with no reason hide what was still working below them when the stack stopped.
        working = replace(root, status=Status(f"{root.status.action}_IN_PROGRESS"))
        waits = find_incidents(replace(snapshot, stacks=(working,)), knowledge)
        found += [each for each in waits if each.kind is Kind.WAITING and each.path]
    # A command can name the root by its name, but the paste does not give a nested stack's.
    return [
        replace(each, path=path, stack_id=None, stack_name=None)
        if (path := ResourcePath.parse(each.path)) and path.parent
        else replace(each, stack_id=each.stack_id or root.name)
        for each in found
    ]


def _incident(message: LooseMessage) -> Incident:
    reason = peel(message.text)
    task = _TASK.search(reason.message)
    return Incident(
        kind=message.kind,
        message=reason.message,
        exception=reason.exception,
        path=ResourcePath.parse(message.path or reason.path or (task[1] if task else None)),
        type=message.type,
        action=reason.action or message.action,
        since=message.time,
        indirect=message.indirect,
    )


def _in_context(incident: Incident, root: Stack, empty_group: bool) -> Incident:
    """With what the rest of the paste shows: an empty group, or that a resource is a template."""
    if empty_group:
        incident = replace(incident, state={**incident.state, "empty_group": True})
    reference = bad_attribute(incident.message)
    # Only OS::Heat::Stack gets a refusal from Heat's own API as its reason.
    remote = bool(incident.path) and incident.message.startswith("ERROR: ")
    if remote or (reference and _holds_a_template(reference[0], root)):
        return replace(incident, state={**incident.state, "nested": True})
    return incident


def _holds_a_template(name: str, root: Stack) -> bool:
    row = root.resource(name)
    inside = (event.resource or "" for event in root.events)
    named_members = any(re.match(rf"{re.escape(name)}\.\D", path) for path in inside)
    return named_members or bool(row and (row.type or "").endswith((".yaml", ".template")))


def _without_victims(incidents: Sequence[Incident]) -> list[Incident]:
    """Work that was cut off matters only if nothing else failed: then it shows where time went."""
    if causes := [each for each in incidents if _is_cause(each)]:
        # Beside a stack's failure, a line that only starts with ERROR may be any program's.
        failed = any(each.kind is Kind.FAILED for each in causes)
        return [replace(e, indirect=failed and e.kind is Kind.REJECTED) for e in _deepest(causes)]
    messages = [text for each in incidents for text in (each.message, *each.other_attempts)]
    if timeout := next(filter(is_stack_timeout, messages), None):
        state = {"cut_off_by": "timeout", "overdue": True}
        return [
            replace(
                each,
                kind=Kind.WAITING,
                message=each.message or timeout,
                state={**each.state, **state},
            )
            for each in _most_telling(incidents)
        ]
    return _most_telling([each for each in incidents if each.kind is not Kind.WAITING] or incidents)


def _most_telling(incidents: Sequence[Incident]) -> list[Incident]:
    placed = [each for each in incidents if each.path]
    return _deepest(placed) or sorted(incidents, key=lambda each: not each.message)[:1]


def _without_fragments(known: Sequence[Known]) -> list[Known]:
    """Beside a known cause, unknown text of no resource is a wrapper's remark or a cut-off copy."""
    if any(each[0].kind is Kind.WAITING and priority(each) >= _SPECIFIC for each in known):
        # Where the paths are missing, the groups around that resource look like waits too.
        return [each for each in known if priority(each) > _WEAK]
    if any(map(priority, known)):
        return [each for each in known if priority(each) or each[0].path]
    return [each for each in known if each[0].path] or list(known[:1])


def _deduplicate(incidents: Sequence[Incident]) -> list[Incident]:
    """One incident for each resource, in the order in which they were first told."""
    homes = _homes(incidents)
    groups: dict[tuple[str | None, str], list[Incident]] = {}
    for incident in incidents:
        wording = _bare(incident.message)[:_ENOUGH_TO_TELL]
        path = homes.get((incident.path, wording), incident.path)
        moved = _moved(incident, ResourcePath.parse(path))
        groups.setdefault((path, "" if path else wording), []).append(moved)
    return [_merged(group) for group in groups.values()]


def _deepest(incidents: Sequence[Incident]) -> list[Incident]:
    """Leaves out each parent that failed because its child did."""
    parents = {parent for each in incidents for parent in paths_above(each.path or "")}
    return [each for each in incidents if each.path not in parents]


def _moved(incident: Incident, path: ResourcePath | None) -> Incident:
    """A parent's type and id are not those of the resource that it quotes."""
    own, whole = incident.path, path or ""
    if own and own != whole and (whole.startswith(f"{own}.") or not whole.endswith(f".{own}")):
        return replace(incident, path=path, type=None, physical_id=None, state={})
    return replace(incident, path=path)


def _homes(incidents: Sequence[Incident]) -> dict[tuple[str | None, str], str]:
    """The whole path for a part of one, or for none: a child stack knows only its own names."""
    homes: dict[tuple[str | None, str], str] = {}
    placed = [each for each in incidents if each.path]
    for incident in sorted(placed, key=lambda each: -(each.path or "").count(".")):
        path, wording = incident.path or "", _bare(incident.message)[:_ENOUGH_TO_TELL]
        home = homes.get((path, wording), path)
        steps = path.split(".")[-_DEEPEST_PATH:]
        for ending in (".".join(steps[at:]) for at in range(len(steps))):
            homes.setdefault((ending, ""), home)
            for part in (ending, *paths_above(ending)):
                homes.setdefault((part, wording), home)
        if wording:
            homes.setdefault((None, wording), home)
        homes[path, wording] = home
    return homes


def _bare(message: str) -> str:
    """Heat adds spaces when a parent quotes a child, and wrapping adds or loses more."""
    return "".join(message.split())


def _merged(group: Sequence[Incident]) -> Incident:
    """The first that gives a cause, with what the others add to it."""
    told = sorted(group, key=lambda each: (not each.message, is_knock_on(each.message)))
    first = told[0]
    texts = [text for each in told for text in (each.message, *each.other_attempts) if text]
    own = _bare(first.message)
    # An event's reason is cut short, and another telling may have all of it.
    whole = max(
        (t for t in texts if _bare(t).startswith(own)), key=lambda t: len(_bare(t)), default=""
    )
    others = dict.fromkeys(text for text in texts if not _bare(whole).startswith(_bare(text)))
    waiting = all(each.kind is Kind.WAITING for each in group)
    return replace(
        first,
        kind=first.kind if waiting or first.kind is not Kind.WAITING else Kind.FAILED,
        message=whole,
        other_attempts=tuple(others),
        exception=next(filter(None, (each.exception for each in told)), None),
        type=next(filter(None, (each.type for each in told)), None),
        action=next(filter(None, (each.action for each in told)), None),
        physical_id=next(filter(None, (each.physical_id for each in told)), None),
        stack_id=None if "." in (first.path or "") else first.stack_id,
        names=tuple({name: None for each in told for name in each.names}),
        since=next(filter(None, (each.since for each in told)), None),
        state={name: value for each in told[::-1] for name, value in each.state.items()},
    )


def _is_cause(incident: Incident) -> bool:
    told = bool(incident.message) and not is_knock_on(incident.message)
    return told and incident.kind is not Kind.WAITING


def _recognised(incident: Incident, knowledge: Knowledge) -> Known:
    """Bare text seldom shows whether Heat refused a request or a resource failed, so try both."""
    if _is_cause(incident) and _HOLDER.search(incident.type or ""):
        incident = replace(incident, type=None)  # It repeats what some member of it said.
    kinds = [incident.kind]
    if incident.message and incident.type is None and "hook" not in incident.state:
        kinds += [kind for kind in (Kind.FAILED, Kind.REJECTED) if kind is not incident.kind]
    best: Known = (incident, None)
    for kind in kinds:
        reading = replace(incident, kind=kind)
        tried = (reading, recognise(knowledge.rules, reading))
        if best[1] is None or priority(tried) > priority(best):
            best = tried
        if priority(best) >= _SPECIFIC:
            break
    return best


def priority(known: Known) -> int:
    return known[1].pattern.priority if known[1] else 0


def _ranked(known: Sequence[Known]) -> list[Known]:
    """What a rule explains comes first, and the last hour before older failures."""
    newest = max((incident.since for incident, _ in known if incident.since), default=None)

    def rank(each: Known) -> tuple[bool, ...]:
        since = each[0].since
        stale = bool(since and newest and newest - since > _ANOTHER_OPERATION)
        return (priority(each) == 0, stale, priority(each) <= _WEAK, each[0].indirect)

    return sorted(known, key=rank)


def _with_indirect_messages(
    known: list[Known], indirect: Sequence[Incident], snapshot: Snapshot, knowledge: Knowledge
) -> list[Known]:
    """Adds what prose and other services' logs say, where Heat's own word explains nothing."""
    explained = [each for each in known if _is_cause(each[0]) and priority(each)]
    match = explained[0][1] if explained else None
    if match and (match.pattern.priority > _WEAK or not match.rule.defer_to):
        return known
    told = any(_is_cause(each[0]) or priority(each) for each in known)
    floor = _SPECIFIC if told or snapshot.root.status.complete else 1
    quoted = sorted((_recognised(each, knowledge) for each in indirect), key=priority, reverse=True)
    quoted = [each for each in quoted if not _is_denied(each)]
    best = list(_one_a_rule([each for each in quoted if priority(each) >= floor]))[:_MOST_INDIRECT]
    if best and known and priority(known[0]) and not explained:
        return [*known, *best]  # A timeout or a wait is certain, and its cause is only a guess.
    if best and len(explained) == 1:
        # The only failure says no more than "went to ERROR", and this is the rest of it.
        own = explained[0][0]
        best[0] = (replace(best[0][0], path=own.path, physical_id=own.physical_id), best[0][1])
        known = [each for each in known if each is not explained[0]]
    if best:
        return [*best, *(each for each in known if _is_cause(each[0]))]
    if known or snapshot.root.status:
        return known
    texts = ((each, f"{each[0].exception or ''} {each[0].message}".strip()) for each in quoted)
    return [each for each, text in texts if _ABOUT_A_STACK.match(text)][-1:]


def _is_denied(known: Known) -> bool:
    """People also say what it is not."""
    match = known[1]
    return bool(match and _DENIAL.search(match.text[: match.position][-60:]))


def _one_a_rule(known: Sequence[Known]) -> Iterator[Known]:
    """Prose that quotes a part of a better known message is that message again."""
    texts: dict[str, str] = {}
    for incident, match in known:
        if match and match.rule.id not in texts:
            quoted = match.text[match.position :][:_ENOUGH_TO_TELL]
            if not any(quoted in text for text in texts.values()):
                texts[match.rule.id] = match.text
                yield incident, match
