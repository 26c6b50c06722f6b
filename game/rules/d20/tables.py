"""The prototype's tables, and this game's own where the text has none."""

from typing import NamedTuple

ABILITIES = ("strength", "constitution", "dexterity", "intelligence", "spirit", "charisma")
ABILITY_DICE, ABILITY_BONUS = 2, 6
CLASS_MINIMUM = 10
BONUS_ABOVE = 16
HIGHEST_SKILL = 18


class Arm(NamedTuple):
    dice: int
    sides: int
    bonus: int
    hands: int
    speed: int
    range: int = 0


WEAPONS = {
    "dagger": Arm(1, 8, 0, hands=1, speed=3),
    "sword": Arm(1, 8, 1, hands=1, speed=2),
    "axe": Arm(1, 8, 2, hands=1, speed=2),
    "spear": Arm(1, 10, 0, hands=2, speed=1),
    "mace": Arm(1, 8, 1, hands=1, speed=2),
    "cudgel": Arm(1, 6, 1, hands=1, speed=2),
    "flail": Arm(2, 6, 0, hands=1, speed=1),
    "shortbow": Arm(1, 6, 2, hands=2, speed=2, range=30),
    "longbow": Arm(1, 8, 1, hands=2, speed=2, range=40),
    "crossbow": Arm(1, 8, 2, hands=2, speed=1, range=40),
}
SPEEDS = {1: "slow", 2: "medium", 3: "fast"}


class Armor(NamedTuple):
    absorption: int
    dex_penalty: int = 0


ARMORS = {
    "cloth": Armor(0),
    "thick cloth": Armor(1),
    "leather": Armor(2),
    "boiled leather": Armor(3),
    "studded leather": Armor(4),
    "chainmail": Armor(5, -1),
    "splinted mail": Armor(6, -2),
    "scale mail": Armor(6, -2),
    "plate": Armor(7, -3),
}

# From here on, the figures are this game's own.

FISTS = Arm(1, 3, 0, hands=1, speed=3)
SHIELD_PARRY = 2  # beside a one-handed weapon
EVEN_DR, PER_DR = 6, 2  # a level's DR 6 is the plain skill, and each point above it is -2

# Each skill, by the name that levels call for it.
SKILLS = {
    "melee": "weapon_skill",
    "missile": "missile_skill",
    "spell_casting": "casting",
    "awareness": "perception",
    "sneaking": "stealth",
    "sleight": "sleight",
    "climbing": "climbing",
    "swimming": "swimming",
}
ALL_SKILLS = ("weapon_skill", "missile_skill", "dodge", "parry", *list(SKILLS.values())[2:])
UNTRAINED = dict.fromkeys(ALL_SKILLS, 8) | {"dodge": 4, "parry": 4, "casting": 0}


class Class(NamedTuple):
    ability: str
    skills: dict[str, int]
    gear: tuple[str, ...]
    spells: tuple[str, ...] = ()


CLASSES = {
    "fighter": Class("strength", {"weapon_skill": 15, "parry": 9, "climbing": 10}, ("axe", "chainmail")),
    "ranger": Class(
        "constitution",
        {"weapon_skill": 11, "missile_skill": 15, "dodge": 6, "perception": 14, "stealth": 12, "swimming": 12},
        ("longbow", "dagger", "leather"),
    ),
    "rogue": Class(
        "dexterity",
        {"weapon_skill": 13, "missile_skill": 11, "dodge": 9, "stealth": 16, "sleight": 15, "climbing": 14},
        ("dagger", "shortbow", "leather"),
    ),
    "mage": Class(
        "intelligence",
        {"casting": 16, "perception": 10},
        ("cudgel", "cloth"),
        ("fireball", "lightning_bolt", "freeze", "invisibility"),
    ),
    "cleric": Class(
        "spirit",
        {"weapon_skill": 12, "parry": 7, "casting": 14},
        ("mace", "studded leather"),
        ("healing", "magic_armor", "water_breathing"),
    ),
    "bard": Class(
        "charisma",
        {"weapon_skill": 12, "missile_skill": 11, "dodge": 7, "parry": 7, "casting": 12, "sleight": 12},
        ("sword", "shortbow", "thick cloth"),
        ("silence", "freeze"),
    ),
}

# What each item of Amar Lite is here.
COUNTERPARTS = {
    "knife": "dagger",
    "hatchet": "axe",
    "light mace": "mace",
    "staff": "cudgel",
    "short sword": "sword",
    "long sword": "sword",
    "heavy mace": "mace",
    "club": "cudgel",
    "spear": "spear",
    "flail": "flail",
    "great sword": "sword",
    "Hercules club": "flail",
    "halberd": "spear",
    "great axe": "axe",
    "sling": "shortbow",
    "bow": "shortbow",
    "large bow": "longbow",
    "light crossbow": "crossbow",
    "heavy crossbow": "crossbow",
    "leather": "leather",
    "ringed mail": "studded leather",
    "cuirboullie": "boiled leather",
    "chain mail": "chainmail",
}
# The picture that each has when no item of Amar Lite lends it one.
LOOKS = {name: look for look, name in reversed(COUNTERPARTS.items())} | {
    "axe": "great axe",
    "shortbow": "bow",
    "cloth": "leather",
    "thick cloth": "leather",
    "splinted mail": "chain mail",
    "scale mail": "chain mail",
    "plate": "chain mail",
}
