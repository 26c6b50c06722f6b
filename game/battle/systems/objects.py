"""Doors, chests, levers, locks, traps, secrets and captives."""

from msgspec.structs import replace

from game.battle import attempts, events
from game.battle.attempts import Attempt
from game.battle.commands import SILVER, Force, Pick, Search, Take, Use
from game.battle.components import Unit
from game.battle.movement import locked_out
from game.battle.state import Prop
from game.battle.systems import gear, perception, stealth
from game.battle.systems.intents import Happened, Judge, Noise
from game.battle.systems.rolling import learn, roll, tried
from game.battle.world import World
from game.content.level import NEUTRAL, PARTY, SECRET_DOOR_DR
from game.grid import sight
from game.grid.grid import EPSILON
from game.grid.terrain import TERRAINS, Tile
from game.names import spoken
from game.rules.dice import RealDice
from game.rules.odds import odds

SEARCH_METRES = 6


def can_open(unit: Unit, prop: Prop | None) -> bool:
    if "beast" in unit.kit.sheet.traits:
        return False
    return prop is None or not (prop.thing.barred or locked_out(unit, prop))


def use(world: World, unit: Unit, command: Use) -> None:
    tile, other = command.at, world.standing_on(command.at)
    if other and other.health.bound:
        unit.turn.acted, other.health.bound, other.mind.alert = True, False, True
        world.report(events.Handled(unit.name, "frees", other.name))
        perception.refresh(world)
        world.intend(other, Happened("free"))
        world.intend(other, Judge())
    elif world.grid[tile].terrain.name != "open_door":
        if can_open(unit, world.prop_on(tile)):
            open_up(world, unit, tile)
        else:
            world.report(events.Stopped(unit.name, "finds the door locked"), only=unit.side)
    elif other:
        stealth.give_away(world, other, unit)
        world.report(events.Stopped(unit.name, "bumps into someone"), only=unit.side)
    else:
        world.report(events.Handled(unit.name, "shuts", "door"))
        if prop := world.prop_on(tile):
            perception.set_prop(world, replace(prop, open=False))
        _set_terrain(world, tile, "door")


def open_up(world: World, unit: Unit, tile: Tile) -> None:
    """By hand."""
    prop = world.prop_on(tile)
    kind = prop.thing.kind if prop else "door"
    world.report(events.Handled(unit.name, "pulls" if kind == "lever" else "opens", spoken(kind)))
    if prop is None:
        _set_terrain(world, tile, "open_door")
        return
    if _catches(prop, unit):
        prop = _spring(world, unit, prop)
    release(world, unit, prop)
    if kind == "chest":
        world.discoveries += 1
        for name in [item.name for item in prop.items if item.trifle] + [SILVER] * bool(prop.silver):
            gear.take(world, unit, Take(name, prop.thing.name))


def _catches(prop: Prop, unit: Unit) -> bool:
    """The other sides know where the needles are."""
    return bool(prop.thing.trap) and not prop.trap_spotted and unit.side == PARTY


def take(world: World, unit: Unit, command: Take) -> None:
    prop = world.props.get(command.source)
    if prop and prop.thing.kind == "item" and _catches(prop, unit):
        perception.set_prop(world, _spring(world, unit, prop))
    gear.take(world, unit, command)


def release(world: World, unit: Unit, prop: Prop) -> None:
    """By any means."""
    if prop.open:
        return
    perception.set_prop(
        world, replace(prop, open=True, locked=False, concealed=False, thing=replace(prop.thing, barred=False))
    )
    if prop.thing.kind in ("door", "secret_door"):
        _set_terrain(world, prop.tile, "open_door")
    for name in prop.thing.opens:
        world.discoveries += 1
        release(world, unit, world.props[name])
    world.intend(unit, Happened("open", prop.thing.name))


def _set_terrain(world: World, tile: Tile, name: str) -> None:
    perception.set_cells(world, {tile: replace(world.grid[tile], terrain=TERRAINS[name])})
    stealth.notice_openly(world)


