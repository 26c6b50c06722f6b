"""Under rules that keep foes' numbers secret, each side notes what its own log gives away about them."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.battle import events
from game.battle.components import Unit
from game.battle.reports import without_armor
from game.battle.state import Clues
from game.battle.world import World
from game.rules.spells import SPELLS

_NONE = Clues()
_WOUNDS_KEPT = 32


def gather(world: World, act: events.Act, parties: Sequence[Unit], harm: Sequence[int]) -> None:
    """From one blow: who made it, and on whom."""
    actor = parties[0]
    if world.rules.disguise(actor.kit.sheet) is None:
        return
    heals = isinstance(act, events.SpellCast) and SPELLS[act.spell].heals
    damage = next((without_armor(roll).total for roll in act.rolls if roll.purpose == "damage"), None)
    for side, known in world.state.knowledge.items():
        for who, unit in enumerate(parties):
            if unit.side == side or not world.sees(side, unit):
                continue
            clues = known.clues.get(unit.name, _NONE)
            if not who:
                clues = _seen_acting(clues, act)
            elif heals:
                clues = replace(clues, healings=clues.healings + act.success)
            elif damage is not None and actor.side == side:
                clues = _hit(clues, damage, hurt=harm[who] > 0)
            if clues != _NONE:
                known.clues[unit.name] = clues


def _seen_acting(clues: Clues, act: events.Act) -> Clues:
    if isinstance(act, events.SpellCast):
        return replace(clues, spells=tuple(dict.fromkeys((*clues.spells, act.spell))), came_to_blows=False)
    return replace(clues, came_to_blows=True) if isinstance(act, events.Struck) else clues


def _hit(clues: Clues, damage: int, hurt: bool) -> Clues:
    if hurt:
        return replace(clues, wounds=(*clues.wounds, damage)[-_WOUNDS_KEPT:])
    return replace(clues, withstood=max(clues.withstood, damage))
