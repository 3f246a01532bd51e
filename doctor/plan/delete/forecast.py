"""The rows of a delete's plan, and the cost of a `stack delete` that we are about to print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from doctor.hot.parse.template import TEMPLATE_SUFFIXES
from doctor.hot.types.resource_types import ResourceTypes
from doctor.model.cloud import CloudReader
from doctor.model.findings import Fix, NotChecked, Risk
from doctor.model.plan import Action, Certainty, Change, Harm, HarmKind, Reason
from doctor.model.retry import Blocked, Effect, Fate, Outcome
from doctor.model.words import some_of
from doctor.openstack.catalogue import SECURITY_GROUP, VOLUME
from doctor.openstack.users import kind_behind
from doctor.plan.delete.holdings import Holding, Policy, read_holdings
from doctor.plan.delete.losses import Losses, takes_a_copy
from doctor.plan.delete.obstacles import DeleteObstacle, obstacles_in
from doctor.plan.delete.survey import Sighting, Survey
from doctor.plan.tree.deployed import DeployedTree
from doctor.plan.tree.levels import LEFT_OVER
from doctor.rulebook.book import Rulebook
from doctor.rulebook.clearing import clearing_steps, unless_retained
from doctor.secrets.redaction import printable, redact

_MOST_NAMED = 3
_PLAIN = "the stack is deleted"
_UNSEEN_POLICY = "it stays if its deletion_policy is Retain, which Heat no longer shows"


class DeleteForecast:
    def __init__(self, cloud: CloudReader, deployed: DeployedTree, types: ResourceTypes) -> None:
        holdings, gaps = read_holdings(cloud, deployed, types)
        self._survey = Survey(cloud, deployed, holdings)
        self._obstacles, ownership = obstacles_in(self._survey)
        self._losses = Losses(self._survey, ownership)
        gaps += sorted(self._survey.gaps, key=lambda gap: gap.what)
        self.gaps = tuple(NotChecked(redact(gap.what), redact(gap.why)) for gap in gaps)
        sure = [
            each for each, obstacle in self._obstacles.items() if self._is_blocked(each, obstacle)
        ]
        self._failing = [each for each in sure if not any(map(each.waits_for, sure))]
        going = self._survey.going
        # Heat starts nothing new once any resource has failed.
        self._stops = self._failing + [
            each for each in going if self._may_fail(each) and not self._failure_before(each)
        ]
        self._pauses = [each for each in holdings if self._hooks(each)]
        self._pauses += [
            each for each in going if self._seen(each).racing or self._seen(each).is_unread
        ]

    @property
    def is_blocked(self) -> bool:
        return bool(self._failing)

    def changes(self, rules: Callable[[], Rulebook]) -> tuple[Change, ...]:
        """A step that clears several rows is given once, at the first of them."""
        holdings = dict.fromkeys([*self._failing, *self._obstacles, *self._survey.holdings])
        given: set[Fix] = set()
        rows = []
        for holding in holdings:
            row = self._row(holding)
            if obstacle := self._obstacles.get(holding):
                steps = list(self._steps(holding, obstacle, rules()))
                new = [step for step in steps if step not in given]
                given.update(new)
                same = (
                    []
                    if new or not steps
                    else [Fix("The steps for another blocked resource clear this too.")]
                )
                row = replace(row, advice=(*row.advice, *new, *same))
            rows.append(row)
        return tuple(rows)

    def outcome(self) -> Outcome:
        """What the delete costs once all that is in its way has been cleared."""
        effects = (self._effect(each) for each in self._survey.holdings)
        blocked = (
            Blocked(each.label, obstacle.fact, tuple(obstacle.reasons), each.may_be_kept)
            for each, obstacle in self._obstacles.items()
        )
        return Outcome(tuple(filter(None, effects)), self.gaps, blocked=tuple(blocked))

    def _effect(self, holding: Holding) -> Effect | None:
        taken = self._losses.taken.get(holding)
        if (holding.kept_by and not taken) or self._seen(holding).is_gone or not holding.id:
            return None
        harms = self._losses.harms(holding)
        is_sure = taken.is_sure if taken and holding.kept_by else not holding.may_be_kept
        has_data = any(harm.kind is HarmKind.DATA for harm in harms)
        return Effect(
            resource=holding.label,
            fate=Fate.DELETE,
            type=holding.type,
            is_sure=is_sure,
            why=taken.why if taken and holding.kept_by else "",
            harms=tuple(
                h.text if h.certainty is Certainty.WILL else f"perhaps {h.text}" for h in harms
            ),
            loses=bool(harms),
            way_round="Back up what it holds first." if has_data else "",
        )

    def _seen(self, holding: Holding) -> Sighting:
        return self._survey.of.get(holding, Sighting())

    def _is_blocked(self, holding: Holding, obstacle: DeleteObstacle) -> bool:
        return obstacle.is_sure and not holding.may_be_kept

    def _may_fail(self, holding: Holding) -> bool:
        return holding not in self._failing and bool(
            holding in self._obstacles
            or self._loses_a_race(holding)
            or self._needs_backups(holding)
        )

    def _loses_a_race(self, holding: Holding) -> bool:
        """Heat tries again after Neutron's conflicts, but not for a volume that is in use."""
        return bool(self._seen(holding).racing) and kind_behind(holding.type) is VOLUME

    def _needs_backups(self, holding: Holding) -> bool:
        is_there = not self._seen(holding).is_gone and holding not in self._losses.taken
        return takes_a_copy(holding) and kind_behind(holding.type) is VOLUME and is_there

    def _hooks(self, holding: Holding) -> Sequence[str]:
        """A retained resource stops at its hooks too, but not what a retained stack holds."""
        return holding.hooks if holding.kept_by in (None, holding) else ()

    def _failure_before(self, holding: Holding) -> list[Holding]:
        return [each for each in self._failing if holding.waits_for(each)]

    def _row(self, holding: Holding) -> Change:
        taken = self._losses.taken.get(holding) if holding.kept_by else None
        action, is_sure, reasons = self._fate(holding)
        harms = [] if action is Action.KEEP else self._losses.harms(holding)
        if not is_sure or action is Action.REFUSE:
            harms = [replace(harm, certainty=Certainty.MAY) for harm in harms]
        if action is Action.REFUSE and kind_behind(holding.type) is SECURITY_GROUP:
            text = "Heat deletes its rules before it fails, which cuts off all that still uses it"
            harms.append(Harm(HarmKind.OUTAGE, text, Certainty.MAY))
        harms += [
            Harm(HarmKind.FAILURE, f"the delete stops at a {hook} hook", Certainty.MAY)
            for hook in self._hooks(holding)
        ]
        own = [*self._details(holding), *self._losses.remarks.get(holding, ())]
        top, written = holding.lineage[0], holding.deployed.type
        is_plain = top is not holding and not (own or taken or action is Action.REFUSE)
        return Change(
            resource=holding.label,
            type=printable(
                PurePosixPath(written).name if written.endswith(TEMPLATE_SUFFIXES) else written
            ),
            action=action,
            certainty=Certainty.WILL if is_sure else Certainty.MAY,
            reasons=tuple(Reason(printable(text)) for text in [*reasons, *own] or [_PLAIN]),
            harms=tuple(harms),
            advice=tuple(self._advice(holding, harms)),
            physical_id=holding.shown_id,
            goes_with=top.label
            if is_plain and bool(top.kept_by) == bool(holding.kept_by)
            else None,
        )

    def _fate(self, holding: Holding) -> tuple[Action, bool, list[str]]:
        if keeper := holding.kept_by:
            if not (taken := self._losses.taken.get(holding)):
                return Action.KEEP, True, [_why_kept(holding, keeper)]
            action, is_sure, _ = self._fate(taken.by)
            why = f"{taken.why}, although {_why_kept(holding, keeper)}"
            return Action.DELETE, is_sure and taken.is_sure and action is Action.DELETE, [why]
        if holding in self._failing:
            return Action.REFUSE, True, []
        if before := self._failure_before(holding):
            return Action.DELETE, False, [f"it waits for {_some(before)}, where the delete fails"]
        doubts = [_UNSEEN_POLICY] if holding.may_be_kept else []
        if holding in self._obstacles or self._loses_a_race(holding):
            return Action.REFUSE, False, doubts
        if cutting := [
            each for each in self._stops if each is not holding and not each.waits_for(holding)
        ]:
            fails = "fails" if cutting[0] in self._failing else "may fail"
            doubts.append(f"the delete {fails} at {cutting[0].label}, before or after it gets here")
        elif pauses := [each for each in self._pauses if holding.waits_for(each)]:
            doubts.append(f"it waits for {_some(pauses)}, where the delete may stop")
        is_in_doubt = holding in self._stops or holding in self._pauses
        return Action.DELETE, not (doubts or is_in_doubt), doubts

    def _details(self, holding: Holding) -> Iterator[str]:
        seen = self._seen(holding)
        if holding.is_original:
            yield LEFT_OVER
        if seen.is_gone:
            yield "its object is gone already"
        if seen.is_unread:
            yield "we could not read what uses it"
        if obstacle := self._obstacles.get(holding):
            yield from obstacle.reasons
        if seen.racing:
            yield (
                f"it is used by {_some(seen.racing)}, which Heat does not know to delete first. "
                "If it fails for that, a second delete gets through"
            )
        if self._needs_backups(holding):
            yield "Heat backs it up first, and fails here if the cloud has no backup service"
        for hook in self._hooks(holding):
            yield f"a {hook} hook makes the delete wait here, until it is cleared or times out"

    def _advice(self, holding: Holding, harms: Sequence[Harm]) -> Iterator[Fix]:
        for hook in self._hooks(holding):
            where = (holding.deployed.stack.id, holding.deployed.name)
            argv = ("openstack", "stack", "hook", "clear", f"--{hook}", *where)
            text = "Once the delete waits here, and what the hook is for is done, let it go on."
            yield Fix(text, () if where[1].startswith("-") else argv, Risk.DESTRUCTIVE)
        if any(harm.kind is HarmKind.DATA for harm in harms):
            is_plain = holding.is_as_stored and holding not in self._losses.taken
            retain = ", or set deletion_policy: Retain in an update" if is_plain else ""
            yield Fix(f"If you need what it holds, first back it up{retain}.", risk=Risk.CHANGES)

    def _steps(self, holding: Holding, obstacle: DeleteObstacle, rules: Rulebook) -> Iterator[Fix]:
        for step in clearing_steps(rules, obstacle.fact):
            yield unless_retained(step, holding.label) if holding.may_be_kept else step
        for own in obstacle.own:
            text = (
                f"{own.label} stays, so retain {holding.label} too, or else let both go: "
                "change the deletion_policy in an update first."
                if own.kept_by
                else f"Heat deletes {own.label} only afterwards. Mend their depends_on first."
            )
            yield Fix(text, risk=Risk.CHANGES)


def _why_kept(holding: Holding, keeper: Holding) -> str:
    if keeper is not holding:
        return f"{keeper.label} is retained"
    is_external = holding.policy is Policy.EXTERNAL
    return "it has an external_id" if is_external else "its deletion_policy is Retain"


def _some(holdings: Sequence[Holding]) -> str:
    return some_of(list(dict.fromkeys(each.label for each in holdings)), _MOST_NAMED)
