"""From a Tiled map to the ground, starts, units and objects of a level."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from game.content.definitions import Definitions
from game.content.faults import Report, printable
from game.content.ground import Ground, Mark, Scene
from game.content.level import MAX_UNITS
from game.content.table import MAX_ENTRIES, Table, Value
from game.content.tiled import shapes
from game.content.tiled.canvas import Canvas
from game.content.tiled.model import ID_MASK, Object
from game.content.tiled.senses import Sense, Senses
from game.content.tiled.tilemap import MAX_LAYER_TILES, Plane, TileMap
from game.content.units import UNIT_KEYS
from game.grid.terrain import Tile
from game.names import spoken

_MOST_NOTES = 20
_NEARBY = sorted(((dx, dy) for dy in range(-2, 3) for dx in range(-2, 3)), key=lambda step: math.hypot(*step))


class Wish(NamedTuple):
    """Something that the map puts on a tile, which may not have room for it."""

    sense: Sense
    at: Tile
    line: int


class Inference:
    """`report` is the map's own, and `legend` is the level's."""

    def __init__(
        self, path: Path, within: Path | None, legend: Value, definitions: Definitions, report: Report
    ) -> None:
        self._path, self._report = path, report
        self._map = TileMap(path, within, report)
        self._senses = Senses(legend, definitions, report)
        self._canvas = Canvas(self._map.width, self._map.height, definitions, report)
        self._wishes: list[Wish] = []
        self._found: Counter[tuple[str, str]] = Counter()
        self._work = 0
        self._placing_objects: list[int] = []
        self._placing_tiles: set[int] = set()
        self._by_id = {found.id: (plane, found) for plane in self._map.planes for found in plane.objects.values()}

    def properties(self, keys: tuple[str, ...]) -> Table:
        """Those of the whole map."""
        return self._senses.table(self._map.map, self._map.map.values, keys)

    def scene(self) -> Scene:
        for plane in self._map.planes:
            layers = [sense for layer in plane.layers if (sense := self._senses.of_layer(layer)).why]
            self._read_tiles(plane, layers)
            for number, found in plane.objects.items():
                self._read_object(plane, layers, number, found)
        self._leave_void()
        self._senses.warn_of_unused()
        ground = self._canvas.ground()
        wishes = self._settled(ground)
        self._summarise(ground)
        return Scene(
            ground,
            [wish.at for wish in wishes if wish.sense.start],
            [Mark(wish.sense.unit, wish.at) for wish in wishes if wish.sense.unit],
            [Mark(wish.sense.thing, wish.at) for wish in wishes if wish.sense.thing],
            lambda _: ("tiled",),
            str(self._path.resolve()),
            tuple(self._placing_objects),
            tuple(sorted(self._placing_tiles)),
        )

    def _read_tiles(self, plane: Plane, layers: list[Sense]) -> None:
        senses: dict[int, list[Sense]] = {}
        for gid in sorted(set(plane.gids) - {0}):
            own = self._senses.of_tile(gid & ID_MASK, self._map.sources.tile_of(gid))
            if stack := self._senses.stacked(layers, own, plane.visible):
                senses[gid] = stack
            if any(sense.places for sense in stack):
                self._placing_tiles.add(gid & ID_MASK)
        if senses:
            self._lay_tiles(plane, senses)

    def _lay_tiles(self, plane: Plane, senses: dict[int, list[Sense]]) -> None:
        for gid, count in Counter(plane.gids).items():
            self._spend(2 * count * len(senses.get(gid, ())), plane.layer.line)
            self._count(senses.get(gid, ()), count)
        width, height, (left, top) = self._map.width, self._map.height, plane.offset
        dx, dy = round(left / self._map.map.tilewidth), round(top / self._map.map.tileheight)
        for index in compress(range(width * height), map(senses.__contains__, plane.gids)):
            x, y = index % width + dx, index // width + dy
            if 0 <= x < width and 0 <= y < height:
                for sense in senses[plane.gids[index]]:
                    if sense.places:
                        self._wish(sense, (x, y), plane.layer.line)
                    elif sense.ground:
                        self._canvas.lay(sense.ground, y * width + x, y * width + x + 1)

    def _read_object(self, plane: Plane, layers: list[Sense], number: int, found: Object) -> None:
        own = self._senses.of_object(found, found.gid & ID_MASK, self._map.sources.tile_of(found.gid))
        stack = self._senses.stacked(layers, own, plane.visible)
        if not stack:
            return
        spots = shapes.outline(self._map, plane, found)
        if placing := next((sense for sense in reversed(stack) if sense.places), None):
            self._placing_objects.append(number)
            self._wish(self._with_route(placing), shapes.centre(spots), found.line)
            self._count([placing], 1)
        elif len(set(spots)) > 1:
            width = self._map.width
            rows = [y for _, y in spots]
            self._spend(2 * len(spots) * min(self._map.height, math.ceil(max(rows) - min(rows))), found.line)
            for y, start, end in shapes.covered(spots, not found.polyline, width, self._map.height):
                self._spend((40 + end - start) * len(stack), found.line)
                for sense in stack:
                    if sense.ground:
                        self._canvas.lay(sense.ground, y * width + start, y * width + end)
            self._count(stack, 1)

    def _with_route(self, sense: Sense) -> Sense:
        """A unit's `patrol` is the object whose points it walks."""
        unit = sense.unit
        if unit is None or type(number := unit.data.get("patrol")) is not int or number not in self._by_id:
            return sense
        spots = shapes.outline(self._map, *self._by_id[number])[:MAX_ENTRIES]
        route = [[math.floor(x), math.floor(y)] for x, y in dict.fromkeys(spots)]
        return sense._replace(unit=Table(unit.report, unit.address, {**unit.data, "patrol": route}, UNIT_KEYS, "unit"))

    def _spend(self, work: int, line: int) -> None:
        """A small file can ask for the whole map to be covered again and again."""
        self._work += work
        if self._work > 4 * MAX_LAYER_TILES:
            raise self._report.fatal(line, "The map's walls and terrain overlap too often to be read. Merge some.")

    def _wish(self, sense: Sense, at: Tile, line: int) -> None:
        if len(self._wishes) >= 2 * MAX_UNITS + MAX_ENTRIES:
            raise self._report.fatal(line, f"The map places too much: the limit is {MAX_UNITS} units.")
        self._wishes.append(Wish(sense, at, line))
        if sense.ground and 0 <= at[0] < self._map.width and 0 <= at[1] < self._map.height:
            index = at[1] * self._map.width + at[0]
            self._canvas.lay(sense.ground, index, index + 1)

    def _count(self, senses: Iterable[Sense], times: int) -> None:
        for sense in senses:
            self._found[sense.why, _meaning(sense)] += times

    def _leave_void(self) -> None:
        """Only where the map is mostly painted: some maps draw nothing but their walls."""
        planes = self._map.planes
        if any(plane.layer.image for plane in planes):
            return
        layers = [plane.gids for plane in planes if plane.gids]
        bare = [index for index, gid in enumerate(min(layers, key=lambda gids: gids.count(0), default=())) if not gid]
        if 2 * len(bare) < self._map.width * self._map.height:
            for gids in layers:
                bare = [index for index in bare if not gids[index]]
            if count := self._canvas.leave_void(bare):
                self._found["nothing painted", "void"] = count

    def _settled(self, ground: Ground) -> list[Wish]:
        """The wishes in reading order, each unit and start on a free tile of its own."""
        settled: list[Wish] = []
        taken = {wish.at for wish in self._wishes if wish.sense.thing and "door" in _meaning(wish.sense)}
        for sense, (x, y), line in self._wishes:
            if sense.thing:
                free = [(x, y)] if 0 <= x < ground.size[0] and 0 <= y < ground.size[1] else []
            else:
                around = ((x + dx, y + dy) for dx, dy in _NEARBY)
                free = [tile for tile in around if tile not in taken and not ground.obstacle(tile)]
                taken.update(free[:1])
            if not free or free[0] != (x, y):
                outcome = f"stands at {list(free[0])} instead" if free else "is left out"
                self._report.warn(line, f"The {sense.why} has no room at [{x}, {y}], and {outcome}. Move it in Tiled.")
            settled += [Wish(sense, at, line) for at in free[:1]]
        if sum(wish.sense.start for wish in settled) > MAX_UNITS:
            raise self._report.fatal(1, f"The map has more than {MAX_UNITS} starts, the limit.")
        return sorted(settled, key=lambda wish: wish.at[::-1])

    def _summarise(self, ground: Ground) -> None:
        notes = [f"inferred from {why}: {meaning} ({count})" for (why, meaning), count in self._found.items()]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more"]
        self._report.notes.extend(map(printable, notes))
        if not any(cell.terrain.blocks and cell.terrain.name != "void" for cell in ground.layout().cells.values()):
            cure = 'Name a layer "walls", give tiles the property "collides", or map them in a level\'s [legend].'
            self._report.warn(self._map.map.line, f"No wall was found, so every tile can be walked on. {cure}")


def _meaning(sense: Sense) -> str:
    if placed := sense.unit or sense.thing:
        return spoken(str(placed["kind"].raw or "unit")).lower()
    if sense.start or not sense.ground:
        return "start" if sense.start else "nothing"
    return str(sense.ground["terrain"].raw or ", ".join(sense.ground.data))[:80]
