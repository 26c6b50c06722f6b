"""Casting spells, and the timers of those that last."""

from functools import partial

from game.battle import attempts, events
from game.battle.commands import Cast
from game.battle.components import Effects, Unit
from game.battle.systems import perception, stealth
from game.battle.systems.intents import Noise
from game.battle.systems.rolling import roll
from game.battle.world import World
from game.rules.spells import MINUTE_ROUNDS, SPELLS


def cast(world: World, unit: Unit, command: Cast) -> None:
    spell = SPELLS[command.spell]
    attempt = attempts.cast(world, unit, command)
    unit.turn.acted = True
    unit.health.magic -= world.rules.cost(spell)
    targets = attempt.parties[1:]
    if spell.harms:
        stealth.join_fight(world, unit, targets)
    else:
        stealth.come_out(world, unit)
    # Only those in sight decide it, or experience would tell who else was there.
    at_foes = [world.hostile(unit.side, other.side) for other in targets if world.sees(unit.side, other)]
    counts = not (spell.harms and at_foes) or any(at_foes)
    outcome = roll(world, attempt, partial(events.SpellCast, spell=spell.key, at=attempt.at), counts=counts)
    if outcome.takes_hold:
        _begin(world, targets[0], spell.key)
    if spell.blast and outcome.success:
        world.intend(unit, Noise(attempt.at))
    elif spell.harms and targets and not spell.blast:
        stealth.din(world, unit, targets[0], attempt.at)


def _begin(world: World, unit: Unit, effect: str) -> None:
    unit.effects.last_round[effect] = world.round + MINUTE_ROUNDS - 1
    world.report(events.EffectChanged(unit.name, effect, True))
    if effect == "invisibility":
        unit.stealth.exposed, unit.stealth.noticed_by = False, []
        perception.refresh(world)
    elif effect == "water_breathing":
        unit.swim.failed = unit.turn.halted = False


def expire(world: World) -> None:
    """At the start of a round."""
    for unit, effects in world.each(Effects):
        for effect in [effect for effect, last in effects.last_round.items() if last < world.round]:
            del effects.last_round[effect]
            if effect == "invisibility":
                unit.stealth.exposed = False
                perception.refresh(world)
                stealth.notice_openly(world)
            if unit.health.status != "dead":
                world.report(events.EffectChanged(unit.name, effect, False))
