"""The actions that a unit could take, and what each is worth from each tile."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct

from game.ai import ranges
from game.ai.duels import STANDING_SHARE, Arms, Duel, Mark, arms_of, chances, duel, mark_of, spell_value
from game.ai.legs import can_cast
from game.ai.ranges import Values, apart
from game.ai.reach import Reach
from game.ai.styles import Style
from game.ai.threat import friends_near, leads_near
from game.battle.commands import Cast, Command, Drink
from game.battle.components import Unit
from game.battle.view import View
from game.content.level import PARTY
from game.grid import sight
from game.grid.terrain import TILE_METRES, Tile
from game.rules.odds import NO_HARM, odds
from game.rules.plan import Plan
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Sheet
from game.rules.spells import SPELLS

_BLASTS_WEIGHED = 3
_FRIENDLY_FIRE = 1.5
_NAMED_FOE = 2  # the weight of a foe whom an objective names
_LEAST_HEALING = 0.1  # of the patient's worth; a scratch is not worth the magic
# What each adds to the worth of whoever it is cast on. Water breathing is only for the drowning.
_WARDS = {"magic_armor": 0.15, "invisibility": 0.4, "water_breathing": 0.5}
_WARDING_TILES = 14  # a ward is cast when a foe is this near


class Option(Struct):
    values: Values  # from each tile
    command: Command | None  # from the unit's own tile
    foe: Unit | None = None
    felled: Values | None = None


def any_in_range(view: View, unit: Unit, foes: Sequence[Unit]) -> bool:
    """False only if there is no option at all within a walk."""
    sheet, at = unit.kit.sheet, unit.position.tile
    if sheet.spells or _has_potion(sheet):
        return True
    farthest = arms_of(view, unit).tiles + unit.identity.walk // TILE_METRES
    return any(apart(at, foe.position.tile) <= farthest for foe in foes)


def attacks(view: View, unit: Unit, foes: Sequence[Unit], within: Reach, style: Style) -> list[Option]:
    arms, grid = arms_of(view, unit), view.grid
    at, farthest = unit.position.tile, arms.tiles + within.ground.tiles
    found = []
    for foe in foes:
        tile, unseen = foe.position.tile, foe in view.heard
        if apart(at, tile) > farthest:
            continue
        table = duel(arms, mark_of(view, foe), grid[tile].terrain.cover, unseen, style.greedy, False)
        seen = within.ground.read(ranges.standing(grid, tile), tile)
        codes = seen if within.engaged is None else seen + within.engaged
        values = table.values.take(codes)
        if not values.item(values.argmax()):
            continue
        if view.level.objectives and not style.greedy and _is_named(view, unit, foe):
            values *= _NAMED_FOE
        command = _command(table, codes.item(0), tile if unseen else foe.identity.name)
        found.append(Option(values, command, foe, table.felled(codes) if style.relief else None))
    if arms.blast:
        found += _blasts(view, unit, arms, foes, within, style.greedy)
    return found


def peeks(view: View, unit: Unit, within: Reach, style: Style) -> Iterator[Option]:
    """Stepping out to attack a foe where it was last seen, who is taken to be like the unit itself."""
    grid, arms = view.grid, arms_of(view, unit)
    eyes = [unit, *friends_near(view, unit, ranges.RADIUS)]
    for lead in leads_near(view, unit, min(arms.tiles, ranges.RADIUS - 2 * within.ground.tiles) + within.ground.tiles):
        if not any(sight.sees(grid, lead, other.tile) for other in eyes):
            table = duel(arms, mark_of(view, unit), grid[lead].terrain.cover, False, False, bool(arms.blast))
            codes = within.ground.read(ranges.standing(grid, lead), lead)
            values = table.values.take(codes) * style.peeking
            values[0] = 0
            yield Option(values, None)


def _command(table: Duel, code: int, target: str | Tile) -> Command | None:
    _, _, kind, name = table.blow(code)
    if kind is None:
        return None
    return Cast(name, target) if issubclass(kind, Cast) else kind(target, name)


def _is_named(view: View, unit: Unit, foe: Unit) -> bool:
    return unit.side == PARTY and any(goal.goal == "defeat" and foe.name in goal.who for goal in view.level.objectives)


def _blasts(view: View, unit: Unit, arms: Arms, foes: Sequence[Unit], within: Reach, points: bool) -> Iterator[Option]:
    spell, grid, ground = arms.blast, view.grid, within.ground
    assert spell
    farthest = spell.reach + spell.blast + ground.tiles * TILE_METRES
    at, span = unit.position.tile, (farthest + 2 * spell.blast) // TILE_METRES
    near = [foe.position.tile for foe in foes if grid.metres(at, foe.position.tile) <= farthest]
    if not near:
        return
    aims = dict.fromkeys(frozenset().union(*(sight.spread(grid, tile, spell.blast) for tile in near)), 0.0)
    for other in view.known:
        tile = other.position.tile
        if other is unit or other.health.status == "dead" or apart(tile, at) > span:
            continue
        if catching := aims.keys() & sight.spread(grid, tile, spell.blast):
            value = _blasted(view, unit, other, spell_value(arms, spell, mark_of(view, other), points))
            for aim in catching:
                aims[aim] += value
    ranked = sorted(
        (-value, (x - at[0]) ** 2 + (y - at[1]) ** 2, (x, y)) for (x, y), value in aims.items() if value > 0
    )
    given = 0
    for _, _, aim in ranked:
        if given == _BLASTS_WEIGHED:
            return
        if apart(aim, unit.tile) * TILE_METRES > farthest - spell.blast:
            continue
        values: Values = np.where(ground.read(ranges.standing(grid, aim), aim) <= 2 * spell.reach, aims[aim], 0.0)
        for tile in ground.index.keys() & sight.spread(grid, aim, spell.blast):
            values[ground.index[tile]] = 0
        if values.item(values.argmax()):
            given += 1
            yield Option(values, Cast(spell.key, aim) if values[0] else None)


def _blasted(view: View, unit: Unit, other: Unit, value: float) -> float:
    """Captives and bystanders count as friends."""
    if view.hostile(unit.side, other.side) and not other.health.bound:
        return value if other.up else 0
    return -_FRIENDLY_FIRE * value if other.up else -value / 2


def aids(view: View, unit: Unit, foes: Sequence[Unit], within: Reach, style: Style) -> list[Option]:
    """Healing, potions and protective spells, for oneself and for friends."""
    sheet = unit.kit.sheet
    if not sheet.spells and not _has_potion(sheet):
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


def can_heal(view: View, unit: Unit) -> bool:
    return can_cast(view, unit, "healing") or can_cast(view, unit, "water_breathing") or _has_potion(unit.kit.sheet)
