"""A node's key and its keepsake, stored again whenever they change while there is a seat to come back to."""

from typing import Any

from msgspec.structs import replace

from p2pdomino.fair.keys import Key
from p2pdomino.table.effects import Keep, World
from p2pdomino.table.seat_secrets import SeatSecrets


class Identity:
    def __init__(self, world: World, keepsake: SeatSecrets) -> None:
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
        # The vows stay: a host could offer the same deals again, as a rematch.
        self.change(inherited=None)
