"""What Heat does with one resource, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from doctor.model.findings import Fix, Risk
from doctor.model.plan import Action, Certainty, Harm, Reason


@dataclass(frozen=True, slots=True)
class Decision:
    """What Heat does with one resource. Without an action, it leaves the resource as it is."""

    action: Action | None = None
    certainty: Certainty = Certainty.WILL
    reasons: tuple[Reason, ...] = ()
    advice: tuple[Fix, ...] = ()
    changed: Mapping[str, Certainty] = field(default_factory=dict)
    """The properties that differ."""
    goes_with: str | None = None
    is_gone: bool = False
    """Its object has vanished, so there is nothing left to lose."""
    harms: tuple[Harm, ...] = ()
    """Those that follow from this case, and not from the resource's type."""

    @property
    def is_sure(self) -> bool:
        return self.certainty is Certainty.WILL

    @property
    def makes_anew(self) -> bool:
        return self.action in (Action.CREATE, Action.REPLACE)


def advice_of(*texts: str | None) -> tuple[Fix, ...]:
    return tuple(Fix(text, risk=Risk.CHANGES) for text in texts if text)


def doubted(decision: Decision, why: str) -> Decision:
    return replace(decision, certainty=Certainty.MAY, reasons=(*decision.reasons, Reason(why)))


def refused(decision: Decision, why: str, *advice: str) -> Decision:
    reasons = (*decision.reasons, Reason(why))
    return Decision(
        Action.REFUSE, decision.certainty, reasons, decision.advice + advice_of(*advice)
    )


def decided(action: Action, why: str, sure: bool = True) -> Decision:
    return Decision(action, Certainty.WILL if sure else Certainty.MAY, (Reason(why),))
