"""The steps that clear a delete's way. A plan and a diagnosis word them from the same rule."""

from collections.abc import Iterator
from dataclasses import replace

from doctor.model import Json
from doctor.model.findings import Fix, Risk
from doctor.rulebook.book import Rulebook, built_in_rules

_USED_ELSEWHERE = (
    "Something outside your project uses it, which you cannot remove. "
    "Please write to us before you go on."
)


def unless_retained(step: Fix, resource: str) -> Fix:
    """The doubt stands in the step itself, as its command may be pasted without the others."""
    guard = f'Skip this if "{resource}" has deletion_policy: Retain in your template.'
    for_owner = step.for_owner and step.for_owner.text and unless_retained(step.for_owner, resource)
    return replace(step, text=f"{guard} {step.text}", for_owner=for_owner or step.for_owner)


def clearing_steps(rules: Rulebook, blockers: Json) -> Iterator[Fix]:
    """The steps for every user in the fact `blockers`, however many there are."""
    from doctor.rulebook.wording import word_fixes  # Jinja is slow to import.

    # A team's rule in its place may have no steps of its own.
    candidates = (book["delete-blocked-in-use"] for book in (rules, Rulebook(built_in_rules())))
    entries = next(rule.data["fix"] for rule in candidates if rule.data.get("fix"))
    for entry in entries:
        fact, _, field = entry.get("for_each", "").partition(".")
        for item in blockers.get(field, ()) if fact == "blockers" else ():
            yield from word_fixes([entry], {"blockers": {**blockers, field: [item]}})
    if blockers.get("has_unnamed"):
        text = "Ask the cloud's operator to have every other project stop using it."
        yield Fix(text, risk=Risk.CHANGES, for_owner=Fix(_USED_ELSEWHERE, risk=Risk.CHANGES))
