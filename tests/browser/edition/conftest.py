"""The published book on a static host."""

import pytest

from tests.editions import offered


@pytest.fixture
def site(edition):
    with offered(edition) as site:
        yield site


@pytest.fixture
def visit(new_page, site):
    """`visit("01-akulina.html")`: the page on a new device. Only the tests of being offline let it keep the book."""
    return lambda name, **options: new_page(site.url + name, **{"service_workers": "block", **options})
