import pygame
import pytest
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.commands import SetDice
from game.rules.spells import SPELLS
from game.storage import saves, slots
from game.storage.saves import HUMAN, Table
from game.ui import launch, theme
from game.ui.battle.hud import parts
from game.ui.battle.keeper import wait_for_writes
from game.ui.battle.muster import Muster
from game.ui.battle.replay import ReplayScene
from game.ui.battle.screens.ending import Ending
from game.ui.battle.screens.inventory import Inventory
from game.ui.keys import ACTIONS, BATTLE, MAP
from game.ui.scenes.menu import MainMenu
from tests.scene import entry, level, scene
from tests.ui.battlefield import Commander
from tests.ui.harness import LONG_NAMES, Player

FIRST = "awareness = 30"
CHAMPION = f'{{ kind = "Barghan", melee = 30, {FIRST} }}'
DUMMY = '{ kind = "goblin", behaviour = "hold", missile = 0 }'
FRAIL = '{ kind = "goblin", behaviour = "hold", missile = 0, body_points = 1 }'


def first(kind, more=""):
    return f'{{ kind = "{kind}", {FIRST}{more and ", " + more} }}'


def test_a_level_is_won_by_keyboard_alone():
    player = Commander(scene("B..g.\n.....\n....g", B=CHAMPION, g=FRAIL), speed="normal")
    player.keys("e", "return", "space")
    assert player.unit("Goblin 1").health.status != "up"
    player.keys("s", "return", "e", "return")
    assert isinstance(player.scene, Ending)
    assert player.sees("Victory")


def test_one_click_closes_in_and_strikes_with_the_forecast_shown_first():
    player = Commander(scene("B...g", B=first("Barghan", 'gear = ["great axe"]'), g=DUMMY))
    player.hover([4, 0])
    for words in (
        "72.2%",
        "13 in 18",
        "d6 + 5 Melee",
        "d6 + 3 Melee, to match it",
        "d6 + 4 great axe − 1 armor",
        "4–9",
    ):
        assert player.sees(words)
    player.battle.do(SetDice((6, 1, 1)))
    player.order([4, 0])
    assert player.unit("Barghan").tile == (3, 0)
    assert player.unit("Goblin").health.body == 1
    assert player.sees("loses 4")


def test_the_forecast_is_for_the_tile_moved_to():
    player = Commander(scene("H.........g", H=first("Tharian"), g=DUMMY))
    player.hover([10, 0])
    assert player.field.pointing.proposal.way.tile == (3, 0)
    assert player.sees("against DR 5")
    player.press("3")
    assert player.field.pointing.proposal.way is None
    assert player.sees("against DR 10")
    assert player.sees("33.3%")


def test_the_forecast_of_a_shot_at_an_empty_tile_says_so():
    player = Commander(scene("H.........g", H=first("Tharian"), g=DUMMY))
    player.press("3")
    player.hover([5, 0])
    assert player.sees("Nobody is seen there")
    player.hover([10, 0])
    assert not player.sees("Nobody is seen there")


def test_a_dr_that_cannot_be_reached_is_said_to_be_so():
    player = Commander(scene("H" + "." * 24 + "g", H=first("Tharian"), g=DUMMY))
    player.hover([25, 0])
    assert player.sees("DR 15 cannot be reached")


def test_a_friend_in_the_blast_is_flagged_and_takes_a_second_click():
    player = Commander(scene("E...g\n....B", E=first("Endragoel"), g=DUMMY))
    player.click("Fireball")
    player.order([4, 0])
    assert player.sees("Barghan may be hurt")
    assert player.unit("Endragoel").health.magic == 5
    player.order([4, 0])
    assert player.unit("Endragoel").health.magic == 4


def test_no_single_click_walks_a_hero_into_a_current():
    player = Commander(scene("Hr..g", H=first("Tharian"), r='"rapids"', g=DUMMY))
    player.order([2, 0])
    assert player.unit("Tharian").tile == (0, 0)
    assert player.sees("against DR 8")


def test_what_cannot_be_done_says_why():
    player = Commander(scene("S....g", S=first("Sivirda"), g=DUMMY.replace("}", ", body_points = 50 }")))
    player.order([5, 0])
    player.keys("space", "3")
    assert "The heavy crossbow can fire again in round 3." in player.app.toasts
    assert ("reload", "#e9b95c", "") in player.field.show.stage.puppets["Sivirda"].badges


