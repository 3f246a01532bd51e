"""Finds each `stack update`, `cancel` and `delete` among the fixes, and says what it will cost."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from doctor.diagnosis.recovery.deletes import further_steps
from doctor.diagnosis.recovery.preparations import quota_steps, waiting_step
from doctor.model.case import Case
from doctor.model.findings import Finding, Fix, Risk, Trait
from doctor.model.retry import Effect, Fate, Marked, Outcome, Retry
from doctor.model.snapshot import Snapshot, paths_above
from doctor.model.words import of_each, some_and
from doctor.rulebook.book import Rulebook

_MARK = ("stack", "resource", "mark", "unhealthy")
_FILES = ("--template", "-t", "--environment", "-e", "--parameter-file")
_PLANNED_WITH_A_VALUE = (*_FILES, "--parameter", "--clear-parameter")
_PLANNED_ALONE = ("--existing", "--converge")
_MOST_HARMLESS = 5
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]*")
_BEFOREHAND = re.compile(r"^[^.]* first[.,]")
_PLURALS = (
    ("what it holds", "what they hold"),
    ("with its old", "with their old"),
    ("put it back", "put them back"),
    ("Retain it can be dropped later, and stays", "Retain they can be dropped later, and stay"),
)
_NOUNS = {"net": "network"}


@dataclass(frozen=True, slots=True)
class _Quoting:
    """A sentence that quotes a service's error, which the stack's owner is not shown."""

    text: str
    for_owner: str


_Sentence = str | _Quoting


@dataclass(frozen=True, slots=True)
class _Printed:
    retry: Retry
    stack: str
    arguments: tuple[str, ...]
    """Those that `stack-doctor plan` takes too."""
    is_of_this_stack: bool
    unmarked_paths: tuple[str, ...]
    raised: tuple[tuple[str, ...], ...]
    """The arguments of each `quota set` before it."""

    @property
    def needs_files(self) -> bool:
        return any(word in _FILES for word in self.arguments)


def retries_in(findings: Sequence[Finding], snapshot: Snapshot) -> list[Retry]:
    """What must be planned before these findings are shown."""
    found = _printed(findings, snapshot).values()
    return list(dict.fromkeys(each.retry for each in found if each.is_of_this_stack))


def with_costs(
    findings: Sequence[Finding],
    case: Case,
    pending: Callable[[], Sequence[Effect]],
    rules: Rulebook,
) -> list[Finding]:
    """Adds its cost to each such command. `pending` gives what is known without a plan."""
    found = _printed(findings, case.snapshot)

    def steps(place: tuple[int, int], fix: Fix) -> Iterator[Fix]:
        if (printed := found.get(place)) is None:
            yield fix
        elif printed.retry.deletes:
            outcome = _outcome(printed, case, tuple)
            given = [each for finding in findings for each in finding.fixes]
            yield from further_steps(outcome.blocked, given, rules)
            yield from _delete_steps(fix, printed, outcome)
        elif printed.retry.rolls_back:
            yield from _cancel_steps(fix, _outcome(printed, case, pending))
        else:
            outcome = _outcome(printed, case, pending)
            if printed.is_of_this_stack and not printed.needs_files:
                yield from quota_steps(outcome.shortages, printed.raised, case.snapshot)
            if printed.is_of_this_stack and (wait := waiting_step(printed.stack, case.snapshot)):
                yield wait
                fix = _extended(fix, ["Wait until the work above has ended."], fix.risk)
            yield from _update_steps(fix, printed, outcome)

    return [
        replace(each, fixes=tuple(s for n, f in enumerate(each.fixes) for s in steps((i, n), f)))
        for i, each in enumerate(findings)
    ]


def _outcome(printed: _Printed, case: Case, pending: Callable[[], Sequence[Effect]]) -> Outcome:
    if not printed.is_of_this_stack:
        return Outcome(unknown_because="it is of another stack")
    why = "a paste lacks the templates" if case.snapshot.pasted else "no plan of it was kept"
    outcome = case.outcomes.get(printed.retry.key, Outcome(unknown_because=why))
    return replace(outcome, effects=tuple(pending())) if outcome.unknown_because else outcome


def _update_steps(fix: Fix, printed: _Printed, outcome: Outcome) -> Iterator[Fix]:
    losses = [effect for effect in outcome.effects if effect.loses]
    yield from _refusals_ahead(outcome.effects, printed)
    yield from _ways_round(losses)
    if outcome.unknown_because or printed.needs_files:
        cause = "an update with your file" if printed.needs_files else "the update"
        text = f"See what {cause} would delete or replace, and go on only if that suits you."
        if not printed.needs_files:
            text += f" We could not plan it: {outcome.unknown_because}."
        ask = "send us your file" if printed.needs_files else "write to us"
        for_owner = (
            "An update can delete or replace resources. If the stack holds data that you need, "
            f"{ask} first, and we will tell you what would be lost."
        )
        plan = ("stack-doctor", "plan", printed.stack, *printed.arguments)
        yield Fix(text, plan, for_owner=Fix(for_owner))
        sentences: list[_Sentence] = [*effects_in_words(losses, "As things stand, it")]
    else:
        sentences = [*effects_in_words(outcome.effects, "It"), *_caveats(printed, outcome)]
    yield _costed(fix, sentences, losses)


def _refusals_ahead(effects: Sequence[Effect], printed: _Printed) -> Iterator[Fix]:
    """A further fault that the plan has found, which Heat has not yet come to."""
    for each in () if printed.needs_files else effects:
        if each.fate is Fate.FAIL and each.way_round and not each.loses:
            fails = "fails" if each.is_sure else "may fail"
            text = f'Mend "{each.resource}" too, or the update below {fails} there.'
            yield Fix(f"{text} {each.way_round}", risk=Risk.CHANGES)


def _caveats(printed: _Printed, outcome: Outcome) -> Iterator[_Sentence]:
    if outcome.gaps:
        gap, others = outcome.gaps[0], " among other things" * (len(outcome.gaps) > 1)
        told = f"It may do more: we could not check {gap.what} ({gap.why}){others}."
        yield _Quoting(told, "It may do more: we could not check all of it.")
    elif not outcome.effects:
        yield "It deletes and replaces nothing."
    if printed.unmarked_paths:
        names = ", ".join(f'"{path}"' for path in printed.unmarked_paths)
        yield f"If the mark is still on {names}, Heat replaces that too."


def _delete_steps(fix: Fix, printed: _Printed, outcome: Outcome) -> Iterator[Fix]:
    losses = [effect for effect in outcome.effects if effect.loses]
    yield from _ways_round(losses)
    if why := outcome.unknown_because:
        yield Fix(
            f"See what a delete destroys, and all that blocks it. We could not plan it: {why}.",
            ("stack-doctor", "plan", printed.stack, "--delete"),
            for_owner=Fix("If the stack holds data that you need, write to us before you go on."),
        )
        sentences: list[_Sentence] = ["That removes all that is left of it, with its data."]
    else:
        sentences = [*effects_in_words(outcome.effects, "It"), *_caveats(printed, outcome)]
        if not all(effect.is_sure for effect in outcome.effects):
            sentences.append(
                "It keeps any resource with deletion_policy: Retain. Heat no longer shows which "
                "those are, so look in your template."
            )
    yield _costed(fix, sentences, losses)


def _cancel_steps(fix: Fix, outcome: Outcome) -> Iterator[Fix]:
    losses = [effect for effect in outcome.effects if effect.loses]
    if outcome.unknown_because:
        does = (
            "It deletes what this update has made and changes back the rest, which --no-rollback "
            "does not."
        )
        limit: _Sentence = _Quoting(
            f"We could not plan that: {outcome.unknown_because}. {does}", does
        )
    else:
        limit = "It may do more, as Heat does not show the previous template."
    yield from _ways_round(losses)
    yield _costed(fix, [*effects_in_words(outcome.effects, "It"), limit], losses)


def _costed(fix: Fix, sentences: Sequence[_Sentence], losses: Sequence[Effect]) -> Fix:
    """A loss, or each of several effects, has a line to itself, so that none is overlooked."""
    is_listed = bool(losses) or len(sentences) > 1
    return _extended(fix, sentences, Risk.DESTRUCTIVE if losses else fix.risk, is_listed)


def _extended(fix: Fix, sentences: Sequence[_Sentence], risk: Risk, is_listed: bool = False) -> Fix:
    def adding(step: Fix, more: Sequence[str]) -> Fix:
        text = step.text and " ".join([step.text, *more])
        return replace(step, text=text, risk=risk, effects=(*more,) if is_listed else ())

    both = [each if isinstance(each, _Quoting) else _Quoting(each, each) for each in sentences]
    for_owner = adding(fix.for_owner or fix, [each.for_owner for each in both])
    return replace(adding(fix, [each.text for each in both]), for_owner=for_owner)


def _printed(findings: Sequence[Finding], snapshot: Snapshot) -> dict[tuple[int, int], _Printed]:
    """By the places of the finding and its fix. The commands are run from top to bottom."""
    top = snapshot.top or snapshot.root
    marks: dict[Marked, bool] = {}
    found = {}
    raised: list[tuple[str, ...]] = []
    deleted: list[str] = []
    short = tuple(p for f in findings if Trait.OUT_OF_QUOTA in f.traits for p in f.resources)
    for index, finding in enumerate(findings):
        for place, fix in enumerate(finding.fixes):
            if words := _after(fix.argv, *_MARK):
                names = [word for word in words if word != "--reset"]
                marks |= dict.fromkeys(list(pairwise(names))[:1], "--reset" not in words)
                continue
            raised += filter(None, [_after(fix.argv, "quota", "set")])
            deleted += (w for w in _after(fix.argv, "server", "delete") if not w.startswith("-"))
            cancel = _after(fix.argv, "stack", "cancel")
            delete = _after(fix.argv, "stack", "delete")
            words = cancel or delete or _after(fix.argv, "stack", "update")
            if words and not {"--no-rollback", "--dry-run"} & set(words):
                retry, arguments = _retry(words, marks, rolls_back=bool(cancel))
                retry = Retry(deletes=True) if delete else retry
                is_ours = words[-1] in (top.name, top.id) or snapshot.pasted
                paths = tuple(_path_of(each, snapshot) for each in retry.unmarked)
                retry = replace(retry, deleted=tuple(deleted), over_quota=() if cancel else short)
                found[index, place] = _Printed(
                    retry, words[-1], arguments, is_ours, paths, (*raised,)
                )
    return found


def _path_of(marked: Marked, snapshot: Snapshot) -> str:
    """A command names a resource within its nested stack, and perhaps by its physical id."""
    holder, name = marked
    for stack in (each for each in snapshot.stacks if holder in (each.id, each.name)):
        names = (row.name for row in stack.resources if row.physical_id == name)
        return stack.path.child(next(names, name))
    return name


def _retry(
    words: Sequence[str], marks: dict[Marked, bool], rolls_back: bool
) -> tuple[Retry, tuple[str, ...]]:
    valued = [pair for pair in pairwise(words) if pair[0] in _PLANNED_WITH_A_VALUE]
    retry = Retry(
        rolls_back=rolls_back,
        parameters=tuple(value for option, value in valued if option == "--parameter"),
        cleared=tuple(value for option, value in valued if option == "--clear-parameter"),
        converge="--converge" in words,
        marked=tuple(resource for resource, is_set in marks.items() if is_set),
        unmarked=tuple(resource for resource, is_set in marks.items() if not is_set),
    )
    alone = (word for word in words if word in _PLANNED_ALONE)
    return retry, (*alone, *(word for pair in valued for word in pair))


def _after(argv: tuple[str, ...], *command: str) -> tuple[str, ...]:
    """The arguments of this command of the client's. Its own flags may come before it."""
    if argv[:1] == ("openstack",):
        for start in range(1, len(argv)):
            if argv[start : start + len(command)] == command:
                return argv[start + len(command) :]
    return ()


