"""Swimming rolls and drowning."""

from game.battle import attempts, movement
from game.battle.components import Swim, Unit
from game.battle.systems.rolling import roll, tried
from game.battle.world import World
from game.grid.terrain import Tile


def entered(world: World, unit: Unit, origin: Tile) -> None:
    unit.swim.metres, must_roll = movement.stroke(world.grid, origin, unit.tile, unit.swim.metres)
    if not world.grid[unit.tile].terrain.deep:
        unit.swim.failed = False
    elif must_roll:
        _swim(world, unit)


def _swim(world: World, unit: Unit) -> None:
    if not unit.under("water_breathing"):
        current = world.grid[unit.tile].current
        unit.swim.failed = not roll(world, attempts.swim(world, unit, unit.tile), tried("swim", current)).success
        unit.turn.halted, unit.swim.rolled_in = unit.swim.failed, world.round


def struggle(world: World, unit: Unit) -> None:
    """At the start of a turn, for whoever failed last time or cannot swim at all."""
    if world.grid[unit.tile].terrain.deep and (unit.swim.failed or not movement.can_swim(world, unit)):
        _swim(world, unit)


def sink(world: World) -> None:
    """At the end of a round, for the unconscious, who have no turn to fail in. Nobody fails twice in a round."""
    if world.grid.has_deep_water:
        for unit, swim in world.each(Swim):
            sunk = unit.health.status == "unconscious" and world.grid[unit.tile].terrain.deep
            if sunk and not unit.position.reserve and not (swim.failed and swim.rolled_in == world.round):
                _swim(world, unit)
