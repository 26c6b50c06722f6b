"""What happened. Events only report: nothing in the battle listens to them."""

import re

from msgspec import Struct

from game.battle.components import Status
from game.battle.state import Progress
from game.grid.terrain import Tile
from game.rules.dice import Roll

ENGAGED = "is engaged"  # the one reason for stopping that a side can foresee


class Event(Struct, frozen=True, tag_field="type", tag=lambda name: re.sub(r"\B([A-Z])", r"_\1", name).lower()):
    """Unless it is `Personal` or an `Act`, every side learns of it."""


class RoundBegan(Event, frozen=True):
    round: int


class Said(Event, frozen=True):
    who: str
    text: str
    figure: str


class ObjectiveChanged(Event, frozen=True):
    text: str
    progress: Progress


class AlarmRaised(Event, frozen=True):
    pass


class Paid(Event, frozen=True):
    silver: int


class Ended(Event, frozen=True):
    winner: str


class Personal(Event, frozen=True):
    """Known to the sides that see the unit."""

    unit: str


class Sighted(Personal, frozen=True):
    at: Tile
    side: str
    figure: str
    status: Status


class Vanished(Personal, frozen=True):
    pass


class InitiativeRolled(Personal, frozen=True):
    rolls: tuple[Roll, ...]
    tie: int | None = None  # the roll only settles the order among those who have this number


class TurnBegan(Personal, frozen=True):
    pass


class Moved(Personal, frozen=True):
    path: tuple[Tile, ...]  # without the start
    metres: float


class Stopped(Personal, frozen=True):
    why: str


class Placed(Personal, frozen=True):
    at: Tile


class Harmed(Personal, frozen=True):
    points: int | None  # below 0 is healing; None where a foe's numbers are secret
    body: int | None


class StatusChanged(Personal, frozen=True):
    status: Status


class EffectChanged(Personal, frozen=True):
    effect: str  # a spell's key, "surprised" or "sneaking"
    on: bool


class Alerted(Personal, frozen=True):
    pass


class Improved(Personal, frozen=True):
    skill: str


class Handled(Personal, frozen=True):
    verb: str  # wields, drops, takes, gives, steals, opens, shuts, pulls, frees
    what: str
    to: str = ""


class Found(Personal, frozen=True):
    what: str
    at: Tile


class Act(Event, frozen=True):
    """Something was rolled for. A roll's `who` counts the actor as 0 and the targets from 1; the unseen are ""."""

    actor: str
    targets: tuple[str, ...]
    rolls: tuple[Roll, ...]
    success: bool


class Struck(Act, frozen=True):
    weapon: str
    look: str
    at: Tile
    answer: bool


class Shot(Act, frozen=True):
    weapon: str
    look: str
    at: Tile
    metres: float | None


class SpellCast(Act, frozen=True):
    spell: str
    at: Tile


class Tried(Act, frozen=True):
    deed: str  # climb, jump, swim, trap, drink, lock, pocket, force, search, sneak, notice, spot, check
    what: str = ""
