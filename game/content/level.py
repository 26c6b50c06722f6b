"""A level, as read and checked. Names in it are as shown to players, and each one refers to something that exists."""

from typing import Literal

from msgspec import Struct

from game.grid.grid import Layout
from game.grid.terrain import Cell, Tile
from game.rules.character import Character
from game.rules.gear import Item

PARTY, ENEMY, NEUTRAL = "party", "enemy", "neutral"
MAX_TILES_ACROSS, MAX_UNITS, MAX_BYTES = 512, 500, 8 * 2**20
SECRET_DOOR_DR = 7  # to find one, unless the level says otherwise

Area = tuple[int, int, int, int]  # left, top, right, bottom, all included
Behaviour = Literal["guard", "patrol", "hold", "hunt", "flee", "follow"]
ObjectKind = Literal["door", "secret_door", "chest", "lever", "trap", "item"]
Goal = Literal["defeat", "reach", "escape", "rescue", "protect", "fetch", "hold", "unnoticed"]
Cause = Literal["start", "round", "enter", "fall", "open", "alarm", "free", "objective", "passed", "failed"]


def inside(area: Area, tile: Tile) -> bool:
    return area[0] <= tile[0] <= area[2] and area[1] <= tile[1] <= area[3]


class Data(Struct, frozen=True, omit_defaults=True):
    """Saves hold these structures, so a renamed field needs a migration."""


class Placement(Data, frozen=True):
    name: str  # unique in the level
    side: str
    at: Tile
    character: Character
    alert: bool = True
    hidden: bool = False  # starts sneaking
    distracted: int = 0  # taken off AWARENESS rolls while unalert
    bound: bool = False  # takes no turns, and is left alone, until a neighbour frees it
    reserve: bool = False  # off the map until a trigger brings it on
    behaviour: Behaviour | None = None  # with none: hunt when alert
    patrol: tuple[Tile, ...] = ()
    follow: str = ""  # the unit that it keeps near
    silver: int = 0
    listed: bool = False  # a [[unit]], which comes after those on the map in the level's order


class Trap(Data, frozen=True):
    spot: int = 7  # DR for AWARENESS
    damage: int = 1  # added to a die
    through_armor: bool = False


class Thing(Data, frozen=True):
    """An [[object]]. A door stands on a door tile, and a secret door on a wall."""

    kind: ObjectKind
    name: str  # unique among objects
    at: Tile
    lock: int = 0  # DR for SLEIGHT
    force: int = 0  # DR for STRENGTH, which is noisy
    key: str = ""  # name of the item that unlocks it
    barred: bool = False  # only a lever or a trigger opens it
    find: int = 0  # DR for AWARENESS, if it is concealed
    trap: Trap | None = None  # always set on kind "trap"
    contains: tuple[Item, ...] = ()
    silver: int = 0
    opens: tuple[str, ...] = ()  # what a lever opens


class Objective(Data, frozen=True):
    """The party wins when all that are not optional are met, and loses when one of them no longer can be.

    defeat: `who`, or else every foe, is down.    reach: all of `who`, or else anyone of the party, is in `area`.
    escape: everyone of the party who is conscious is in `area`.
    rescue: `who` is freed and, if there is an `area`, in it.    protect: none of `who` dies.
    fetch: someone of the party carries `item`, into `area` if there is one.
    hold: `rounds` rounds have passed.    unnoticed: no foe raises the alarm.
    """

    goal: Goal
    name: str = ""  # for triggers to refer to
    text: str = ""  # what players read; made from the goal if empty
    who: tuple[str, ...] = ()
    area: Area | None = None
    item: str = ""
    rounds: int = 0
    optional: bool = False


class Line(Data, frozen=True):
    who: str  # a unit's name, a kind, any other name, or empty for narration
    text: str


class Check(Data, frozen=True):
    skill: str  # one of SKILLS
    dr: int
    who: str = ""  # else whoever set the trigger off, else the best of the party


class Change(Data, frozen=True):
    area: Area
    cell: Cell


class Trigger(Data, frozen=True):
    """Fires once. `of` names the object (open), the objective, or the trigger whose check was passed or failed."""

    on: Cause
    name: str = ""
    round: int = 0
    after: int = 0  # rounds to wait between the cause and the effects
    area: Area | None = None
    who: tuple[str, ...] = ()  # any of these enters, falls or is freed; with none, anyone (enter: of the party)
    of: str = ""
    say: tuple[Line, ...] = ()
    check: Check | None = None
    reinforce: tuple[str, ...] = ()  # units in reserve
    alert: tuple[str, ...] = ()  # units that wake and hunt
    open: tuple[str, ...] = ()  # objects
    change: tuple[Change, ...] = ()
    silver: int = 0  # paid to the party


class Level(Data, frozen=True):
    name: str
    layout: Layout
    units: tuple[Placement, ...] = ()  # in the level's order
    starts: tuple[Tile, ...] = ()  # the @ tiles, in reading order
    hidden_start: bool = False  # heroes on @ tiles start sneaking
    description: str = ""
    rules: str = "amar-lite"
    options: tuple[str, ...] = ()  # optional rules, such as "critical_hits"
    theme: str = "forest"
    dark: bool = False
    alliances: tuple[tuple[str, ...], ...] = ()  # other sides are foes of each other; "neutral" is nobody's foe
    things: tuple[Thing, ...] = ()
    objectives: tuple[Objective, ...] = ()  # with none, the last side standing wins
    triggers: tuple[Trigger, ...] = ()
    pictures: dict[str, bytes] = {}  # the PNG files that figures and terrain name, so that a save is whole
    tiled: str = ""  # full path of the Tiled map that it is made from
    own_tiles: bool = True  # that map's tiles are drawn in place of our landscape
    tiled_objects: tuple[int, ...] = ()  # its objects, by their order in it, that became units, things or starts...
    tiled_tiles: tuple[int, ...] = ()  # ...and its tile ids that did. Neither are drawn.

    def hostile(self, a: str, b: str) -> bool:
        if a == b or NEUTRAL in (a, b):
            return False
        return not (self.alliances and any(a in sides and b in sides for sides in self.alliances))

    def standing(self, side: str) -> str:
        """Towards the party: "friend" for the party itself, "foe", "neutral", or "other" for its allies."""
        if side == PARTY:
            return "friend"
        if side == NEUTRAL:
            return NEUTRAL
        return "foe" if self.hostile(PARTY, side) else "other"
