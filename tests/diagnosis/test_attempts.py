"""Heat's second attempt at a server may fail only because the first one took a volume with it."""

import pytest

from doctor.model.snapshot import CloudObject, ObjectList
from tests.diagnosis.built import causes, judged, row, snapshot, stack

VOLUME = "b71f1f5e-0000-4000-8000-000000000001"
IN_ERROR = 'ResourceInError: resources.web: Went to status ERROR due to "Message: {}, Code: 500"'
NO_HOST = IN_ERROR.format("No valid host was found. ")
NOT_FOUND = f"Volume {VOLUME} could not be found."
NOT_GOT = f"Block Device Mapping is Invalid: failed to get volume {VOLUME}."


def rules_for(*reasons, **more):
    history = [f"{n} web CREATE_FAILED {reason}" for n, reason in enumerate(reasons, 1)]
    web = row("web", "CREATE_FAILED", reasons[-1], "OS::Nova::Server")
    failed = stack(
        "CREATE_FAILED", [web], ["0 - CREATE_IN_PROGRESS", *history, "9 - CREATE_FAILED"]
    )
    return [rule for rule, _ in causes(judged(snapshot(failed, **more)))]


@pytest.mark.parametrize("missed", [NOT_FOUND, NOT_GOT, NOT_GOT.replace(VOLUME, "******")])
def test_the_first_cause_leads_and_the_lost_volume_follows(missed):
    rules = rules_for(NO_HOST, f"BadRequest: resources.web: {missed} (HTTP 400)")
    assert rules == ["no-valid-host", "volume-deleted-with-server"]


@pytest.mark.parametrize("earlier", [(), (IN_ERROR.format(NOT_FOUND),)])
def test_a_volume_that_was_missing_from_the_start_is_not_put_down_to_the_retry(earlier):
    rules = rules_for(*earlier, f"BadRequest: resources.web: {NOT_GOT} (HTTP 400)")
    assert rules == ["block-device-mapping-failed"]


def test_only_the_last_attempt_can_have_missed_the_volume():
    refused = f"BadRequest: resources.web: {NOT_GOT} (HTTP 400)"
    assert "volume-deleted-with-server" not in rules_for(refused, NO_HOST)


def test_a_volume_that_cinder_lists_is_not_called_deleted():
    listed = {"volume": ObjectList({VOLUME: CloudObject(VOLUME, status="available")})}
    rules = rules_for(NO_HOST, f"BadRequest: resources.web: {NOT_GOT}", inventory=listed)
    assert "volume-deleted-with-server" not in rules


def test_two_attempts_that_fail_alike_are_one_cause():
    assert rules_for(NO_HOST, NO_HOST) == ["no-valid-host"]
