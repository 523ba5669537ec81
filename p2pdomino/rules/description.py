"""The rules in players' words. Each part describes itself, so the text cannot drift from the play."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, all_of, joined, phrase, sentences
from p2pdomino.i18n.values import span
from p2pdomino.rules.games import find_rule
from p2pdomino.rules.house import AUTO, NONE, HouseRule, Value
from p2pdomino.rules.phrases import OUR_DECISION, our_decision
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import WILD

_SET_NAMES = {
    6: phrase("six", context="set"),
    9: phrase("nine", context="set"),
    12: phrase("twelve", context="set"),
}


def describe(rules: Rules, players: int | None = None, *, mark_ours: bool = True) -> list[Phrase]:
    """Short paragraphs. Each says if a house rule changed it, and may say that no rule sheet decides it."""
    if players is not None:
        rules.check_players(players)
    usual = list(_paragraphs(Rules.named(rules.game), players))
    described = []
    for paragraph in _paragraphs(rules, players):
        unmark = not mark_ours and paragraph.template == OUR_DECISION.template
        shown = sentences(paragraph["rule"]) if unmark else paragraph
        described.append(shown if paragraph in usual else phrase("{rule} (house rule)", rule=shown))
    return described


def caveat(rules: Rules) -> Phrase | None:
    """A warning, for a game that no rulebook settles."""
    if not rules.definition.one_reading:
        return None
    return phrase("This game is played differently from club to club, and this is one attested reading.")


class Variation(NamedTuple):
    """What another value of a house rule does to the description."""

    rule: HouseRule
    value: Value
    dropped: tuple[int, ...]  # the numbers of the paragraphs that no longer hold, from 1
    added: tuple[Phrase, ...]

    @property
    def phrase(self) -> Phrase:
        replaced = phrase("In place of rule {numbers}:", "In place of rules {numbers}:")
        left_out = phrase("Rule {numbers} is left out.", "Rules {numbers} are left out.")
        count, numbers = len(self.dropped), all_of(self.dropped)
        gone = (replaced if self.added else left_out).format(count=count, numbers=numbers)
        return sentences(gone if count else None, *self.added)


def variations(rules: Rules, players: int | None = None) -> Iterator[Variation]:
    """For each of the game's own house rules, every value but the one in force.

    Of a rule that takes any number, one is given as an example, and those that do something else.
    """
    now = list(_paragraphs(rules, players))
    for own in rules.definition.own_rules:
        rule, seen = house_rule(rules, own.name), []
        for value in rule.choices:
            changed = rules.changed(**{rule.name: value})
            then = list(_paragraphs(changed, players if players in changed.players else None))
            dropped = tuple(number for number, text in enumerate(now, 1) if text not in then)
            added = tuple(text for text in then if text not in now)
            if value != rule.value and not (rule.numbers and (dropped, len(added)) in seen):
                seen.append((dropped, len(added)))
                yield Variation(rule, value, dropped, added)


def summary(rules: Rules) -> Phrase:
    """One line, such as "Draw, first to 100"."""
    facts = [rules.title_phrase]
    if "rounds" in rules.house:
        facts.append(phrase("{count} round", "{count} rounds", count=rules.rounds))
    if rules.target:
        goal = phrase("until someone has {target}") if rules.lowest_wins else phrase("first to {target}")
        facts.append(goal.format(target=rules.target))
    usual = Rules.named(rules.game).house
    changes = {name for name, value in rules.house.items() if usual.get(name) != value} - {"rounds", "target"}
    if changes:
        facts.append(phrase("{count} house rule", "{count} house rules", count=len(changes)))
    return joined(facts)


@lru_cache(maxsize=32)
def house_rules(rules: Rules) -> tuple[HouseRule, ...]:
    """What may be changed. Each rule's `choices` include its `value`, and all suit `rules.changed`."""
    return tuple(house_rule(rules, rule.name) for rule in rules.definition.house_rules)


