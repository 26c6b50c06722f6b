import pytest

from game.ai.lab import Trial
from game.battle.battle import Battle
from game.campaign import saves, steward
from game.campaign.career import Career
from game.content.kinds import KINDS
from game.rules.systems import RULESETS
from game.storage import characters, slots
from game.ui.camp import mission_over
from game.ui.camp.camp import Camp
from game.ui.camp.campaigns import CampaignList
from game.ui.camp.journey import resume
from game.ui.camp.story import StoryPage
from game.ui.camp.tabs import TABS
from game.ui.scenes.menu import MainMenu
from tests.campaign.packs import begin, finish, member, shipped, start, write_pack
from tests.ui.harness import LONG_NAMES, Player


@pytest.fixture
def sorties(monkeypatch):
    """What the camp hands to the battle screen."""
    handed = []
    monkeypatch.setattr("game.ui.launch.play_level", lambda app, level, **how: handed.append((level, how)))
    return handed


def in_camp(career):
    player = Player(MainMenu())
    career.heard = True
    resume(player.app, saves.new_path(career), career)
    player.app.step()
    return player


def on_disk():
    return saves.read(saves.paths()[0])


def test_from_the_menu_to_the_first_battle_by_keyboard(sorties):
    player = Player(MainMenu())
    for label, keys in (
        ("Campaign", ["return"]),
        ("Rules", ["right"]),
        ("Difficulty", ["right"]),
        ("Begin", ["return"]),
    ):
        player.tab_to(label)
        player.press(*keys)
    assert player.sees("Last Dragon Inn")
    while isinstance(player.scene, StoryPage):
        player.press("return")
    player.tab_to("tabs")
    player.press("right", "right")
    for label in ("healing potion", "Set out"):
        player.tab_to(label)
        player.press("return")
    [(level, how)] = sorties
    assert (how["rules"], how["table"].players["enemy"], how["table"].campaign) == (
        "lite-lite",
        "hard",
        str(saves.paths()[0]),
    )
    assert [item.name for item in how["party"][0].sheet.gear][-2:] == ["lantern", "healing potion"]
    assert len(level.starts) == 6 and on_disk().departed.silver == 5


def test_the_camp_by_mouse_saves_each_change_and_undoes_it(tmp_path):
    player = in_camp(begin(tmp_path))
    for target in ("Gear", "leather", "Alathriel", "leather", "Learn", "Strength 2", "Train a month", "Aleena goes"):
        player.click(target)
    alathriel = member(on_disk(), "Alathriel")
    assert (alathriel.sheet["strength"], alathriel.sheet.gear[-1].name, len(on_disk().party)) == (2, "leather", 2)
    player.click("Undo")
    player.click("Undo")
    assert (on_disk().company.day, len(on_disk().party)) == (1, 3)


def test_a_die_cannot_be_undone_and_a_wounded_party_is_asked(tmp_path, sorties):
    career = begin(tmp_path)
    member(career, "Aleena").body, member(career, "Barghan").body = 5, 1
    player = in_camp(career)
    for target in ("Sleep", "Alathriel's Healing", "Undo", "Set out"):
        player.click(target)
    assert (member(on_disk(), "Aleena").body, on_disk().company.day) == (6, 2)
    assert player.sees("Badly hurt: Barghan. In need of sleep: Alathriel.") and not sorties


def test_a_battle_resumed_later_counts_once(tmp_path):
    career = begin(tmp_path)
    battle = finish(start(career))
    saves.write(path := saves.new_path(career), career)
    player = Player(MainMenu())
    for words in ("20 silver in pay", "Set out"):
        mission_over(player.app, path, battle)
        player.app.step()
        assert (on_disk().won, on_disk().company.silver) == (1, 126)
        assert player.sees(words)
    path.unlink()
    player = Player(MainMenu())
    mission_over(player.app, path, battle)
    player.app.step()
    assert player.sees("The campaign cannot be opened")


