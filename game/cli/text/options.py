"""What can be done now, as lines that can be typed."""

from typing import NamedTuple

from game.ai import march
from game.battle import commands as c
from game.battle import movement
from game.battle.arms import weapons
from game.battle.choices import choices
from game.battle.components import Unit
from game.battle.forecast import Forecast, forecast
from game.battle.legality import refusal
from game.battle.odds_words import harm_range, hopeless, needless
from game.battle.status import working
from game.battle.view import View
from game.battle.words import percent
from game.cli.text import prose
from game.cli.text.grammar import typed
from game.rules.spells import SPELLS


class Option(NamedTuple):
    command: str
    remark: str


def _object(view: View, unit: Unit, command: c.Command) -> str:
    """What a command works on, where its words do not say."""
    match command:
        case c.Climb(to=tile) | c.Jump(to=tile):
            rise = view.grid[tile].height - view.grid[unit.tile].height
            return f"{prose.metres(abs(rise))} {'up' if rise > 0 else 'down'}"
        case c.Use(at=tile):
            return "{}s {}".format(*working(view, tile))
        case c.Force(at=tile) | c.Pick(target=(_, _) as tile):
            return working(view, tile)[1]
        case c.Pick():
            return "the pocket"
        case c.Search():
            return "for traps and secrets"
    return ""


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
            facts.append(f"{who} {harm_range(odds, stake, ' to ')}")
    return ", ".join(facts)


def options(view: View) -> tuple[list[Option], list[str]]:
    """For the side whose turn it is. What has no chance is summed up apart."""
    unit, found = view.active, []
    assert unit, "it is this side's turn"
    forlorn: dict[str, list[str]] = {}
    offered = choices(view)
    for command in offered:
        odds = forecast(view, command)
        if (why := hopeless(odds)) and isinstance(command, c.Shoot):
            forlorn.setdefault(why, []).append(odds.parties[1].name if isinstance(command.target, str) else "a sound")
        elif not needless(command, odds):
            found.append(
                Option(typed(command), ", ".join(filter(None, (_object(view, unit, command), _remark(unit, odds)))))
            )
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
    spells = dict.fromkeys(SPELLS[command.spell] for command in offered if isinstance(command, c.Cast))
    notes += [f"{spell.name}: {spell.effect}" for spell in spells if spell.lasts]
    notes += _why_not(view, unit, offered)
    if len(ways) > 1:
        far = prose.metres(movement.metres_left(view, unit))
        notes.append(f"Or move up to {far}, with go DIRECTION, go NAME or move X Y.")
        notes += [] if march.objection(view) else ["Or walk the whole party somewhere, with march X Y."]
    return [*found, Option("end", "")], notes


def _why_not(view: View, unit: Unit, offered: list[c.Command]) -> list[str]:
    """For each way of attacking from afar that is not on offer, what keeps it from the nearest foe."""
    foe = min(view.foes(unit), key=lambda foe: view.grid.metres(unit.tile, foe.tile), default=None)
    if not (foe and unit.able and unit.has_action):
        return []
    tried: dict[str, c.Command] = {}
    if weapons(view, unit, missile=True) and not any(isinstance(command, c.Shoot) for command in offered):
        tried["shot"] = c.Shoot(foe.name)
    castable = {command.spell for command in offered if isinstance(command, c.Cast)}
    for key in unit.kit.sheet.spells:
        if SPELLS[key].harms and key not in castable:
            tried[SPELLS[key].name] = c.Cast(key, foe.name)
    return [f"No {what}: {why.reason}" for what, command in tried.items() if (why := refusal(view, command))]