def house_rule(rules: Rules, name: str) -> HouseRule:
    """One of `house_rules`."""
    rule = find_rule(rules.definition, name)
    value = rules.house.get(name, AUTO if rule.default == AUTO else NONE)
    choices = [choice for choice in rule.choices if _takes_effect(rules, name, choice)]
    if name == "rounds" and (most := rules.parts.opening.most_rounds):
        # The last double ends the match, however many rounds are asked for.
        value = min(value, most) if isinstance(value, int) else value
        rule = rule._replace(default=min(int(rule.default), most), numbers=range(1, most + 1))
        choices = [choice for choice in choices if isinstance(choice, str) or choice <= most]
    if value not in choices:
        choices = sorted([*choices, value], key=lambda choice: -1 if isinstance(choice, str) else choice)
    return rule._replace(value=value, choices=tuple(choices))


def _takes_effect(rules: Rules, name: str, value: Value) -> bool:
    try:
        house = rules.changed(**{name: value}).house
    except BadInput:
        return False
    return house.get(name, value) == value


def _paragraphs(rules: Rules, players: int | None) -> Iterator[Phrase]:
    parts = rules.parts
    counts = rules.players if players is None else (players,)
    yield _set(rules)
    yield _deal(rules, counts)
    teams = parts.teams and 4 in counts
    if teams:
        partners = phrase("Partners sit opposite, so that the teams take turns, and they share one score.")
        yield sentences(phrase("Four play as two teams."), partners) if len(rules.players) > 1 else partners
    yield from parts.opening.clauses()
    yield from parts.shape.clauses()
    if parts.in_play:
        yield from parts.in_play.clauses()
    yield from parts.drawing.clauses()
    if teams and parts.whole_team_out:
        yield phrase(
            "The round ends as soon as a hand is empty, and that player wins it. In teams it goes on without"
            " that seat until both partners are out."
        )
    elif teams:
        yield phrase("The round ends as soon as a hand is empty, and that player's team wins it.")
    else:
        yield phrase("The round ends as soon as a hand is empty, and that player wins it.")
    yield from parts.blocking.clauses(teams)
    yield from parts.scoring.clauses()
    for bonus in parts.bonuses:
        yield from bonus.clauses()
    yield from parts.finish.clauses(rules.target)
    yield _length(rules)


def _set(rules: Rules) -> Phrase:
    high = max(tile.high for tile in rules.tiles)
    tiles, top = len(rules.tiles), _SET_NAMES.get(high, high)
    wilds = sum(tile.low == WILD for tile in rules.tiles)
    if not wilds:
        return phrase("The game uses {tiles} tiles: the double-{top} set.", tiles=tiles, top=top)
    with_wilds = phrase("The game uses {tiles} tiles: the double-{top} set and {wilds} with a wild half.")
    return with_wilds.format(tiles=tiles, top=top, wilds=wilds)


def _deal(rules: Rules, counts: tuple[int, ...]) -> Phrase:
    take = phrase("{players} players take {count} tile each.", "{players} players take {count} tiles each.")
    leave_out = phrase("{players} players leave out {tile}.")
    hands = [take.format(players=span(alike), count=size) for size, alike in groupby(counts, rules.hand_size)]
    absent = [leave_out.format(players=each, tile=tile) for each in counts if (tile := rules.left_out(each))]
    deal = sentences(*hands, *absent)
    return our_decision(deal) if rules.deal.ours and "hand_size" not in rules.house else deal


def _length(rules: Rules) -> Phrase:
    at_target = None
    by_rounds = phrase("The match ends after {count} round.", "The match ends after {count} rounds.")
    if rules.target:
        at_once = phrase("The match ends the moment that a total reaches {target}.")
        later = phrase("The match ends when a total reaches {target}.")
        in_play = rules.parts.in_play and rules.parts.finish.at_once()
        at_target = (at_once if in_play else later).format(target=rules.target)
        by_rounds = phrase("It lasts {count} round at most.", "It lasts {count} rounds at most.")
    lowest = phrase("The lowest total wins, and a tie is shared.")
    winner = lowest if rules.lowest_wins else phrase("The highest total wins, and a tie is shared.")
    return sentences(at_target, by_rounds.format(count=rules.rounds) if rules.rounds else None, winner)
