"""What the numbers that several screens show mean, each with its topic in the rule book."""

import re
from typing import NamedTuple


class Meaning(NamedTuple):
    words: str
    topic: str


BODY = Meaning("Passes out at 0, and is dead at minus the full figure.", "damage")
MAGIC = Meaning("Spent by casting, whether or not the spell succeeds. Sleep restores it.", "magic")
POINTS = (BODY, MAGIC)  # in the order of a rule system's `point_names`
BURDEN = Meaning("What the gear weighs, and what that costs.", "encumbrance")
EXPERIENCE = Meaning("A roll that could not have failed teaches nothing.", "experience")
SILVER = Meaning("Silver weighs nothing. In a campaign it goes to the company's purse, to be spent in camp.", "objects")

# By the pattern of each figure that a rule system writes. The first that is found gives the topic.
_SHORTHAND = {
    r"\bAP \d": Meaning("AP is taken off damage.", "armor"),
    r"\babsorbs\b": Meaning("What armor absorbs is taken off damage.", "armor"),
    r"−\d DEX": Meaning("It lowers Dexterity and dodge by as much.", "armor"),
    r"\bDAM \d": Meaning("DAM is added to the damage die.", "weapons"),
    r"^\d?d\d": Meaning("The dice are its damage.", "weapons"),
    r"\b(fast|medium|slow),": Meaning("The faster weapon acts first.", "weapons"),
    r"(, |shoots )\d+ m\b": Meaning("The metres are its range.", "missiles"),
    r"\bENC \d": Meaning("ENC is weight.", "encumbrance"),
    r"\bDR \d": Meaning("DR is the Difficulty Rating, which a die plus the skill has to match.", "dice"),
    r"^[A-Z]{3} \d+$": Meaning("It needs at least this much in that ability.", "creation"),
    r"^\d+ points$": Meaning("It gives this many points to spend on characteristics.", "creation"),
    r"^\d+ silver$": Meaning("The silver is its price.", "creation"),
}


def spelled_out(*texts: str) -> Meaning:
    """What the shorthand in these texts stands for. The words are empty if there is none."""
    found = [meaning for short, meaning in _SHORTHAND.items() if any(re.search(short, text) for text in texts)]
    return Meaning(" ".join(each.words for each in found), found[0].topic if found else "")


def gear(description: str) -> Meaning:
    words, topic = spelled_out(description)
    return Meaning(words or "The rule book has each weapon and armor in full.", topic or "weapons")
