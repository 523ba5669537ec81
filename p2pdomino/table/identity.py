"""A node's key and its keepsake, stored again whenever they change while there is a seat to come back to."""

from typing import Any

from msgspec.structs import replace

from p2pdomino.fair.hashing import digest
from p2pdomino.fair.keys import Key
from p2pdomino.table.effects import Keep, World
from p2pdomino.table.keepsake import Keepsake


class Identity:
    def __init__(self, world: World, keepsake: Keepsake) -> None:
        self._world = world
        self.keepsake = keepsake
        self.key = Key(keepsake.secret)
        self._kept = keepsake.table is not None

    def change(self, **fields: Any) -> None:
        changed = replace(self.keepsake, **fields)
        if changed != self.keepsake:
            self.keepsake = changed
            if self._kept:
                self._world.do(Keep(changed))

    def keep(self) -> None:
        if not self._kept:
            self._kept = True
            self._world.do(Keep(self.keepsake))

    def forget(self) -> None:
        if self._kept:
            self._kept = False
            self._world.do(Keep(None))
        self.change(vows=(), inherited=None)

    def vow(self, ctx: bytes, step: str, basis: bytes) -> bool:
        """Whether this step may be answered for this story: it must be the first, or the same again."""
        name = digest("vow", ctx, step)
        vows = dict(self.keepsake.vows)
        if name not in vows:
            self.change(vows=(*self.keepsake.vows, (name, basis)))
        return vows.get(name, basis) == basis
