"""What known foes could do to a unit on each tile near it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai import ranges
from game.ai.duels import Arms, Mark, arms_of, goes_first, mark_of, menace, spell_value
from game.ai.nearby import foes_near, friends_near, leads_near
from game.ai.ranges import CODES, RADIUS, Chart, Values, apart
from game.ai.reach import LONGEST_MOVE, Ground, open_ground
from game.ai.styles import Style
from game.battle import movement
from game.battle.components import Unit
from game.battle.view import View
from game.grid.terrain import TILE_METRES, Tile
from game.rules.sheet import Fighter

_UNNOTICED = 0.25  # how much a foe counts who does not know where the unit is
_LURKING_CODE = 40  # a foe out of sight is taken to be dangerous to 20 m
_LURKING = np.where(np.arange(CODES) <= _LURKING_CODE, 0.4, np.where(np.arange(CODES) <= 2 * _LURKING_CODE, 0.1, 0))


class Replies(NamedTuple):
    total: Values
    by_foe: dict[Unit, Values]


def threat_map(view: View, unit: Unit) -> dict[Tile, float]:
    """The body points that the unit can expect to lose on each tile within a run, if all known foes turn on it."""
    ground = open_ground(view.grid, unit.tile, min(unit.identity.run, LONGEST_MOVE))
    mark, total = mark_of(view, unit), np.zeros(len(ground.ways))
    for foe in foes_near(view, unit, len(view.known)):
        pinned = _pinned(view, foe, unit)
        arms = arms_of(view, foe, later=foe not in view.still_to_act)
        total += _harm(arms, mark, pinned, ground.read(_chart(view, foe, pinned, True), foe.tile), ground, True)
    barred = movement.obstacles(view, unit)
    return {tile: harm for tile, harm in zip(ground.index, total.tolist(), strict=True) if tile not in barred}


def _pinned(view: View, foe: Unit, unit: Unit) -> bool:
    """Whether someone other than the unit keeps the foe engaged."""
    beside, enemies = view.grid.reach(foe.position.tile), view.enemies[foe.identity.side]
    for other in view.units:
        if other.identity.side in enemies and other.position.tile in beside and other is not unit and other.able:
            return True
    return False


def _chart(view: View, foe: Unit, pinned: bool, thorough: bool) -> Chart:
    if pinned:
        return ranges.standing(view.grid, foe.position.tile)
    return (ranges.prowling if thorough else ranges.advancing)(view.grid, foe.position.tile, foe.identity.walk)


def _harm(arms: Arms, mark: Mark, pinned: bool, codes: Chart, ground: Ground, points: bool = False) -> Values:
    harm = menace(arms, mark, False, pinned, points).take(codes)
    if ground.cover is None:
        return harm
    return np.where(ground.cover, menace(arms, mark, True, pinned, points).take(codes), harm)


def _out_of_range(unit: Unit, foe: Unit, arms: Arms, ground: Ground) -> bool:
    farthest: float = arms.tiles + ground.tiles + foe.identity.walk // TILE_METRES
    return apart(unit.position.tile, foe.position.tile) > farthest


def danger(view: View, unit: Unit, foes: Sequence[Unit], ground: Ground) -> Values | None:
    """The worth that the unit stands to lose if each foe comes straight at it. None if no foe is in range."""
    mark, total = mark_of(view, unit), None
    for foe in foes:
        arms = arms_of(view, foe, later=True)
        if _out_of_range(unit, foe, arms, ground):
            continue
        pinned = _pinned(view, foe, unit)
        codes = ground.read(_chart(view, foe, pinned, False), foe.position.tile)
        harm = _harm(arms, mark, pinned, codes, ground)
        if arms.blast:
            harm += _crowding(view, unit, foe, arms, ground)
        if not view.has_noticed(foe, unit):
            harm *= _UNNOTICED
        total = harm if total is None else total + harm
    return None if total is None else np.minimum(total, mark.worth)


def _crowding(view: View, unit: Unit, foe: Unit, arms: Arms, ground: Ground) -> Values | float:
    """What a foe's blast would also do to friends, on the tiles where one blast catches both."""
    assert arms.blast
    total: Values | float = 0.0
    across = 2 * (arms.blast.blast // TILE_METRES)
    within = arms.blast.reach + arms.blast.blast + foe.identity.walk
    for friend in friends_near(view, unit, across + ground.tiles):
        if view.grid.metres(foe.tile, friend.tile) <= within:
            caught = ground.metres_to(friend.position.tile) < 1.5 * across * TILE_METRES
            total = total + caught * spell_value(arms, arms.blast, mark_of(view, friend), False)
    return total


def replies(view: View, unit: Unit, foes: Sequence[Unit], ground: Ground, style: Style) -> Replies:
    """What the unit's side loses to the foes' best replies before the unit's next turn, by where it stands.

    A foe who is still to act replies in this round, and any foe may win the next round's initiative. Each picks its
    best target, so a tile is the cheaper the better a target the foe has anyway.
    """
    mark, fighter = mark_of(view, unit), _racing(view, unit)
    friends = [(friend, mark_of(view, friend)) for friend in friends_near(view, unit, RADIUS)]
    waiting = {other.identity.number for other in view.still_to_act}
    total, by_foe = np.zeros(len(ground.ways)), {}
    for foe in foes:
        later = arms_of(view, foe, later=True)
        if _out_of_range(unit, foe, later, ground):
            continue
        pinned = _pinned(view, foe, unit)
        chart = _chart(view, foe, pinned, True)
        codes = ground.read(chart, foe.tile)
        first = goes_first(view.rules, _racing(view, foe), fighter)
        turns = [(later, style.second * first)]
        if foe.identity.number in waiting:
            turns.append((arms_of(view, foe), 1))
        reply = np.zeros(len(ground.ways))
        for arms, weight in turns:
            harm = _harm(arms, mark, pinned, codes, ground)
            if arms.blast:
                harm += _crowding(view, unit, foe, arms, ground)
            if not view.has_noticed(foe, unit):
                harm *= _UNNOTICED
            other = _best_other(view, foe, arms, chart, pinned, friends)
            cost = harm - style.sharing * np.minimum(harm, other)
            if not pinned and other and apart(foe.tile, unit.tile) <= LONGEST_MOVE // TILE_METRES:
                cost -= (codes == ranges.BESIDE) * (style.pinning * other)
            total += cost * weight
            reply += (cost + style.sharing * other) * weight
        by_foe[foe] = reply
    if style.lurking:
        total += lurking(view, unit, ground) * (style.lurking * mark.worth)
    return Replies(np.minimum(total, mark.worth), by_foe)


def _racing(view: View, unit: Unit) -> Fighter:
    """Without what no initiative depends on, so that its odds are shared."""
    return Fighter(unit.kit.sheet, penalties=view.fighter(unit).penalties, held=unit.kit.held)


def _best_other(
    view: View, foe: Unit, arms: Arms, chart: Chart, pinned: bool, friends: Sequence[tuple[Unit, Mark]]
) -> float:
    best = 0.0
    for friend, mark in friends:
        code = ranges.code(chart, foe.tile, friend.tile)
        if code != ranges.UNSEEN and view.has_noticed(foe, friend):
            best = max(best, menace(arms, mark, view.grid[friend.tile].terrain.cover, pinned, False).item(code))
    return best


def lurking(view: View, unit: Unit, ground: Ground) -> Values:
    """The share of its worth that the unit risks to foes who were last seen nearby, and are armed nobody knows how."""
    total = np.zeros(len(ground.ways))
    for lead in leads_near(view, unit, RADIUS - LONGEST_MOVE // TILE_METRES):
        total += _LURKING.take(ground.read(ranges.prowling(view.grid, lead, unit.identity.walk), lead))
    return total
