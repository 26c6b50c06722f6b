"""The errand of each behaviour that a level can give a unit."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.ai import chores, missions, ranges
from game.ai.duels import arms_of, duel, mark_of
from game.ai.errands import Errand
from game.ai.legs import Legs, legs_of
from game.ai.memo import Memo
from game.ai.nearby import leads_near
from game.ai.ranges import apart
from game.ai.routes import NO_WAY, Route, only, route, surroundings
from game.battle.components import Unit
from game.battle.view import View
from game.content.level import NEUTRAL, PARTY
from game.grid import sight
from game.grid.terrain import Tile

GUARD_METRES = 12  # how far a guard goes from its post, or a follower from its leader
_HEEL_TILES = 2
_HUNT_TILES = 64  # a foe farther off gives only a bearing
_PATROL_HEED_TILES = 20
_QUARRIES_TRIED = 4
_LONGEST_WAIT = 8  # turns spent on a lead that cannot be reached
_LOOK_ROUNDS = 6
_TIMID = 3.0


def errand_of(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo) -> Errand:
    mind = unit.mind
    if mind.behaviour == "hold":
        return Errand(memo)
    if not mind.alert:
        return _routine(view, unit, memo)
    if view.level.objectives and (errand := missions.errand_of(view, unit, foes, memo)):
        return errand
    if unit.identity.side == NEUTRAL:
        return _routine(view, unit, memo)
    match mind.behaviour:
        case "flee":
            return Errand(memo, shy=_TIMID, targets=missions.cornered_by(view, unit))
        case "guard":
            if not foes and _keeps_its_head_down(view, unit):
                return Errand(memo)
            return _at_its_post(view, unit, foes, memo)
        case "follow" if leader := _leader(view, unit):
            return _guard(view, unit, foes, memo, leader.tile) or _routine(view, unit, memo)
        case "patrol" if not (foes or leads_near(view, unit, _PATROL_HEED_TILES)):
            return _routine(view, unit, memo)
        case None if view.level.objectives and missions.holding_out(view, unit):
            return replace(_at_its_post(view, unit, foes, memo), memo=memo._replace(waited=0))
    return _hunt(view, unit, foes, memo)


def _leader(view: View, unit: Unit) -> Unit | None:
    leader = view.named(unit.mind.follow) if unit.mind.follow else None
    return leader if leader and leader.able else None


def _routine(view: View, unit: Unit, memo: Memo) -> Errand:
    """What it does in peace: follows its leader, walks its round, or keeps to its post."""
    mind, grid, at = unit.mind, view.grid, unit.tile
    if leader := _leader(view, unit):
        near = apart(at, leader.tile) <= _HEEL_TILES and sight.sees(grid, at, leader.tile)
        return Errand(memo, None if near else route(grid, legs_of(view, unit), at, only(leader.tile), beside=True))
    if not mind.patrol and (at == mind.post or mind.follow):
        return Errand(memo)
    legs = legs_of(view, unit, careful=not mind.alert)
    if not mind.patrol:
        return Errand(memo, route(grid, legs, at, only(mind.post)), strolls=True)
    for turn in range(len(mind.patrol)):
        stop = (memo.stop + turn) % len(mind.patrol)
        tile = mind.patrol[stop]
        if at == tile or (apart(at, tile) <= 1 and view.standing_on(tile)):
            return Errand(memo._replace(stop=(stop + 1) % len(mind.patrol)))
        if way := route(grid, legs, at, only(tile)):
            return Errand(memo._replace(stop=stop), way, strolls=True)
    return Errand(memo)


def _guard(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo, post: Tile) -> Errand | None:
    """Goes for foes near the post, and shoots at others from where it may stand. None if it sees no foe."""
    if not foes:
        return None
    legs, leash = legs_of(view, unit), (post, GUARD_METRES)
    for foe in foes[:_QUARRIES_TRIED]:
        near = view.grid.metres(post, foe.tile) <= GUARD_METRES + 2
        if near and (way := route(view.grid, legs, unit.tile, only(foe.tile), True, _HUNT_TILES)):
            return Errand(memo, way, quarry=foe, leash=leash)
    return Errand(memo, route(view.grid, legs, unit.tile, only(post)), leash=leash)


def _at_its_post(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo) -> Errand:
    return _guard(view, unit, foes, memo, unit.mind.post) or replace(_routine(view, unit, memo), strolls=False)


def _keeps_its_head_down(view: View, unit: Unit) -> bool:
    """A guard who has taken cover goes back to its post only now and then, to see whether the foe has gone."""
    post, leads = unit.mind.post, leads_near(view, unit, ranges.RADIUS)
    if view.round % _LOOK_ROUNDS == 0 or view.grid.metres(post, unit.tile) > GUARD_METRES:
        return False
    return any(sight.sees(view.grid, lead, post) and not sight.sees(view.grid, lead, unit.tile) for lead in leads)


def _hunt(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo) -> Errand:
    """Goes for the nearest foe that it can get at, else to where one was last seen or heard, else searches."""
    grid, legs, at = view.grid, legs_of(view, unit), unit.position.tile
    for foe in foes[:_QUARRIES_TRIED]:
        if way := route(grid, legs, at, only(foe.position.tile), True, _HUNT_TILES):
            return Errand(memo, way, quarry=foe)
        if way := _vantage(view, unit, legs, foe):
            return Errand(memo, way)
    afar = sorted((foe.tile for foe in view.foes(unit) if foe not in foes), key=lambda tile: apart(at, tile))
    traces = [*afar[:1], *leads_near(view, unit, max(grid.width, grid.height))]
    traces.sort(key=lambda tile: apart(at, tile))
    for trace in traces[:_QUARRIES_TRIED]:
        if apart(at, trace) > _HUNT_TILES:
            return missions.search(view, unit, legs, memo, trace)
        way = route(grid, legs, at, only(trace), True, _HUNT_TILES)
        if way and way.at(at):
            return Errand(memo, way)
        if not way and memo.waited < _LONGEST_WAIT and (way := _overlook(view, unit, legs, trace)) and way.at(at):
            return Errand(memo, way)
    if unit.identity.side == PARTY and view.props and (errand := chores.chore(view, unit, legs, memo)):
        return errand
    opening = view.round <= max(grid.width, grid.height) // 4
    return missions.search(view, unit, legs, memo, (grid.width // 2, grid.height // 2) if opening else None)


def _vantage(view: View, unit: Unit, legs: Legs, foe: Unit) -> Route | None:
    """The way to a tile from which to shoot at a foe whom it cannot walk up to."""
    table = duel(
        arms_of(view, unit, later=True), mark_of(view, foe), view.grid[foe.tile].terrain.cover, False, True, True
    )
    return _best_stand(view, unit, legs, foe.tile, table.values[: ranges.CODES])


def _overlook(view: View, unit: Unit, legs: Legs, tile: Tile) -> Route | None:
    table = duel(arms_of(view, unit, later=True), mark_of(view, unit), False, False, True, True)
    return _best_stand(view, unit, legs, tile, table.values[: ranges.CODES])


def _best_stand(view: View, unit: Unit, legs: Legs, target: Tile, values: ranges.Values) -> Route | None:
    if not values[ranges.NEAREST]:
        return None
    around = next(surroundings(view.grid, legs, unit.tile))
    rows, columns = np.nonzero(around.metres < NO_WAY)
    xs, ys = columns + around.window[0], rows + around.window[1]
    charted = (abs(xs - target[0]) <= ranges.RADIUS) & (abs(ys - target[1]) <= ranges.RADIUS)
    xs, ys, metres = xs[charted], ys[charted], around.metres[rows, columns][charted].astype(np.float64)
    if not len(xs):
        return None
    gains = values.take(ranges.Spots(xs, ys).read(ranges.standing(view.grid, target), target))
    if not gains.any():
        return None
    best = np.where(gains == gains.max(), metres, np.inf).argmin()
    return route(view.grid, legs, unit.tile, only((int(xs[best]), int(ys[best]))), widest=_HUNT_TILES)
