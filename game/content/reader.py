"""From a level's file to a Level, or to all that is wrong with it."""

import os.path
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.content.advice import warn_of_loose_ends, warn_of_slips
from game.content.definitions import SECTIONS, Definitions
from game.content.drawing import Drawing
from game.content.faults import Reading, Report, Unreadable, printable
from game.content.files import FileRefused, read_text, resolved
from game.content.ground import Scene
from game.content.kinds import built_in_definitions
from game.content.legend import read_legend
from game.content.level import ENEMY, NEUTRAL, PARTY, Level
from game.content.lines import Lines
from game.content.mission import Mission
from game.content.routes import Routes
from game.content.syntax import parse_toml
from game.content.table import SETTINGS, TOP_KEYS, Table, Value, shown
from game.content.things import Props
from game.content.units import UNIT_KEYS, Cast
from game.grid.grid import Layout
from game.grid.terrain import THEMES
from game.names import did_you_mean, keyword
from game.rules.systems import RULESETS

if TYPE_CHECKING:
    from game.content.tiled.inference import Inference

SHARED_FILE = "shared.toml"
TILED_SUFFIXES = (".tmx", ".tmj", ".json")
LEVEL_KEYS = (*TOP_KEYS, "legend", "unit", "object", "objective", "trigger", *SECTIONS)
_RULES = {keyword(key): key for key in RULESETS}
_OPTIONS = [option for rules in RULESETS.values() for option in rules.options]


def read_level(path: Path, advise: bool = True) -> Reading:
    """A level's file, or a Tiled map. Without `advise`, the warnings that take a search of the map are left out."""
    report, path = Report(), Path(path)
    try:
        if path.suffix.lower() in TILED_SUFFIXES:
            return report.reading(_tiled_level(path, report, advise))
        return parse_level(read_text(path, report), path, advise)
    except Unreadable:
        return report.reading(None)


def parse_level(text: str, path: Path = Path("level.toml"), advise: bool = True) -> Reading:
    """`path` need not exist. It gives the level's folder, and its name if the text has none."""
    report = Report()
    try:
        data, lines = parse_toml(text, report)
        top = Table(report, (), data, LEVEL_KEYS, "level")
        definitions = read_definitions(top, Path(path).parent)
        settings = read_settings(top, Path(path))
        return report.reading(assemble(settings, top, read_scene(top, lines, definitions), definitions, advise))
    except Unreadable:
        return report.reading(None)


def _tiled_level(path: Path, report: Report, advise: bool) -> Level:
    top = Table(report, (), {}, LEVEL_KEYS, "level")
    definitions = read_definitions(top, path.parent)
    inference = _inference(path, None, top["legend"], definitions, report)
    return assemble(read_settings(inference.properties(SETTINGS), path), top, inference.scene(), definitions, advise)


def _inference(path: Path, within: Path | None, legend: Value, definitions: Definitions, report: Report) -> "Inference":
    # Most levels are not made in Tiled, and need not wait for its parsers to be imported.
    from game.content.tiled.inference import Inference

    return Inference(path, within, legend, definitions, report)


def read_settings(table: Table, path: Path) -> Level:
    """The level, with nothing on its map yet."""
    return Level(
        table["name"].name(printable(path.stem)),
        Layout((), {}),
        description=table["description"].text(),
        rules=_RULES[table["rules"].choice(_RULES, "amar_lite")],
        options=table["options"].choices(_OPTIONS),
        theme=table["theme"].choice(THEMES, "forest"),
        dark=table["dark"].flag(),
        hidden_start=table["hidden_start"].flag(),
        own_tiles=table["own_tiles"].flag(True),
    )


def assemble(settings: Level, top: Table, scene: Scene, definitions: Definitions, advise: bool) -> Level:
    props = Props(top["object"], scene, definitions)
    cast = Cast(top["unit"], scene, definitions)
    mission = Mission(top, scene.ground, definitions, cast, props)
    layout = scene.ground.layout()
    cells = [*layout.cells.values(), *(change.cell for trigger in mission.triggers for change in trigger.change)]
    drawn = {cell.terrain.picture for cell in cells} | {unit.character.figure for unit in cast.units}
    level = replace(
        settings,
        layout=layout,
        units=cast.units,
        starts=tuple(scene.starts),
        alliances=_alliances(top["alliances"], {PARTY, ENEMY, NEUTRAL, *(unit.side for unit in cast.units)}),
        things=props.things,
        objectives=mission.objectives,
        triggers=mission.triggers,
        pictures={file: data for file, data in definitions.pictures.items() if file in drawn},
        tiled=scene.tiled,
        tiled_objects=scene.tiled_objects,
        tiled_tiles=scene.tiled_tiles,
    )
    if advise and not top.report.errors:
        warn_of_slips(layout, scene, top.report)
        warn_of_loose_ends(level, cast.tables, props.tables, mission.objective_tables)
        Routes(level).warn(scene, top.report, mission.objective_tables)
    return level


def read_definitions(top: Table, folder: Path) -> Definitions:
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


def read_scene(top: Table, lines: Lines, definitions: Definitions) -> Scene:
    if "tiled" in top:
        return _tiled_scene(top, definitions)
    legend = read_legend(top["legend"], definitions)
    if "map" in top:
        return Drawing(top["map"], lines).scene(legend)
    if not _holds_map(top.data):
        top.need("map", "''', then the rows, then '''")
    top["unit"].tables(("at", *UNIT_KEYS))
    if not top.report.errors:
        top.error("map must stand above the first heading of the file.")
    raise Unreadable


def _tiled_scene(top: Table, definitions: Definitions) -> Scene:
    value, folder = top["tiled"], definitions.folder
    if "map" in top:
        value.error("a level has either map or tiled, and this has both. Remove one.")
    name = value.text(longest=255)
    try:
        path = resolved(folder, name, within=folder)
    except FileRefused as refusal:
        raise top.report.fatal(value.address, f'tiled: "{name}" {refusal}.') from None
    if not os.path.lexists(path) or path.suffix.lower() not in TILED_SUFFIXES:
        maps = [file.name for file in folder.glob("*") if file.suffix.lower() in TILED_SUFFIXES]
        cure = did_you_mean(name, maps) or " Name a .tmx, .tmj or .json file in the level's folder."
        raise top.report.fatal(value.address, f"tiled: there is no Tiled map {shown(value.raw)}.{cure}")
    return _inference(path, folder, top["legend"], definitions, top.report.of_file(name, value.address)).scene()


def _holds_map(data: object) -> bool:
    if isinstance(data, dict):
        return "map" in data or any(map(_holds_map, data.values()))
    return isinstance(data, list) and any(map(_holds_map, data))


def _alliances(value: Value, sides: Collection[str]) -> tuple[tuple[str, ...], ...]:
    groups = value.each()
    if groups and all(isinstance(group.raw, str) for group in groups):
        groups = [value]
    return tuple(group.choices(sorted(sides)) for group in groups)
