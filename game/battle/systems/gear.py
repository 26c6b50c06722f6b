"""Wielding, dropping, taking, handing over and drinking."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.battle import attempts, events
from game.battle.commands import SILVER, Drink, Drop, Give, Take, Wield
from game.battle.components import Unit
from game.battle.handling import carried, hoards
from game.battle.state import Prop
from game.battle.systems import perception
from game.battle.systems.intents import Judge
from game.battle.systems.rolling import roll, tried
from game.battle.world import World
from game.content.level import Thing
from game.rules.gear import Item

Spent = tuple[tuple[str, int], ...]  # a crossbow's reloading goes with it


def _without(
    items: tuple[Item, ...], reloading: Iterable[tuple[str, int]], item: Item
) -> tuple[tuple[Item, ...], Spent, Spent]:
    """What is left, its reloading, and that of the item. Of two crossbows, the one fired last goes."""
    rest, spent = list(items), list(reloading)
    rest.remove(item)
    own = max((entry for entry in spent if entry[0] == item.name), default=None)
    if own:
        spent.remove(own)
    return tuple(rest), tuple(spent), (own,) if own else ()


def part_with(world: World, unit: Unit, item: Item) -> Spent:
    kit = unit.kit
    gear, reloading, spent = _without(kit.sheet.gear, kit.reloading, item)
    kit.sheet, kit.reloading = replace(kit.sheet, gear=gear), list(reloading)
    if kit.held == item.name and item not in gear:
        kit.held = next(weapon.name for weapon in world.rules.weapons(kit.sheet) if not weapon.hindrance)
    world.lights_moved()
    world.intend(unit, Judge())
    return spent


def receive(world: World, unit: Unit, item: Item, spent: Spent = ()) -> None:
    unit.kit.sheet = replace(unit.kit.sheet, gear=(*unit.kit.sheet.gear, item))
    unit.kit.reloading += spent
    world.lights_moved()
    world.intend(unit, Judge())


def wield(world: World, unit: Unit, command: Wield) -> None:
    unit.kit.held = command.weapon
    world.report(events.Handled(unit.name, "wields", command.weapon))


def drop(world: World, unit: Unit, command: Drop) -> None:
    item, name = carried(unit, command.item), "ground at {}, {}".format(*unit.tile)
    spent = part_with(world, unit, item)
    pile = world.props.get(name) or Prop(Thing("item", name, unit.tile))
    world.report(events.Handled(unit.name, "drops", item.name))
    perception.set_prop(world, replace(pile, items=(*pile.items, item), reloading=pile.reloading + spent))


def take(world: World, unit: Unit, command: Take) -> None:
    def has_it(items: tuple[Item, ...], silver: int) -> bool:
        return any(item.name == command.item for item in items) or (command.item == SILVER and silver > 0)

    hoard = next(h for h in hoards(world, unit) if h.name == command.source and has_it(h.items, h.silver))
    owner, item = hoard.owner, next((item for item in hoard.items if item.name == command.item), None)
    world.report(events.Handled(unit.name, "takes", item.name if item else f"{hoard.silver} silver"))
    if item is None:
        unit.kit.silver += hoard.silver
        if isinstance(owner, Unit):
            owner.kit.silver = 0
        else:
            perception.set_prop(world, replace(owner, silver=0))
    elif isinstance(owner, Unit):
        receive(world, unit, item, part_with(world, owner, item))
    else:
        items, reloading, spent = _without(owner.items, owner.reloading, item)
        receive(world, unit, item, spent)
        perception.set_prop(world, replace(owner, items=items, reloading=reloading))


def give(world: World, unit: Unit, command: Give) -> None:
    item, other = carried(unit, command.item), world.named(command.target)
    assert other, "the command was checked"
    receive(world, other, item, part_with(world, unit, item))
    world.report(events.Handled(unit.name, "gives", item.name, other.name))


def drink(world: World, unit: Unit, command: Drink) -> None:
    potion = next(item for item in unit.kit.sheet.gear if item.potion)
    unit.turn.acted = True
    part_with(world, unit, potion)
    roll(world, attempts.drink(world, unit, command), tried("drink", potion.name))


def steal(world: World, unit: Unit, victim: Unit) -> None:
    """A pocket holds silver and whatever weighs nothing and gives no light."""
    loot = [item for item in victim.kit.sheet.gear if item.trifle and not item.light]
    for item in loot:
        receive(world, unit, item, part_with(world, victim, item))
    names = [item.name for item in loot] + ([f"{victim.kit.silver} silver"] if victim.kit.silver else [])
    unit.kit.silver, victim.kit.silver = unit.kit.silver + victim.kit.silver, 0
    world.report(events.Handled(unit.name, "steals", " and ".join(names) or "nothing"), only=unit.side)
