"""Bakes assets/svg into assets/sprites, with an index of where each picture stands."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import msgspec
import pygame

from game.bake.drawing import Drawing, Part, View, rasterise
from game.bake.painter import MATERIALS, paint
from game.folders import ASSETS
from game.ui.art.poses import stance
from game.ui.art.rig import BONES, HELD, Piece, Rig
from game.ui.art.sprites import Outfit, held, rig_of, style
from game.ui.art.store import INDEX, SPRITES, TILE_PIXELS, TILE_UNITS, Entry

SOURCES = ASSETS / "svg"
SCALE = TILE_PIXELS / TILE_UNITS
PORTRAIT_PIXELS = 256
ICON_PIXELS = 160
GLYPH_PIXELS = 96
FIGURE_OUTLINE = 1.7
PROP_OUTLINE = 1.4
LIMB_OUTLINE = 1.35  # thinner, because it also shows where a limb lies over the body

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
    drawing = _checked(Drawing(path))
    key = f"{path.parent.name}/{path.stem}"
    match path.parent.name:
        case "figures":
            yield from _figure(drawing, path.stem)
        case "weapons":
            yield from _weapon(drawing, path.stem)
        case "bases":
            yield key, *_standing(drawing, drawing.parts, FIGURE_OUTLINE)
        case "props":
            yield key, *_standing(drawing, drawing.parts, PROP_OUTLINE)
        case "icons":
            yield key, paint(drawing.parts, drawing.view, ICON_PIXELS / drawing.view.width, FIGURE_OUTLINE), Entry()
        case "glyphs" | "dice":
            yield key, _stencil(drawing), Entry()
        case folder:
            raise drawing.fault(f'no kind of sprite is kept in a folder called "{folder}"')


def _figure(drawing: Drawing, name: str) -> Iterator[Baked]:
    """One sheet with a picture of each group, a portrait and, if it has eyelids, the head with its eyes shut."""
    groups = drawing.groups()
    bones = {group.bone for group in groups}
    if unknown := bones - set(BONES):
        raise drawing.fault(f'data-bone "{min(unknown)}" should be one of {", ".join(BONES)}')
    if missing := {"torso", "head", *(("arm", "off_arm") if bones & {*HELD, "arm", "off_arm"} else ())} - bones:
        raise drawing.fault(f'no group has the data-bone "{min(missing)}"')
    head, shut = drawing.head(), Drawing(drawing.path, eyes="shut").head()
    painted = [_standing(drawing, parts, LIMB_OUTLINE, head if bone == "torso" else ()) for bone, _, parts in groups]
    sheet, boxes = _packed([image for image, _ in painted])
    pieces = []
    for (bone, (x, y, *hand), _), (_, entry), box in zip(groups, painted, boxes, strict=True):
        limb = (round(hand[0] - x, 2), round(hand[1] - y, 2)) if hand else (0, 0)
        pieces.append(Piece(bone, (x, y), limb, (box.x, box.y, box.w, box.h), _pixel(entry, x, y)))
    [size] = drawing.numbers("data-size", 1) if "fist" in bones else [1]
    rig = Rig(tuple(pieces), drawing.word("data-weapon"), size)
    yield f"figures/{name}", sheet, Entry(rig=rig)
    if shut != head:
        image, entry = _standing(drawing, shut, LIMB_OUTLINE)
        yield f"shut/{name}", image, Entry(_pixel(entry, *rig.joint("head")))
    x, y, side = drawing.numbers("data-head", 3)
    sitter = [part for group in groups if group.bone not in HELD for part in group.parts]
    frame = View(x - side / 2, y - side / 2, side, side)
    yield f"portraits/{name}", paint(sitter, frame, PORTRAIT_PIXELS / side, 1.2), Entry()


def _pixel(entry: Entry, x: float, y: float) -> tuple[int, int]:
    """Where a point of the drawing is in its trimmed picture."""
    return entry.anchor[0] + round(x * SCALE), entry.anchor[1] + round(y * SCALE)


def at_rest(drawing: Drawing) -> list[Part]:
    """The parts of a figure that has been baked, moved into its stance with its usual weapon."""
    outfit = Outfit(drawing.path.stem)
    rig, parts = rig_of(outfit.figure), []
    pose, groups = stance(style(outfit), False), dict(zip(rig.pieces, drawing.groups(), strict=True))
    for bone, piece, (x, y), degrees, _ in rig.arranged(pose):
        place = f"translate({x} {y}) rotate({degrees})"
        if piece:
            parts += [
                part.moved(f"{place} translate({-piece.joint[0]} {-piece.joint[1]})") for part in groups[piece].parts
            ]
        elif bone == "weapon" and held(outfit):
            weapon = Drawing(SOURCES / f"weapons/{held(outfit)}.svg").layer("loaded" if pose.loaded else "empty")
            parts += [part.moved(f"{place} scale({rig.size})") for part in weapon]
    return parts


def _packed(images: Sequence[pygame.Surface]) -> tuple[pygame.Surface, list[pygame.Rect]]:
    """On the smallest sheet that is found, since every pixel has to be decoded, and where each one went."""
    widest = max(image.width for image in images)
    layouts = (_laid_out(images, width) for width in range(widest, 4 * widest, 2))
    boxes = min(layouts, key=lambda boxes: math.prod(boxes[0].unionall(boxes).size))
    sheet = pygame.Surface(boxes[0].unionall(boxes).size, pygame.SRCALPHA)
    sheet.blits(list(zip(images, boxes, strict=True)))
    return sheet, boxes


def _laid_out(images: Sequence[pygame.Surface], width: int) -> list[pygame.Rect]:
    """The tallest first, each as near the top as there is room."""
    boxes: list[pygame.Rect] = [image.get_rect() for image in images]
    laid: list[pygame.Rect] = []
    for box in sorted(boxes, key=lambda box: -box.h):
        corners = product(sorted({0, *(each.bottom for each in laid)}), sorted({0, *(each.right for each in laid)}))
        places = (box.move(x, y) for y, x in corners)
        box.update(next(place for place in places if place.right <= width and place.collidelist(laid) < 0))
        laid.append(box)
    return boxes


def _weapon(drawing: Drawing, name: str) -> Iterator[Baked]:
    """One that shoots has a second picture, with its string drawn."""
    for folder, layer in (("weapons", "empty"), ("loaded", "loaded")):
        if folder == "weapons" or any(part.layer == layer for part in drawing.parts):
            yield f"{folder}/{name}", *_standing(drawing, drawing.layer(layer), LIMB_OUTLINE)


def _checked(drawing: Drawing) -> Drawing:
    if not drawing.parts:
        raise drawing.fault("there is no group with a data-mat")
    for part in drawing.parts:
        if part.material not in MATERIALS:
            raise drawing.fault(f'data-mat "{part.material}" should be one of {", ".join(MATERIALS)}')
    return drawing


def _standing(
    drawing: Drawing, parts: Sequence[Part], outline: float, under: Sequence[Part] = ()
) -> tuple[pygame.Surface, Entry]:
    """A picture trimmed to its pixels, whose anchor is the drawing's origin."""
    image = paint(parts, drawing.view, SCALE, outline, under)
    bounds = image.get_bounding_rect()
    if not bounds:
        raise drawing.fault("nothing is drawn inside the viewBox")
    if not image.get_rect().inflate(-2, -2).contains(image.get_bounding_rect(128)):
        raise drawing.fault("the viewBox cuts off part of the picture")
    anchor = (round(-drawing.view.left * SCALE) - bounds.left, round(-drawing.view.top * SCALE) - bounds.top)
    return image.subsurface(bounds), Entry(anchor)


def _stencil(drawing: Drawing) -> pygame.Surface:
    """White where the drawing is white and clear where it is black, ready to be tinted."""
    view = drawing.view
    size = (round(GLYPH_PIXELS * view.width / view.height), GLYPH_PIXELS)
    on_black = pygame.Surface(size, depth=32)
    on_black.blit(rasterise("".join(part.coloured for part in drawing.parts), view, size))
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill("white")
    pygame.surfarray.pixels_alpha(image)[:] = pygame.surfarray.pixels_red(on_black)
    return image
