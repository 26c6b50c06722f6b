"""Where a unit wants to be, and in what mood it goes there."""

from collections.abc import Sequence

from msgspec import Struct

from game.ai.memo import Memo
from game.ai.routes import Route
from game.battle.commands import Command
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.grid.terrain import Tile


class Errand(Struct, frozen=True):
    memo: Memo  # as it will be noted at the end of the turn
    route: Route | None = None  # with none, it stays where it is
    deed: Command | None = None  # to be done at the end of the route
    quarry: Unit | None = None  # the foe at the end of the route
    urgency: float = 1  # times the style's pull
    caution: float = 1  # times the style's
    shy: float = 0  # the least caution, for someone who should not get hurt
    targets: Sequence[Unit] | None = None  # the only foes that it may attack
    leash: tuple[Tile, float] | None = None  # it keeps within so many metres of this tile
    stealthy: bool = False  # it keeps out of sight
    strolls: bool = False  # it walks
    sweeps: bool = False  # it makes one move a turn, since it remembers only what it sees at the end of one

    def ready(self, view: View) -> Command | None:
        """The deed, if it can be done now."""
        return self.deed if self.deed and not refusal(view, self.deed) else None
