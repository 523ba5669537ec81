"""The rules in players' words. Each part describes itself, so the text cannot drift from the play."""

from collections.abc import Iterator
from itertools import groupby

from p2pdomino.errors import BadInput
from p2pdomino.rules.house import AUTO, NONE, HouseRule, Value
from p2pdomino.rules.layouts.cross import CountedEnds
from p2pdomino.rules.phrases import OURS, counted, span
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import WILD

CHANGED = "(house rule)"
_SETS = {6: "six", 9: "nine", 12: "twelve"}


def describe(rules: Rules, players: int | None = None) -> list[str]:
    """Short paragraphs. Those that a house rule has changed end in "(house rule)"."""
    if players is not None:
        rules.check_players(players)
    usual = set(_paragraphs(Rules.named(rules.game), players))
    return [text if text in usual else f"{text} {CHANGED}" for text in _paragraphs(rules, players)]


def summary(rules: Rules) -> str:
    """One line, such as "Draw, first to 100"."""
    words = [rules.title]
    if "rounds" in rules.house:
        words.append(counted(int(rules.house["rounds"]), "round"))
    if rules.target:
        words.append(f"until someone has {rules.target}" if rules.lowest_wins else f"first to {rules.target}")
    usual = Rules.named(rules.game).house
    changes = {name for name, value in rules.house.items() if usual.get(name) != value} - {"rounds", "target"}
    if changes:
        words.append(counted(len(changes), "house rule"))
    return ", ".join(words)


def house_rules(rules: Rules) -> tuple[HouseRule, ...]:
    """What may be changed. Each rule's `choices` include its `value`, and all suit `rules.changed`."""
    offered = []
    for rule in rules._definition.house_rules():
        value = rules.house.get(rule.name, AUTO if rule.default == AUTO else NONE)
        choices = [choice for choice in rule.choices if _takes_effect(rules, rule.name, choice)]
        if value not in choices:
            choices = sorted([*choices, value], key=lambda choice: -1 if isinstance(choice, str) else choice)
        offered.append(rule._replace(value=value, choices=tuple(choices)))
    return tuple(offered)


def _takes_effect(rules: Rules, name: str, value: Value) -> bool:
    try:
        house = rules.changed(**{name: value}).house
    except BadInput:
        return False
    return house.get(name, value) == value


def _paragraphs(rules: Rules, players: int | None) -> Iterator[str]:
    parts = rules._parts
    yield _set(rules)
    yield _deal(rules, players)
    if parts.teams:
        yield "Partners sit opposite, so that the teams take turns, and they share one score."
    yield from parts.opening.clauses()
    yield from parts.shape.clauses()
    yield from parts.drawing.clauses()
    winner = "that player's team" if parts.teams else "that player"
    yield f"The round ends as soon as a hand is empty, and {winner} wins it."
    yield from parts.blocking.clauses(parts.teams)
    yield from parts.scoring.clauses()
    yield _length(rules)


def _set(rules: Rules) -> str:
    top = max(tile.high for tile in rules.tiles)
    wilds = sum(tile.low == WILD for tile in rules.tiles)
    extra = f" and {wilds} with a wild half" if wilds else ""
    return f"The game uses {len(rules.tiles)} tiles: the double-{_SETS.get(top, top)} set{extra}."


def _deal(rules: Rules, players: int | None) -> str:
    ours = f" {OURS}" if rules._definition.deal.ours and "hand_size" not in rules.house else ""
    seatings = rules.players if players is None else (players,)
    sizes = [(size, span(counts)) for size, counts in groupby(seatings, rules._hand_size)]
    if len(sizes) == 1:
        return f"{sizes[0][1]} players take {counted(sizes[0][0], 'tile')} each{ours}."
    hands = "; ".join(f"{size} tiles each for {counts} players" for size, counts in sizes)
    return f"The hands are {hands}{ours}."


def _length(rules: Rules) -> str:
    limits = [f"after {counted(rules.rounds, 'round')}"] if rules.rounds else []
    if rules.target:
        scores_in_play = isinstance(rules._parts.shape, CountedEnds)
        limits.append(f"{'the moment that' if scores_in_play else 'when'} a total reaches {rules.target}")
    best = "lowest" if rules.lowest_wins else "highest"
    return f"The match ends {', or '.join(limits)}. The {best} total wins, and a tie is shared."
