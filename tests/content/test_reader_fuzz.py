"""Whatever a file holds, the outcome is a consistent level or a message."""

import re
import shutil

import msgspec
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.level import Level
from game.content.reader import parse_level, read_level
from game.content.regions import Means, Regions, on_foot
from game.folders import LEVELS
from game.ui.board.tiled import TiledPainter
from tests.content.samples import NOWHERE, grid_of, sound, text_of
from tests.content.test_check_and_levels import EXAMPLES

VALUE = r'"[^"\n]*"|\[[^\n]*\]|\{[^\n]*\}|\b(?:\d+|true|false)\b'
VALUES = [
    *("0", "-1", "3", "1e999", "nan", "99999999999999999999", "true", "2020-01-01", "[]", "{}", "[[]]", "[{}]"),
    *('""', '" "', '"-"', '"x"', '"a.png"', '"\\u0000"', "[0, 0]", "[[0, 0], [1, 1]]", "[1, 2, 3, 4]", "{ at = 1 }"),
    *sorted({value for example in EXAMPLES for value in re.findall(VALUE, example)}),
]
MARKS = st.sampled_from([*"\"'[]{}=,.#\\\n\t “@<>/&", "'''", '"""', ""]) | st.text(max_size=3)


@st.composite
def mangled(draw, texts, pattern, values):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        if draw(st.integers(0, 3)):
            start, end = draw(st.sampled_from([found.span() for found in re.finditer(pattern, text)] or [(0, 0)]))
            text = text[:start] + draw(st.sampled_from(values)) + text[end:]
        else:
            start = draw(st.integers(0, len(text)))
            text = text[:start] + draw(MARKS) + text[start + draw(st.integers(0, 9)) :]
    return text


def assert_result_or_message(reading):
    level = reading.level
    assert (level is None) == bool(reading.errors)
    assert all(fault.line >= 1 and fault.message.isprintable() for fault in reading.errors + reading.warnings)
    if level:
        grid, names = grid_of(level), {unit.name for unit in level.units}
        assert len(names) == len(level.units)
        assert not any(grid[at].terrain.blocks for at in (*level.starts, *(unit.at for unit in level.units)))
        assert all({*trigger.who, *trigger.alert, *trigger.reinforce} <= names for trigger in level.triggers)
        assert msgspec.json.decode(msgspec.json.encode(level), type=Level) == level


@given(mangled(EXAMPLES, VALUE, VALUES) | st.text())
def test_any_text(text):
    assert_result_or_message(parse_level(text, NOWHERE))


@pytest.fixture
def example(tmp_path):
    return shutil.copytree(LEVELS / "tiled-example", tmp_path / "example")


@pytest.mark.parametrize("name", ["toll-bridge.tmx", "props.tsx"])
@given(data=st.data())
def test_any_tiled_map(example, name, data):
    values = ["", "0", "-1", "1", "0.5", "9999999", "1e9", "nan", "wall", "door", "wolf", "kind", "height", "props.png"]
    text = data.draw(mangled([(LEVELS / "tiled-example" / name).read_text()], r'(?<==")[^"]*', values))
    (example / name).write_text(text, "utf-8")
    reading = read_level(example / "toll-bridge.tmx")
    assert_result_or_message(reading)
    if reading.level:
        TiledPainter(reading.level).paint(pygame.Surface((64, 64)), 0, 0, 16)


@given(st.lists(st.text(".#~^", min_size=5, max_size=5), min_size=4, max_size=4))
def test_regions_agree_with_the_grids_own_steps(rows):
    level = sound(text_of("/".join([".####", *rows]), '[legend]\n"^" = { height = 4 }'))
    grid, reached = grid_of(level), [(0, 0)]
    for tile in reached:
        drops = [other for other in grid.ledges(tile) if grid[other].height < grid[tile].height]
        ways = [*(other for other, _, _ in grid.steps(tile)), *drops]
        reached += [other for other in ways if other not in reached and not grid[other].terrain.deep]
    regions = Regions(level.layout, on_foot, {})
    assert regions.size(regions.reached((0, 0), Means.WALK)) == len(reached)
