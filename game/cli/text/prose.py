"""A view in plain sentences, for people and their screen readers."""

import math

from game.battle import movement
from game.battle.choices import choices
from game.battle.components import Unit
from game.battle.forecast import forecast
from game.battle.objectives import wording
from game.battle.status import conditions, ground, prop_state
from game.battle.view import View
from game.battle.words import percent, result
from game.cli.text.grammar import typed
from game.grid.terrain import Tile
from game.names import spoken

MAP_RADIUS = (24, 12)
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_MARKS = {"wall": "#", "void": " ", "tree": "T", "water": "~", "door": "+", "open_door": "/", "bridge": "="}
_PROP_MARKS = {"chest": "$", "lever": "!", "trap": "x", "item": "*"}


def place(view: View, tile: Tile) -> str:
    here = view.active.tile if view.active else tile
    if here == tile:
        return "at {} {}".format(*tile)
    heading = _COMPASS[round(math.atan2(tile[1] - here[1], tile[0] - here[0]) / (math.pi / 4)) % 8]
    return f"at {tile[0]} {tile[1]}, {view.grid.metres(here, tile):.1f} m {heading}"


def _health(view: View, unit: Unit) -> str:
    sheet, (body, magic) = unit.kit.sheet, view.rules.point_names
    facts = conditions(view, unit)
    if not unit.kit.secret:
        points = [f"{body} {unit.health.body} of {view.rules.body(sheet)}"]
        facts = points + [f"{magic} {unit.health.magic} of {view.rules.magic(sheet)}"] * bool(sheet.spells) + facts
    return ", ".join(facts) or "unhurt"


def _unit(view: View, unit: Unit) -> str:
    side = view.side or (view.active.side if view.active else "")
    relation = "foe" if view.hostile(side, unit.side) else "friend" if unit.side == side else spoken(unit.side)
    return f"{unit.name}, {relation}, {place(view, unit.tile)}: {_health(view, unit)}."


def turn(view: View) -> str:
    unit = view.active
    if view.winner or not unit:
        return f"{result(view.winner)}." if view.winner else "It is another side's turn."
    left = f"{movement.metres_left(view, unit):.1f} m of movement left" if unit.able else "nothing left but end"
    action = "" if unit.turn.acted or unit.turn.moved > unit.identity.walk or not unit.able else ", and the action"
    return f"{unit.name}'s turn, {place(view, unit.tile)}: {_health(view, unit)}. {left.capitalize()}{action}."


def objectives(view: View) -> list[str]:
    lines = []
    for objective, progress in zip(view.level.objectives, view.progress, strict=True):
        area = ", between {} {} and {} {}".format(*objective.area) if objective.area else ""
        lines.append(f"{'Optional' if objective.optional else 'Objective'}: {wording(objective)}{area} ({progress}).")
    return lines or ["Objective: be the last side standing."]


def look(view: View) -> list[str]:
    here = view.active.tile if view.active else (0, 0)
    others = sorted((u for u in view.units if u is not view.active), key=lambda u: view.grid.metres(here, u.tile))
    things = ((prop_state(view, prop), prop.tile) for prop in view.props.values())
    return [
        f"Round {view.round}. {turn(view)}",
        *(_unit(view, unit) for unit in others),
        *(f"Someone unseen is {place(view, unit.tile)}." for unit in view.heard),
        *(f"{state}, {place(view, tile)}." for state, tile in things if state),
        *objectives(view),
    ]


def look_at(view: View, tile: Tile) -> list[str]:
    things = (prop_state(view, prop) for prop in view.props.values() if prop.tile == tile)
    return [
        f"{ground(view, tile)}, {place(view, tile)}.",
        *(_unit(view, unit) for unit in view.units if unit.tile == tile),
        *(f"{state}." for state in things if state),
    ]


def sheet(view: View, unit: Unit) -> list[str]:
    lines = [_unit(view, unit)]
    if not unit.kit.secret:
        lines.append(", ".join(f"{row.label} {row.value}" for row in view.rules.rows(view.fighter(unit))) + ".")
    if unit.kit.sheet.spells:
        lines.append(f"Spells: {', '.join(map(spoken, unit.kit.sheet.spells))}.")
    for item in unit.kit.sheet.gear:
        facts = view.rules.describe(item)
        lines.append(f"{'Holds' if item.name == unit.kit.held else 'Carries'} {item.name}{f': {facts}' * bool(facts)}.")
    return lines + [f"Has {unit.kit.silver} silver."] * bool(unit.kit.silver)


def options(view: View) -> list[str]:
    unit = view.active
    if not unit or view.winner:
        return [turn(view)]
    lines = []
    for command in choices(view):
        odds = forecast(view, command)
        lines.append(typed(command) + (f": {percent(odds.chance)}" if odds.rolls else ""))
    ways = movement.destinations(view, unit) if unit.able else {}
    for foe in view.foes(unit):
        beside = [way for tile, way in ways.items() if way.before and foe.tile in view.grid.reach(tile)]
        if beside:
            way = min(beside)
            lines.append("move {} {}: {:.1f} m, next to {}".format(*way.tile, way.metres, foe.name))
    if len(ways) > 1:
        lines.append(f"move X Y: any of {len(ways) - 1} tiles within {movement.metres_left(view, unit):.1f} m")
    return [*lines, "end"]


def drawing(view: View) -> list[str]:
    """The part of the map around the active unit."""
    grid, (x, y) = view.grid, view.active.tile if view.active else (0, 0)
    columns = range(max(0, x - MAP_RADIUS[0]), min(grid.width, x + MAP_RADIUS[0] + 1))
    rows = range(max(0, y - MAP_RADIUS[1]), min(grid.height, y + MAP_RADIUS[1] + 1))
    marks = {
        p.tile: _PROP_MARKS[p.thing.kind]
        for p in view.props.values()
        if p.thing.kind in _PROP_MARKS and prop_state(view, p)
    }
    marks |= {unit.tile: "%" for unit in view.units} | {unit.tile: "?" for unit in view.heard}
    side = view.active.side if view.active else view.side
    marks |= {
        u.tile: "@" if u is view.active else "F" if u.side == side else "E" if view.hostile(side or "", u.side) else "N"
        for u in view.units
        if u.up
    }

    def mark(tile: Tile) -> str:
        cell, rise = grid[tile], grid[tile].height - grid[x, y].height
        plain = "o" if cell.terrain.blocks else "^" if rise > 1 else "v" if rise < -1 else "."
        plain = '"' if plain == "." and cell.terrain.cover else ":" if plain == "." and cell.terrain.rough else plain
        return marks.get(tile) or _MARKS.get(cell.terrain.name, plain)

    return [
        f"Columns {columns[0]} to {columns[-1]}, rows {rows[0]} to {rows[-1]}.",
        "    " + "".join(str(column % 10) for column in columns),
        *(f"{row:3} " + "".join(mark((column, row)) for column in columns) for row in rows),
        "@ you, F friend, E foe, N other, % fallen, ? heard, # wall, T tree, o obstacle, ~ water, + door, ^ higher,",
        'v lower, " cover, : rough, $ chest, ! lever, x trap, * gear. Type look X Y for any tile.',
    ]
