"""Climbing, falling and jumping down."""

from game.battle import attempts, events
from game.battle.commands import Climb, Jump
from game.battle.components import Unit
from game.battle.systems import stealth
from game.battle.systems.rolling import roll, tried
from game.battle.systems.walking import arrive
from game.battle.world import World


def climb(world: World, unit: Unit, command: Climb | Jump) -> None:
    if hidden := world.standing_on(command.to):
        stealth.give_away(world, hidden, unit)
        world.report(events.Stopped(unit.name, "bumps into someone"), only=unit.side)
        return
    unit.turn.acted = True
    rise = world.grid[command.to].height - world.grid[unit.tile].height
    tell = tried("climb" if isinstance(command, Climb) else "jump", f"{abs(rise):g} m {'up' if rise > 0 else 'down'}")
    # A failure drops the climber to the lower tile, which on the way down is where it was going.
    if roll(world, attempts.ledge(world, unit, command), tell).success or rise < 0:
        arrive(world, unit, command.to, events.Moved(unit.name, (command.to,), 0))
