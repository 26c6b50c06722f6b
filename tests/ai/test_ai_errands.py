"""Getting about, the behaviours, and the objectives."""

import pytest

from game.ai.player import LEVELS
from game.battle.commands import Cast, Climb, End, Force, Hurt, Move, Pick, Put, Search, Strike, Take, Use
from game.grid import sight
from game.rules.systems import RULESETS
from tests.ai.playing import dummy, field, fight, someone, trail, turn
from tests.scene import rolled, scene, unit, until

CLIFF = '{ terrain = "ground", height = 4, climb = "cliff" }'
RAPIDS = '{ terrain = "water", current = "strong rapids" }'
MAZE = """\
B.#.......#...
..#.#####.#.#.
..+.#...#...#.
###.#.#.#####.
....#.#.......
.####.#######+
......#......."""


def goal(name, **keys):
    return "\n".join(["[[objective]]", f'goal = "{name}"', *(f"{key} = {value}" for key, value in keys.items())]) + "\n"


def thing(kind, at, **keys):
    lines = ["[[object]]", f'kind = "{kind}"', f"at = {list(at)}", *(f"{key} = {value}" for key, value in keys.items())]
    return "\n".join(lines) + "\n"


def won(battle, rounds=60, level="normal"):
    kinds = fight(battle, rounds, level)
    assert battle.state.winner == "party"
    return kinds


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", RULESETS)
def test_a_hidden_foe_is_found_through_doors(level, rules):
    won(scene(MAZE, dummy((7, 6)), rules=rules), level=level)


def test_two_sides_meet_on_a_map_wider_than_sight():
    battle = scene(
        field(150, 20), someone("Axe", (0, 0), "party", "Barghan") + someone("Gob", (149, 19), kind="goblin")
    )
    fight(battle, 40)
    assert battle.state.winner


def test_a_foe_is_sought_where_it_was_last_seen():
    drawing = "." * 10 + "B" + "." * 10 + "\n.###################.\n.###################."
    for x in (0, 20):
        battle = scene(drawing, dummy((x, 0)))
        battle.do(Put("Dummy", (x, 2)))
        assert abs(trail(battle, "Barghan", 1)[0][0] - x) < 10


@pytest.mark.parametrize("level", LEVELS)
def test_a_cliff_is_climbed_to_get_at_a_foe(level):
    hero = someone("Hero", (0, 0), "party", melee=5, climbing=4)
    assert Climb in won(scene("...^^^", hero + dummy((5, 0)), **{"^": CLIFF}), level=level)


def test_another_ledge_is_taken_when_a_foe_holds_the_nearest():
    hero = someone("Hero", (1, 0), "party", melee=5, climbing=6)
    assert Climb in won(scene("..^\n..^\n..^", hero + dummy((2, 0)), **{"^": CLIFF}))


def test_a_deadly_drop_is_not_taken():
    hero = someone("Hero", (0, 0), "party", melee=5)
    battle = scene("^^..", hero + dummy((3, 0)), **{"^": CLIFF.replace("4", "30")})
    assert max(x for x, _ in trail(battle, "Hero", 12)) <= 1


def test_calm_water_is_swum_and_rapids_are_walked_round():
    drawing = "..~..\n" * 12 + "....."
    for water, swims in (('"water"', True), (RAPIDS, False)):
        battle = scene(drawing, someone("Hero", (0, 0), "party", melee=5, swimming=3) + dummy((4, 0)), **{"~": water})
        assert (max(y for _, y in trail(battle, "Hero", 5)) < 6) == swims
        won(battle)


def test_water_breathing_opens_the_rapids():
    battle = scene("E.~~...", goal("reach", area=[[6, 0], [6, 0]]), **{"~": RAPIDS})
    assert "water_breathing" in won(battle)


def test_an_archer_finds_a_place_to_shoot_across_a_chasm():
    battle = scene("H.........  .\n..........  .", dummy((12, 0)))
    won(battle, 15)


@pytest.mark.parametrize("level", LEVELS)
def test_turns_end_when_no_foe_can_be_reached(level):
    battle = scene("... ...\n... ...", someone("Axe", (0, 0), "party", melee=3) + someone("Ogre", (6, 1), kind="ogre"))
    assert Strike not in fight(battle, 20, level)
    assert battle.state.round == 21


