"""Stand-ins for the values that only the cloud knows, before or after the update."""

import re
from dataclasses import dataclass
from typing import Any

from doctor.hot.values import Unknown, fingerprint, leaves, reveal, unknown_roots
from doctor.plan.tree.deployed import Deployed

_FRESH = "heat-will-pick-"
FRESH_TEXT = re.compile(rf"{_FRESH}[0-9a-f]{{16}}")


@dataclass(frozen=True, slots=True)
class DeployedValue:
    """Marks an Unknown as a value that a deployed resource has, and keeps."""

    owner: Deployed
    renewed: bool
    """A replacement is sure to have another."""


def fresh(*identity: Any) -> str:
    """A new id or random value. It is plain text, so that every function carries it along."""
    return _FRESH + fingerprint(identity)[:16]


def holds_fresh(data: Any) -> bool:
    return any(isinstance(leaf, str) and _FRESH in leaf for leaf in leaves(reveal(data)))


def is_masked(data: Any) -> bool:
    """Whether a part is unknown for another reason than that it comes from a deployed resource."""
    return any(not isinstance(root.about, DeployedValue) for root in unknown_roots(data))


def deployed_value(owner: Deployed, what: str, renewed: bool = False) -> Unknown:
    identity = f"{what} of {owner.stack} {owner.name}"
    why = f"the {what} of {owner.name} is known only at run time"
    return Unknown(identity, why, about=DeployedValue(owner, renewed))


def unforeseeable(why: str, *identity: Any) -> Unknown:
    """A value that the update may or may not change."""
    return Unknown(fingerprint([why, identity]), why)
