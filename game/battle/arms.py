"""Whether a blow, a shot or a spell is allowed, and with what."""

from msgspec.structs import replace

from game.battle.commands import Cast, RefusedError, Shoot, Strike, Target
from game.battle.components import Unit
from game.battle.movement import engaged_by
from game.battle.situation import Situation
from game.battle.view import View
from game.grid import sight
from game.grid.grid import EPSILON
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword
from game.rules.sheet import Weapon
from game.rules.spells import SPELLS

RELOAD_ROUNDS = 2
_MOST_NAMED = 8


def weapons(field: Situation, unit: Unit, missile: bool) -> list[Weapon]:
    return [weapon for weapon in field.rules.weapons(unit.kit.sheet) if bool(weapon.bands) == missile]


def ready_in(field: Situation, unit: Unit, name: str) -> int:
    """The round in which a weapon of that name can next be used, or 0 if one is ready."""
    if not unit.kit.reloading:
        return 0
    rounds = [ready for spent, ready in unit.kit.reloading if spent == name and ready > field.round]
    return min(rounds) if rounds and len(rounds) >= sum(item.name == name for item in unit.kit.sheet.gear) else 0


def hindrance(field: Situation, unit: Unit, weapon: Weapon) -> RefusedError | None:
    """Why the weapon cannot be used now, whatever the target."""
    if weapon.hindrance:
        return RefusedError("too_heavy", f"The {weapon.name} {weapon.hindrance}.")
    if weapon.bands and (ready := ready_in(field, unit, weapon.name)):
        return RefusedError("reloading", f"The {weapon.name} can fire again in round {ready}.")
    if reason := field.rules.commitment(weapon, unit.kit.drawn):
        return RefusedError("not_drawn", reason)
    return None


def check_action(unit: Unit) -> None:
    if unit.turn.acted:
        raise RefusedError("acted", f"{unit.name} has already used this turn's action.")
    if unit.ran:
        raise RefusedError("ran", f"{unit.name} has moved more than {unit.identity.walk:g} m, which leaves no action.")


def check_skill(field: Situation, unit: Unit, skill: str) -> None:
    if inability := field.rules.inability(unit.kit.sheet, skill):
        raise RefusedError("unskilled", f"{unit.name} {inability}.")


def check_attack(view: View, unit: Unit, missile: bool) -> None:
    """What an attack needs, whatever the weapon and the target."""
    check_action(unit)
    if unit.turn.attacked_in == view.round:
        raise RefusedError("attacked", f"{unit.name} has already attacked this round, by striking back.")
    check_skill(view, unit, "missile" if missile else "melee")
    if missile and (foes := engaged_by(view, unit)):
        raise RefusedError("engaged", f"{unit.name} is engaged with {view.called(foes[0])}, and cannot shoot.")


def find_unit(view: View, name: str) -> Unit:
    if unit := view.find(name):
        return unit
    names = [unit.name for unit in view.units]
    alike = [other for other in names if f"_{keyword(name)}_" in f"_{keyword(other)}_"][:_MOST_NAMED]
    hint = f" Did you mean {', '.join(alike[:-1])} or {alike[-1]}?" if alike[1:] else did_you_mean(name, alike or names)
    # The same words whether the name is wrong or its bearer is hidden.
    raise RefusedError("unknown", f'Nobody called "{name}" is in sight.{hint}')


def _aim(view: View, target: Target) -> tuple[Target, Tile]:
    """A name for whoever can be picked as a target, else the bare tile."""
    if isinstance(target, str):
        other = find_unit(view, target)
        if other.health.status == "dead":
            raise RefusedError("dead", f"{other.name} is dead.")
        return other.name, other.tile
    if target not in view.grid:
        raise RefusedError("off_map", "That is off the map.")
    there = view.anyone_on(target)
    return (there.name if there and not any(u.tile == target for u in view.heard) else target), target


def _label(target: Target) -> str:
    return target if isinstance(target, str) else "That tile"


