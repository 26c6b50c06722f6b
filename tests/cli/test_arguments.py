"""Every subcommand reads the same value in the same way."""

import argparse
import importlib
import subprocess
import sys

import pytest

from game.ai.styles import STYLES
from game.campaign.opposition import DIFFICULTIES


def parsed(command, *arguments):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"game.cli.{command}").add_arguments(parser)
    return parser.parse_args(["tutorial", *arguments])


@pytest.mark.parametrize("command", ["play", "run", "simulate", "balance"])
def test_a_rule_system_is_spelt_as_freely_as_in_a_level(command, capsys):
    spellings = {"Amar Lite": "amar-lite", "LITE_LITE": "lite-lite", "Amar Lite Lite": "lite-lite", "D20": "d20"}
    assert {typed: parsed(command, "--rules", typed).rules for typed in spellings} == spellings
    with pytest.raises(SystemExit, match="2"):
        parsed(command, "--rules", "lite-lit")
    assert 'Did you mean "lite-lite"?' in capsys.readouterr().err


def test_so_is_every_other_choice():
    assert parsed("balance", "--difficulty", "Hard").difficulty == "hard"
    run = parsed("run", "--opponent", "EASY", "--option", "Critical hits")
    assert (run.opponent, run.option) == ("easy", ["critical_hits"])


def test_each_difficulty_is_a_level_of_the_computer_player():
    assert DIFFICULTIES.keys() == STYLES.keys()


def test_the_settings_know_the_opponents_without_importing_the_battle():
    code = "import sys, game.storage.settings as s; print(*s.OPPONENTS, *{'numpy', 'game.battle'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == list(STYLES)


@pytest.mark.skipif(sys.platform == "win32", reason="tcod needs the parser there")
def test_tcod_starts_without_a_c_parser_and_leaves_the_real_cffi_to_others():
    code = "import sys, game.grid.libtcod, cffi; print('pycparser' in sys.modules, cffi.FFI().sizeof('char'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "1"]


def test_ctrl_c_while_a_command_is_still_loading_ends_it_quietly():
    code = (
        "import importlib, signal, sys, game.cli.main as m\n"
        "importlib.import_module = lambda name: signal.default_int_handler(signal.SIGINT, None)\n"
        "sys.exit(m.main(['simulate', 'tutorial']))"
    )
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (130, b"")
