"""Where each of a marching party is to stand at the end of a round."""

import math
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from game.ai.reach import reach
from game.ai.travel import arrived, safe_path
from game.battle import movement
from game.battle.components import Unit
from game.battle.view import View
from game.grid.paths import Way, flood
from game.grid.terrain import TILE_METRES, Tile

_WIDEST = 6  # tiles from the leader; whoever is further off makes their own way, and holds nobody up
_DETOUR = 2  # a place is given up if the walk to it from the leader is more than this many times the straight line
_SLACK = 4  # metres that anyone may trail; waiting for each exact place would make a wood or a street a chore

Places = dict[str, Tile]


class _Halt(NamedTuple):
    """The party's places around one tile, and the ways from that tile."""

    places: Places
    ways: dict[Tile, Way]

    def is_near(self, name: str, tiles: Iterable[Tile]) -> bool:
        """Whether on one of these tiles it would be about as near to the leader as in its place."""
        own = self.ways[self.places[name]].metres
        return any(tile in self.ways and self.ways[tile].metres <= own + _SLACK for tile in tiles)


class Formation:
    """The party as it stands around its leader. It closes up where there is no room for that, and opens out again."""

    def __init__(self, leader: Unit, party: list[Unit]) -> None:
        self.leader = leader.name
        offsets = {unit.name: (unit.tile[0] - leader.tile[0], unit.tile[1] - leader.tile[1]) for unit in party}
        self._offsets = {name: offset for name, offset in offsets.items() if math.hypot(*offset) <= _WIDEST}

    def next_places(self, view: View, leader: Unit, party: list[Unit], goal: Tile) -> Places:
        """At the pace of the slowest, and as far along the leader's way as leaves nobody behind."""
        way = (leader.tile, *safe_path(view, leader, goal))
        members = [unit for unit in party if unit.name in self._offsets]
        grounds = {unit.name: reach(view, unit, _pace(unit)).ground.index for unit in members}
        stride = reach(view, leader, min(map(_pace, members))).ground.index
        here, *ahead = (self._around(view, leader, party, tile) for tile in takewhile(stride.__contains__, way))
        # Only someone who is catching up is worth waiting for.
        waiting = not (ahead and all(arrived(view, unit, here.places[unit.name]) for unit in members))
        halts = [here] * waiting + ahead
        best = max(reversed(halts), key=lambda halt: sum(halt.is_near(name, grounds[name]) for name in grounds))
        # A stride up to a third shorter is worth it, if that lets everyone take their exact place.
        count = halts.index(best) + 1
        shorter = halts[:count][::-1][: 1 + (count - waiting) // 3]
        best = next((halt for halt in shorter if all(halt.places[name] in grounds[name] for name in grounds)), best)
        last = self._around(view, leader, party, way[-1])
        return last.places | {unit.name: best.places[unit.name] for unit in members}

    def _around(self, view: View, leader: Unit, party: list[Unit], centre: Tile) -> _Halt:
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
        return _Halt(places, ways)


def _pace(unit: Unit) -> float:
    return unit.identity.walk if unit.stealth.sneaking else unit.identity.run
