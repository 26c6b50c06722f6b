"""Amar Lite: the character, encumbrance, armor, weapons and experience. `six_sided` has its game play."""

from functools import lru_cache

from game.rules.adventuring import magic_armor
from game.rules.character import CHARACTERISTICS, SKILLS, Character
from game.rules.creation_amar_lite import ByPoints
from game.rules.dice import Term, Terms, added
from game.rules.gear import UNARMED, Item, other_uses
from game.rules.plan import Blow, Plan
from game.rules.sheet import Advance, Experience, Fighter, Row, Sheet, Weapon, formula, title
from game.rules.six_sided import SixSided, bands

SUCCESSES_TO_RISE = 10
HIGHEST_BY_EXPERIENCE = 8
TRAINING_DAYS = 30

_TITLES = {name: title(name) for name in CHARACTERISTICS}
_MEANINGS = {
    "strength": "How much can be carried without a penalty, and the highest ENC of a weapon that can be used.",
    "body_points": "Passes out at 0, and is dead at minus this figure.",
    "awareness": "Added to initiative, and to noticing sneaks, traps and secret doors.",
    "magical_aptitude": "How many spells can be cast between two nights of sleep.",
    "spell_casting": "Added to a die, against the spell's DR.",
    "sneaking": "Added to a die, which sets the DR for each foe's Awareness.",
    "sleight": "Picks locks and pockets.",
    "climbing": "Rolled for every 5 m of a climb.",
    "swimming": "Rolled on entering deep water, and for every 50 m.",
    "melee": "Added to a die both to strike and to block.",
    "missile": "Added to a die, against DR 5, 10 or 15 by range.",
}


@lru_cache(maxsize=4096)
def encumbrance(sheet: Sheet) -> int:
    return max(0, sum(item.enc for item in sheet.gear) - sheet.allowance)


@lru_cache(maxsize=4096)
def armor_points(sheet: Sheet) -> int:
    """One armor is worn, and one shield can be used in addition."""
    worn = max((item.ap for item in sheet.gear if not item.shield), default=0)
    return worn + max((item.ap for item in sheet.gear if item.shield), default=0)


@lru_cache(maxsize=4096)
def _weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    found = []
    for item in dict.fromkeys((*sheet.gear, UNARMED)):
        hindrance = f"needs Strength {item.enc}" if item.enc > sheet["strength"] else ""
        if item.melee is not None:
            found.append(Weapon(item, formula(6, item.melee), 3.5 + item.melee, (), hindrance))
        if item.missile is not None:
            found.append(Weapon(item, formula(6, item.missile), 3.5 + item.missile, bands(item), hindrance))
    return tuple(sorted(found, key=lambda weapon: (-weapon.mean, -weapon.item.range * bool(weapon.bands))))


class AmarLite(SixSided):
    key = "amar-lite"
    title = "Amar Lite"
    summary = "A die plus a characteristic, against a DR or a foe. Quick and lethal."
    book = "amar_lite"
    creation = ByPoints

    def sheet(self, character: Character) -> Sheet:
        scores = tuple((name, character.score(name)) for name in CHARACTERISTICS)
        return Sheet(scores, character.gear, character.spells, character.allowance, character.race, character.traits)

    def body(self, sheet: Sheet) -> int:
        return sheet["body_points"]

    def magic(self, sheet: Sheet) -> int:
        return sheet["magical_aptitude"]

    def score(self, sheet: Sheet, skill: str) -> Term:
        return _TITLES[skill], sheet.by_name[skill]

    def encumbrance(self, sheet: Sheet) -> int:
        return encumbrance(sheet)

    def hindrances(self, fighter: Fighter) -> Terms:
        excess = encumbrance(fighter.sheet) - fighter.sheet.by_name["strength"]
        return (("encumbrance", -excess), *fighter.penalties) if excess > 0 else fighter.penalties

    def burden(self, sheet: Sheet) -> str:
        excess = encumbrance(sheet) - sheet["strength"]
        allowed = f" (+{sheet.allowance} free)" if sheet.allowance else ""
        penalty = f"−{excess} on rolls" if excess > 0 else "no penalty"
        return f"ENC {encumbrance(sheet)} of {sheet['strength']}{allowed}, {penalty}"

    def armor(self, fighter: Fighter) -> Terms:
        points = armor_points(fighter.sheet)
        return ((("armor", -points),) if points else ()) + magic_armor(fighter)

    def describe(self, item: Item) -> str:
        facts = [f"AP {item.ap}"] if item.ap else []
        if item.melee is not None:
            facts.append(f"DAM {item.melee}")
        if item.missile is not None:
            facts.append(f"{'DAM' if item.melee is None else 'thrown DAM'} {item.missile}, {item.range} m")
        return ", ".join((*facts, *other_uses(item), f"ENC {item.enc}"))

    def weapons(self, sheet: Sheet) -> tuple[Weapon, ...]:
        return _weapons(sheet)

    def damage(self, attacker: Fighter, weapon: Weapon) -> Terms:
        return ((weapon.name, (weapon.item.missile if weapon.bands else weapon.item.melee) or 0),)

    def strike(self, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms, may_answer: bool) -> Plan:
        return (Blow(self.blow, (attacker.bare(), defender.bare(), weapon, extra)),)

    def rows(self, fighter: Fighter) -> tuple[Row, ...]:
        sheet = fighter.sheet
        on_card = {"awareness": "Aware", "melee": "Melee"}
        on_card |= {"spell_casting": "Cast"} if sheet.spells else {"missile": "Missile"}
        return (
            *(Row(_TITLES[name], str(value), _MEANINGS[name], on_card.get(name, "")) for name, value in sheet.scores),
            Row("Armor points", str(-added(self.armor(fighter))), "Taken off all damage.", "Armor"),
            Row(
                "Encumbrance",
                f"{encumbrance(sheet)}/{sheet['strength']}",
                "Each point above Strength is −1 on every roll but damage.",
                "Load",
            ),
        )

    def learn(self, sheet: Sheet, experience: Experience, skill: str) -> Sheet:
        count = experience.points.get(skill, 0) + 1
        if count < SUCCESSES_TO_RISE or skill in experience.raised or sheet[skill] >= HIGHEST_BY_EXPERIENCE:
            experience.points[skill] = min(count, SUCCESSES_TO_RISE - 1)
            return sheet
        experience.points[skill] = 0
        experience.raised.append(skill)
        return sheet.raised(skill)

    def advances(self, sheet: Sheet, experience: Experience) -> list[Advance]:
        return [
            Advance(f"{_TITLES[skill]} {sheet[skill] + 1}", "a month", sheet.raised(skill), experience, TRAINING_DAYS)
            for skill in SKILLS
            if sheet[skill] < HIGHEST_BY_EXPERIENCE
        ]
