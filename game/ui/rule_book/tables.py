"""The tables and words that pages call for by name, made from the constants that the game is played with."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.battle.situation import DARKNESS_PENALTY, HUMAN_DARKNESS_PENALTY
from game.content.kinds import HEROES, KINDS
from game.names import capitalised, spoken
from game.rules import creation_amar_lite, gear, lite_lite
from game.rules.adventuring import CLIMBING_DR, SWIMMING_DR, Adventuring
from game.rules.character import Character
from game.rules.creation_d20 import HEAVIEST_ARMOR
from game.rules.d20 import tables as d20
from game.rules.gear import GEAR, UNARMED
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, formula, title
from game.rules.six_sided import MISSILE_DR
from game.rules.spells import SPELLS

_SIZES = {"Small": gear.SMALL, "Medium": gear.MEDIUM, "Large": gear.LARGE}
_FULL_NAMES = {"rope": "Rope, or a difficult castle wall", "calm": "Calm waters"}


class Table(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    pictures: tuple[str, ...] = ()  # an icon or a figure for each row


def signed(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _table(head: Iterable[str], rows: Iterable[Iterable[str | float]], pictures: Iterable[str] = ()) -> Table:
    cells = tuple(tuple(cell if isinstance(cell, str) else signed(cell) for cell in row) for row in rows)
    return Table(tuple(head), cells, tuple(pictures))


# For any rule system


def a_die(rules: Adventuring) -> str:
    return "a die" if rules.effect_dice == 1 else formula(6, count=rules.effect_dice)


def spell_dr(rules: Ruleset) -> dict[str, str]:
    return {key: capitalised(rules.difficulty(spell.dr)) for key, spell in SPELLS.items()}


def spells(rules: Ruleset) -> Table:
    rows = ((spell.name, spell_dr(rules)[key], rules.cost(spell)) for key, spell in SPELLS.items())
    return _table(("Spell", "Difficulty", "Cost"), rows, SPELLS)


def _difficulties(rules: Ruleset, what: str, drs: Mapping[str, int]) -> Table:
    rows = (
        (_FULL_NAMES.get(name, capitalised(spoken(name))), capitalised(rules.difficulty(dr)))
        for name, dr in drs.items()
    )
    return _table((what, "Difficulty"), rows)


def climbing(rules: Ruleset) -> Table:
    return _difficulties(rules, "Surface", CLIMBING_DR)


def swimming(rules: Ruleset) -> Table:
    return _difficulties(rules, "Water", SWIMMING_DR)


def difficulties(rules: Ruleset) -> Table:
    return _difficulties(rules, "In Amar Lite", {f"DR {dr}": dr for dr in CLIMBING_DR.values()})


def darkness(rules: Ruleset) -> Table:
    rows = (
        ("Humans, and most others", HUMAN_DARKNESS_PENALTY),
        ("Dwarves", DARKNESS_PENALTY["dwarf"]),
        ("Half-elves", DARKNESS_PENALTY["half_elf"]),
        ("Goblins, trolls, beasts and the undead", DARKNESS_PENALTY["goblin"]),
    )
    return _table(("In the dark", "On all rolls"), rows)


def sheet(rules: Ruleset) -> Table:
    """The scores, without the rows that follow from gear."""
    blank = rules.sheet(Character())
    rows = rules.rows(Fighter(blank))[: len(blank.scores)]
    return _table(("Score", "What it does"), ((row.label, row.meaning) for row in rows))


def heroes(rules: Ruleset) -> Table:
    """One column a hero."""
    sheets = [rules.sheet(KINDS[name]) for name in HEROES]
    columns = [rules.rows(Fighter(each)) for each in sheets]
    rows = [(same[0].label, *(row.value for row in same)) for same in zip(*columns, strict=True)]
    if not any(label.startswith(rules.point_names[0]) for label, *_ in rows):
        rows.append((rules.point_names[0], *(str(rules.body(each)) for each in sheets)))
    return _table(("", *(KINDS[name].kind for name in HEROES)), rows)


def kits(rules: Ruleset) -> Table:
    rows = []
    for hero in (KINDS[name] for name in HEROES):
        own = rules.sheet(hero)
        things = (*(item.name for item in own.gear), *(SPELLS[key].name for key in own.spells))
        rows.append((hero.kind, hero.description, capitalised(", ".join(things))))
    return _table(("Hero", "Who", "Gear and spells"), rows, HEROES)


# For the six-sided systems


def chances(rules: Ruleset) -> Table:
    faces = range(1, 7)
    return _table(("Roll needed", *map(str, faces)), [("Chance", *(f"{(7 - face) / 6:.0%}" for face in faces))])


def ranges(rules: Ruleset) -> Table:
    rows = (
        (
            capitalised(", ".join(item.name for item in GEAR.values() if item.range == metres)),
            *(f"{metres * share:g} m" for share, _, _ in MISSILE_DR),
        )
        for metres in gear.NORMAL_RANGE.values()
    )
    head = ("Weapon", *(f"{name.split()[0].capitalize()}: DR {dr}" for _, name, dr in MISSILE_DR))
    return _table(head, rows, ("sling", "bow", "heavy crossbow"))


def weapon_sizes(rules: Ruleset) -> Table:
    rows: list[tuple[str | float, ...]] = [("Unarmed", UNARMED.melee or 0, UNARMED.enc, "", "")]
    for name, (dam, enc) in _SIZES.items():
        melee = ", ".join(item.name for item in GEAR.values() if item.melee == dam)
        missile = ", ".join(item.name for item in GEAR.values() if item.missile == dam)
        rows.append((name, dam, enc, melee, missile))
    return _table(("Size", "DAM", "ENC", "Melee", "Missile"), rows, ("unarmed", "knife", "long sword", "great axe"))


def armor_points(rules: Ruleset) -> Table:
    armors = [item for item in GEAR.values() if item.ap]
    rows = ((title(item.name), item.ap, item.enc) for item in armors)
    return _table(("Armor", "AP", "ENC"), rows, (item.name for item in armors))


def allowances(rules: Ruleset) -> Table:
    light = [hero for name in HEROES if (hero := KINDS[name]).allowance]
    rows = (
        (hero.kind, sum(item.enc for item in hero.gear), rules.encumbrance(rules.sheet(hero)), hero.allowance)
        for hero in light
    )
    return _table(("Hero", "Gear", "Printed", "Allowance"), rows, (hero.figure for hero in light))


def point_prices(rules: Ruleset) -> Table:
    alike: dict[tuple[int, range], list[str]] = defaultdict(list)
    for name, price in creation_amar_lite.PRICES.items():
        alike[price, creation_amar_lite.scope(name)].append(title(name))
    rows = (
        (", ".join(names), f"{scope[0]} to {scope[-1]}", price, scope[-1] - creation_amar_lite.DOUBLE_PRICED)
        for (price, scope), names in alike.items()
    )
    return _table(("Characteristic", "Range", "A step costs", "Double above"), rows)


def specialties(rules: Ruleset) -> Table:
    names = list(lite_lite.STARTING_SKILLS)
    sheets = (rules.sheet(Character(own={"lite_lite": {"specialty": name}})) for name in names)
    return _table(("Best at", *map(title, names)), ((title(s.role), *(s[name] for name in names)) for s in sheets))


# For the d20 prototype


def arms(rules: Ruleset) -> Table:
    rows = (
        (title(name), formula(arm.sides, arm.bonus, arm.dice), arm.hands, f"{arm.speed}, {d20.SPEEDS[arm.speed]}")
        for name, arm in d20.WEAPONS.items()
    )
    return _table(("Weapon", "Damage", "Hands", "Speed"), rows, (d20.LOOKS[name] for name in d20.WEAPONS))


def absorption(rules: Ruleset) -> Table:
    return _table(("Armor", "Absorption", "Dexterity"), ((title(name), *armor) for name, armor in d20.ARMORS.items()))


def counterparts(rules: Ruleset) -> Table:
    kin: dict[str, list[str]] = defaultdict(list)
    for theirs, ours in d20.COUNTERPARTS.items():
        kin[ours].append(theirs)
    rows = ((title(ours), ", ".join(theirs)) for ours, theirs in kin.items() if theirs != [ours])
    return _table(("Here", "In Amar Lite"), rows)


def classes(rules: Ruleset) -> Table:
    rows = (
        (
            title(role),
            each.ability[:3].upper(),
            ", ".join(f"{spoken(skill)}\xa0{value}" for skill, value in each.skills.items()),
            ", ".join(SPELLS[key].name for key in each.spells),
            f"absorbs {HEAVIEST_ARMOR[role]}",
        )
        for role, each in d20.CLASSES.items()
    )
    return _table(("Class", "Needs", "Skills", "Spells", "Heaviest armor"), rows)
