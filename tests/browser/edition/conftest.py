"""One published book for these tests. With CARDGAMES_EDITION, they use that folder and publish nothing."""

import os
from pathlib import Path

import pytest

from cardgames.language import BadInput
from cardgames.publishing.node import node_command
from tests.editions import offered, publish
from tests.teachers import own_file


@pytest.fixture(scope="session")
def edition(tmp_path_factory):
    """With the manual's exercises of a teacher's own."""
    if ready := os.environ.get("CARDGAMES_EDITION"):
        return Path(ready)
    try:
        node_command()
    except BadInput as missing:
        pytest.skip(str(missing))
    home = tmp_path_factory.mktemp("edition")
    return publish(home / "book", "--exercises", own_file(home))


@pytest.fixture
def site(edition):
    with offered(edition) as site:
        yield site


@pytest.fixture
def visit(new_page, site):
    """`visit("01-akulina.html")`: the page on a new device. Only the tests of being offline let it keep the book."""
    return lambda name, **options: new_page(site.url + name, **{"service_workers": "block", **options})
