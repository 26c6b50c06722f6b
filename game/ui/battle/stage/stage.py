"""What stands on the map at this moment of the animation."""

import math
from collections.abc import Mapping
from operator import itemgetter

from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.stage import gauges, pictures, puppets, strokes
from game.ui.battle.stage.effects import Effect
from game.ui.battle.stage.puppets import Look, Puppet
from game.ui.board.camera import Camera, Point
from game.ui.board.props import FOOT

_OPENED = {"chest": "chest_open", "lever": "lever_pulled", "trap": "trap_sprung"}
_Layer = tuple[float, gauges.Blit]  # with how far down the map it is
_DEPTH, _BLIT = itemgetter(0), itemgetter(1)
_LYING = 10_000  # rows: what lies on the ground is behind all that stands
_BREATHS, _OUT_OF_STEP = 0.38, 0.3  # in a second, and from one figure to the next


def _sprite_name(prop: Prop) -> str:
    kind = prop.thing.kind
    if kind == "item":
        return kind if prop.items or prop.silver else ""
    return (_OPENED[kind] if prop.open else kind) if kind in _OPENED else ""


class Stage:
    def __init__(self) -> None:
        self.puppets: dict[str, Puppet] = {}
        self.props: list[Prop] = []
        self.heard: list[Tile] = []
        self.last_seen: list[Tile] = []
        self.effects: list[tuple[float, Effect]] = []  # each with the time at which it began
        self.seconds = 0.0
        self.calm = False  # reduced motion
        self.shaking_until = 0.0
        self._studio = pictures.Studio()

    @property
    def lively(self) -> bool:
        """Something is under way that needs every frame."""
        return bool(self.effects) or self._studio.behind or any(puppet.action for puppet in self.puppets.values())

    def adopt(self, view: View, newcomers_only: bool = False) -> None:
        before, self.puppets = self.puppets, {}
        for unit in view.units:
            old = before.get(unit.name)
            flipped = old.look.flipped if old else unit.tile[0] > view.grid.width / 2
            self.puppets[unit.name] = old if old and newcomers_only else puppets.puppet_of(view, unit, flipped)
            if old and (old.x, old.y, old.look.status) == (*unit.tile, unit.health.status):
                self.puppets[unit.name].action = old.action
        self.last_seen = [tile for name, tile in view.leads.items() if name]
        self.props, self.heard = list(view.props.values()), [unit.tile for unit in view.heard]

    def add(self, *effects: Effect) -> None:
        if slots := {effect.slot for effect in effects if effect.slot}:
            self.effects = [entry for entry in self.effects if entry[1].slot not in slots]
        self.effects += [(self.seconds, effect) for effect in effects]

    def update(self, dt: float) -> None:
        self.seconds += dt
        self.effects = [(born, effect) for born, effect in self.effects if self.seconds < born + effect.seconds]
        for puppet in self.puppets.values():
            if puppet.action and puppet.action.tick(self.seconds) >= len(puppet.action.poses):
                puppet.action = None

    def figure_at(self, camera: Camera, pixel: Point) -> Puppet | None:
        """A figure's head reaches into the tile above its own."""
        x, y = camera.tile_at(pixel)
        for puppet in self.puppets.values():
            if (puppet.x, puppet.y) == (x, y + 1) and puppet.look.status == "up":
                feet = camera.to_screen(*puppet.feet)
                top = feet[1] - self._studio.height(puppet.name)
                if abs(pixel[0] - feet[0]) < 0.34 * camera.tile and pixel[1] > max(top, feet[1] - 1.35 * camera.tile):
                    return puppet
        return None

    def draw(self, surface: Surface, camera: Camera, rings: Mapping[str, str]) -> None:
        area, layers = camera.visible().inflate(4, 6), []
        self._paint(surface, camera, grounded=True)
        for prop in self.props:
            if area.collidepoint(prop.tile) and (name := _sprite_name(prop)):
                image, (across, down) = pictures.prop(name, camera.tile)
                x, y = camera.to_screen(prop.tile[0] + 0.5, prop.tile[1] + FOOT)
                depth = prop.tile[1] - 0.1 - _LYING * (prop.thing.kind != "chest")
                layers.append((depth, (image, (x - across, y - down))))
        figures, bars = self._figures(camera, area, rings)
        surface.fblits(map(_BLIT, sorted(layers + figures, key=_DEPTH)), BLEND_PREMULTIPLIED)
        surface.fblits(bars)
        self._draw_signs(surface, camera, area)

    def _figures(self, camera: Camera, area: Rect, rings: Mapping[str, str]) -> tuple[list[_Layer], list[gauges.Blit]]:
        tile, seconds, picture = camera.tile, self.seconds, self._studio.picture
        (left, top), (west, north), (east, south) = camera.to_screen(0.5, FOOT), area.topleft, area.bottomright
        standing = {(puppet.x, puppet.y) for puppet in self.puppets.values() if puppet.look.status == "up"}
        breath, lively = seconds * _BREATHS, not self.calm
        figures: list[_Layer] = []
        bars: list[gauges.Blit] = []
        self._studio.begin_frame(tile)
        for name, puppet in self.puppets.items():
            breath += _OUT_OF_STEP
            if not (west <= puppet.x < east and north <= puppet.y < south):
                continue
            look, depth = puppet.look, puppet.y
            x, y = left + round(puppet.x * tile), top + round(depth * tile)
            if look.status == "up":
                crowded = (puppet.x, depth + 1) in standing
                for image, (dx, dy) in gauges.placed(puppet.health, puppet.badges, look.standing, tile, crowded):
                    bars.append((image, (x + dx, y + dy)))
            else:
                depth -= _LYING
            if moving := puppet.moving(seconds):
                pose, shift = moving
                x, y, depth = x + round(shift.x * tile), y + round(shift.y * tile), depth + 0.01 + shift.x**2
            else:
                pose = puppets.resting(look)[lively and breath % 1 < 0.5]
            image, (dx, dy) = picture(name, look, pose, rings.get(name, ""), moving is not None)
            figures.append((depth, (image, (x - dx, y - dy))))
        return figures, bars

    def draw_ghost(self, surface: Surface, camera: Camera, look: Look, tile: Point) -> None:
        if ghost := self._studio.ghost(look):
            x, y = camera.to_screen(tile[0] + 0.5, tile[1] + FOOT)
            surface.blit(ghost.image, (x - ghost.anchor[0], y - ghost.anchor[1]))

    def _draw_signs(self, surface: Surface, camera: Camera, area: Rect) -> None:
        for prop in self.props:
            if (prop.locked or prop.thing.barred) and area.collidepoint(prop.tile):
                self._sign(surface, camera, prop.tile, "lock", theme.ACCENT, 0.3)
        for lead in self.last_seen:
            if area.collidepoint(lead):
                mark = strokes.inked("?", max(12, camera.tile // 2), theme.FOE)
                surface.blit(mark, mark.get_rect(center=camera.rect_of(lead).center))
        for heard in self.heard:
            self._sign(surface, camera, heard, "eye_shut", theme.FOE, 0.6)

    def _sign(self, surface: Surface, camera: Camera, tile: Tile, glyph: str, colour: str, size: float) -> None:
        centre, mark = camera.rect_of(tile).center, sprites.glyph(glyph, max(8, round(camera.tile * size)), colour)
        strokes.glow(surface, centre, mark.width, theme.INK, soft=True)
        surface.blit(mark, mark.get_rect(center=centre))

    def _paint(self, surface: Surface, camera: Camera, grounded: bool) -> None:
        for born, effect in sorted(self.effects, key=lambda entry: entry[1].tells):
            if effect.grounded == grounded:
                age = min(1, (self.seconds - born) / effect.seconds)
                effect.paint(surface, camera, max(age, 0.5) if self.calm else age)

    def draw_effects(self, surface: Surface, camera: Camera) -> None:
        self._paint(surface, camera, grounded=False)
        if (left := self.shaking_until - self.seconds) > 0 and not self.calm:
            force = left * camera.tile * 0.35
            surface.scroll(round(force * math.sin(self.seconds * 83)), round(force * math.cos(self.seconds * 61)))
