"""A campaign, as read and checked. Saves hold these structures, so a renamed field needs a migration."""

from msgspec import field

from game.content.level import Data, Level
from game.rules.character import Character
from game.rules.gear import Item

MAX_MISSIONS, MAX_MEMBERS = 100, 12


class Passage(Data, frozen=True):
    text: str
    who: str = ""  # empty for narration
    figure: str = ""


class Story(Data, frozen=True):
    passages: tuple[Passage, ...] = ()
    scene: Level | None = None  # drawn behind it


class Mission(Data, frozen=True):
    level: Level
    story: Story = Story()
    days: int = 1  # added to the days in hand, at the camp before it
    advance: int = 0  # silver, at that camp
    gifts: tuple[Item, ...] = ()  # likewise
    reward: int = 0  # silver, for winning
    magic: bool = True
    fewer: dict[str, int] = field(default_factory=dict)  # by rule system: the rank and file who are left out


class Fees(Data, frozen=True):
    hireling: int = 60
    spell: int = 50
    tutor: int = 15  # for each who trains


class Campaign(Data, frozen=True):
    name: str
    party: tuple[Character, ...]
    hirelings: tuple[Character, ...]
    missions: tuple[Mission, ...]
    description: str = ""
    shop: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()  # keys of SPELLS
    fees: Fees = Fees()
    ending: Story = Story()
