"""No command gets dearer with the length of the log, or with parts of the map that it does not touch."""

import cProfile
import gc
import pstats

from tests.scene import entry, game, hero

LINES = (
    "move 2 1",
    "odds shoot Goblin 1",
    "state",
    "look",
    "options",
    "move 1 0",
    "undo",
    "shoot Goblin 1",
)
ARCHER = hero(missile=1, awareness=99, gear=["sling", "chain mail"], strength=1)


def calls(played):
    """Of functions, once all that is cached is known."""
    start = played.battle.snapshot()
    gc.collect()  # or the calls that clear away earlier battles could be counted
    for _ in range(2):
        played.battle.restore(start)
        with cProfile.Profile() as profile:
            played.do(*LINES)
    return pstats.Stats(profile).total_calls


def field(side, more=""):
    """A yard in one corner, and 498 goblins behind its wall."""
    rows = ["h......g#", "........#", "#########", *["g" * 83] * 6]
    return game("\n".join(row.ljust(side, ".") for row in rows + [""] * (side - len(rows))), more, h=ARCHER)


def test_the_log_costs_nothing():
    played = game("h......g\n........\n.......g", h=ARCHER)
    early = calls(played)
    played = game("h......g\n........\n.......g", h=ARCHER)
    played.do(*["end"] * 1500)
    assert calls(played.turn("Hero")) <= 1.02 * early


def test_the_rest_of_the_map_costs_nothing():
    assert calls(field(512)) <= 1.02 * calls(field(100))


def test_a_vast_secret_room_costs_nothing_until_it_is_opened():
    door = entry("object", kind="secret door", at=[8, 1])
    small, large = (
        game("\n".join(["h......g#g", "........#.", "#########."] + ["." * side] * side), door, h=ARCHER)
        for side in (90, 200)
    )
    assert len(large.battle.snapshot().data) < 1.02 * len(small.battle.snapshot().data)
    assert calls(large) <= 1.02 * calls(small)
