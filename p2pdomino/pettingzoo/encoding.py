"""Moves as action numbers, and a view as an array.

Invariants:
- An observation is a function of one View. `_Trail` only saves reading that view's history again.
- Seats are counted from the observer, so one policy can play them all.
"""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from p2pdomino.errors import BadInput
from p2pdomino.rules import DRAW, PASS, Move, Position, Rules, Tile, View
from p2pdomino.rules.layouts.trains import TrainsLayout
from p2pdomino.rules.layouts.tree import TreeLayout
from p2pdomino.rules.tiles import HALVES, bits_of

_HALVES = len(HALVES)
_WITH_SHUT_ENDS = (TreeLayout, TrainsLayout)


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class _Trail:
    """What a round's history shows of each seat: the tiles that it laid, and the halves that it lacked."""

    def __init__(self, of: Position) -> None:
        counts = list(of.counts)
        for seat, move in of.log:
            counts[seat] += 1 if move.tile else -(move is DRAW)
        self._position = Position(of.plan, of.starter, of.opener, counts)
        self.laid, self.lacked = [0] * of.players, [0] * of.players
        self.tips: dict[str | None, Tile] = {}
        """The last tile laid at each end."""

    def leads_to(self, later: Position) -> bool:
        own = self._position
        same_start = (own.plan, own.starter, own.opener) == (later.plan, later.starter, later.opener)
        return same_start and own.log == later.log[: len(own.log)]

    def follow(self, later: Position) -> None:
        own = self._position
        for seat, move in later.log[len(own.log) :]:
            if move.tile is not None:
                self.laid[seat] |= move.tile.bit
                self.tips[move.end] = move.tile
            else:
                for end in own.layout.ends:
                    self.lacked[seat] |= 1 << end.shows % _HALVES
            own.apply(move)


class Encoding:
    """For one game and number of players. `moves[action]` is the move that an action stands for.

    `parts` names the slices of an observation.
    """

    def __init__(self, rules: Rules | str, players: int) -> None:
        rules = Rules.of(rules)
        rules.check_players(players)
        tiles, ends = rules.tiles, rules.end_names(players)
        lays = (
            Move(*halves, end)
            for end in (None, *ends)
            for tile in tiles
            for halves in ((tile.high, tile.low), (tile.low, tile.high))
        )
        self.moves: tuple[Move, ...] = (DRAW, PASS, *dict.fromkeys(lays))
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._players = players
        self._trail: _Trail | None = None

        # Flags are gathered in one integer, in blocks as wide as the engine's bit sets, and then picked out.
        self._tile_width = bits_of(tiles).bit_length()
        self._ends = {name: place for place, name in enumerate(ends)}
        tile_places = [tile.bit.bit_length() - 1 for tile in tiles]
        halves = sorted({half % _HALVES for tile in tiles for half in (tile.high, tile.low)})
        blocks = [
            ("hand", 1, self._tile_width, tile_places),
            ("unseen", 1, self._tile_width, tile_places),
            ("laid", players, self._tile_width, tile_places),
            ("lacked", players, _HALVES, halves),
            ("ends", len(ends), _HALVES, halves),
            ("open", 1, len(ends), list(range(len(ends)))),
            ("double", 1, len(ends), list(range(len(ends)))),
            ("marked", 1, players, list(range(players))),
            ("turn", 1, players, list(range(players))),
            ("seat", 1, players, list(range(players))),
        ]
        self.parts: dict[str, slice] = {}
        self._starts: list[int] = []
        places, start = list[int](), 0
        for name, rows, width, kept in blocks:
            self.parts[name] = slice(len(places), len(places) + rows * len(kept))
            places += [start + row * width + place for row in range(rows) for place in kept]
            self._starts.append(start)
            start += rows * width
        self._places, self._bytes, self.size = np.array(places), start // 8 + 1, len(places)
        self.flags = self.size
        for name, width in (("counts", players), ("scores", players), ("totals", players), ("table", 4)):
            self.parts[name] = slice(self.size, self.size + width)
            self.size += width

    def observe(self, view: View) -> Observation:
        """What a seat sees. The mask is all zeros unless it is that seat's turn."""
        position, me, players = view._position, view.seat, self._players
        if me is None or position.players != players:
            raise BadInput(f"This encoding is for the view of a seat at a table of {players}.")
        flags = self._flags(view, me).to_bytes(self._bytes, "little")
        array = np.empty(self.size, np.float32)
        array[: self.flags] = np.unpackbits(np.frombuffer(flags, np.uint8), bitorder="little").take(
            self._places
        )
        counts, scores, totals, layout = (
            position.counts,
            position.scores,
            position.plan.totals,
            position.layout,
        )
        needs = layout.needs if isinstance(layout, TreeLayout) else 0
        array[self.flags :] = (
            *counts[me:], *counts[:me], *scores[me:], *scores[:me], *totals[me:], *totals[:me],
            position.boneyard, position.drawable, position.plan.number, needs,
        )  # fmt: skip
        mask = bytearray(len(self.moves))
        for move in view.legal_moves:
            mask[self._actions[move]] = 1
        return {"observation": array, "action_mask": np.frombuffer(mask, np.int8)}

    def _flags(self, view: View, me: int) -> int:
        position, players, places, trail = view._position, self._players, self._ends, self._trail
        if trail is None or not trail.leads_to(position):
            trail = self._trail = _Trail(position)
        trail.follow(position)
        _, unseen, laid, lacked, shown, is_open, double, marked, turn, own = self._starts
        flags = view._hand | (position.unplayed & ~view._hand) << unseen | 1 << own + me
        for row in range(players):
            seat = (me + row) % players
            flags |= trail.laid[seat] << laid + row * self._tile_width
            flags |= trail.lacked[seat] << lacked + row * _HALVES
        layout = position.layout
        for end in layout.ends:
            place = places[end.name]
            flags |= 1 << shown + place * _HALVES + end.shows % _HALVES | 1 << is_open + place
            if (tip := trail.tips.get(end.name) or trail.tips.get(None)) and tip.is_double:
                flags |= 1 << double + place
        if isinstance(layout, _WITH_SHUT_ENDS):
            for end in layout.tips:
                flags |= 1 << shown + places[end.name] * _HALVES + end.shows % _HALVES
        if isinstance(layout, TrainsLayout):
            for row in range(players):
                flags |= (layout.marks >> (me + row) % players & 1) << marked + row
        if position.turn is not None:
            flags |= 1 << turn + (position.turn - me) % players
        return flags
