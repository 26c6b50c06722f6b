"""The map in letters."""

from game.battle.status import prop_state
from game.battle.view import View
from game.grid.terrain import Tile

MAP_RADIUS = (24, 12)
_TERRAINS = {"wall": "#", "void": " ", "tree": "T", "water": "~", "door": "+", "open_door": "/", "bridge": "="}
_PROPS = {"chest": "$", "lever": "!", "trap": "x", "item": "*"}
_KEY = {
    "@": "you",
    "F": "friend",
    "E": "foe",
    "N": "neither",
    "%": "fallen",
    "?": "heard",
    "#": "wall",
    "T": "tree",
    "o": "obstacle",
    "~": "water",
    "=": "bridge",
    "+": "door",
    "/": "open door",
    "^": "higher",
    "v": "lower",
    '"': "cover",
    ":": "rough",
    "$": "chest",
    "!": "lever",
    "x": "trap",
    "*": "gear",
}


def _occupants(view: View) -> dict[Tile, str]:
    side = (view.active.side if view.active else view.side) or ""
    marks = {
        p.tile: _PROPS[p.thing.kind] for p in view.props.values() if p.thing.kind in _PROPS and prop_state(view, p)
    }
    marks |= {unit.tile: "%" for unit in view.units} | {unit.tile: "?" for unit in view.heard}
    return marks | {
        u.tile: "@" if u is view.active else "F" if u.side == side else "E" if view.hostile(side, u.side) else "N"
        for u in view.units
        if u.up
    }


def _ground(view: View, tile: Tile, centre: Tile) -> str:
    terrain, rise = view.grid[tile].terrain, view.grid[tile].height - view.grid[centre].height
    kinds = ((terrain.blocks, "o"), (rise > 1, "^"), (rise < -1, "v"), (terrain.cover, '"'), (terrain.rough, ":"))
    return _TERRAINS.get(terrain.like or terrain.name) or next((mark for applies, mark in kinds if applies), ".")


def drawing(view: View, centre: Tile) -> list[str]:
    grid, (x, y), occupants = view.grid, centre, _occupants(view)
    columns = range(max(0, x - MAP_RADIUS[0]), min(grid.width, x + MAP_RADIUS[0] + 1))
    rows = range(max(0, y - MAP_RADIUS[1]), min(grid.height, y + MAP_RADIUS[1] + 1))
    drawn = {row: "".join(occupants.get((c, row)) or _ground(view, (c, row), centre) for c in columns) for row in rows}
    used = set("".join(drawn.values()))
    key = ", ".join(f"{mark} {meaning}" for mark, meaning in _KEY.items() if mark in used)
    return [
        f"Columns {columns[0]} to {columns[-1]}, rows {rows[0]} to {rows[-1]}. Type around to have it in words.",
        "    " + "".join(str(column % 10) for column in columns),
        *(f"{row:3} {marks}" for row, marks in drawn.items()),
        *([f"Key: {key}."] if key else []),
    ]