def test_the_unalert_keep_to_their_post_or_their_round():
    walker = someone("Walker", (2, 1), alert="false", patrol=[[2, 1], [8, 1]])
    units = walker + someone("Sleeper", (5, 0), alert="false")
    assert [x for x, _ in trail(scene("B#.......\n.#.......", units), "Walker", 7)] == [2, 5, 8, 5, 2, 5, 8]
    assert set(trail(scene("B#.......\n.#.......", units), "Sleeper", 3)) == {(5, 0)}


def test_a_guard_fights_near_its_post_and_returns():
    guard = someone("Guard", (0, 0), behaviour='"guard"', melee=1)
    battle = scene(field(30, 1), guard + dummy((20, 0), "Hero", side="party", body_points=99))
    assert set(trail(battle, "Guard", 3)) == {(0, 0)}
    battle.do(Put("Hero", (6, 0)))
    assert trail(battle, "Guard", 3)[-1] == (5, 0)
    battle.do(Put("Hero", (20, 0)))
    assert trail(battle, "Guard", 3)[-1] == (0, 0)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_guard_who_cannot_answer_an_archer_keeps_under_cover(level):
    drawing = "\n".join(["." * 20, "..#" + "." * 17, "..#" + "." * 17, "..#" + "." * 17])
    guard = someone("Guard", (1, 0), behaviour='"guard"', gear='["long sword"]')
    battle = scene(drawing, guard + dummy((16, 0), "Archer", side="party", kind="Tharian"))
    exposed = [sight.sees(battle.grid, (16, 0), tile) for tile in trail(battle, "Guard", 24, level)]
    assert sum(exposed) <= 4


@pytest.mark.parametrize("level", LEVELS)
def test_a_guard_does_not_pace_about_once_a_foe_has_gone_out_of_sight(level):
    drawing = "\n".join(["." * 12 + "#..", "..#" + "." * 9 + "#..", "..#" + "." * 9 + "#.."])
    battle = scene(drawing, someone("Guard", (1, 0), behaviour='"guard"') + dummy((11, 0), "Hero", side="party"))
    battle.do(Put("Hero", (14, 0)))
    assert len(set(trail(battle, "Guard", 20, level))) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_search_goes_on_with_a_foe_in_sight_who_cannot_be_reached(level):
    drawing = "\n".join(["." * 24] * 3 + ["." * 10 + "   " + "." * 11, "." * 10 + " . " + "." * 11] + [" " * 24])
    seeker = someone("Axe", (0, 0), "party", melee=3, gear='["long sword"]')
    battle = scene(drawing, seeker + dummy((11, 4)) + goal("defeat"))
    assert len(set(trail(battle, "Axe", 30, level)[-12:])) >= 10


@pytest.mark.parametrize("level", LEVELS)
def test_hold_shoots_and_never_moves(level):
    battle = scene("B....", someone("Bow", (4, 0), kind="goblin archer", behaviour='"hold"', missile=9))
    assert set(trail(battle, "Bow", 8, level)) == {(4, 0)}
    assert unit(battle, "Bow").deeds.successes


@pytest.mark.parametrize("level", LEVELS)
def test_flee_runs_away(level):
    battle = scene("A" + "." * 24, someone("Coward", (3, 0), kind="goblin", behaviour='"flee"'))
    assert trail(battle, "Coward", 3, level)[-1][0] >= 12


def test_follow_keeps_near_its_leader():
    units = someone("Dog", (2, 0), follow='"Boss"') + dummy((20, 0), "Boss")
    assert trail(scene("B#" + "." * 20, units), "Dog", 5)[-1][0] >= 18


def test_a_bystander_leaves_a_fight_and_attacks_nobody():
    battle = scene("Bg" + "." * 20, someone("Cook", (2, 0), "neutral", melee=5))
    tiles = trail(battle, "Cook", 8)
    assert min(x for x, _ in tiles) >= 8
    assert len(set(tiles[3:])) == 1
    assert not unit(battle, "Cook").deeds.expected


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("side", ["party", "neutral"])
def test_a_captive_is_found_freed_and_walks_home(level, side):
    more = someone("Leena", (7, 6), side, bound="true") + goal("rescue", who='"Leena"', area=[[0, 0], [1, 1]])
    assert Use in won(scene(MAZE, more), level=level)


