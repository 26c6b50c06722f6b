"""The built-in creatures, which assets/kinds.toml defines as a level would."""

import tomllib
from pathlib import Path

from game.content.definitions import SECTIONS, Definitions
from game.content.faults import Report
from game.content.table import Table
from game.folders import ASSETS
from game.rules.gear import GEAR

HEROES = ("aleena", "endragoel", "barghan", "sivirda", "tharian", "alathriel")  # keys of KINDS, in printed order


def _built_in() -> Definitions:
    report, definitions = Report(), Definitions(ASSETS, {}, GEAR)
    data = tomllib.loads((ASSETS / "kinds.toml").read_text("utf-8"))
    definitions.add(Table(report, (), data, SECTIONS, "kinds.toml"))
    if report.errors:
        raise ValueError(f"assets/kinds.toml: {report.errors[0].message}")
    return definitions


_BUILT_IN = _built_in()
KINDS = _BUILT_IN.kinds
BUILT_IN_GEAR = _BUILT_IN.gear  # the printed gear, and beasts' teeth and hides


def built_in_definitions(folder: Path) -> Definitions:
    """For a file in `folder` to add its own to."""
    return Definitions(folder, KINDS, BUILT_IN_GEAR)
