import random
from pathlib import Path

import pytest

from game.ai.player import choose
from game.battle.battle import Battle
from game.battle.history import History, repeat
from game.content.reader import read_level
from game.rules.systems import RULESETS
from game.storage import saves
from tests.monkey import play_at_random
from tests.scene import scene, truth

EVERYTHING = read_level(Path(__file__).with_name("everything.toml")).level


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_random_commands_break_nothing(rules, seed):
    assert play_at_random(random.Random(seed), Battle.start(EVERYTHING, rules, seed=seed), 800) > 50


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULESETS)))
def test_saving_and_loading_after_every_command_changes_nothing(rules, seed, tmp_path):
    battle = Battle.start(EVERYTHING, rules, seed=seed)
    twin = History(Battle.start(EVERYTHING, rules, seed=seed))
    path = tmp_path / "twin.amar"

    def follow(command, report):
        nonlocal twin
        echo = twin.do(command)
        for side in (None, *battle.state.knowledge):
            assert echo.for_side(side) == report.for_side(side)
        path.write_bytes(saves.encoded(twin, saves.Table()))
        twin = saves.read(path).resumed()
        assert truth(twin.battle) == truth(battle)

    assert play_at_random(random.Random(seed), battle, 400, follow) > 50
    replay = twin.at_start()
    for command, checksum in twin.record.commands:
        repeat(replay, command, checksum)
    assert truth(replay) == truth(battle)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULESETS)))
def test_a_fight_among_the_invisible_is_never_refused_and_never_stands_still(rules, seed):
    battle = scene("AB....ga\nHS....ag\nEL....ga", rules=rules, seed=seed, a='"goblin archer"')
    for unit in battle.state.units[seed::3]:
        unit.effects.last_round["invisibility"] = 9
    battle = Battle(battle.level, battle.state)
    for _ in range(600):
        if battle.state.winner or battle.state.round > 8:
            return
        battle.do(choose(battle.view(battle.side_to_act)))
    raise AssertionError("some turn never ended")
