"""Fills in the Jinja of a rule. Values are only ever data: no text from a cloud is compiled."""

import re
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from functools import cache
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Template, TemplateError, Undefined
from jinja2.sandbox import SandboxedEnvironment

from doctor.hot.spelling import closest
from doctor.hot.types.resource_types import ResourceType, ResourceTypes, canonical_type
from doctor.messages.grammar import find_loop
from doctor.model.times import format_duration, parse_time
from doctor.model.words import all_of, plural

_LEAST_LIKENESS = 0.8
_SOLE_NAME = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")


def closest_type(written: str) -> str | Undefined:
    """The type that was probably meant, in the vendor's spelling if only its end is wrong."""
    written = written.replace(" ", "")
    canonical = canonical_type(written, {})
    names = ResourceTypes().names
    # Whole names share so long a prefix that any two types of a service would count as alike.
    family, _, last = canonical.rpartition("::")
    siblings = [name.rpartition("::")[2] for name in names if name.startswith(f"{family}::")]
    if sibling := _closest(last, siblings):
        return written.removesuffix(last) + sibling
    namesakes = [name for name in names if name.lower().endswith(f"::{last.lower()}")]
    return _closest(canonical, namesakes) or StrictUndefined()


def closest_property(written: str, type_name: str | Undefined = "") -> str | Undefined:
    """The property that was probably meant, of that type, or of any if it is not known."""
    names = {name for kind in _types(type_name) for name in kind.properties}
    return _closest(written, names) or StrictUndefined()


def closest_attribute(written: str) -> str | Undefined:
    names = {name for kind in _types("") for name in kind.attributes}
    return _closest(written, names) or StrictUndefined()


def dependency_loop(message: str) -> str | Undefined:
    return " → ".join(find_loop(message)) or StrictUndefined()


def _types(type_name: str | Undefined) -> Iterator[ResourceType]:
    types = ResourceTypes()
    known = isinstance(type_name, str) and type_name
    return filter(None, map(types.find, [known] if known else types.names))


def _closest(written: str, names: Collection[str]) -> str | None:
    """None for a name that is right as it stands: this cloud lacks it for another reason."""
    return None if written in names else closest(written, names, _LEAST_LIKENESS)


FILTERS = {
    function.__name__: function
    for function in (closest_type, closest_property, closest_attribute, dependency_loop)
}


class _Environment(SandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Keys come first, so that a field called `items` is not dict's method; null is unknown."""
        if isinstance(obj, Undefined):
            return obj  # So that `default` and `is defined` work on a fact that is unknown.
        if not isinstance(obj, Mapping):
            return super().getattr(obj, attribute)
        value = obj.get(attribute)
        return self.undefined(name=attribute) if value is None else value

    def handle_exception(self, source: str | None = None) -> NoReturn:
        """A value that is not known is routine, and Jinja's traceback costs more than the text."""
        raise


def _utc(text: str) -> str | Undefined:
    time = parse_time(text)
    return f"{time:%Y-%m-%d %H:%M} UTC" if time else StrictUndefined()


ENVIRONMENT = _Environment(undefined=StrictUndefined)
ENVIRONMENT.filters["duration"] = lambda seconds: format_duration(timedelta(seconds=seconds))
ENVIRONMENT.filters["plural"] = plural
ENVIRONMENT.filters["all_of"] = all_of
ENVIRONMENT.filters["utc"] = _utc
ENVIRONMENT.filters.update(FILTERS)


@cache
def _template(source: str) -> Template:
    template = ENVIRONMENT.from_string(source)
    template.globals = dict(template.globals)  # Each render copies them, slowly from a ChainMap.
    return template


def fill(source: str, values: Mapping[str, Any]) -> str | None:
    """The text, or None if it needs a value that is not known."""
    if "{" not in source:
        return source.strip()
    known = {name: value for name, value in values.items() if value is not None}
    try:
        return _template(source).render(known).strip()
    except (TemplateError, TypeError, ValueError, ArithmeticError):
        return None


def sole_name(source: str) -> str | None:
    """The name in a template that is nothing but `{{ name }}`."""
    found = _SOLE_NAME.fullmatch(source)
    return found[1] if found else None
