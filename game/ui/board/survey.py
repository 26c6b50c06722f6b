"""What a painter needs to know about a stretch of the map, as arrays of [y, x]."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.grid.grid import SIDES, STEP_METRES, Grid
from game.grid.terrain import CURRENTS, Cell, Tile
from game.ui.board.looks import GROUNDS, SOILS, WALLS, WATERS, Look, map_colour, painted_as

Mask = NDArray[np.bool_]
Values = NDArray[np.float32]

NORTH, WEST, EAST, SOUTH = SIDES
TURNS = {SOUTH: 0, EAST: 1, NORTH: 2, WEST: 3}  # pieces are drawn facing south, and turned by so many quarters
DEPTH = 4  # distances into rock and into the surround are counted this far
_BLOCK = 16  # a survey serves every chunk that starts in the same block of tiles
_MARGIN = 4 + 2 * DEPTH
_CHASM_METRES = np.float32(9)
_REMEMBERED_SURVEYS = 16
_UNKNOWN = len(GROUNDS)
_WATER_VOTE = 0.3  # a boulder stands in a river only if it is well out from the bank


def chance(x: int, y: int, salt: int = 0) -> int:
    """Sixteen bits that depend only on the place, so that every chunk agrees on them. Works on arrays too."""
    n = (x * 374761393 + y * 668265263 + salt * 1442695041) & 0x7FFFFFFF
    n = ((n ^ (n >> 13)) * 1274126177) & 0x7FFFFFFF
    return (n ^ (n >> 16)) & 0xFFFF


def grown(mask: Mask) -> Mask:
    """The mask and the eight neighbours of each of its tiles."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    tall = wide.copy()
    tall[1:] |= wide[:-1]
    tall[:-1] |= wide[1:]
    return tall


def beside(array: NDArray[Any], side: Tile) -> NDArray[Any]:
    """For each tile, the value of its neighbour on that side. The rim of the result is meaningless."""
    flat, shift = array.ravel(), side[1] * array.shape[1] + side[0]
    return np.concatenate((flat[shift:], flat[:shift])).reshape(array.shape)


def distance_from(mask: Mask) -> NDArray[np.int8]:
    """Steps to the nearest tile of the mask, up to DEPTH."""
    steps = np.zeros(mask.shape, np.int8)
    for _ in range(DEPTH):
        steps += ~mask
        mask = grown(mask)
    return steps


def window(array: NDArray[Any], area: Rect) -> NDArray[Any]:
    """Part of a map-sized array, with the edge repeated beyond it."""
    rows = array.take(np.arange(area.top, area.bottom), axis=0, mode="clip")
    return rows.take(np.arange(area.left, area.right), axis=1, mode="clip")


class Land:
    """A grid in a theme, with a table for each thing that is asked of its cells."""

    def __init__(self, grid: Grid, look: Look) -> None:
        self.grid, self.look = grid, look
        self.names = [painted_as(cell) for cell in grid.palette]
        grounds = (look.ground if name == "ground" else name for name in self.names)
        self.grounds = np.array([GROUNDS.index(name) if name in GROUNDS else _UNKNOWN for name in grounds])
        self.heights = np.array([cell.height for cell in grid.palette], np.float32)
        self.blocks = np.array([cell.terrain.blocks for cell in grid.palette])
        self.currents = np.array([CURRENTS.index(cell.current) for cell in grid.palette], np.float32)
        self.lights = np.array([cell.terrain.light for cell in grid.palette], np.float32)
        self._surveys: deque[Survey] = deque(maxlen=_REMEMBERED_SURVEYS)

    @cached_property
    def gains(self) -> Values:
        """Higher ground is lighter, counting from the height nearest to zero."""
        usual = self.heights[np.abs(self.heights).argmin()]
        scale = max(5.0, float(np.ptp(self.heights)) / 1.6)
        gains: Values = 1 + 0.3 * np.tanh((self.heights - usual) / scale)
        gains[self.are(("rock_face", "cave_mouth"))] = 1.1  # upright, so it gets no more light for being tall
        return gains

    @cached_property
    def colours(self) -> NDArray[np.uint8]:
        colours = np.array([map_colour(cell, self.look) for cell in self.grid.palette]) * self.gains[:, None]
        return np.asarray(colours.clip(0, 255), np.uint8)

    @cached_property
    def walls(self) -> Mask:
        """Over the whole map."""
        return self.are(WALLS).take(self.grid.codes)

    def are(self, names: tuple[str, ...]) -> Mask:
        """Which cells of the palette are painted as any of these terrains."""
        return np.array([name in names for name in self.names])

    def survey(self, area: Rect) -> "Survey":
        """A survey that covers these tiles and all that can affect their looks."""
        needed = area.inflate(2 * _MARGIN, 2 * _MARGIN)
        found = next((survey for survey in self._surveys if survey.area.contains(needed)), None)
        if found is None:
            left, top = (side - side % _BLOCK for side in area.topleft)
            found = Survey(
                self, Rect(left, top, _BLOCK + area.w + 1, _BLOCK + area.h + 1).inflate(2 * _MARGIN, 2 * _MARGIN)
            )
            self._surveys.appendleft(found)
        return found


