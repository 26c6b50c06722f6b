"""The tutorial's tips in the window."""

from game.battle.events import Said
from game.content.reader import read_level
from game.folders import LEVELS
from game.ui.battle.journal import Journal
from game.ui.keys import Keymap
from tests.scene import scene

LINES = [line for trigger in read_level(LEVELS / "tutorial.toml").level.triggers for line in trigger.say]


def test_the_window_has_its_own_tips_with_the_players_keys():
    journal, view, keymap = Journal(), scene("A").view("party"), Keymap({"end_turn": ["n"], "range_rings": []})
    for line in LINES:
        journal.add(Said(line.who, line.text, ""), view, 0)
    log = "".join(word.text for entry in journal.all for word in entry.with_keys(keymap).phrase)
    assert "End the turn (N)" in log and "Range rings (no key)" in log and "W A S D and press Enter" in log
    assert log.count("Tip: ") == 4 and not {"{", "}"} & {*log} and "Type" not in log
    assert journal.tip.startswith("Bring Endragoel")


def test_other_braces_stay_as_they_are():
    assert Keymap({}).filled_in("{Undo} {nothing} {0} {") == "Z {nothing} {0} {"
