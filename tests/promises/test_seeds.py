import json
from pathlib import Path

import pytest

from tests.promises.outcomes import outcomes

KEPT = json.loads(Path(__file__).with_name("seeds-1.json").read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options", "then"), KEPT, ids=[f"{name}-{options}" for name, options, _ in KEPT])
def test_a_seed_gives_the_deals_and_results_that_it_always_gave(name, options, then):
    now = outcomes(name, {"must_beat": False} | options)  # Taking was free unless they say otherwise.
    assert now == {key: then[key] for key in now}
