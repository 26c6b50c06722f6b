"""Which system carries out which intent, and in what order."""

from collections.abc import Callable, Iterable
from heapq import heappop
from itertools import pairwise
from typing import Any

import esper

from game.battle import commands
from game.battle.components import Unit
from game.battle.systems import (
    attacks,
    climbing,
    gear,
    intents,
    magic,
    objects,
    rulings,
    stealth,
    triggers,
    turns,
    victory,
    walking,
    wounds,
)
from game.battle.world import World

Handler = Callable[[World, Unit, Any], None]

# No system runs while an earlier one has an intent waiting. So all the wounds of one blow land before a winner is
# sought, and a move or a round goes on only when all that it set off is settled.
ORDER: dict[type, Handler] = {
    commands.Move: walking.set_out,
    commands.Climb: climbing.climb,
    commands.Jump: climbing.climb,
    commands.Strike: attacks.attack,
    commands.Shoot: attacks.attack,
    commands.Cast: magic.cast,
    commands.Wield: gear.wield,
    commands.Drop: gear.drop,
    commands.Take: objects.take,
    commands.Give: gear.give,
    commands.Drink: gear.drink,
    commands.Use: objects.use,
    commands.Pick: objects.tamper,
    commands.Force: objects.tamper,
    commands.Search: objects.search,
    commands.Sneak: stealth.sneak,
    commands.End: turns.end_turn,
    commands.SetDice: rulings.set_dice,
    commands.Put: rulings.put,
    commands.Hurt: rulings.hurt,
    commands.Add: rulings.add,
    commands.Call: rulings.call,
    intents.Begin: turns.begin,
    intents.Wound: wounds.wound,
    intents.Noise: stealth.noise,
    intents.Happened: triggers.happened,
    intents.Judge: victory.judge,
    intents.Walk: walking.walk,
    intents.EndRound: turns.end_round,
    intents.BeginRound: turns.begin_round,
    intents.RollInitiative: turns.roll_initiative,
    intents.BeginTurn: turns.begin_turn,
}
RANKS = {intent: rank for rank, intent in enumerate(ORDER)}


_BY_RANK = list(ORDER.items())


class System(esper.Processor):
    """Carries out a run of intents."""

    def __init__(self, ranks: Iterable[int]) -> None:
        self.ranks = frozenset(ranks)

    def process(self, world: World) -> None:
        waiting = world.waiting
        while waiting and waiting[0][0] in self.ranks:
            rank, entity, unit = heappop(waiting)
            kind, handle = _BY_RANK[rank]
            intent: object = esper.component_for_entity(entity, kind)
            esper.delete_entity(entity, immediate=True)
            handle(world, unit, intent)


# The first intent of each system: moving, fighting, handling things, rulings, what they all set off, and the turns.
_FIRSTS = [
    RANKS[first]
    for first in (commands.Move, commands.Strike, commands.Wield, commands.SetDice, intents.Begin, intents.EndRound)
]
_SYSTEMS = [System(range(first, beyond)) for first, beyond in pairwise([*_FIRSTS, len(ORDER)])]


def install() -> None:
    """Systems keep no state, so all worlds share them."""
    for place, system in enumerate(_SYSTEMS):
        esper.add_processor(system, priority=-place)


def run(world: World) -> None:
    while world.waiting:
        esper.process(world)
