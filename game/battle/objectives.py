"""An objective in words."""

from game.content.level import Objective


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
        "hold": f"Hold out for {objective.rounds} rounds",
        "unnoticed": "Let nobody raise the alarm",
    }[objective.goal]
