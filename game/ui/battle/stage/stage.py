"""What stands on the map at this moment of the animation."""

import math
from collections.abc import Mapping

from pygame import Rect, Surface

from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.stage import puppets, strokes
from game.ui.battle.stage.effects import Effect
from game.ui.battle.stage.puppets import Look, Puppet
from game.ui.battle.stage.tableau import Tableau
from game.ui.board.camera import Camera, Point
from game.ui.board.props import FOOT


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
        self._tableau = Tableau()
        self._studio = self._tableau.studio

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
        self._paint(surface, camera, grounded=True)
        self._tableau.arrange(camera, self.puppets.values(), self.props, rings, self.seconds, not self.calm)
        self._tableau.draw(surface, camera)
        self._draw_signs(surface, camera, camera.visible().inflate(2, 2))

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