def test_undo_and_rewind():
    player = Commander(scene("B.......g", B=CHAMPION, g=DUMMY))
    player.order([2, 0])
    player.keys("z")
    assert player.unit("Barghan").tile == (0, 0)
    player.order([1, 0])
    player.keys("space", "z")
    assert (player.unit("Barghan").tile, player.battle.state.round) == ((1, 0), 2)
    player.keys("backspace", "return")
    assert (player.unit("Barghan").tile, player.battle.state.round) == ((0, 0), 1)
    player.app.change_settings(rewind_allowed=False)
    player.keys("backspace")
    assert player.scene is player.field


def test_a_turn_with_nothing_left_ends_itself_unless_it_can_be_undone():
    player = Commander(scene("B......#g", B=CHAMPION, g=DUMMY))
    player.order([6, 0])
    assert player.battle.state.round == 1
    player = Commander(scene("Bg", B=CHAMPION, g=DUMMY.replace("}", ", body_points = 50 }")))
    player.order([1, 0])
    assert player.battle.state.round == 2


def test_one_click_marches_the_party_until_a_foe_is_seen():
    drawing = "AB" + "." * 24 + "##\n" + "." * 26 + "##\n" + "#" * 25 + ".##\n" + "#" * 25 + "..g"
    player = Commander(scene(drawing, g='{ kind = "goblin", alert = false }'))
    player.order([22, 0])
    assert min(player.unit(name).tile[0] for name in ("Aleena", "Barghan")) >= 19
    assert player.battle.state.round > 3


def test_gear_is_handed_over_with_its_weight_shown_first():
    player = Commander(scene("BE#g", B=first("Barghan"), g=DUMMY))
    player.keys("i")
    player.click("Give")
    assert player.sees("Endragoel afterwards: ENC 4 of 2, −2 on rolls")
    player.click("Hand")
    assert "cuirboullie" in [item.name for item in player.unit("Endragoel").kit.sheet.gear]


def test_a_chest_is_picked_and_looted():
    chest = '[[object]]\nkind = "chest"\nat = [3, 0]\nlock = 6\ncontains = "bow"\nsilver = 5'
    player = Commander(scene("A...#g", chest, A=first("Aleena"), g=DUMMY))
    player.order([3, 0])
    assert player.unit("Aleena").kit.silver == 5
    player.order([3, 0])
    assert isinstance(player.scene, Inventory)
    player.click("Take")
    assert player.unit("Aleena").kit.sheet.gear[-1].name == "bow"


def test_a_hint_can_be_taken():
    player = Commander(scene("B..g", B=CHAMPION, g=FRAIL))
    player.press("h")
    while not player.field.pointing.hinted:
        player.wait(0.1)
    player.keys("return")
    assert player.sees("Victory")


def test_a_hint_outlasts_the_pointers_way_to_its_button():
    player = Commander(scene("B..g", B=CHAMPION, g=FRAIL))
    player.app.change_settings(keys={"confirm": ["j"]})
    player.click("Hint")
    while not player.field.pointing.hinted:
        player.wait(0.1)
    player.hover([1, 0])
    assert player.sees("J does it.")
    player.order("Do it")
    assert player.sees("Victory")


@pytest.mark.parametrize("instead", [lambda player: player.order([1, 0]), lambda player: player.keys("escape")])
def test_a_hint_is_not_carried_out_by_a_click_elsewhere_or_by_escape(instead):
    player = Commander(scene("B..g", B=CHAMPION, g=FRAIL))
    player.press("h")
    while not player.field.pointing.hinted:
        player.wait(0.1)
    instead(player)
    assert player.scene is player.field and not player.sees("Hint:")


def test_the_forecast_of_a_climb_down_into_water_gives_the_chance_to_stay_afloat():
    hero = first("Aleena", "height = 4")
    player = Commander(
        scene("Ac..g", A=hero, c='{ terrain = "deep water", current = "strong undercurrents" }', g=DUMMY)
    )
    player.hover([1, 0])
    player.wait(0.5)
    player.hover("Stays afloat")
    assert player.sees("the swimming roll succeeds")


