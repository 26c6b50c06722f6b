"""A view in plain sentences, for people and their screen readers."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product

from game.battle import movement
from game.battle.components import Unit
from game.battle.objectives import leads_there, so_far, wording
from game.battle.status import body_points, conditions, ground, prop_state
from game.battle.view import View
from game.battle.words import result
from game.cli.text.grammar import COMPASS
from game.grid.terrain import TILE_METRES, Terrain, Tile
from game.names import counted, spoken
from game.rules.spells import SPELLS

NEAREST = 12  # how many of a kind are listed, unless all are asked for
AROUND_TILES = 12
LANDMARK_TILES = 40
_PASSAGES = ("open_door", "bridge", "stairs")
_PROGRESS = {"open": "", "met": " Done.", "failed": " Failed."}


def metres(distance: float) -> str:
    return f"{distance:.1f}".removesuffix(".0") + " m"


def listed(names: Sequence[str]) -> str:
    more = len(names) - NEAREST * 2
    return ", ".join(names[: NEAREST * 2]) + f" and {more} more" * (more > 0)


def viewpoint(view: View) -> Tile:
    """Where distances are measured from."""
    unit = view.active or next((unit for unit in view.units if unit.side == view.side), None)
    return unit.tile if unit else (0, 0)


def place(view: View, tile: Tile) -> str:
    return ", ".join(filter(None, ("at {} {}".format(*tile), _bearing(view, tile))))


def _bearing(view: View, tile: Tile) -> str:
    here = viewpoint(view)
    heading = list(COMPASS)[(round(math.atan2(tile[1] - here[1], tile[0] - here[0]) / (math.pi / 4)) + 2) % 8]
    return "" if here == tile else f"{metres(view.grid.metres(here, tile))} {heading}"


def _health(view: View, unit: Unit) -> str:
    sheet, magic = unit.kit.sheet, view.rules.point_names[1]
    facts = conditions(view, unit)
    if not unit.kit.secret and unit.health.status != "dead":
        points = [body_points(view, unit)]
        facts = points + [f"{magic} {unit.health.magic} of {view.rules.magic(sheet)}"] * bool(sheet.spells) + facts
    return ", ".join(facts) or "unhurt"


def _relation(view: View, unit: Unit) -> str:
    side = view.side or (view.active.side if view.active else "")
    return "foe" if view.hostile(side, unit.side) else "friend" if unit.side == side else spoken(unit.side)


def _unit(view: View, unit: Unit) -> str:
    return f"{unit.name}, {_relation(view, unit)}, {place(view, unit.tile)}: {_health(view, unit)}."


def remaining(view: View, unit: Unit) -> str:
    """What is left of its turn."""
    if not unit.able:
        return f"{unit.name} is down. Type end."
    foes = [view.called(foe) for foe in movement.engaged_by(view, unit)]
    engaged = f"Engaged with {listed(foes)}. " * bool(foes)
    far, near = movement.allowances(view, unit)
    if not unit.has_action:
        return engaged + (f"Can still move {metres(far)}." if far >= TILE_METRES else "Nothing is left. Type end.")
    if far < TILE_METRES:
        return f"{engaged}Can act."
    acting = f"act and move {metres(near)}" if near >= TILE_METRES else "act"
    return f"{engaged}Can {acting}" + f", or just move {metres(far)}" * (far > near) + "."


def turn(view: View) -> str:
    unit = view.active
    if view.winner:
        return f"{result(view.winner)}."
    if not unit or view.side not in (None, unit.side):
        return "Nobody of your side can act. Type end to let the others fight on."
    return f"{unit.name}'s turn, {place(view, unit.tile)}: {_health(view, unit)}. {remaining(view, unit)}"


def objectives(view: View) -> list[str]:
    lines = []
    for objective, progress in zip(view.level.objectives, view.progress, strict=True):
        area = objective.area
        where = "" if not area else ", at {} {}" if area[:2] == area[2:] else ", between {} {} and {} {}"
        text = wording(objective).rstrip(".") + where.format(*area or ())
        if area and progress == "open" and leads_there(view, objective):
            x, y = viewpoint(view)
            nearest = min(max(x, area[0]), area[2]), min(max(y, area[1]), area[3])
            text += f", {_bearing(view, nearest) or 'where you stand'}"
        if progress == "open" and (state := so_far(view, objective)):
            text += f": {state}"
        lines.append(f"{'Optional' if objective.optional else 'Objective'}: {text}.{_PROGRESS[progress]}")
    return lines or ["Objective: be the last side standing."]


def look(view: View, everything: bool = False) -> list[str]:
    """Foes first, and the nearest first."""
    here = viewpoint(view)
    others = sorted((u for u in view.units if u is not view.active), key=lambda u: view.grid.metres(here, u.tile))
    things = sorted(view.props.values(), key=lambda prop: view.grid.metres(here, prop.tile))
    groups = (
        [_unit(view, unit) for unit in others if unit.up and _relation(view, unit) == "foe"],
        [f"Someone unseen is {place(view, unit.tile)}." for unit in view.heard],
        [_unit(view, unit) for unit in others if unit.health.status != "dead" and _relation(view, unit) != "foe"],
        [_unit(view, u) for u in others if u.health.status == "dead" or (not u.up and _relation(view, u) == "foe")],
        [f"{state}, {place(view, prop.tile)}." for prop in things if (state := prop_state(view, prop))],
    )
    lines = [line for group in groups for line in (group if everything else group[:NEAREST])]
    unlisted, later = sum(map(len, groups)) - len(lines), [unit.name for unit in view.still_to_act]
    return [
        f"Round {view.round}. {turn(view)}",
        *["No foe is in sight."] * (not (groups[0] or view.winner)),
        *lines,
        *[f"{unlisted} more are further off. Type look all to hear of them."] * bool(unlisted),
        *[f"Still to act: {listed(later)}."] * bool(later and not view.winner),
        *objectives(view),
    ]


def look_at(view: View, tile: Tile) -> list[str]:
    things = (prop_state(view, prop) for prop in view.props.values() if prop.tile == tile)
    return [
        f"{ground(view, tile)}, {place(view, tile)}.",
        *(_unit(view, unit) for unit in view.units if unit.tile == tile),
        *(f"Someone unseen is {place(view, tile)}." for unit in view.heard if unit.tile == tile),
        *(f"{state}." for state in things if state),
    ]


def _stands_out(terrain: Terrain) -> bool:
    return terrain.blocks or terrain.wall or terrain.rough or terrain.cover or terrain.name in _PASSAGES


def _feature(view: View, before: Tile, tile: Tile) -> str:
    """What interrupts a straight walk there, or nothing."""
    cell, previous = view.grid[tile], view.grid[before]
    terrain, rise = cell.terrain, cell.height - previous.height
    things = (prop_state(view, prop) for prop in view.props.values() if prop.tile == tile)
    if tile not in view.grid or terrain.name == "void":
        return "the edge"
    if other := view.standing_on(tile):
        return other.name
    if thing := next(filter(None, things), ""):
        return thing.lower()
    if abs(rise) > 1 and not terrain.blocks:
        return f"a {metres(abs(rise))} {'climb' if rise > 0 else 'drop'}"
    if (_stands_out(terrain) or previous.terrain.deep) and terrain != previous.terrain:
        return spoken(terrain.name)
    return "" if any(tile == other for other, _, _ in view.grid.steps(before)) else "a corner in the way"


def around(view: View) -> list[str]:
    """The map in words: the first thing in each of the eight directions."""
    x, y = here = viewpoint(view)
    lines = [f"Here, at {x} {y}: {ground(view, here).lower()}."]
    for heading, (dx, dy) in COMPASS.items():
        tiles = [(x + dx * count, y + dy * count) for count in range(AROUND_TILES + 1)]
        ahead = ((count, _feature(view, tiles[count - 1], tiles[count])) for count in range(1, len(tiles)))
        count, feature = next((pair for pair in ahead if pair[1]), (0, ""))
        clear = f"{counted(count - 1, 'clear tile')}, then " * (count > 1)
        where = " at {} {}".format(*tiles[count]) * (feature not in ("the edge", "a corner in the way"))
        lines.append(
            f"{heading.capitalize()}: {clear + feature + where if feature else f'{AROUND_TILES} clear tiles or more'}."
        )
    return lines


def nearest_features(view: View, here: Tile) -> dict[str, Tile]:
    """The nearest tile of each sort of ground that stands out on the map, the nearest first."""
    grid, (x, y), found = view.grid, here, dict[str, Tile]()
    columns = range(max(0, x - LANDMARK_TILES), min(grid.width, x + LANDMARK_TILES + 1))
    rows = range(max(0, y - LANDMARK_TILES), min(grid.height, y + LANDMARK_TILES + 1))
    for tile in sorted(product(columns, rows), key=lambda tile: math.dist(here, tile)):
        terrain, rise = grid[tile].terrain, grid[tile].height - grid[here].height
        if _stands_out(terrain) and terrain.name != "void":
            found.setdefault(terrain.name, tile)
        if abs(rise) > 1 and not terrain.blocks:
            found.setdefault("higher_ground" if rise > 0 else "lower_ground", tile)
    return found


def landmarks(view: View) -> list[str]:
    """What a glance at the map would tell."""
    features = nearest_features(view, viewpoint(view)).items()
    lines = [f"{spoken(name).capitalize()} {place(view, tile)}." for name, tile in features]
    return [f"The map is {view.grid.width} tiles wide and {view.grid.height} high. The nearest of each:", *lines]


def sheet(view: View, unit: Unit) -> list[str]:
    lines = [_unit(view, unit)]
    if not unit.kit.secret:
        lines.append(", ".join(f"{row.label} {row.value}" for row in view.rules.rows(view.fighter(unit))) + ".")
    for spell in map(SPELLS.__getitem__, unit.kit.sheet.spells):
        reach = f"up to {spell.reach} m" if spell.reach else "on a neighbour or oneself"
        lines.append(f"Knows {spell.name}: {view.rules.difficulty(spell.dr)}, {reach}. {spell.effect}")
    for item, count in Counter(unit.kit.sheet.gear).items():
        facts, name = view.rules.describe(item), item.name + f", {count} of them" * (count > 1)
        lines.append(f"{'Holds' if item.name == unit.kit.held else 'Carries'} {name}{f': {facts}' * bool(facts)}.")
    return lines + [f"Has {unit.kit.silver} silver."] * bool(unit.kit.silver)
