"""What a side notes about foes whose numbers are secret, and what `hard` makes of it."""

from pathlib import Path

import pytest

from game.ai.guesses import informed
from game.ai.lab import Trial
from game.battle import events
from game.battle.commands import Cast, End, Hurt, Strike
from game.battle.state import Clues
from game.content.reader import read_level
from tests.ai.arenas import arena
from tests.ai.playing import someone
from tests.scene import next_turn, rolled, scene, unit

EVERYTHING = Path(__file__).parents[1] / "battle/everything.toml"


def facing(armor="cloth", **keys):
    brute = someone("Brute", (1, 0), strength=9, body_points=20, gear='["great axe"]', **keys)
    return scene("B.", brute + f'd20 = {{ armor = "{armor}" }}', rules="d20", turn="Barghan")


def hit(battle, face):
    """Barghan's axe does the face + 3, and it is not parried."""
    rolled(battle, Strike("Brute"), 2, 20, face)
    next_turn(battle)


def guess(battle, name="Brute"):
    view = informed(battle.view("party"))
    foe = view.named(name)
    return foe, -sum(points for _, points in view.rules.armor(view.fighter(foe)))


def test_each_wound_lowers_the_guess_at_what_is_left():
    battle = facing()
    left = [guess(battle)[0].health.body]
    for _ in range(3):
        hit(battle, 5)
        left.append(guess(battle)[0].health.body)
    assert left == sorted(set(left), reverse=True)
    assert left[-1] > 0


def test_a_blow_that_does_nothing_shows_heavy_armor_and_a_light_one_that_wounds_shows_little():
    armored, bare = facing("plate"), facing()
    hit(armored, 4)
    hit(bare, 1)
    assert armored.view("party").clues == {"Brute": Clues(withstood=7)}
    assert guess(armored)[1] >= 7 > 4 > guess(bare)[1]


def test_the_guess_does_not_depend_on_what_the_log_keeps_secret():
    battles = facing(), facing("studded leather", spells='["fireball"]', spell_casting=5)
    for battle in battles:
        hit(battle, 6)
    battles[1].do(Hurt("Brute", 9))
    first, second = (guess(battle)[0] for battle in battles)
    assert (first.kit.sheet, first.health) == (second.kit.sheet, second.health)


@pytest.mark.parametrize(("drawing", "known"), [("B...", True), ("B#..", False)])
def test_a_spell_is_known_once_it_is_seen_cast(drawing, known):
    witch = someone("Witch", (2, 0), spell_casting=5, strength=3, gear='["long sword"]', spells='["magic_armor"]')
    battle = scene(drawing, witch, rules="d20", turn="Witch")
    battle.do(Cast("magic_armor", "Witch"))
    assert battle.view("party").clues == ({"Witch": Clues(("magic_armor",))} if known else {})
    if known:
        assert guess(battle, "Witch")[0].kit.sheet.spells == ("fireball", "lightning_bolt", "magic_armor")


def test_a_lone_staff_suggests_spells_until_it_is_used_to_strike():
    battle = scene("B.", someone("Sage", (1, 0), strength=3, melee=3, gear='["staff"]'), rules="d20", turn="Sage")
    before = guess(battle, "Sage")[0]
    battle.do(Strike("Barghan"))
    assert before.kit.sheet.spells
    assert before.health.magic > 0 == guess(battle, "Sage")[0].health.magic
    assert not guess(facing())[0].kit.sheet.spells


def test_where_nothing_is_secret_nothing_is_noted_or_guessed():
    battle = scene("Bg", turn="Barghan")
    battle.do(Strike(unit(battle, "Goblin").name))
    battle.do(End())
    view = battle.view("party")
    assert not view.clues
    assert informed(view) is view


@pytest.mark.parametrize("level", [arena(2), read_level(EVERYTHING).level], ids=["arena", "everything"])
def test_every_clue_is_in_the_sides_own_log(level):
    trial = Trial(level, rules="d20", round_limit=8)
    battle, log, clues = trial.start(1), [], 0
    for command in trial.commands(battle):
        log += [event for event in battle.do(command).for_side("party") if isinstance(event, events.Act)]
    for name, found in battle.view("party").clues.items():
        rolls = {roll.total for act in log if name in act.targets for roll in act.rolls if roll.purpose == "damage"}
        assert {*found.wounds, found.withstood} - {0} <= rolls
        assert set(found.spells) == {
            act.spell for act in log if isinstance(act, events.SpellCast) and act.actor == name
        }
        clues += len(found.wounds) + len(found.spells)
    assert clues
