"""A rule, as its YAML file gives it. docs/writing-rules.md describes the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from doctor.model import Json
from doctor.model.files import shipped
from doctor.model.findings import Confidence, Owner, Severity, Trait
from doctor.model.snapshot import Kind
from doctor.rulebook.facts import LOGS, fact_names, fact_spec
from doctor.rulebook.yaml_text import parse_yaml

SHARED = shipped("rules") / "_shared"
DEFAULT_PRIORITY = 50
_FACT_REFERENCE = re.compile(r"(?<![\w.])([a-z_]+)\.([a-z_]+)")
_JINJA = re.compile(r"\{[{%].*?[}%]\}", re.S)


def listed(value: Any) -> tuple[Any, ...]:
    """The value as a tuple, since most keys of a rule take one value or a list."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)


class Recovery(StrEnum):
    """What the stack needs once the cause is mended."""

    RETRY = "retry"
    EDIT = "edit"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Pattern:
    """One way in which a rule shows in an incident."""

    kinds: tuple[Kind, ...]
    types: tuple[str, ...]
    actions: tuple[str, ...]
    exceptions: tuple[str, ...]
    messages: tuple[str, ...]
    unless: tuple[str, ...]
    state: Json
    priority: int
    confidence: Confidence

    @classmethod
    def read(cls, data: Json) -> "Pattern":
        return cls(
            kinds=tuple(map(Kind, listed(data.get("kind", [Kind.FAILED, Kind.REJECTED])))),
            types=listed(data.get("type")),
            actions=listed(data.get("action")),
            exceptions=listed(data.get("exception")),
            messages=listed(data.get("message")),
            unless=listed(data.get("unless")),
            state={f"state.{name}": test for name, test in data.get("state", {}).items()},
            priority=data.get("priority", DEFAULT_PRIORITY),
            confidence=Confidence(data.get("confidence", Confidence.CONFIRMED)),
        )


@dataclass(frozen=True, slots=True)
class Cause:
    """One explanation and its remedy. `evidence` and `fixes` are still templates."""

    id: str | None
    when: Json
    summaries: tuple[str, ...]
    confidence: Confidence
    severity: Severity
    owner: Owner
    evidence: tuple[Json, ...]
    fixes: tuple[Json, ...]
    related: tuple[str, ...]
    point_at: Mapping[str, Any] = field(default_factory=dict)
    recovery: Recovery = Recovery.RETRY
    update_with: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    """Summaries for the stack's owner, which are tried before the others."""
    needs: frozenset[str] = frozenset()
    """The facts without which `when` cannot hold."""
    consults: frozenset[str] = frozenset()
    """All the facts that `when` names."""

    @classmethod
    def read(cls, data: Json, rule: Json) -> "Cause":
        given = rule | data
        owner = Owner(given["owner"])
        usual_recovery = Recovery.EDIT if owner is Owner.TEMPLATE_AUTHOR else Recovery.RETRY
        return cls(
            id=data.get("id"),
            when=data.get("when", {}),
            summaries=listed(data["summary"]),
            confidence=Confidence(data.get("confidence", Confidence.CONFIRMED)),
            severity=Severity(given.get("severity", Severity.ERROR)),
            owner=owner,
            evidence=(*listed(data.get("evidence")), *listed(rule.get("evidence"))),
            fixes=(*listed(data.get("fix")), *listed(rule.get("fix"))),
            related=(*listed(data.get("related")), *listed(rule.get("related"))),
            point_at=given.get("point_at", {}),
            recovery=Recovery(given.get("recovery", usual_recovery)),
            update_with=listed(given.get("update_with")),
            replies=listed(data.get("reply")),
            needs=_needed_by(data.get("when", {})),
            consults=frozenset(fact for fact, _ in fact_references(data.get("when", {}))),
        )


