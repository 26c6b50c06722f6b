"""What the numbers that several screens show mean, each with its topic in the rule book."""

from typing import NamedTuple


class Meaning(NamedTuple):
    words: str
    topic: str


BODY = Meaning("Passes out at 0, and is dead at minus the full figure.", "damage")
MAGIC = Meaning("Spent by casting, whether or not the spell succeeds. Sleep restores it.", "magic")
POINTS = (BODY, MAGIC)  # in the order of a rule system's `point_names`
BURDEN = Meaning("What the gear weighs, and what that costs.", "encumbrance")
EXPERIENCE = Meaning("A roll that could not have failed teaches nothing.", "experience")
_SHORTHAND = {"DAM": "is added to the damage die", "AP": "is taken off damage", "ENC": "is weight"}


def gear(description: str) -> Meaning:
    """Spells out whatever shorthand the rule system has used for an item."""
    key = " ".join(f"{short} {long}." for short, long in _SHORTHAND.items() if short in description.split())
    return Meaning(key or "The rule book has each weapon and armor in full.", "armor" if "AP " in key else "weapons")
