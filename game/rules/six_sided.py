"""The game play that Amar Lite and Amar Lite Lite share: a die plus a score, against a DR or a foe."""

from abc import abstractmethod
from collections.abc import Sequence

from game.rules.adventuring import Adventuring
from game.rules.dice import Dice, Term, Terms, added
from game.rules.gear import Item
from game.rules.plan import Blow, Outcome, Plan
from game.rules.sheet import Band, Fighter, Place, Sheet, Weapon
from game.rules.spells import Spell

MISSILE_DR = ((0.5, "half range", 5), (1, "normal range", 10), (2, "double range", 15))


def bands(item: Item) -> tuple[Band, ...]:
    return tuple(Band(item.range * share, name, dr) for share, name, dr in MISSILE_DR)


class SixSided(Adventuring):
    @abstractmethod
    def score(self, sheet: Sheet, skill: str) -> Term:
        """The score that is added for a skill, under its name in this system."""

    @abstractmethod
    def damage(self, attacker: Fighter, weapon: Weapon) -> Terms:
        """What is added to the damage die."""

    def inability(self, sheet: Sheet, skill: str) -> str:
        name, value = self.score(sheet, skill)
        return "" if value else f"has 0 in {name}"

    def cost(self, spell: Spell) -> int:
        return 1

    def difficulty(self, dr: int) -> str:
        return f"DR {dr}"

    def _terms(self, fighter: Fighter, skill: str, extra: Terms = ()) -> Terms:
        return (self.score(fighter.sheet, skill), *self.hindrances(fighter), *extra)

    def _can(self, fighter: Fighter, skill: str) -> bool:
        return fighter.conscious and self.score(fighter.sheet, skill)[1] > 0

    def initiative(self, dice: Dice, fighters: Sequence[Fighter]) -> list[Place]:
        places = []
        for who, fighter in enumerate(fighters):
            terms = self._terms(fighter, "awareness")
            total = dice.total(who, "initiative", terms)
            places.append(Place((total, terms[0][1]), total))
        return places

    def succeeds(self, dice: Dice, who: int, fighter: Fighter, skill: str, dr: int, extra: Terms = ()) -> bool:
        return self._matches(dice, who, fighter, skill, skill, dr, extra)

    def _matches(self, dice: Dice, who: int, fighter: Fighter, purpose: str, skill: str, dr: int, extra: Terms) -> bool:
        if not self._can(fighter, skill):
            return False
        terms = self._terms(fighter, skill, extra)
        success = dice.match(who, purpose, terms, dr)
        if success and 1 + added(terms) < dr:
            dice.credit(who, skill)
        return success

    def sets_dr(self, dice: Dice, fighter: Fighter, skill: str) -> int:
        return dice.total(0, skill, self._terms(fighter, skill))

    def blow(self, dice: Dice, attacker: Fighter, defender: Fighter, weapon: Weapon, extra: Terms) -> Outcome:
        """The attack's total is the DR that the foe needs to match in order to block."""
        terms = self._terms(attacker, "melee", extra)
        if self._matches(dice, 1, defender, "block", "melee", dice.total(0, "attack", terms), ()):
            return Outcome(False)
        if self._can(defender, "melee") and 1 + added(terms) <= 6 + added(self._terms(defender, "melee")):
            dice.credit(0, "melee")
        return self._wound(dice, attacker, defender, weapon)

    def shoot(self, attacker: Fighter, target: Fighter, weapon: Weapon, metres: float, extra: Terms) -> Plan:
        band = weapon.band(metres)
        assert band, "the range is checked first"
        return (Blow(self._shot, (attacker.bare(), target.bare(), weapon, band.dr, extra)),)

    def _shot(self, dice: Dice, attacker: Fighter, target: Fighter, weapon: Weapon, dr: int, extra: Terms) -> Outcome:
        if not self._matches(dice, 0, attacker, "attack", "missile", dr, extra):
            return Outcome(False)
        return self._wound(dice, attacker, target, weapon)

    def _wound(self, dice: Dice, attacker: Fighter, target: Fighter, weapon: Weapon) -> Outcome:
        terms = (*self.damage(attacker, weapon), *attacker.penalties, *self.armor(target))
        return Outcome(True, (0, max(0, dice.total(0, "damage", terms))))
