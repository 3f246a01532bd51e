"""The built-in rules, and those that a user lays over them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from doctor.model.errors import BadInput
from doctor.model.files import shipped
from doctor.model.findings import Finding, Location, Trait
from doctor.rulebook.rule import Rule
from doctor.rulebook.yaml_text import did_you_mean, parse_yaml

_END_OF_HEAD = re.compile(rb"^(?!id:|title:|match:)[a-z_]+:", re.M)


class Rulebook:
    def __init__(self, rules: Iterable[Rule], over_built_in: bool = False) -> None:
        self._given, self._over_built_in = tuple(rules), over_built_in

    @cached_property
    def _rules(self) -> dict[str, Rule]:
        """The built-in rules wait for their first use, so that a login need not wait for them."""
        below = built_in_rules() if self._over_built_in else ()
        return {rule.id: rule for rule in (*below, *self._given)}

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def __getitem__(self, rule_id: str) -> Rule:
        if rule_id not in self._rules:
            raise BadInput(
                f"There is no rule '{rule_id}'{did_you_mean(rule_id, list(self._rules))}.",
                "`stack-doctor rules list` shows them all.",
            )
        return self._rules[rule_id]

    def finding(
        self,
        rule_id: str,
        check: str | None,
        values: Mapping[str, Any],
        location: Location | None = None,
    ) -> Finding:
        """Words what Python found, with the entry of that id in the rule's `checks`."""
        from doctor.rulebook.wording import stable_key, word  # Jinja is slow to import.

        # An override that has no wording for this check leaves the built-in one in force.
        rule, cause = next(
            (rule, cause)
            for rule in (self[rule_id], *(r for r in built_in_rules() if r.id == rule_id))
            for cause in rule.checks
            if cause.id == check
        )
        where = location or Location()
        key = stable_key(rule_id, check, where.file, where.path)
        return replace(word(rule, cause, values, key), location=location)


def rule_files(folder: Path) -> list[Path]:
    """The rule files in a folder, except under those that start with `_` (shared) or `.`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml")
        and not any(part[0] in "_." for part in path.relative_to(folder).parts)
    )


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """The built-in rules. The tests validate them, so a run parses only the head of each."""
    return tuple(
        Rule(path, parse_yaml(_END_OF_HEAD.split(path.read_bytes(), 1)[0]), built_in=True)
        for path in rule_files(shipped("rules"))
    )


@cache
def built_in_traits(rule_id: str) -> frozenset[Trait]:
    """The traits of the built-in rule with this id, if there is one."""
    return next((rule.traits for rule in built_in_rules() if rule.id == rule_id), frozenset())


def load_rulebook(folders: Iterable[Path] = ()) -> Rulebook:
    """A later folder overrides an earlier one, and any overrides a built-in rule, by id."""
    return Rulebook((rule for f in folders for rule in read_rules(f)), over_built_in=True)


def read_rules(folder: Path) -> list[Rule]:
    from doctor.rulebook.validation import read_rule  # Most runs have no rules to validate.

    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder of rules.")
    rules: dict[str, Rule] = {}
    for rule in map(read_rule, rule_files(folder)):
        if twin := rules.get(rule.id):
            raise BadInput(f"{rule.path}:1: the id '{rule.id}' is already used by {twin.path}")
        # To reword a built-in rule must not change how its findings are acted on.
        traits = sorted(built_in_traits(rule.id))
        rules[rule.id] = replace(rule, head={"traits": traits, **rule.head}) if traits else rule
    return list(rules.values())
