"""The exact odds of a command, as far as a view knows."""

from collections import defaultdict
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
from game.rules.odds import NO_HARM, Odds, Spread, distribution, odds, summed
from game.rules.protocol import Ruleset
from game.rules.sheet import Sheet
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
    partial: bool = False  # someone's numbers are secret
    unknown: bool = False  # and so is the chance, since the actor's roll only sets the DR for theirs
    afloat: Fraction | None = None  # for a climb or a jump into deep water: that the swimming roll there succeeds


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
            return _of_ledge(view, unit, command)
        case commands.Drink():
            return _of(view, attempts.drink(view, unit, command))
        case commands.Pick() | commands.Force():
            return _of(view, attempts.tamper(view, unit, command))
    return Forecast(CERTAIN)


def felling(rules: Ruleset, sheet: Sheet, body: int) -> int:
    """The harm that brings down someone who stands with so many body points."""
    return body + (rules.body(sheet) if "undead" in sheet.traits else 0)


def _stake(view: View, unit: Unit, harm: Spread) -> Stake:
    missing = view.rules.body(unit.kit.sheet) - unit.health.body
    capped: Spread = {}
    for points, chance in harm.items():
        capped[max(points, -missing)] = capped.get(max(points, -missing), Fraction(0)) + chance
    limit = felling(view.rules, unit.kit.sheet, unit.health.body)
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
    # Whoever strikes back does so with secret numbers too.
    unsure = secret + [attempt.parties[0]] * any(blow.answer for blow in attempt.plan)
    stakes = (*(stake for stake in stakes if stake.unit not in unsure), *(Stake(unit, {}, None) for unit in unsure))
    return _own_roll(odds(attempt.plan[:1]).rolls)._replace(stakes=stakes, parties=attempt.parties)


def _own_roll(rolls: tuple[Roll, ...]) -> Forecast:
    """As much as the actor's first roll says."""
    own = tuple(without_armor(roll) for roll in rolls if roll.who == 0)
    if not own or own[0].success is None:
        return Forecast(CERTAIN, rolls=own, partial=True, unknown=any(roll.who for roll in rolls))
    faces = tuple(Fraction(own[0].succeeds_with(face)) for face in range(1, own[0].sides + 1))
    return Forecast(sum(faces, Fraction(0)) / len(faces), rolls=own, by_face=faces, partial=True)


def _of_ledge(view: View, unit: Unit, command: commands.Climb | commands.Jump) -> Forecast:
    """With all that setting foot on the landing does. Whoever falls on the way down lands there too."""
    climb, to = _of(view, attempts.ledge(view, unit, command)), command.to
    harm, rolls, afloat = climb.stakes[0].harm if climb.stakes else NO_HARM, climb.rolls, None
    down = view.grid[to].height < view.grid[unit.tile].height
    if not (down or climb.chance):
        return climb
    sprung, stroke = _on_arrival(view, unit, to, movement.stroke(view.grid, unit.tile, to, unit.swim.metres)[1])
    if sprung:
        harm = summed(harm, sprung) if down else _or_else(harm, sprung, climb.chance)
    if stroke and stroke.rolls:
        rolls, afloat = rolls + stroke.rolls, stroke.chance
    stakes = (_stake(view, unit, harm),) if any(harm) else ()
    watchers, unnoticed = _watchers(view, unit, [to])
    return climb._replace(stakes=stakes, rolls=rolls, afloat=afloat, watchers=watchers, unnoticed=unnoticed)


def _on_arrival(view: View, unit: Unit, tile: Tile, must_swim: bool) -> tuple[Spread | None, Odds | None]:
    """The harm of a known trap on the tile, and the odds of a swimming roll there."""
    there, mover = _standing(view, unit, tile)
    sprung: Spread | None = None
    for prop in view.props.values():
        if prop.tile == tile and prop.armed and (trap := prop.thing.trap):
            plan = view.rules.trap(there.fighter(mover), trap.damage, trap.through_armor)
            sprung = summed(sprung or NO_HARM, odds(plan).harm.get(0, NO_HARM))
    return sprung, odds(attempts.swim(there, mover, tile).plan) if must_swim else None


def _of_move(view: View, unit: Unit, path: tuple[Tile, ...]) -> Forecast:
    chance, here, swum = CERTAIN, unit.tile, unit.swim.metres
    rolls: tuple[Roll, ...] = ()
    harm = NO_HARM
    traps, danger = movement.traps(view), movement.danger_to(view, unit)
    walked: list[Tile] = []
    for tile in path:
        walked.append(tile)
        swum, must_roll = movement.stroke(view.grid, here, tile, swum)
        if (trap := tile in traps) or must_roll:
            sprung, stroke = _on_arrival(view, unit, tile, must_roll)
            if sprung:
                harm = _or_else(NO_HARM, sprung, chance)
            if stroke:
                chance, rolls = chance * stroke.chance, rolls + stroke.rolls
        if tile != path[-1] and (trap or danger.get(tile, 0) & ~danger.get(here, 0)):
            chance = Fraction(0)
            break
        here = tile
    watchers, unnoticed = _watchers(view, unit, walked)
    stakes = (_stake(view, unit, harm),) if any(harm) else ()
    return Forecast(chance, stakes, rolls, (unit,), watchers=watchers, unnoticed=unnoticed)


def _or_else(harm: Spread, other: Spread, chance: Fraction) -> Spread:
    """`other` comes with that chance, and only in cases where `harm` is 0."""
    either = defaultdict(Fraction, harm)
    either[0] -= chance
    for points, share in other.items():
        either[points] += chance * share
    return {points: share for points, share in sorted(either.items()) if share}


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
