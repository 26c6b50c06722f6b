"""What can be done now, as lines that can be typed."""

from typing import NamedTuple

from game.battle import commands as c
from game.battle import movement
from game.battle.arms import find_unit
from game.battle.choices import choices
from game.battle.components import Unit
from game.battle.forecast import Forecast, forecast
from game.battle.legality import refusal
from game.battle.odds_words import harm_range, hopeless
from game.battle.view import View
from game.battle.words import percent
from game.cli.text import grammar, prose
from game.cli.text.grammar import COMPASS, Words, typed
from game.grid.paths import flood
from game.names import keyword

_HEADINGS = {keyword(name).replace("_", ""): step for name, step in COMPASS.items()}
_HEADINGS |= {"".join(word[0] for word in name.split("-")): step for name, step in COMPASS.items()}
_DETOUR_METRES = 80


class Option(NamedTuple):
    command: str
    remark: str


def _remark(unit: Unit, odds: Forecast) -> str:
    facts = [percent(odds.chance if odds.takes_hold is None else odds.takes_hold)] * bool(odds.rolls)
    if odds.partial:
        facts = ["chance unknown"] if odds.unknown else [f"{fact} for your own roll" for fact in facts]
    if odds.afloat is not None:
        facts.append(f"then {percent(odds.afloat)} to swim")
    for stake in odds.stakes:
        if stake.harm and any(stake.harm):
            verb = "loses" if max(stake.harm) > 0 else "regains"
            who = "you lose" if stake.unit is unit and verb == "loses" else f"{stake.unit.name} {verb}"
            facts.append(f"{who} {harm_range(odds, stake).replace('–', ' to ')}")
    return ", ".join(facts)


def options(view: View) -> tuple[list[Option], list[str]]:
    """For the side whose turn it is. What has no chance is summed up apart."""
    unit, found = view.active, []
    assert unit, "it is this side's turn"
    forlorn: dict[str, list[str]] = {}
    for command in choices(view):
        odds = forecast(view, command)
        if (why := hopeless(odds)) and isinstance(command, c.Shoot):
            forlorn.setdefault(why, []).append(odds.parties[1].name if isinstance(command.target, str) else "a sound")
        else:
            found.append(Option(typed(command), _remark(unit, odds)))
    for weapon in view.rules.weapons(unit.kit.sheet) if unit.able else ():
        if view.rules.commitment(weapon, unit.kit.held) and weapon.item in unit.kit.sheet.gear:
            found.append(Option(typed(c.Wield(weapon.name)), "to attack with it next round"))
    ways = movement.destinations(view, unit) if unit.able else {}
    for foe in view.foes(unit):
        beside = [ways[tile] for tile in sorted(view.grid.reach(foe.tile)) if tile in ways]
        if beside and (way := min(beside, key=lambda way: way.metres)).before:
            blow = refusal(movement.after_move(view, unit, way), c.Strike(foe.name)) is None
            remark = f"{prose.metres(way.metres)}, next to {foe.name}, {'and can' if blow else 'but cannot'} strike"
            found.append(Option(typed(c.Move(way.tile)), remark))
    notes = [f"No shot can hit {prose.listed(names)}. {why}" for why, names in forlorn.items()]
    if len(ways) > 1:
        notes.append(f"Or move or go anywhere within {prose.metres(movement.metres_left(view, unit))}.")
    return [*found, Option("end", "")], notes


def go(view: View, words: Words) -> c.Move:
    """A move by the compass, or as far toward someone as this turn allows."""
    unit = view.active
    assert unit, "it is this side's turn"
    counted = len(words) > 1 and words[-1].isdecimal()
    step = _HEADINGS.get(keyword(grammar.name(words[:-1] if counted else words)).replace("_", ""))
    if step:
        tiles = grammar.number(words[-1]) if counted else 1
        return c.Move((unit.tile[0] + step[0] * tiles, unit.tile[1] + step[1] * tiles))
    other = find_unit(view, grammar.name(words[1:] if words[1:] and words[0].casefold() == "to" else words))
    if view.within_reach(unit, other.tile):
        raise c.RefusedError("no_change", f"{other.name} is within {unit.name}'s reach already.")
    barred = movement.obstacles(view, unit) - {other.tile}
    from_there = flood(view.grid, other.tile, _DETOUR_METRES, barred, {}, swim=False, halt=False)
    beside = view.grid.reach(other.tile)
    ways = [way for tile, way in movement.destinations(view, unit, swim=False).items() if tile in from_there]
    best = min(ways, key=lambda w: (w.tile not in beside and from_there[w.tile].metres, w.metres), default=None)
    if best is None or not best.before:
        raise c.RefusedError("no_way", f"{unit.name} can walk no nearer to {other.name} now.")
    return c.Move(best.tile, best.path)