def test_the_purse_and_the_minimaps_scale_explain_themselves():
    player = Commander(scene("B" + "." * 18 + "g", B=first("Barghan", "silver = 7"), g=DUMMY))
    player.hover("10 m")
    assert "N" in player.texts and player.sees("The bar is 10 m long.")
    player.press("i")
    player.hover("7 silver")
    assert player.sees("Silver weighs nothing.")


def test_the_rule_book_opens_at_the_forecast_or_else_at_what_is_in_hand():
    player, topics = Commander(scene("B..g", B=CHAMPION, g=DUMMY)), []
    player.app.rule_book = lambda app, topic: topics.append(topic)
    player.press("f1", "e")
    while player.field.pointing.pondering:
        player.wait(0.1)
    player.wait(0.3)
    player.press("f1")
    assert topics == ["movement", "melee"]


def test_zooming_in_by_key_keeps_the_hero_in_sight():
    player = Commander(scene("B" + "." * 18 + "g", B=CHAMPION, g=DUMMY))
    player.press(*["="] * 8)
    camera = player.field.show.camera
    assert camera.clear.contains(camera.rect_of((0, 0)))


def test_the_computer_finishes_the_fight_and_the_replay_shows_it():
    player = Commander(scene("B............g", B=CHAMPION, g=FRAIL))
    player.press("f")
    player.order("Finish it")
    assert player.sees("Victory")
    player.click("Watch the replay")
    replay = player.scene
    player.press("backspace", "return")
    assert (replay.paused, replay.played) == (True, 1)
    player.press("space", "e", "e")
    player.wait(8)
    assert replay.battle.state.winner == "party"
    wait_for_writes()
    assert saves.about(slots.replays()[0]).winner == "party"


def test_continue_resumes_the_autosave_and_falls_back_on_the_one_before():
    player = Commander(scene("B.......g", B=CHAMPION, g=DUMMY))
    player.keys("space", "space")
    wait_for_writes()
    dice = player.battle.state.dice
    player = Player(MainMenu())
    player.click("Continue")
    assert (player.scene.director.battle.state.round, player.scene.director.battle.state.dice) == (3, dice)
    player.wait(0.1)
    wait_for_writes()
    slots.autosave().write_bytes(slots.autosave().read_bytes()[:99])
    player = Player(MainMenu())
    player.click("Continue")
    assert player.scene.director.battle.state.round == 3


def test_a_named_save_is_listed_with_its_level_and_round():
    player = Commander(scene("B.......g", top='name = "Old Mill"', B=CHAMPION, g=DUMMY))
    player.keys("f5", "space", "escape")
    player.click("Save")
    player.press("return")
    player.press("escape")
    player.click("Load")
    assert player.sees("Old Mill, round 2")
    assert player.sees("Quick save")
    assert saves.about(slots.quick_save()).picture.startswith(b"\xff\xd8")
    player.check_layout()
    player.press("escape", "escape", "f9")
    assert player.scene.director.battle.state.round == 1
    assert player.field not in player.app.scenes


def test_the_battle_goes_on_when_it_cannot_be_saved(home):
    home.mkdir(exist_ok=True)
    (home / "saves").write_text("in the way")
    player = Commander(scene("B.......g", B=CHAMPION, g=DUMMY))
    wait_for_writes()
    player.keys("space")
    assert any("The battle goes on" in toast for toast in player.app.toasts)
    assert player.battle.state.round == 2


