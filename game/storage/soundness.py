"""Whether the parts of a save agree with each other. A checksum shows only that they are as they were written."""

from collections.abc import Iterable, Iterator, Sequence

from game.battle.commands import Add, End
from game.battle.components import Unit
from game.battle.history import Record
from game.battle.state import Changes, Prop, State
from game.content.level import MAX_TILES_ACROSS, MAX_UNITS, PARTY, Area, Level, Placement, Thing, Trigger
from game.grid.grid import Grid, Layout
from game.grid.terrain import CURRENTS, SURFACES, TERRAINS, THEMES, Cell
from game.rules.character import SKILLS, Character
from game.rules.gear import Item
from game.rules.protocol import Ruleset
from game.rules.sheet import Sheet
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS

# Well beyond what a level can say or a battle reach, and small enough for any sum and any search.
_SCORE, _METRES, _COUNT, _NOTE = 1000, 200, 2**40, 2**63 - 1
_HEIGHT = 500

Findings = Iterator[tuple[bool, str]]  # whether a part is sound, and its name; each relies on those before it


def unsound_part(level: Level, state: State, record: Record) -> str:
    """The first part that no battle could have led to, or nothing."""
    return next((part for sound, part in _save(level, state, record) if not sound), "")


def _within(limit: float, *numbers: float | None) -> bool:
    return all(abs(number or 0) <= limit for number in numbers)


def _counts(limit: float, *numbers: float) -> bool:
    return all(0 <= number <= limit for number in numbers)


def _save(level: Level, state: State, record: Record) -> Findings:
    yield _layout(level.layout) and level.theme in THEMES, "the map"
    grid = Grid(level.layout)
    yield from _level(level, grid)
    yield from _state(level, grid, state)
    yield record.start.rules == state.rules, "the record"
    yield from ((sound, f"{part} at the start") for sound, part in _state(level, grid, record.start))
    yield all(_counts(len(record.commands), mark.commands) for mark in record.marks), "the list of turns"
    for command, _ in record.commands:
        if isinstance(command, Add):
            yield _placement(grid, command.placement), "the record"
        elif isinstance(command, End):
            yield _within(_NOTE, *command.note), "the record"


def _cell(cell: Cell) -> bool:
    terrain = cell.terrain
    known = (terrain.like or terrain.name) in TERRAINS and cell.climb in SURFACES and cell.current in CURRENTS
    return known and _within(_HEIGHT, cell.height) and _counts(_METRES, terrain.light)


def _layout(layout: Layout) -> bool:
    rows, cells = layout.rows, layout.cells
    widths = {len(row) for row in rows}
    sized = len(widths) == 1 and 0 < min(widths) <= MAX_TILES_ACROSS and len(rows) <= MAX_TILES_ACROSS
    lettered = all(len(character) == 1 for character in cells) and cells.keys() >= set("".join(rows))
    return sized and lettered and len(cells) < 2**15 and all(map(_cell, cells.values()))


def _area(grid: Grid, area: Area | None) -> bool:
    return area is None or (area[:2] in grid and area[2:] in grid and area[0] <= area[2] and area[1] <= area[3])


def _changes(grid: Grid, changes: Changes) -> bool:
    return all(tile in grid for tile, _ in changes) and all(map(_cell, {cell for _, cell in changes}))


def _gear(items: Iterable[Item]) -> bool:
    return all(
        _within(_SCORE, item.enc, item.ap, item.melee, item.missile, item.healing)
        and _counts(_METRES, item.range, item.light)
        and _counts(_COUNT, item.price)
        for item in items
    )


def _character(character: Character) -> bool:
    written = [
        name in rules.fields and value in rules.fields[name]
        for key, rules in RULESETS.items()
        for name, value in character.own.get(key.replace("-", "_"), {}).items()
    ]
    numbers = _counts(_SCORE, *character.scores.values()) and _within(_COUNT, character.allowance)
    rates = _counts(_METRES, character.walk, character.run)
    return numbers and rates and all(written) and _gear(character.gear) and SPELLS.keys() >= set(character.spells)


def _placement(grid: Grid, placement: Placement) -> bool:
    placed = all(tile in grid for tile in (placement.at, *placement.patrol))
    return placed and _within(_COUNT, placement.silver, placement.distracted) and _character(placement.character)


def _thing(grid: Grid, thing: Thing, names: Iterable[str]) -> bool:
    trap = _within(_SCORE, thing.trap.spot, thing.trap.damage) if thing.trap else thing.kind != "trap"
    numbers = _within(_SCORE, thing.lock, thing.force, thing.find) and _within(_COUNT, thing.silver)
    return thing.at in grid and trap and numbers and _gear(thing.contains) and all(n in names for n in thing.opens)


def _trigger(grid: Grid, trigger: Trigger, things: set[str]) -> bool:
    check = trigger.check is None or (trigger.check.skill in SKILLS and _within(_SCORE, trigger.check.dr))
    changes = all(_area(grid, change.area) and _cell(change.cell) for change in trigger.change)
    # Rounds pass by themselves while only reserves are left, so the wait for them has to end.
    timed = _counts(10**5, trigger.round, trigger.after) and _within(_COUNT, trigger.silver)
    return check and changes and timed and _area(grid, trigger.area) and things >= set(trigger.open)