class Survey:
    """Beyond the map's edge its rivers, roads and heights run on, and all else gives way to the wilds."""

    def __init__(self, land: Land, area: Rect) -> None:
        self.land, self.area, self.look = land, area, land.look
        self.codes = window(land.grid.codes, area)
        self.ys, self.xs = np.ogrid[area.top : area.bottom, area.left : area.right]
        self._named: dict[tuple[str, ...], Mask] = {}
        self.on_map = (self.xs >= 0) & (self.xs < land.grid.width) & (self.ys >= 0) & (self.ys < land.grid.height)
        self.void = land.are(("void",))[self.codes]
        self.inside: Mask = self.on_map & ~self.void
        self.heights: Values = land.heights[self.codes]
        self.open: Mask = self.inside & ~land.blocks[self.codes]
        self.faces = self._faces()
        self.ground, self.soil = self._grounds()
        self.wet: Mask = self.soil >= SOILS.index(WATERS[0])

    def named(self, *names: str) -> Mask:
        if names not in self._named:
            self._named[names] = self.land.are(names)[self.codes] & self.on_map
        return self._named[names]

    def index(self, x: int, y: int) -> tuple[int, int]:
        """Where a tile is in the arrays."""
        return y - self.area.top, x - self.area.left

    def cell(self, x: int, y: int) -> Cell:
        cell: Cell = self.land.grid.palette[self.codes[self.index(x, y)]]
        return cell

    def run(self, mask: Mask, x: int, y: int, side: Tile) -> int:
        """How many tiles of the mask follow this one towards a side, up to DEPTH."""
        steps = range(1, DEPTH + 1)
        return next((n - 1 for n in steps if not mask[self.index(x + side[0] * n, y + side[1] * n)]), DEPTH)

    def cut(self, array: NDArray[Any], area: Rect) -> NDArray[Any]:
        top, left = self.index(area.left, area.top)
        return array[top : top + area.h, left : left + area.w]

    def tiles(self, mask: Mask, area: Rect) -> Iterator[Tile]:
        """The tiles of the area that are in the mask, in reading order."""
        ys, xs = self.cut(mask, area).nonzero()
        if not ys.size:
            return iter(())
        return zip((xs + area.left).tolist(), (ys + area.top).tolist(), strict=True)

    @cached_property
    def luck(self) -> Values:
        """For each tile, its own number from 0 to 1."""
        return np.asarray(chance(self.xs, self.ys) / 65536, np.float32)  # type: ignore[arg-type]

    @cached_property
    def meadow(self) -> Mask:
        """Plain ground that is green."""
        green: Mask = (self.ground == GROUNDS.index("grass")) | (self.ground == GROUNDS.index("sedge"))
        return green & self.named("ground", "grass", "sedge")

    @cached_property
    def chasm(self) -> Mask:
        """The void that a bridge crosses or, in a cave, that can be looked into from the floor."""
        void: Mask = self.void & self.on_map
        if not void.any():
            return void
        reached = self.open if self.look.wilds == "stone" else self.named("bridge")
        for _ in range(DEPTH):
            reached = grown(reached) & void
        return np.asarray(reached)

    @cached_property
    def walls(self) -> Mask:
        """Rock at the map's edge runs on beyond it, and a cave has rock all round."""
        if self.look.wilds == "stone":
            return (self.named(*WALLS) & ~self.faces) | (~self.inside & ~self.wet & ~self.chasm)
        walls: Mask = self.land.are(WALLS)[self.codes] if self.look.wall == "rock" else self.named(*WALLS)
        return walls & ~self.faces

    @cached_property
    def drops(self) -> dict[Tile, Values]:
        """For each side, how many metres lower the neighbour is. Empty on level land. Walls and woods have none."""
        if self.land.grid.flat and not self.chasm.any():
            return {}
        footing = ~self.walls & ~self.void
        return {
            side: (footing & ~self.faces)
            * np.where(
                beside(self.chasm, side),
                _CHASM_METRES,
                (self.heights - beside(self.heights, side)) * beside(footing, side),
            )
            for side in SIDES
        }

    def drop(self, x: int, y: int, side: Tile) -> float:
        return float(self.drops[side][self.index(x, y)]) if self.drops else 0

    @cached_property
    def spans_east(self) -> Mask:
        """Whether a bridge on each tile would run east and west: it has its sides to the gap that it crosses."""
        bridges = self.named("bridge")
        dry = ~self.on_map | ~(self.void | self.wet)
        votes = np.zeros(bridges.shape, np.float32)
        for side in SIDES:
            gap = ~beside(dry, side) | (self.heights - beside(self.heights, side) > STEP_METRES)
            # On dry land, the long sides decide.
            votes += bridges * ~beside(bridges, side) * (gap + np.float32(0.1)) * (1 if side[1] else -1)
        for axis in (0, 1):
            votes = sum((np.roll(votes, n, axis) * (DEPTH - abs(n)) for n in range(1 - DEPTH, DEPTH)), 0 * votes)
        return votes >= -1e-3

    @cached_property
    def remoteness(self) -> NDArray[np.int8]:
        """How far each tile is out in the surround."""
        return distance_from(self.inside)

    @cached_property
    def clearance(self) -> NDArray[np.int8]:
        """How far each tile is from the surround."""
        return distance_from(~self.inside)

    @cached_property
    def thickness(self) -> NDArray[np.int8]:
        """How far each tile is into a wall."""
        return distance_from(~self.walls)

    def _faces(self) -> Mask:
        """The tiles of rock face, and the cave mouths that are set into it."""
        faces: Mask = self.land.are(("rock_face",))[self.codes]
        if self.look.wilds == "stone":
            faces &= self.on_map
        return faces | (self.named("cave_mouth") & grown(faces)) if faces.any() else faces

    def _grounds(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """What each tile shows underfoot, and the soil below that, as indices into GROUNDS."""
        own = self.land.grounds[self.codes]
        usual, wilds, first_water = (GROUNDS.index(name) for name in (self.look.ground, self.look.wilds, WATERS[0]))
        for _ in range(DEPTH if self.faces.any() else 0):  # water pours down a face
            above = beside(own, NORTH)
            own = np.where(self.faces & (above >= first_water) & (above < len(SOILS)), above, own)
        ground = _inherited(own, usual)
        wet = (ground >= first_water) & (ground < len(SOILS))
        ground[wet & (own == _UNKNOWN) & (self.open | self.faces)] = usual
        runs_on = (own == GROUNDS.index("dirt")) | ((own >= first_water) & (own < len(SOILS)))
        ground[~self.inside & ~runs_on] = wilds
        unseen = (ground >= len(SOILS)) | self.named("bridge")
        soil = _inherited(np.where(unseen, _UNKNOWN, ground), usual)
        waters = np.where((own >= first_water) & (own < len(SOILS)), own, _UNKNOWN)
        if (bridges := self.named("bridge")).any():
            flowing = _inherited(waters, _UNKNOWN)
            soil = np.where(bridges & (flowing != _UNKNOWN), flowing, soil)
        return ground, soil


def _inherited(own: NDArray[np.intp], otherwise: int) -> NDArray[np.intp]:
    """Gives each tile with no ground of its own the commonest among its neighbours."""
    ground = own.copy()
    kinds = np.flatnonzero(np.bincount(own.ravel(), minlength=_UNKNOWN)[:_UNKNOWN])
    weights = np.array([_WATER_VOTE if GROUNDS[kind] in WATERS else 1 for kind in kinds], np.float32)[:, None, None]
    for _ in range(2):
        unknown = ground[1:-1, 1:-1] == _UNKNOWN
        if not (kinds.size and unknown.any()):
            break
        votes = (ground == kinds[:, None, None]) * weights
        votes = votes[:, :-2] + 2 * votes[:, 1:-1] + votes[:, 2:]
        votes = votes[:, :, :-2] + 2 * votes[:, :, 1:-1] + votes[:, :, 2:]
        np.copyto(ground[1:-1, 1:-1], kinds[votes.argmax(axis=0)], where=unknown & votes.any(axis=0))
    ground[ground == _UNKNOWN] = otherwise
    return ground
