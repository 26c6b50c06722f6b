"""An objective in words."""

from game.battle.components import Unit
from game.battle.view import View
from game.content.level import PARTY, Objective
from game.names import counted


def wording(objective: Objective) -> str:
    if objective.text:
        return objective.text
    who = " and ".join(objective.who)
    there = " to the marked place" if objective.area else ""
    return {
        "defeat": f"Defeat {who or 'every foe'}",
        "reach": f"Bring {who}{there}" if who else "Reach the marked place",
        "escape": f"Bring everyone{there}",
        "rescue": f"Free {who}" + (f" and bring them{there}" if there else ""),
        "protect": f"Keep {who} alive",
        "fetch": f"Bring the {objective.item}{there}" if there else f"Find the {objective.item}",
        "hold": f"Hold out for {counted(objective.rounds, 'round')}",
        "unnoticed": "Let nobody raise the alarm",
    }[objective.goal]


def _bearer(view: View, objective: Objective) -> Unit | None:
    party = (unit for unit in view.units if unit.side == PARTY)
    return next((unit for unit in party if any(item.name == objective.item for item in unit.kit.sheet.gear)), None)


def leads_there(view: View, objective: Objective) -> bool:
    """Whether its area is where to go now: not before the item is found, or the captive freed."""
    if objective.goal == "rescue":
        return any(unit.name in objective.who and not unit.health.bound for unit in view.units)
    return objective.goal != "fetch" or _bearer(view, objective) is not None


def so_far(view: View, objective: Objective) -> str:
    """How far an open objective has come, by what the view shows."""
    if objective.goal == "hold":
        return f"{min(view.round - 1, objective.rounds)} so far"
    if objective.goal == "fetch" and (bearer := _bearer(view, objective)):
        return f"{bearer.name} has it"
    if objective.goal == "rescue" and leads_there(view, objective):
        return "freed"
    return ""
