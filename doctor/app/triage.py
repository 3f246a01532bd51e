"""Diagnoses a ticket: pasted text, mail, logs or a bundle. Nothing here reaches a cloud."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from string import whitespace

from doctor.app.logs import diagnose_logged, with_logs
from doctor.diagnosis.judge import judge
from doctor.diagnosis.pasted.questions import with_questions
from doctor.model.case import Case
from doctor.model.errors import BadInput, CannotTell
from doctor.model.findings import Diagnosis, NotChecked, Severity, Trait, Verdict
from doctor.offline.bundle import is_bundle, read_bundle
from doctor.offline.logs.search import Logs
from doctor.offline.logs.stacks import Endings, read_endings, read_stack
from doctor.offline.paste.case import read_paste
from doctor.offline.ticket import Ticket, add_logs_as_text, sort_into
from doctor.offline.walk import Walk
from doctor.openstack.rows import with_canonical_types
from doctor.rulebook.knowledge import Knowledge
from doctor.rulebook.rule import Rule
from doctor.rulebook.search import search_rules
from doctor.secrets.redaction import printable, redact

_WORD = re.compile(r"(?<![\\a-z])[a-z]{2,}|(?<= )a(?= )")
# A list of a long text's words would take ten times its memory.
_UNSPACED = str.maketrans("", "", whitespace)
_CLOSEST, _CLOSE_ENOUGH = 3, 6.0
_MOST_SEARCHED = 4000
_MOST_SKIPPED = 10
_HISTORY = "This is about the newest message. Earlier ones, and what it quotes, were passed over."


def triage_paths(
    paths: Sequence[Path], knowledge: Knowledge, stack: str | None, say: Callable[[str], None]
) -> Diagnosis:
    """All the files are one ticket."""
    files, ticket = Walk(paths), Ticket(stack=stack)
    logs = Logs(files, say)
    diagnosis = _triage_files(ticket, logs, read_endings(logs, sort_into(ticket, files)), knowledge)
    told = " ".join(f"{gap.what} {gap.why}" for gap in diagnosis.not_checked)
    skipped = [gap for gap in _skipped(ticket, files) if gap.what not in told]
    if more := skipped[_MOST_SKIPPED:]:
        skipped[_MOST_SKIPPED:] = [NotChecked(f"{len(more)} more files", "they were skipped too")]
    return replace(diagnosis, not_checked=(*diagnosis.not_checked, *skipped))


def _skipped(ticket: Ticket, files: Walk) -> Iterator[NotChecked]:
    refused = {name: "it" + e.message.removeprefix(name) for name, e in ticket.refused.items()}
    for name, why in (refused | files.skipped).items():
        # A file's name may be a host's.
        yield NotChecked(redact(printable(name)), why.rstrip("."), admin_only=True)


def _triage_files(ticket: Ticket, logs: Logs, endings: Endings, knowledge: Knowledge) -> Diagnosis:
    stack, files = ticket.stack, logs.files
    if bundle := next((name for name, text in ticket.texts.items() if is_bundle(text)), None):
        others = (name for name in (*ticket.texts, *ticket.logs) if name != bundle)
        files.skipped |= dict.fromkeys(others, "the ticket's bundle was read in its place")
        return triage_text(ticket.texts[bundle], knowledge, bundle, stack)
    count = len(ticket.texts) + len(ticket.logs) + len(ticket.refused)
    if stack and (chosen := read_stack(logs, endings, stack)):
        return diagnose_logged(chosen, logs, knowledge)
    if ticket.texts and count == 1:
        return _triage_ticket(ticket, knowledge)
    written = _read(ticket.whole, knowledge).snapshot
    if written.stacks or not all(message.indirect for message in written.messages):
        # The writer's own failure leads, as the newest in a log may be anybody's.
        diagnosis = _triage_ticket(ticket, knowledge, logs if ticket.logs else None)
        if ticket.logs and written.root.name and not _names_a_cause(diagnosis):
            with suppress(BadInput, CannotTell):
                if named := read_stack(logs, endings, written.root.name):
                    return diagnose_logged(named, logs, knowledge)
        return diagnosis
    logged = None if stack else read_stack(logs, endings, None, ticket.whole)
    # The paste reader makes more of a few lines that name no resource, and of a mended stack.
    is_whole = logged and logged.stack_ids and (logged.since_then or "DELETE").startswith("DELETE")
    if logged and (count != 1 or is_whole):
        return diagnose_logged(logged, logs, knowledge)
    if ticket.texts or count == 1:
        add_logs_as_text(ticket, files)
    if ticket.texts:
        return _triage_ticket(ticket, knowledge)
    if files.skipped and count < 2 and not ticket.is_collection:
        raise BadInput("Cannot read {}: {}.".format(*next(iter(files.skipped.items()))))
    if ticket.refused and (count == 1 or not ticket.logs):
        raise next(iter(ticket.refused.values()))
    raise (CannotTell if logs.have_records else BadInput)(
        "The files hold no line in which heat-engine says that a stack failed.",
        "Add heat-engine's log, or name the live stack: `stack-doctor STACK --logs PATH`.",
    )


def triage_text(
    text: str, knowledge: Knowledge, name: str = "the text", stack: str | None = None
) -> Diagnosis:
    if is_bundle(text):
        if stack:
            raise BadInput("A bundle holds one stack, so leave out --stack.")
        return _judge_bundle(_canonical(read_bundle(text, name), knowledge), knowledge, name)
    return _triage_ticket(Ticket({name: text}, stack=stack), knowledge)


def _triage_ticket(ticket: Ticket, knowledge: Knowledge, logs: Logs | None = None) -> Diagnosis:
    whole, newest = ticket.whole, ticket.newest
    case = _read(whole, knowledge, ticket.stack)
    if not ticket.stack and newest.translate(_UNSPACED) != printable(whole).translate(_UNSPACED):
        own = _read(newest, knowledge)
        own = replace(own, snapshot=replace(own.snapshot, manager=case.snapshot.manager))
        diagnosis = _diagnose(own, newest, knowledge, logs)
        errors = (each for each in diagnosis.findings if each.severity is Severity.ERROR)
        if diagnosis.verdict is Verdict.HEALTHY or any(each.evidence for each in errors):
            return replace(diagnosis, notes=(*diagnosis.notes, _HISTORY))
    return _diagnose(case, whole, knowledge, logs)


def _read(text: str, knowledge: Knowledge, stack: str | None = None) -> Case:
    return _canonical(read_paste(text, _vocabulary(tuple(knowledge.rules)), stack), knowledge)


def _diagnose(case: Case, text: str, knowledge: Knowledge, logs: Logs | None) -> Diagnosis:
    case = with_logs(case, logs, knowledge) if logs else case
    diagnosis = judge(case, knowledge)
    if "heat_template_version" in text and not any(f.evidence for f in diagnosis.findings):
        from doctor.app.pasted_template import template_findings  # `check` is slow to import.

        if findings := template_findings(text, knowledge):
            # A mistake in a template does not show that any stack has failed.
            verdict = diagnosis.verdict if diagnosis.verdict.is_problem else Verdict.UNKNOWN
            return replace(diagnosis, verdict=verdict, findings=tuple(findings))
    words = redact(printable(text[: 2 * _MOST_SEARCHED]))[:_MOST_SEARCHED]
    diagnosis = with_questions(diagnosis, case, words, knowledge.rules)
    if diagnosis.verdict is Verdict.HEALTHY or _names_a_cause(diagnosis):
        return diagnosis
    lines = (line for each in diagnosis.findings[:1] for line in each.evidence)
    quoted = " ".join(line.text for line in lines if line.source == "Heat")
    found = search_rules(knowledge.rules, quoted or words, _CLOSE_ENOUGH)
    closest = [rule for rule in found if Trait.NAMES_NO_CAUSE not in rule.traits][:_CLOSEST]
    notes = (f"Close in wording only: {r.title} (stack-doctor rules show {r.id})" for r in closest)
    return replace(diagnosis, notes=(*diagnosis.notes, *notes))


def _names_a_cause(diagnosis: Diagnosis) -> bool:
    return any(each.cause or Trait.NAMES_NO_CAUSE not in each.traits for each in diagnosis.findings)


def _canonical(case: Case, knowledge: Knowledge) -> Case:
    return replace(case, snapshot=with_canonical_types(case.snapshot, knowledge.settings.aliases))


def _judge_bundle(case: Case, knowledge: Knowledge, name: str) -> Diagnosis:
    """Facts are free-form, so only using one shows whether an edit has broken it."""
    try:
        return judge(case, knowledge)
    except (TypeError, LookupError) as error:
        raise BadInput(
            f"The bundle {name} holds a fact in a shape that we cannot use.",
            "Ask for the file unedited. If it is, this is a bug of ours: please report it.",
        ) from error


@lru_cache(maxsize=1)
def _vocabulary(rules: tuple[Rule, ...]) -> set[str]:
    """The words that the rules look for, which a wrapped line must not leave broken."""
    patterns = (pattern for rule in rules for pattern in rule.patterns)
    return set(_WORD.findall(" ".join(text for each in patterns for text in each.messages).lower()))
