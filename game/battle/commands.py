"""What a player can ask for. Once checked, a command is the intent component that a system carries out."""

from msgspec import Struct

from game.content.level import Placement
from game.grid.terrain import Tile

Target = str | Tile  # a unit's name, or a tile


class Order(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="do"):
    """Replays hold these, so a renamed field needs a migration."""


class Move(Order, frozen=True):
    to: Tile
    path: tuple[Tile, ...] = ()  # without the start; the cheapest if empty
    wary: bool = False  # stop on discovering a foe or a trap


class Climb(Order, frozen=True):
    to: Tile


class Jump(Order, frozen=True):
    to: Tile


class Strike(Order, frozen=True):
    target: Target
    weapon: str = ""  # the most damaging usable one if empty


class Shoot(Order, frozen=True):
    target: Target
    weapon: str = ""


class Cast(Order, frozen=True):
    spell: str
    target: Target


class Wield(Order, frozen=True):
    weapon: str


class Drop(Order, frozen=True):
    item: str


class Take(Order, frozen=True):
    """From the ground, an open chest or someone fallen, within reach."""

    item: str  # or SILVER
    source: str = ""  # the first that has it if empty


class Give(Order, frozen=True):
    item: str
    target: str


class Drink(Order, frozen=True):
    target: str = ""  # a neighbour to pour it into; oneself if empty


class Use(Order, frozen=True):
    """Opens or shuts a door, opens a chest, pulls a lever, or frees a captive."""

    at: Tile


class Pick(Order, frozen=True):
    target: Target  # a lock's tile, or whose pocket


class Force(Order, frozen=True):
    at: Tile


class Search(Order, frozen=True):
    pass


class Sneak(Order, frozen=True):
    on: bool = True


class End(Order, frozen=True):
    note: tuple[int, ...] = ()  # kept for the unit's next turn, so that a computer player needs no memory of its own


class Ruling(Order, frozen=True):
    """A game master's command, given at any time and costing nobody's turn."""


class SetDice(Ruling, frozen=True):
    faces: tuple[int, ...]


class Put(Ruling, frozen=True):
    unit: str
    to: Tile


class Hurt(Ruling, frozen=True):
    unit: str
    points: int  # below 0 heals


class Add(Ruling, frozen=True):
    placement: Placement


class Call(Ruling, frozen=True):
    unit: str
    skill: str
    dr: int


SILVER = "silver"
Command = (
    Move | Climb | Jump | Strike | Shoot | Cast | Wield | Drop | Take | Give | Drink | Use | Pick | Force | Search
) | (Sneak | End | SetDice | Put | Hurt | Add | Call)


class RefusedError(Exception):
    """A command that cannot be carried out. Nothing has changed."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
