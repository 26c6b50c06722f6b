"""The map as the editor shows it: the landscape, all that stands on it, and what is being done to it."""

from itertools import product

import pygame
from pygame import Rect, Surface

from game.content.editing import pieces, shapes
from game.content.editing.draft import Draft, Sort, Subject
from game.content.editing.painting import Coat
from game.content.editing.shapes import Run
from game.content.kinds import HEROES
from game.content.level import Area, Level
from game.grid.terrain import Tile
from game.ui import theme
from game.ui.art import sprites
from game.ui.art.sprites import Sprite
from game.ui.board.camera import Camera
from game.ui.board.landscape import Landscape
from game.ui.board.minimap import Minimap
from game.ui.board.props import FOOT
from game.ui.editor import pictures
from game.ui.editor.bands import draw_bands
from game.ui.editor.desk import Desk
from game.ui.editor.hand import Hand
from game.ui.editor.marks import Marks

_GHOST = 150
_SMALLEST_NUMBERED = 32  # on smaller tiles, heights are not written out


def _looks(level: Level) -> object:
    return level.theme, level.dark, level.pictures, level.tiled, level.own_tiles, level.tiled and level.layout


class View:
    def __init__(self, desk: Desk, hand: Hand) -> None:
        self._desk, self._hand = desk, hand
        self._level = desk.draft.level
        self.camera = Camera(desk.draft.size, (0, 0, 1, 1))
        self._landscape, self.minimap = Landscape(self._level), Minimap(self._level)
        self.busy = False

    def ground(self, surface: Surface) -> None:
        draft = self._desk.draft
        if _looks(draft.level) != _looks(self._level):
            self._landscape, self.minimap = Landscape(draft.level), Minimap(draft.level)
        self._level = draft.level
        self._landscape.set_grid(draft.grid)
        self.minimap.set_grid(draft.grid)
        lamps = ((unit.at, item.light) for unit in draft.level.units for item in unit.character.gear if item.light)
        self._landscape.set_lights(lamp for lamp in lamps if lamp[0] in draft.grid)
        self.busy = self._landscape.draw(surface, self.camera, 0)
        if not self.busy:
            self._hand.drying.clear()

    def over_ground(self, marks: Marks, pointed: Tile | None) -> None:
        desk, draft = self._desk, self._desk.draft
        for runs, coat in (*self._hand.drying, (self._hand.wet, desk.coat)):
            self._stroke(marks, runs, coat)
        marks.frame((0, 0, draft.size[0] - 1, draft.size[1] - 1), theme.BORDER)
        if desk.mode == "sight" and desk.eye:
            draw_bands(marks, draft.grid, desk.eye)
        elif desk.mode == "heights":
            self._heights(marks)
        elif desk.mode == "level" and any(desk.margins):
            left, top, right, bottom = desk.margins
            marks.frame((-left, -top, draft.size[0] - 1 + right, draft.size[1] - 1 + bottom), theme.ACTIVE, "20")
        self._mission(marks)
        for subject, unit in zip(draft.subjects("unit"), draft.level.units, strict=True):
            if unit.patrol and desk.mode in ("pieces", "mission"):
                chosen = subject == desk.selected
                marks.route(unit.patrol, theme.ACTIVE if chosen else theme.FOE_RIM, chosen)
        self._cursor(marks, pointed)
        self._pieces(marks)
        self._ghost(marks, pointed)
        self._findings(marks)

    def _stroke(self, marks: Marks, runs: list[Run], coat: Coat) -> None:
        """Shown as the palette's picture, until the landscape has painted it properly."""
        camera, view, draft = self.camera, self.camera.visible(), self._desk.draft
        inside = (run for run in runs if view.top <= run[0] < view.bottom)
        tiles = {(x, y) for y, start, stop in inside for x in range(max(start, view.left), min(stop, view.right))}
        if not tiles:
            return
        if coat.terrain:
            image = pictures.terrain(draft, coat.terrain.name if coat.current == "calm" else coat.current, camera.tile)
        else:
            image = Surface((camera.tile, camera.tile), pygame.SRCALPHA)
            image.fill(theme.ACTIVE + "70")
        (left, top), side = camera.origin, camera.tile
        marks.surface.fblits([(image, (left + x * side, top + y * side)) for x, y in tiles])

    def _heights(self, marks: Marks) -> None:
        view, grid = self.camera.visible(), self._desk.draft.grid
        if self.camera.tile >= _SMALLEST_NUMBERED * marks.scale:
            for tile in product(range(view.left, view.right), range(view.top, view.bottom)):
                if height := grid[tile].height:
                    marks.tag(f"{height:g}", theme.ACTIVE, center=self.camera.rect_of(tile).center)

    def _mission(self, marks: Marks) -> None:
        desk, draft = self._desk, self._desk.draft
        if desk.mode != "mission":
            return
        for subject in (*draft.subjects("objective"), *draft.subjects("trigger")):
            address, name = draft.address(subject) or (), f"{subject.sort.capitalize()} {subject.number + 1}"
            areas = [(draft.area_at(*address, "area"), name)]
            changes = enumerate(draft.source.each(*address, "change"), 1)
            areas += [(draft.area_at(*change, "area"), f"{name}: change {n}") for n, change in changes]
            colour = theme.GOOD if subject.sort == "objective" else theme.MAGIC
            for area, label in areas:
                if area:
                    marks.caption(marks.frame(area, colour, "60" if subject == desk.selected else "24"), label, colour)

    def _cursor(self, marks: Marks, pointed: Tile | None) -> None:
        desk, anchor = self._desk, self._hand.anchor
        if desk.selected and (tile := desk.draft.tile_of(desk.selected)):
            marks.frame((*tile, *tile), theme.ACTIVE, "50")
        if desk.mode == "sight" and desk.eye:
            marks.frame((*desk.eye, *desk.eye), theme.FOCUS, "60")
            self._glyph(marks, "eye", theme.FOCUS, desk.eye)
        if pointed is None:
            return
        area: Area = (*pointed, *pointed)
        if anchor and self._hand.takes_two and (desk.errand or desk.tool != "line"):
            area = shapes.between(anchor, desk.on_map(pointed))
            size = f"{area[2] - area[0] + 1} × {area[3] - area[1] + 1}"
            marks.tag(size, midtop=marks.rect_of(area).midbottom)
        elif desk.painting and desk.tool in ("brush", "line"):
            (top, left, stop), *_ = shapes.brushed([pointed], desk.brush)
            area = (left, top, stop - 1, top + desk.brush - 1)
        marks.frame(area, theme.FOCUS, "28")

    def _pieces(self, marks: Marks) -> None:
        desk, draft = self._desk, self._desk.draft
        near = self.camera.visible().inflate(4, 4)
        sorts: tuple[Sort, ...] = ("start", "object", "unit")
        placed = ((subject, draft.tile_of(subject)) for sort in sorts for subject in draft.subjects(sort))
        shown = [(subject, at) for subject, at in placed if at and near.collidepoint(at)]
        for subject, at in sorted(shown, key=lambda piece: piece[1][1]):
            faint = subject.sort == "unit" and draft.level.units[subject.number].reserve
            self._stand(marks, self._sprites(draft, subject), at, faint)
            if badge := _badge(draft, subject):
                self._glyph(marks, badge, theme.ACTIVE, at, corner=True)
        if desk.selected and desk.selected.sort == "unit" and (tile := draft.tile_of(desk.selected)):
            name = draft.level.units[desk.selected.number].name
            marks.tag(name, theme.ACTIVE, midtop=self.camera.rect_of(tile).midbottom)

    def _ghost(self, marks: Marks, pointed: Tile | None) -> None:
        desk, draft, carried = self._desk, self._desk.draft, self._hand.carried
        if pointed is None or pointed not in draft.grid or draft.pieces_at(pointed):
            return
        if desk.errand and desk.errand.shape == "tile":
            carried = desk.selected
        if carried:
            self._stand(marks, self._sprites(draft, carried), pointed, faint=True)
        elif desk.mode == "pieces" and not desk.selected:
            sort, kind = desk.stamp
            if pieces.objection(draft, sort, kind, pointed):
                self._glyph(marks, "cross", theme.BAD, pointed)
            elif sort != "unit":
                self._stand(marks, self._plain(kind), pointed, faint=True)
            elif kind in draft.definitions.kinds:
                side = "friend" if kind in HEROES else "foe"
                self._stand(marks, self._figure(draft, draft.definitions.kinds[kind].figure, side), pointed, True)

    def _findings(self, marks: Marks) -> None:
        checker = self._desk.checker
        for faults, colour in ((checker.warnings, theme.WARNING), (checker.errors, theme.BAD)):
            for at in {fault.at for fault in faults if fault.at}:
                marks.frame((*at, *at), colour)
                self._glyph(marks, "warning", colour, at, corner=True)

    def _sprites(self, draft: Draft, subject: Subject) -> list[Sprite]:
        if subject.sort != "unit":
            return self._plain("start" if subject.sort == "start" else draft.level.things[subject.number].kind)
        unit = draft.level.units[subject.number]
        return self._figure(draft, unit.character.figure, draft.level.standing(unit.side))

    def _figure(self, draft: Draft, name: str, side: str) -> list[Sprite]:
        return sprites.on_its_base(name, draft.definitions.pictures.get(name), side, self.camera.tile)

    def _plain(self, kind: str) -> list[Sprite]:
        tile = self.camera.tile
        if kind == "start":
            return sprites.start(tile)
        return [] if kind in ("door", "secret_door") else [sprites.prop(kind, 0, tile)]

    def _stand(self, marks: Marks, layers: list[Sprite], at: Tile, faint: bool) -> None:
        left, top = self.camera.to_screen(at[0] + 0.5, at[1] + FOOT)
        for image, (x, y) in layers:
            if faint:
                image = image.copy()
                image.set_alpha(_GHOST)
            marks.surface.blit(image, (left - x, top - y))

    def _glyph(self, marks: Marks, name: str, colour: str, at: Tile, corner: bool = False) -> None:
        rect, side = self.camera.rect_of(at), max(10, self.camera.tile * 3 // 10)
        place = Rect(0, 0, side, side).move_to(center=(rect.right - side // 2, rect.top) if corner else rect.center)
        pygame.draw.aacircle(marks.surface, theme.INK, place.center, side * 0.72)
        marks.surface.blit(sprites.glyph(name, side, colour), place)


def _badge(draft: Draft, subject: Subject) -> str:
    if subject.sort == "object":
        thing = draft.level.things[subject.number]
        locked = thing.lock or thing.force or thing.key or thing.barred
        return "eye_shut" if thing.find else "lock" if locked else "diamond" if thing.kind == "door" else ""
    if subject.sort == "unit":
        unit = draft.level.units[subject.number]
        states = ((unit.reserve, "pause"), (unit.bound, "lock"), (unit.hidden, "eye_shut"), (not unit.alert, "sleep"))
        return next((glyph for holds, glyph in states if holds), "")
    return ""
