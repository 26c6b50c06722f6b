"""Amar Lite's spells, climbing, swimming and traps, for any system that says how a skill is rolled against a DR."""

import math
from typing import ClassVar

from game.rules.dice import Dice, Terms, added
from game.rules.odds import odds
from game.rules.plan import Blow, Outcome, Plan
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter
from game.rules.spells import MAGIC_ARMOR_AP, Spell

CLIMBING_DR = {"steep_slope": 2, "tree": 4, "cliff": 6, "castle_wall": 8, "rope": 10}
CLIMBING_METRES = 5
SWIMMING_DR = {"calm": 2, "undercurrents": 4, "strong_undercurrents": 6, "rapids": 8, "strong_rapids": 10}
SWIMMING_METRES = 50


def magic_armor(fighter: Fighter) -> Terms:
    return (("Magic Armor", -MAGIC_ARMOR_AP),) if "magic_armor" in fighter.effects else ()


class Adventuring(Ruleset):
    effect_dice: ClassVar[int] = 1  # how many dice "a dice" of damage or healing is

    def hindrances(self, fighter: Fighter) -> Terms:
        """What is on every roll but damage."""
        return fighter.penalties

    def saves(self, dice: Dice, who: int, fighter: Fighter, spell: Spell) -> bool:
        if fighter.magic <= 0:
            return False
        terms = (("Magic left", fighter.magic), *self.hindrances(fighter))
        saved = dice.match(who, "save", terms, spell.save)
        if saved and 1 + added(terms) < spell.save:
            dice.credit(who, "magical_aptitude")
        return saved

    def cast(self, caster: Fighter, spell: Spell, targets: tuple[Fighter, ...], extra: Terms = ()) -> Plan:
        targets = targets if spell.save else tuple(map(Fighter.bare, targets))
        return (Blow(self._cast, (caster.bare(), spell, targets, extra)),)

    def _cast(self, dice: Dice, caster: Fighter, spell: Spell, targets: tuple[Fighter, ...], extra: Terms) -> Outcome:
        if not self.succeeds(dice, 0, caster, "spell_casting", spell.dr, extra):
            return Outcome(False)
        touched = ["immune_to_magic" not in target.sheet.traits for target in targets]
        if not spell.blast and not any(touched):
            return Outcome(True)
        if spell.lasts:
            return Outcome(True, takes_hold=not (spell.save and self.saves(dice, 1, targets[0], spell)))
        if spell.damage is None:
            charms = tuple((item.name, item.healing) for item in caster.sheet.gear if item.healing)[:1]
            healed = dice.total(0, "healing", charms + self.hindrances(caster), count=self.effect_dice)
            return Outcome(True, (0, -max(0, healed)))
        terms = ((spell.name, spell.damage), *caster.penalties)
        if not spell.blast:
            return Outcome(True, (0, self._damage(dice, terms + self.armor(targets[0]))))
        # One die for everyone, less each one's own armor.
        blast = self._damage(dice, terms)
        harm = (max(0, blast + added(self.armor(t))) if hit else 0 for t, hit in zip(targets, touched, strict=True))
        return Outcome(True, (0, *harm))

    def _damage(self, dice: Dice, terms: Terms, purpose: str = "damage") -> int:
        return max(0, dice.total(0, purpose, terms, count=self.effect_dice))

    def check(self, fighter: Fighter, skill: str, dr: int, extra: Terms = ()) -> Plan:
        return (Blow(self._check, (fighter, skill, dr, extra)),)

    def _check(self, dice: Dice, fighter: Fighter, skill: str, dr: int, extra: Terms) -> Outcome:
        return Outcome(self.succeeds(dice, 0, fighter, skill, dr, extra))

    def contest(self, fighter: Fighter, skill: str, watcher: Fighter, extra: Terms = ()) -> Plan:
        inputs = (fighter, skill, watcher, extra)
        could_fail = odds((Blow(self._contest, (*inputs, False)),)).chance < 1
        return (Blow(self._contest, (*inputs, could_fail)),)

    def _contest(
        self, dice: Dice, fighter: Fighter, skill: str, watcher: Fighter, extra: Terms, could_fail: bool
    ) -> Outcome:
        unnoticed = not self.succeeds(dice, 1, watcher, "awareness", self.sets_dr(dice, fighter, skill), extra)
        if unnoticed and could_fail:
            dice.credit(0, skill)
        return Outcome(unnoticed)

    def climb(self, fighter: Fighter, surface: str, rise: float) -> Plan:
        return (Blow(self._climb, (fighter, CLIMBING_DR[surface], rise)),)

    def _climb(self, dice: Dice, fighter: Fighter, dr: int, rise: float) -> Outcome:
        for stretch in range(math.ceil(round(abs(rise) / CLIMBING_METRES, 9))):
            if not self.succeeds(dice, 0, fighter, "climbing", dr):
                climbed = stretch * CLIMBING_METRES
                return Outcome(False, (self._fall(dice, fighter, climbed if rise > 0 else -rise - climbed),))
        return Outcome(True)

    def _fall(self, dice: Dice, fighter: Fighter, metres: float) -> int:
        if metres <= 0:
            return 0
        return self._damage(dice, ((f"{metres:g} m", int(round(metres, 9) // 2)), *self.armor(fighter)), "fall")

    def jump(self, fighter: Fighter, metres: float) -> Plan:
        return (Blow(self._jump, (fighter, metres)),)

    def _jump(self, dice: Dice, fighter: Fighter, metres: float) -> Outcome:
        return Outcome(True, (self._fall(dice, fighter, metres),))

    def swim(self, fighter: Fighter, current: str, failed_before: bool) -> Plan:
        return (Blow(self._swim, (fighter, SWIMMING_DR[current], failed_before)),)

    def _swim(self, dice: Dice, fighter: Fighter, dr: int, failed_before: bool) -> Outcome:
        if "water_breathing" in fighter.effects or self.succeeds(dice, 0, fighter, "swimming", dr):
            return Outcome(True)
        return Outcome(False, (self._damage(dice, (), "drowning") if failed_before else 0,))

    def trap(self, fighter: Fighter, damage: int, through_armor: bool) -> Plan:
        return (Blow(self._trap, (fighter, damage, through_armor)),)

    def _trap(self, dice: Dice, fighter: Fighter, damage: int, through_armor: bool) -> Outcome:
        return Outcome(True, (self._damage(dice, (("trap", damage), *(() if through_armor else self.armor(fighter)))),))

    def potion(self) -> Plan:
        return (Blow(self._potion, ()),)

    def _potion(self, dice: Dice) -> Outcome:
        return Outcome(True, (0, -dice.total(0, "healing", count=self.effect_dice)))
