import pytest

from tests.programs import Programs


@pytest.fixture(autouse=True)
def _own_home_on_loopback(tmp_path, monkeypatch):
    """No test may touch the user's data folder or send a packet off this machine."""
    monkeypatch.setenv("P2PDOMINO_BIND", "127.0.0.1")
    monkeypatch.setenv("P2PDOMINO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("P2PDOMINO_LANGUAGE", "en")
    monkeypatch.delenv("P2PDOMINO_PASSWORD", raising=False)


@pytest.fixture
def programs(tmp_path):
    started = Programs(tmp_path)
    yield started
    started.end_all()
