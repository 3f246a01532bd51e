"""An update that stops can leave a replacement unmade, and Heat then lists only that.

It takes a race in Heat to get there, so these change one row of a recording.
"""

from dataclasses import replace

import pytest

from doctor.cloud.http.replay import Cassette
from tests.lab.harness.running import play
from tests.lab.harness.scenario import load


@pytest.mark.parametrize("status", ["INIT_COMPLETE", "DELETE_COMPLETE"])
def test_the_retry_still_names_the_original_that_it_destroys(status):
    scenario = load("address-held-by-the-original")
    look = scenario.expect[0]
    cassette = Cassette.read(scenario.cassette_path(look))

    def with_unmade_row(exchange):
        if not (isinstance(exchange.body, dict) and exchange.request.endswith("/resources")):
            return exchange
        unmade = {"resource_status": status, "physical_resource_id": ""}
        rows = exchange.body["resources"]
        rows = [row | unmade if row["resource_name"] == "db" else row for row in rows]
        return replace(exchange, body={"resources": rows})

    changed = replace(cassette, exchanges=tuple(map(with_unmade_row, cassette.exchanges)))
    said = " ".join(play(scenario, look, changed).stdout.split())

    assert 'It replaces the server "db"' in said
    assert "the root disk is lost" in said
