"""Sizing up foes whose numbers are secret, from their arms and from the clues that the side has gathered."""

from functools import lru_cache

from msgspec.structs import replace

from game.battle.components import Unit
from game.battle.state import Clues
from game.battle.view import View
from game.rules.gear import Item
from game.rules.odds import odds
from game.rules.protocol import Ruleset
from game.rules.sheet import Sheet
from game.rules.spells import SPELLS

# These four are shares of an ordinary foe's body points.
_HEAVIEST_ARMOR, _HEAVIEST_ROBE = 0.4, 0.12
_MOST_BODY, _LEAST_LEFT = 1.6, 0.2
_SUSPECTED = ("fireball", "lightning_bolt")  # of any caster, until it shows what it attacks with
_NO_CLUES = Clues()


def informed(view: View) -> View:
    """The view, with a best guess in place of each stand-in."""
    if not any(unit.kit.secret for unit in view.units):
        return view
    return view.with_units([_guessed(view, unit) if unit.kit.secret and unit.up else unit for unit in view.units])


def _guessed(view: View, unit: Unit) -> Unit:
    rules, stand_in, clues = view.rules, unit.kit.sheet, view.clues.get(unit.name, _NO_CLUES)
    sheet, body = _guess(rules, stand_in, clues, unit.health.body < rules.body(stand_in))
    # A caster who has taken to its staff has run out of magic.
    magic = rules.magic(sheet) if sheet.spells and not clues.came_to_blows else 0
    health = replace(unit.health, body=body, magic=magic)
    return replace(unit, health=health, kit=replace(unit.kit, sheet=sheet))


@lru_cache(maxsize=256)
def _guess(rules: Ruleset, stand_in: Sheet, clues: Clues, wounded: bool) -> tuple[Sheet, int]:
    """Its sheet, and the body points that it has left."""
    full, spells = rules.body(stand_in), clues.spells
    if (spells or _looks_a_caster(stand_in)) and all(SPELLS[key].damage is None for key in spells):
        spells += _SUSPECTED
    most = min([round(full * (_HEAVIEST_ROBE if spells else _HEAVIEST_ARMOR)), *(hit - 1 for hit in clues.wounds)])
    armor = max(clues.withstood, (clues.withstood + most) // 2)
    sheet = _sheet(stand_in, armor, tuple(sorted(spells)))
    if not wounded:
        return sheet, full
    lost = sum(max(1, hit - armor) for hit in clues.wounds) - clues.healings * _usual_healing(rules)
    # The more it has stood, the tougher it must have been.
    left = max(full - lost, (_MOST_BODY * full - lost) / 2, _LEAST_LEFT * full)
    return sheet, min(full - 1, round(left))


def _looks_a_caster(stand_in: Sheet) -> bool:
    """Whoever comes to a fight with nothing but a staff probably has spells."""
    return {item.model for item in stand_in.gear if item.is_weapon} == {"staff"}


@lru_cache(maxsize=256)
def _sheet(stand_in: Sheet, armor: int, spells: tuple[str, ...]) -> Sheet:
    return replace(stand_in, gear=(*stand_in.gear, Item("unseen armor", ap=armor)), spells=spells)


def _usual_healing(rules: Ruleset) -> float:
    return -float(sum(points * chance for points, chance in odds(rules.potion()).harm[1].items()))
