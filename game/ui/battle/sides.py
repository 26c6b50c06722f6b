"""How sides and their units look to whoever is watching."""

from pygame import Surface

from game.battle.components import Unit
from game.battle.view import View
from game.content.level import ENEMY, PARTY, Level
from game.names import spoken
from game.ui import theme
from game.ui.art import sprites

# They go by the party, so that colours stay put when two people take turns.
COLOURS = {"friend": theme.FRIEND, "foe": theme.FOE, "neutral": "#d8d2c0", "other": "#c98bff"}
SHAPES = {"friend": "round", "foe": "diamond", "neutral": "square", "other": "square"}
_DIE_COLOURS = {theme.FRIEND: "#bfe2ff", theme.FOE: "#ffbf94"}


def die_colour(side_colour: str) -> str:
    return _DIE_COLOURS.get(side_colour, theme.TEXT)


def colour(view: View, side: str) -> str:
    return COLOURS[view.level.standing(side)]


def portrait(level: Level, figure: str, px: int) -> Surface:
    if figure in level.pictures:
        return sprites.custom(level.pictures[figure], max(1, px * 4 // 7)).image
    return sprites.portrait(figure, px)


def weapon_look(unit: Unit, weapon: str) -> str:
    return next((item.model for item in unit.kit.sheet.gear if item.name == weapon), "unarmed")


def called(side: str) -> str:
    """As two people at one keyboard know it."""
    return {PARTY: "The blue side", ENEMY: "The orange side"}.get(side, f"The {spoken(side)} side")
