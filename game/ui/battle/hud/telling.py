"""What the forecast has to say about a proposal, in words."""

from game.battle import commands as c
from game.battle import status
from game.battle.attempts import UNSEEN_PENALTY
from game.battle.forecast import Forecast
from game.battle.view import View
from game.rules.spells import SPELLS
from game.ui.battle import sides
from game.ui.battle.aiming import Proposal

_DEEDS = {
    c.Climb: ("Climb", "climb", "climbing"),
    c.Jump: ("Jump", "jump", "climbing"),
    c.Drink: ("Potion", "healing_potion", "objects"),
    c.Pick: ("Pick", "lockpick", "sleight"),
    c.Force: ("Force", "force", "objects"),
}


def title(view: View, proposal: Proposal) -> tuple[str, str, str]:
    """With its icon and its page of the rule book."""
    command = proposal.command
    if isinstance(command, c.Cast):
        return SPELLS[command.spell].name, command.spell, command.spell
    if isinstance(command, c.Strike | c.Shoot) and view.active:
        look = sides.weapon_look(view.active, command.weapon)
        if isinstance(command, c.Strike):
            return "Strike", look, "melee"
        thrown = any(item.name == command.weapon and item.melee is not None for item in view.active.kit.sheet.gear)
        return "Throw" if thrown else "Shoot", look, "missiles"
    if isinstance(command, c.Use):
        return status.working(view, command.at)[0].capitalize(), "use", "objects"
    if command and type(command) in _DEEDS:
        return _DEEDS[type(command)]
    wet = proposal.route and proposal.route.rolls
    return ("Swim", "swim", "swimming") if wet else ("Move", "sneak", "sneaking")


def effect(command: c.Command, odds: Forecast | None) -> str:
    """What is at stake, where no row of damage says so."""
    if isinstance(command, c.Cast) and SPELLS[command.spell].lasts:
        return SPELLS[command.spell].effect
    if isinstance(command, c.Strike | c.Shoot) and odds and len(odds.parties) < 2:
        return f"Nobody is seen there. It costs the action, and anyone unseen is attacked at −{-UNSEEN_PENALTY}."
    if isinstance(command, c.Climb) and odds and odds.chance < 1 and not odds.stakes:
        return "A failure this low is no fall. It costs the action."
    if isinstance(command, c.Pick):
        return "A failure gives the thief away." if isinstance(command.target, str) else "Each character has one try."
    return ""


def worth_showing(view: View, proposal: Proposal) -> bool:
    route = proposal.route
    risky = route is not None and bool(route.rolls or route.watchers)
    return bool(proposal.forecast or risky or explanation(proposal) or about(view, proposal))


def explanation(proposal: Proposal) -> str:
    """What the map shows by itself, such as a wall, is said only in answer to a click."""
    return "" if proposal.code in ("blocked", "no_movement") else proposal.reason or proposal.remark


def about(view: View, proposal: Proposal) -> list[str]:
    """What is on the tile, unless it is plain ground."""
    tile = proposal.at
    if unit := view.anyone_on(tile):
        body = [] if unit.kit.secret else [status.body_points(view, unit)]
        facts = ", ".join(body + status.conditions(view, unit))
        return [f"{unit.name}: {facts}" if facts else unit.name]
    things = [text for prop in view.props.values() if prop.tile == tile and (text := status.prop_state(view, prop))]
    ground = status.ground(view, tile)
    return things or ([ground] if "," in ground else [])
