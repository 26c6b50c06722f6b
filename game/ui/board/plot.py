"""The balance lab's picture: where each side falls, and how the battles turn out."""

import math
from collections import Counter
from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from game.ai.lab import Result, Trial
from game.battle.state import DRAW
from game.content.level import ENEMY, NEUTRAL, PARTY, Level
from game.grid.terrain import Tile
from game.rules.systems import RULESETS
from game.ui import text, theme
from game.ui.board.picture import level_picture
from game.ui.theme import Colour

SIZE = (1800, 1080)
_MARGIN, _HEADER, _COLUMN = 36, 112, 560
_MOST_BARS = 30
_OTHER_SIDES = (theme.MAGIC, theme.GOOD, theme.WARNING, theme.BAD)
_SMALLEST_TILE, _LARGEST_TILE = 4, 96
_SMOOTHING = 3  # marks are drawn this many times too large, and scaled down


def plot(trial: Trial, result: Result) -> Surface:
    pygame.font.init()
    picture = Surface(SIZE)
    picture.fill(theme.PANEL_BOTTOM)
    colours = _colours(result)
    players = ", ".join(f"{side} at {trial.players.get(side, 'normal')}" for side in result.sides)
    facts = f"{result.battles:,} battles  ·  {RULESETS[trial.rules or trial.level.rules].title}  ·  {players}"
    room = SIZE[0] - 2 * _MARGIN
    _write(picture, text.shorten(trial.level.name, room, 40, "heading"), (_MARGIN, 20), 40, theme.ACCENT, "heading")
    _write(picture, text.shorten(f"{facts}  ·  seed {trial.seed}", room, 20), (_MARGIN, 72), 20, theme.DIM)
    body = Rect(_MARGIN, _HEADER, room, SIZE[1] - _HEADER - _MARGIN)
    field = _panel(picture, body.move_to(width=room - _COLUMN - 20, left=body.left), "Where each side falls")
    _falls(picture, field, trial.level, result, colours)
    column = Rect(body.right - _COLUMN, body.top, _COLUMN, 130 + 30 * min(5, len(result.sides) + 1))
    _shares(picture, _panel(picture, column, "Who wins"), result, colours)
    height = (body.bottom - column.bottom) // 2 - 20
    for title, tally in (("Rounds in a battle", result.lengths), ("How many of the party fall", result.losses)):
        column = Rect(column.left, column.bottom + 20, _COLUMN, height)
        _histogram(picture, _panel(picture, column, title), tally, colours)
    return picture


def _colours(result: Result) -> dict[str, Colour]:
    colours = {PARTY: theme.FRIEND, ENEMY: theme.FOE}
    others = [side for side in dict.fromkeys((*result.wins, *result.falls)) if side not in (PARTY, ENEMY, NEUTRAL)]
    colours |= {side: _OTHER_SIDES[number % len(_OTHER_SIDES)] for number, side in enumerate(others)}
    return colours | {NEUTRAL: theme.TEXT, DRAW: theme.FAINT}


def _write(
    picture: Surface,
    words: str,
    at: tuple[int, int],
    px: int,
    colour: Colour = theme.TEXT,
    style: text.Style = "regular",
    anchor: str = "topleft",
) -> Rect:
    image = text.render(words, px, colour, style)
    return picture.blit(image, image.get_rect(**{anchor: at}))


def _panel(picture: Surface, rect: Rect, title: str) -> Rect:
    """Gives the room that is left inside."""
    pygame.draw.rect(picture, theme.PANEL_TOP, rect, border_radius=10)
    pygame.draw.rect(picture, theme.BORDER, rect, 1, border_radius=10)
    _write(picture, title, (rect.left + 20, rect.top + 14), 22, theme.ACCENT, "heading")
    return Rect(rect.left + 20, rect.top + 56, rect.width - 40, rect.height - 74)


def _mark(side: str, colour: Colour, radius: float) -> Surface:
    """Round for the party and six-sided for the others, as their bases are, so that colour is not the only sign."""
    size = math.ceil(radius + 2) * 2
    large = Surface((size * _SMOOTHING,) * 2, pygame.SRCALPHA)
    large.fill((*pygame.Color(theme.INK)[:3], 0))
    corners, middle = 48 if side == PARTY else 6, size * _SMOOTHING / 2
    for grown, fill in ((1.3, theme.INK + "d0"), (0, colour + "e0")):
        spokes = (pygame.Vector2((radius + grown) * _SMOOTHING, 0).rotate(360 * n / corners) for n in range(corners))
        pygame.draw.polygon(large, fill, [(middle + spoke.x, middle + spoke.y) for spoke in spokes])
    return pygame.transform.smoothscale(large, (size, size))