def test_a_bound_captive_is_left_alone():
    more = someone("Leena", (3, 0), "party", bound="true") + someone("Ogre", (4, 0), kind="ogre")
    battle = scene("B#...", more)
    fight(battle, 5)
    assert not unit(battle, "Leena").deeds.taken


REACH = goal("reach", area=[[6, 0], [6, 0]])


@pytest.mark.parametrize(
    ("hero", "things", "uses"),
    [
        ("A", thing("door", (4, 0), lock=6), Pick),
        ("B", thing("door", (4, 0), force=9), Force),
        ("B", thing("door", (4, 0), key='"key"') + thing("chest", (0, 3), contains='["key"]'), Use),
        ("B", thing("door", (4, 0), key='"key"') + thing("item", (0, 3), contains='["key"]'), Take),
        ("B", thing("door", (4, 0), name='"gate"', barred="true") + thing("lever", (0, 3), opens='"gate"'), Use),
    ],
)
def test_a_locked_door_is_got_through(hero, things, uses):
    assert uses in won(scene(f"{hero}...+..\n###.###\n###.###\n....###", things + REACH), 25)


def test_a_key_is_taken_from_the_fallen():
    more = thing("door", (4, 0), key='"key"') + dummy((2, 0), gear='["key"]') + REACH
    assert Take in won(scene("B...+..", more), 25)


def test_a_secret_door_is_searched_for():
    assert Search in won(scene("B...#..\n....###", thing("secret door", (4, 0), find=7) + REACH, seed=3), 100)


def test_a_trap_is_crossed_only_if_there_is_no_other_way():
    for drawing, hurt in (("H......\n.......", False), ("H......", True)):
        trap = thing("trap", (2, 0), trap="{ spot = 1, damage = 0, through_armor = true }")
        hero = 'kind = "Tharian", body_points = 20'
        battle = scene(drawing, trap + REACH, turn="Tharian", H=f"{{ {hero} }}")
        battle.do(Search())
        won(battle, 10)
        assert bool(unit(battle, "Tharian").deeds.taken) == hurt


@pytest.mark.parametrize("level", LEVELS)
def test_an_item_is_fetched_and_everyone_escapes(level):
    more = thing("chest", (7, 6), contains='["amulet"]', lock=6) + goal("fetch", item='"amulet"')
    won(scene(MAZE.replace("B.", "BA"), more + goal("escape", area=[[0, 0], [1, 2]])), level=level)


def test_a_fallen_captive_is_healed():
    more = someone("Leena", (4, 0), "party") + goal("rescue", who='"Leena"', area=[[0, 0], [0, 0]])
    battle = scene(".L...", more, L='{ kind = "Alathriel", spell_casting = 9 }')
    battle.do(Hurt("Leena", 6))
    assert "healing" in won(battle)


def test_a_hidden_party_slips_past_a_sentry():
    hero = someone("Thief", (0, 0), "party", "Aleena", hidden="true", sneaking=20)
    more = hero + dummy((6, 2), alert="false", awareness=1) + goal("reach", area=[[12, 0], [12, 0]]) + goal("unnoticed")
    battle = scene(field(13, 3), more)
    won(battle)
    assert not unit(battle, "Dummy").deeds.taken


def test_a_party_that_holds_out_stays_where_it_is():
    battle = scene("B" + "." * 30, dummy((30, 0)) + goal("hold", rounds=6))
    assert set(trail(battle, "Barghan", 10)) == {(0, 0)}
    assert battle.state.winner == "party"


def test_water_breathing_saves_a_friend_who_is_drowning():
    battle = scene("E..H~~", turn="Tharian", **{"~": RAPIDS})
    rolled(battle, Move((4, 0)), 1)
    battle.do(End())
    until(battle, "Endragoel")
    assert Cast("water_breathing", "Tharian") in turn(battle) + turn(battle)
