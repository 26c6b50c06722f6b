"""The game master's hand."""

from msgspec.structs import replace

from game.battle import attempts, commands, events
from game.battle.components import Unit
from game.battle.muster import unit_from, unused_name
from game.battle.state import Knowledge
from game.battle.systems import perception, stealth
from game.battle.systems.intents import Happened, Judge, Wound
from game.battle.systems.rolling import roll, tried
from game.battle.systems.triggers import bring_on
from game.battle.world import World


def _named(world: World, name: str) -> Unit:
    unit = world.named(name)
    assert unit, "the command was checked"
    return unit


def set_dice(world: World, active: Unit, command: commands.SetDice) -> None:
    world.state.dice.waiting = list(command.faces)


def put(world: World, active: Unit, command: commands.Put) -> None:
    unit = _named(world, command.unit)
    perception.relocate(world, unit, command.to, events.Placed(unit.name, command.to))
    unit.swim.failed = False
    stealth.notice_openly(world)
    if unit.able:
        world.intend(unit, Happened("enter"))
    world.intend(unit, Judge())


def hurt(world: World, active: Unit, command: commands.Hurt) -> None:
    world.intend(_named(world, command.unit), Wound(command.points))


def add(world: World, active: Unit, command: commands.Add) -> None:
    """The newcomer has its first turn next round."""
    name = unused_name(command.placement.name, [unit.name for unit in world.units])
    unit = unit_from(len(world.units), replace(command.placement, name=name, reserve=True), world.rules)
    world.add(unit)
    world.state.knowledge.setdefault(unit.side, Knowledge())
    perception.take_stock(world)
    bring_on(world, unit)
    world.report(events.Placed(unit.name, unit.tile))


def call(world: World, active: Unit, command: commands.Call) -> None:
    roll(
        world,
        attempts.check(world, _named(world, command.unit), command.skill, command.dr),
        tried("check", command.skill),
    )
