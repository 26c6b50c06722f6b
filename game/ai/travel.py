"""Following a route: walking, and the climbs, swims, traps and locks on the way."""

import numpy as np

from game.ai.legs import can_cast, ledge_way, legs_of, lock_attempt
from game.ai.reach import Reach, reach
from game.ai.routes import NO_WAY, Route, only, route, surroundings
from game.battle import movement
from game.battle.commands import Cast, Command, End, Move
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.grid.grid import EPSILON
from game.grid.terrain import Tile
from game.rules.odds import odds

_SAFE_SWIM = 0.8


def toward(view: View, goal: Tile) -> Command:
    """The active unit's next command on a safe way to the goal, or to the nearest free tile that it can get to."""
    unit = view.active
    if unit is None:
        return End()
    way = _safe_route(view, unit, goal) if unit.able else None
    return (way and _nearer(reach(view, unit, movement.metres_left(view, unit)), way)) or End(unit.mind.note)


def arrived(view: View, unit: Unit, goal: Tile) -> bool:
    """Whether a fresh turn would bring the unit no nearer."""
    way = _safe_route(view, unit, goal) if unit.able else None
    metres = unit.identity.walk if unit.stealth.sneaking else unit.identity.run
    return not (way and _nearer(reach(view, unit, metres), way))


def safe_path(view: View, unit: Unit, goal: Tile) -> tuple[Tile, ...]:
    """The tiles that `toward` leads over, turn after turn."""
    way = _safe_route(view, unit, goal)
    return tuple(way.onward(unit.tile)) if way else ()


def _safe_route(view: View, unit: Unit, goal: Tile) -> Route | None:
    grid, legs = view.grid, legs_of(view, unit, careful=True)
    if goal in grid and (direct := route(grid, legs, unit.tile, only(goal))):
        return direct
    *_, around = surroundings(grid, legs, unit.tile)
    ys, xs = np.nonzero(around.metres < NO_WAY)
    xs, ys = xs + around.window[0], ys + around.window[1]
    nearest = ((xs - goal[0]) ** 2 + (ys - goal[1]) ** 2).argmin()
    return route(grid, legs, unit.tile, only((int(xs[nearest]), int(ys[nearest]))))


def _nearer(within: Reach, way: Route) -> Move | None:
    best = within.best(within.ground.effort - way.over(within.ground))
    return within.move(best, wary=True) if best else None


def advance(view: View, unit: Unit, way: Route, metres: float) -> Command | None:
    """The next command along the route, moving at most so far. None when the unit can do no more this turn."""
    return hurdle(view, unit, way, metres) or _nearer(reach(view, unit, metres), way)


def hurdle(view: View, unit: Unit, way: Route, metres: float) -> Command | None:
    """What the route's next step calls for, if a dry walk does not take it."""
    if not (way.legs.daring or way.legs.tolls):
        return None
    step = next(way.onward(unit.tile), None)
    if step is None:
        return None
    grid, prop = view.grid, view.prop_on(step)
    command: Command | None = None
    if prop and prop.locked and step in movement.obstacles(view, unit):
        attempt = lock_attempt(view, unit, prop)
        command = attempt and attempt[1]
    elif grid[step].terrain.deep and _needs_gills(view, unit, step):
        command = Cast("water_breathing", unit.name)
    elif step in grid.ledges(unit.tile):
        command = _over_ledge(view, unit, way, step, metres)
    elif grid[step].terrain.deep or step in movement.traps(view):
        command = _wade(view, unit, way, metres)
    return command if command and not refusal(view, command) else None


def _needs_gills(view: View, unit: Unit, tile: Tile) -> bool:
    if unit.under("water_breathing") or not can_cast(view, unit, "water_breathing"):
        return False
    return odds(view.rules.swim(view.fighter(unit), view.grid[tile].current, False)).likelihood < _SAFE_SWIM


def _over_ledge(view: View, unit: Unit, way: Route, step: Tile, metres: float) -> Command | None:
    """If someone stands on the landing, another ledge nearby will do."""
    grid, daring = view.grid, way.legs.daring
    assert daring, "only the daring are routed over ledges"
    taken = {other.tile for other in view.units if other.up}
    if step not in taken:
        crossing = ledge_way(daring, grid[unit.tile], grid[step])
        return crossing[1](step) if crossing else None
    within = reach(view, unit, metres)
    ways = []
    for tile, number in within.ground.index.items():
        for landing in grid.ledges(tile) if number not in within.taken else ():
            crossing = ledge_way(daring, grid[tile], grid[landing])
            if crossing and landing not in taken and way.at(landing) < way.at(unit.tile):
                cost = within.ground.metres[number] + crossing[0] + way.at(landing)
                ways.append((cost, within.move(number) if number else crossing[1](landing)))
    return min(ways, key=lambda found: found[0])[1] if ways else None


def _wade(view: View, unit: Unit, way: Route, metres: float) -> Move | None:
    barred, taken = movement.obstacles(view, unit), {other.tile for other in view.units if other.up}
    path: list[Tile] = []
    for tile in way.onward(unit.tile):
        if tile in barred or movement.path_metres(view.grid, unit.tile, (*path, tile)) > metres + EPSILON:
            break
        path.append(tile)
    while path and path[-1] in taken:
        path.pop()
    return Move(path[-1], tuple(path)) if path else None
