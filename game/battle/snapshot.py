"""A state put by in memory, for undo and rewind."""

import zlib
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.battle.state import Changes, State

_STATES = msgspec.msgpack.Decoder(State)


class Snapshot(NamedTuple):
    """Changes to the map can be as many as its tiles and are never altered in place, so they are shared."""

    data: bytes
    changes: Changes
    remembered: dict[str, Changes]
    compressed: bool = False

    @classmethod
    def of(cls, state: State) -> "Snapshot":
        knowledge = {side: replace(known, changes=()) for side, known in state.knowledge.items()}
        data = msgspec.msgpack.encode(replace(state, changes=(), knowledge=knowledge))
        return cls(data, state.changes, {side: known.changes for side, known in state.knowledge.items()})

    def packed(self) -> "Snapshot":
        """For one that is kept for long."""
        return self._replace(data=zlib.compress(self.data, 1), compressed=True)

    def state(self) -> State:
        state = _STATES.decode(zlib.decompress(self.data) if self.compressed else self.data)
        state.changes = self.changes
        for side, changes in self.remembered.items():
            state.knowledge[side].changes = changes
        return state
