"""Making a character for Amar Lite, whose text gives no way to: budgets within which all six heroes can be made."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.names import spoken
from game.rules.character import CHARACTERISTICS, Character
from game.rules.creation import Budget, Card, Cards, Creation, Number, Numbers, Step
from game.rules.gear import GEAR, Item
from game.rules.sheet import Fighter, title
from game.rules.spells import SPELLS

# Dwarves and half-elves pay for their better eyes in the dark.
POINTS = {"human": 80, "dwarf": 75, "half_elf": 75}
PRICES = dict.fromkeys(CHARACTERISTICS, 4) | {"awareness": 2, "sneaking": 1, "sleight": 1, "climbing": 1, "swimming": 1}
SCORES, BODY_POINTS = range(9), range(4, 11)
DOUBLE_PRICED = 2  # the highest steps of each range, which no printed hero has reached
SILVER = 140
MOST_SPELLS = 4
MOST_POTIONS = 3

_RACES = {
    "human": ("Human", "human", "Sees least in the dark"),
    "dwarf": ("Dwarf", "barghan", "Sees better in the dark"),
    "half_elf": ("Half-elf", "tharian", "Sees better in the dark"),
}
_SHELVES: dict[str, Callable[[Item], object]] = {
    "Melee weapons": lambda item: item.melee is not None,
    "Missile weapons": lambda item: item.melee is None and item.missile is not None,
    "Armor": lambda item: item.ap,
    "Other things": lambda item: item.trifle and item.price,
}


def scope(name: str) -> range:
    return BODY_POINTS if name == "body_points" else SCORES


def price(name: str, score: int) -> int:
    """Of the whole score, from the bottom of its range."""
    allowed = scope(name)
    return PRICES[name] * (score - allowed[0] + max(0, score - (allowed[-1] - DOUBLE_PRICED)))


def points(character: Character) -> Budget:
    spent = sum(price(name, character.score(name)) for name in CHARACTERISTICS)
    return Budget("points", spent, POINTS.get(character.race, min(POINTS.values())))


def silver(character: Character) -> Budget:
    return Budget("silver", sum(item.price for item in character.gear), SILVER)


def can_learn(character: Character) -> bool:
    return min(character.score("spell_casting"), character.score("magical_aptitude")) >= 1


def _scored(draft: Character, name: str, score: int) -> Character:
    return replace(draft, scores=draft.scores | {name: score})


def _on_sale(item: Item) -> bool:
    return item in GEAR.values() and bool(item.price)


def _overspent(budget: Budget) -> str:
    return f"That is {-budget.left} {budget.unit} over the budget of {budget.total}." if budget.left < 0 else ""


class ByPoints(Creation):
    def blank(self) -> Character:
        scores = dict.fromkeys(CHARACTERISTICS, 1) | {"magical_aptitude": 0, "spell_casting": 0}
        return Character(description="Human adventurer", scores=scores | {"strength": 3, "body_points": 6, "melee": 2})

    def made(self, character: Character) -> bool:
        return not character.own

    def steps(self, draft: Character) -> list[Step]:
        return [self._scores(draft), self._gear(draft), self._spells(draft)]

    def _scores(self, draft: Character) -> Step:
        budget = points(draft)
        meanings = {row.label: row.meaning for row in self.rules.rows(Fighter(self.rules.sheet(draft)))}
        numbers = []
        for name in CHARACTERISTICS:
            score, allowed = draft.score(name), scope(name)
            paid = price(name, score)
            high = max([score, *(each for each in allowed if price(name, each) - paid <= budget.left)])
            note = f"next costs {price(name, score + 1) - paid}" if score < allowed[-1] else "the highest"
            changed = partial(_scored, draft, name)
            numbers.append(Number(title(name), score, allowed[0], high, changed, note, meanings[title(name)]))
        races = tuple(
            Card(
                label,
                note,
                figure,
                replace(draft, race=race, figure=figure, description=f"{label} adventurer"),
                draft.race == race,
                price=f"{POINTS[race]} points",
            )
            for race, (label, figure, note) in _RACES.items()
        )
        advice = "Spend your points. With 0 in a skill, you cannot even try it."
        parts = Cards("Race", races), Numbers("Characteristics", tuple(numbers))
        return Step("Scores", advice, parts, budget, _overspent(budget))

    def _gear(self, draft: Character) -> Step:
        budget = silver(draft)
        shelves = (
            Cards(shelf, tuple(self._ware(draft, item, budget) for item in GEAR.values() if belongs(item)))
            for shelf, belongs in _SHELVES.items()
        )
        foreign = tuple(self._ware(draft, item, budget) for item in dict.fromkeys(draft.gear) if not _on_sale(item))
        advice = f"Buy what you can carry: {self.rules.burden(self.rules.sheet(draft))}."
        parts = (*shelves, Cards("Your own", foreign)) if foreign else tuple(shelves)
        return Step("Gear", advice, parts, budget, _overspent(budget))

    def _note(self, draft: Character, item: Item) -> str:
        weapons = self.rules.weapons(self.rules.sheet(replace(draft, gear=(item,))))
        hindrance = next((weapon.hindrance for weapon in weapons if weapon.item == item), "")
        return f"Too heavy: {hindrance}" if hindrance else self.rules.describe(item)

    def _ware(self, draft: Character, item: Item, budget: Budget) -> Card:
        """A press buys it, or sells it back. Only potions are worth having twice, so they go up to a few first."""
        held = draft.gear.count(item)
        reason = f"It costs {item.price} silver, and {budget.left} is left." if item.price > budget.left else ""
        if held and (reason or not item.potion or held >= MOST_POTIONS):
            gear, reason = tuple(each for each in draft.gear if each != item), ""
        else:
            gear = (*draft.gear, item)
        pressed, cost = replace(draft, gear=gear), f"{item.price} silver"
        return Card(title(item.name), self._note(draft, item), item.model, pressed, held, reason, cost)

    def _spells(self, draft: Character) -> Step:
        unable = "" if can_learn(draft) else "Spells need at least 1 in both Spell casting and Magical aptitude."
        budget = Budget("spells", len(draft.spells), 0 if unable else MOST_SPELLS)
        cards = []
        for key, spell in SPELLS.items():
            known = key in draft.spells
            spells = tuple(each for each in draft.spells if each != key) if known else (*draft.spells, key)
            full = f"A new character knows at most {MOST_SPELLS} spells." if budget.left <= 0 else ""
            reason = "" if known else unable or full
            dr = self.rules.difficulty(spell.dr)
            cards.append(Card(spell.name, spell.effect, key, replace(draft, spells=spells), known, reason, dr))
        objection = f"{unable} Give up {', '.join(map(spoken, draft.spells))}." if unable and draft.spells else ""
        advice = unable or "Each casting, good or bad, uses one of your Magical aptitude."
        return Step("Spells", advice, (Cards("", tuple(cards), large=True),), budget, objection or _overspent(budget))