def tamper(world: World, unit: Unit, command: Pick | Force) -> None:
    unit.turn.acted = True
    attempt = attempts.tamper(world, unit, command)
    if len(attempt.parties) > 1:
        _pick_pocket(world, unit, attempt)
        return
    prop = world.prop_on(attempt.at)
    assert prop, "the command was checked"
    forcing = isinstance(command, Force)
    success = roll(world, attempt, tried("force" if forcing else "lock", spoken(prop.thing.kind))).success
    perception.set_prop(
        world, replace(prop, locked=not success, tried=prop.tried if forcing else (*prop.tried, unit.name))
    )
    if forcing:
        stealth.din(world, unit, None, attempt.at)
    if success and not prop.thing.barred:
        open_up(world, unit, attempt.at)


def _pick_pocket(world: World, unit: Unit, attempt: Attempt) -> None:
    victim = attempt.parties[1]
    ally = victim.side != NEUTRAL and not world.hostile(unit.side, victim.side)
    if roll(world, attempt, tried("pocket"), counts=not ally).success:
        gear.steal(world, unit, victim)
        return
    stealth.give_away(world, unit, victim)
    if not world.hostile(unit.side, victim.side) and not victim.under("silence"):
        world.intend(victim, Noise(victim.tile))


def _spring(world: World, unit: Unit, prop: Prop) -> Prop:
    trap = prop.thing.trap
    assert trap
    plan = world.rules.trap(world.fighter(unit), trap.damage, trap.through_armor)
    roll(world, Attempt(plan, (unit,), prop.tile), tried("trap"))
    return replace(prop, trap_spotted=True)


def tread(world: World, unit: Unit) -> bool:
    """Springs a trap under the unit, and gives it a passing glance at what is hidden next to it."""
    sprung = False
    for prop in list(world.props.values()):
        if prop.tile == unit.tile and prop.armed:
            release(world, unit, _spring(world, unit, prop))
            sprung = True
        elif unit.side == PARTY and (dr := _secret_dr(prop)) and world.within_reach(unit, prop.tile):
            _glance(world, unit, prop, dr)
    return sprung


def _secret_dr(prop: Prop) -> int:
    """0 if there is nothing left to find."""
    thing = prop.thing
    if prop.open:
        return 0
    if prop.concealed and thing.kind != "trap":
        return thing.find or SECRET_DOOR_DR
    return thing.trap.spot if thing.trap and not prop.trap_spotted else 0


def _glance(world: World, unit: Unit, prop: Prop, dr: int) -> None:
    glanced = world.state.mission.glances.setdefault(f"{prop.thing.name} {prop.concealed}", [])
    if unit.name in glanced:
        return
    glanced.append(unit.name)
    dice = RealDice(world.state.dice)
    # Only a success is told: a failed roll would give the secret away just as well.
    if world.rules.succeeds(dice, 0, world.fighter(unit), "awareness", dr):
        world.report(events.Tried(unit.name, (), tuple(dice.rolls), True, "spot"))
        learn(world, (unit,), dice.earned)
        _discover(world, unit, prop)


def search(world: World, unit: Unit, command: Search) -> None:
    """One roll, made whether or not anything is there, finds all nearby whose DR it matches."""
    unit.turn.acted = True
    dice = RealDice(world.state.dice)
    total = world.rules.sets_dr(dice, world.fighter(unit), "awareness")
    found = [
        prop
        for prop in world.props.values()
        if unit.side == PARTY and 0 < _secret_dr(prop) <= total
        if world.grid.metres(unit.tile, prop.tile) <= SEARCH_METRES + EPSILON
        if sight.sees(world.grid, unit.tile, prop.tile)
    ]
    world.report(events.Tried(unit.name, (), tuple(dice.rolls), bool(found), "search"))
    if found and odds(attempts.check(world, unit, "awareness", max(map(_secret_dr, found))).plan).chance < 1:
        learn(world, (unit,), [(0, "awareness")])
    for prop in found:
        _discover(world, unit, prop)


def _discover(world: World, unit: Unit, prop: Prop) -> None:
    is_trap = prop.thing.kind == "trap" or not prop.concealed
    world.alarming += 1
    world.report(events.Found(unit.name, "trap" if is_trap else spoken(prop.thing.kind), prop.tile), only=unit.side)
    perception.set_prop(world, replace(prop, concealed=False, trap_spotted=is_trap))
    if prop.thing.kind == "secret_door" and prop.concealed:
        _set_terrain(world, prop.tile, "door")
