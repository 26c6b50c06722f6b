"""A d20 sheet for any character: what is written for it, and the rest derived from Amar Lite's figures."""

from functools import lru_cache

from msgspec.structs import replace

from game.names import keyword, spoken
from game.rules.character import Character
from game.rules.d20.tables import (
    ABILITIES,
    ALL_SKILLS,
    ARMORS,
    CLASSES,
    COUNTERPARTS,
    FISTS,
    HIGHEST_SKILL,
    LOOKS,
    UNTRAINED,
    WEAPONS,
    Arm,
    Armor,
)
from game.rules.gear import GEAR, Item
from game.rules.sheet import Sheet


def item(name: str, look: str = "") -> Item:
    """One of the prototype's weapons or armors."""
    look = look or LOOKS[name]
    price = GEAR[keyword(look)].price
    if name in ARMORS:
        return Item(name, look, ap=ARMORS[name].absorption, price=price)
    arm = WEAPONS[name]
    if arm.range:
        return Item(name, look, missile=arm.bonus, range=arm.range, crossbow=name == "crossbow", price=price)
    return Item(name, look, melee=arm.bonus, price=price)


def counterpart(thing: Item) -> Item:
    if thing.like and (thing.name in WEAPONS or thing.name in ARMORS):
        return thing
    if thing.model not in COUNTERPARTS:
        return thing
    converted = item(COUNTERPARTS[thing.model], thing.model)
    if not thing.like:
        return converted
    # A level's own gear keeps its name, since objectives and locks may call for it.
    return replace(converted, name=thing.name, light=thing.light, healing=thing.healing, price=thing.price)


def arm_of(thing: Item) -> Arm:
    if thing.name in WEAPONS:
        return WEAPONS[thing.name]
    if thing.name == "unarmed":
        return FISTS
    return WEAPONS.get(COUNTERPARTS.get(thing.model, ""), WEAPONS["shortbow" if thing.melee is None else "cudgel"])


@lru_cache(maxsize=1024)
def worn(sheet: Sheet) -> Armor:
    pieces = (ARMORS.get(thing.name, Armor(thing.ap)) for thing in sheet.gear if thing.ap and not thing.shield)
    return max(pieces, default=Armor(0))


def _derived(character: Character) -> dict[str, int]:
    score = character.score

    def skill(name: str) -> int:
        return min(HIGHEST_SKILL, 6 + 2 * score(name))

    nimble = max(score("sneaking"), score("sleight"))
    return {
        "strength": 7 + round(1.7 * score("strength")),
        "constitution": 2 * score("body_points"),
        "dexterity": 8 + round(1.5 * nimble),
        "intelligence": 8 + max(score("awareness"), round(1.6 * score("spell_casting"))),
        "spirit": 8 + round(1.5 * score("magical_aptitude")),
        "charisma": 11,
        "weapon_skill": skill("melee"),
        "missile_skill": skill("missile"),
        "dodge": min(HIGHEST_SKILL, 2 + nimble),
        "parry": min(HIGHEST_SKILL, 2 + score("melee")),
        "casting": skill("spell_casting") if score("spell_casting") else 0,
        "perception": skill("awareness"),
        "stealth": skill("sneaking"),
        "sleight": skill("sleight"),
        "climbing": skill("climbing"),
        "swimming": skill("swimming"),
    }


def sheet(character: Character) -> Sheet:
    own = character.own.get("d20", {})
    scores, spells = _derived(character), character.spells
    gear = [counterpart(thing) for thing in character.gear]
    role = str(own.get("class", ""))
    if role:
        scores |= UNTRAINED | CLASSES[role].skills
        gear = [thing for thing in gear if not _for_fighting(thing)] + [item(name) for name in CLASSES[role].gear]
        spells = spells or CLASSES[role].spells
    if "weapon_skill" in own:
        scores["missile_skill"] = int(own["weapon_skill"])
    scores |= {name: int(own[name]) for name in (*ABILITIES, *ALL_SKILLS) if name in own}
    if "weapon" in own:
        kept = [thing for thing in gear if thing.melee is None and thing.missile is None and not thing.shield]
        gear = [item(spoken(str(own["weapon"]))), *kept]
    if "second_weapon" in own:
        gear.append(item(spoken(str(own["second_weapon"]))))
    if "armor" in own:
        gear = [
            *(thing for thing in gear if not thing.ap and thing.name not in ARMORS),
            item(spoken(str(own["armor"]))),
        ]
    return Sheet(tuple(scores.items()), tuple(gear), spells, 0, character.race, character.traits, role)


def _for_fighting(thing: Item) -> bool:
    return bool(thing.ap) or thing.is_weapon
