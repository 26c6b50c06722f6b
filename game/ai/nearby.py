"""The foes, friends and traces that a unit takes into account."""

from collections.abc import Container

from game.ai.ranges import RADIUS, apart
from game.ai.reach import LONGEST_MOVE
from game.battle.components import Unit
from game.battle.view import View
from game.grid.terrain import TILE_METRES, Tile

_FOES_WEIGHED = 10
_FRIENDS_WEIGHED = 6


def foes_near(view: View, unit: Unit, most: int = _FOES_WEIGHED) -> list[Unit]:
    """The heard are among them. Their charts cover all the ground that the unit can move to."""
    tiles = RADIUS - int(min(unit.identity.run, LONGEST_MOVE) // TILE_METRES)
    return _nearest(unit, view.known, view.enemies[unit.identity.side], tiles, most)


def friends_near(view: View, unit: Unit, tiles: int) -> list[Unit]:
    return _nearest(unit, view.units, (unit.identity.side,), tiles, _FRIENDS_WEIGHED)


def _nearest(unit: Unit, others: list[Unit], sides: Container[str], tiles: int, most: int) -> list[Unit]:
    """Those of the sides who can fight, the nearest first."""
    x, y = unit.position.tile
    found = {}
    for other in others:
        if other.identity.side in sides and other is not unit and other.able:
            dx, dy = other.position.tile
            dx -= x
            dy -= y
            if -tiles <= dx <= tiles and -tiles <= dy <= tiles:
                found[other] = dx * dx + dy * dy
    return sorted(found, key=found.__getitem__)[:most]


def leads_near(view: View, unit: Unit, tiles: int) -> list[Tile]:
    """The nearest first."""
    at = unit.position.tile
    found = sorted((apart(at, tile), tile) for tile in view.leads.values())
    return [tile for distance, tile in found[:_FOES_WEIGHED] if distance <= tiles]
