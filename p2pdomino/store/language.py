"""Which language the person at this terminal reads."""

import os
import sys
from pathlib import Path

from p2pdomino.i18n.languages import best_language
from p2pdomino.i18n.translator import Translator
from p2pdomino.store.home import save_choice, saved_text


def preferred(asked: str | None = None) -> Translator:
    """By `--language`, P2PDOMINO_LANGUAGE, the saved choice, and then the system's list."""
    named = asked or os.environ.get("P2PDOMINO_LANGUAGE", "").strip()
    found = best_language([named or saved_text("language")])
    if not (named or found):
        found = best_language(_system_languages())
    return Translator(found or "en")


def save_language(language: str) -> None:
    save_choice("language", language)


def _system_languages() -> list[str]:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), locale]
    if locale in ("C", "POSIX"):
        return wishes
    desktop = {"win32": _windows_languages, "darwin": _macos_languages}.get(sys.platform)
    return wishes + desktop() if desktop and not best_language(wishes) else wishes


def _windows_languages() -> list[str]:
    import ctypes

    by_name, names = 8, ctypes.create_unicode_buffer(1024)
    count, size = ctypes.c_ulong(), ctypes.c_ulong(len(names))
    kernel = vars(ctypes)["windll"].kernel32
    kernel.GetUserPreferredUILanguages(by_name, ctypes.byref(count), names, ctypes.byref(size))
    return "".join(names[:]).split("\0")[: count.value]


def _macos_languages() -> list[str]:
    import plistlib

    try:
        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
    except (OSError, ValueError):
        return []
    return list(settings.get("AppleLanguages", ()))