def test_with_nowhere_to_save_the_campaign_goes_on(tmp_path, home):
    career = begin(tmp_path)
    home.mkdir()
    (home / "campaigns").write_text("a file where the folder should be")
    player = in_camp(career)
    assert "not saved" in player.scene.unsaved()
    mission_over(player.app, player.scene.keeper.path, finish(start(career)))
    assert player.scene.career.won == 1


def test_the_list_shows_faults_takes_guests_and_deletes(home):
    write_pack(home / "levels" / "broken", "[[mission]]\nlevel = 'nowhere'")
    characters.keep(LONG_NAMES[0], KINDS["knight"])
    player = Player(CampaignList())
    player.check_layout()
    player.click("broken")
    assert player.sees("there is no file")
    for target in ("Worth Their Salt", LONG_NAMES[0], "Begin", "Next"):
        player.click(target)
    player.check_layout()
    player.click("Skip")
    player.check_layout()
    assert on_disk().party[0].name == LONG_NAMES[0]
    player.click("Leave")
    player.check_layout()
    player.click("Delete")
    player.click("Delete")
    assert not saves.paths()


@pytest.mark.parametrize("system", RULESETS)
def test_every_tab_fits_the_smallest_screen(system):
    career = Career.begin(shipped(), system, seed=1)
    career.company.silver, career.company.days_left = 1234, 123
    wizard = member(career, "Endragoel")
    wizard.body, wizard.experience.points = 1, {"grants": 1, "experience": 20}
    player = in_camp(career)
    player.resize((1280, 720), 200)
    player.click("Endragoel")
    for tab in TABS:
        player.click(tab)
        assert not player.layout_faults(), tab


@pytest.mark.parametrize(
    ("system", "days", "points", "words"),
    [
        ("amar-lite", 0, {"melee": 2}, "Experience 2  ·  can train with 30 days in hand"),
        ("amar-lite", 30, {}, "Experience 0  ·  can train now"),
        ("d20", 0, {"experience": 20}, "Experience 20  ·  can raise a skill now"),
        ("d20", 0, {}, "Experience 0  ·  nothing to raise yet"),
    ],
)
def test_the_camp_shows_experience_and_when_training_is_possible(system, days, points, words):
    career = Career.begin(shipped(), system, seed=1)
    career.company.days_left, career.company.members[0].experience.points = days, points
    assert in_camp(career).sees(words)


def test_the_whole_campaign_from_the_inn_to_the_ending(sorties):
    """The computer fights every battle, and tries again when it loses. The game is closed after each victory."""
    career = Career.begin(shipped(), "amar-lite", difficulty="easy", seed=1)
    saves.write(path := saves.new_path(career), career)
    for number, mission in enumerate(shipped().missions):
        player = Player(CampaignList())
        player.click("Continue")
        assert player.sees(mission.level.name)
        player.click("Skip")
        steward.keep_camp(player.scene.career)
        for attempt in range(20):
            assert isinstance(player.scene, Camp)
            player.click("Set out")
            if not sorties:  # it asks first if anyone is badly hurt
                player.click("Set out")
            level, how = sorties.pop()
            battle = Battle.start(level, how["rules"], how["options"], attempt, how["party"])
            for command in Trial(level, players={"enemy": "easy"}).commands(battle):
                battle.do(command)
            mission_over(player.app, path, battle)
            player.app.step()
            if isinstance(player.scene, StoryPage):
                break
        assert on_disk().won == number + 1
    while not player.sees("You finish your drinks first."):
        player.click("Next")
    player.click("The end")
    assert isinstance(player.scene, MainMenu) and on_disk().finished


def test_a_mission_that_is_left_can_be_resumed_from_the_camp_and_continue_leads_there(tmp_path):
    player = in_camp(begin(tmp_path))
    player.click("Set out")
    player.press("space")
    player.wait(1)
    while not player.scene.director.waiting:
        player.press("return")
    player.press("space", "escape")
    player.click("Save and leave")
    for path in (slots.autosave(), slots.autosave(previous=True)):
        path.unlink(missing_ok=True)
    player = Player(MainMenu())
    player.click("Continue")
    if player.sees("Skip"):
        player.click("Skip")
    player.check_layout()
    player.click("Resume")
    assert player.scene.director.history.record.commands
