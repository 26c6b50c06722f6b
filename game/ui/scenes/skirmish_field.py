"""Turns any map into a skirmish: two parties on dry ground, each of which can walk to the other."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from game.battle.muster import Recruit
from game.content.level import ENEMY, PARTY, Level, Placement
from game.content.roster import Roster
from game.grid.grid import Grid
from game.grid.paths import flood
from game.grid.terrain import TILE_METRES, Tile

SIDES = (PARTY, ENEMY)
LARGEST_PARTY = 12

Parties = Mapping[str, Sequence[Recruit]]
Places = tuple[list[Tile], list[Tile]]  # in the order of SIDES

_FIELD_METRES = 70  # around one tile: more ground than any skirmish needs
_MOST_SEEDS, _ROOM_ENOUGH = 400, 1500
_PLAYED_ON = 4  # ground that the level puts someone on counts this many times: the rest may be roofs or scenery


class Field:
    """The best stretch of a map to fight on."""

    def __init__(self, level: Level) -> None:
        self.level, self.grid = level, Grid(level.layout)
        self.tiles = self._widest_ground()

    def places(self, metres: float) -> Places:
        """Up to LARGEST_PARTY tiles for each side, best first, about that long a walk apart if the map allows."""
        if len(self.tiles) < 2:
            return [], []
        mean = [sum(axis) / len(self.tiles) for axis in zip(*self.tiles, strict=True)]
        middle = min(self.tiles, key=lambda tile: (math.dist(tile, mean), tile))
        first = self._camp(middle, metres / 2, middle)
        second = self._camp(first, metres, middle)
        queues = [self._around(camp) for camp in sorted((first, second))]
        places: Places = [], []
        for _ in range(LARGEST_PARTY):
            for own, queue in zip(places, queues, strict=True):
                if free := next((tile for tile in queue if tile not in places[0] and tile not in places[1]), None):
                    own.append(free)
        return places

    def _walks(self, start: Tile, metres: float) -> dict[Tile, float]:
        """Steps on dry ground can be taken both ways, so all these tiles can reach each other."""
        ways = flood(self.grid, start, metres, (), {}, swim=False, halt=False)
        return {tile: way.metres for tile, way in ways.items() if not self.grid[tile].shut}

    def _widest_ground(self) -> frozenset[Tile]:
        layout = self.level.layout
        dry = {
            sign for sign, cell in layout.cells.items() if not (cell.terrain.blocks or cell.terrain.deep or cell.shut)
        }
        stride = 1 + self.grid.width * self.grid.height // 20_000
        signs = "".join(layout.rows)
        open_tiles = [divmod(n, self.grid.width)[::-1] for n, sign in enumerate(signs) if sign in dry]
        centre = self.grid.width / 2, self.grid.height / 2
        seeds = open_tiles[:: min(stride, 1 + len(open_tiles) // _MOST_SEEDS)]
        used = [(x, y) for x, y in (*self.level.starts, *(u.at for u in self.level.units)) if layout.rows[y][x] in dry]
        best, best_score, seen, tries = frozenset[Tile](), 0, set[Tile](), 0
        for seed in (*used, *sorted(seeds, key=lambda tile: math.dist(tile, centre))):
            if seed in seen:
                continue
            ground = frozenset(self._walks(seed, _FIELD_METRES))
            seen, tries = seen | ground, tries + 1
            if (score := len(ground) * (1 if ground.isdisjoint(used) else _PLAYED_ON)) > best_score:
                best, best_score = ground, score
            if len(best) >= _ROOM_ENOUGH or tries >= _MOST_SEEDS or len(seen) > 10 * _ROOM_ENOUGH:
                break
        return best

    def _camp(self, start: Tile, metres: float, middle: Tile) -> Tile:
        """A roomy place about that long a walk from the start, and not just round a corner from it."""

        def merit(tile: Tile) -> tuple[float, Tile]:
            x, y = tile
            room = sum((x + dx, y + dy) in self.tiles for dx in range(-2, 3) for dy in range(-2, 3))
            straight = math.dist(tile, start) * TILE_METRES
            # Windows are wide, so the parties face each other from left and right.
            return 0.6 * room - abs(walks[tile] - metres) + 0.3 * straight - 0.4 * abs(y - middle[1]), tile

        walks = self._walks(start, metres + 6)
        return max((tile for tile in walks if tile in self.tiles and tile != start), key=merit, default=start)

    def _around(self, camp: Tile) -> Iterator[Tile]:
        """In loose order where there is room, so that one Fireball does not take a whole party."""
        walks = self._walks(camp, 4 * LARGEST_PARTY * TILE_METRES)
        return iter(sorted(walks, key=lambda tile: (walks[tile] + 4 * ((sum(tile) - sum(camp)) % 2), tile)))


def lined_up(parties: Parties, places: Places) -> list[tuple[str, Recruit, Tile]]:
    """Everyone for whom there is a place, with side and tile."""
    sides = zip(SIDES, places, strict=True)
    return [(side, who, tile) for side, tiles in sides for who, tile in zip(parties[side], tiles, strict=False)]


def skirmish(level: Level, parties: Parties, places: Places) -> Level:
    """Only the ground is kept: the level's own creatures, locks, traps and story are left out."""
    lined = lined_up(parties, places)
    names = Roster("unit", [recruit.name for _, recruit, _ in lined]).names
    units = (Placement(name, side, tile, who.character) for name, (side, who, tile) in zip(names, lined, strict=True))
    return replace(
        level,
        name=f"Skirmish: {level.name}",
        description="",
        units=tuple(units),
        starts=(),
        hidden_start=False,
        alliances=(),
        things=(),
        objectives=(),
        triggers=(),
    )
