"""Bakes assets/svg into assets/sprites, with an index of where each picture stands."""

from collections.abc import Collection, Iterator
from pathlib import Path

import msgspec
import pygame

from game.bake.drawing import Drawing, Part, View, rasterise
from game.bake.painter import MATERIALS, paint
from game.folders import ASSETS
from game.ui.art.store import INDEX, SPRITES, TILE_UNITS, Entry, Grip

SOURCES = ASSETS / "svg"
FIGURE_SCALE = 200 / TILE_UNITS
PROP_SCALE = 160 / TILE_UNITS
PORTRAIT_PIXELS = 256
ICON_PIXELS = 160
GLYPH_PIXELS = 96
FIGURE_OUTLINE = 1.7
PROP_OUTLINE = 1.4

# The layers of a figure that each of its pictures shows.
USUAL_POSE = ("body", "usual", "fist")
FREE_POSE = ("body", "free", "fist")
PORTRAIT = ("body", "free")

Baked = tuple[str, pygame.Surface, Entry]


def bake(sources: Path = SOURCES, target: Path = SPRITES) -> None:
    """Nothing is written unless every source bakes."""
    baked = [picture for path in sorted(sources.glob("*/*.svg")) for picture in pictures(path)]
    for stale in set(target.glob("*/*.png")) - {target / f"{key}.png" for key, _, _ in baked}:
        stale.unlink()
    for key, image, _ in baked:
        path = target / f"{key}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        pygame.image.save(image, path)
    lines = (f'"{key}": {msgspec.json.encode(entry).decode()}' for key, _, entry in baked)
    (target / INDEX).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


def pictures(path: Path) -> Iterator[Baked]:
    """What one source becomes, which depends on its folder."""
    drawing = Drawing(path)
    key = f"{path.parent.name}/{path.stem}"
    match path.parent.name:
        case "figures":
            yield from _figure(drawing, path.stem)
        case "weapons" | "bases":
            yield key, *_standing(drawing, FIGURE_SCALE, FIGURE_OUTLINE)
        case "props":
            yield key, *_standing(drawing, PROP_SCALE, PROP_OUTLINE)
        case "icons":
            yield key, paint(_parts(drawing), drawing.view, ICON_PIXELS / drawing.view.width, FIGURE_OUTLINE), Entry()
        case "glyphs" | "dice":
            yield key, _stencil(drawing), Entry()
        case folder:
            raise drawing.fault(f'no kind of sprite is kept in a folder called "{folder}"')


def _figure(drawing: Drawing, name: str) -> Iterator[Baked]:
    image, entry = _standing(drawing, FIGURE_SCALE, FIGURE_OUTLINE, USUAL_POSE)
    if drawing.word("data-hand"):
        x, y, size = drawing.numbers("data-hand", 3)
        entry = msgspec.structs.replace(entry, grip=Grip(x, y, size, usual=drawing.word("data-weapon")))
        yield f"free/{name}", *_standing(drawing, FIGURE_SCALE, FIGURE_OUTLINE, FREE_POSE)
        yield f"fists/{name}", *_standing(drawing, FIGURE_SCALE, 0, ("fist",))
    yield f"figures/{name}", image, entry
    x, y, side = drawing.numbers("data-head", 3)
    head = View(x - side / 2, y - side / 2, side, side)
    yield f"portraits/{name}", paint(_parts(drawing, PORTRAIT), head, PORTRAIT_PIXELS / side, 1.2), Entry()


def _parts(drawing: Drawing, layers: Collection[str] = ("body",)) -> list[Part]:
    parts = drawing.parts(layers)
    if not parts:
        raise drawing.fault(f"no group with a data-mat is in the layer {' or '.join(layers)}")
    for part in parts:
        if part.material not in MATERIALS:
            raise drawing.fault(f'data-mat "{part.material}" should be one of {", ".join(MATERIALS)}')
    return parts


def _standing(
    drawing: Drawing, scale: float, outline: float, layers: Collection[str] = ("body",)
) -> tuple[pygame.Surface, Entry]:
    """A picture trimmed to its pixels, whose anchor is the drawing's origin."""
    image = paint(_parts(drawing, layers), drawing.view, scale, outline)
    bounds = image.get_bounding_rect()
    if not bounds:
        raise drawing.fault("nothing is drawn inside the viewBox")
    if not image.get_rect().inflate(-2, -2).contains(image.get_bounding_rect(128)):
        raise drawing.fault("the viewBox cuts off part of the picture")
    anchor = (round(-drawing.view.left * scale) - bounds.left, round(-drawing.view.top * scale) - bounds.top)
    return image.subsurface(bounds), Entry(anchor, round(scale * TILE_UNITS))


def _stencil(drawing: Drawing) -> pygame.Surface:
    """White where the drawing is white and clear where it is black, ready to be tinted."""
    view = drawing.view
    size = (round(GLYPH_PIXELS * view.width / view.height), GLYPH_PIXELS)
    on_black = pygame.Surface(size, depth=32)
    on_black.blit(rasterise("".join(part.coloured for part in _parts(drawing)), view, size))
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill("white")
    pygame.surfarray.pixels_alpha(image)[:] = pygame.surfarray.pixels_red(on_black)
    return image
