"""The exact odds of a command, as far as a view knows."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from game.battle import attempts, commands, movement
from game.battle.attempts import Attempt
from game.battle.components import Unit
from game.battle.reports import without_armor
from game.battle.view import View
from game.grid.paths import Way
from game.grid.terrain import Tile
from game.rules.dice import Roll
from game.rules.odds import NO_HARM, Spread, distribution, odds, summed
from game.rules.spells import SPELLS

CERTAIN = Fraction(1)


class Stake(NamedTuple):
    """What one unit stands to lose."""

    unit: Unit
    harm: Spread  # below 0 is healing; empty where its numbers are secret
    felled: Fraction | None


class Forecast(NamedTuple):
    chance: Fraction  # that the command succeeds; if `partial`, only that the actor's own roll does
    stakes: tuple[Stake, ...] = ()
    rolls: tuple[Roll, ...] = ()  # each roll that may be made, with its modifiers
    parties: tuple[Unit, ...] = ()  # by a roll's `who`
    by_face: tuple[Fraction, ...] = ()
    takes_hold: Fraction | None = None  # for a spell that can be saved against
    watchers: tuple[tuple[Unit, Fraction | None], ...] = ()  # who could notice a move, and the chance
    unnoticed: Fraction | None = None
    partial: bool = False


def forecast(view: View, command: commands.Command) -> Forecast:
    """For a checked command."""
    if isinstance(command, commands.Call):
        called = view.named(command.unit)
        assert called
        return _of(view, attempts.check(view, called, command.skill, command.dr))
    unit = view.active
    if unit is None:
        return Forecast(CERTAIN)
    match command:
        case commands.Move():
            return _of_move(view, unit, command.path)
        case commands.Strike() | commands.Shoot():
            return _of(view, attempts.attack(view, unit, command, view.heard))
        case commands.Cast():
            return _of(view, attempts.cast(view, unit, command, view.heard), SPELLS[command.spell].lasts)
        case commands.Climb() | commands.Jump():
            return _of(view, attempts.ledge(view, unit, command))
        case commands.Drink():
            return _of(view, attempts.drink(view, unit, command))
        case commands.Pick() | commands.Force():
            return _of(view, attempts.tamper(view, unit, command))
    return Forecast(CERTAIN)


def felling(view: View, unit: Unit) -> int:
    """The harm that brings a standing unit down."""
    undead = "undead" in unit.kit.sheet.traits
    return unit.health.body + (view.rules.body(unit.kit.sheet) if undead else 0)


def _stake(view: View, unit: Unit, harm: Spread) -> Stake:
    missing = view.rules.body(unit.kit.sheet) - unit.health.body
    capped: Spread = {}
    for points, chance in harm.items():
        capped[max(points, -missing)] = capped.get(max(points, -missing), Fraction(0)) + chance
    limit = felling(view, unit)
    return Stake(unit, capped, sum((p for points, p in harm.items() if points >= limit and unit.up), Fraction(0)))


def _of(view: View, attempt: Attempt, lasts: bool = False) -> Forecast:
    if not attempt.plan:
        return Forecast(Fraction(0), parties=attempt.parties)
    exact = odds(attempt.plan)
    harm: dict[Unit, Spread] = {}
    for who, spread in exact.harm.items():
        unit = attempt.parties[who]
        harm[unit] = summed(harm.get(unit, NO_HARM), spread)
    saves = exact.takes_hold if lasts and exact.takes_hold != exact.chance else None
    secret = [unit for unit in attempt.parties if unit.kit.secret]
    stakes = tuple(_stake(view, unit, spread) for unit, spread in harm.items() if unit not in secret)
    if not secret:
        return Forecast(exact.chance, stakes, exact.rolls, attempt.parties, exact.by_face, saves)
    own = tuple(without_armor(roll) for roll in exact.rolls if roll.who == 0)
    faces = tuple(Fraction(face <= (own[0].against or 0)) for face in range(1, own[0].sides + 1)) if own else ()
    chance = sum(faces, Fraction(0)) / len(faces) if faces and own[0].under else CERTAIN
    stakes += tuple(Stake(unit, {}, None) for unit in secret)
    return Forecast(chance, stakes, own, attempt.parties, faces, partial=True)


def _of_move(view: View, unit: Unit, path: tuple[Tile, ...]) -> Forecast:
    chance, here, swum = CERTAIN, unit.tile, unit.swim.metres
    rolls: tuple[Roll, ...] = ()
    harm = NO_HARM
    armed = {prop.tile: prop.thing.trap for prop in view.props.values() if prop.thing.kind == "trap" and not prop.open}
    danger = movement.danger_to(view, unit)
    walked: list[Tile] = []
    for tile in path:
        walked.append(tile)
        swum, must_roll = movement.stroke(view.grid, here, tile, swum)
        if (trap := armed.get(tile)) or must_roll:
            there, swimmer = _standing(view, unit, tile)
            if trap:
                sprung = odds(view.rules.trap(there.fighter(swimmer), trap.damage, trap.through_armor))
                harm = _if_reached(sprung.harm[0], chance) if sprung.harm else harm
            if must_roll:
                stroke = odds(attempts.swim(there, swimmer, tile).plan)
                chance, rolls = chance * stroke.chance, rolls + stroke.rolls
        if tile != path[-1] and (trap or danger.get(tile, 0) & ~danger.get(here, 0)):
            chance = Fraction(0)
            break
        here = tile
    watchers, unnoticed = _watchers(view, unit, walked)
    stakes = (_stake(view, unit, harm),) if harm is not NO_HARM else ()
    return Forecast(chance, stakes, rolls, (unit,), watchers=watchers, unnoticed=unnoticed)


def _if_reached(harm: Spread, chance: Fraction) -> Spread:
    weighted = {points: chance * share for points, share in harm.items() if points and chance}
    unharmed = CERTAIN - sum(weighted.values())
    return ({0: unharmed} if unharmed else {}) | weighted


def _standing(view: View, unit: Unit, tile: Tile) -> tuple[View, Unit]:
    """With the unit on that tile, where the light may differ."""
    moved = replace(unit, position=replace(unit.position, tile=tile))
    return view.with_units([moved if other is unit else other for other in view.units]), moved


def _watchers(
    view: View, unit: Unit, path: list[Tile]
) -> tuple[tuple[tuple[Unit, Fraction | None], ...], Fraction | None]:
    stealth = unit.stealth
    first_seen = {
        foe: step
        for foe in view.foes(unit)
        if not view.has_noticed(foe, unit) and not (stealth.sneaking and foe.identity.number in stealth.rolled)
        if (step := next((n for n, tile in enumerate(path) if view.could_notice(foe, unit, tile, True)), None))
        is not None
    }
    if not first_seen:
        return (), None
    if not stealth.sneaking:
        return tuple((foe, CERTAIN) for foe in first_seen), Fraction(0)
    if any(foe.kit.secret for foe in first_seen):
        return tuple((foe, None) for foe in first_seen), None
    there, sneak = _standing(view, unit, path[min(first_seen.values())])
    if stealth.dr is None or stealth.untold:
        drs = distribution(lambda dice: view.rules.sets_dr(dice, there.fighter(sneak), "sneaking"))
    else:
        drs = {stealth.dr: CERTAIN}
    notices = dict.fromkeys(first_seen, Fraction(0))
    unnoticed = Fraction(0)
    for dr, chance in drs.items():
        all_fail = chance
        for foe, step in first_seen.items():
            fighter = _standing(view, unit, path[step])[0].fighter(foe)
            succeeds = odds(view.rules.check(fighter, "awareness", dr, view.distraction(foe))).chance
            notices[foe] += chance * succeeds
            all_fail *= 1 - succeeds
        unnoticed += all_fail
    return tuple(notices.items()), unnoticed


def forecast_way(view: View, unit: Unit, way: Way) -> Forecast:
    return _of_move(view, unit, way.path)
