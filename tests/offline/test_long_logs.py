"""However much noise a log holds, the stack that failed in it is found."""

import pytest

from tests.offline.test_pastes import answer

NO_HOST = (
    'ResourceInError: resources.db: Went to status ERROR due to "Message: No valid host was found.'
    ' , Code: 500"'
)
NOISES = {
    "amqp": "WARNING oslo.messaging._drivers.impl_rabbit [-] Connection failed: [Errno 111]",
    "tls": "WARNING urllib3.connectionpool [-] Retrying after [SSL: CERTIFICATE_VERIFY_FAILED]",
    "sql": "ERROR oslo_db.sqlalchemy.engines [-] Ping failed: ERROR: server closed the connection",
}


def logged(second, text):
    return (
        f"2026-03-02 {9 + second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}.100 71 {text}"
    )


def state(second, status, stack, reason="Stack finished"):
    return logged(second, f"INFO heat.engine.stack [-] Stack {status} ({stack}): {reason}")


def failure(second, stack):
    return state(second, "CREATE FAILED", stack, f"Resource CREATE failed: {NO_HOST}")


def noise(start, count, kind="amqp"):
    return [logged(start + n, f"{NOISES[kind]} (try {n})".ljust(400, ".")) for n in range(count)]


def log(*middle):
    ending = state(40_000, "CREATE COMPLETE", "wiki")
    return "\n".join([*noise(0, 100), *middle, ending])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["amqp", "tls", "sql"])
def test_warnings_do_not_crowd_out_a_failure(kind):
    diagnosis = answer(log(failure(200, "shop"), *noise(300, 5000, kind)))
    assert (diagnosis.verdict, diagnosis.stack.name) == ("failed", "shop")
    assert diagnosis.findings[0].rule == "no-valid-host"


def test_a_failure_with_no_stack_line_outlasts_errors_that_read_like_refusals():
    told = logged(200, f"ERROR heat.engine.check_resource [-] {NO_HOST}")
    diagnosis = answer("\n".join([told, *noise(300, 300, "sql")]))
    assert diagnosis.findings[0].rule == "no-valid-host"


@pytest.mark.slow
def test_a_resources_traceback_is_enough():
    task = 'INFO heat.engine.resource [-] CREATE: Server "db" Stack "shop" [5d0c]'
    error = "ERROR heat.engine.resource heat.common.exception." + NO_HOST.replace(
        "resources.db: ", ""
    )
    diagnosis = answer(log(logged(200, task), logged(200, error), *noise(300, 5000)))
    assert (diagnosis.verdict, diagnosis.findings[0].rule) == ("failed", "no-valid-host")


@pytest.mark.slow
def test_failures_that_were_mended_neither_crowd_it_out_nor_stand_in_for_it():
    lines = [failure(200, "shop")]
    for n in range(120):
        start = 300 + 50 * n
        lines += [*noise(start, 40), failure(start + 40, f"ci{n}")]
    for n in range(120):
        start = 10_000 + 50 * n
        lines += [*noise(start, 40), state(start + 40, "UPDATE COMPLETE", f"ci{n}")]
    diagnosis = answer(log(*lines))
    assert (diagnosis.verdict, diagnosis.stack.name) == ("failed", "shop")
    assert not any("other failed" in note for note in diagnosis.notes)
