import threading

import pytest

from gui.app import prepare
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def prepared(qapp):
    prepare(qapp)
    return qapp


@pytest.fixture
def app(prepared, qtbot, tmp_path, monkeypatch):
    """The real window. A test fails if its engine thread outlives it."""
    monkeypatch.setenv("LECTERN_HOME", str(tmp_path / "home"))
    driver = Driver()
    yield driver
    driver.close()
    assert "engine" not in [thread.name for thread in threading.enumerate()]
