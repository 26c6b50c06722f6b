"""Healing, rescue and protective spells: what each is worth, and to whom."""

from collections.abc import Sequence
from functools import lru_cache

from game.ai.duels import STANDING_SHARE, Mark, chances, mark_of
from game.ai.legs import can_cast
from game.ai.options import Option
from game.ai.ranges import apart
from game.ai.reach import Reach
from game.ai.styles import Style
from game.battle.commands import Cast, Command, Drink
from game.battle.components import Unit
from game.battle.view import View
from game.rules.odds import NO_HARM, odds
from game.rules.plan import Plan
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Sheet
from game.rules.spells import SPELLS

_LEAST_HEALING = 0.1  # of the patient's worth; a scratch is not worth the magic
# What each adds to the worth of whoever it is cast on. Water breathing is only for the drowning.
_WARDS = {"magic_armor": 0.15, "invisibility": 0.4, "water_breathing": 0.5}
_WARDING_TILES = 14  # a ward is cast when a foe is this near


def helps(view: View, unit: Unit, foes: Sequence[Unit], within: Reach, style: Style) -> list[Option]:
    """Healing, potions and protective spells, for oneself and for friends."""
    if not could_help(unit):
        return []
    ground, side = within.ground, unit.identity.side
    left, top, right, bottom = ground.box
    threatened = bool(foes) and foes[0].mind.alert and apart(foes[0].tile, unit.tile) <= _WARDING_TILES
    wards = [key for key in ("magic_armor", "invisibility") if can_cast(view, unit, key)] if threatened else []
    found = []
    for other in view.units:
        x, y = other.position.tile
        if other.identity.side == side and left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1:
            value, command = cure(view, unit, other)
            value *= style.mending
            for key in wards if other.able else ():
                if (ward := style.warding * _ward(view, unit, other, key)) > value:
                    value, command = ward, Cast(key, other.name)
            if value > 0:
                values = ground.where(ground.index if other is unit else (*view.grid.reach((x, y)), (x, y)), value)
                found.append(Option(values, command if values[0] else None))
    return found


@lru_cache(maxsize=1024)
def _has_potion(sheet: Sheet) -> bool:
    return any(item.potion for item in sheet.gear) and "beast" not in sheet.traits


def _ward(view: View, unit: Unit, other: Unit, key: str) -> float:
    return 0 if other.under(key) else _warded(view.rules, _plain(view, unit), key, mark_of(view, other))


@lru_cache(maxsize=1024)
def _warded(rules: Ruleset, caster: Fighter, key: str, mark: Mark) -> float:
    plan = rules.cast(caster, SPELLS[key], (Fighter(mark.fighter.sheet),))
    return chances(plan)[1] * _WARDS[key] * mark.worth * mark.share(mark.left)


def _plain(view: View, unit: Unit) -> Fighter:
    return Fighter(unit.kit.sheet, penalties=view.fighter(unit).penalties)


def cure(view: View, unit: Unit, patient: Unit) -> tuple[float, Command | None]:
    """The unit's way to heal or save a friend, once within reach, and its value: 0 if none is worth using."""
    health, rules = patient.health, view.rules
    if patient.swim.failed and health.status != "dead" and (saved := _rescue(view, unit, patient)):
        return saved, Cast("water_breathing", patient.name)
    if health.status == "dead" or health.bound or health.body >= rules.body(patient.kit.sheet):
        return 0, None
    command: Command
    if can_cast(view, unit, "healing"):
        plan = rules.cast(_plain(view, unit), SPELLS["healing"], (Fighter(patient.kit.sheet),))
        command = Cast("healing", patient.name)
    elif _has_potion(unit.kit.sheet):
        plan, command = rules.potion(), Drink(patient.name)
    else:
        return 0, None
    value = _healed(plan, mark_of(view, patient), health.body, rules.body(patient.kit.sheet), patient.up)
    return (value, command) if value else (0, None)


def _rescue(view: View, unit: Unit, drowning: Unit) -> float:
    return _ward(view, unit, drowning, "water_breathing") if can_cast(view, unit, "water_breathing") else 0


@lru_cache(maxsize=1024)
def _healed(plan: Plan, mark: Mark, body: int, full: int, up: bool) -> float:
    share = 0.0
    for harm, chance in odds(plan).harm.get(1, NO_HARM).items():
        after = min(full, body - harm)
        share += float(chance) * (
            (1 - STANDING_SHARE) * (after - body) / full + STANDING_SHARE * (after > 0 and not up)
        )
    return share * mark.worth if share >= _LEAST_HEALING else 0


def can_cure(view: View, unit: Unit) -> bool:
    return can_cast(view, unit, "healing") or can_cast(view, unit, "water_breathing") or _has_potion(unit.kit.sheet)


def could_help(unit: Unit) -> bool:
    return bool(unit.kit.sheet.spells) or _has_potion(unit.kit.sheet)
