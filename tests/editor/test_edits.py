import random
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.editing import pieces, shapes
from game.content.editing.draft import LEVEL, Faulty, Refused, Subject
from game.content.editing.fields import CAUSES, GOALS, unknown_keys
from game.content.editing.history import History
from game.content.editing.painting import Coat, paint, resize
from game.content.editing.starter import new_level
from game.content.reader import parse_level
from game.grid.terrain import TERRAINS, VOID
from tests.editor.samples import COMMENTED, RAGGED, TEXTS, draft_of, notes, random_edit

TREE, MUD = Coat(TERRAINS["tree"]), Coat(TERRAINS["mud"])


def unit(draft, name):
    return Subject("unit", [each.name for each in draft.level.units].index(name))


def tiles(draft):
    return [(x, y) for y in range(draft.size[1]) for x in range(draft.size[0])]


def test_a_new_level_is_sound():
    reading = parse_level(new_level('Ulf\'s "keep" {1}'))
    assert (reading.errors, reading.warnings, reading.level.name) == ((), (), 'Ulf\'s "keep" {1}')


def test_painting_changes_one_character():
    assert paint(draft_of(), [(3, 2, 3)], TREE).source.text == COMMENTED.replace("#..........#", "#.T........#")


def test_terrain_keeps_the_height_and_height_keeps_the_terrain():
    draft = paint(paint(draft_of(), [(1, 9, 10)], MUD), [(1, 5, 6)], Coat(height=2, climb="rope"))
    assert (draft.grid[9, 1].terrain.name, draft.grid[9, 1].height) == ("mud", 10)
    assert (draft.grid[5, 1].terrain.name, draft.grid[5, 1].height, draft.grid[5, 1].climb) == ("water", 2, "rope")


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("terrain", ["void", "wall", "undergrowth", "water"])
def test_painting_everything_leaves_the_size_and_the_pieces(name, terrain):
    before = draft_of(TEXTS[name])
    after = paint(before, shapes.rectangle((0, 0, 600, 600)), Coat(TERRAINS[terrain]))
    assert (after.size, after.level.units, after.level.starts) == (before.size, before.level.units, before.level.starts)
    spared = [tile for tile in tiles(after) if after.grid[tile].terrain.name != terrain]
    assert spared == [tile for tile in tiles(after) if after.pieces_at(tile) and TERRAINS[terrain].blocks]


@given(st.tuples(*[st.integers(-9, 9)] * 4))
def test_a_line_has_no_diagonal_gap(ends):
    line = shapes.line(ends[:2], ends[2:])
    assert (line[0], line[-1], len(line)) == (ends[:2], ends[2:], abs(ends[0] - ends[2]) + abs(ends[1] - ends[3]) + 1)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(line))


def test_a_fill_stops_at_what_is_different():
    layout = draft_of("map = '''\n..#.\n.#..\n..#.\n'''").level.layout
    assert sorted(shapes.flood(layout, (0, 0))) == [(0, 0, 2), (1, 0, 1), (2, 0, 2)]
    assert sorted(shapes.flood(layout, (3, 2))) == [(0, 3, 4), (1, 2, 4), (2, 3, 4)]


def test_resizing_moves_all_that_has_coordinates():
    before = draft_of()
    grown = resize(before, 2, 1, 3, 4)
    level = grown.level
    assert grown.size == (17, 11)
    assert [each.at for each in level.units] == [(x + 2, y + 1) for x, y in (each.at for each in before.level.units)]
    assert level.units[-2].patrol == ((10, 4), (8, 4))
    assert (level.things[0].at, level.objectives[0].area) == ((11, 5), (3, 2, 4, 3))
    assert (level.triggers[0].area, level.triggers[0].change[0].area) == ((7, 3, 8, 3), (7, 3, 7, 3))
    assert resize(grown, -2, -1, -3, -4).level == before.level


def test_resizing_cuts_nobody_off_and_keeps_void_edges():
    with pytest.raises(Refused, match=r"Aleena at \[1, 1\] would be cut off"):
        resize(draft_of(COMMENTED.replace("@", ".")), -2, 0, 0, 0)
    with pytest.raises(Refused, match="512"):
        resize(draft_of(), 501, 0, 0, 0)
    cut = resize(draft_of(RAGGED.replace("k..#", "...#")), 0, 0, 0, -3)
    assert (cut.size, cut.level.starts, cut.grid[0, 0]) == ((7, 2), ((3, 1),), VOID)