def _needed_by(when: Json) -> frozenset[str]:
    own = fact_names().intersection(key.partition(".")[0] for key in when)
    by_each_choice = [*map(_needed_by, when.get("any", ()))] or [frozenset()]
    return own.union(*map(_needed_by, when.get("all", ())), frozenset.intersection(*by_each_choice))


@dataclass(frozen=True, eq=False)
class Rule:
    """Only `head` is parsed at start-up. The rest of the file waits until the rule matches."""

    path: Path
    head: Json
    built_in: bool

    @property
    def id(self) -> str:
        return str(self.head["id"])

    @property
    def title(self) -> str:
        return str(self.head["title"])

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        return tuple(map(Pattern.read, listed(self.head.get("match"))))

    @cached_property
    def data(self) -> Json:
        data: Json = parse_yaml(self.path.read_bytes()) if self.built_in else self.head
        return data

    @cached_property
    def written_causes(self) -> tuple[Json, ...]:
        return tuple(cause for entry in self.data.get("causes", ()) for cause in expand(entry))

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        return tuple(Cause.read(cause, self.data) for cause in self.written_causes)

    @cached_property
    def checks(self) -> tuple[Cause, ...]:
        """Wording for what Python finds in a template or an update."""
        defaults = {key: value for key, value in self.data.items() if key in ("owner", "severity")}
        return tuple(Cause.read(check, defaults) for check in self.data.get("checks", ()))

    @property
    def subject(self) -> str:
        return str(self.data.get("subject", ""))

    @cached_property
    def traits(self) -> frozenset[Trait]:
        return frozenset(map(Trait, self.data.get("traits", ())))

    @property
    def defer_to(self) -> tuple[str, ...]:
        return listed(self.data.get("defer_to"))

    @property
    def explanation(self) -> str:
        return str(self.data["explain"]).strip()

    @cached_property
    def reads_logs(self) -> bool:
        return any(fact == LOGS for fact, _ in fact_references(self.written_causes))

    @cached_property
    def probes(self) -> tuple[str, ...]:
        """The facts to fetch: those that the rule names, and those that `point_at` looks in."""
        places = {cause.point_at.get("in", "place") for cause in self.causes if cause.point_at}
        return _fetched({*self.named_probes, *places})

    @cached_property
    def named_probes(self) -> tuple[str, ...]:
        """These settle a finding's cause and wording. The others only add its template's place."""
        keys = ("subject", "defer_to", "evidence", "fix", "related")
        parts = [self.written_causes, {key: self.data.get(key) for key in keys}]
        return _fetched({fact for fact, _ in fact_references(parts)})


def _fetched(names: set[str]) -> tuple[str, ...]:
    return tuple(sorted(name for name in names & fact_names() if not fact_spec(name).given))


def expand(entry: Json) -> list[Json]:
    """A cause, or the shared causes that an `include` stands for, with its `with` filled in."""
    if "include" not in entry:
        return [entry]
    text = (SHARED / f"{entry['include']}.yaml").read_text(encoding="utf-8")
    for name, value in entry.get("with", {}).items():
        text = text.replace(f"${name}", value)
    overrides = {key: value for key, value in entry.items() if key not in ("include", "with")}
    causes = []
    for cause in parse_yaml(text.encode())["causes"]:
        conditions = [part["when"] for part in (overrides, cause) if "when" in part]
        causes.append(cause | overrides | ({"when": {"all": conditions}} if conditions else {}))
    return causes


def fact_references(data: Any, bare: bool = False) -> Iterator[tuple[str, str]]:
    """Each `fact.field` in conditions, in the keys that take a bare one, and in Jinja."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _FACT_REFERENCE.findall(str(key))
            yield from fact_references(value, key in ("defer_to", "related", "for_each"))
    elif isinstance(data, list | tuple):
        for item in data:
            yield from fact_references(item, bare)
    elif isinstance(data, str):
        for code in [data] if bare else _JINJA.findall(data):
            yield from _FACT_REFERENCE.findall(re.sub(r"'[^']*'|\"[^\"]*\"", "", code))
