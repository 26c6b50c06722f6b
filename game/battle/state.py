"""Everything about a battle that changes. With the level, this is a whole snapshot."""

from typing import Literal

from msgspec import Struct

from game.battle.components import Unit
from game.content.level import Thing
from game.grid.terrain import Cell, Tile
from game.rules.dice import Stream
from game.rules.gear import Item

DRAW = "draw"
Progress = Literal["open", "met", "failed"]
Changes = tuple[tuple[Tile, Cell], ...]


class Prop(Struct, frozen=True, omit_defaults=True):
    """An object as it is now. Frozen, so that a side can remember it as last seen."""

    thing: Thing
    locked: bool = False
    open: bool = False  # or pulled, or sprung
    concealed: bool = False  # from the party
    trap_spotted: bool = False
    tried: tuple[str, ...] = ()  # who has had their one try at the lock
    items: tuple[Item, ...] = ()
    reloading: tuple[tuple[str, int], ...] = ()
    silver: int = 0

    @property
    def tile(self) -> Tile:
        return self.thing.at

    @property
    def armed(self) -> bool:
        """It is a trap in the floor that has not sprung."""
        return self.thing.kind == "trap" and not self.open


class Clues(Struct, frozen=True, omit_defaults=True):
    """What a side's log has told it about someone whose numbers are secret. Damage is as rolled, before armor."""

    spells: tuple[str, ...] = ()  # that it was seen to try
    came_to_blows: bool = False  # it has been seen to strike since it was last seen to cast
    withstood: int = 0  # the most damage that left it unhurt
    wounds: tuple[int, ...] = ()  # the damage that did hurt it
    healings: int = 0


class Knowledge(Struct, omit_defaults=True):
    """What one side remembers of things that may since have changed."""

    changes: Changes = ()
    props: dict[str, Prop] = {}
    leads: dict[str, Tile] = {}  # where each foe was last seen; under "", the last noise
    clues: dict[str, Clues] = {}  # by name


class Mission(Struct, omit_defaults=True):
    progress: list[Progress] = []  # of each objective
    fired: list[int] = []  # triggers, by number
    delayed: list[tuple[int, int, str]] = []  # round, trigger, and who set it off
    glances: dict[str, list[str]] = {}  # for each object, who has had a passing roll to spot it
    alarm: bool = False
    silver: int = 0  # paid to the party


class State(Struct, omit_defaults=True):
    rules: str
    options: tuple[str, ...]
    dice: Stream
    units: list[Unit]
    mission: Mission
    knowledge: dict[str, Knowledge]
    props: dict[str, Prop] = {}
    changes: Changes = ()
    round: int = 0
    order: list[int] = []  # unit numbers
    place: int = 0  # in the order
    winner: str | None = None  # a side, or DRAW
