"""How this user's matches have gone. It is worked out from the records each time, and nothing is cached."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2pdomino.store.home import login_name, saved_name
from p2pdomino.store.matches import Listed, my_matches

Ending = Literal["won", "tied", "lost"]


class Opponent(NamedTuple):
    name: str
    """A bot goes by its level."""
    bot: bool


@dataclass(frozen=True)
class Mine:
    """A finished match, from this user's seat."""

    match: Listed
    seat: int
    ending: Ending
    opponents: frozenset[Opponent]


@dataclass(frozen=True)
class Results:
    matches: tuple[Mine, ...]
    """Oldest first."""
    skipped: int
    """Records that are unfinished or damaged, or in which the user had no seat."""
    asked: str | None = None
    """The name that was given, if one was."""

    @property
    def names(self) -> list[str]:
        return sorted({each.match.names[each.seat] for each in self.matches})

    def by_game(self) -> dict[str, Counter[Ending]]:
        games = Counter(each.match.game or "" for each in self.matches)
        return {
            game: endings(m for m in self.matches if m.match.game == game) for game, _ in games.most_common()
        }

    def by_opponent(self) -> dict[Opponent, Counter[Ending]]:
        met = Counter(opponent for each in self.matches for opponent in sorted(each.opponents))
        return {who: endings(m for m in self.matches if who in m.opponents) for who, _ in met.most_common()}


def endings(matches: Iterable[Mine]) -> Counter[Ending]:
    return Counter(each.ending for each in matches)


def my_results(name: str | None = None) -> Results:
    """Two copies of one match count once."""
    records = my_matches()
    whole = {each.id: each for each in reversed(records) if each.finished and not each.damage}
    matches = list(whole.values())
    names = _called(name, matches) if name else _own_names(matches)
    mine = tuple(
        _from_seat(match, match.names.index(own))
        for match in matches
        if (own := next((own for own in names if own in _people(match)), None))
    )
    counted = {each.match.id for each in mine}
    return Results(mine, sum(each.id not in counted for each in records), name)


def _people(match: Listed) -> list[str]:
    return [name for name, bot in zip(match.names, match.bots, strict=True) if not bot]


def _called(typed: str, matches: Sequence[Listed]) -> list[str]:
    def folded(name: str) -> str:
        return unicodedata.normalize("NFKC", name).strip().casefold()

    return sorted({name for match in matches for name in _people(match) if folded(name) == folded(typed)})


def _own_names(matches: Sequence[Listed]) -> list[str]:
    """A record does not say whose copy it is. Failing any other clue, the user is whoever plays most."""
    played = Counter(name for match in matches for name in _people(match))
    alone = [people[0] for people in map(_people, matches) if len(people) == 1]
    known = [name for name in dict.fromkeys((saved_name(), login_name(), *alone)) if name and name in played]
    return known or [name for name, _ in played.most_common(1)]


def _from_seat(match: Listed, seat: int) -> Mine:
    others = list(_opponents(match, seat))
    ending: Ending = "tied" if not match.winners else "lost"
    if seat in match.winners:
        ending = "tied" if any(other in match.winners for other in others) else "won"
    met = (Opponent(match.bots[at] or match.names[at], bool(match.bots[at])) for at in others)
    return Mine(match, seat, ending, frozenset(met))


def _opponents(match: Listed, seat: int) -> Iterator[int]:
    partners = len(match.names) == 4 and match.teams
    return (at for at in range(len(match.names)) if at != seat and not (partners and at % 2 == seat % 2))
