"""A game together with the house rules in force."""

from collections.abc import Mapping
from os import PathLike

from p2pdomino.errors import BadInput
from p2pdomino.phrases import Phrase, all_of, sentences
from p2pdomino.phrases import rulesets as say
from p2pdomino.phrases.values import quoted, span
from p2pdomino.rules.blocking import Teams
from p2pdomino.rules.game import Game, Parts
from p2pdomino.rules.games import BY_NAME
from p2pdomino.rules.house import AUTO, NONE, HouseRule, Value, folded, spelt, suggestion
from p2pdomino.rules.tiles import Shared, Tile

_PARTNERS: Teams = ((0, 2), (1, 3))
_ALONE: Teams = tuple((seat,) for seat in range(8))
_LENGTHS = frozenset(("rounds", "target"))


class Rules(Shared):
    """Immutable, and equal to any other Rules that play the same. Make one with `named` or `load`.

    Attributes that start with an underscore are for the rest of this package.
    """

    __slots__ = ("_costs", "_definition", "_hash", "_house", "_parts", "players")
    players: tuple[int, ...]  # the numbers of players that can play under these rules
    _definition: Game
    _house: dict[str, Value]
    _parts: Parts
    _costs: dict[Tile, int]
    _hash: int

    def __init__(self, game: Game, chosen: Mapping[str, Value]) -> None:
        values = {rule.name: rule.default for rule in game.house_rules()}
        if any(chosen.get(name, NONE) != NONE for name in _LENGTHS):
            # Whoever asks for five rounds does not want the usual target to stop the match sooner.
            values |= dict.fromkeys(_LENGTHS, NONE)
        values |= {name: value for name, value in chosen.items() if value != NONE}
        house = {name: value for name, value in values.items() if value not in (AUTO, NONE)}
        parts = game.parts(house)
        costs = {tile: parts.scoring.cost(tile) for tile in game.tiles}
        self._fill(_definition=game, _house=house, _parts=parts, _costs=costs)
        self._fill(_hash=hash((game.name, *house.items())))
        seatings = (4,) if parts.teams else tuple(game.deal.sizes)
        self._fill(players=tuple(count for count in seatings if self._shortage(count) is None))
        if not self.players:
            raise BadInput(self._shortage(seatings[0]))

    @classmethod
    def named(cls, game: str, /, **house: object) -> "Rules":
        """A game by name, with house rules. Names and values may be text, as people type them."""
        definition = find_game(game)
        return cls(definition, _read_house(definition, house))

    @classmethod
    def load(cls, path: str | PathLike[str], game: str | None = None) -> "Rules":
        """Read a rules file. If `game` is given, the file need not name one, but must not name another."""
        from p2pdomino.rules.rules_file import read_rules  # it builds on this class

        return read_rules(path, game)

    def changed(self, /, **house: object) -> "Rules":
        """These rules with some changed. Setting one of `rounds` and `target` drops the other."""
        changes = _read_house(self._definition, house)
        kept = self.house
        if any(changes.get(name, NONE) != NONE for name in _LENGTHS):
            kept = {name: value for name, value in kept.items() if name not in _LENGTHS}
        return Rules(self._definition, kept | changes)

    @property
    def game(self) -> str:
        return self._definition.name

    @property
    def title(self) -> str:
        return str(self._definition.title)

    @property
    def pitch(self) -> str:
        return str(self._definition.pitch)

    @property
    def title_phrase(self) -> Phrase:
        """`title` is English; this is for a reader."""
        return self._definition.title

    @property
    def pitch_phrase(self) -> Phrase:
        return self._definition.pitch

    @property
    def house(self) -> dict[str, Value]:
        """Every house rule that has a value, changed or not."""
        return dict(self._house)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The whole set, in canonical order."""
        return self._definition.tiles

    @property
    def lowest_wins(self) -> bool:
        return self._parts.scoring.lowest_wins

    @property
    def rounds(self) -> int | None:
        """The most rounds that a match has, or None if only the target ends it."""
        if "rounds" in self._house:
            return int(self._house["rounds"])
        return self._definition.length.most_rounds if self._parts.opening.double(1) else None

    @property
    def target(self) -> int | None:
        return int(self._house["target"]) if "target" in self._house else None

    def cost(self, tile: Tile) -> int:
        """What a tile of the set counts for when it is left in a hand."""
        return self._costs[tile]

    def teams(self, players: int) -> Teams:
        """The seats that share a score. Without partners, each seat is a team of one."""
        return _PARTNERS if self._parts.teams and players == 4 else _ALONE[:players]

    def check_players(self, players: int) -> None:
        if type(players) is int and players in self.players:
            return
        if type(players) is int and players in self._definition.deal.sizes and not self._parts.teams:
            raise BadInput(self._shortage(players))
        wrong = say.WRONG_PLAYERS_FOR_TEAMS if self._house.get("teams") else say.WRONG_PLAYERS
        raise BadInput(wrong(game=self.title_phrase, players=span(self.players), given=quoted(players)))

    def to_toml(self) -> str:
        """The text of a rules file that `load` reads back as these rules."""
        entries = {"game": self.game} | self._house
        return "".join(
            f'{name} = "{value}"\n' if isinstance(value, str) else f"{name} = {spelt(value)}\n"
            for name, value in entries.items()
        )

    def _hand_size(self, players: int) -> int:
        return int(self._house.get("hand_size", self._definition.deal.sizes[players]))

    def _shortage(self, players: int) -> Phrase | None:
        size, supply = self._hand_size(players), len(self.tiles) - self._parts.opening.set_out
        if size * players <= supply:
            return None
        game, needed, most = self.title_phrase, size * players, supply // players
        return say.TOO_FEW_TILES(
            players=players, size=size, needed=needed, game=game, supply=supply, most=most
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self.game, self._house) == (other.game, other._house)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        house = "".join(f", {name}={value!r}" for name, value in self._house.items())
        return f"Rules.named({self.game!r}{house})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self.game, self._house)


def find_game(name: object) -> Game:
    for game in BY_NAME.values():
        if isinstance(name, str) and folded(name) == folded(game.name):
            return game
    hint = suggestion(name, BY_NAME) or say.THE_GAMES(games=all_of(BY_NAME))
    raise BadInput(sentences(say.NO_SUCH_GAME(given=quoted(name)), hint))


def find_rule(game: Game, name: str) -> HouseRule:
    rules = {rule.name: rule for rule in game.house_rules()}
    wanted = folded(name)
    for rule in rules.values():
        if wanted == folded(rule.name):
            return rule
    elsewhere = any(wanted == folded(rule.name) for other in BY_NAME.values() for rule in other.own_rules)
    hint = None if elsewhere else suggestion(name, rules)
    unknown = say.NO_SUCH_RULE(game=game.title, given=quoted(name))
    raise BadInput(sentences(unknown, hint, say.ITS_RULES(rules=all_of(rules))))


def _read_house(game: Game, given: Mapping[str, object]) -> dict[str, Value]:
    house: dict[str, Value] = {}
    for name, raw in given.items():
        rule = find_rule(game, name)
        value = rule.read(raw)
        if house.setdefault(rule.name, value) != value:
            raise BadInput(
                say.GIVEN_TWICE(rule=rule.name, first=spelt(house[rule.name]), second=spelt(value))
            )
    return house


def _restored(game: str, house: dict[str, Value]) -> Rules:
    return Rules(BY_NAME[game], house)
