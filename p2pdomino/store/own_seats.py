"""Which keys have been this data folder's own, since a record does not say whose copy it is."""

from contextlib import suppress

from p2pdomino.store.home import home, saved_text


def note(key: bytes, name: str) -> None:
    """Raises OSError. Each line begins by ending the last, which a full disk may have cut short."""
    with (home() / "own-seats").open("a", encoding="utf-8") as file:
        file.write(f"\n{key.hex()} {name}")


def own_seats() -> dict[bytes, str]:
    """Each public key, with the name that its player gave."""
    known = {}
    for line in filter(None, saved_text("own-seats").split("\n")):
        key, _, name = line.partition(" ")
        with suppress(ValueError):
            known[bytes.fromhex(key)] = name
    return known
