"""Settings for the whole test run. The root conftest.py holds those that notebooks share."""

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """Served tables keep their games in the user's folder, which a test must leave alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDGAMES_STATE", str(tmp_path_factory.mktemp("state")))
        yield
