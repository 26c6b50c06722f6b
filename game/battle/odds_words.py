"""Forecasts in words."""

from game.battle.commands import Cast, Command, Drink
from game.battle.forecast import Forecast, Stake
from game.battle.words import percent, recipe
from game.names import spoken
from game.rules.dice import Roll, added
from game.rules.spells import SPELLS


def harm_range(forecast: Forecast, stake: Stake, dash: str = "–") -> str:
    """The least and the most that it does when it lands."""
    points = sorted(abs(points) for points in stake.harm if points)
    if points and stake.unit is not forecast.parties[0] and stake.harm.get(0, 0) > 1 - forecast.chance:
        points.insert(0, 0)
    if not points:
        return "?" if stake.felled is None else "0"
    return str(points[0]) if points[0] == points[-1] else f"{points[0]}{dash}{points[-1]}"


def roll_line(forecast: Forecast, number: int) -> str:
    roll = forecast.rolls[number]
    if roll.under or roll.against is None:
        return recipe(roll)
    # The DR of a roll that answers another is that one's total, which is not known yet.
    opposed = number > 0 and forecast.rolls[number - 1].against is None and forecast.rolls[number - 1].who != roll.who
    return recipe(roll) + (", to match it" if opposed else f" against DR {roll.against}")


def purpose(roll: Roll) -> str:
    return "Cast" if roll.purpose == "spell_casting" else spoken(roll.purpose).capitalize()


def hopeless(forecast: Forecast) -> str:
    """Why an attempt has no chance at all, or nothing."""
    if forecast.chance or not forecast.rolls:
        return ""
    first = forecast.rolls[0]
    if first.under:
        return "No roll of the d20 is low enough."
    if first.against is not None:
        return f"Even a 6 makes only {6 + added(first.terms)}, so DR {first.against} cannot be reached."
    return "Even the best roll is matched."


def needless(command: Command | None, forecast: Forecast) -> str:
    """Why healing would be thrown away, or nothing."""
    heals = isinstance(command, Drink) or (isinstance(command, Cast) and SPELLS[command.spell].heals)
    whole = [stake.unit.name for stake in forecast.stakes if set(stake.harm) == {0}]
    return f"{whole[0]} has no wound to heal" if heals and whole and forecast.chance else ""


def forecast_sentences(forecast: Forecast) -> list[str]:
    lines = [
        f"Chance{' of your own roll' if forecast.partial else ''}: {percent(forecast.chance)}. {hopeless(forecast)}"
    ]
    if forecast.unknown:
        lines = ["The chance cannot be known: it depends on the other's secret numbers."]
    for number, roll in enumerate(forecast.rolls):
        lines.append(f"{purpose(roll)} ({forecast.parties[roll.who].name}): {roll_line(forecast, number)}.")
    if forecast.takes_hold is not None:
        lines.append(f"It takes hold with chance {percent(forecast.takes_hold)}.")
    if forecast.afloat is not None:
        lines.append(f"In the water, the swimming roll succeeds with chance {percent(forecast.afloat)}.")
    for stake in forecast.stakes:
        if stake.felled is None:
            lines.append(f"What it does to {stake.unit.name} cannot be known.")
        elif min(stake.harm) < 0:
            lines.append(f"{stake.unit.name} may regain {harm_range(forecast, stake, ' to ')}.")
        elif max(stake.harm) > 0:
            falls = f", and falls with chance {percent(stake.felled)}" if stake.felled else ""
            lines.append(f"{stake.unit.name} may lose {harm_range(forecast, stake, ' to ')}{falls}.")
    for watcher, chance in forecast.watchers:
        lines.append(f"{watcher.name} {'may notice' if chance is None else f'notices with chance {percent(chance)}'}.")
    return [line.strip() for line in lines]
