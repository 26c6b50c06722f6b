"""Where each of a marching party is to stand at the end of a round."""

import math

from game.ai.reach import reach
from game.ai.travel import arrived, safe_path
from game.battle import movement
from game.battle.components import Unit
from game.battle.view import View
from game.grid.paths import flood
from game.grid.terrain import TILE_METRES, Tile

_WIDEST = 6  # tiles from the leader; whoever is further off makes their own way, and holds nobody up
_DETOUR = 2  # a place is given up if the walk to it from the leader is more than this many times the straight line

Places = dict[str, Tile]


class Formation:
    """The party as it stands around its leader. It closes up where there is no room for that, and opens out again."""

    def __init__(self, leader: Unit, party: list[Unit]) -> None:
        self.leader = leader.name
        offsets = {unit.name: (unit.tile[0] - leader.tile[0], unit.tile[1] - leader.tile[1]) for unit in party}
        self._offsets = {name: offset for name, offset in offsets.items() if math.hypot(*offset) <= _WIDEST}

    def next_places(self, view: View, leader: Unit, party: list[Unit], goal: Tile) -> Places:
        """As far along the leader's way as all can get in a round, which makes it the pace of the slowest."""
        way = (leader.tile, *safe_path(view, leader, goal))
        members = [unit for unit in party if unit.name in self._offsets]
        grounds = {unit.name: reach(view, unit, _pace(unit)).ground.index for unit in members}
        within = [tile for tile in way[: 1 + int(_pace(leader) // TILE_METRES)] if tile in grounds[leader.name]]
        here, *ahead = (self._around(view, leader, party, tile) for tile in within)
        if ahead and all(arrived(view, unit, here[unit.name]) for unit in members):
            # Nobody is catching up, so there is nobody to wait for.
            here = ahead[0]

        def kept(places: Places) -> int:
            return sum(places[name] in ground for name, ground in grounds.items())

        best = max(reversed([here, *ahead]), key=kept)
        return self._around(view, leader, party, way[-1]) | {unit.name: best[unit.name] for unit in members}

    def _around(self, view: View, leader: Unit, party: list[Unit], centre: Tile) -> Places:
        """Each has its own place if there is room for that, and else the free tile nearest to the leader's."""
        barred = movement.obstacles(view, leader) | movement.traps(view)
        ways = flood(view.grid, centre, _DETOUR * _WIDEST * TILE_METRES, barred, {}, swim=False, halt=False)
        others = {unit.tile for unit in view.units if unit.up and unit not in party}
        free = {tile: way.metres for tile, way in ways.items() if tile not in others}
        places = {}
        for name, (dx, dy) in self._offsets.items():
            tile = centre[0] + dx, centre[1] + dy
            if free.get(tile, math.inf) <= _DETOUR * math.hypot(dx, dy) * TILE_METRES:
                places[name] = tile
                del free[tile]
        for unit in party:
            if unit.name not in places:
                places[unit.name] = min(free, key=lambda tile: (free[tile], math.dist(tile, unit.tile)), default=centre)
                free.pop(places[unit.name], None)
        return places


def _pace(unit: Unit) -> float:
    return unit.identity.walk if unit.stealth.sneaking else unit.identity.run
