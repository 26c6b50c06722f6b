"""The intents that systems hand to each other. Players' commands are intents too."""

from msgspec import Struct

from game.battle.components import Unit
from game.content.level import Cause
from game.grid.terrain import Tile


class Wound(Struct):
    points: int  # below 0 heals
    by: Unit | None = None


class Noise(Struct):
    at: Tile


class Happened(Struct):
    """Something that triggers wait for."""

    cause: Cause
    of: str = ""


class Judge(Struct):
    """Objectives may have changed."""


class Walk(Struct):
    """What is left of a move."""

    path: tuple[Tile, ...]
    wary: bool
    last_free: Tile
    dared: set[Tile]  # the traps that were known when the move began
    known: int  # how much the side had discovered when the move began


class Begin(Struct):
    pass


class EndRound(Struct):
    pass


class BeginRound(Struct):
    pass


class RollInitiative(Struct):
    pass


class BeginTurn(Struct):
    pass
