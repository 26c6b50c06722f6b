"""Smooth lines, outlines of tiles, glows and labels, in pixels."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count, pairwise

import pygame
from pygame import Color, Rect, Surface, Vector2

from game.grid.terrain import Tile
from game.ui import text, theme
from game.ui.art import sprites
from game.ui.board.camera import Camera, Point
from game.ui.cache import interface_cache, scenery_cache
from game.ui.widgets import shapes

_SHADOW = "#2a3028"
_LARGEST_GLOW = 200  # pixels of radius: a larger one takes too much of a frame to make


def shape(surface: Surface, colour: str, corners: Sequence[Point | Vector2]) -> None:
    pygame.draw.aalines(surface, colour, True, corners)
    pygame.draw.polygon(surface, colour, [(x + 0.5, y + 0.5) for x, y in corners])


def _bar(surface: Surface, colour: str, start: Point, end: Point, width: float) -> None:
    a, b = Vector2(start), Vector2(end)
    if a != b:
        aside = (b - a).normalize().rotate(90) * max(0.2, (width - 0.6) / 2)
        shape(surface, colour, (a + aside, b + aside, b - aside, a - aside))


def streak(surface: Surface, colour: str, tail: Vector2, head: Vector2, radius: float) -> None:
    if tail != head:
        ahead = (head - tail).normalize() * radius
        shape(surface, colour, (tail, head + ahead.rotate(90), head + ahead, head + ahead.rotate(-90)))


def star(surface: Surface, colour: str, at: Point, radius: float) -> None:
    shape(surface, colour, [at + Vector2(radius * (0.3 if n % 2 else 1), 0).rotate(45 * n) for n in range(8)])


def line(surface: Surface, colour: str, points: Sequence[Point], width: float, inked: bool = True) -> None:
    for tint, weight in ((_SHADOW, width + 2), (colour, width))[not inked :]:
        for start, end in pairwise(points):
            _bar(surface, tint, start, end, weight)
        for point in points if weight > 3 else ():
            pygame.draw.aacircle(surface, tint, point, weight / 2)


def dashes(surface: Surface, colour: str, points: Sequence[Point | Vector2], width: float) -> None:
    """Between each odd point and the next. Those of a range ring are many, and much alike."""
    room, blits = surface.get_clip().inflate(200, 200), []
    for (x, y), (to_x, to_y) in zip(points[::2], points[1::2], strict=False):
        if room.collidepoint(x, y):
            dash = _dash(round(to_x - x), round(to_y - y), colour, width)
            blits.append((dash, (round((x + to_x - dash.width) / 2), round((y + to_y - dash.height) / 2))))
    surface.fblits(blits)


@scenery_cache
def _dash(across: int, down: int, colour: str, width: float) -> Surface:
    margin = math.ceil(width / 2) + 2
    dash = Surface((abs(across) + 2 * margin, abs(down) + 2 * margin), pygame.SRCALPHA)
    fine = Surface((2 * dash.width, 2 * dash.height), pygame.SRCALPHA)
    fine.fill((*Color(_SHADOW)[:3], 0))
    middle, half = Vector2(dash.size), Vector2(across, down)
    for tint, weight in ((_SHADOW, width + 2), (colour, width)):
        pygame.draw.circle(fine, tint, middle - half, weight)
        pygame.draw.circle(fine, tint, middle + half, weight)
        if half:
            aside = half.normalize().rotate(90) * (weight - 0.5)
            pygame.draw.polygon(
                fine, tint, [middle + half * a + aside * b for a, b in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
            )
    return pygame.transform.smoothscale(fine, dash.size, dash)


def arrow(surface: Surface, colour: str, points: Sequence[Point], width: float) -> None:
    tip = Vector2(points[-1])
    way = (tip - points[-2]).normalize() * width * 3.4
    neck = tip - way
    line(surface, colour, [*points[:-1], (neck.x, neck.y)], width)
    head = (tip + way * 0.2, neck + way.rotate(90) * 0.6, neck - way.rotate(90) * 0.6)
    pygame.draw.polygon(surface, colour, head)
    pygame.draw.aalines(surface, colour, True, head)


def _runs(tiles: frozenset[Tile]) -> list[tuple[int, int, int, int]]:
    """The straight pieces of an outline: the corner of the grid that each starts at, and its tiles across and down."""
    across = {(x, y + dy) for x, y in tiles for dy in (0, 1) if (x, y + 2 * dy - 1) not in tiles}
    down = {(x + dx, y) for x, y in tiles for dx in (0, 1) if (x + 2 * dx - 1, y) not in tiles}
    corners, runs = across | {(x + 1, y) for x, y in across}, []
    for x, y in across:
        if (x - 1, y) not in across:
            runs.append((x, y, next(n for n in count(1) if (x + n, y) not in across), 0))
    for x, y in down & corners:
        runs.append((x, y, 0, next(n for n in count(1) if (x, y + n) in corners)))
    return runs


@scenery_cache
def _wash(size: tuple[int, int], colour: str) -> Surface:
    wash = Surface(size, pygame.SRCALPHA)
    wash.fill(colour)
    return wash


def wash(surface: Surface, camera: Camera, tiles: Collection[Tile], colour: str) -> None:
    (left, top), side = camera.origin, camera.tile
    square = _wash((side, side), colour)
    surface.fblits([(square, (left + x * side, top + y * side)) for x, y in tiles])


def outline(surface: Surface, camera: Camera, tiles: Iterable[Tile], colour: str, weight: int) -> None:
    """Its pieces do not overlap, so a translucent one is even."""
    left, top = camera.origin
    pieces = _pieces(frozenset(tiles), camera.tile, colour, weight)
    surface.fblits([(image, (left + x, top + y)) for image, x, y in pieces])


@lru_cache(maxsize=12)
def _pieces(tiles: frozenset[Tile], side: int, colour: str, weight: int) -> list[tuple[Surface, int, int]]:
    pieces = []
    for x, y, across, down in _runs(tiles):
        size = (weight, max(0, down * side - weight)) if down else (across * side + weight, weight)
        pieces.append((_wash(size, colour), x * side - weight // 2, y * side - weight // 2 + (weight if down else 0)))
    return pieces


@scenery_cache
def _glow(radius: int, colour: int, soft: bool) -> Surface:
    small = Surface((48, 48), pygame.SRCALPHA if soft else 0, 32)
    tint = Color(colour)
    small.fill((*tint[:3], 0) if soft else 0)
    for ring in range(23, 0, -1):
        share = (1 - ring / 24) ** 1.5
        shade = (
            (*tint[:3], round(tint.a * min(1, 2 * share))) if soft else Color(0, 0, 0).lerp(tint, min(1, 1.3 * share))
        )
        pygame.draw.circle(small, shade, (24, 24), ring)
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def glow(surface: Surface, at: Point, radius: float, colour: str, strength: float = 1, soft: bool = False) -> None:
    """Light that is added or, if `soft`, smoke that covers. Sizes and strengths come in steps, to share surfaces."""
    size, share = (
        round(1.2 ** round(math.log(min(max(2, radius), _LARGEST_GLOW), 1.2))),
        round(min(1, strength) * 8) / 8,
    )
    if share > 0:
        tint = Color(colour)
        tint = Color(tint.r, tint.g, tint.b, round(255 * share)) if soft else Color(0, 0, 0).lerp(tint, share)
        surface.blit(
            _glow(size, int(tint), soft), (at[0] - size, at[1] - size), None, 0 if soft else pygame.BLEND_RGB_ADD
        )


@scenery_cache
def inked(words: str, px: int, colour: str) -> Surface:
    """Bold text with a dark edge, legible on any ground."""
    face, edge, reach = (
        text.render(words, px, colour, "bold"),
        text.render(words, px, theme.INK, "bold"),
        max(1, px // 11),
    )
    image = Surface((face.width + 2 * reach, face.height + 2 * reach), pygame.SRCALPHA)
    image.fblits([(edge, (x, y)) for x in (0, reach, 2 * reach) for y in (0, reach, 2 * reach)])
    image.blit(face, (reach, reach))
    return image


@interface_cache
def _chip(words: str, px: int, colour: str, warning: bool) -> Surface:
    face = text.render(text.shorten(words, 34 * px, px, "bold"), px, theme.INK if warning else theme.TEXT, "bold")
    lead = px + px // 4 if warning else 0
    size = (face.width + px + lead, face.height + px // 2)
    fill, border = (theme.WARNING, theme.INK) if warning else ("#141821f0", colour)
    chip = shapes.plate(size, fill, None, border, px // 3, max(1, px // 12)).copy()
    chip.blit(face, face.get_rect(midleft=(px // 2 + lead, size[1] // 2)))
    if warning:
        chip.blit(sprites.glyph("warning", px, theme.INK), (px // 2, (size[1] - px) // 2))
    return chip


class Labels:
    """Small plates of text on the map, which step aside for each other."""

    def __init__(self, surface: Surface, scale: float, room: Rect, spared: Iterable[Rect] = ()) -> None:
        self.surface, self.px, self.room, self.taken = surface, round(15 * scale), room, list(spared)

    def add(self, at: Point, words: str, colour: str = theme.ACCENT, warning: bool = False) -> None:
        chip = _chip(words, self.px, colour, warning)
        rect = chip.get_rect(center=at)
        # One that is just under a panel is pulled out; one that is far from the clear part belongs where it is.
        if self.room.inflate(8 * self.px, 8 * self.px).collidepoint(at):
            rect.clamp_ip(self.room)
        while (other := rect.collidelist(self.taken)) >= 0:
            rect.top = self.taken[other].bottom + 2
        self.taken.append(rect)
        self.surface.blit(chip, rect)
