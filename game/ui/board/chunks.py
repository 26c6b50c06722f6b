"""The squares of landscape that are kept at one tile size, and where on the map they lie."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from pygame import Rect, Surface

from game.ui.board.canvases import CHUNK
from game.ui.board.motion import Motion
from game.ui.board.patch import Patch, squares_under
from game.ui.board.survey import Mask, window

Key = tuple[int, int]  # a chunk's column and row


class Chunk(Struct):
    shown: Surface | None = None  # may be out of date, or a stand-in
    patch: Patch | None = None  # the painting before light and fog; None if it is still to do
    painting: tuple[Patch, Iterator[None]] | None = None  # once that is begun, with the steps that are left
    lit: bool = False
    pressing: bool = False  # a cell in it has changed, so it goes first
    motions: Sequence[Motion] = ()


class Chunks:
    def __init__(self, tile: int, corner: tuple[int, int]) -> None:
        """`corner` is the pixel of the map at which the chunk (0, 0) starts."""
        self.tile, self.corner = tile, corner
        self.kept: dict[Key, Chunk] = {}

    def under(self, pixels: Rect) -> Rect:
        """The chunks that these pixels of the map lie in."""
        return squares_under(pixels.move(-self.corner[0], -self.corner[1]), CHUNK)

    def pixels(self, key: Key, size: tuple[int, int] = (1, 1)) -> Rect:
        """Those of the map that lie in this chunk, or in so many from it on."""
        (left, top), (across, down) = self.corner, size
        return Rect(left + key[0] * CHUNK, top + key[1] * CHUNK, across * CHUNK, down * CHUNK)

    def tiles(self, key: Key, margin: int) -> Rect:
        return squares_under(self.pixels(key), self.tile).inflate(2 * margin, 2 * margin)

    def near(self, changed: Mask, margin: int) -> list[Chunk]:
        """Those within so many tiles of a change."""
        return [chunk for key, chunk in self.kept.items() if window(changed, self.tiles(key, margin)).any()]

    def forget(self, in_view: Rect, near: Rect) -> None:
        """Those beyond a ring round the view go, and only the `near` keep their lit pictures."""
        ring = in_view.inflate(2, 2)
        self.kept = {key: chunk for key, chunk in self.kept.items() if ring.collidepoint(key)}
        for key, chunk in self.kept.items():
            if chunk.shown and not near.collidepoint(key):
                chunk.shown, chunk.lit = None, False


def far(key: Key, span: Rect) -> int:
    return abs(key[0] - span.centerx) + abs(key[1] - span.centery)


def keys(span: Rect) -> list[Key]:
    return [(x, y) for y in range(span.top, span.bottom) for x in range(span.left, span.right)]
