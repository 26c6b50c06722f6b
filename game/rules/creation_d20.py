"""Making a character for the d20 prototype: roll the abilities, take a class that they allow, and choose arms."""

from functools import partial

from msgspec.structs import replace

from game.names import keyword
from game.rules.character import Character
from game.rules.creation import Card, Cards, Creation, Step, Throw, in_calling
from game.rules.d20 import sheets
from game.rules.d20.tables import (
    ABILITIES,
    ABILITY_BONUS,
    ABILITY_DICE,
    ARMORS,
    BONUS_ABOVE,
    CLASS_MINIMUM,
    CLASSES,
    WEAPONS,
)
from game.rules.dice import Dice
from game.rules.sheet import formula, title

# The most absorption that each class starts with. Without a limit, everyone would wear plate.
HEAVIEST_ARMOR = {"fighter": 7, "ranger": 4, "rogue": 3, "mage": 1, "cleric": 5, "bard": 3}

# For each class: the calling that it is in other rules, its picture, and what it is good at.
_CLASSES = {
    "fighter": ("warrior", "great axe", "Strikes and parries best, in any armor."),
    "ranger": ("archer", "large bow", "Shoots best, and notices most."),
    "rogue": ("thief", "sneak", "Dodges, sneaks, climbs and picks locks."),
    "mage": ("wizard", "fireball", "Casts fire, lightning, frost and invisibility."),
    "cleric": ("priest", "healing", "Heals and shields, and can hold a line."),
    "bard": ("minstrel", "party", "A little of everything, with two spells."),
}
_BONUSES = {"strength": "+1 damage", "dexterity": "+1 dodge", "constitution": "+1 resistance"}
_UNROLLED = "Roll the abilities first."


class ByDice(Creation):
    def blank(self) -> Character:
        return self.written(in_calling(Character(description="Human adventurer"), "warrior"))

    def steps(self, draft: Character) -> list[Step]:
        own = self.own(draft)
        unrolled = "" if all(name in own for name in ABILITIES) else _UNROLLED
        scores = tuple((title(name), (value := int(own.get(name, 0))), _follows(name, value)) for name in ABILITIES)
        dice = formula(6, ABILITY_BONUS, ABILITY_DICE)
        classes = Cards("", tuple(self._class(draft, role, unrolled) for role in CLASSES), large=True)
        unfit = self.rules.objection(draft)
        return [
            Step(
                "Abilities",
                f"Each ability is {dice}. You may roll all six again.",
                (Throw(scores, partial(self._rolled, draft)),),
                None,
                unrolled,
            ),
            Step("Class", f"A class needs {CLASS_MINIMUM} in its ability.", (classes,), None, unfit),
            Step("Arms", "The faster weapon acts first. Heavy armor costs Dexterity.", self._arms(draft)),
        ]

    def _rolled(self, draft: Character, dice: Dice) -> Character:
        """A class that the new abilities do not allow gives way to the one that they suit best."""
        terms = (("", ABILITY_BONUS),)
        scores = {name: dice.total(0, title(name), terms, count=ABILITY_DICE) for name in ABILITIES}
        draft = self.written(draft, **scores)
        if "class" in self.own(draft) and not self.rules.objection(draft):
            return draft
        return self._taken(draft, max(CLASSES, key=lambda role: scores[CLASSES[role].ability]))

    def _taken(self, draft: Character, role: str) -> Character:
        *weapons, armor = CLASSES[role].gear
        return self.written(
            replace(in_calling(draft, _CLASSES[role][0], CLASSES[role].spells), description=f"Human {role}"),
            **{"class": role, "weapon": weapons[0], "second_weapon": "".join(weapons[1:]), "armor": keyword(armor)},
        )

    def _class(self, draft: Character, role: str, unrolled: str) -> Card:
        (_, picture, note), taken = _CLASSES[role], self._taken(draft, role)
        chosen, reason = self.own(draft).get("class") == role, unrolled or self.rules.objection(taken)
        needs = f"{CLASSES[role].ability[:3].upper()} {CLASS_MINIMUM}"
        return Card(title(role), note, picture, draft if chosen else taken, chosen, reason, needs)

    def _arms(self, draft: Character) -> tuple[Cards, ...]:
        own = self.own(draft)
        role = str(own.get("class", ""))
        classless = "" if role else "Choose a class first."
        held = [str(own[key]) for key in ("weapon", "second_weapon") if key in own]
        weapons = []
        for name in WEAPONS:
            # A third weapon takes the place of the older of the two.
            arms = [each for each in held if each != name] if name in held else [*held, name][-2:]
            first, second = [*(arms or held), ""][:2]
            armed = self.written(draft, weapon=first, second_weapon=second)
            weapons.append(self._gear(name, armed, name in held, classless))
        armors = []
        for name, armor in ARMORS.items():
            heavy = role and armor.absorption > HEAVIEST_ARMOR[role]
            reason = f"A {role} starts with armor that absorbs {HEAVIEST_ARMOR[role]} at most." if heavy else classless
            worn = self.written(draft, armor=keyword(name))
            armors.append(self._gear(name, worn, own.get("armor") == keyword(name), reason))
        return Cards("One or two weapons", tuple(weapons)), Cards("Armor", tuple(armors))

    def _gear(self, name: str, pressed: Character, held: bool, reason: str) -> Card:
        item = sheets.item(name)
        return Card(title(name), self.rules.describe(item) or "absorbs nothing", item.model, pressed, held, reason)


def _follows(ability: str, value: int) -> str:
    role = next(role for role, each in CLASSES.items() if each.ability == ability)
    opens = f"May be a {role}" if value >= CLASS_MINIMUM else f"Too low for a {role}" if value else ""
    return f"{opens}, {_BONUSES[ability]}" if value > BONUS_ABOVE and ability in _BONUSES else opens
