"""The health bar under a figure and the badges beside it. They lie above all figures, so no neighbour hides them."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.battle import status
from game.battle.components import Unit
from game.battle.view import View
from game.rules.spells import SPELLS
from game.ui import text, theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.cache import scenery_cache

_MOST_PIPS = 12

Badge = tuple[str, str, str]  # glyph, colour, number
Blit = tuple[Surface, tuple[int, int]]


def badges(view: View, unit: Unit) -> tuple[Badge, ...]:
    if not unit.up:
        return ()
    flags = (
        (not unit.mind.alert and not unit.health.bound, ("sleep", theme.MOVEMENT, "")),
        (unit.under("surprised"), ("alert", theme.WARNING, "")),
        (unit.stealth.sneaking, ("eye_shut", theme.TEXT, "")),
        (status.reloading(view, unit), ("reload", theme.ACCENT, "")),
        (unit.swim.failed, ("warning", theme.WARNING, "")),
    )
    timers = ((key, last - view.round + 1) for key, last in unit.effects.last_round.items() if key in SPELLS)
    return (*(badge for applies, badge in flags if applies), *((key, theme.MAGIC, str(left)) for key, left in timers))


@lru_cache(maxsize=96)
def placed(
    health: tuple[int, int] | None, shown: tuple[Badge, ...], standing: str, tile: int, crowded: bool
) -> list[Blit]:
    """Measured from the figure's feet. If `crowded`, someone stands just in front, and the bar keeps off their face."""
    blits = []
    if health:
        bar = _health_bar(*health, sides.COLOURS[standing], tile)
        blits.append((bar, (-(bar.width // 2), -tile * 3 // 10 if crowded else tile // 5)))
    if shown:
        column = _badge_column(shown, tile)
        blits.append((column, (-(tile // 2), -(tile // 10) - column.height)))
    return blits


def _health_bar(body: int, full: int, colour: str, tile: int) -> Surface:
    edge, pips = max(1, tile // 44), full if full <= _MOST_PIPS and tile >= 32 else 1
    pitch = min(tile // 8, (tile * 7 // 8) // pips) if pips > 1 else tile * 2 // 3
    bar = Surface((pips * pitch + edge, max(3, tile // 10) + 2 * edge), depth=32)
    bar.fill(theme.INK)
    for pip in range(pips):
        box = Rect(edge + pip * pitch, edge, pitch - edge, bar.height - 2 * edge)
        bar.fill("#3a3d48", box)
        share = pip < body if pips > 1 else max(0, body) / full
        bar.fill(colour, box.move_to(w=math.ceil(box.w * share)))
    return bar


@scenery_cache
def _badge_column(shown: tuple[Badge, ...], tile: int) -> Surface:
    """From the bottom up, along the left edge, with each timer to the right of its badge."""
    side = max(15, tile // 3)
    column = Surface((2 * side + 4, len(shown) * (side + 2)), pygame.SRCALPHA)
    for place, (glyph, colour, number) in enumerate(shown):
        at = (side / 2 + 1, column.height - (place + 0.5) * (side + 2))
        if number:
            digits = text.render(number, side * 3 // 4, theme.TEXT, "bold")
            plate = digits.get_rect(midleft=(at[0] + side // 2, at[1]))
            pygame.draw.rect(column, theme.INK, plate.inflate(6, -2), border_radius=3)
            column.blit(digits, plate)
        pygame.draw.aacircle(column, theme.INK, at, side / 2 + 0.5)
        pygame.draw.aacircle(column, colour, at, side / 2 - 1)
        mark = sprites.glyph(glyph, side * 3 // 4, theme.INK)
        column.blit(mark, mark.get_rect(center=at))
    return column
