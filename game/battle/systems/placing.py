"""Room for someone who has to appear where another stands."""

from collections.abc import Callable, Iterable

from game.battle.world import World
from game.grid.grid import AROUND
from game.grid.terrain import Tile


def nearest_free(world: World, tile: Tile) -> Tile:
    grid = world.grid
    taken = {unit.tile for unit in world.units if unit.up}
    taken |= {prop.tile for prop in world.props.values() if prop.thing.kind == "chest"}

    def walking(here: Tile) -> Iterable[Tile]:
        return (other for other, _, cell in grid.steps(here) if not cell.shut)

    def anyhow(here: Tile) -> Iterable[Tile]:
        return (other for dx, dy in AROUND if (other := (here[0] + dx, here[1] + dy)) in grid)

    searches: tuple[Callable[[Tile], Iterable[Tile]], ...] = (walking, anyhow)
    for neighbours in searches:
        queue, found = [tile], {tile}
        for here in queue:
            terrain = grid[here].terrain
            if here not in taken and not (terrain.blocks or terrain.wall) and (here == tile or not terrain.deep):
                return here
            fresh = [other for other in neighbours(here) if other not in found]
            found.update(fresh)
            queue += fresh
    return tile
