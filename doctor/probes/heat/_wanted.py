"""The properties that an operation asked for. The events of an update hold those from before it."""

from doctor.model import Json
from doctor.openstack.projects import at_once
from doctor.probes.context import ProbeContext
from doctor.probes.heat import place

_UPDATED_IN_PLACE = ("flavor", "InstanceType", "image", "size", "volume_type")


def wanted_properties(context: ProbeContext) -> Json:
    """A property that an update may have changed is None, unless the template spells it out."""
    if context.incident.action != "UPDATE":
        return context.properties()
    before, written = at_once(context, context.properties, lambda: place.probe.run(context))
    values = {each.property: each.value for each in written.properties} if written else {}
    return {**before, **{key: values.get(key) for key in _UPDATED_IN_PLACE if before.get(key)}}
