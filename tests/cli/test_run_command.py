"""`amar run` as another program or a terminal sees it."""

import io
import json
import signal
import subprocess
import sys
import threading

import msgspec
import pytest

from game.battle.commands import End
from game.cli.main import main
from game.cli.text.keeper import Keeper
from game.storage import saves, slots
from tests.scene import foe, game, hero, source


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def level(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(source("hf...", h=hero(melee=3, awareness=9, gear=["long sword"]), f=foe("Grik", melee=4)))
    return path


@pytest.fixture
def run(monkeypatch, capsys):
    def run(typed, *arguments, attended=False):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", Terminal(typed) if attended else io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(["run", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        out, errors = capsys.readouterr()
        return status, [json.loads(line) if "--json" in arguments else line for line in out.splitlines()], errors

    return run


def test_each_line_gets_its_reply_before_the_next_is_sent(level):
    command = [sys.executable, "-m", "game", "run", str(level), "--gm", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:

        def ask(line):
            program.stdin.write(line + b"\n")
            program.stdin.flush()
            return json.loads(program.stdout.readline())

        assert ask(b"odds strike grik")["chance"] == "5/18"
        assert all(ask(line)["ok"] for line in (b"dice 5 2 3", b"strike Grik\r", b""))
        assert ask(b"state")["units"]["Grik"]["body"] == 15
        assert (*program.communicate(timeout=30), program.returncode) == (b"", b"", 0)


def test_odd_lines_get_exactly_one_reply_each(run, level):
    lines = [b"\xef\xbb\xbfstate", b"", b"# note", b'strike "Grik', b"\xff\0", b"x" * 50_000, b"quit"]
    lines += ['strike "\u2028\x85\x1b"'.encode(), b"move 1", b"move 1.5 0", b"move " + b"9" * 5000 + b" 0", b"state"]
    status, replies, errors = run(b"\n".join(lines), level, "--json")
    assert (status, errors) == (0, "")
    assert [reply["ok"] for reply in replies] == [True] * 3 + [False] * 8 + [True]


def test_no_input_gives_no_json(run, level):
    assert run("", level, "--json") == (0, [], "")


def test_the_state_has_the_promised_keys(run, level):
    (state,) = run("state", level, "--json")[1]
    assert [state[key] for key in ("ok", "round", "active", "winner")] == [True, 1, "Hero", None]
    promised = {"side": "party", "at": [0, 0], "status": "up", "body": 20, "magic": 0, "encumbrance": 2, "effects": {}}
    assert promised.items() <= state["units"]["Hero"].items()
    assert state["units"]["Hero"]["sheet"]["melee"] == 3


def test_without_gm_the_computer_plays_the_foe_and_dice_are_refused(run, level):
    dice, end, state = run("dice 6\nend\nstate", level, "--json", "--seed", 1)[1]
    assert (dice["ok"], dice["code"], state["round"], state["active"]) == (False, "not_gm", 2, "Hero")
    assert [event["actor"] for event in end["events"] if event["type"] == "struck"] == ["Grik"]


def test_new_dice_replace_those_that_wait(run, level):
    replies = run("dice 1 1 1 1\ndice 7\ndice 6 1 6\nstrike Grik\nstate", level, "--gm", "--json")[1]
    assert (replies[1]["ok"], replies[-1]["units"]["Grik"]["body"]) == (False, 12)


@pytest.mark.parametrize("rules", ["amar-lite", "lite-lite", "d20"])
def test_a_save_outlives_its_level_and_keeps_the_coming_dice(run, level, tmp_path, rules):
    rest, save = "end\nstrike Grik\nend\nstate\n", tmp_path / "my battle"
    whole = run(f"strike Grik\nsave '{save}'\n{rest}", level, "--json", "--seed", 7, "--rules", rules)[1]
    level.unlink()
    assert run(rest, save, "--json", "--seed", 8) == (0, whole[2:], "")


def test_faces_that_a_game_master_left_waiting_do_not_stop_the_computer(run, level, tmp_path):
    run(f"end\ndice {'20 ' * 9}\nend\ndice 1 20 20 20\nsave {tmp_path / 'a'}", level, "--gm", "--rules", "d20")
    status, replies, _ = run("end\nend\nend", tmp_path / "a", "--json")
    assert (status, [reply["ok"] for reply in replies]) == (0, [True] * 3)


def test_exit_statuses(run, level, tmp_path):
    (tmp_path / "cut.amar").write_text('{"format": "amar-tactics-save", "ver')
    (tmp_path / "open.toml").write_text("map = '''\n@")
    (tmp_path / "empty.toml").write_text("map = '...'")
    for name in ("cut.amar", "open.toml", "empty.toml", "none.toml"):
        status, out, errors = run("state", tmp_path / name, "--json")
        assert (status, out) == (1, [])
        assert name in errors
    run(f"save {tmp_path / 'a.amar'}", level)
    for arguments in ((), (level, "--rules", "chess"), (level, "--seed", "x"), (tmp_path / "a.amar", "--rules", "d20")):
        assert run("", *arguments)[0] == 2


def test_a_terminal_is_never_sent_a_control_character(run, level):
    assert run("strike \x1b[2J", level)[1][-1] == 'Nobody called "\\x1b[2J" is in sight.'


def test_a_person_gets_autosaves_and_a_replay_and_a_script_does_not(run, level):
    run("end\nend", level)
    assert slots.saves() == slots.replays() == []
    assert run("end\nmove 0 0\nwield unarmed\nquit\nend", level, attended=True)[0] == 0
    assert saves.read(slots.autosave()).state.units[0].kit.held == "unarmed"
    assert (len(slots.saves()), len(slots.replays())) == (2, 1)


def test_a_folder_that_cannot_be_written_is_told_once_and_the_battle_goes_on(run, level, home):
    home.mkdir()
    (home / "saves").touch()
    status, lines, errors = run("end\nend\nend", level, "--seed", 1, attended=True)
    assert (status, errors.count("Could not write")) == (0, 1)
    assert "Round 4." in lines


def test_a_turn_neither_waits_for_its_autosave_nor_encodes_the_log_again(monkeypatch):
    played, encoded, threads = game("h#f"), [], set()
    history, encode = played.session.history, msgspec.json.encode

    def encoding(value):
        encoded.append((threading.current_thread(), len(data := encode(value))))
        return data

    for _ in range(1500):
        history.do(End())
    saves.encoded(history, saves.Table())
    monkeypatch.setattr(msgspec.json, "encode", encoding)
    monkeypatch.setattr(saves, "write_autosave", lambda table, data: threads.add(threading.current_thread()))
    with Keeper(history, saves.Table(), attended=True) as keeper:
        history.do(End())
        keeper.after_line()
    assert len(threads) == 1 and threading.main_thread() not in threads
    assert encoded and not [size for thread, size in encoded if thread is threading.main_thread()]


def test_ctrl_c_keeps_what_was_done_in_the_turn(run, level, monkeypatch):
    lines = iter(["wield unarmed\n"])

    def readline(self, limit):
        return next(lines, None) or signal.default_int_handler(signal.SIGINT, None)

    monkeypatch.setattr(Terminal, "readline", readline)
    assert run("", level, attended=True)[0] == 130
    assert saves.read(slots.autosave()).state.units[0].kit.held == "unarmed"


def test_a_finished_battle_leaves_a_replay_and_nothing_to_continue(run, level):
    lines = run("end\nend\nhurt Grik 99", level, "--gm", attended=True)[1]
    assert lines[-2:] == ["The party wins.", "Type quit to leave, or rewind to go back a turn."]
    assert (slots.saves(), len(slots.replays())) == ([], 1)