def effects_in_words(effects: Sequence[Effect], subject: str) -> Iterator[str]:
    """Words the effects as sentences, the losses first. `subject` starts the first one."""
    alike: dict[Effect, list[str]] = {}
    holders = {path for each in effects for path in paths_above(each.resource)}
    for effect in sorted(effects, key=lambda each: not each.loses):
        if effect.harms or effect.fate is Fate.FAIL:
            alike.setdefault(replace(effect, resource="", way_round=""), []).append(effect.resource)
        elif effect.resource not in holders:
            harmless = Effect("", effect.fate, is_sure=effect.is_sure)
            alike.setdefault(harmless, []).append(effect.resource)
    for effect, paths in alike.items():
        named = _named(effect, paths)
        if effect.fate is Fate.REPLACE and not effect.harms:
            # The old one never worked, is gone already, or holds nothing.
            verb = "builds" if effect.is_sure else "may build"
            yield f"{subject} {verb} {named} again, which does no harm."
        else:
            yield f"{subject} {_verb(effect)} {named}{_reason(effect, len(paths))}."
        subject = "It"


def _ways_round(losses: Sequence[Effect]) -> Iterator[Fix]:
    """These are in words only, so that the commands still do what was planned."""
    ways: dict[str, dict[str, None]] = {}
    for effect in (each for each in losses if each.way_round):
        ways.setdefault(effect.way_round, {})[f'"{effect.resource}"'] = None
    for way, names in ways.items():
        advice = way[0].lower() + way[1:]
        for one, several in _PLURALS if len(names) > 1 else ():
            advice = advice.replace(one, several)
        # One that is not to be done first takes the place of the command below.
        instead = "" if _BEFOREHAND.search(way) else "stop here: "
        needed = some_and(list(names), _MOST_HARMLESS)
        yield Fix(f"If you need {needed}, {instead}{advice}", risk=Risk.CHANGES)


def _verb(effect: Effect) -> str:
    verb, _, rest = effect.fate.partition(" ")
    return (f"{verb}s {rest}" if effect.is_sure else f"may {verb} {rest}").strip()


def _named(effect: Effect, paths: Sequence[str]) -> str:
    names = [f'"{path}"' for path in dict.fromkeys(paths)]
    words = _WORD.findall(effect.type.rpartition("::")[2]) if "::" in effect.type else []
    noun = " ".join(word if word.isupper() else word.lower() for word in words)
    kind = f"the {_NOUNS.get(noun, noun)}{'s' * (len(names) > 1)} " if noun else ""
    return kind + some_and(names, None if effect.loses else _MOST_HARMLESS)


def _reason(effect: Effect, count: int) -> str:
    why = re.sub(r"^it\b", "each", effect.why) if count > 1 else effect.why
    because = f", as {why}" if why else ""
    if effect.harms:
        return f"{because}: {of_each('; '.join(effect.harms), count)}"
    return because if effect.fate is Fate.FAIL else ", with nothing lost"
