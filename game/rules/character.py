"""A character as levels and character files describe it. Each rule system makes its own sheet from this."""

from msgspec import Struct

from game.rules.gear import Item

CHARACTERISTICS = (
    *("strength", "body_points", "awareness", "magical_aptitude", "spell_casting"),
    *("sneaking", "sleight", "climbing", "swimming", "melee", "missile"),
)
# What a check can call for.
SKILLS = tuple(name for name in CHARACTERISTICS if name != "body_points")
HIGHEST_SCORE = 99
TRAITS = (
    "immune_to_magic",
    "undead",  # fights on below 0 BODY POINTS, until dead
    "sees_in_dark",
    "beast",  # opens nothing and leaves no gear
)

Own = dict[str, int | str]


class Character(Struct, frozen=True, omit_defaults=True):
    kind: str = "human"  # as shown: "Goblin guard"
    race: str = "human"
    description: str = ""
    figure: str = "human"  # a built-in figure, or a picture file in the level's folder
    scores: dict[str, int] = {}  # by CHARACTERISTICS; 0 where missing
    gear: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()  # keys of SPELLS
    allowance: int = 0  # how far a printed encumbrance is below the sum of its gear
    traits: tuple[str, ...] = ()
    walk: float = 6  # metres a turn, with an action
    run: float = 12  # metres a turn, without one
    own: dict[str, Own] = {}  # what is written for other rule systems, by the system's keyword

    def score(self, name: str) -> int:
        return self.scores.get(name, 0)
