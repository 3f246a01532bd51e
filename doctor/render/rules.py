"""Rules, as `stack-doctor rules` shows them."""

import re
from collections.abc import Sequence

from doctor.model import Json
from doctor.model.findings import Owner
from doctor.model.words import plural
from doctor.render.page import Page, Screen
from doctor.render.phrases import OWNERS
from doctor.rulebook.examples import ExampleResult
from doctor.rulebook.rule import Cause, Rule, listed
from doctor.rulebook.wording import run_by

_VALUE = re.compile(r"\{\{-?\s*\(?([\w.]*).*?\}\}", re.S)
_ELSE_BRANCH = re.compile(r"\{%-? *el(?:se|if).*?(?=\{%-? *endif)", re.S)
_STATEMENT = re.compile(r"\{%.*?%\}", re.S)


def in_general(template: object) -> str:
    """A rule's wording with a placeholder for each value: `{{ server.id }}` is SERVER_ID."""
    text = _STATEMENT.sub("", _ELSE_BRANCH.sub("", str(template)))
    return _VALUE.sub(lambda found: found[1].replace(".", "_").upper() or "…", text).strip()


def rule_json(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "title": rule.title,
        "owner": rule.data["owner"],
        "built_in": rule.built_in,
        "explain": rule.explanation,
        "causes": [
            {
                "id": cause.id,
                "summary": in_general(cause.summaries[0]),
                "severity": cause.severity,
                "confidence": cause.confidence,
                "owner": cause.owner,
            }
            for cause in (*rule.causes, *rule.checks)
        ],
    }


def render_rules(rules: Sequence[Rule], screen: Screen) -> str:
    page = Page(screen)
    width = max(len(rule.id) for rule in rules) + 2
    for rule in rules:
        page.line((rule.id.ljust(width), "bold"), (rule.title, ""))
    return str(page)


def render_rule(rule: Rule, screen: Screen) -> str:
    page = Page(screen)
    page.paragraph(f"{rule.id}: {rule.title}", "bold")
    for paragraph in rule.explanation.split("\n\n"):
        page.gap()
        page.paragraph(" ".join(paragraph.split()))
    shared = listed(rule.data.get("fix"))
    if causes := _own_first(rule) or rule.checks:
        page.gap()
        page.paragraph("A word in CAPITALS below stands for a value of your stack.", "dim")
    for cause in causes:
        _write_cause(page, cause, shared)
    if shared and rule.causes:
        page.gap()
        page.paragraph("For every cause", "bold")
        _write_fixes(page, shared)
    if not rule.built_in:
        page.gap()
        page.line((f"From {rule.path}", "dim"))
    return str(page)


def _own_first(rule: Rule) -> list[Cause]:
    """The causes that several rules share are often tried first, but are the rarer ones."""
    own = rule.data.get("causes", ())
    pairs = zip(rule.written_causes, rule.causes, strict=True)
    return [cause for _, cause in sorted(pairs, key=lambda pair: pair[0] not in own)]


def _write_cause(page: Page, cause: Cause, shared: Sequence[Json]) -> None:
    page.gap()
    page.paragraph(in_general(cause.summaries[0]), "bold")
    page.row("cause", cause.id or "")
    page.row("who", OWNERS[cause.owner])
    _write_fixes(page, [fix for fix in cause.fixes if fix not in shared])


def _write_fixes(page: Page, fixes: Sequence[Json]) -> None:
    for index, fix in enumerate(fixes):
        page.row("" if index else "fix", in_general(fix["text"]))
        if "run" in fix:
            by_operator = run_by(fix) is Owner.CLOUD_OPERATOR
            page.row("", f"Run as {OWNERS[Owner.CLOUD_OPERATOR]}:" if by_operator else "", "yellow")
            warning = "  # destructive" if fix["risk"] == "destructive" else ""
            page.command("", " ".join(map(in_general, fix["run"])) + warning)


def render_results(results: Sequence[ExampleResult], screen: Screen) -> str:
    page = Page(screen)
    failures = [result for result in results if result.failure]
    for result in failures:
        page.paragraph(f"{result.rule}, {result.name}: {result.failure}", lead=("✖ ", "bold red"))
    rules = plural(len({result.rule for result in results}), "rule")
    passed = len(results) - len(failures)
    page.line((f"{passed} of {plural(len(results), 'example')} passed, in {rules}", "bold"))
    return str(page)
