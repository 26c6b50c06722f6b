"""From a level's file to a Level, or to all that is wrong with it."""

import os.path
from collections.abc import Collection
from pathlib import Path

from game.content.advice import warn_of_loose_ends, warn_of_slips
from game.content.definitions import SECTIONS, Definitions
from game.content.drawing import Drawing
from game.content.faults import Fault, Reading, Report, Unreadable, printable
from game.content.files import FileRefused, read_text, resolved
from game.content.ground import Scene
from game.content.kinds import built_in_definitions
from game.content.legend import read_legend
from game.content.level import ENEMY, NEUTRAL, PARTY, Level
from game.content.lines import Lines
from game.content.mission import Mission
from game.content.routes import Routes
from game.content.syntax import parse_toml
from game.content.table import TOP_KEYS, Table, Value
from game.content.things import Props
from game.content.units import UNIT_KEYS, Cast
from game.grid.terrain import THEMES
from game.names import keyword
from game.rules.systems import RULESETS

__all__ = ["SHARED_FILE", "Fault", "Reading", "parse_level", "read_level"]

SHARED_FILE = "shared.toml"
_KEYS = (*TOP_KEYS, "legend", "unit", "object", "objective", "trigger", *SECTIONS)
_RULES = {keyword(key): key for key in RULESETS}
_OPTIONS = [option for rules in RULESETS.values() for option in rules.options]


def read_level(path: Path, advise: bool = True) -> Reading:
    """Without `advise`, the warnings that take a search of the map are not looked for."""
    report = Report()
    try:
        return parse_level(read_text(Path(path), report), path, advise)
    except Unreadable:
        return report.reading(None)


def parse_level(text: str, path: Path = Path("level.toml"), advise: bool = True) -> Reading:
    """`path` need not exist. It gives the level's folder, and its name if the text has none."""
    report = Report()
    try:
        data, lines = parse_toml(text, report)
        return report.reading(_level(Table(report, (), data, _KEYS, "level"), lines, Path(path), advise))
    except Unreadable:
        return report.reading(None)


def _level(top: Table, lines: Lines, path: Path, advise: bool) -> Level:
    definitions = _definitions(top, path.parent)
    name = top["name"].name(printable(path.stem))
    description = top["description"].text()
    rules = _RULES[top["rules"].choice(_RULES, "amar_lite")]
    options = top["options"].choices(_OPTIONS)
    theme = top["theme"].choice(THEMES, "forest")
    dark, hidden_start = top["dark"].flag(), top["hidden_start"].flag()
    scene = _scene(top, lines, definitions)
    props = Props(top["object"], scene, definitions)
    cast = Cast(top["unit"], scene, definitions)
    mission = Mission(top, scene.ground, definitions, cast, props)
    layout = scene.ground.layout()
    cells = [*layout.cells.values(), *(change.cell for trigger in mission.triggers for change in trigger.change)]
    drawn = {cell.terrain.picture for cell in cells} | {unit.character.figure for unit in cast.units}
    level = Level(
        name,
        layout,
        units=cast.units,
        starts=tuple(scene.starts),
        hidden_start=hidden_start,
        description=description,
        rules=rules,
        options=options,
        theme=theme,
        dark=dark,
        alliances=_alliances(top["alliances"], {PARTY, ENEMY, NEUTRAL, *(unit.side for unit in cast.units)}),
        things=props.things,
        objectives=mission.objectives,
        triggers=mission.triggers,
        pictures={file: data for file, data in definitions.pictures.items() if file in drawn},
        tiled=scene.tiled,
    )
    if advise and not top.report.errors:
        warn_of_slips(layout, scene, top.report)
        warn_of_loose_ends(level, cast.tables, props.tables, mission.objective_tables)
        Routes(level).warn(scene, top.report, mission.objective_tables)
    return level


def _definitions(top: Table, folder: Path) -> Definitions:
    definitions = built_in_definitions(folder)
    if os.path.lexists(folder / SHARED_FILE):
        report = top.report.of_file(SHARED_FILE, 1)
        try:
            text = read_text(resolved(folder, SHARED_FILE, within=folder), report)
        except FileRefused as refusal:
            raise top.report.fatal(1, f'"{SHARED_FILE}" {refusal}.') from None
        definitions.add(Table(report, (), parse_toml(text, report)[0], SECTIONS, "shared definitions"))
    definitions.add(top)
    return definitions


def _scene(top: Table, lines: Lines, definitions: Definitions) -> Scene:
    legend = read_legend(top["legend"], definitions)
    if "map" in top:
        return Drawing(top["map"], lines).scene(legend)
    if not _holds_map(top.data):
        top.need("map", "''', then the rows, then '''")
    top["unit"].tables(("at", *UNIT_KEYS))
    if not top.report.errors:
        top.error("map must stand above the first heading of the file.")
    raise Unreadable


def _holds_map(data: object) -> bool:
    if isinstance(data, dict):
        return "map" in data or any(map(_holds_map, data.values()))
    return isinstance(data, list) and any(map(_holds_map, data))


def _alliances(value: Value, sides: Collection[str]) -> tuple[tuple[str, ...], ...]:
    groups = value.each()
    if groups and all(isinstance(group.raw, str) for group in groups):
        groups = [value]
    return tuple(group.choices(sorted(sides)) for group in groups)
