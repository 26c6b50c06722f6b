"""The frozen things that rules are asked about, and those that they answer with."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.rules.dice import Terms
from game.rules.gear import Item


class Sheet(Struct, frozen=True, cache_hash=True, dict=True, omit_defaults=True):
    """A character under one rule system, which alone knows what the scores mean."""

    scores: tuple[tuple[str, int], ...]
    gear: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()
    allowance: int = 0
    race: str = "human"
    traits: tuple[str, ...] = ()
    role: str = ""  # a class or a specialty

    @cached_property
    def by_name(self) -> dict[str, int]:
        return dict(self.scores)

    def __getitem__(self, name: str) -> int:
        return self.by_name[name]

    def raised(self, name: str) -> "Sheet":
        return replace(self, scores=tuple((key, value + (key == name)) for key, value in self.scores))


class Fighter(Struct, frozen=True, cache_hash=True, gc=False):
    """Someone at the moment of a roll. Wounds are left out: no roll depends on them, and odds are cached by this."""

    sheet: Sheet
    conscious: bool = True
    magic: int = 0
    effects: frozenset[str] = frozenset()
    penalties: Terms = ()  # on all rolls, damage included
    held: str = ""  # the weapon in hand

    def bare(self) -> "Fighter":
        """For a roll that depends on neither the magic left nor the weapon in hand, so that its odds are shared."""
        return Fighter(self.sheet, self.conscious, 0, self.effects, self.penalties)


class Band(NamedTuple):
    metres: float
    name: str
    dr: int = 0  # 0 where the system has no DR for range


class Weapon(Struct, frozen=True, cache_hash=True):
    """One way to attack with an item: a knife gives two."""

    item: Item
    damage: str  # as shown: "d6 + 4"
    mean: float
    bands: tuple[Band, ...] = ()  # none in melee
    hindrance: str = ""  # why this character cannot use it
    note: str = ""

    @property
    def name(self) -> str:
        return self.item.name

    def band(self, metres: float) -> Band | None:
        for band in self.bands:
            if metres <= band.metres + 1e-9:
                return band
        return None


class Row(NamedTuple):
    """A line of a character sheet."""

    label: str
    value: str
    meaning: str
    short: str = ""  # the rows that have one are also on the small card


class Experience(Struct, omit_defaults=True):
    points: dict[str, int] = {}
    raised: list[str] = []  # in this mission


class Advance(NamedTuple):
    """A way to grow between missions, with the sheet and experience that it leaves."""

    label: str
    price: str
    sheet: Sheet
    experience: Experience
    days: int = 0


class Place(Struct, frozen=True, gc=False):
    """Where initiative puts someone: the higher rank goes first."""

    rank: tuple[int, ...]
    badge: int
    tie: int | None = None  # if a die was rolled only because others have this number too


def title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def formula(sides: int, bonus: int = 0, count: int = 1) -> str:
    dice = f"{count if count > 1 else ''}d{sides}"
    return f"{dice} {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else dice
