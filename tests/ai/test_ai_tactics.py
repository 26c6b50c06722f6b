"""What each level of play does with foes in sight."""

import pytest
from msgspec.structs import replace

from game.ai.player import LEVELS, choose
from game.ai.reach import reach
from game.ai.styles import STYLES
from game.ai.threat import danger, replies, threat_map
from game.battle.commands import Cast, Drink, End, Hurt, Move, Shoot, Strike, Wield
from game.battle.forecast import forecast
from game.grid import sight
from tests.ai.playing import dummy, field, someone, trail, turn
from tests.scene import scene, unit, until

ARCHER = {"missile": 6, "strength": 3, "gear": '["bow"]', "body_points": 20}


def test_easy_takes_the_most_expected_damage_and_normal_the_kill():
    foes = dummy((4, 0), "Soft", body_points=30) + dummy((4, 2), "Spent", body_points=1, gear='["leather"]', strength=1)
    chosen = {}
    for level in ("easy", "normal"):
        battle = scene(field(6, 3), someone("Bow", (0, 1), "party", **ARCHER) + foes, turn="Bow")
        chosen[level] = next(command.target for command in turn(battle, level) if isinstance(command, Shoot))
    assert chosen == {"easy": "Soft", "normal": "Spent"}


@pytest.mark.parametrize("level", LEVELS)
def test_an_archer_steps_into_the_better_band(level):
    battle = scene(field(12, 1), someone("Bow", (0, 0), "party", **ARCHER) + dummy((9, 0), body_points=50), turn="Bow")
    move, shot, *_ = turn(battle, level)
    assert battle.grid.metres(move.to, (9, 0)) <= 15
    assert shot == Shoot("Dummy", "bow")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_crossbow_ducks_out_of_sight_to_reload(level):
    drawing = "##########\nS.........\n.#########\n.#########"
    battle = scene(drawing, dummy((9, 1), "Bow", **ARCHER), turn="Sivirda")
    assert isinstance(turn(battle, level)[0], Shoot)
    hidden = unit(battle, "Sivirda").tile, *trail(battle, "Sivirda", 1, level)
    assert not any(sight.sees(battle.grid, tile, (9, 1)) for tile in hidden)
    until(battle, "Sivirda", round=3)
    assert Shoot in map(type, turn(battle, level))


