"""A march keeps the party as it stood."""

import random

import pytest

from game.ai.march import March
from game.ai.ranges import apart
from game.battle.commands import Sneak
from tests.scene import scene, until


def rounds(battle, goal):
    """Where everyone stands at the start, after each round and at the end; and why it ended."""
    march, seen = March(goal), {}
    while True:
        seen.setdefault(battle.state.round, [unit.tile for unit in battle.state.units])
        if (command := march.next_command(battle.view("party"))) is None:
            return [*seen.values(), [unit.tile for unit in battle.state.units]], march.stopped
        battle.do(command)


def shape(tiles):
    return [(x - tiles[0][0], y - tiles[0][1]) for x, y in tiles]


def field(*rows, width=50):
    return "\n".join(row.ljust(width, ".") for row in rows)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("sneaking", [False, True])
def test_on_open_ground_the_shape_holds_in_every_round_at_the_pace_of_the_slowest(seed, sneaking):
    battle = scene(field("", "E.A", "L..B", "S.H", *[""] * 12), seed=seed, turn="Aleena")
    if sneaking:
        battle.do(Sneak())
    until(battle, "Barghan")
    places, why = rounds(battle, (40, 12))
    # Those who had had their turn when the march began catch up first.
    slips = [max(map(apart, shape(tiles), shape(places[0]))) for tiles in places[3:]]
    # At a sneak's pace, one's next place may be that of a friend who is still to move, and the sneak may trail.
    assert max(slips) <= 3 * sneaking and slips[-1] == 0
    assert (why, battle.view("party").named("Barghan").tile) == ("The party has arrived.", (40, 12))
    assert len(places) <= (21 if sneaking else 12)


@pytest.mark.parametrize("seed", range(4))
def test_it_closes_up_for_a_passage_and_opens_out_beyond(seed):
    wall = "#" * 20
    battle = scene(field(f"E.A...{wall}", "L..B..+", f"S.H...{wall}"), seed=seed, turn="Barghan")
    places, why = rounds(battle, (45, 1))
    assert (shape(places[-1]), why) == (shape(places[0]), "The party has arrived.")
    assert max(apart(one, other) for tiles in places[2:] for one in tiles for other in tiles) <= 10
    assert len(places) <= 14


def test_whoever_is_far_off_or_shut_in_holds_nobody_up():
    battle = scene(field("B..#S#", ".A.###", "", "." * 20 + "H"), turn="Barghan")
    places, why = rounds(battle, (40, 2))
    barghan, sivirda, aleena, tharian = places[-1]
    assert (barghan, aleena, sivirda, why) == ((40, 2), (41, 3), (4, 0), "The party has arrived.")
    assert apart(tharian, barghan) == 1 and len(places) <= 12


def test_it_says_so_when_the_goal_is_out_of_reach():
    places, why = rounds(scene("AB.....~..", turn="Barghan"), (9, 0))
    assert (places[-1], why) == ([(5, 0), (6, 0)], "The party can get no nearer.")


def test_a_wood_does_not_slow_it_to_a_crawl():
    rng = random.Random(1)
    wood = ["".join(rng.choice('T"......') for _ in range(60)) for _ in range(9)]
    party = ["....", "....", "....", "E.A.", "L..B", "S.H.", "....", "....", "...."]
    battle = scene("\n".join(f"{start}{row}...." for start, row in zip(party, wood, strict=True)), turn="Barghan")
    places, why = rounds(battle, (66, 4))
    assert why == "The party has arrived." and len(places) <= 18  # Barghan alone would take 12
