"""The tools that pictures are baked with: seamless noise, cells, colour mixing and SVG shapes."""

import io
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.board.baked import BAKED_TILE, PERIOD

Array = NDArray[Any]
Point = tuple[float, float]
SIDE = BAKED_TILE * PERIOD
INK = "#1d1724"
Y, X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def rgb(colour: str) -> Array:
    return np.array(pygame.Color(colour)[:3], np.float32) / 255


def tone(colour: str, gain: float) -> str:
    """Lighter and warmer above 1, darker and more violet below."""
    gains = np.array([gain, gain, gain**0.84])
    return "#" + bytes((rgb(colour) * gains * 255).clip(0, 255).astype(np.uint8)).hex()


def step(low: float, high: float, value: Array) -> Array:
    """Rises smoothly from 0 to 1 as the value goes from `low` to `high`."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(under: Array | str, over: Array | str, share: Array) -> Array:
    a, b = (rgb(colour) if isinstance(colour, str) else colour for colour in (under, over))
    return np.asarray(a + (b - a) * share[..., None])


def shaded(image: Array, gain: Array) -> Array:
    """As `tone`, with a gain for each pixel."""
    return np.asarray(image * np.maximum(gain, 0)[..., None] ** np.array([1, 1, 0.8], np.float32))


def noise(seed: int, across: float, down: float | None = None) -> Array:
    """Seamless, with a deviation of 1 and blobs of about this many pixels."""
    white = np.fft.rfft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    bell = (np.fft.rfftfreq(SIDE) * across) ** 2 + (np.fft.fftfreq(SIDE)[:, None] * (down or across)) ** 2
    field = np.fft.irfft2(white * np.exp(-bell) * (bell > 0))
    return np.asarray(field / field.std(), np.float32)


class Cells(NamedTuple):
    edge: Array  # pixels to the nearest border
    luck: Array  # one number from 0 to 1 for each cell
    slope: Array  # positive on the side of the cell that faces the light


def cells(seed: int, columns: int, rows: int, warp: float = 2, jitter: float = 0.9) -> Cells:
    """A seamless mosaic of irregular stones."""
    luck = np.random.default_rng(seed).random((rows, columns, 3), np.float32)
    u, v = (X + noise(seed, 40) * warp) * columns / SIDE, (Y + noise(seed + 1, 40) * warp) * rows / SIDE
    nearest, second = np.full(u.shape, 9, np.float32), np.full(u.shape, 9, np.float32)
    own, slope = np.zeros_like(u), np.zeros_like(u)
    for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
        i, j = np.floor(u) + dx, np.floor(v) + dy
        centre = luck[j.astype(int) % rows, i.astype(int) % columns]
        x, y = u - i - 0.5 - (centre[..., 0] - 0.5) * jitter, v - j - 0.5 - (centre[..., 1] - 0.5) * jitter
        distance = np.cbrt(np.abs(x * x * x) + np.abs(y * y * y))
        closer = distance < nearest
        second = np.where(closer, nearest, np.minimum(second, distance))
        nearest = np.minimum(nearest, distance)
        own, slope = np.where(closer, centre[..., 2], own), np.where(closer, -y - x * 0.5, slope)
    return Cells((second - nearest) * SIDE / rows / 2, own, slope)


def courses(seed: int, height: int, lengths: tuple[int, ...], warp: float = 0.8) -> Cells:
    """Seamless rows of squared blocks, each of one of these lengths."""
    dice = np.random.default_rng(seed)
    x, y = (X + noise(seed, 30) * warp) % SIDE, (Y + noise(seed + 1, 30) * warp) % SIDE
    edge, luck, slope = np.zeros_like(X), np.zeros_like(X), np.zeros_like(X)
    for top in range(0, SIDE, height):
        joints = np.cumsum([0, *dice.choice(lengths, round(SIDE / np.mean(lengths)))])
        joints = joints * SIDE / joints[-1]
        row = (y >= top) & (y < top + height)
        along, down = (x[row] + dice.integers(SIDE)) % SIDE, y[row] - top
        block = (np.searchsorted(joints, along, "right") - 1).clip(0, len(joints) - 2)
        lit, unlit = np.minimum(along - joints[block], down), np.minimum(joints[block + 1] - along, height - down)
        edge[row], luck[row] = np.minimum(lit, unlit), dice.random(len(joints))[block]
        slope[row] = np.sign(unlit - lit) * 0.5
    return Cells(edge, luck, slope)


def polygon(points: Iterable[Point], fill: str, ink: float = 0, opacity: float = 1) -> str:
    return path("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z", fill, ink, opacity)


def path(outline: str, fill: str, ink: float = 0, opacity: float = 1) -> str:
    stroke = f'stroke="{INK}" stroke-width="{ink}" stroke-linejoin="round"' if ink else ""
    return f'<path d="{outline}" fill="{fill}" opacity="{opacity}" {stroke}/>'


def fade(points: Iterable[Point], colour: str, start: Point, end: Point) -> str:
    """A polygon whose opacity changes from top to bottom. `start` and `end` are each a y and an opacity."""
    name = f"fade{zlib.crc32(repr((colour, start, end)).encode())}"
    stops = "".join(
        f'<stop offset="{n}" stop-color="{colour}" stop-opacity="{at[1]}"/>' for n, at in enumerate((start, end))
    )
    span = f'gradientUnits="userSpaceOnUse" x1="0" y1="{start[0]}" x2="0" y2="{end[0]}"'
    return f'<defs><linearGradient id="{name}" {span}>{stops}</linearGradient></defs>' + polygon(
        points, f"url(#{name})"
    )


def line(outline: str, colour: str, width: float, opacity: float = 1) -> str:
    pen = f'stroke="{colour}" stroke-width="{width:.1f}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{outline}" fill="none" opacity="{opacity:.2f}" {pen}/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" fill="{fill}" opacity="{opacity:.2f}"/>'


def box(x: float, y: float, width: float, height: float, fill: str, ink: float = 0, opacity: float = 1) -> str:
    return polygon(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), fill, ink, opacity)


def moved(shapes: str, x: float, y: float, size: float = 1, degrees: float = 0) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({degrees:.1f}) scale({size:.2f})">{shapes}</g>'


def rastered(shapes: str, width: int, height: int) -> pygame.Surface:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{shapes}</svg>'
    return pygame.image.load(io.BytesIO(svg.encode()), "shapes.svg")


def strewn(image: Array, seed: int, shapes: Iterable[str]) -> Array:
    """The texture with each shape at a random place, wrapping round its edges."""
    dice, placed = np.random.default_rng(seed), []
    for shape in shapes:
        x, y = dice.random(2) * SIDE
        xs, ys = ([at + by for by in (-SIDE, 0, SIDE) if -60 < at + by < SIDE + 60] for at in (x, y))
        placed += [moved(shape, left, top) for left in xs for top in ys]
    layer = rastered("".join(placed), SIDE, SIDE)
    colours, cover = pygame.surfarray.array3d(layer).swapaxes(0, 1), pygame.surfarray.array_alpha(layer).T
    return mix(image, colours / np.float32(255), cover / np.float32(255))
