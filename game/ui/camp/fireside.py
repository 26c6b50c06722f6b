"""The company round its fire, above the camp's middle panel."""

from collections.abc import Sequence
from functools import cache

from pygame import Rect, Surface

from game.campaign.career import Member
from game.content.level import Level
from game.content.reader import parse_level
from game.folders import ASSETS
from game.ui.art import sprites
from game.ui.board.picture import level_picture
from game.ui.cache import scenery_cache
from game.ui.widgets import Box, Ui

_CLEARING = """
dark = true
map = '''
TTTTTT.TTTTTTTT
TT.A..,,,..A.TT
T...,,,,,,,..bT
T!.,,,,F,,,,.!T
TT...,,,,,...TT
'''
[legend]
A = "tent"
F = "campfire"
"!" = "torch"
b = "barrel"
"""
_ACROSS, _DOWN = 14, 4  # the tiles that are shown
# Where each member stands, in tiles from the fire's foot.
_PLACES = (
    *((-1.5, -0.2), (1.5, -0.2), (-0.7, -1.1), (0.7, -1.1), (-2.6, 0.3), (2.6, 0.3)),
    *((-2.4, -1.2), (2.4, -1.2), (-3.7, -0.3), (3.7, -0.3), (-4.8, 0.3), (4.8, 0.3)),
)
_FIRE = (7.5, 3.7)


@cache
def _clearing() -> Level:
    level = parse_level(_CLEARING, ASSETS / "clearing.toml", advise=False).level
    assert level, "its text is above"
    return level


@scenery_cache
def _ground(tile: int) -> Surface:
    return level_picture(_clearing(), tile).subsurface(Rect(tile // 2, tile // 2, _ACROSS * tile, _DOWN * tile))


def height(width: int) -> int:
    return width * _DOWN // _ACROSS


def fireside(ui: Ui, box: Box, members: Sequence[Member], chosen: Member) -> None:
    """The chosen one stands on a base."""
    if not ui.showing:
        return
    tile = ui.px(box.w) // _ACROSS
    picture = _ground(tile).copy()
    for (across, down), member in sorted(zip(_PLACES, members, strict=False), key=lambda pair: pair[0][1]):
        figure = sprites.figure(member.character.figure, tile, None, across > 0)
        foot = round((_FIRE[0] - 0.5 + across) * tile), round((_FIRE[1] - 0.5 + down) * tile)
        for image, (x, y) in (sprites.base("friend", tile), figure) if member is chosen else (figure,):
            picture.blit(image, (foot[0] - x, foot[1] - y))
    ui.image(box, picture)
