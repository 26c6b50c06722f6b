"""Where the panels go. As the canvas shrinks, more of them fold away into one drawer, to leave the map its room."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui import theme
from game.ui.widgets import Box

MARGIN, GAP = 14, 12
HANDLE = 40  # the width of a button that opens the drawer


class Layout(NamedTuple):
    """A panel that is folded away has an empty box."""

    compact: bool
    clear: Box  # what the camera keeps the action in
    strip: Box
    forecast: Box
    aside: Box  # the forecast's other place, for when the first would hide its target
    card: Box
    bar: Box
    speech: Box
    cue: Box
    goals: Box = Box()
    minimap: Box = Box()
    log: Box = Box()
    toolbar: Box = Box()
    handles: Box = Box()
    drawer: Box = Box()


def layout(screen: Box) -> Layout:
    if theme.is_cramped(screen.size):
        return _cramped(screen)
    compact = screen.w < 1400 or screen.h < 780
    room = screen.inset(MARGIN // 2 if compact else MARGIN)
    top, low = Box(room), Box(room)
    right = low.cut_right(0 if compact else 310, 0 if compact else GAP)
    corner = top.cut_right(HANDLE + 8 if compact else 216, GAP).cut_top(48 if compact else 150)
    card = low.cut_left(262 if compact else 384, GAP).cut_bottom(118 if compact else 142)
    bar = Box(low).cut_bottom(98)
    toolbar = Box(card.x, card.y - 50 - 8, 384, 50)
    aside = top.cut_left(250 if compact else 290, GAP).cut_top(toolbar.y - GAP - room.y)
    strip = top.cut_top(84)
    if compact:
        forecast = Box(room.right - 300, strip.bottom + GAP, 300, bar.y - strip.bottom - 2 * GAP)
        log = Box(forecast).cut_bottom(136)
    else:
        right.cut_top(corner.h, GAP)
        forecast = Box(right)
        log = right.cut_bottom(232, GAP)
    speech = (Box(room) if compact else low).cut_bottom(160).centred(900, 160)
    cue = Box(toolbar.right + GAP, strip.bottom, forecast.x - toolbar.right - 2 * GAP, bar.y - strip.bottom - 8)
    clear = Box(0, 104, screen.w - 290, screen.h - 104 - 216)
    places = Layout(compact, clear, strip, forecast, aside, card, bar, speech, cue, log=log, toolbar=toolbar)
    places = places._replace(goals=Box(aside).cut_top(min(230, aside.h)))
    if compact:
        return places._replace(handles=corner, drawer=Box(forecast).cut_top(150).cut_right(216))
    return places._replace(minimap=corner)


def least_hiding(boxes: Sequence[Rect], sights: Sequence[Rect], now: int) -> int:
    """Which box hides the least of the sights, of which each matters more than all after it. A tie changes nothing."""
    return min(range(len(boxes)), key=lambda n: ([boxes[n].colliderect(sight) for sight in sights], n != now))


def _cramped(screen: Box) -> Layout:
    """One thin row above the map and one below."""
    room = screen.inset(3)
    speech = Box(room).cut_bottom(130).centred(900, 130)
    strip, bar = room.cut_top(48, 4), room.cut_bottom(58, 4)
    handles, card = strip.cut_right(5 * HANDLE + 8, 4), bar.cut_left(min(240, bar.w // 4), 4)
    width = min(300, room.w * 35 // 100)
    forecast, aside, drawer = Box(room).cut_right(width), Box(room).cut_left(width), Box(room).cut_right(262)
    clear = Box(0, room.y, screen.w, room.h)
    return Layout(True, clear, strip, forecast, aside, card, bar, speech, room, handles=handles, drawer=drawer)