def test_a_dropped_level_is_played_a_faulty_one_explained_and_a_changed_one_offered(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("map = 'B.g'\n[legend]\nB = 'Barghan'\ng = 'gobln'")
    player = Player(MainMenu())
    player.send(pygame.DROPFILE, file=str(path))
    assert player.sees("mine.toml:4")
    player.press("escape")
    path.write_text("map = 'B#g'\n[legend]\nB = 'Barghan'\ng = 'goblin'")
    player.send(pygame.DROPFILE, file=str(path))
    player.wait(0.3)
    path.write_text("map = 'B..#g'\n[legend]\nB = 'Barghan'\ng = 'goblin'")
    player.wait(1.5)
    player.click("Reload")
    assert player.scene.show.view.grid.width == 5


def test_the_party_is_chosen_and_placed_without_showing_the_foes():
    player = Commander(scene("B#g"))
    launch.play_level(player.app, level("@.@...g"), seed=1)
    player.wait(0.1)
    assert isinstance(player.scene, Muster)
    assert set(player.scene.show.stage.puppets) == {"Aleena", "Endragoel"}
    player.check_layout()
    player.click("Tharian")
    player.click([0, 0])
    player.click("Begin")
    units = player.scene.director.history.record.start.units
    assert [(unit.name, unit.tile) for unit in units if unit.side == "party"] == [
        ("Tharian", (0, 0)),
        ("Endragoel", (2, 0)),
    ]


def test_two_people_at_one_keyboard_each_see_their_own_side():
    player = Commander(scene("B#g", B=CHAMPION), Table({"party": HUMAN, "enemy": HUMAN}))
    assert set(player.field.show.stage.puppets) == {"Barghan"}
    player.keys("space")
    assert player.sees("looks away") and player.sees("six-sided bases")
    player.keys("return")
    assert set(player.field.show.stage.puppets) == {"Goblin"}


def test_the_game_master_moves_wounds_adds_and_rolls_at_the_table():
    player = Commander(scene("B...#g", B=CHAMPION), gm=True)
    assert "Goblin" in player.field.show.stage.puppets
    player.press("m")
    player.check_layout()
    player.click("Wound")
    player.click("Move it anywhere")
    player.order([2, 0])
    player.press("m")
    player.click("Place it")
    player.order([0, 0])
    player.press("m")
    player.click("Faces")
    player.type("4,")
    player.click("2")
    player.order("Use these")
    assert (player.unit("Barghan").health.body, player.unit("Barghan").tile) == (7, (2, 0))
    assert player.unit("Goblin 2").tile == (0, 0)
    assert player.battle.state.dice.waiting == [4, 2]


def test_a_hidden_foe_changes_no_pixel():
    def screen(row):
        player = Commander(scene(f"B...#{row}", B=CHAMPION, g=DUMMY))
        player.hover([6, 0])
        player.keys("t", "space")
        while player.field.pointing.pondering or player.field.frame_rate() > 15:
            player.wait(0.1)
        player.app.toasts.clear()
        player.wait(0.1)
        return pygame.image.tobytes(player.app.surface, "RGB")

    assert screen("g...") == screen("..g.")


def test_eight_foes_walk_and_attack_in_under_five_seconds_of_animation():
    rows = "\n".join("B...g" if row == 0 else "X...g" for row in range(8))
    tough = '{ kind = "Barghan", body_points = 99, awareness = 0, missile = 0 }'
    battle = scene(rows, B=CHAMPION, X=tough, g='{ kind = "goblin", gear = ["spear"], missile = 0, awareness = 15 }')
    player = Commander(battle, Table({"party": HUMAN, "enemy": "easy"}), speed="normal")
    player.press("space")
    frames = 0
    while not player.field.director.waiting:
        player.app.step((), 1 / 60)
        frames += player.field.show.busy
    assert sum(unit.turn.attacked_in == 1 for unit in battle.state.units) >= 7
    assert frames / 60 < 5


@pytest.mark.parametrize("spell", SPELLS)
def test_each_spell_is_cast_from_the_bar_with_an_effect(spell):
    wizard = first("Endragoel", f'spell_casting = 20, spells = ["{spell}"]')
    player = Commander(scene("E...g", E=wizard, g=DUMMY.replace("}", ", body_points = 50 }")), speed="normal")
    player.app.change_settings(reduced_motion=False)
    player.press("3")
    for _ in range(1 + SPELLS[spell].heals):
        player.click([4, 0] if SPELLS[spell].reach else [0, 0])
    most = 0
    for _ in range(40):
        player.app.step((), 1 / 30)
        most = max(most, sum(not effect.tells for _, effect in player.field.show.stage.effects))
    assert player.unit("Endragoel").health.magic == 4
    assert most > 2  # which any casting has


def test_the_battle_screens_are_whole_at_every_size():
    more = '[[objective]]\ngoal = "defeat"\n[[trigger]]\non = "start"\nsay = [["Barghan", "So many of them."]]'
    wizard = first("Endragoel", f'name = "{LONG_NAMES[0]}", spells = {list(SPELLS)}')
    made = level("E..gg\nB.Sgg\nAHLgg", more, E=wizard, g=DUMMY.replace("}", f', name = "{LONG_NAMES[1]}" }}'))
    player = Commander(Battle.start(replace(made, name=LONG_NAMES[1]), seed=2), gm=True)
    player.check_layout()
    player.keys("return")
    while player.field.show.view.active.name != LONG_NAMES[0]:
        player.keys("space")
    player.keys("e")
    player.check_layout()
    fireball = next(n for n, tool in enumerate(player.field.pointing.tools, 1) if tool.label == "Fireball")
    player.keys(str(fireball), "s")
    assert player.sees("Fireball")
    player.check_layout()
    player.keys("escape")
    for key in ("i", "l", "backspace", "escape"):
        player.keys(key)
        assert player.scene is not player.field
        player.check_layout()
        player.keys("escape")
    player.keys("i")
    for screen in (Ending(player.field), ReplayScene(player.field.director.history, Table())):
        player.open(screen)
        player.check_layout()


def test_a_trial_from_the_editor_leaves_the_autosave_alone():
    player = Commander(scene("B.......g", B=CHAMPION, g=DUMMY), Table(trial=True))
    player.keys("space", "escape")
    player.click("Back to the editor")
    assert slots.saves() == slots.replays() == []


def test_forcing_a_lock_says_why_and_asks_first():
    chest = '[[object]]\nkind = "chest"\nat = [1, 0]\nlock = 11\nforce = 4'
    player = Commander(scene("A.#g\n..##", chest, A=first("Aleena"), g=DUMMY))
    player.battle.do(SetDice((1,)))
    player.order([1, 0])
    player.order([1, 0])
    assert "Aleena has already used this turn's action." in player.app.toasts
    player.keys("space")
    player.order([1, 0])
    assert player.sees("has had one try")
    assert player.sees("heard 20 m away")
    assert not player.unit("Aleena").turn.acted


def test_a_click_on_a_foe_out_of_reach_goes_nearer():
    player = Commander(scene("E..........g", E=first("Endragoel"), g=DUMMY))
    player.order([11, 0])
    assert player.unit("Endragoel").tile == (6, 0)
    assert player.sees("Nothing is left to do")


def test_the_end_of_the_turn_stays_in_one_place():
    player = Commander(scene("BE#g", B=CHAMPION, g=DUMMY))
    place = player.find("END TURN")
    player.keys("space")
    assert player.field.show.view.active.name == "Endragoel"
    assert player.find("END TURN") == place


def test_a_tip_stays_while_the_player_acts_and_enter_does_not_click_under_the_mouse():
    said = '[[trigger]]\non = "start"\nsay = [["Barghan", "Hm."], ["Tip", "Walk east."]]'
    player = Commander(scene("B....#g", said, B=CHAMPION, g=DUMMY))
    player.hover([3, 0])
    player.keys("return", "return")
    assert player.unit("Barghan").tile == (0, 0)
    player.order([2, 0])
    assert player.sees("Walk east.")
    player.click("Dismiss")
    assert not player.sees("Walk east.")


def test_a_loaded_battle_has_its_log():
    player = Commander(scene("Bg", B=CHAMPION, g=DUMMY.replace("}", ", body_points = 50 }")))
    player.order([1, 0])
    player.keys("f5", "f9")
    assert player.scene is not player.field
    assert player.sees("great axe")
    assert [word.text for word in player.scene.show.journal.all[0].phrase] == ["Round 1"]


def test_faces_that_do_not_fit_the_computers_roll_are_put_away():
    brute = '{ kind = "ogre", melee = 30, body_points = 60 }'
    battle = scene("Bo", B=f'{{ kind = "Barghan", body_points = 60, {FIRST} }}', o=brute, rules="d20")
    battle.do(SetDice((2, *[20] * 9)))
    player = Commander(battle)
    player.keys("space")
    assert not battle.state.dice.waiting
    assert any("put away" in toast for toast in player.app.toasts)


@pytest.mark.parametrize("round", [10, 88, 888])
def test_a_late_round_fits_the_clock(round):
    player = Commander(scene("B#g", B=CHAMPION, g=DUMMY))
    player.field.show.view.round = round
    player.wait(0.1)
    assert player.sees(f"Round {round}")
    assert not player.layout_faults()


def test_a_battle_that_is_left_outlives_the_next_one_and_a_finished_one_is_not_continued():
    player = Commander(scene("B.......g", top='name = "Left"', B=CHAMPION, g=DUMMY))
    player.keys("space", "escape")
    player.click("Save and leave")
    player = Commander(scene("B..g", B=CHAMPION, g=FRAIL))
    player.keys("space")
    player.order([3, 0])
    player.click("Leave")
    assert [(saves.about(path).level, saves.about(path).round) for path in slots.saves()] == [("Left", 2)]
    assert not Player(MainMenu()).sees("Continue")


def test_friends_who_crowd_a_door_are_named():
    locked = '[[object]]\nkind = "door"\nat = [2, 1]\nlock = 7'
    player = Commander(scene("###\nAB+\n###\n##g", locked, A=first("Aleena"), g=DUMMY))
    player.hover([2, 1])
    assert player.sees("Barghan would have to move")


def test_a_click_on_a_far_foe_while_reloading_says_so_and_stays():
    player = Commander(scene("S........g", S=first("Sivirda"), g=DUMMY.replace("}", ", body_points = 50 }")))
    player.order([9, 0])
    player.keys("space")
    player.order([9, 0])
    assert player.unit("Sivirda").tile == (0, 0)
    assert "The heavy crossbow can fire again in round 3." in player.app.toasts


@pytest.mark.parametrize(("first_row", "reached"), [("B......g", 5), ("B.......", 1)])
def test_a_foe_coming_into_sight_stops_a_move_only_outside_a_fight(first_row, reached):
    player = Commander(scene(f"{first_row}\n#.######\n#.######\n#g######", B=CHAMPION, g=DUMMY))
    player.order([5, 0])
    assert player.unit("Barghan").tile == (reached, 0)


def test_the_magic_that_a_spell_would_cost_is_lit_and_not_yet_gone():
    def shown(cost):
        picture = parts._pips((100, 12), 1, 4, 5, theme.MAGIC, cost)
        return [picture.get_at((10 + 20 * pip, 6)) for pip in range(5)]

    plain, aiming = shown(0), shown(1)
    assert aiming == [*plain[:3], pygame.Color(theme.ACCENT), plain[4]]


def test_the_keys_of_the_screen_in_use_are_listed_first():
    player = Commander(scene("B#g"))
    player.keys("f2")
    assert [text for text in player.texts if text in {action.group for action in ACTIONS.values()}][:2] == [MAP, BATTLE]


def test_healing_the_unhurt_is_said_to_be_wasted_and_takes_a_second_click():
    player = Commander(scene("AB...g", A=first("Alathriel", 'spells = ["healing"], gear = []'), B='"Barghan"', g=DUMMY))
    player.click("Healing")
    player.hover([1, 0])
    assert player.sees("Barghan has no wound to heal") and not player.sees("DAMAGE")
    player.order([1, 0])
    assert player.unit("Alathriel").has_action
    player.order([1, 0])
    assert not player.unit("Alathriel").has_action


@pytest.mark.parametrize(("kind", "title"), [("door", "Open"), ("chest", "Open"), ("lever", "Pull")])
def test_the_forecast_names_what_a_click_does_to_an_object(kind, title):
    player = Commander(scene("B....g", entry("object", kind=kind, at=[1, 0]), B=CHAMPION, g=DUMMY))
    player.hover([1, 0])
    assert player.sees(title)


def test_two_players_are_told_each_units_side_in_words_at_the_end():
    player = Commander(scene("Bg", B=CHAMPION, g=FRAIL), Table({"party": HUMAN, "enemy": HUMAN}))
    player.keys("e", "return")
    assert player.sees("The blue side. Experience") and player.sees("The orange side. Experience")


def test_two_players_who_see_the_same_are_told_whose_turn_it_is_without_a_curtain():
    player = Commander(scene("B..g", B=CHAMPION), Table({"party": HUMAN, "enemy": HUMAN}))
    player.keys("space")
    assert player.scene is player.field and player.sees("The orange side's turn.")
