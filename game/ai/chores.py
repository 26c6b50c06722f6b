"""The chests, levers, keys and potions that the party sees to on its way."""

from collections.abc import Iterator

from game.ai.errands import Errand
from game.ai.legs import Legs, lock_attempt
from game.ai.memo import Memo
from game.ai.ranges import apart
from game.ai.routes import only, route
from game.battle import movement
from game.battle.commands import Command, Take, Use
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.rules.gear import Item

_CHORES_TRIED = 6


def loose(view: View) -> Iterator[tuple[Tile, str, Item]]:
    """All that the side knows to be there for the taking: where, from what, and the item."""
    for name, prop in view.props.items():
        if prop.open or prop.thing.kind == "item":
            yield from ((prop.tile, name, item) for item in prop.items)
    for other in view.units:
        if other.health.status != "up" and "beast" not in other.kit.sheet.traits:
            yield from ((other.tile, other.name, item) for item in other.kit.sheet.gear)


def _is_wanted(view: View, item: Item) -> bool:
    """Keys and potions weigh nothing."""
    return (item.trifle and not item.light) or any(goal.item == item.name for goal in view.level.objectives)


def within_reach(view: View, unit: Unit) -> Command | None:
    """What the party picks up or opens in passing, since it costs nothing."""
    for tile, command in _chores(view, unit):
        if isinstance(command, Take | Use) and apart(tile, unit.tile) <= 1 and not refusal(view, command):
            return command
    return None


def chore(view: View, unit: Unit, legs: Legs, memo: Memo) -> Errand | None:
    """The nearest chest, lever, key or potion, any of which may be what opens the way."""
    chores = sorted(_chores(view, unit), key=lambda found: apart(found[0], unit.tile))
    ways = [(route(view.grid, legs, unit.tile, only(tile), True), deed) for tile, deed in chores[:_CHORES_TRIED]]
    errands = [(way.at(unit.tile), Errand(memo, way, deed)) for way, deed in ways if way]
    return min(errands, key=lambda found: found[0])[1] if errands else None


def _chores(view: View, unit: Unit) -> Iterator[tuple[Tile, Command]]:
    if "beast" in unit.kit.sheet.traits:
        return
    for prop in view.props.values():
        if prop.thing.kind in ("chest", "lever") and (command := _opening(view, unit, prop)):
            yield prop.tile, command
    for tile, source, item in loose(view):
        if _is_wanted(view, item):
            yield tile, Take(item.name, source)


def _opening(view: View, unit: Unit, prop: Prop) -> Command | None:
    if prop.open or prop.thing.barred:
        return None
    if not movement.locked_out(unit, prop):
        return Use(prop.tile)
    attempt = lock_attempt(view, unit, prop)
    return attempt and attempt[1]
