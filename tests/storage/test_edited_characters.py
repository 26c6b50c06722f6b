"""Editing a character changes its file no more than it has to."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.characters import read_character
from game.content.editing.characters import edited_text
from game.content.kinds import KINDS
from game.rules.gear import GEAR
from game.rules.systems import RULESETS
from game.storage import characters

TYPED = """\
# Ada, from the Tuesday game
[kind.Ada]   # rolled in 2019
"Body Points" = 7  # tough
Melee = 3
spells = ["Healing"]  # from the temple
encumbrance = 1
gear = [
  "old sword",  # her father's
  "bow",  # borrowed
]

[kind.Ada.d20]
Weapon-Skill = 12  # rusty

[gear."old sword"]  # notched
like = "long sword"

[gear.Staff]  # a house rule
melee = 5
"""
FILES = (
    TYPED,
    "\ufeff" + TYPED.replace("\n", "\r\n"),
    '[kind."Sir Odo"] # a knight\nlike = "Barghan" # more or less\nwalk = 8 # brisk\n',
    'kind.Ada = { melee = 3, d20 = { class = "rogue", dexterity = 12 } } # terse\n',
)
FORMS = [rules.creation(rules) for rules in RULESETS.values()]


def comments(text):
    return sorted(re.findall("#[^\r\n]*", text))


def test_only_the_changed_value_is_touched():
    characters.folder().mkdir(parents=True)
    (path := characters.folder() / "ada.toml").write_text(TYPED, "utf-8")
    ada = characters.kept()[0].character
    assert characters.keep("Ada", replace(ada, scores=ada.scores | {"body_points": 8}), path) == path
    assert path.read_text("utf-8") == TYPED.replace("= 7", "= 8")


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
@given(data=st.data())
def test_any_edit_is_read_back_and_keeps_every_comment(tmp_path_factory, text, data):
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    path.write_bytes(text.encode())
    old_name, before, _ = read_character(path)
    other = data.draw(st.sampled_from([*KINDS.values(), *(form.blank() for form in FORMS)]))
    fields = data.draw(st.sets(st.sampled_from(("kind", "scores", "spells", "traits", "own", "description"))))
    gear = data.draw(st.lists(st.sampled_from([*before.gear, GEAR["staff"], *KINDS["wolf"].gear]), max_size=3))
    after = replace(before, **{field: getattr(other, field) for field in fields})
    if data.draw(st.booleans()):
        after = replace(after, gear=tuple(gear), allowance=min(before.allowance, sum(item.enc for item in gear)))
    name = data.draw(st.sampled_from((old_name, 'Ann "Red" O\'Hara', "Åse.2")))
    path.write_bytes(edited_text(text, before, name, after).encode())
    assert read_character(path) == (name, after, ())
    assert comments(path.read_text("utf-8")) == comments(text)
