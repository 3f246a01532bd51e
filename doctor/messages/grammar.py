"""Reads Heat's own wording in a status reason. It knows no message of any other service."""

import re
from dataclasses import dataclass
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from doctor.messages.names import is_said
from doctor.model.snapshot import join_path

DEPLOYMENT_FAILED = "Deployment to server failed"
"""How a reason starts when a deployment's script has answered."""
ACTIONS = "CREATE|UPDATE|DELETE|CHECK|SUSPEND|RESUME|ROLLBACK|ADOPT|SNAPSHOT|RESTORE"
_ACTION = re.compile(rf"(?:[\w.-]+: (?=Resource CHECK))?Resource ({ACTIONS}) failed: ?", re.I)
_EXCEPTION = re.compile(
    r"([A-Za-z_][\w.]*)(?=: resources[.\[]): "
    r"|((?:[A-Z][A-Za-z0-9]*?[a-z][A-Z]\w*|[A-Z]+Error|Error|Conflict|Forbidden|Unauthorized)): "
    r"(?!Invalid attribute)"  # That follows the name of a resource.
)
_PATH = re.compile(
    r"(resources(?:\.|\[\d+\])(?:(?!\.properties\b)[^:\n]){0,2000}?)(?:: |:$|\.(?=Property error))"
)
_PATH_STEP = re.compile(r"(?:^|\.)resources(?:\.|(?=\[))")
_REMOTE = re.compile(rf'Went to status (?:{ACTIONS})_FAILED due to "(.*?)"?$', re.S)
_CUT_OFF = re.compile(
    rf"(?:{ACTIONS}) aborted|Stack (?:{ACTIONS}) cancelled|Operation cancelled"
    r"|resource with id \d+ not found|Failure occurred while waiting",
    re.I,
)
_STACK_TIMEOUT = re.compile(rf"(?:(?:{ACTIONS}) )?timed out\.?", re.I)
_TIMED_OUT = re.compile(r"aborted \(.*Timed out", re.I | re.S)
_CANCELLED = re.compile(r"cancelled|user triggered cancel", re.I)
_HOOK = re.compile(r"paused until Hook ([\w-]+) is cleared", re.I)
_BAD_ATTRIBUTE = re.compile(r"Referenced Attribute \((\S+) (.+?)\) is incorrect")
_MISSING = re.compile(
    r"not (?:be )?found|NotFound|(?:to|not) find|does not exist|\b404\b|failed to get volume", re.I
)
_MISSING_VOLUME = re.compile(
    r"failed to get volume ([\w*-]+)|\bVolume \(?([\w*-]+)\)? could not be found"
)
_LEGACY = re.compile(r"Engine went down during stack|^(?:Create|Update) timed out")
_CHILDS_FILE = re.compile(r"<[^<>]{1,500}>")
_MISDEFINED = re.compile(
    r"(?:ERROR: )?Property error ?:[: ]{1,4}"
    r"(?:(resources[.\[][^:\s]{1,500}?)\.properties\b|(?!resources)([\w-]+)(?:\.Properties|: ))"
)
LOGGED_STACK_STATE = re.compile(
    rf"Stack ({ACTIONS}) (FAILED|COMPLETE|IN_PROGRESS) \(([^\s)]+)\): ?(.*)"
)
"""heat-engine's record of a stack's action, state, name and reason."""
_MODULES = re.compile(r"^(?:[a-z_]\w{0,40}\.){1,8}(?=[A-Z]\w*(?::|$))")
_VARIABLE = re.compile(r"(?<!\S)[^\s\d]*+\d\S*")
_REQUEST_ID = re.compile(r"\breq-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# A resource prints as: Server "web" [its id] Stack "shop" [the stack's id]
_STACK = re.compile(r'(?<=["\]]) Stack \\?"[^"]*"')
_ENTRY = re.compile(r'"([^"\\]+)\\?"[^"{}]*: \{([^{}]*)\}')
_NAME = re.compile(r'"([^"\\]+)\\?"')


@dataclass(frozen=True, slots=True)
class PeeledReason:
    message: str
    exception: str | None = None
    path: str | None = None
    """Dotted, from the outermost resource that the reason names to the innermost."""
    action: str | None = None


@lru_cache(maxsize=8192)  # Each reason is read again for its event, its row and its secrets.
def peel(reason: str) -> PeeledReason:
    """The innermost message of a reason, with the exception, path and action that wrapped it."""
    text = reason.strip()
    exception = action = None
    steps: list[str] = []
    while True:
        if found := _ACTION.match(text):
            action = found[1].upper()
        elif found := _PATH.match(text):
            # A parent takes a child's bare path for an exception's name, and puts its own after it.
            swapped = found[0].endswith(".") and not exception
            steps.insert(len(steps) - swapped, _dotted(found[1]))
        elif found := _EXCEPTION.match(text):
            if exception and not _PATH.match(text, found.end()):
                break  # Part of the service's own message, as in "VolumeLimitExceeded: ...".
            exception = (found[1] or found[2]).removesuffix("_Remote")
        elif found := _REMOTE.match(text):
            text, exception = found[1], None
            continue
        else:
            break
        text = text[found.end() :].lstrip()
    return PeeledReason(text, exception, join_path(*steps) or None, action)


def _dotted(heat_path: str) -> str:
    return join_path(*(step.strip("[]") for step in _PATH_STEP.split(heat_path)))


def without_modules(exception: str) -> str:
    """Python 3 names an exception with its module, and Heat's reasons don't."""
    return _MODULES.sub("", exception.strip())


def is_stack_timeout(message: str) -> bool:
    return bool(_STACK_TIMEOUT.fullmatch(message) or _TIMED_OUT.search(message))


def is_cancel(message: str) -> bool:
    return is_knock_on(message) and is_said(_CANCELLED, message)


@lru_cache(maxsize=256)
def says_missing(message: str) -> bool:
    """Whether something could not be found. It does not say which of the things that it names."""
    return is_said(_MISSING, message)


def missing_volume(message: str) -> str | None:
    """The id of a volume that Nova or Cinder did not find, which may be masked."""
    found = _MISSING_VOLUME.search(message)
    return found[1] or found[2] if found else None


def is_from_legacy_engine(reason: str) -> bool:
    """Whether only the legacy engine words a reason so. No field of a stack names its engine."""
    return bool(_LEGACY.search(reason))


def hook_in(reason: str) -> str | None:
    found = _HOOK.search(reason)
    return found[1] if found else None


def bad_attribute(reason: str) -> tuple[str, str] | None:
    """The resource and attribute of a get_attr that Heat could not resolve."""
    found = _BAD_ATTRIBUTE.search(reason)
    return (found[1], found[2]) if found else None


def misdefined(message: str) -> str | None:
    """The path of the resource whose properties Heat refused."""
    found = _MISDEFINED.match(_CHILDS_FILE.sub("", message))
    return _dotted(found[1] or found[2]) if found else None


def gist(message: str, resource_name: str | None) -> str:
    """A message without what differs between resources that fail alike: ids, numbers, the name."""
    words = _VARIABLE.sub("", message).split()
    return " ".join(word for word in words if word.strip("\"'.,:()") != resource_name)


def is_knock_on(message: str) -> bool:
    """Whether this only says that work was cut off, which something else caused."""
    return bool(_CUT_OFF.match(message) or _STACK_TIMEOUT.fullmatch(message))


def request_ids(text: str) -> list[str]:
    return _REQUEST_ID.findall(text)


def find_loop(message: str) -> list[str]:
    """Finds a loop in the graph that Heat prints, where each name waits for the next."""
    entries = _ENTRY.findall(_STACK.sub("", message))
    try:
        TopologicalSorter({name: _NAME.findall(needs) for name, needs in entries}).prepare()
    except CycleError as cycle:
        return list(reversed(cycle.args[1]))
    return []
