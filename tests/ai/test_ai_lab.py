"""The balance lab and amar simulate."""

import json

import pygame
import pytest

from game.ai import lab
from game.battle.history import repeat
from game.cli.main import main
from game.storage import saves
from game.ui.board.plot import SIZE
from tests.ai.arenas import arena
from tests.ai.playing import dummy, simulate, someone
from tests.scene import level

DUEL = "map = '''\nA....g\n.....g\n'''\n[legend]\nA = 'Aleena'\ng = 'goblin'\n"


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return str(path)


@pytest.mark.parametrize(
    ("wins", "battles", "interval"), [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (20, 20, (0.8389, 1))]
)
def test_wilson_intervals(wins, battles, interval):
    assert lab.wilson(wins, battles) == pytest.approx(interval, abs=1e-4)


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    ground = arena(1)
    alone = simulate(lab.Trial(ground, 5), 4)
    assert alone == simulate(lab.Trial(ground, 5), 4, jobs=2)
    assert alone != simulate(lab.Trial(ground, 6), 4)


def test_figures_add_up():
    quick = someone("Quick", (0, 0), "party", melee=20, awareness=20, strength=3, gear='["great axe"]')
    result = simulate(lab.Trial(level("..", quick + dummy((1, 0), body_points=1))), 10)
    assert (result.wins, result.draws, result.mean_rounds) == ({"party": 10, "enemy": 0}, 0, 1)
    assert result.falls == {"party": {}, "enemy": {(1, 0): 10}}
    victim = result.units["Dummy"]
    assert (victim.fell, victim.fell_before_acting, victim.died) == (10, 10, 10)
    assert result.units["Quick"].dealt == victim.taken >= 50


def test_the_round_limit_makes_a_draw():
    result = simulate(lab.Trial(level("B#g"), round_limit=5), 2)
    assert (result.draws, result.timed_out, result.rounds_at(1), result.typical(won=True)) == (2, 2, 5, None)


def test_json(duel, capsys):
    assert main(["simulate", duel, "-n", "12", "--ai", "Enemy=EASY", "--rules", "d20", "--json"]) == 0
    out, errors = capsys.readouterr()
    data = json.loads(out)
    assert data["battles"] == data["wins"]["party"] + data["wins"]["enemy"] + data["draws"] == 12
    assert (data["players"], data["rules"], errors) == ({"party": "normal", "enemy": "easy"}, "d20", "")


def test_the_plot_and_the_replays(duel, tmp_path, capsys):
    assert main(["simulate", duel, "-n", "30", "--plot", str(tmp_path / "p.png"), "--replays", str(tmp_path)]) == 0
    assert "Goblin 2" in capsys.readouterr().out
    assert pygame.image.load(tmp_path / "p.png").size == SIZE
    for word, winner in (("win", "party"), ("loss", "enemy")):
        history = saves.read(tmp_path / f"duel-{word}.amar").resumed()
        battle = history.at_start()
        for command, checksum in history.record.commands:
            repeat(battle, command, checksum)
        assert battle.state.winner == winner


def test_ctrl_c_reports_the_battles_so_far(duel, capsys, monkeypatch):
    play = lab.play

    def interrupted(trial, number, grid):
        if number == 3:
            raise KeyboardInterrupt
        return play(trial, number, grid)

    monkeypatch.setattr(lab, "play", interrupted)
    assert main(["simulate", duel, "-n", "10", "--json"]) == 130
    out, errors = capsys.readouterr()
    assert (json.loads(out)["battles"], errors) == (3, "Stopped after 3 of 10 battles.\n")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-n", "0"], 2, "from 1 to"),
        (["--jobs", "-1"], 2, "from 1 to"),
        (["--ai", "hard"], 2, "like enemy=hard"),
        (["--ai", "enemy=brutal"], 2, "easy, normal, hard"),
        (["--ai", "enemi=hard"], 2, "enemy"),
        (["--plot", "duel.toml"], 2, ".png"),
        (["--plot", "no/such/folder.png"], 1, "there is no folder"),
    ],
)
def test_a_wrong_call_is_explained(duel, capsys, arguments, status, words):
    with pytest.raises(SystemExit) as stop:
        main(["simulate", duel, *arguments])
    assert stop.value.code == status
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_level_with_nobody_in_it_is_a_faulty_file(tmp_path, capsys, jobs):
    (path := tmp_path / "empty.toml").write_text("map = '...'")
    with pytest.raises(SystemExit) as stop:
        main(["simulate", str(path), "--jobs", jobs])
    assert stop.value.code == 1
    assert "Nobody" in capsys.readouterr().err
