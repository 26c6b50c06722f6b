"""From a checked command to the rule system's plan for it. Systems roll these plans, and forecasts enumerate them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.battle.commands import Cast, Climb, Drink, Force, Jump, Pick, Shoot, Strike, Target
from game.battle.components import Unit
from game.battle.situation import Situation
from game.grid import sight
from game.grid.terrain import Tile
from game.rules.dice import Terms
from game.rules.plan import Plan
from game.rules.sheet import Weapon
from game.rules.spells import SPELLS

COVER_PENALTY = -2
UNSEEN_PENALTY = -2
_UNSEEN = (("unseen target", UNSEEN_PENALTY),)


class Attempt(Struct, frozen=True):
    plan: Plan  # empty for a blow at an empty tile
    parties: tuple[Unit, ...]  # whoever acts, then the targets
    at: Tile


def _target(field: Situation, target: Target, unseen: Sequence[Unit]) -> tuple[Unit | None, Tile, Terms]:
    if isinstance(target, str):
        other = field.named(target)
        assert other, "the command was checked"
        return other, other.tile, ()
    there = next((unit for unit in unseen if unit.tile == target), None) or field.anyone_on(target)
    return there, target, _UNSEEN


def weapon_of(field: Situation, unit: Unit, command: Strike | Shoot) -> Weapon:
    missile = isinstance(command, Shoot)
    return next(w for w in field.rules.weapons(unit.kit.sheet) if w.name == command.weapon and bool(w.bands) == missile)


def attack(field: Situation, unit: Unit, command: Strike | Shoot, heard: Sequence[Unit] = ()) -> Attempt:
    other, tile, extra = _target(field, command.target, heard)
    if other is None:
        return Attempt((), (unit,), tile)
    weapon = weapon_of(field, unit, command)
    return Attempt(attack_plan(field, unit, unit.tile, other, weapon, extra), (unit, other), tile)


def attack_plan(field: Situation, unit: Unit, origin: Tile, other: Unit, weapon: Weapon, extra: Terms = ()) -> Plan:
    attacker, defender = field.fighter(unit), field.fighter(other, attacked=True)
    if not weapon.bands:
        may_answer = other.able and other.turn.attacked_in != field.round
        plan = field.rules.strike(attacker, defender, weapon, extra, may_answer)
        if len(plan) > 1 and unit.under("invisibility"):
            # Striking back is a blow at a tile that has just been given away.
            arm = next(arm for arm in field.rules.weapons(defender.sheet) if not arm.bands)
            answer = field.rules.strike(defender, attacker, arm, _UNSEEN, False)[0]._replace(answer=True)
            return tuple(answer if blow.answer else blow for blow in plan)
        return plan
    if field.grid[other.tile].terrain.cover:
        extra += (("cover", COVER_PENALTY),)
    return field.rules.shoot(attacker, defender, weapon, field.grid.metres(origin, other.tile), extra)


def cast(field: Situation, unit: Unit, command: Cast, heard: Sequence[Unit] = ()) -> Attempt:
    """Before the spell is paid for."""
    spell = SPELLS[command.spell]
    extra: Terms = ()
    if spell.blast:
        assert not isinstance(command.target, str), "the command was checked"
        tile, area = command.target, sight.spread(field.grid, command.target, spell.blast)
        everyone = (*field.units, *heard)
        targets = [u for u in everyone if u.tile in area and u.health.status != "dead" and not u.position.reserve]
    else:
        other, tile, extra = _target(field, command.target, heard)
        targets = [other] if other else []
    caster = field.fighter(unit)
    paid = replace(caster, magic=caster.magic - field.rules.cost(spell))
    fighters = tuple(paid if other is unit else field.fighter(other, attacked=spell.harms) for other in targets)
    return Attempt(field.rules.cast(caster, spell, fighters, extra), (unit, *targets), tile)


def ledge(field: Situation, unit: Unit, command: Climb | Jump) -> Attempt:
    here, there = field.grid[unit.tile], field.grid[command.to]
    rise, fighter = there.height - here.height, field.fighter(unit)
    if isinstance(command, Jump):
        return Attempt(field.rules.jump(fighter, -rise), (unit,), command.to)
    return Attempt(field.rules.climb(fighter, (there if rise > 0 else here).climb, rise), (unit,), command.to)


def swim(field: Situation, unit: Unit, tile: Tile) -> Attempt:
    return Attempt(field.rules.swim(field.fighter(unit), field.grid[tile].current, unit.swim.failed), (unit,), tile)


def drink(field: Situation, unit: Unit, command: Drink) -> Attempt:
    other, tile, _ = _target(field, command.target, ())
    assert other
    return Attempt(field.rules.potion(), (unit, other), tile)


def tamper(field: Situation, unit: Unit, command: Pick | Force) -> Attempt:
    target = command.at if isinstance(command, Force) else command.target
    if isinstance(target, str):
        other, tile, _ = _target(field, target, ())
        assert other
        plan = field.rules.contest(field.fighter(unit), "sleight", field.fighter(other), field.distraction(other))
        return Attempt(plan, (unit, other), tile)
    prop = field.prop_on(target)
    assert prop, "the command was checked"
    skill, dr = ("strength", prop.thing.force) if isinstance(command, Force) else ("sleight", prop.thing.lock)
    return Attempt(field.rules.check(field.fighter(unit), skill, dr), (unit,), target)


def check(field: Situation, unit: Unit, skill: str, dr: int) -> Attempt:
    return Attempt(field.rules.check(field.fighter(unit), skill, dr), (unit,), unit.tile)