def test_an_archer_shoots_from_cover():
    bow = ARCHER | {"missile": 4}
    units = someone("Bow", (0, 0), "party", **bow) + dummy((6, 0), **bow)
    battle = scene(".......\nu......", units, turn="Bow", u='"undergrowth"')
    assert Shoot in map(type, turn(battle))
    assert unit(battle, "Bow").tile == (0, 1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_fireball_catches_the_crowd_and_spares_friends(level):
    crowd = "".join(dummy(at, f"Dummy {n}") for n, at in enumerate([(5, 0), (5, 1), (6, 1), (5, 2)]))
    battle = scene("........\nE..B....\n........", crowd, turn="Endragoel")
    while not isinstance(command := choose(battle.view("party"), level), Cast):
        assert isinstance(command, Move)
        battle.do(command)
    assert {stake.unit.name for stake in battle.forecast(command).stakes} == {f"Dummy {n}" for n in range(4)}


def test_friends_spread_out_before_a_fireball():
    def end(spells):
        mage = dummy((9, 3), "Mage", spells=spells, spell_casting=9, magical_aptitude=5)
        units = someone("Axe", (0, 3), "party", melee=1) + dummy((6, 3), "Friend", side="party") + mage
        return trail(scene(field(10, 7), units), "Axe", 1)[0]

    def beside_friend(tile):
        return max(abs(tile[0] - 6), abs(tile[1] - 3)) <= 2

    assert beside_friend(end("[]"))
    assert not beside_friend(end('["fireball"]'))


def test_a_healer_wakes_the_fallen():
    battle = scene("L..B" + "." * 26, dummy((29, 0)), turn="Alathriel")
    battle.do(Hurt("Barghan", 8))
    assert Cast("healing", "Barghan") in turn(battle)


def test_a_potion_is_drunk_for_a_wound_and_kept_for_a_scratch():
    for points, drinks in ((1, False), (5, True)):
        hero = someone("Hero", (0, 0), "party", gear='["healing potion"]')
        battle = scene("..#.", hero + dummy((3, 0)), turn="Hero")
        battle.do(Hurt("Hero", points))
        assert (Drink("Hero") in turn(battle)) == drinks


@pytest.mark.parametrize("spell", ["freeze", "magic_armor", "invisibility", "lightning_bolt"])
def test_other_spells_are_cast_when_they_pay(spell):
    mage = someone("Mage", (0, 0), "party", spells=f'["{spell}"]', spell_casting=8, magical_aptitude=3)
    battle = scene(field(6, 1), mage + someone("Ogre", (5, 0), kind="ogre"), turn="Mage")
    assert [command.spell for command in turn(battle) if isinstance(command, Cast)] == [spell]


def test_no_spell_is_wasted_on_the_immune():
    battle = scene("L....", someone("Troll", (4, 0), kind="troll"), turn="Alathriel")
    assert all(command.target != "Troll" for command in turn(battle) if isinstance(command, Cast))


def test_hard_counts_a_reply_from_round_the_corner_and_normal_does_not():
    drawing = "......#...\n..........\n..........\n.........."
    units = someone("Axe", (3, 0), "party", melee=3) + dummy((7, 0), "Bow", **ARCHER)
    view = scene(drawing, units, turn="Axe").view(None)
    axe, ground = view.active, reach(view, view.active, 0).ground
    assert danger(view, axe, view.foes(axe), ground)[0] == 0
    assert replies(view, axe, view.foes(axe), ground, STYLES["hard"]).total[0] > 0


def test_hard_fears_a_foe_more_who_has_yet_to_act():
    feared = []
    for awareness in (20, 0):
        units = someone("Axe", (0, 0), "party", awareness=10, body_points=30)
        view = scene(field(5, 1), units + dummy((4, 0), awareness=awareness, **ARCHER), turn="Axe").view("party")
        ground, style = reach(view, view.active, 0).ground, replace(STYLES["hard"], second=0)
        feared.append(replies(view, view.active, view.foes(view.active), ground, style).total[0])
    assert feared[0] == 0 < feared[1]


def test_the_weapon_for_the_next_round_is_taken_up_in_time():
    battle = scene("B" + "." * 18, dummy((18, 0), body_points=99), rules="d20", turn="Barghan")
    battle.do(Wield("unarmed"))
    assert turn(battle)[-1] == Wield("crossbow")
    until(battle, "Barghan", round=2)
    assert Shoot in map(type, turn(battle))


def test_a_heard_foe_is_struck_at_its_tile():
    ghost = someone("Ghost", (1, 0), spells='["invisibility"]', spell_casting=20, magical_aptitude=1, melee=1)
    battle = scene("B.", ghost, turn="Ghost")
    battle.do(Cast("invisibility", "Ghost"))
    battle.do(End())
    until(battle, "Ghost")
    battle.do(Strike("Barghan"))
    until(battle, "Barghan")
    assert turn(battle)[0] == Strike((1, 0), "great axe")


def test_the_threat_map_is_the_forecast_of_the_best_reply():
    battle = scene("H#.....\n.#.....\n.......", someone("Axe", (6, 0), kind="goblin", gear='["spear"]', missile=0))
    threats = threat_map(battle.view(None), unit(battle, "Tharian"))
    near = scene("Hg", turn="Goblin")
    blow = forecast(near.view(None), near.checked(Strike("Tharian"))).stakes[0].harm
    assert threats[0, 0] == 0
    assert threats[3, 1] == pytest.approx(float(sum(points * chance for points, chance in blow.items())))


def test_the_threat_map_knows_nothing_of_unseen_foes():
    battle = scene("H.#g\n..#.\n..#.\n....")
    assert set(threat_map(battle.view("party"), unit(battle, "Tharian")).values()) == {0}


def test_a_turn_ends_even_if_its_moves_get_nowhere():
    battle = scene("B.......g", turn="Goblin")
    view = battle.view("enemy")
    assert not isinstance(choose(view, "easy"), End)
    view.active.turn.moves = 20
    assert choose(view, "easy") == End()


def test_whoever_has_only_a_blade_gives_no_ground_to_archers():
    archers = "".join(dummy((0, y), f"Bow {y}", **ARCHER) for y in range(3))
    horde = "".join(someone(f"Zombie {x}", (x, 1), "dead", "zombie") for x in (9, 15, 16))
    battle = scene(field(18, 3), archers + horde)
    columns = [9, *(x for x, _ in trail(battle, "Zombie 9", 8))]
    assert columns == sorted(columns, reverse=True)
    assert columns[-1] == 1