def _level(level: Level, grid: Grid) -> Findings:
    things = {thing.name for thing in level.things}
    yield level.rules in RULESETS and all(tile in grid for tile in level.starts), "the level"
    yield all(_placement(grid, placement) for placement in level.units), "the level's units"
    yield all(_thing(grid, thing, things) for thing in level.things), "the level's objects"
    yield all(_area(grid, objective.area) for objective in level.objectives), "the objectives"
    yield all(_trigger(grid, trigger, things) for trigger in level.triggers), "the triggers"


def _sheet(rules: Ruleset, sheet: Sheet, names: Sequence[str]) -> bool:
    scores = [name for name, _ in sheet.scores] == names and _counts(_SCORE, *sheet.by_name.values())
    known = _gear(sheet.gear) and SPELLS.keys() >= set(sheet.spells) and _within(_COUNT, sheet.allowance)
    return scores and known and rules.body(sheet) > 0


def _unit(grid: Grid, unit: Unit, units: int) -> bool:
    health, kit, mind, turn, hiding, deeds = unit.health, unit.kit, unit.mind, unit.turn, unit.stealth, unit.deeds
    tallies = (deeds.dealt, deeds.taken, deeds.healed, deeds.felled, deeds.successes, deeds.expected, kit.silver)
    rounds = (*unit.effects.last_round.values(), *(ready for _, ready in kit.reloading), unit.swim.rolled_in)
    return (
        all(tile in grid for tile in (unit.tile, mind.post, *mind.patrol))
        and _counts(_METRES, unit.identity.walk, unit.identity.run, turn.moved, unit.swim.metres)
        and _within(10 * _SCORE, health.body, health.magic, mind.distracted, hiding.dr)
        and _within(_COUNT, *tallies, *rounds, *kit.experience.points.values(), turn.initiative, turn.attacked_in)
        and _within(_NOTE, *mind.note)
        and _counts(units - 1, *hiding.rolled, *hiding.noticed_by)
        and all(effect in SPELLS or effect == "surprised" for effect in unit.effects.last_round)
    )


def _props(grid: Grid, props: dict[str, Prop], real: dict[str, Prop]) -> bool:
    return all(
        name == prop.thing.name
        and name in real
        and (prop.tile, prop.thing.kind) == (real[name].tile, real[name].thing.kind)
        and _thing(grid, prop.thing, real)
        and _gear(prop.items)
        and _within(_COUNT, prop.silver, *(ready for _, ready in prop.reloading))
        for name, prop in props.items()
    )


def _state(level: Level, grid: Grid, state: State) -> Findings:
    units, dice, mission, rules = state.units, state.dice, state.mission, RULESETS[state.rules]
    faces = all(1 <= face <= rules.largest_die for face in dice.waiting)
    yield faces and _counts(2**64 - 1, dice.state) and _counts(_COUNT, dice.drawn), "the dice"
    numbered = [unit.identity.number for unit in units] == list(range(len(units)))
    yield numbered and 0 < len({unit.name for unit in units}) == len(units) <= 3 * MAX_UNITS, "the list of units"
    scores = [name for name, _ in rules.sheet(Character()).scores]
    for unit in units:
        yield _unit(grid, unit, len(units)) and _sheet(rules, unit.kit.sheet, scores), f'the unit "{unit.name}"'
    standing = [unit.tile for unit in units if unit.up]
    yield len(standing) == len(set(standing)), "the units' places"
    ordered = _counts(len(units) - 1, *state.order) and not any(units[n].position.reserve for n in state.order)
    placed = 0 <= state.place < len(state.order) or (bool(state.winner) and not (state.order or state.place))
    yield ordered and placed and _counts(_COUNT, state.round), "the order of turns"
    yield bool(state.winner) or not units[state.order[state.place]].health.bound, "the order of turns"
    yield _changes(grid, state.changes), "the changes to the map"
    present = all(thing.name in state.props for thing in level.things)
    yield present and _props(grid, state.props, state.props), "the objects"
    yield state.knowledge.keys() >= {PARTY, *(unit.side for unit in units)}, "what the sides know"
    for known in state.knowledge.values():
        leads = all(tile in grid for tile in known.leads.values())
        yield leads and _changes(grid, known.changes) and _props(grid, known.props, state.props), "what the sides know"
        for clues in known.clues.values():
            plausible = _within(_COUNT, clues.withstood, clues.healings, *clues.wounds)
            yield plausible and SPELLS.keys() >= set(clues.spells), "what the sides know"
    triggers = _counts(len(level.triggers) - 1, *mission.fired, *(number for _, number, _ in mission.delayed))
    timed = _counts(state.round + 10**5, *(due for due, _, _ in mission.delayed)) and _within(_COUNT, mission.silver)
    yield triggers and timed and len(mission.progress) == len(level.objectives), "the mission"
    rounds = [t.round for n, t in enumerate(level.triggers) if t.on == "round" and n not in mission.fired]
    yield bool(state.winner) or all(due > state.round for due in rounds), "the mission"
