"""The prototype's formulas, bonuses and combat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from game.names import keyword
from game.rules.adventuring import Adventuring, magic_armor
from game.rules.character import Character
from game.rules.creation_d20 import ByDice
from game.rules.d20 import sheets, tables
from game.rules.d20.tables import ABILITIES, ALL_SKILLS, BONUS_ABOVE, CLASS_MINIMUM, CLASSES, EVEN_DR, PER_DR
from game.rules.dice import Dice, Terms, added
from game.rules.gear import UNARMED, Item, other_uses
from game.rules.plan import Blow, Outcome, Plan
from game.rules.sheet import Advance, Band, Experience, Fighter, Place, Row, Sheet, Weapon, formula, title
from game.rules.spells import Spell

_ON_CARD = {"weapon_skill": "Weapon", "missile_skill": "Missile", "dodge": "Dodge", "parry": "Parry"}
_MEANINGS = {
    "strength": "Gives hit points, and +1 damage above 16.",
    "constitution": "Half of it gives hit points. Resists poison and Freeze, with +1 above 16.",
    "dexterity": "Settles equal speeds. Above 16 it gives +1 to dodge, and lets missiles be dodged.",
    "intelligence": "Half of it gives Arcana.",
    "spirit": "Gives Arcana.",
    "charisma": "Looks, leadership and persuasion. A bard needs 10.",
}
_ORDINARY = tuple((dict.fromkeys(ABILITIES, 11) | dict.fromkeys(ALL_SKILLS, 11) | {"dodge": 5, "parry": 5}).items())


def dexterity(sheet: Sheet) -> int:
    return sheet["dexterity"] + sheets.worn(sheet).dex_penalty


def _bonus(name: str, ability: int) -> Terms:
    return ((name, 1),) if ability > BONUS_ABOVE else ()


def _held(fighter: Fighter) -> Item:
    return next((item for item in fighter.sheet.gear if item.name == fighter.held), UNARMED)


@lru_cache(maxsize=4096)
def _weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    found = []
    for item in dict.fromkeys((*sheet.gear, UNARMED)):
        if item.is_weapon:
            arm = sheets.arm_of(item)
            found.append(
                Weapon(
                    item,
                    formula(arm.sides, arm.bonus, arm.dice),
                    arm.dice * (arm.sides + 1) / 2 + arm.bonus,
                    (Band(arm.range, "range"),) if arm.range else (),
                    note=f"{tables.SPEEDS[arm.speed]}, {'two hands' if arm.hands == 2 else 'one hand'}",
                )
            )
    return tuple(sorted(found, key=lambda weapon: -weapon.mean))


class D20(Adventuring):
    key = "d20"
    title = "The d20 prototype"
    summary = "Roll under your skill on a d20. No levels, no alignments, and no telling how hard a foe is."
    options: ClassVar[Mapping[str, str]] = {"critical_hits": "A natural 1 passes dodge, parry and armor."}
    fields: ClassVar[Mapping[str, range | tuple[str, ...]]] = {
        **dict.fromkeys(ABILITIES, range(1, 100)),
        **dict.fromkeys(ALL_SKILLS, range(21)),
        **dict.fromkeys(("weapon", "second_weapon"), tuple(tables.WEAPONS)),
        "armor": tuple(map(keyword, tables.ARMORS)),
        "class": tuple(CLASSES),
    }
    book = "d20"
    creation = ByDice
    largest_die = 20
    point_names = ("Hits", "Arcana")
    effect_dice = 2  # hit points are about twice Amar Lite's BODY POINTS

    def sheet(self, character: Character) -> Sheet:
        return sheets.sheet(character)

    def objection(self, character: Character) -> str:
        sheet = self.sheet(character)
        if sheet.role and sheet[ability := CLASSES[sheet.role].ability] < CLASS_MINIMUM:
            return f"A {sheet.role} needs {CLASS_MINIMUM} in {ability}, and this one has {sheet[ability]}."
        return ""

    def body(self, sheet: Sheet) -> int:
        return sheet["strength"] + sheet["constitution"] // 2

    def magic(self, sheet: Sheet) -> int:
        return sheet["spirit"] + sheet["intelligence"] // 2

    def armor(self, fighter: Fighter) -> Terms:
        absorption = sheets.worn(fighter.sheet).absorption
        return ((("armor", -absorption),) if absorption else ()) + magic_armor(fighter)

    def counterpart(self, item: Item) -> Item:
        return sheets.counterpart(item)

    def burden(self, sheet: Sheet) -> str:
        absorption, penalty = sheets.worn(sheet)
        return f"absorbs {absorption}, " + (f"−{-penalty} DEX" if penalty else "no penalty")

    def describe(self, item: Item) -> str:
        carrying = Sheet((), (item,))
        facts = [f"{w.damage}, {w.note}" for w in _weapons(carrying) if w.item == item]
        facts += [f"{item.range} m"] if item.range else []
        if item.ap:
            facts.append(f"+{tables.SHIELD_PARRY} parry with one hand free" if item.shield else self.burden(carrying))
        return ", ".join(facts + other_uses(item))

    def weapons(self, sheet: Sheet) -> tuple[Weapon, ...]:
        return _weapons(sheet)

    def rows(self, fighter: Fighter) -> tuple[Row, ...]:
        skill = "A d20 at or under this succeeds."
        return (
            *(
                Row(title(name), str(value), _MEANINGS.get(name, skill), _ON_CARD.get(name, ""))
                for name, value in fighter.sheet.scores
            ),
            Row("Absorption", str(-added(self.armor(fighter))), "Taken off all damage.", "Absorb"),
        )

    def disguise(self, sheet: Sheet) -> Sheet:
        """Anyone can see what a foe wields, but nothing more."""
        arms = tuple(item for item in sheet.gear if item.is_weapon or item.light)
        return Sheet(_ORDINARY, arms, race=sheet.race, traits=sheet.traits)

    def _skill(self, sheet: Sheet, skill: str) -> tuple[str, int]:
        name = tables.SKILLS.get(skill, "strength" if skill == "strength" else "spirit")
        return title(name), sheet[name]

    def inability(self, sheet: Sheet, skill: str) -> str:
        name, value = self._skill(sheet, skill)
        return "" if value else f"has 0 in {name}"

    def commitment(self, weapon: Weapon, drawn: str) -> str:
        if weapon.name == drawn:
            return ""
        return f"The {drawn} set this round's speed. Wield the {weapon.name} now to attack with it next round."

    def cost(self, spell: Spell) -> int:
        return spell.dr // 2

    def difficulty(self, dr: int) -> str:
        return f"skill {PER_DR * (EVEN_DR - dr):+}".replace("-", "−")

    def initiative(self, dice: Dice, fighters: Sequence[Fighter]) -> list[Place]:
        speeds = [sheets.arm_of(_held(fighter)).speed for fighter in fighters]
        sharing = Counter(speeds)
        places = []
        for who, (fighter, speed) in enumerate(zip(fighters, speeds, strict=True)):
            if sharing[speed] > 1:
                terms = (("Dexterity", dexterity(fighter.sheet)), *fighter.penalties)
                places.append(Place((speed, dice.total(who, "initiative", terms, 20)), speed, tie=speed))
            else:
                places.append(Place((speed, 0), speed))
        return places

    def succeeds(self, dice: Dice, who: int, fighter: Fighter, skill: str, dr: int, extra: Terms = ()) -> bool:
        if not fighter.conscious or self.inability(fighter.sheet, skill):
            return False
        difficulty = (("difficulty", PER_DR * (EVEN_DR - dr)),) if dr != EVEN_DR else ()
        return self._under(dice, who, fighter, skill, (self._skill(fighter.sheet, skill), *difficulty, *extra))[0]

    def _under(self, dice: Dice, who: int, fighter: Fighter, purpose: str, terms: Terms) -> tuple[bool, bool]:
        terms += fighter.penalties
        success, natural_one = dice.under(who, purpose, terms)
        if success and added(terms) < 20:
            dice.credit(who, purpose)
        return success, natural_one

    def sets_dr(self, dice: Dice, fighter: Fighter, skill: str) -> int:
        """Every 2 by which the die is under the skill makes it a point harder for the foe."""
        terms = (self._skill(fighter.sheet, skill), *fighter.penalties)
        return EVEN_DR + dice.margin(0, skill, terms) // PER_DR

    def _resists(self, dice: Dice, who: int, fighter: Fighter) -> bool:
        constitution = fighter.sheet["constitution"]
        terms = (("Constitution", constitution), *_bonus("resistance bonus", constitution))
        return self._under(dice, who, fighter, "resistance", terms)[0]

    def saves(self, dice: Dice, who: int, fighter: Fighter, spell: Spell) -> bool:
        return self._resists(dice, who, fighter)

    def _trap(self, dice: Dice, fighter: Fighter, damage: int, through_armor: bool) -> Outcome:
        """What passes armor is poison."""
        if through_armor and self._resists(dice, 0, fighter):
            return Outcome(True)
        return super()._trap(dice, fighter, damage, through_armor)

    def strike(self, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms, may_answer: bool) -> Plan:
        # Only a parry depends on what is held, and nothing on the magic left, so that more odds are shared.
        guard = defender.bare() if weapon.bands else replace(defender, magic=0)
        return (Blow(self._attack, (attacker.bare(), guard, weapon, extra)),)

    def shoot(self, attacker: Fighter, target: Fighter, weapon: Weapon, metres: float, extra: Terms) -> Plan:
        return self.strike(attacker, target, weapon, extra, may_answer=False)

    def _attack(self, dice: Dice, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms) -> Outcome:
        skill = self._skill(attacker.sheet, "missile" if weapon.bands else "melee")
        hit, natural_one = self._under(dice, 0, attacker, "attack", (skill, *extra))
        if not hit:
            return Outcome(False)
        critical = natural_one and "critical_hits" in self.chosen
        defence = None if critical else self._defence(defender, missile=bool(weapon.bands))
        if defence and self._under(dice, 1, defender, *defence)[0]:
            return Outcome(False)
        arm = sheets.arm_of(weapon.item)
        terms = ((weapon.name, arm.bonus), *_bonus("strength bonus", attacker.sheet["strength"]), *attacker.penalties)
        terms += (("critical hit", 0),) if critical else self.armor(defender)
        return Outcome(True, (0, max(0, dice.total(0, "damage", terms, arm.sides, arm.dice))))

    def _defence(self, defender: Fighter, missile: bool) -> tuple[str, Terms] | None:
        sheet = defender.sheet
        if not defender.conscious or (missile and dexterity(sheet) <= BONUS_ABOVE):
            return None
        penalty = sheets.worn(sheet).dex_penalty
        dodge = (("Dodge", sheet["dodge"]), *_bonus("dodge bonus", dexterity(sheet)))
        dodge += (("armor", penalty),) if penalty else ()
        held = _held(defender)
        if missile or held is UNARMED or held.melee is None:
            return "dodge", dodge
        parry: Terms = (("Parry", sheet["parry"]),)
        if sheets.arm_of(held).hands == 1 and any(item.shield for item in sheet.gear):
            parry += (("shield", tables.SHIELD_PARRY),)
        return ("parry", parry) if added(parry) > added(dodge) else ("dodge", dodge)

    def learn(self, sheet: Sheet, experience: Experience, skill: str) -> Sheet:
        experience.points["experience"] = experience.points.get("experience", 0) + 1
        return sheet

    def advances(self, sheet: Sheet, experience: Experience) -> list[Advance]:
        """A skill's next point costs half its new value in experience points."""
        points = experience.points.get("experience", 0)
        return [
            Advance(
                f"{title(name)} {value}", f"{price} XP", sheet.raised(name), Experience({"experience": points - price})
            )
            for name in ALL_SKILLS
            if (value := sheet[name] + 1) <= tables.HIGHEST_SKILL and (price := (value + 1) // 2) <= points
        ]
