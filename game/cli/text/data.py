"""Views and forecasts as the JSON that outside programs rely on."""

from fractions import Fraction
from typing import Any

from game.battle import movement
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
        "chance": None if forecast.unknown else str(forecast.chance),
        "damage": {s.unit.name: {str(n): str(p) for n, p in s.harm.items()} for s in known if max(s.harm) > 0},
        "felled": {s.unit.name: str(s.felled) for s in known if max(s.harm) > 0},
    }
    if healing := {s.unit.name: {str(-n): str(p) for n, p in s.harm.items()} for s in known if min(s.harm) < 0}:
        reply["healing"] = healing
    if forecast.takes_hold is not None:
        reply["takes_hold"] = str(forecast.takes_hold)
    if forecast.afloat is not None:
        reply["afloat"] = str(forecast.afloat)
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


def _turn(view: View, unit: Unit) -> Json:
    return {
        "moved": round(unit.turn.moved, 3),
        "left": round(movement.metres_left(view, unit), 3) if unit.able else 0,
        "acted": unit.turn.acted,
        "engaged": [view.called(foe) for foe in movement.engaged_by(view, unit)],
    }


def state(view: View) -> Json:
    active = None if view.winner else view.active
    goals = zip(view.level.objectives, view.progress, strict=True)
    return {
        "round": view.round,
        "active": active.name if active else None,
        "winner": view.winner,
        "rules": view.rules.key,
        "size": (view.grid.width, view.grid.height),
        "order": [unit.name for unit in view.order],
        "turn": _turn(view, active) if active else None,
        "units": {unit.name: _unit(view, unit) for unit in view.units},
        "heard": [unit.tile for unit in view.heard],
        "objects": [
            {"kind": p.thing.kind, "at": p.tile, "open": p.open, "locked": p.locked}
            | {"items": [item.name for item in p.items], "silver": p.silver}
            for p in view.props.values()
            if p.thing.kind != "item" or p.items or p.silver
        ],
        "objectives": [{"text": wording(objective), "progress": progress} for objective, progress in goals],
    }