def _check_sight(view: View, unit: Unit, target: Target, tile: Tile) -> None:
    if not sight.sees(view.grid, unit.tile, tile):
        raise RefusedError("no_sight", f"{_label(target)} is out of {unit.name}'s sight.")


def checked_attack(view: View, unit: Unit, command: Strike | Shoot) -> Strike | Shoot:
    """The command with its target's name and its weapon filled in."""
    missile = isinstance(command, Shoot)
    check_attack(view, unit, missile)
    target, tile = _aim(view, command.target)
    if target == unit.name:
        raise RefusedError("self", f"{unit.name} needs another target.")
    if missile:
        _check_sight(view, unit, target, tile)
    elif not view.within_reach(unit, tile):
        raise RefusedError("out_of_reach", f"{_label(target)} is out of {unit.name}'s reach.")
    metres = view.grid.metres(unit.tile, tile)
    refusals = []
    for weapon in _candidates(view, unit, missile, command.weapon):
        refusal = hindrance(view, unit, weapon)
        if not refusal and missile and not weapon.band(metres):
            reach = f"the {weapon.name} carries {weapon.bands[-1].metres:g} m"
            refusal = RefusedError("out_of_range", f"{_label(target)} is {metres:.1f} m away, and {reach}.")
        if not refusal:
            return replace(command, target=target, weapon=weapon.name)
        refusals.append(refusal)
    raise refusals[0]


def _candidates(view: View, unit: Unit, missile: bool, name: str) -> list[Weapon]:
    found, kind = weapons(view, unit, missile), "missile" if missile else "melee"
    if not found:
        raise RefusedError("no_weapon", f"{unit.name} has no missile weapon.")
    if not name:
        return found
    if chosen := [w for w in found if w.name == name] or [w for w in found if keyword(w.name) == keyword(name)]:
        return chosen
    hint = did_you_mean(name, (weapon.name for weapon in found))
    raise RefusedError("no_weapon", f'{unit.name} has no {kind} weapon called "{name}".{hint}')


def check_spell(view: View, unit: Unit, key: str) -> None:
    """What a spell needs, whatever the target."""
    spell = SPELLS[key]
    if key not in unit.kit.sheet.spells:
        raise RefusedError("no_spell", f"{unit.name} does not know {spell.name}.")
    check_action(unit)
    check_skill(view, unit, "spell_casting")
    if unit.health.magic < view.rules.cost(spell):
        raise RefusedError("no_magic", f"{unit.name} has too little {view.rules.point_names[1]} left for {spell.name}.")


def checked_cast(view: View, unit: Unit, cast: Cast) -> Cast:
    key = cast.spell if cast.spell in SPELLS else keyword(cast.spell)
    if key not in SPELLS:
        hint = did_you_mean(cast.spell, (spell.name for spell in SPELLS.values()))
        raise RefusedError("no_spell", f'There is no spell called "{cast.spell}".{hint}')
    spell = SPELLS[key]
    check_spell(view, unit, key)
    target, tile = _aim(view, cast.target)
    label = _label(target)
    if spell.blast:
        target = tile
        if view.grid[tile].terrain.wall:
            raise RefusedError("blocked", f"{spell.name} cannot burst inside a wall.")
    elif not isinstance(target, str) and not (spell.reach and any(other.tile == tile for other in view.heard)):
        raise RefusedError("no_target", f"{spell.name} needs someone to be cast on.")
    if not spell.reach:
        if not view.within_reach(unit, tile):
            raise RefusedError("out_of_reach", f"{spell.name} reaches only {unit.name} or a neighbour.")
    elif (metres := view.grid.metres(unit.tile, tile)) > spell.reach + EPSILON:
        raise RefusedError("out_of_range", f"{label} is {metres:.1f} m away, and {spell.name} reaches {spell.reach} m.")
    else:
        _check_sight(view, unit, target, tile)
    return Cast(key, target)