def _falls(picture: Surface, room: Rect, level: Level, result: Result, colours: Mapping[str, Colour]) -> None:
    legend, room = room.bottom - 12, room.move_to(height=room.height - 40, top=room.top)
    columns, rows = len(level.layout.rows[0]), len(level.layout.rows)
    scale = min(room.width / columns, room.height / rows, _LARGEST_TILE)
    land = level_picture(level, max(_SMALLEST_TILE, math.ceil(scale)))
    land = pygame.transform.smoothscale(land, (max(1, round(columns * scale)), max(1, round(rows * scale))))
    land.fill((150, 150, 160), special_flags=pygame.BLEND_RGB_MULT)
    place = picture.blit(land, land.get_rect(center=room.center))
    # On a large map, tiles are counted together, so that the marks can be seen.
    block = math.ceil(18 / scale)
    counts: Counter[tuple[str, Tile]] = Counter()
    for side, falls in result.falls.items():
        for (x, y), count in falls.items():
            counts[side, (x // block, y // block)] += count
    most = max(counts.values(), default=1)
    for (side, (x, y)), count in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
        mark = _mark(side, colours[side], max(1.5, 0.5 * block * scale * math.sqrt(count / most)))
        nudge = -0.12 if side == PARTY else 0.12
        centre = (place.left + (x + 0.5 + nudge) * block * scale, place.top + (y + 0.5) * block * scale)
        picture.blit(mark, mark.get_rect(center=centre))
    key = f"A mark's area is the number of falls: the largest is {most:,}." if counts else "Nobody fell."
    end = _write(picture, key, (room.right, legend), 17, theme.DIM, anchor="midright").left
    left = room.left
    for side in (side for side in colours if result.falls.get(side) and left < end - 220):
        mark = _mark(side, colours[side], 9)
        left = picture.blit(mark, mark.get_rect(midleft=(left, legend))).right + 6
        left = _write(picture, text.shorten(side, 160, 19), (left, legend), 19, anchor="midleft").right + 24


def _shares(picture: Surface, room: Rect, result: Result, colours: Mapping[str, Colour]) -> None:
    counts = {side: result.wins[side] for side in result.sides} | {DRAW: result.draws}
    bar, passed = Rect(room.left, room.top, room.width, 36), 0
    for side, count in counts.items():
        start, end = (round(bar.width * n / result.battles) for n in (passed, passed + count))
        picture.fill(colours[side], (bar.left + start, bar.top, end - start, bar.height))
        passed += count
    shown = sorted(counts, key=lambda side: (side not in (PARTY, DRAW), -counts[side]))[:5]
    for row, side in enumerate(side for side in counts if side in shown):
        y = bar.bottom + 30 + 30 * row
        pygame.draw.rect(picture, colours[side], (room.left, y - 8, 16, 16), border_radius=3)
        _write(picture, text.shorten(side, 170, 20), (room.left + 26, y), 20, anchor="midleft")
        _write(
            picture, f"{counts[side] / result.battles:.1%}", (room.left + 280, y), 20, style="bold", anchor="midright"
        )
        low, high = result.interval(side)
        note = f"{result.timed_out:,} at the round limit" if side == DRAW else f"95%: {low:.1%} to {high:.1%}"
        _write(picture, note, (room.right, y), 18, theme.DIM, anchor="midright")


def _histogram(picture: Surface, room: Rect, tally: Counter[tuple[str, int]], colours: Mapping[str, Colour]) -> None:
    """Each bar is stacked by who won."""
    low, high = min(value for _, value in tally), max(value for _, value in tally)
    step = math.ceil((high - low + 1) / _MOST_BARS)
    bars: list[Counter[str]] = [Counter() for _ in range((high - low) // step + 1)]
    for (winner, value), count in tally.items():
        bars[(value - low) // step][winner] += count
    tallest = max(bar.total() for bar in bars) / tally.total()
    percent = next(percent for percent in (1, 2, 5, 10, 25) if tallest * 100 <= 4 * percent)
    lines = math.ceil(tallest * 100 / percent)
    chart = Rect(room.left + 44, room.top + 8, room.width - 44, room.height - 34)
    for line in range(lines + 1):
        y = chart.bottom - chart.height * line // lines
        pygame.draw.line(picture, theme.LINE, (chart.left, y), (chart.right, y))
        _write(picture, f"{line * percent}%", (chart.left - 8, y), 16, theme.DIM, anchor="midright")
    pitch, each = chart.width / len(bars), chart.height * 100 / (lines * percent * tally.total())
    width = max(2, round(min(pitch * 0.8, 64)))
    for number, bar in enumerate(bars):
        middle, passed = round(chart.left + (number + 0.5) * pitch), 0
        for winner, colour in colours.items():
            bottom, top = (chart.bottom - round(each * n) for n in (passed, passed + bar[winner]))
            picture.fill(colour, (middle - width // 2, top, width, bottom - top))
            passed += bar[winner]
        if number % math.ceil(len(bars) / 12) == 0:
            _write(picture, str(low + number * step), (middle, chart.bottom + 6), 16, theme.DIM, anchor="midtop")
