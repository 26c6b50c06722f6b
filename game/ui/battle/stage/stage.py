"""What stands on the map at this moment of the animation."""

import math
from collections.abc import Mapping

from pygame import Surface

from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.stage import puppets, strokes
from game.ui.battle.stage.effects import Effect
from game.ui.battle.stage.puppets import Puppet
from game.ui.board.camera import Camera, Point
from game.ui.board.props import FOOT

_OPENED = {"chest": "chest_open", "lever": "lever_pulled", "trap": "trap_sprung"}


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

    def adopt(self, view: View, newcomers_only: bool = False) -> None:
        before, self.puppets = self.puppets, {}
        for unit in view.units:
            old = before.get(unit.name)
            flipped = old.look.flipped if old else unit.tile[0] > view.grid.width / 2
            self.puppets[unit.name] = old if old and newcomers_only else puppets.puppet_of(view, unit, flipped)
        self.last_seen = [tile for name, tile in view.leads.items() if name]
        self.props, self.heard = list(view.props.values()), [unit.tile for unit in view.heard]

    def add(self, *effects: Effect) -> None:
        self.effects += [(self.seconds, effect) for effect in effects if effect.tells or not self.calm]

    def update(self, dt: float) -> None:
        self.seconds += dt
        self.effects = [(born, effect) for born, effect in self.effects if self.seconds < born + effect.seconds]

    def figure_at(self, camera: Camera, pixel: Point) -> Puppet | None:
        """A figure's head reaches into the tile above its own."""
        x, y = camera.tile_at(pixel)
        for puppet in self.puppets.values():
            if (puppet.x, puppet.y) == (x, y + 1) and puppet.look.status == "up":
                image, anchor = puppets.body_of(puppet.look, camera.tile)
                feet = camera.to_screen(*puppet.feet)
                top = feet[1] - anchor[1] + image.get_bounding_rect(128).top
                if abs(pixel[0] - feet[0]) < 0.34 * camera.tile and pixel[1] > max(top, feet[1] - 1.35 * camera.tile):
                    return puppet
        return None

    def draw(self, surface: Surface, camera: Camera, rings: Mapping[str, str]) -> None:
        area, tile, (left, top) = camera.visible().inflate(4, 6), camera.tile, camera.origin
        layers: list[tuple[bool, float, tuple[Surface, tuple[int, int]]]] = []
        standing = {(puppet.x, puppet.y) for puppet in self.puppets.values() if puppet.look.status == "up"}
        gauges: list[tuple[Surface, tuple[int, int]]] = []
        for prop in self.props:
            if area.collidepoint(prop.tile) and (name := _sprite_name(prop)):
                image, (across, down) = sprites.prop(name, 0, tile)
                x, y = camera.to_screen(prop.tile[0] + 0.5, prop.tile[1] + FOOT)
                layers.append((prop.thing.kind == "chest", prop.tile[1] - 0.1, (image, (x - across, y - down))))
        for number, puppet in enumerate(self.puppets.values()):
            if area.collidepoint(puppet.x, puppet.y):
                up = puppet.look.status == "up"
                breath = up and not self.calm and math.sin(self.seconds * 2.4 + number * 1.9) > 0
                foot_x, foot_y = puppet.feet
                feet = left + round(foot_x * tile), top + round(foot_y * tile)
                layers.append((up, puppet.y, puppets.picture(puppet, feet, tile, breath, rings.get(puppet.name, ""))))
                if up:
                    crowded = (puppet.x, puppet.y + 1) in standing
                    gauges += puppets.gauges_of(puppet, feet, tile, crowded)
        layers.sort(key=lambda layer: layer[:2])
        surface.fblits([layer[2] for layer in layers] + gauges)
        for prop in self.props:
            if (prop.locked or prop.thing.barred) and area.collidepoint(prop.tile):
                self._sign(surface, camera, prop.tile, "lock", theme.ACCENT, 0.3)
        for lead in self.last_seen:
            if area.collidepoint(lead):
                mark = strokes.inked("?", max(12, tile // 2), theme.FOE)
                surface.blit(mark, mark.get_rect(center=camera.rect_of(lead).center))
        for heard in self.heard:
            self._sign(surface, camera, heard, "eye_shut", theme.FOE, 0.6)

    def _sign(self, surface: Surface, camera: Camera, tile: Tile, glyph: str, colour: str, size: float) -> None:
        centre, mark = camera.rect_of(tile).center, sprites.glyph(glyph, max(8, round(camera.tile * size)), colour)
        strokes.glow(surface, centre, mark.width, theme.INK, soft=True)
        surface.blit(mark, mark.get_rect(center=centre))

    def draw_effects(self, surface: Surface, camera: Camera) -> None:
        for born, effect in sorted(self.effects, key=lambda entry: entry[1].tells):
            age = (self.seconds - born) / effect.seconds
            effect.paint(surface, camera, max(age, 0.5) if self.calm else age)
        if (left := self.shaking_until - self.seconds) > 0 and not self.calm:
            force = left * camera.tile * 0.35
            surface.scroll(round(force * math.sin(self.seconds * 83)), round(force * math.cos(self.seconds * 61)))
