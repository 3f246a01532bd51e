"""Tells the reader which stack an answer is about."""

from dataclasses import replace

from doctor.cloud.collect.locate import StackReference
from doctor.cloud.collect.projects import project_name
from doctor.cloud.http.reader import Cloud
from doctor.model.findings import Diagnosis
from doctor.secrets.redaction import printable, redact


def with_project_name(diagnosis: Diagnosis, cloud: Cloud) -> Diagnosis:
    """Heat gives only the id, and another project's name costs a request to Keystone."""
    stack = diagnosis.stack
    if not (stack and stack.project_id) or stack.project_name:
        return diagnosis
    return replace(
        diagnosis, stack=replace(stack, project_name=project_name(cloud, stack.project_id))
    )


def saying_how_found(diagnosis: Diagnosis, asked: str) -> Diagnosis:
    note = how_found(diagnosis, asked)
    return replace(diagnosis, notes=(note, *diagnosis.notes)) if note else diagnosis


def how_found(diagnosis: Diagnosis, asked: str) -> str | None:
    """Whoever named a server must not take the answer, or a delete, to be of that server alone."""
    key, stack = redact(printable(StackReference.parse(asked).stack)), diagnosis.stack
    if not (stack and stack.name and stack.id) or key.lower() in (stack.name.lower(), stack.id):
        return None
    return (
        f"'{key}' is not a stack. It was found in the stack {stack.name} ({stack.id}), "
        "and this is about that whole stack."
    )
