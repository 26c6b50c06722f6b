"""Which chunks a frame works on, in what order, and for how long."""

from typing import NamedTuple

from pygame import Rect

from game.ui import pacing
from game.ui.board.chunks import Chunk, Chunks, Key, far, keys

_SHARE_SECONDS = 0.005  # a frame's share of painting, less what it has already taken
_LEAST_SECONDS = 0.001  # of that share, however late the frame is
_GAP_SECONDS = 0.003  # more, for a gap in the picture that can soon be filled
_LOOKAHEAD = 48  # pixels: a chunk that a pan has brought so near is lit before it comes into view


class Wanted(NamedTuple):
    """Rectangles of chunks. Light changes with every step, so only what is in view, or about to be, is lit."""

    in_view: Rect
    coming: Rect  # lit as well
    ahead: Rect  # only painted: those next in the way of a pan, or else a ring round the view
    near: Rect  # may stay lit


class Task(NamedTuple):
    key: Key
    chunk: Chunk
    in_view: bool
    to_be_lit: bool

    @property
    def done(self) -> bool:
        return self.chunk.lit if self.to_be_lit else self.chunk.patch is not None

    @property
    def blank(self) -> bool:
        """It has nothing to show, and lighting it takes little longer than making a stand-in."""
        return self.in_view and self.chunk.shown is None and self.chunk.patch is not None

    def extra_seconds(self, still: bool) -> float:
        """Where the view stands still, the rest of a frame is cheap."""
        return _GAP_SECONDS * (self.blank or (still and self.in_view and not self.chunk.patch))


def wanted(chunks: Chunks, view: Rect, heading: tuple[int, int]) -> Wanted:
    """For a view of these pixels of the map, which moves in this direction."""
    (dx, dy), in_view = heading, chunks.under(view)
    return Wanted(
        in_view,
        chunks.under(view.move(dx * _LOOKAHEAD, dy * _LOOKAHEAD)),
        in_view.move(dx, dy) if dx or dy else in_view.inflate(2, 2),
        chunks.under(view.inflate(2 * _LOOKAHEAD, 2 * _LOOKAHEAD)),
    )


def tasks(chunks: Chunks, wanted: Wanted) -> list[Task]:
    """The most urgent first. Chunks that are wanted and not yet kept are added."""
    found = []
    for key in {*keys(wanted.in_view), *keys(wanted.coming), *keys(wanted.ahead)}:
        chunk = chunks.kept.get(key) or chunks.kept.setdefault(key, Chunk())
        if not chunk.lit:
            in_view = wanted.in_view.collidepoint(key)
            found.append(Task(key, chunk, in_view, in_view or wanted.coming.collidepoint(key)))

    def rank(task: Task) -> tuple[object, ...]:
        first = (task.in_view, task.to_be_lit, task.blank, task.chunk.pressing, task.chunk.painting is not None)
        return first, -far(task.key, wanted.in_view), task.key

    return sorted((task for task in found if not task.done), key=rank, reverse=True)


def share() -> float:
    """The seconds that this frame has for them."""
    return max(_LEAST_SECONDS, _SHARE_SECONDS - pacing.spent())
