"""What a unit is made of. Saves hold these structures, so a renamed field needs a migration."""

from typing import Literal

from msgspec import Struct, field

from game.content.level import Behaviour
from game.grid.grid import EPSILON
from game.grid.terrain import Tile
from game.rules.dice import Roll
from game.rules.sheet import Experience, Sheet

Status = Literal["up", "unconscious", "dead"]


class Identity(Struct, frozen=True):
    number: int  # place in the level's order; esper's own ids cannot be restored
    name: str
    side: str
    kind: str
    description: str
    figure: str
    walk: float
    run: float


class Position(Struct, omit_defaults=True):
    tile: Tile
    reserve: bool = False


class Health(Struct, omit_defaults=True):
    body: int
    magic: int
    status: Status = "up"
    bound: bool = False


class Kit(Struct, omit_defaults=True):
    sheet: Sheet
    held: str = "unarmed"
    drawn: str = "unarmed"  # what was held when initiative was rolled
    reloading: list[tuple[str, int]] = []  # each spent crossbow, and the round in which it can fire again
    silver: int = 0
    experience: Experience = field(default_factory=Experience)
    secret: bool = False  # only in a view: the sheet and the points are stand-ins


class Effects(Struct, omit_defaults=True):
    last_round: dict[str, int] = {}


class Turn(Struct, omit_defaults=True):
    initiative: int = 0
    moved: float = 0
    acted: bool = False
    halted: bool = False  # a failed swimming roll has ended all movement
    attacked_in: int = 0  # round
    moves: int = 0  # begun in this turn, however far they got


class Mind(Struct, omit_defaults=True):
    post: Tile
    alert: bool = True
    distracted: int = 0
    must_shout: bool = False
    behaviour: Behaviour | None = None
    patrol: tuple[Tile, ...] = ()
    follow: str = ""
    note: tuple[int, ...] = ()  # whatever its player wrote down at the end of its last turn


class Stealth(Struct, omit_defaults=True):
    sneaking: bool = False
    dr: int | None = None  # this turn's SNEAKING roll, once it is called for
    untold: tuple[Roll, ...] = ()  # that roll, for as long as only hidden foes have called for it
    rolled: list[int] = []  # by unit number: the foes who have rolled against it
    noticed_by: list[int] = []
    exposed: bool = False  # invisible, but its tile is given away


class Swim(Struct, omit_defaults=True):
    metres: float = 0  # since the last roll
    failed: bool = False
    rolled_in: int = 0  # round


class Deeds(Struct, omit_defaults=True):
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    felled: int = 0
    successes: int = 0
    expected: float = 0  # the sum of the chances of all that it tried


class Unit(Struct, eq=False):
    """One entity's components, together, as saves and views hold them."""

    identity: Identity
    position: Position
    health: Health
    kit: Kit
    mind: Mind
    effects: Effects = field(default_factory=Effects)
    turn: Turn = field(default_factory=Turn)
    stealth: Stealth = field(default_factory=Stealth)
    swim: Swim = field(default_factory=Swim)
    deeds: Deeds = field(default_factory=Deeds)

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def side(self) -> str:
        return self.identity.side

    @property
    def tile(self) -> Tile:
        return self.position.tile

    @property
    def up(self) -> bool:
        """On the map and conscious: it fills its tile."""
        return self.health.status == "up" and not self.position.reserve

    @property
    def able(self) -> bool:
        """It sees, takes turns and defends itself."""
        return self.health.status == "up" and not (self.position.reserve or self.health.bound)

    @property
    def ran(self) -> bool:
        """It has moved too far this turn to act."""
        return self.turn.moved > self.identity.walk + EPSILON

    @property
    def has_action(self) -> bool:
        return not (self.turn.acted or self.ran)

    def under(self, effect: str) -> bool:
        return effect in self.effects.last_round
