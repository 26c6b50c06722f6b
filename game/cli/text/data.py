"""Views and forecasts as the JSON that outside programs rely on."""

from fractions import Fraction
from typing import Any

from game.battle.components import Unit
from game.battle.forecast import Forecast
from game.battle.objectives import wording
from game.battle.view import View
from game.rules.spells import SPELLS

Json = dict[str, Any]


def _fraction(chance: Fraction | None) -> str | None:
    return None if chance is None else str(chance)


def odds(forecast: Forecast) -> Json:
    known = [stake for stake in forecast.stakes if stake.harm]
    reply: Json = {
        "chance": str(forecast.chance),
        "damage": {s.unit.name: {str(n): str(p) for n, p in s.harm.items()} for s in known if max(s.harm) > 0},
        "felled": {s.unit.name: str(s.felled) for s in known if max(s.harm) > 0},
    }
    if healing := {s.unit.name: {str(-n): str(p) for n, p in s.harm.items()} for s in known if min(s.harm) < 0}:
        reply["healing"] = healing
    if forecast.takes_hold is not None:
        reply["takes_hold"] = str(forecast.takes_hold)
    if forecast.watchers:
        reply["noticed_by"] = {unit.name: _fraction(chance) for unit, chance in forecast.watchers}
        reply["unnoticed"] = _fraction(forecast.unnoticed)
    return reply | ({"partial": True} if forecast.partial else {})


def _unit(view: View, unit: Unit) -> Json:
    kit, effects = unit.kit, unit.effects.last_round
    entry: Json = {
        "side": unit.side,
        "at": unit.tile,
        "status": unit.health.status,
        "effects": {name: last - view.round + 1 for name, last in effects.items() if name in SPELLS},
        "alert": unit.mind.alert,
        "surprised": "surprised" in effects,
        "sneaking": unit.stealth.sneaking,
        "bound": unit.health.bound,
        "held": kit.held,
        "gear": [item.name for item in kit.sheet.gear],
        "reloading": {name: ready for name, ready in kit.reloading if ready > view.round},
    }
    if kit.secret:
        return entry
    return entry | {
        "body": unit.health.body,
        "magic": unit.health.magic,
        "encumbrance": view.rules.encumbrance(kit.sheet),
        "sheet": kit.sheet.by_name,
        "spells": kit.sheet.spells,
        "silver": kit.silver,
        "experience": kit.experience.points,
    }


def state(view: View) -> Json:
    active = None if view.winner else view.active
    goals = zip(view.level.objectives, view.progress, strict=True)
    return {
        "round": view.round,
        "active": active.name if active else None,
        "winner": view.winner,
        "rules": view.rules.key,
        "order": [unit.name for unit in view.order],
        "turn": {"moved": round(active.turn.moved, 3), "acted": active.turn.acted} if active else None,
        "units": {unit.name: _unit(view, unit) for unit in view.units},
        "heard": [unit.tile for unit in view.heard],
        "objects": [
            {"kind": p.thing.kind, "at": p.tile, "open": p.open, "locked": p.locked, "items": [i.name for i in p.items]}
            for p in view.props.values()
            if p.thing.kind != "item" or p.items or p.silver
        ],
        "objectives": [{"text": wording(objective), "progress": progress} for objective, progress in goals],
    }
