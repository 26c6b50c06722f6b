"""All that the battle, the computer player and the screens may ask of a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from game.rules.character import Character
from game.rules.creation import Creation
from game.rules.dice import Dice, Terms
from game.rules.gear import Item
from game.rules.plan import Plan
from game.rules.sheet import Advance, Experience, Fighter, Place, Row, Sheet, Weapon
from game.rules.spells import Spell


class Ruleset(ABC):
    """Skills are called by Amar Lite's names and difficulties by its DRs; each system maps them onto its own."""

    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    options: ClassVar[Mapping[str, str]] = {}  # optional rules, and what each does
    fields: ClassVar[Mapping[str, range | tuple[str, ...]]] = {}  # what a level may write for this system
    largest_die: ClassVar[int] = 6
    point_names: ClassVar[tuple[str, str]] = ("Body", "Magic")
    detail: ClassVar[int] = 2  # how much a forecast shows: 1 is the dice and the chance, 2 every figure
    book: ClassVar[str] = "grid"  # its file of pages in assets/book
    creation: ClassVar[type[Creation] | None] = None  # its form for making a character

    def __init__(self, chosen: frozenset[str] = frozenset()) -> None:
        self.chosen = chosen

    # The character

    @abstractmethod
    def sheet(self, character: Character) -> Sheet: ...

    def objection(self, character: Character) -> str:
        """Why the rules do not allow what is written for this character, or nothing."""
        return ""

    @abstractmethod
    def body(self, sheet: Sheet) -> int: ...

    @abstractmethod
    def magic(self, sheet: Sheet) -> int: ...

    @abstractmethod
    def armor(self, fighter: Fighter) -> Terms:
        """What is taken off damage, as negative terms."""

    def encumbrance(self, sheet: Sheet) -> int:
        return 0

    def burden(self, sheet: Sheet) -> str:
        """What carrying this gear means, in a few words."""
        return ""

    def counterpart(self, item: Item) -> Item:
        """What an item that is found or bought is in this system."""
        return item

    @abstractmethod
    def describe(self, item: Item) -> str: ...

    @abstractmethod
    def weapons(self, sheet: Sheet) -> tuple[Weapon, ...]:
        """The most damaging first, and always one for bare hands."""

    @abstractmethod
    def rows(self, fighter: Fighter) -> tuple[Row, ...]: ...

    def disguise(self, sheet: Sheet) -> Sheet | None:
        """The sheet that foes have to assume, if the real one is kept from them."""
        return None

    # What is allowed

    @abstractmethod
    def inability(self, sheet: Sheet, skill: str) -> str:
        """Why the skill cannot be attempted at all, or nothing."""

    def commitment(self, weapon: Weapon, drawn: str) -> str:
        """Why this weapon is barred to someone who held `drawn` when initiative was rolled, or nothing."""
        return ""

    @abstractmethod
    def cost(self, spell: Spell) -> int: ...

    @abstractmethod
    def difficulty(self, dr: int) -> str:
        """A DR as this system's players know it."""

    # Rolls

    @abstractmethod
    def initiative(self, dice: Dice, fighters: Sequence[Fighter]) -> list[Place]: ...

    @abstractmethod
    def succeeds(self, dice: Dice, who: int, fighter: Fighter, skill: str, dr: int, extra: Terms = ()) -> bool:
        """One roll of a skill against a DR."""

    @abstractmethod
    def sets_dr(self, dice: Dice, fighter: Fighter, skill: str) -> int:
        """Rolls a skill against foes, and gives the DR that they have to match."""

    @abstractmethod
    def strike(self, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms, may_answer: bool) -> Plan: ...

    @abstractmethod
    def shoot(self, attacker: Fighter, target: Fighter, weapon: Weapon, metres: float, extra: Terms) -> Plan: ...

    @abstractmethod
    def cast(self, caster: Fighter, spell: Spell, targets: tuple[Fighter, ...], extra: Terms = ()) -> Plan: ...

    @abstractmethod
    def check(self, fighter: Fighter, skill: str, dr: int, extra: Terms = ()) -> Plan: ...

    @abstractmethod
    def contest(self, fighter: Fighter, skill: str, watcher: Fighter, extra: Terms = ()) -> Plan:
        """A skill against a watcher's AWARENESS, to which `extra` is added."""

    @abstractmethod
    def climb(self, fighter: Fighter, surface: str, rise: float) -> Plan:
        """`rise` is below 0 on the way down."""

    @abstractmethod
    def jump(self, fighter: Fighter, metres: float) -> Plan: ...

    @abstractmethod
    def swim(self, fighter: Fighter, current: str, failed_before: bool) -> Plan: ...

    @abstractmethod
    def trap(self, fighter: Fighter, damage: int, through_armor: bool) -> Plan: ...

    @abstractmethod
    def potion(self) -> Plan:
        """Heals the target."""

    # Growth

    @abstractmethod
    def learn(self, sheet: Sheet, experience: Experience, skill: str) -> Sheet:
        """Enters a success in `experience`, and gives the sheet as it is afterwards."""

    def after_mission(self, experience: Experience) -> Experience:
        return Experience(dict(experience.points))

    @abstractmethod
    def advances(self, sheet: Sheet, experience: Experience) -> list[Advance]: ...
