"""A bundle: a Case as one readable JSON file. It holds the evidence, and no conclusion."""

import json
import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from cattrs import BaseValidationError, Converter, transform_error

from doctor import __version__
from doctor.model import Json, scaling, snapshot
from doctor.model.case import Case, Fact
from doctor.model.cloud import VALUED_FLAGS
from doctor.model.errors import BadInput
from doctor.model.findings import NotChecked
from doctor.model.retry import Blocked, Effect, Outcome, Shortage
from doctor.model.snapshot import ResourcePath, Stack
from doctor.model.stored import stored_as
from doctor.secrets.redaction import redact, redact_data

FORMAT_VERSION = 1
# These names are the format. Add to them, and keep a renamed field as `stored=attribute`.
_STORED_NAMES: dict[type, str] = {
    Case: "snapshot facts operation outcomes",
    Fact: "values unknown_because",
    Blocked: "resource blockers reasons may_be_kept",
    Outcome: "blocked effects gaps unknown_because shortages",
    Shortage: "quota limit used needed",
    Effect: "resource fate type is_sure why harms loses way_round",
    NotChecked: "what why admin_only",
    snapshot.Snapshot: """stacks taken_at pasted cloud region caller_project_id project_name
        caller_is_admin client_flags aliases top manager inventory attachments sizes_asked
        unmet_needs scaling changes properties_compared lost_key_pairs
        engines_since engines_changed_at messages unread uncovered notes user other_stacks""",
    snapshot.Stack: """name id path status reason project_id parent_id region created_at updated_at
        timeout_minutes tags bad_reference_in resources events""",
    snapshot.Resource: "name status reason type physical_id required_by child_id updated_at",
    snapshot.Event: "resource status reason time physical_id id type",
    snapshot.Manager: "service name certain part node_group",
    snapshot.ObjectList: "objects gone whole problem",
    snapshot.CloudObject: """id name status attached_to fault flavor_id gigabytes user_id
        parent_id health is_enabled changed_at""",
    snapshot.Attachment: "path kind object_id holder_id",
    snapshot.ChangedProperty: """path property object_ids wanted live missing added by_name
        changed_at changed_by after_failure is_pending spared is_final""",
    snapshot.UnmetNeed: "path kind name unusable user file template_path",
    scaling.Scaling: "groups stray_policies alarms",
    scaling.ScalingGroup: """path size least most policies is_at_rest cooldown_until is_marked
        shortages""",
    scaling.ScalingPolicy: "path asks_for",
    scaling.StrayPolicy: "path names",
    scaling.Alarm: """path state kind is_enabled is_off_in_template repeats has_hours
        expects_no_data since edited_at window_seconds signals dropped without_login
        last_signal_at reason metric misses_servers""",
    snapshot.LooseMessage: "text kind path type action time hearsay=indirect=indirect",
}
_MARK = "stack_doctor_bundle"
_ABOUT = (
    "What stack-doctor read about one Heat stack, with the secrets that it recognises masked. "
    "`stack-doctor triage FILE` diagnoses it without the cloud."
)
# The key may come anywhere once a tool has sorted the file, and in a paste it would be escaped.
_IS_BUNDLE = re.compile(rf'(?<!\\)"{_MARK}"\s*:')
_FLAGS = {f"--os-{name.replace('_', '-')}" for name in VALUED_FLAGS}
_safe = lru_cache(maxsize=4096)(redact)
_SEND_AGAIN = "Ask for the file as `stack-doctor bundle` wrote it, as an attachment."


def write_bundle(case: Case) -> str:
    document = {
        _MARK: FORMAT_VERSION,
        "about": _ABOUT,
        "written_by": f"stack-doctor {__version__}",
        "case": _converter().unstructure(case),
    }
    return json.dumps(document, indent=1) + "\n"


def is_bundle(text: str) -> bool:
    return f'"{_MARK}"' in text and bool(_IS_BUNDLE.search(text))


def read_bundle(text: str, name: str) -> Case:
    """Anyone may have edited the file, so it is checked and redacted like any other input."""
    try:
        document, _ = json.JSONDecoder().raw_decode(text, max(0, text.find("{")))
        _check_version(document, name)
        case = _converter().structure(document.get("case"), Case)
    except json.JSONDecodeError as error:
        cut_off = not text.rstrip().endswith("\n}") and error.lineno >= text.rstrip().count("\n")
        damage = "is cut off" if cut_off else "is damaged"
        raise BadInput(
            f"The bundle {name} {damage} at line {error.lineno}.", _SEND_AGAIN
        ) from error
    except BaseValidationError as error:
        where = transform_error(error, "case")[0].rpartition("@ ")[2]
        raise BadInput(f"The bundle {name} is damaged at {where}.", _SEND_AGAIN) from error
    except (RecursionError, TypeError, ValueError) as error:
        raise BadInput(f"The bundle {name} is damaged.", _SEND_AGAIN) from error
    if not case.snapshot.stacks:
        raise BadInput(f"The bundle {name} holds no stack.", _SEND_AGAIN)
    flags, stacks = _known_flags(case.snapshot.client_flags), _with_paths(case.snapshot.stacks)
    return replace(case, snapshot=replace(case.snapshot, client_flags=flags, stacks=stacks))


def _with_paths(stacks: tuple[Stack, ...]) -> tuple[Stack, ...]:
    """A path is stored as text. The stack's parent shows where the last name in it begins."""
    found: list[Stack] = []
    by_id: dict[str | None, ResourcePath] = {}
    by_text: dict[str, ResourcePath] = {}
    for stack in stacks:
        above = by_id.get(stack.parent_id) if stack.parent_id else None
        text = str(stack.path)
        while above is None and text:  # Heat gives no parent for the child of an OS::Heat::Stack.
            above = by_text.get(text := text.rpartition(".")[0])
        if not above or not stack.path.startswith(f"{above}."):
            above = ResourcePath()
        path = above.child(stack.path.removeprefix(above and f"{above}."))
        by_id[stack.id] = by_text[path] = path
        found.append(replace(stack, path=path))
    return tuple(found)


def _known_flags(flags: tuple[str, ...]) -> tuple[str, ...]:
    """They go into printed commands, where `--os-auth-url` would send someone's password away."""
    pairs = zip(flags[::2], flags[1::2], strict=False)
    known = [word for pair in pairs if pair[0] in _FLAGS and pair[1][:1] != "-" for word in pair]
    return (*known, "--insecure") if "--insecure" in flags else tuple(known)


def _check_version(document: Any, name: str) -> None:
    version = document.get(_MARK) if isinstance(document, dict) else None
    if not isinstance(version, int) or version < 1:
        raise BadInput(f"The bundle {name} does not say which format it has.", _SEND_AGAIN)
    if version > FORMAT_VERSION:
        raise BadInput(
            f"The bundle {name} is from a newer stack-doctor: it has format {version}, and "
            f"version {__version__} reads up to format {FORMAT_VERSION}.",
            "Install the release that wrote it, or a later one. Its `written_by` line names it.",
        )


def _converter() -> Converter:
    converter = stored_as(_STORED_NAMES, _safe, omit_defaults=True)
    converter.register_unstructure_hook(datetime, datetime.isoformat)
    converter.register_structure_hook_func(lambda kind: kind == Json, _values)
    return converter


def _values(values: object, _: type) -> Any:
    if not isinstance(values, dict):
        raise TypeError("not a mapping")
    return redact_data(values)
