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
from game.grid.terrain import Tile
from game.names import keyword


def on_map(view: View, tile: Tile) -> Tile:
    if tile not in view.grid:
        raise c.RefusedError("off_map", "That is off the map.")
    return tile


def whereabouts(view: View, unit: Unit, words: Words) -> Tile:
    """A tile, a unit, or the nearest object or landmark of a kind."""
    target = grammar.target(words)
    if not isinstance(target, str):
        return on_map(view, target)
    if not view.find(target):
        things = [prop.tile for prop in view.props.values() if prop.thing.kind == keyword(target)]
        if things:
            return min(things, key=lambda tile: view.grid.metres(unit.tile, tile))
        if landmark := nearest_features(view, unit.tile).get(keyword(target)):
            return landmark
    return find_unit(view, target).tile


def go(view: View, unit: Unit, words: Words) -> c.Command:
    """A move by the compass, or as far toward a place as this turn allows."""
    if way := grammar.heading(words):
        (dx, dy), tiles = COMPASS[way[0]], way[1]
        return c.Move((unit.tile[0] + dx * tiles, unit.tile[1] + dy * tiles))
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
