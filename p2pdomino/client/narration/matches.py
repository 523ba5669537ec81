"""A past match, as a line in a list."""

from datetime import datetime
from functools import lru_cache

from p2pdomino.i18n import Phrase, Text, joined, phrase
from p2pdomino.rules import GAMES, Rules
from p2pdomino.store.matches import MatchSummary

NONE_YET = phrase("You have not played a match yet.")


@lru_cache(maxsize=64)
def game_title(game: str) -> Text:
    return Rules.named(game).title_phrase if game in GAMES else game


def title(match: MatchSummary) -> Phrase:
    when = f"{datetime.fromtimestamp(match.written):%Y-%m-%d %H:%M}"
    return joined((when, game_title(match.game or "?")), " ")


def state(match: MatchSummary) -> Phrase | None:
    if match.damage:
        return phrase("damaged", context="match")
    if match.early:
        return phrase("ended early", context="match")
    return None if match.finished else phrase("unfinished", context="match")


def totals(match: MatchSummary) -> Phrase:
    return joined(joined(each, " ") for each in zip(match.names, match.totals, strict=True))
