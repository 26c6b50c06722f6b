"""Paints flat SVG parts as a miniature: each part's blurred mask is a height field, lit from the upper left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.bake.brush import rgb, step
from game.bake.drawing import Part, View, rasterise
from game.ui import theme

Field = NDArray[np.float32]  # indexed [x, y] or [x, y, channel], from 0 to 1

OVERSAMPLING = 2
INK = rgb(theme.INK)
# What shade takes from red, green and blue, and what light adds: shadows go violet and lights go warm.
SHADE = np.array([0.44, 0.46, 0.30], np.float32)
LIGHT = np.array([1.0, 0.92, 0.62], np.float32)


class Material(NamedTuple):
    shade: float
    light: float
    gloss: float
    ink: float


LIT = {
    "cloth": Material(0.95, 0.30, 0, 1),
    "skin": Material(0.55, 0.16, 0, 0.8),
    "hair": Material(0.85, 0.36, 0.12, 1),
    "leather": Material(0.9, 0.34, 0.12, 1),
    "metal": Material(1.1, 0.4, 0.6, 1),
    "stone": Material(0.95, 0.26, 0, 0.9),
    "leaf": Material(1, 0.22, 0, 0),
    "soft": Material(0.5, 0.14, 0, 0.6),
}
# A flat part is outlined with the rest but not lit. A glow is laid over the finished sprite.
MATERIALS = (*LIT, "flat", "glow")


def paint(
    parts: Sequence[Part], view: View, scale: float, outline: float, under: Sequence[Part] = ()
) -> pygame.Surface:
    """`scale` is pixels to a unit, and `outline` the width in units of the ink around the whole.

    Of the parts that it lies `under`, only the shadows are painted.
    """
    size = (round(view.width * scale), round(view.height * scale))
    canvas = _Canvas(view, (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), scale * OVERSAMPLING)
    for part in parts:
        if part.material != "glow":
            canvas.add(part)
    if under:
        canvas.shade("".join(part.shape for part in under))
    canvas.outline(outline)
    image = canvas.finish()
    for part in parts:
        if part.material == "glow":
            image.blit(rasterise(part.coloured, view, size))
    return image


class _Canvas:
    """Colour is premultiplied by alpha."""

    def __init__(self, view: View, size: tuple[int, int], unit: float) -> None:
        self.view, self.size, self.unit = view, size, unit
        self.colour: Field = np.zeros((*size, 3), np.float32)
        self.alpha: Field = np.zeros(size, np.float32)

    def add(self, part: Part) -> None:
        shape = rasterise(part.shape, self.view, self.size)
        bounds = shape.get_bounding_rect()
        if not bounds:
            return
        margin = int(10 * self.unit)
        bounds = bounds.inflate(margin, margin).clip(shape.get_rect())
        area = (slice(bounds.left, bounds.right), slice(bounds.top, bounds.bottom))
        coloured = shape if part.coloured == part.shape else rasterise(part.coloured, self.view, self.size)
        mask = pygame.surfarray.pixels_alpha(shape)[area] / np.float32(255)
        colour = pygame.surfarray.pixels3d(coloured)[area] / np.float32(255)
        if part.material != "flat":
            material = LIT[part.material]
            soft = _blur(mask, 0.7 * self.unit)
            self._cast_shadow(area, mask)
            tint = (colour * mask[..., None]).sum((0, 1)) / mask.sum()
            self._cover(area, tint * 0.2 + INK * 0.55, step(0.06, 0.22, soft) * material.ink)
            colour = _lit(colour, _facing(mask, soft), material)
        self._cover(area, colour, mask)

    def shade(self, shape: str) -> None:
        mask = pygame.surfarray.array_alpha(rasterise(shape, self.view, self.size)) / np.float32(255)
        self._cast_shadow((slice(None), slice(None)), mask)

    def _cast_shadow(self, area: tuple[slice, slice], mask: Field) -> None:
        right, down = int(0.8 * self.unit), int(2 * self.unit)
        shadow = np.pad(_blur(mask, 1.2 * self.unit), ((right, 0), (down, 0)))[: mask.shape[0], : mask.shape[1]]
        self.colour[area] *= 1 - shadow[..., None] * SHADE

    def _cover(self, area: tuple[slice, slice], colour: Field, mask: NDArray[np.floating]) -> None:
        self.colour[area] += (colour - self.colour[area]) * mask[..., None]
        self.alpha[area] += (1 - self.alpha[area]) * mask

    def outline(self, width: float) -> None:
        behind = step(0.05, 0.2, _blur(self.alpha, width * self.unit * 0.62)) * (1 - self.alpha)
        self.colour += INK * behind[..., None]
        self.alpha += behind

    def finish(self) -> pygame.Surface:
        colour, alpha = _shrink(self.colour), _shrink(self.alpha)
        image = pygame.Surface(alpha.shape, pygame.SRCALPHA)
        pygame.surfarray.pixels3d(image)[:] = np.clip(colour / np.maximum(alpha, 1e-3)[..., None], 0, 1) * 255
        pygame.surfarray.pixels_alpha(image)[:] = np.rint(np.clip(alpha, 0, 1) * 255)
        return image


def _facing(mask: Field, soft: Field) -> Field:
    """How far each pixel faces the light, about -1 to 1. A thick part is rounded more widely than a thin one."""
    across, down = np.gradient(soft)
    perimeter = float(np.hypot(across, down).sum()) + 1
    radius = max(1.0, 0.62 * float(mask.sum()) / perimeter)
    across, down = np.gradient(_blur(mask, radius))
    from_above = np.linspace(0.22, -0.22, mask.shape[1], dtype=np.float32)
    return np.asarray((across * 0.62 + down * 0.78) * radius * 3.2 + from_above, np.float32)


def _lit(colour: Field, facing: Field, material: Material) -> Field:
    # One hard step and one soft slope: the step is what reads as brushwork.
    shade = (0.55 * step(-0.16, -0.30, facing) + 0.45 * step(0.25, -0.9, facing)) * material.shade
    light = step(0.15, 0.9, facing) * material.light
    gloss = step(0.45, 0.6, facing) * step(1.0, 0.8, facing) * material.gloss / 2
    shaded = colour * (1 - shade[..., None] * SHADE)
    return np.asarray(np.clip(shaded + light[..., None] * (shaded * 0.7 + 0.25) * LIGHT + gloss[..., None], 0, 1))


def _blur(values: Field, radius: float) -> Field:
    """Two box blurs along each axis."""
    reach = max(1, round(radius))
    span = 2 * reach + 1
    for _ in range(4):
        sums = np.cumsum(np.pad(values, ((reach + 1, reach), (0, 0)), mode="edge"), axis=0, dtype=np.float32)
        values = ((sums[span:] - sums[:-span]) / np.float32(span)).T
    return values


def _shrink(values: Field) -> Field:
    steps = range(OVERSAMPLING)
    samples = [values[x::OVERSAMPLING, y::OVERSAMPLING] for x in steps for y in steps]
    return np.asarray(np.mean(samples, axis=0), np.float32)
