"""What a player is asked about before it is done."""

from game.battle import commands as c
from game.battle.movement import traps
from game.battle.odds_words import needless
from game.battle.view import View
from game.ui.battle.aiming import Proposal


def danger(proposal: Proposal, view: View) -> str:
    """Nothing, if one click is enough."""
    unit, command, route, odds = view.active, proposal.command, proposal.route, proposal.forecast
    if unit is None:
        return ""
    unnoticed = unit.stealth.sneaking or not any(foe.mind.alert for foe in view.foes(unit))
    if route and (route.chance < 1 or route.stakes):
        return "The way is a risk"
    if route and route.watchers and unnoticed:
        return f"{unit.name} may be noticed"
    if odds and odds.rolls and not odds.chance:
        return "It cannot succeed"
    if odds and (why := needless(command, odds)):
        return why
    if isinstance(command, c.Force) and not unit.under("silence"):
        return "Forcing it is heard 20 m away"
    if isinstance(command, c.Climb | c.Jump) and view.grid[command.to].terrain.deep:
        return "There is deep water at the end of it"
    if isinstance(command, c.Climb | c.Jump) and command.to in traps(view):
        return "There is a trap at the end of it"
    for stake in odds.stakes if odds else ():
        answered = isinstance(command, c.Strike) and stake.unit.name == unit.name
        if (not stake.harm or max(stake.harm) > 0) and not (answered or view.hostile(unit.side, stake.unit.side)):
            return f"{stake.unit.name} may be hurt"
    return ""
