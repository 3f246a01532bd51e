"""When a paste does not show the cause, the answer says so, and what to ask for."""

import io
import json
import subprocess
import sys

import pytest

from doctor.cli.dispatch import run
from tests.offline.test_pastes import answer

STATUS_ONLY = (
    "| 5d0c7e1a-93b4-4f27-8a61-c2e94b7d1f08 | shop | UPDATE_FAILED | 2026-03-02T09:14:51Z |"
)


def commands(fixes):
    return [fix.command for fix in fixes if fix.command]


def test_a_bare_status_asks_for_the_failures_of_that_stack_and_advises_no_change():
    (finding,) = answer(STATUS_ONLY).findings

    assert finding.summary == "The text shows that something failed, but not why"
    assert commands(finding.fixes)[0] == "openstack stack failures list --long shop"
    assert {fix.risk for fix in finding.fixes} == {"read-only"}


def test_a_victim_is_called_one_and_the_prompt_names_the_stack():
    text = (
        "$ openstack stack event list --nested-depth 2 blog\n[ready]: CREATE_FAILED  CREATE aborted"
    )

    (finding,) = answer(text).findings

    assert "only work that was cut off" in finding.summary
    assert "openstack stack event list --nested-depth 5 blog" in commands(finding.fixes)


def test_text_with_nothing_to_judge_has_no_finding_but_still_says_what_to_ask():
    diagnosis = answer("Hello, nothing works. Please call me.")

    assert (diagnosis.verdict, diagnosis.findings) == ("unknown", ())
    assert "Ask for: openstack stack failures list --long STACK" in diagnosis.notes


def test_a_completed_stack_is_healthy_but_its_drift_is_not_checked():
    diagnosis = answer(STATUS_ONLY.replace("FAILED", "COMPLETE"))

    assert diagnosis.verdict == "healthy"
    assert "still exist" in diagnosis.not_checked[0].what


def test_standard_input_and_exit_codes(monkeypatch, capsys):
    def triage(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return run(["triage", "-", "-f", "json"])

    assert triage(STATUS_ONLY) == 1
    assert json.loads(capsys.readouterr().out)["stack"]["name"] == "shop"
    assert [triage(STATUS_ONLY.replace("FAILED", "COMPLETE")), triage("hello"), triage("")] == [
        0,
        3,
        2,
    ]


@pytest.mark.slow
def test_triage_never_imports_the_sdk():
    code = (
        "import sys; from doctor.cli.dispatch import run; run(['triage', '-']);"
        "print('imported:', {'openstack', 'keystoneauth1', 'requests'} & set(sys.modules))"
    )

    done = subprocess.run(
        [sys.executable, "-c", code], input=STATUS_ONLY, capture_output=True, text=True
    )

    assert "shop" in done.stdout
    assert done.stdout.endswith("imported: set()\n")


@pytest.mark.parametrize(
    ("prompt", "cluster"),
    [("$ openstack coe cluster show k8s -c faults\n", "k8s"), ("", "CLUSTER")],
)
def test_a_clusters_stack_is_never_changed_directly(prompt, cluster):
    reason = (
        "Resource CREATE failed: ResourceInError: resources.kube_masters.resources[0]"
        '.resources.kube-master: Went to status ERROR due to "Message: No valid host was found."'
    )

    advised = commands(answer(prompt + reason).findings[0].fixes)

    assert f"openstack coe cluster show {cluster}" in advised
    assert not [command for command in advised if "stack update" in command]


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        (
            "The stack failed, and the play shows this.\n\nTo see the full traceback, use -vvv. "
            "The error was: TypeError: no such argument",
            "undetermined",
            "Ansible's module crashed",
        ),
        ("Heat rejects our template, so the stack fails.", "undetermined", "stack-doctor check"),
        ("The stack complains about missing parameters.", "missing-parameter-value", ""),
        ("It stops after an hour, when our token has expired.", "authentication-failed", ""),
        ("Each stack update ends in an interface detach failure.", "interface-change-failed", ""),
        (
            "May 12 08:01:02 db os-collect-config[77]: [2026-05-12 08:01:02,003] (heat-config) "
            "[ERROR] Error running /var/lib/heat-config/heat-config-script/setup. [3]",
            "software-deployment-failed",
            "code 3",
        ),
        (
            "db_wait_condition never ends. The console:\n\n[   41.100200] cloud-init[801]: "
            "util.py[WARNING]: Failed running /var/lib/cloud/instance/scripts/part-002 [1]",
            "wait-condition-timeout",
            "boot script failed",
        ),
        (
            "Our Magnum cluster is stuck in CREATE_IN_PROGRESS.",
            "resource-stuck",
            "coe cluster show",
        ),
    ],
)
def test_a_retold_failure_gets_an_answer_that_fits_and_is_never_confirmed(text, rule, words):
    finding = answer(text).findings[0]

    assert (finding.rule, finding.confidence != "confirmed") == (rule, True)
    assert words in " ".join([finding.summary, *commands(finding.fixes)])


@pytest.mark.parametrize(
    ("words", "is_advised"),
    [("It fails when deleting our stack:", True), ("Should we delete the stack?", False)],
)
def test_a_delete_is_advised_only_to_someone_whose_delete_failed(words, is_advised):
    (finding,) = answer(f"{words}\n\nConflict: resources.sg: Security Group 4a in use.").findings

    assert any("stack delete" in each for each in commands(finding.fixes)) == is_advised


def test_a_url_that_heat_takes_for_a_type_is_a_file_that_was_not_sent():
    (finding,) = answer("ERROR: Unknown resource Type : file:///srv/hot/node.yaml").findings

    assert (finding.rule, finding.cause) == ("child-template-unreachable", "not-sent")


def test_a_type_whose_service_is_missing_was_refused_and_left_no_stack_to_update():
    (finding,) = answer(
        "Service manila is not available for resource type OS::Manila::Share, reason: manila "
        "sharev2 endpoint is not in service catalog."
    ).findings

    assert not any("stack update" in each for each in commands(finding.fixes))
