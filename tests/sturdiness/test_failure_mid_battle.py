"""A fault halfway through a command keeps the battle, writes a report with the replay, and says where both are."""

import io

import pytest

from game.battle.battle import Battle
from game.battle.history import History, repeat
from game.battle.systems import order
from game.cli.main import main
from game.content.library import find_level
from game.content.reader import read_level
from game.storage import saves, slots
from game.ui.battle.scene import BattleScene
from tests.ui.harness import Player

SOUND_COMMANDS = 7


@pytest.fixture
def fault(monkeypatch):
    """The eighth command that a history is given spoils the state, and then fails."""
    do, run = History.do, order.run

    def spoil(world):
        run(world)
        world.active.health.body = -999
        raise KeyError("goblin")

    def faulty_do(history, command):
        with monkeypatch.context() as patch:
            if len(history.record.commands) == SOUND_COMMANDS:
                patch.setattr(order, "run", spoil)
            return do(history, command)

    monkeypatch.setattr(History, "do", faulty_do)


def assert_kept_and_reported(home, said):
    (rescued,), (report,) = [path for path in slots.saves() if "rescued" in path.name], (home / "reports").iterdir()
    assert str(rescued) in said and str(report) in said and "Traceback" not in said
    assert "KeyError: 'goblin'" in report.read_text("utf-8")
    (copy := home / "copy.amar").write_text(report.read_text("utf-8").splitlines()[-1], "utf-8")
    assert copy.read_bytes() == rescued.read_bytes()
    history = saves.read(rescued).resumed()
    replay = history.at_start()
    for command, checksum in history.record.commands:
        repeat(replay, command, checksum)
    assert len(history.record.commands) == SOUND_COMMANDS
    assert replay.checksum() == history.battle.checksum()


def test_in_the_window(fault, home, capsys):
    battle, player = Battle.start(read_level(find_level("crossbow-duel")).level, seed=1), Player()
    player.app.change_settings(animation_speed="instant")
    scene = BattleScene(History(battle), saves.Table({}))
    player.app.window.wait = lambda *_, **__: scene.show.skip() or []
    assert player.app.run(scene) == 1
    assert_kept_and_reported(home, capsys.readouterr().err)


def test_in_text(fault, home, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("end\n" * 20))
    assert main(["run", "crossbow-duel", "--seed", "1"]) == 1
    assert_kept_and_reported(home, capsys.readouterr().err)
