"""Marks on the map: where one can go, the path, the line of fire, the blast, range rings, the ruler and threats."""

import math
from collections.abc import Mapping

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.battle import commands as c
from game.battle.components import Unit
from game.battle.movement import path_metres
from game.battle.objectives import leads_there, wording
from game.battle.view import View
from game.battle.words import percent
from game.grid import sight
from game.grid.grid import EPSILON
from game.grid.terrain import TILE_METRES, Tile
from game.rules.odds import odds
from game.rules.sheet import Weapon
from game.rules.spells import SPELLS
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.aiming import Aim, Proposal
from game.ui.battle.stage import effects, strokes
from game.ui.battle.stage.stage import Stage
from game.ui.board.camera import Camera, Point

_BAND_COLOURS = (theme.GOOD, theme.WARNING, theme.BAD)


class Marks:
    """For one frame. Labels are held back until `finish`, so that they lie above the figures."""

    def __init__(self, surface: Surface, camera: Camera, view: View, scale: float) -> None:
        self.surface, self.camera, self.view, self.scale = surface, camera, view, scale
        self.weight = max(2, round(camera.tile / 28))
        self.room = camera.clear  # which labels keep within
        self._labels: list[tuple[Point, str, str, bool]] = []
        self._spared: list[Rect] = []  # which labels keep off
        self._numbers: list[tuple[Surface, Rect]] = []

    def centre(self, tile: Point, down: float = 0) -> tuple[int, int]:
        return self.camera.to_screen(tile[0] + 0.5, tile[1] + 0.5 + down)

    def label(self, at: Point, words: str, colour: str = theme.ACCENT, warning: bool = False) -> None:
        self._labels.append((at, words, colour, warning))

    def finish(self) -> None:
        self.surface.fblits(self._numbers)
        labels = strokes.Labels(self.surface, self.scale, self.room, self._spared)
        for label in self._labels:
            labels.add(*label)

    def goals(self) -> None:
        visible = self.camera.visible().inflate(2, 2)
        for objective, progress in zip(self.view.level.objectives, self.view.progress, strict=True):
            if objective.area and progress == "open" and leads_there(self.view, objective):
                left, top, right, bottom = objective.area
                part = visible.clip(left, top, right - left + 1, bottom - top + 1)
                tiles = [(x, y) for x in range(part.left, part.right) for y in range(part.top, part.bottom)]
                if tiles:
                    strokes.wash(self.surface, self.camera, tiles, "#8fe0b014")
                    strokes.outline(self.surface, self.camera, tiles, "#8fe0b048", self.weight * 4)
                    strokes.outline(self.surface, self.camera, tiles, "#c8ffe0", max(1, self.weight // 2))
                    pixels = self.camera.rect_of(tiles[0]).union(self.camera.rect_of(tiles[-1]))
                    self.label((pixels.clip(self.room) or pixels).midbottom, wording(objective), theme.GOOD)

    def movement(self, aim: Aim, running: bool) -> None:
        """A blue edge as far as the action is kept, and a yellow one as far as a run goes."""
        run = round(aim.unit.identity.run / TILE_METRES) + 1
        if not self.camera.visible().inflate(2 * run, 2 * run).collidepoint(aim.unit.tile):
            return
        near = aim.walkable or (aim.reachable if aim.unit.turn.acted else frozenset())
        if running and near != aim.reachable:
            strokes.outline(self.surface, self.camera, aim.reachable, "#ffe9a0a8", self.weight)
        strokes.wash(self.surface, self.camera, near, "#8fd0ff1c")
        if aim.watched:
            strokes.wash(self.surface, self.camera, aim.watched, "#ff7a2e38")
            eye = sprites.glyph("eye", max(8, self.camera.tile // 4), theme.FOE_RIM)
            self.surface.fblits([(eye, self.camera.to_screen(x + 0.08, y + 0.06)) for x, y in aim.watched])
        strokes.outline(self.surface, self.camera, near, "#4db5ff48", self.weight * 3)
        strokes.outline(self.surface, self.camera, near, theme.MOVEMENT, self.weight)

    def threats(self, threat: Mapping[Tile, float]) -> None:
        visible, side = self.camera.visible(), self.camera.tile
        px = min(max(round(13 * self.scale), side // 4), side * 2 // 5)
        numbered = side >= 32 and not any(unit.kit.secret for unit in self.view.units)
        for tile, harm in threat.items():
            if harm >= 0.05 and visible.collidepoint(tile):
                strokes.wash(self.surface, self.camera, [tile], f"#d8281e{min(140, 30 + 16 * round(harm)):02x}")
                if numbered:
                    number, corner = strokes.inked(f"{harm:.1f}", px, "#ffd8c8"), self.camera.rect_of(tile).topright
                    self._numbers.append((number, number.get_rect(topright=corner).move(-2, 0)))

    def cursor(self, tile: Tile, colour: str = "#ffffffc0") -> None:
        strokes.outline(self.surface, self.camera, [tile], colour, self.weight)

    def ring(self, tile: Tile, metres: float, colour: str, words: str) -> None:
        centre, radius = Vector2(self.centre(tile)), metres / TILE_METRES * self.camera.tile
        count = 2 * max(24, round(radius / self.camera.tile * 9))
        points = [centre + Vector2(radius, 0).rotate(360 * n / count) for n in range(count + 1)]
        strokes.dashes(self.surface, colour, points, self.weight + 0.5)
        clear = self.camera.clear
        clear = clear.inflate(-140 * self.scale, -min(240 * self.scale, clear.h * 0.45))
        inside = [point for point in points if clear.collidepoint(point)]
        if inside:
            x, y = max(inside, key=lambda point: point.y - abs(point.x - clear.centerx) / 8)
            self.label((x, y), words, colour)

    def bands(self, unit: Unit, weapon: Weapon, tile: Tile) -> None:
        fighter = self.view.fighter(unit)
        for band, colour in zip(weapon.bands, _BAND_COLOURS, strict=False):
            words = f"{band.metres:g} m"
            if band.dr:
                chance = odds(self.view.rules.shoot(fighter, fighter, weapon, band.metres, ())).chance
                words += f" · DR {band.dr} · {percent(chance) if chance else 'cannot be reached'}"
            self.ring(tile, band.metres, colour, words)

    def ruler(self, start: Tile, end: Tile) -> None:
        a, b = Vector2(self.centre(start)), Vector2(self.centre(end))
        if a == b:
            return
        strokes.line(self.surface, theme.BLAST_EDGE, ((a.x, a.y), (b.x, b.y)), self.weight)
        way = (b - a).normalize()
        tick = way.rotate(90) * self.camera.tile * 0.08
        for step in range(int(math.dist(start, end)) + 1):
            middle = a + way * step * self.camera.tile
            pygame.draw.line(self.surface, theme.BLAST_EDGE, middle - tick, middle + tick, self.weight)
        seen = "" if sight.sees(self.view.grid, start, end) else " · out of sight"
        x, y = (a + b) / 2
        self.label((x, y + 0.42 * self.camera.tile), f"{self.view.grid.metres(start, end):.1f} m{seen}")

    def under(self, proposal: Proposal, unit: Unit, blast: float) -> None:
        """The part of a proposal that lies on the ground."""
        if blast and not self.view.grid[proposal.at].terrain.wall:
            area = sight.spread(self.view.grid, proposal.at, blast)
            strokes.wash(self.surface, self.camera, area, f"{theme.BLAST}a8" if proposal.command else "#40404880")
            strokes.outline(
                self.surface, self.camera, area, theme.BLAST_EDGE if proposal.command else theme.FAINT, self.weight
            )
        if way := proposal.way:
            runs = not unit.turn.acted and unit.turn.moved + way.metres > unit.identity.walk + EPSILON
            leaves = not unit.turn.acted and not runs and not proposal.command and proposal.spends_action
            colour = theme.ACTIVE if runs or leaves else theme.MOVEMENT
            points = [self.centre(tile, 0.12) for tile in (unit.tile, *way.path)]
            strokes.arrow(self.surface, colour, points, self.weight * 2.2)
            words = f"{'Run' if runs else 'Break away' if leaves else 'Move'} {way.metres:.1f} m"
            self.label(self.centre(way.tile, 0.68), words + " · no action" * (runs or leaves), colour)
        if path := proposal.march:
            points = [self.centre(tile, 0.12) for tile in (unit.tile, *path)]
            for point in points[1:]:
                pygame.draw.aacircle(self.surface, theme.INK, point, self.weight * 2 + 1)
                pygame.draw.aacircle(self.surface, theme.MOVEMENT, point, self.weight * 2)
            metres = path_metres(self.view.grid, unit.tile, path)
            words = (
                "March the party here"
                if math.dist(path[-1], proposal.at) < 2
                else "March as near as the party can walk"
            )
            self.label(self.centre(path[-1], 0.75), f"{words} · {metres:.0f} m", theme.MOVEMENT)

    def over(self, proposal: Proposal, unit: Unit, stage: Stage) -> None:
        """The part that lies above the figures."""
        origin = proposal.way.tile if proposal.way else unit.tile
        if proposal.at != origin and self.view.standing_on(proposal.at):
            self._spared.append(self.camera.rect_of(proposal.at))
        if proposal.way and (puppet := stage.puppets.get(unit.name)):
            facing = proposal.at[0] - (origin[0] if proposal.command else unit.tile[0])
            look = replace(puppet.look, flipped=facing < 0) if facing else puppet.look
            stage.draw_ghost(self.surface, self.camera, look, origin)
        command, forecast = proposal.command, proposal.forecast
        spell = SPELLS[command.spell] if isinstance(command, c.Cast) else None
        if (isinstance(command, c.Shoot) or (spell and spell.reach)) and origin != proposal.at:
            start, end = self.centre(origin, -0.4), self.centre(proposal.at, 0 if spell and spell.blast else -0.4)
            count = 2 * max(3, round(math.dist(origin, proposal.at) * 2.2)) + 1
            rise = math.dist(start, end) * (0.16 if spell else 0.06)
            strokes.dashes(
                self.surface,
                "#ffc66a",
                [effects.arc(start, end, n / count, rise) for n in range(count + 1)],
                self.weight + 1,
            )
            x, y = effects.arc(start, end, 0.5, rise + 22 * self.scale)
            self.label(
                (x, y),
                f"{self.view.grid.metres(origin, proposal.at):.1f} m" + (f" of {spell.reach} m" if spell else ""),
            )
        if forecast and forecast.rolls:
            self.label(
                self.centre(proposal.at, -1.45 if not (spell and spell.blast) else -2.1),
                "?" if forecast.unknown else percent(forecast.chance),
            )
        caught = forecast.parties[1:] if forecast and spell and spell.blast else ()
        if friends := [other.name for other in caught if not self.view.hostile(unit.side, other.side)]:
            self.label(self.centre(proposal.at, 1.8), f"In the blast: {', '.join(friends)}", warning=True)
        for watcher, chance in proposal.route.watchers if proposal.route else ():
            self.label(
                self.centre(watcher.tile, -1.3),
                "May notice" if chance is None else f"Notices: {percent(chance)}",
                theme.FOE,
            )
