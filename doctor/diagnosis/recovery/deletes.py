"""Puts all that will block a printed `stack delete` before it, so that one more is enough."""

from collections.abc import Iterator, Sequence

from doctor.model.findings import Fix
from doctor.model.retry import Blocked
from doctor.model.words import some_of
from doctor.rulebook.book import Rulebook
from doctor.rulebook.clearing import clearing_steps, unless_retained

_MOST_REASONS = 5


def further_steps(
    blocked: Sequence[Blocked], printed: Sequence[Fix], rules: Rulebook
) -> Iterator[Fix]:
    """Only the steps that the findings have not given already."""
    given = {fix.argv or fix.text for fix in printed}
    for each in blocked:
        steps = {step.argv or step.text: step for step in clearing_steps(rules, each.blockers)}
        new = [step for key, step in steps.items() if key not in given]
        if new or (not steps and each.reasons):
            given.update(steps)
            why = some_of(each.reasons, _MOST_REASONS).replace(", it is used by", ", and by")
            verb = "may" if each.may_be_kept else "will"
            text = f'The delete {verb} also fail at "{each.resource}": {why}.'
            yield Fix(text, admin_only="elsewhere" in each.blockers)
            for step in new:
                yield unless_retained(step, each.resource) if each.may_be_kept else step
