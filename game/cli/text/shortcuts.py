"""Commands that spare a player who cannot see the map from working out tiles."""

from msgspec.structs import replace

from game.ai.travel import toward
from game.battle import commands as c
from game.battle import movement
from game.battle.arms import find_unit
from game.battle.components import Unit
from game.battle.view import View
from game.cli.text import grammar
from game.cli.text.grammar import COMPASS, VERBS, Words
from game.cli.text.prose import nearest_features
from game.grid.terrain import TILE_METRES, Tile
from game.names import keyword


def on_map(view: View, tile: Tile) -> Tile:
    if tile not in view.grid:
        raise c.RefusedError("off_map", "That is off the map.")
    return tile


def nearest_called(view: View, here: Tile, name: str) -> Tile | None:
    """The nearest object or landmark of that kind, unless a unit goes by the name."""
    if view.find(name):
        return None
    if things := [prop.tile for prop in view.props.values() if prop.thing.kind == keyword(name)]:
        return min(things, key=lambda tile: view.grid.metres(here, tile))
    return nearest_features(view, here).get(keyword(name))


def whereabouts(view: View, unit: Unit, words: Words) -> Tile:
    """A tile, a unit, or the nearest object or landmark of a kind."""
    target = grammar.target(words)
    if not isinstance(target, str):
        return on_map(view, target)
    return nearest_called(view, unit.tile, target) or find_unit(view, target).tile


def _by_compass(view: View, unit: Unit, heading: str, tiles: int) -> c.Move:
    """A way that is longer than the turn or the map is gone as far as it can be."""
    (x, y), (dx, dy) = unit.tile, COMPASS[heading]
    goal, left = (x + dx * tiles, y + dy * tiles), movement.metres_left(view, unit)
    if goal in view.grid and view.grid.metres(unit.tile, goal) <= left:
        return c.Move(goal)
    ways = movement.destinations(view, unit, swim=False)
    line = ((x + dx * count, y + dy * count) for count in range(min(tiles, int(left // TILE_METRES)), 0, -1))
    return next((c.Move(tile, ways[tile].path) for tile in line if tile in ways), c.Move(goal))


def go(view: View, unit: Unit, words: Words) -> c.Command:
    """A move by the compass, or as far toward a place as this turn allows."""
    if way := grammar.heading(words):
        return _by_compass(view, unit, *way)
    goal, ways = whereabouts(view, unit, words), movement.destinations(view, unit, swim=False)
    named = isinstance(grammar.target(words), str)
    ends = sorted(view.grid.reach(goal)) if named else []
    if goal == unit.tile or unit.tile in ends:
        raise c.RefusedError("no_change", f"{unit.name} is {'within reach of that' if named else 'there'} already.")
    if near := [ways[tile] for tile in ends or [goal] if tile in ways]:
        best = min(near, key=lambda way: way.metres)
        return c.Move(best.tile, best.path)
    if not isinstance(move := toward(view, goal), c.Move):
        raise c.RefusedError("no_way", f"{unit.name} can walk no nearer to that now.")
    return c.Move(move.to, move.path)


def attack(view: View, unit: Unit, words: Words) -> c.Command:
    blow = VERBS["strike"].parse(words)
    assert isinstance(blow, c.Strike)
    tile = find_unit(view, blow.target).tile if isinstance(blow.target, str) else blow.target
    return blow if view.within_reach(unit, tile) else c.Shoot(blow.target, blow.weapon)


def with_me(view: View, command: c.Command) -> c.Command:
    """With the active unit's name for "me"."""
    on_me = isinstance(command, c.Cast) and command.target in ("me", "Me", "myself", "self")
    return replace(command, target=view.active.name) if on_me and view.active and not view.find("me") else command


SHORTCUTS = {
    "go": (
        "go DIRECTION [TILES], go NAME or go X Y",
        "walk by the compass, or as far as you can toward someone, an object, a landmark or a tile",
        go,
    ),
    "attack": ("attack NAME [with WEAPON]", "strike a neighbour, or shoot anyone else", attack),
}
