"""From a pack's campaign.toml to a Campaign, or to all that is wrong with it."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.campaign.opposition import opened
from game.campaign.tale import MAX_MEMBERS, MAX_MISSIONS, Campaign, Fees, Mission, Passage, Story
from game.content.definitions import MAX_SILVER, SECTIONS, Definitions
from game.content.faults import Fault, Report, Unreadable, printable
from game.content.figures import FIGURES
from game.content.files import FileRefused, read_text, resolved
from game.content.kinds import HEROES
from game.content.level import MAX_UNITS, Level, Line
from game.content.library import CAMPAIGN_FILE, level_files, user_folder
from game.content.mission import read_line
from game.content.reader import read_definitions, read_level
from game.content.syntax import parse_toml
from game.content.table import Table, Value, shown
from game.folders import LEVELS
from game.names import did_you_mean, keyword
from game.rules.character import Character
from game.rules.gear import GEAR
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS
from game.storage.envelope import MAX_BYTES

MAX_DAYS = 3650
MAX_LEVEL_BYTES = MAX_BYTES // 2  # a save holds every level

_KEYS = ("name", "description", "party", "hirelings", "shop", "spells", "fees", "mission", "ending", "ending_scene")
_MISSION_KEYS = ("level", "story", "scene", "days", "advance", "gifts", "reward", "magic", "fewer")
_USUAL_HIRELINGS = ("guard", "crossbowman")


class CampaignReading(NamedTuple):
    """There is a campaign exactly when there are no errors."""

    campaign: Campaign | None
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()


def campaign_files() -> list[Path]:
    """The shipped packs', then the user's."""
    return [
        Path(parent, CAMPAIGN_FILE)
        for folder in (LEVELS, user_folder())
        for parent, _, files in sorted(os.walk(folder))
        if CAMPAIGN_FILE in files and not any(part[0] == "." for part in Path(parent).relative_to(folder).parts)
    ]


def campaign_file(path: Path) -> Path | None:
    """If the path is a campaign file, or a folder with one."""
    if path.name == CAMPAIGN_FILE:
        return path
    return path / CAMPAIGN_FILE if os.path.lexists(path / CAMPAIGN_FILE) else None


def read_campaign(path: Path, advise: bool = True) -> CampaignReading:
    """Without `advise`, the levels' warnings that take a search of the map are left out."""
    report, campaign = Report(), None
    try:
        top = Table(report, (), parse_toml(read_text(path, report), report)[0], (*_KEYS, *SECTIONS), "campaign")
        campaign = _Reader(path.parent, read_definitions(top, path.parent), advise).campaign(top)
    except Unreadable:
        pass
    _, errors, warnings, _ = report.reading(None)
    return CampaignReading(None if errors else campaign, errors, warnings)


class _Reader:
    def __init__(self, folder: Path, definitions: Definitions, advise: bool) -> None:
        self.folder, self.definitions, self.advise = folder, definitions, advise
        self.bytes_read = 0

    def campaign(self, top: Table) -> Campaign:
        tables = top["mission"].tables(_MISSION_KEYS)
        if not 0 < len(tables) <= MAX_MISSIONS:
            top["mission"].error(
                f"a campaign has 1 to {MAX_MISSIONS} missions, and this has {len(tables)}. "
                'Each is a line [[mission]], with level = "FILE" below it.'
            )
            raise Unreadable
        fees, usual = top["fees"].table(Fees.__struct_fields__), msgspec.structs.asdict(Fees())
        wares = [item for value in top["shop"].each() for item in self.definitions.named_items(value)]
        for item in wares:
            if not item.price:
                top["shop"].error(f"{shown(item.name)} has no price. Give it one under [gear.NAME].")
        return Campaign(
            top["name"].name(printable(self.folder.resolve().name)),
            self._people(top["party"], HEROES),
            self._people(top["hirelings"], _USUAL_HIRELINGS),
            tuple(filter(None, map(self._mission, tables))),
            top["description"].text(),
            tuple(dict.fromkeys(wares if "shop" in top else (item for item in GEAR.values() if item.price))),
            top["spells"].choices(SPELLS) if "spells" in top else tuple(SPELLS),
            Fees(**{key: fees[key].whole(default, 0, MAX_SILVER) for key, default in usual.items()}),
            self._story(top["ending"], top["ending_scene"]),
        )

    def _people(self, value: Value, usual: tuple[str, ...]) -> tuple[Character, ...]:
        members = value.each()
        if value and not 0 < len(members) <= MAX_MEMBERS:
            value.error(f"name 1 to {MAX_MEMBERS} kinds, or remove the line. It has {len(members)}.")
        kinds = filter(None, map(self.definitions.kind, members)) if value else usual
        people = tuple(self.definitions.kinds[kind] for kind in kinds)
        for person in people:
            if person.figure not in FIGURES:
                value.error(f"{person.kind} needs a built-in figure: a party carries no pictures from level to level.")
        return people

    def _mission(self, table: Table) -> Mission | None:
        named = table.need("level", '"first.toml"')
        level = self._level(named)
        if level and not opened(level).starts:
            named.error(f"{shown(named.raw)} has no place for the party. Draw an @ for each hero.")
        story, gifts = self._story(table["story"], table["scene"]), self.definitions.items(table["gifts"])
        advance, reward = (table[key].whole(0, 0, MAX_SILVER) for key in ("advance", "reward"))
        days, magic = table["days"].whole(1, 0, MAX_DAYS), table["magic"].flag(True)
        systems = table["fewer"].table([keyword(key) for key in RULESETS])
        fewer = {key: count for key in RULESETS if (count := systems[keyword(key)].whole(0, 0, MAX_UNITS))}
        return Mission(level, story, days, advance, gifts, reward, magic, fewer) if level else None

    def _level(self, value: Value) -> Level | None:
        path = self._file(value)
        if path is None:
            return None
        level, errors, warnings, _ = read_level(path, self.advise)
        report = value.report.of_file(value.raw, value.address)
        for tell, faults in ((report.error, errors), (report.warn, warnings)):
            for fault in faults:
                tell(fault.line, fault.message)
        self.bytes_read += len(msgspec.json.encode(level))
        if self.bytes_read > MAX_LEVEL_BYTES:
            raise value.report.fatal(value.address, f"The levels are past their limit of {MAX_LEVEL_BYTES >> 20} MB.")
        return level

    def _file(self, value: Value) -> Path | None:
        if not isinstance(value.raw, str) or not (name := value.name()):
            value.text()
            return None
        try:
            paths = [resolved(self.folder, each, within=self.folder) for each in (name, f"{name}.toml")]
        except FileRefused as refusal:
            value.error(f"{shown(name)} {refusal}.")
            return None
        found = next(filter(os.path.lexists, paths), None)
        if found is None:
            cure = did_you_mean(name, (path.name for path in level_files(self.folder)))
            value.error(f"there is no file {shown(name)} in the campaign's folder.{cure}")
        return found

    def _story(self, lines: Value, scene: Value) -> Story:
        return Story(tuple(map(self._passage, filter(None, map(read_line, lines.each())))), self._level(scene))

    def _passage(self, line: Line) -> Passage:
        kind = self.definitions.kinds.get(keyword(line.who))
        if kind is None:
            return Passage(line.text, line.who)
        return Passage(line.text, kind.kind, kind.figure if kind.figure in FIGURES else "")
