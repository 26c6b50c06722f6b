"""Where the panels go. On a small canvas the minimap is left out, and the forecast takes the log's place."""

from typing import NamedTuple

from game.ui.widgets import Box

MARGIN, GAP = 14, 12


class Layout(NamedTuple):
    compact: bool
    goals: Box
    strip: Box
    minimap: Box
    forecast: Box
    log: Box
    card: Box
    toolbar: Box
    bar: Box
    speech: Box
    cue: Box


def layout(screen: Box) -> Layout:
    compact = screen.w < 1400 or screen.h < 780
    room = screen.inset(MARGIN // 2 if compact else MARGIN)
    top, low = Box(room), Box(room)
    right = low.cut_right(0 if compact else 310, 0 if compact else GAP)
    minimap = Box(right).cut_top(150).cut_right(216) if not compact else Box()
    card = low.cut_left(262 if compact else 384, GAP).cut_bottom(118 if compact else 142)
    bar = Box(low).cut_bottom(98)
    toolbar = Box(card.x, card.y - 50 - 8, 384, 50)
    goals = top.cut_left(250 if compact else 290, GAP)
    goals.h = min(230, toolbar.y - GAP - goals.y)
    top.cut_right(minimap.w, GAP if minimap else 0)
    strip = top.cut_top(84)
    if compact:
        log = forecast = Box(room.right - 300, strip.bottom + GAP, 300, bar.y - strip.bottom - 2 * GAP)
        log = Box(log).cut_bottom(min(log.h, 136))
    else:
        right.cut_top(minimap.h, GAP)
        forecast = Box(right)
        log = right.cut_bottom(232, GAP)
    speech = (Box(room) if compact else low).cut_bottom(160)
    speech = speech.centred(900, speech.h)
    cue = Box(toolbar.right + GAP, strip.bottom, forecast.x - toolbar.right - 2 * GAP, bar.y - strip.bottom - 8)
    return Layout(compact, goals, strip, minimap, forecast, log, card, toolbar, bar, speech, cue)
