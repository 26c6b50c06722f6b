"""Wounds and healing; passing out, dying and waking."""

from game.battle import events
from game.battle.components import Status, Unit
from game.battle.systems import perception, stealth
from game.battle.systems.intents import Happened, Judge, Wound
from game.battle.systems.placing import nearest_free
from game.battle.world import World


def wound(world: World, unit: Unit, intent: Wound) -> None:
    health, normal = unit.health, world.rules.body(unit.kit.sheet)
    if health.status == "dead":
        return
    points = max(intent.points, health.body - normal)
    health.body -= points
    world.report(events.Harmed(unit.name, points, health.body))
    dealer = intent.by if intent.by and world.hostile(intent.by.side, unit.side) else None
    unit.deeds.taken += max(0, points)
    if dealer and points > 0:
        dealer.deeds.dealt += points
    if intent.by and points < 0:
        intent.by.deeds.healed -= points
    standing = health.body > 0 or "undead" in unit.kit.sheet.traits
    status: Status = "dead" if health.body <= -normal else "up" if standing else "unconscious"
    if status == health.status:
        return
    if status == "up":
        _wake(world, unit)
        return
    if health.status == "up":
        if dealer:
            dealer.deeds.felled += 1
        world.intend(unit, Happened("fall"))
    health.status = status
    world.report(events.StatusChanged(unit.name, status))
    unit.stealth.sneaking = unit.mind.must_shout = False
    for known in world.state.knowledge.values():
        if known.leads.get(unit.name) == unit.tile:
            del known.leads[unit.name]
    perception.refresh(world)
    world.intend(unit, Judge())


def _wake(world: World, unit: Unit) -> None:
    # The fallen block nothing, so someone may be standing over it.
    tile = nearest_free(world, unit.tile)
    unit.health.status, unit.mind.alert = "up", True
    # Whoever fell before their turn does not get it.
    state = world.state
    state.order = [n for place, n in enumerate(state.order) if place <= state.place or n != unit.identity.number]
    world.report(events.StatusChanged(unit.name, "up"))
    perception.refresh(world)
    if tile != unit.tile:
        perception.relocate(world, unit, tile, events.Placed(unit.name, tile))
    stealth.notice_openly(world)
    world.intend(unit, Judge())
