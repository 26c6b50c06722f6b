"""The state of a unit, an object or a tile in a few words."""

from game.battle.components import Unit
from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.names import counted, spoken
from game.rules.adventuring import CLIMBING_DR, SWIMMING_DR
from game.rules.spells import SPELLS


def reloading(view: View, unit: Unit) -> int:
    """The round in which its crossbow can fire again, or 0."""
    return min((ready for _, ready in unit.kit.reloading if ready > view.round), default=0)


def body_points(view: View, unit: Unit) -> str:
    return f"{view.rules.point_names[0]} {unit.health.body} of {view.rules.body(unit.kit.sheet)}".replace("-", "−")


def conditions(view: View, unit: Unit) -> list[str]:
    if unit.health.status != "up":
        return [unit.health.status]
    flags = (
        (unit.kit.secret and unit.health.body < view.rules.body(unit.kit.sheet), "wounded"),
        (unit.health.bound, "bound"),
        (not unit.mind.alert, "unalert"),
        (unit.stealth.sneaking, "sneaking"),
        (unit.under("surprised"), "surprised"),
        (unit.swim.failed, "struggling in the water"),
        (view.grid[unit.tile].terrain.cover, "in cover"),
        (view.in_darkness(unit), "in darkness"),
        (reloading(view, unit), f"reloading until round {reloading(view, unit)}"),
    )
    spells = ((name, last - view.round + 1) for name, last in unit.effects.last_round.items() if name in SPELLS)
    timers = [f"{SPELLS[name].name} for {counted(left, 'round')}" for name, left in spells]
    return [text for applies, text in flags if applies] + timers


def prop_state(view: View, prop: Prop) -> str:
    """Nothing for a heap that has been cleared away."""
    thing, difficulty = prop.thing, view.rules.difficulty
    contents = ", ".join([item.name for item in prop.items] + [f"{prop.silver} silver"] * bool(prop.silver))
    if thing.kind == "item":
        return contents and f"On the ground: {contents}"
    if prop.open:
        state = {"lever": "pulled", "trap": "sprung"}.get(thing.kind, "open")
        return f"{spoken(thing.kind).capitalize()}, {state}" + (f", holding {contents}" if contents else "")
    facts = (
        (thing.barred, "barred"),
        (prop.locked, "locked"),
        (prop.locked and thing.lock, f"pick at {difficulty(thing.lock)}"),
        (prop.locked and thing.force, f"force at {difficulty(thing.force)}"),
        (prop.locked and thing.key, f"opens with the {thing.key}"),
        (prop.trap_spotted and thing.kind != "trap", "with a trap that is now known and harmless"),
    )
    return ", ".join([spoken(thing.kind).capitalize(), *(text for applies, text in facts if applies)])


def ground(view: View, tile: Tile) -> str:
    cell, difficulty = view.grid[tile], view.rules.difficulty
    terrain = cell.terrain
    ledge = any(view.grid[other].height < cell.height for other in view.grid.ledges(tile)) and not terrain.blocks
    facts = (
        (cell.height and not terrain.blocks, f"{cell.height:g} m high"),
        (ledge, f"{spoken(cell.climb)} to climb at {difficulty(CLIMBING_DR[cell.climb])}"),
        (terrain.deep, f"{spoken(cell.current)}, to swim at {difficulty(SWIMMING_DR[cell.current])}"),
        (terrain.rough, "costs double"),
        (terrain.cover, "cover"),
        (terrain.blocks, "cannot be entered"),
        (terrain.opaque, "blocks sight"),
        (not terrain.blocks and not view.lit(tile), "dark"),
    )
    return ", ".join([spoken(terrain.name).capitalize(), *(text for applies, text in facts if applies)])


def working(view: View, tile: Tile) -> tuple[str, str]:
    """What using a tile comes to, as a verb and its object."""
    captive, prop, terrain = view.standing_on(tile), view.prop_on(tile), view.grid[tile].terrain.name
    if captive and captive.health.bound:
        return "free", captive.name
    kind = prop.thing.kind if prop and terrain != "open_door" else "door"
    return "shut" if terrain == "open_door" else "pull" if kind == "lever" else "open", f"the {spoken(kind)}"
