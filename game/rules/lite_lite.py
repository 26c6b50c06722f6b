"""Amar Lite Lite: four skills, 7 Body Points, a plain die of damage, and blows that land together."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from game.rules.adventuring import magic_armor
from game.rules.character import Character
from game.rules.creation_lite_lite import BySpecialty
from game.rules.dice import Term, Terms
from game.rules.gear import UNARMED, Item, other_uses
from game.rules.plan import Blow, Plan
from game.rules.sheet import Advance, Experience, Fighter, Row, Sheet, Weapon, title
from game.rules.six_sided import SixSided, bands
from game.rules.spells import SPELLS

STARTING_SKILLS = {"thievery": 2, "melee": 2, "missile": 2, "magic": 0}
SPECIALTY_BONUS = 4
BODY_POINTS = 7

_STANDS_FOR = {"melee": "melee", "missile": "missile", "spell_casting": "magic", "magical_aptitude": "magic"}
_MEANINGS = {
    "thievery": "Sneaking, noticing, climbing, swimming and who goes first.",
    "melee": "Added to a die to hit someone next to you, and to stop them hitting you.",
    "missile": "Added to a die to hit from far away.",
    "magic": "Added to a die to cast a spell. It is also how many spells you can cast in a day.",
}


def specialty(character: Character) -> str:
    """As written, or else what the character is best at in Amar Lite."""
    if written := character.own.get("lite_lite", {}).get("specialty"):
        return str(written)
    if character.spells and character.score("spell_casting"):
        return "magic"
    shoots = any(item.missile is not None for item in character.gear)
    talents = {
        "missile": character.score("missile")
        if shoots and character.score("missile") > character.score("melee")
        else 0,
        "melee": character.score("melee"),
        "thievery": (character.score("sneaking") + character.score("sleight")) // 2,
    }
    return max(talents, key=talents.__getitem__) if any(talents.values()) else "thievery"


@lru_cache(maxsize=4096)
def _weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    items = dict.fromkeys((*sheet.gear, UNARMED))
    melee = [Weapon(item, "d6", 3.5) for item in items if item.melee is not None]
    missile = [Weapon(item, "d6", 3.5, bands(item)) for item in items if item.missile is not None]
    return (*melee, *sorted(missile, key=lambda weapon: -weapon.item.range))


class LiteLite(SixSided):
    key = "lite-lite"
    title = "Amar Lite Lite"
    summary = "Four skills and one die. Simple enough for a child of four."
    fields: ClassVar[Mapping[str, range | tuple[str, ...]]] = {"specialty": tuple(STARTING_SKILLS)}
    detail = 1
    book = "lite_lite"
    creation = BySpecialty

    def sheet(self, character: Character) -> Sheet:
        chosen = specialty(character)
        scores = tuple((name, start + SPECIALTY_BONUS * (name == chosen)) for name, start in STARTING_SKILLS.items())
        spells = (character.spells or tuple(SPELLS)) if chosen == "magic" else ()
        return Sheet(scores, character.gear, spells, 0, character.race, character.traits, chosen)

    def body(self, sheet: Sheet) -> int:
        return BODY_POINTS

    def magic(self, sheet: Sheet) -> int:
        return sheet["magic"]

    def score(self, sheet: Sheet, skill: str) -> Term:
        name = _STANDS_FOR.get(skill, "thievery")
        return name.capitalize(), sheet.by_name[name]

    def armor(self, fighter: Fighter) -> Terms:
        return magic_armor(fighter)

    def describe(self, item: Item) -> str:
        return ", ".join(([f"shoots {item.range} m"] if item.range else []) + other_uses(item))

    def weapons(self, sheet: Sheet) -> tuple[Weapon, ...]:
        return _weapons(sheet)

    def damage(self, attacker: Fighter, weapon: Weapon) -> Terms:
        return ()

    def strike(self, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms, may_answer: bool) -> Plan:
        blow = Blow(self.blow, (attacker, defender, weapon, extra))
        if not may_answer:
            return (blow,)
        return blow, Blow(self.blow, (defender, attacker, _weapons(defender.sheet)[0], ()), answer=True)

    def rows(self, fighter: Fighter) -> tuple[Row, ...]:
        return tuple(Row(title(name), str(value), _MEANINGS[name], title(name)) for name, value in fighter.sheet.scores)

    def learn(self, sheet: Sheet, experience: Experience, skill: str) -> Sheet:
        return sheet

    def after_mission(self, experience: Experience) -> Experience:
        return Experience({"grants": experience.points.get("grants", 0) + 1})

    def advances(self, sheet: Sheet, experience: Experience) -> list[Advance]:
        """The player, as game master, may grant one rise for each mission."""
        grants = experience.points.get("grants", 0)
        found = []
        for name in STARTING_SKILLS if grants else ():
            grown = sheet.raised(name)
            if name == "magic" and not sheet.spells:
                grown = replace(grown, spells=tuple(SPELLS))
            found.append(
                Advance(f"{title(name)} {grown[name]}", "if you grant it", grown, Experience({"grants": grants - 1}))
            )
        return found
