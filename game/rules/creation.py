"""The form by which a rule system has a character made. The draft is a Character, and each answer gives a new one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from game.names import keyword
from game.rules.character import CHARACTERISTICS, Character
from game.rules.dice import Dice
from game.rules.gear import GEAR

if TYPE_CHECKING:
    from game.rules.protocol import Ruleset


class Number(NamedTuple):
    label: str
    value: int
    low: int
    high: int  # as far as the budget allows
    changed: Callable[[int], Character]
    note: str = ""
    meaning: str = ""


class Card(NamedTuple):
    label: str
    note: str
    picture: str  # a figure or an icon
    pressed: Character  # the draft after a press
    held: int = 0  # how many the character has
    reason: str = ""  # why it cannot be pressed
    price: str = ""


class Cards(NamedTuple):
    title: str
    cards: tuple[Card, ...]
    large: bool = False


class Numbers(NamedTuple):
    title: str
    numbers: tuple[Number, ...]


class Throw(NamedTuple):
    """Scores that the dice decide. `roll` makes one roll for each, with the score's label as its purpose."""

    scores: tuple[tuple[str, int, str], ...]  # label, value and what follows from it; no values before the first throw
    roll: Callable[[Dice], Character]

    @property
    def thrown(self) -> bool:
        return any(value for _, value, _ in self.scores)


class Budget(NamedTuple):
    unit: str
    spent: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.spent


class Step(NamedTuple):
    title: str
    advice: str
    parts: tuple[Cards | Numbers | Throw, ...]
    budget: Budget | None = None
    objection: str = ""  # why the character cannot be kept while this step is as it is


class Creation(ABC):
    def __init__(self, rules: "Ruleset") -> None:
        self.rules = rules

    @abstractmethod
    def blank(self) -> Character: ...

    @abstractmethod
    def steps(self, draft: Character) -> list[Step]: ...

    def made(self, character: Character) -> bool:
        """Whether this is the form for editing that character."""
        return keyword(self.rules.key) in character.own

    def written(self, draft: Character, **values: int | str) -> Character:
        """The draft with these of the system's own fields set. An empty word removes its field."""
        own = {key: value for key, value in (self.own(draft) | values).items() if value != ""}
        return replace(draft, own=draft.own | {keyword(self.rules.key): own})

    def own(self, draft: Character) -> dict[str, int | str]:
        return draft.own.get(keyword(self.rules.key), {})


# Every character needs Amar Lite's scores, since the other systems derive their sheets from them. Each of these
# is within Amar Lite's budgets. Each has scores in the order of CHARACTERISTICS, gear, and a figure to suggest.
CALLINGS = {
    "warrior": ((6, 8, 3, 0, 0, 1, 1, 3, 3, 5, 1), ("cuirboullie", "long sword", "shield"), "knight"),
    "archer": ((4, 7, 4, 0, 0, 3, 1, 3, 2, 3, 5), ("leather", "knife", "bow"), "tharian"),
    "thief": ((3, 6, 4, 0, 0, 6, 5, 5, 3, 4, 4), ("leather", "short sword", "knife"), "cloak"),
    "wizard": ((2, 6, 2, 6, 5, 1, 1, 1, 1, 2, 1), ("staff",), "endragoel"),
    "priest": ((4, 7, 1, 4, 4, 1, 0, 1, 1, 3, 0), ("ringed mail", "light mace", "shield"), "guard"),
    "minstrel": ((3, 6, 2, 3, 3, 3, 3, 1, 1, 3, 3), ("leather", "short sword", "sling"), "woman"),
}


def in_calling(draft: Character, calling: str, spells: tuple[str, ...] = ()) -> Character:
    """The draft with the Amar Lite scores and gear of that calling, and whatever trifles it carried."""
    scores, gear, figure = CALLINGS[calling]
    return replace(
        draft,
        scores=dict(zip(CHARACTERISTICS, scores, strict=True)),
        gear=(*(GEAR[keyword(name)] for name in gear), *(item for item in draft.gear if item.trifle)),
        spells=spells,
        figure=figure,
        allowance=0,
    )
