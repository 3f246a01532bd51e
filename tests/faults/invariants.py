"""What must hold of any run that met a fault, measured against the same run without it."""

import json

DELETED = "deleted-out-of-band"
# A group that has failed on a quota cannot grow either, which shows when the failure is not read.
_IMPLIED = {"quota-exceeded": "group-out-of-quota"}


def diagnoses(document):
    return document.get("stacks", [document])


def broken_promises(sound, code, stdout, stderr):
    """`sound` is the JSON of the undisturbed run."""
    if "Traceback" in stderr or "bug of ours" in stderr:
        yield f"it crashed: {stderr[-300:]}"
        return
    if not stdout:
        if code != 3 or not stderr.startswith("stack-doctor: "):
            yield f"no result, exit code {code}, and {stderr!r}"
        return
    result = json.loads(stdout)
    truth = {_identity(each): each for each in diagnoses(sound)}
    for each in diagnoses(result):
        yield from _false_claims(truth.get(_identity(each), each), each)
    if _conclusions(result) != _conclusions(sound):
        admitted = result.get("not_checked") or any(d["not_checked"] for d in diagnoses(result))
        if not admitted:
            yield f"the answer changed in silence, to {_conclusions(result)}"
        if code == 0 and sound["verdict"] not in ("healthy", "in_progress"):
            yield "exit code 0 for a problem"
    missed = _replaced(sound) - _replaced(result)
    if missed and result["verdict"] != "unknown" and not result["not_checked"]:
        yield f"replacements missed in silence: {missed}"


def _identity(diagnosis):
    return (diagnosis.get("stack") or {}).get("id")


def _false_claims(sound, result):
    if result["verdict"] == "healthy" != sound["verdict"]:
        yield f"a false healthy for a stack that is {sound['verdict']}"
    if result["verdict"] in ("failed", "stuck", "degraded") and sound["verdict"] == "healthy":
        yield f"a false {result['verdict']}"
    if invented := _deleted(result) - _deleted(sound):
        yield f"a false deleted: {invented}"
    known = {finding["rule"] for finding in sound["findings"]}
    known |= {_IMPLIED.get(rule) for rule in known}
    for finding in result["findings"]:
        if finding["confidence"] == "confirmed" and finding["rule"] not in known:
            yield f"a wrong cause confirmed: {finding['rule']}"


def _deleted(diagnosis):
    return {path for f in diagnosis["findings"] if f["rule"] == DELETED for path in f["resources"]}


def _replaced(document):
    rows = () if "stacks" in document else document.get("changes", ())
    return {row["resource"] for row in rows if row["action"] == "replace"}


def _conclusions(document):
    return sorted(
        (
            str(_identity(each)),
            each["verdict"],
            sorted((f["rule"], str(f["cause"]), f["resources"]) for f in each["findings"]),
        )
        for each in diagnoses(document)
    )