def test_one_of_the_units_that_share_a_letter_is_changed_alone():
    draft = draft_of()
    changed = pieces.change(draft, unit(draft, "Goblin 2"), ("melee",), 9)
    assert [each.character.score("melee") == 9 for each in changed.level.units] == [0, 0, 0, 1, 0, 0]
    alone = pieces.change(draft, unit(draft, "Aleena"), ("melee",), 9)
    assert alone.source.text == COMMENTED.replace('"Aleena"', '{ kind = "Aleena", melee = 9 }')


def test_moving_a_unit_on_the_map_leaves_the_ground_as_it_was():
    before = draft_of()
    after = pieces.move(before, unit(before, "Barghan"), (9, 1))
    assert after.level.units[unit(after, "Barghan").number].at == (9, 1)
    assert [after.grid[tile] for tile in tiles(after)] == [before.grid[tile] for tile in tiles(before)]


@pytest.mark.parametrize(("tile", "cause"), [((0, 0), "wall"), ((4, 4), "door"), ((8, 3), "taken"), ((40, 0), "off")])
def test_a_unit_is_not_put_where_it_cannot_stand(tile, cause):
    with pytest.raises(Refused, match=cause):
        pieces.place(draft_of(), "unit", "goblin", tile)


def test_references_follow_a_new_name_and_a_new_number():
    draft = draft_of()
    level = pieces.change(draft, unit(draft, "Grik"), ("name",), "Snag").level
    assert (level.units[-1].follow, level.triggers[0].alert, level.triggers[0].say[0].who) == (
        "Snag",
        ("Snag",),
        "Snag",
    )
    draft = pieces.change(draft, Subject("trigger"), ("alert",), "Goblin 2")
    assert pieces.delete(draft, unit(draft, "Goblin 1")).level.triggers[0].alert == ("Goblin",)
    assert pieces.move(draft, unit(draft, "Goblin 2"), (3, 1)).level.triggers[0].alert == ("Goblin 1",)


@pytest.mark.parametrize(("sort", "key", "kinds"), [("objective", "goal", GOALS), ("trigger", "on", CAUSES)])
def test_each_goal_and_cause_comes_with_the_keys_that_it_needs(sort, key, kinds):
    draft = pieces.change(draft_of(), Subject("trigger"), ("name",), "halt")
    draft = pieces.change(draft, Subject("objective"), ("name",), "loot")
    for kind in kinds:
        assert pieces.add(draft, sort, kind).errors == ()
        draft = pieces.change(draft, Subject(sort), (key,), kind)
        assert draft.errors == ()


def test_a_level_with_faults_opens_and_can_be_mended():
    draft = draft_of(COMMENTED.replace("[ 8,3 ]", "[0, 0]").replace("gear =", "gaer ="))
    grik = unit(draft, "Grik")
    assert [draft.subject_of(fault) for fault in draft.errors] == [grik, grik]
    assert (unknown_keys(draft, grik), unknown_keys(draft, LEVEL)) == (["gaer"], [])
    assert pieces.change(pieces.move(draft, grik, (3, 3)), grik, ("gaer",), None).errors == ()
    with pytest.raises(Faulty, match="curly"):
        draft_of(COMMENTED.replace("'The Ford'", "“The Ford”"))


def test_a_copy_has_the_sheet_of_the_original():
    draft = draft_of()
    first, *_, copy = [
        u for u in pieces.duplicate(draft, unit(draft, "Barghan"), (3, 3)).level.units if "Bar" in u.name
    ]
    assert replace(copy, name=first.name, at=first.at, listed=False) == first


@given(st.sampled_from(list(TEXTS)), st.integers(0, 2**32))
def test_random_edits_keep_comments_and_line_ends_and_can_all_be_undone(name, seed):
    rng, history = random.Random(seed), History(draft_of(TEXTS[name]))
    texts = [TEXTS[name]]
    for _ in range(10):
        try:
            history.adopt(random_edit(rng, history.draft))
        except Refused as refusal:
            assert not isinstance(refusal, Faulty)
        text = history.draft.source.text
        assert notes(text) == notes(texts[0])
        assert text.startswith("\ufeff") == texts[0].startswith("\ufeff")
        assert set(re.findall(r"\r\n|\r|\n", text)) == set(re.findall(r"\r\n|\r|\n", texts[0]))
        texts += [text] * (text != texts[-1])
    for travel, expected in ((history.undo, texts[-2::-1]), (history.redo, texts[1:])):
        for text in expected:
            travel()
            assert history.draft.source.text == text


def test_the_letters_of_a_name_are_undone_together():
    history = History(draft_of())
    for name in ("A", "Ab", "Abc"):
        history.adopt(pieces.change(history.draft, LEVEL, ("name",), name), "name")
    history.undo()
    assert history.draft.source.text == COMMENTED
