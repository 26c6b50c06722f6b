"""What each step on the map costs one traveller, with the risk of climbs and swims counted as extra metres."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.commands import Climb, Command, Force, Jump, Pick
from game.battle.components import Unit
from game.battle.movement import locked_out
from game.battle.state import Prop
from game.battle.view import View
from game.content.level import PARTY, Area
from game.grid.grid import AROUND, EPSILON, STEP_METRES, Grid
from game.grid.terrain import CURRENTS, TILE_METRES, VOID, Cell, Tile
from game.rules.odds import NO_HARM, Odds, odds
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter
from game.rules.spells import SPELLS

PER_METRE = 10  # costs are whole numbers
CLOSED = 0
_TURN_METRES = 12
_LIFE_METRES = 120  # the detour that is worth all of one's body points
_TRAP_METRES = 60
_WORST_FALL = Fraction(1, 4)  # the highest chance of being felled that a climb is worth
_WORST_SWIM = 0.4
_DEAREST = 2000  # metres

Costs = NDArray[np.int16]


class Daring(NamedTuple):
    """Someone who would climb or swim."""

    rules: Ruleset
    fighter: Fighter
    body: int
    gills: bool  # breathes water, or can cast the spell


class Legs(NamedTuple):
    """Equal for all who go the same ways, so that they share their routes."""

    hands: bool = True
    daring: Daring | None = None
    tolls: tuple[tuple[Tile, int], ...] = ()  # extra metres, or CLOSED


_PLAIN = Legs()


def legs_of(view: View, unit: Unit, careful: bool = False) -> Legs:
    """With `careful`, it never swims, climbs, treads on a known trap or tries a lock."""
    hands, daring = "beast" not in unit.kit.sheet.traits, None
    if not careful and (view.grid.has_deep_water or not view.grid.flat):
        gills = unit.under("water_breathing") or can_cast(view, unit, "water_breathing")
        daring = Daring(view.rules, Fighter(unit.kit.sheet), max(1, unit.health.body), gills)
    if hands and not daring and not view.props:
        return _PLAIN
    tolls = ((prop.tile, _toll(view, unit, prop, careful)) for prop in view.props.values())
    return Legs(hands, daring, tuple(sorted((tile, toll) for tile, toll in tolls if toll is not None)))


def can_cast(view: View, unit: Unit, key: str) -> bool:
    sheet, rules = unit.kit.sheet, view.rules
    return (
        key in sheet.spells
        and unit.health.magic >= rules.cost(SPELLS[key])
        and not rules.inability(sheet, "spell_casting")
    )


def _toll(view: View, unit: Unit, prop: Prop, careful: bool) -> int | None:
    thing = prop.thing
    if thing.kind == "chest" or (thing.barred and not prop.open):
        return CLOSED
    if thing.kind == "trap" and not prop.open:
        return CLOSED if careful else _TRAP_METRES
    if not prop.open and locked_out(unit, prop):
        attempt = None if careful or thing.kind == "lever" else lock_attempt(view, unit, prop)
        return round(_TURN_METRES / attempt[0]) if attempt else CLOSED
    return None


def lock_attempt(view: View, unit: Unit, prop: Prop) -> tuple[float, Command] | None:
    """The quiet way if there is one, with its chance. The other sides do not break their own locks."""
    thing, sheet = prop.thing, unit.kit.sheet
    if unit.side != PARTY or "beast" in sheet.traits:
        return None
    picking = 0 if unit.name in prop.tried else thing.lock
    for skill, dr, command in (("sleight", picking, Pick(prop.tile)), ("strength", thing.force, Force(prop.tile))):
        able = dr and not view.rules.inability(sheet, skill)
        if able and (chance := odds(view.rules.check(view.fighter(unit), skill, dr)).likelihood):
            return chance, command
    return None


@lru_cache(maxsize=4096)
def ledge_way(daring: Daring, here: Cell, there: Cell) -> tuple[float, type[Climb] | type[Jump]] | None:
    """The cheaper way up or down in metres, if either is worth the risk."""
    rules, fighter, body, _ = daring
    rise = there.height - here.height
    tries: list[tuple[Odds, type[Climb] | type[Jump]]] = []
    if not rules.inability(fighter.sheet, "climbing"):
        tries.append((odds(rules.climb(fighter, (there if rise > 0 else here).climb, rise)), Climb))
    if rise < 0:
        tries.append((odds(rules.jump(fighter, -rise)), Jump))
    ways = []
    for exact, kind in tries:
        arrives = exact.chance if rise > 0 else 1
        harm = exact.harm.get(0, NO_HARM)
        if arrives and sum(p for points, p in harm.items() if points >= body) <= _WORST_FALL * arrives:
            lost = sum(p * min(points, body) for points, p in harm.items()) / body
            ways.append((float((_TURN_METRES + _LIFE_METRES * lost) / arrives), kind))
    return min(ways, key=lambda way: way[0], default=None)


def _plunge(daring: Daring | None, current: str) -> float | None:
    """The extra metres for entering a current, if it is worth the risk."""
    if daring is None:
        return None
    rules, fighter, body, gills = daring
    chance = odds(rules.swim(fighter, current, False)).likelihood
    if chance < _WORST_SWIM:
        return 2 * _TURN_METRES if gills else None
    fails = 1 - chance
    return fails / chance * (_TURN_METRES + fails * _LIFE_METRES * min(1, 3.5 / body))


def _metres(legs: Legs, here: Cell, there: Cell, diagonal: bool) -> float:
    """Of one step, corners aside; 0 if it cannot be taken."""
    daring, terrain = legs.daring, there.terrain
    if terrain.blocks or here.terrain.blocks or (there.shut and not legs.hands):
        return 0
    metres = (2.8 if diagonal else TILE_METRES) * (2 if terrain.rough else 1)
    if abs(there.height - here.height) > STEP_METRES + EPSILON:
        way = ledge_way(daring, here, there) if daring and not (diagonal or there.shut) else None
        if way is None:
            return 0
        metres = way[0]
    if terrain.deep:
        if not daring or not (daring.gills or not daring.rules.inability(daring.fighter.sheet, "swimming")):
            return 0
        if not here.terrain.deep or CURRENTS.index(there.current) > CURRENTS.index(here.current):
            plunge = _plunge(daring, there.current)
            return 0 if plunge is None else metres + plunge
    return metres


def step_costs(grid: Grid, legs: Legs, window: Area) -> Costs:
    """As [direction in AROUND, y, x]: the cost of that step from that tile, or 0. No step leaves the window."""
    left, top, right, bottom = window
    palette = (*grid.palette, VOID)
    kinds = len(palette)
    codes = np.pad(grid.codes[top : bottom + 1, left : right + 1].astype(np.intp), 1, constant_values=kinds - 1)
    rows, columns = codes.shape[0] - 2, codes.shape[1] - 2
    heights = np.array([cell.height for cell in palette])[codes]
    corners = np.array([cell.terrain.blocks or cell.terrain.wall for cell in palette])[codes]
    tolls, closed = np.zeros(codes.shape, np.int16), np.zeros(codes.shape, np.bool_)
    for (x, y), toll in legs.tolls:
        if left <= x <= right and top <= y <= bottom:
            tolls[y - top + 1, x - left + 1], closed[y - top + 1, x - left + 1] = toll * PER_METRE, toll == CLOSED

    def shifted(dx: int, dy: int) -> tuple[slice, slice]:
        return slice(1 + dy, 1 + dy + rows), slice(1 + dx, 1 + dx + columns)

    here, costs = shifted(0, 0), np.zeros((len(AROUND), rows, columns), np.int16)
    for direction, (dx, dy) in enumerate(AROUND):
        there, diagonal = shifted(dx, dy), bool(dx and dy)
        pairs = codes[here] * kinds + codes[there]
        prices = np.bincount(pairs.ravel())
        for pair in np.flatnonzero(prices).tolist():
            metres = _metres(legs, palette[pair // kinds], palette[pair % kinds], diagonal)
            prices[pair] = round(min(metres, _DEAREST) * PER_METRE)
        cost = prices[pairs]
        possible = (cost > 0) & ~closed[there]
        if diagonal:
            highest = np.maximum(heights[here], heights[there]) + STEP_METRES + EPSILON
            for corner in (shifted(dx, 0), shifted(0, dy)):
                possible &= ~corners[corner] & (heights[corner] <= highest)
        costs[direction] = (cost + tolls[there]) * possible
    return costs
