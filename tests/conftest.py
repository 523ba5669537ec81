import gc

import pytest

from tests import quick
from tests.programs import Programs


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=quick.__doc__)
    parser.addoption("--cold", action="store_true", help="Start every program as a new interpreter.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: computes for seconds, so --quick leaves it out")
    config.addinivalue_line("markers", "cold: its programs are new interpreters, and not forks of a warm one")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lives to the end, so the garbage collector need never look at it.

    Collecting less often saves a tenth of the time of the tests that only compute.
    """
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
        gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        chosen = quick.chosen(items)
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]


@pytest.fixture(autouse=True)
def _own_home_on_loopback(tmp_path, monkeypatch):
    """No test may touch the user's data folder or send a packet off this machine."""
    monkeypatch.setenv("P2PDOMINO_BIND", "127.0.0.1")
    monkeypatch.setenv("P2PDOMINO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("P2PDOMINO_LANGUAGE", "en")
    monkeypatch.delenv("P2PDOMINO_PASSWORD", raising=False)


@pytest.fixture(autouse=True)
def _cold_if_asked(request, monkeypatch):
    if request.config.getoption("--cold") or request.node.get_closest_marker("cold"):
        monkeypatch.setattr("tests.programs.FORKS", False)


@pytest.fixture
def programs(tmp_path):
    started = Programs(tmp_path)
    yield started
    started.end_all()
