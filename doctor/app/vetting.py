"""Which of the findings of `check` leave an update without a plan, and which only warn."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from itertools import compress

from doctor.check.findings import word_mistakes
from doctor.check.live.names import ObjectFinder, check_names
from doctor.check.mistake import Mistake, mistake
from doctor.check.run import CheckRun, run_checks
from doctor.hot.evaluate.stack import Request
from doctor.hot.parse.environment import Registry
from doctor.hot.types.resource_types import ResourceTypes
from doctor.model import Json
from doctor.model.cloud import CloudReader
from doctor.model.errors import Unreadable
from doctor.model.findings import Finding, NotChecked, Severity, Trait
from doctor.openstack.quota import quota_named
from doctor.plan.decide.procedure import decide
from doctor.plan.peak import Overrun
from doctor.plan.tree.lookups import type_schema
from doctor.rulebook.book import Rulebook


class Vetting:
    """`rules` is called only if there is a mistake to word."""

    def __init__(
        self,
        cloud: CloudReader,
        request: Request,
        catalog: ResourceTypes,
        rules: Callable[[], Rulebook],
    ) -> None:
        self._cloud, self._catalog, self._rules = cloud, catalog, rules
        self._run = run_checks(request, catalog, require_values=True)

    def of_templates(self, applied: Request | None) -> tuple[Finding, ...]:
        """Only the errors, as the warnings are the business of `check`.

        `applied` is the request that Heat last carried out. What passed then is only a warning.
        """
        errors = self._errors(self._run)
        if schemas := self._schemas_behind(errors):
            self._catalog = ResourceTypes(self._catalog.aliases, schemas)
            self._run = run_checks(self._run.request, self._catalog, require_values=True)
            errors = self._errors(self._run)
        before = self._errors(run_checks(applied, self._catalog)) if errors and applied else ()
        passed = set(map(_gist, before))
        return tuple(
            _as_warning(error)
            if Trait.ACCEPTED_BY_HEAT in error.traits or _gist(error) in passed
            else error
            for error in errors
        )

    def of_types(self, stored: Registry) -> tuple[Finding, ...]:
        """The types that neither the environment nor the cloud knows. Heat refuses the request."""
        strangers = [
            part
            for part, occurrence in self._run.tree.resources.items()
            if part.type and not (part.kind or part.target.is_template or occurrence.latent)
        ]
        names = sorted({part.target.name for part in strangers})
        lacking = list(compress(names, self._cloud.each(self._lacks, names)))
        found = []
        for name in lacking:
            parts = [part for part in strangers if part.target.name == name]
            values = {"name": name, "was_mapped": name in stored.entries}
            place = parts[0].place_of("type").at_value
            unknown = mistake("unknown-resource-type/not-in-environment", place, **values)
            found += [replace(unknown, resource=part.path) for part in parts]
        return self._worded(found, self._run)

    def of_quota(self, overruns: Iterable[Overrun], project_id: str) -> tuple[Finding, ...]:
        return self._worded((_as_mistake(each, project_id) for each in overruns), self._run)

    def of_names(self, sees_as_heat: bool) -> tuple[tuple[Finding, ...], tuple[NotChecked, ...]]:
        """Whether the images, flavors and networks exist, and which lists could not be read."""
        run = replace(self._run, not_checked=[])
        findings = tuple(
            finding if sees_as_heat and _is_validated(finding) else _as_warning(finding)
            for finding in self._worded(check_names(run, ObjectFinder(self._cloud)), run)
        )
        return findings, tuple(dict.fromkeys(run.not_checked))

    def _schemas_behind(self, errors: Iterable[Finding]) -> dict[str, Json]:
        """The cloud may have types and properties that our snapshot of Heat lacks."""
        doubtful = (error for error in errors if Trait.RESTS_ON_SCHEMA in error.traits)
        paths = {path for error in doubtful for path in error.resources}
        parts = (part for part in self._run.tree.resources if part.path in paths)
        names = sorted({part.target.name for part in parts if not part.target.is_template})
        found = zip(names, self._cloud.each(self._schema, names), strict=True)
        return {name: schema for name, schema in found if schema}

    def _schema(self, type_name: str) -> Json | None:
        with suppress(Unreadable):
            return type_schema(self._cloud, type_name)
        return None

    def _lacks(self, type_name: str) -> bool:
        try:
            type_schema(self._cloud, type_name)
        except Unreadable as error:
            return error.status == HTTPStatus.NOT_FOUND
        return False

    def _errors(self, run: CheckRun) -> list[Finding]:
        findings = self._worded(run.mistakes, run)
        return [finding for finding in findings if finding.severity is Severity.ERROR]

    def _worded(self, found: Iterable[Mistake], run: CheckRun) -> tuple[Finding, ...]:
        mistakes, requests = list(found), [run.request]
        return word_mistakes(mistakes, self._rules(), requests).findings if mistakes else ()


def _as_mistake(overrun: Overrun, project_id: str) -> Mistake:
    """It stands at the resource that needs the most."""
    shortage, largest = overrun.shortage, max(overrun.claims, key=overrun.claims.__getitem__)
    quota = quota_named(shortage.quota)
    assert quota and largest.new
    replaces = any(
        node.deployed and node.deployed.physical_id and decide(node).makes_anew
        for node in overrun.claims
    )
    found = mistake(
        f"quota-exceeded/{'at-the-peak' if overrun.is_sure else 'perhaps-at-the-peak'}",
        largest.new.place,
        name=shortage.quota,
        limit=shortage.limit,
        used=shortage.used,
        needed=shortage.needed,
        short=shortage.wanted - shortage.limit,
        # Where nothing is in use, as in a new server group, the originals do not count.
        replacing=replaces and shortage.used > 0,
        raise_command=quota.command,
        raise_options=quota.options(shortage.wanted),
        project_id=project_id,
    )
    return replace(found, resource=largest.label)


def _gist(finding: Finding) -> Hashable:
    """Without its place, as a stored template has no lines."""
    return finding.rule, finding.cause, finding.summary, finding.resources


def _is_validated(finding: Finding) -> bool:
    """Heat looks a name up before it starts only in the root template."""
    in_root = not finding.resources or any("." not in path for path in finding.resources)
    return in_root and Trait.NOT_VALIDATED not in finding.traits


def _as_warning(finding: Finding) -> Finding:
    return replace(finding, severity=Severity.WARNING)
