import ctypes
import plistlib
import sys
from types import SimpleNamespace

import pytest

from p2pdomino.store import language as choice
from p2pdomino.store.language import preferred, save_language


@pytest.fixture(autouse=True)
def _no_language(monkeypatch, _own_home_on_loopback):
    for name in ("P2PDOMINO_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(choice, "sys", SimpleNamespace(platform="linux"))


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ("", "en"),
        ("LANG=nl_BE.UTF-8@euro", "nl"),
        ("LANG=nn_NO", "nb"),
        ("LANG=no", "nb"),
        ("LANG=pt_PT", "pt_BR"),
        ("LANG=de_DE", "en"),
        ("LANG=nl_NL LC_MESSAGES=es_MX", "es"),
        ("LANG=nl_NL LC_ALL=C", "en"),
        ("LANG=en_US LANGUAGE=fy:nl:en", "nl"),
        ("LANG=nl_NL LANGUAGE=de:en:nl", "en"),
        ("LANG=nl_NL P2PDOMINO_LANGUAGE=PT-br", "pt_BR"),
        ("LANG=nl_NL P2PDOMINO_LANGUAGE=klingon", "en"),
        ("LANG=nl_NL P2PDOMINO_LANGUAGE=", "nl"),
    ],
)
def test_the_environment_picks_a_language(monkeypatch, environment, language):
    for setting in environment.split():
        monkeypatch.setenv(*setting.split("="))
    assert preferred().language == language


def test_the_flag_beats_the_variable_which_beats_the_saved_choice_which_beats_the_system(monkeypatch):
    monkeypatch.setenv("LANG", "nl_NL")
    save_language("en")
    assert preferred().language == "en"
    monkeypatch.setenv("P2PDOMINO_LANGUAGE", "es")
    assert (preferred().language, preferred("nb").language) == ("es", "nb")


def test_a_saved_choice_that_cannot_be_read_is_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv("LANG", "nl_NL")
    save_language("es")
    (tmp_path / "home" / "language").write_bytes(b"\xff\x00")
    assert preferred().language == "nl"


@pytest.mark.skipif(sys.platform == "win32", reason="the home folder does not follow HOME there")
def test_macos_has_a_list_of_its_own(monkeypatch, tmp_path):
    choice.sys.platform = "darwin"
    monkeypatch.setenv("HOME", str(tmp_path))
    assert preferred().language == "en"
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["sv-SE", "nb-NO", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    assert preferred().language == "nb"


def test_windows_has_a_list_of_its_own(monkeypatch):
    def answer(flags, count, names, size):
        count._obj.value, names[:12] = 2, "ca-ES\0es-ES\0"

    choice.sys.platform = "win32"
    kernel = SimpleNamespace(GetUserPreferredUILanguages=answer)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert preferred().language == "es"
