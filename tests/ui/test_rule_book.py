import re
from pathlib import Path

import pytest

from game.content.figures import FIGURES
from game.names import keyword
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS
from game.ui.art import store
from game.ui.launch import play_level
from game.ui.rule_book import manual
from game.ui.rule_book.pages import book
from game.ui.rule_book.scene import RuleBook
from game.ui.rule_book.tables import Table
from game.ui.scenes.characters import CharacterList
from game.ui.scenes.menu import MainMenu
from tests.scene import level
from tests.ui.harness import Player

ROOT = Path(__file__).parents[2]
TOPICS = (
    *("dice", "turn", "movement", "engagement", "sight", "cover", "darkness", "initiative", "melee", "missiles"),
    *("crossbows", "damage", "armor", "encumbrance", "magic", "sneaking", "sleight", "objects", "climbing"),
    *("swimming", "experience", "objectives", "sheet", *SPELLS),
)


def passages(key, topic):
    return book(RULESETS[key])[topic].passages


def first_table(key, topic):
    return next(each.content for each in passages(key, topic) if isinstance(each.content, Table))


@pytest.mark.parametrize("key", RULESETS)
def test_every_system_has_every_topic_that_the_screens_lead_to(key):
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py"))
    pages = book(RULESETS[key])
    assert {*TOPICS, *re.findall(r'topic="(\w+)"', sources)} <= set(pages)
    for page in pages.values():
        assert set(page.heading.see) <= set(pages)
        tables = [each.content for each in page.passages if isinstance(each.content, Table)]
        for name in (page.heading.icon, *(name for table in tables for name in table.pictures)):
            assert name in FIGURES or f"icons/{keyword(name)}" in store.index()
        assert all(len(row) == len(table.head) for table in tables for row in table.rows)
        assert all(each.content.count("**") % 2 == 0 for each in page.passages if isinstance(each.content, str))


def test_tables_and_figures_are_those_of_the_system():
    assert first_table("amar-lite", "climbing").rows[2] == ("Cliff", "DR 6")
    assert first_table("d20", "climbing").rows[3] == ("Castle wall", "Skill −4")
    assert first_table("amar-lite", "missiles").rows[1] == ("Bow, light crossbow", "15 m", "30 m", "60 m")
    assert first_table("d20", "armor").rows[-1] == ("Plate", "7", "−3")
    assert "a die +2" in passages("lite-lite", "lightning_bolt")[0].content
    assert "2d6 +2" in passages("d20", "lightning_bolt")[0].content


def test_what_a_system_borrows_is_not_called_printed():
    assert [each.standing for each in passages("amar-lite", "fireball")] == ["printed", "ruling", "ruling"]
    assert {each.standing for each in passages("d20", "fireball")} == {"own"}


def test_the_manual_is_current():
    text = (ROOT / "docs/rules.md").read_text("utf-8")
    assert text == manual.updated(text), "Run: python -m game.ui.rule_book.manual"


def test_it_opens_from_the_menu_and_its_key_shuts_it():
    player = Player(MainMenu())
    player.click("Rule book")
    assert player.sees("About these rules") and player.sees("PRINTED RULE")
    player.press("f1")
    assert isinstance(player.scene, MainMenu)


def test_it_opens_at_the_rules_in_play_and_can_be_switched():
    player = Player(CharacterList())
    player.click("The d20 prototype")
    player.app.rule_book(player.app, "armor")
    player.app.step()
    assert player.sees("Splinted mail")
    player.click("Amar Lite")
    assert player.sees("Cuirboullie") and not player.sees("Splinted mail")


def test_it_is_read_by_keyboard_and_by_links():
    player = Player(RuleBook("amar-lite", "no such topic"))
    player.press("down")
    assert player.sees("matches the Difficulty Rating")
    player.tab_to("Experience and rest")
    player.press("return")
    assert player.sees("10 successful rolls")


def test_search():
    player = Player(RuleBook("amar-lite"))
    player.click("Search")
    player.type("FOOTSTEPS")
    assert player.scene.topic == "invisibility"
    player.type(" {0} zzz")
    assert player.sees("No page has those words.")


@pytest.mark.parametrize("key", RULESETS)
def test_every_page_fits_the_smallest_screen_from_top_to_bottom(key):
    player = Player(RuleBook(key), percent=200)
    for topic in book(RULESETS[key]):
        for _ in player.each_pane():
            assert (player.scene.topic, player.layout_faults()) == (topic, [])
        player.wait(0.1)
        player.tab_to("contents")
        player.press("down")


def test_a_battle_opens_it_at_its_own_rules():
    player = Player(MainMenu())
    play_level(player.app, level("A..g"), rules="d20", seed=1)
    player.app.step()
    player.press("f1")
    assert (type(player.scene), player.scene.rules) == (RuleBook, "d20")
