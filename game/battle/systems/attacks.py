"""Blows and missiles."""

from functools import partial

from game.battle import attempts, events
from game.battle.arms import RELOAD_ROUNDS
from game.battle.commands import Shoot, Strike
from game.battle.components import Unit
from game.battle.systems import stealth
from game.battle.systems.rolling import Teller, roll
from game.battle.world import World
from game.grid.terrain import Tile
from game.rules.gear import UNARMED, Item


def attack(world: World, unit: Unit, command: Strike | Shoot) -> None:
    item = attempts.weapon_of(world, unit, command).item
    attempt = attempts.attack(world, unit, command)
    unit.turn.acted, unit.turn.attacked_in, unit.kit.held = True, world.round, item.name
    stealth.join_fight(world, unit, attempt.parties[1:])
    if isinstance(command, Shoot):
        tell = _shot(item, attempt.at, world.grid.metres(unit.tile, attempt.at))
        if item.crossbow:
            unit.kit.reloading.append((item.name, world.round + RELOAD_ROUNDS))
    else:
        tell = _struck(item, attempt.at, answer=False)
    if not attempt.plan:
        world.report(tell(unit.name, (), (), False))
        return
    other, tell_answer = attempt.parties[1], None
    if any(blow.answer for blow in attempt.plan):
        other.turn.attacked_in = world.round
        stealth.join_fight(world, other, ())
        answering = next((item for item in other.kit.sheet.gear if item.melee is not None), UNARMED)
        tell_answer = _struck(answering, unit.tile, answer=True)
    roll(world, attempt, tell, tell_answer, counts=world.hostile(unit.side, other.side))
    stealth.din(world, unit, other, attempt.at)


def _struck(item: Item, at: Tile, answer: bool) -> Teller:
    return partial(events.Struck, weapon=item.name, look=item.model, at=at, answer=answer)


def _shot(item: Item, at: Tile, metres: float) -> Teller:
    return partial(events.Shot, weapon=item.name, look=item.model, at=at, metres=metres)
