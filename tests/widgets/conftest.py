import pytest

from widgets.screen.base import Screen
from widgets.screen.host import Host


@pytest.fixture(autouse=True)
def own_host(monkeypatch):
    """All the widgets of one Python share the pupil's work."""
    monkeypatch.setattr(Screen, "host", Host())
