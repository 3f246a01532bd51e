"""Refuses a rule file that would misbehave, with its line and the reason."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import regex
from jinja2 import TemplateSyntaxError, meta

from doctor.model import Json
from doctor.model.files import shipped
from doctor.rulebook.facts import fact_names, fact_spec
from doctor.rulebook.patterns import compiled
from doctor.rulebook.rule import SHARED, Rule, expand, fact_references, listed
from doctor.rulebook.templating import ENVIRONMENT
from doctor.rulebook.yaml_text import KeyPath, did_you_mean, parse_yaml, read_yaml

_ALWAYS_GIVEN = {"message", "gist", "exception", "item"}
_PROSE = ("title", "explain", "not_provoked", "examples")
_TAKES_REGEX = ("message", "unless", "regex")
_TAKES_NAME = ("defer_to", "related", "for_each")

Problem = tuple[KeyPath, str]


@cache
def rule_schema() -> Json:
    schema: Json = json.loads((shipped("rules") / "schema.json").read_bytes())
    return schema


def read_rule(path: Path) -> Rule:
    file = read_yaml(path)
    file.validate(rule_schema())
    for at, reason in _problems(file.data):
        raise file.error(at, reason)
    return Rule(path, file.data, built_in=False)


def _problems(rule: Json) -> Iterator[Problem]:
    """Lazy, so that each check may assume that the earlier ones found nothing."""
    yield from _include_problems(rule)
    causes = [expand(entry) for entry in rule.get("causes", ())]
    if causes and "when" in causes[-1][-1]:
        yield ("causes", len(causes) - 1), "the last cause is the fallback, and can have no `when`"
    body = {key: value for key, value in rule.items() if key not in _PROSE} | {"causes": causes}
    names = _ALWAYS_GIVEN | fact_names()
    for at, text in _strings(body):
        if _is_regex(at):
            try:
                groups = set(compiled(text).groupindex)
            except regex.error as error:
                yield _as_written(at), f"bad regular expression: {error}"
                return
            for taken in groups & (_ALWAYS_GIVEN | fact_names()):
                yield _as_written(at), f"the group '{taken}' would hide the fact of that name"
            names |= groups
    for at, text in _strings(body):
        for reason in _name_problems(at, text, names):
            yield _as_written(at), reason
    yield from _example_problems(rule)


@cache
def _shared_causes() -> list[str]:
    return [
        path.stem for path in SHARED.glob("*.yaml") if "causes" in parse_yaml(path.read_bytes())
    ]


def _include_problems(rule: Json) -> Iterator[Problem]:
    shared = _shared_causes()
    for index, entry in enumerate(rule.get("causes", ())):
        if (name := entry.get("include")) and name not in shared:
            yield ("causes", index), f"nothing to include as '{name}'{did_you_mean(name, shared)}"


def _strings(data: Any, at: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Every scalar with its key path. Those that are no strings count as empty, for their keys."""
    if isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _strings(value, (*at, step))
    else:
        yield at, data if isinstance(data, str) else ""


def _last_key(at: KeyPath) -> str:
    return next(step for step in reversed(at) if isinstance(step, str))


def _is_regex(at: KeyPath) -> bool:
    return _last_key(at) == "regex" or (at[0] == "match" and _last_key(at) in _TAKES_REGEX)


def _as_written(at: KeyPath) -> KeyPath:
    """Drops the level that expanding each cause into a list added."""
    return (*at[:2], *at[3:]) if at[0] == "causes" else at


def _name_problems(at: KeyPath, text: str, names: set[str]) -> Iterator[str]:
    keys = [step for step in at if isinstance(step, str)]
    used = [text] if keys[-1] in _TAKES_NAME else []
    if "when" in keys:
        used += [next(k for k in keys[keys.index("when") + 1 :] if k not in ("all", "any", "not"))]
    elif keys[0] == "match":
        used += [f"state.{keys[2]}"] if keys[1] == "state" else []
    elif re.search(r"\{[{%]", text):
        try:
            used += meta.find_undeclared_variables(ENVIRONMENT.parse(text))
        except TemplateSyntaxError as error:
            yield f"bad Jinja: {error.message}"
            return
        used += [f"{fact}.{field}" for fact, field in fact_references(text) if fact in fact_names()]
    # The values of a check come from Python, so we cannot know their names.
    for name in used if keys[0] != "checks" else ():
        fact, field, *_ = f"{name}.".split(".")
        if fact not in names:
            yield f"unknown name '{fact}'{did_you_mean(fact, sorted(names))}"
        elif field and fact in fact_names() and field not in (fields := fact_spec(fact).fields):
            yield f"the fact '{fact}' has no field '{field}'{did_you_mean(field, list(fields))}"


def _example_problems(rule: Json) -> Iterator[Problem]:
    examples = rule["examples"]
    misses = [example.get("expect") == "nothing" for example in examples]
    if all(misses) or not any(misses):
        yield ("examples",), "give at least one match and one near miss (`expect: nothing`)"
    for index, example in enumerate(examples):
        facts = example.get("facts", {})
        for fact in (*facts, *listed(example.get("unavailable"))):
            if fact not in fact_names():
                yield ("examples", index, "facts"), f"unknown fact '{fact}'"
            for field in facts.get(fact, {}).keys() - fact_spec(fact).fields.keys():
                yield ("examples", index, "facts"), f"the fact '{fact}' has no field '{field}'"
