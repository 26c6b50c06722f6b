"""What the numbers that several screens show mean, each with its topic in the rule book."""

from typing import NamedTuple


class Meaning(NamedTuple):
    words: str
    topic: str


BODY = Meaning("Passes out at 0, and is dead at minus the full figure.", "damage")
MAGIC = Meaning("Spent by casting, whether or not the spell succeeds. Sleep restores it.", "magic")
POINTS = (BODY, MAGIC)  # in the order of a rule system's `point_names`
GEAR = Meaning("DAM is added to the damage die, AP is taken off damage, and ENC is weight.", "encumbrance")
BURDEN = Meaning("What the gear weighs, and what that costs.", "encumbrance")
EXPERIENCE = Meaning("A roll that could not have failed teaches nothing.", "experience")
