"""Saves: whole, damaged, old, new, and on a disk that will not take them."""

import codecs
import errno
import itertools
import json
import os
import random
import re
from pathlib import Path

import msgspec
import pytest

from game.battle.battle import Battle
from game.battle.history import History, repeat
from game.cli.text.session import Session
from game.content.reader import parse_level, read_level
from game.folders import LEVELS
from game.rules.systems import RULESETS
from game.storage import envelope, saves, slots
from game.storage.envelope import Format, StorageError
from tests.scene import game, hero, truth

VERSION_1 = Path(__file__).with_name("version-1.amar")


@pytest.fixture
def played():
    return game("h..g", h=hero("Ægir Ø", missile=4, gear=["heavy crossbow"]), turn="Ægir Ø")


@pytest.fixture
def path(played, tmp_path):
    played.do("shoot goblin", f"save {tmp_path / 'a.amar'}")
    return tmp_path / "a.amar"


def refusal(path):
    with pytest.raises(StorageError) as caught:
        saves.read(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_a_save_of_version_1_opens_whole():
    save = saves.read(VERSION_1)
    assert (save.about.level, save.state.rules, save.state.round) == ("Everything", "amar-lite", save.about.round)
    assert json.loads(saves.FORMAT.encode(save))["body"] == json.loads(VERSION_1.read_bytes())["body"]
    assert Session(save.resumed(), save.table, False, "easy").answer("end").data["ok"]


def test_the_record_in_a_save_replays_to_its_state(path):
    history = saves.read(path).resumed()
    replay = history.at_start()
    for command, checksum in history.record.commands:
        repeat(replay, command, checksum)
    assert truth(replay) == truth(history.battle)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda data: json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode(),
        lambda data: codecs.BOM_UTF8 + b"\n" + data + b"\n",
    ],
    ids=["indented and escaped", "with a byte order mark"],
)
def test_a_save_that_an_editor_has_rewritten_opens_under_any_name(played, path, rewrite):
    other = path.with_suffix(".json")
    other.write_bytes(rewrite(path.read_bytes()))
    assert saves.is_save(other)
    assert truth(saves.read(other).resumed().battle) == truth(played.battle)


def test_every_truncation_and_every_changed_byte_is_told(played, path):
    data, rng = path.read_bytes(), random.Random(1)
    for length in (0, 1, len(data) - 1, *rng.sample(range(len(data)), 60)):
        path.write_bytes(data[:length])
        assert "damaged" in refusal(path)
    for place in rng.sample(range(len(data)), 200):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :])
        refusal(path)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"format": "amar-tactics-save", "version": 2, "all": "new"}', "newer version"),
        (b'{"format": "amar-tactics-campaign", "version": 1}', "is not a save"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": "amar-tactics-save", "version": 1, "checksum": 0, "body": ' + b"[" * 100_000, "damaged"),
        (b"\xff\xfe{\0", "damaged"),
    ],
    ids=["newer", "foreign", "deep", "deep inside", "not UTF-8"],
)
def test_other_files_are_told_for_what_they_are(path, data, words):
    path.write_bytes(data)
    assert words in refusal(path)


def test_a_missing_file_and_a_folder(tmp_path):
    assert "Could not read" in refusal(tmp_path / "none.amar")
    assert "Could not read" in refusal(tmp_path)


def test_nothing_is_written_that_is_too_big_to_read(played, path, monkeypatch):
    monkeypatch.setattr(envelope, "MAX_BYTES", 100)
    assert "limit" in refusal(path)
    assert "at most" in played.ask(f"save {path}")["reason"]


@pytest.mark.parametrize(
    ("owner", "name", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EACCES), (Path, "replace", errno.EROFS)],
)
def test_a_failed_write_leaves_the_old_save_whole_and_the_battle_going(played, path, monkeypatch, owner, name, code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fail)
        assert played.ask(f"save {path}")["reason"] == f"Could not write {path}: {os.strerror(code)}."
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    played.do("rewind", "end")


def test_only_a_save_is_ever_written_over(played, tmp_path):
    level, loop = tmp_path / "level.toml", tmp_path / "loop"
    level.write_text("map = '@'")
    loop.symlink_to(loop)
    for target in (level, tmp_path, level / "below", tmp_path / ("x" * 300), loop / "below"):
        assert played.refuses(f"save {target}") == "storage"
    assert level.read_text() == "map = '@'"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_replaced(played, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert played.refuses(f"save {tmp_path / 'pipe'}") == "storage"
    assert (tmp_path / "pipe").is_fifo()


def test_the_previous_autosave_is_kept_and_a_damaged_one_does_not_replace_it(played):
    def autosave(name):
        saves.write_autosave(saves.Table(), saves.encoded(played.session.history, saves.Table(), name))

    def names():
        return [saves.about(slots.autosave(previous)).name for previous in (False, True)]

    assert not slots.last_played()
    for name in ("first", "second", "third"):
        autosave(name)
    assert names() == ["third", "second"]
    slots.autosave().write_bytes(b"{")
    autosave("fourth")
    assert names() == ["fourth", "second"]


def test_named_saves_never_collide_and_are_listed_newest_first():
    paths = []
    for age in (2, 1, 3):
        paths.append(slots.new_save("../Høy: \0 sti"))
        saves.FORMAT.write(paths[-1], b"")
        os.utime(paths[-1], (age, age))
    assert slots.saves() == [paths[2], paths[0], paths[1]]


class Third(msgspec.Struct):
    metres: float
    names: list[str]


def test_an_old_file_goes_through_each_migration_in_turn(tmp_path):
    migrations = {1: lambda old: {"metres": 2 * old["tiles"]}, 2: lambda old: old | {"names": []}}
    first, third, path = Format("probe", dict), Format("probe", Third, migrations), tmp_path / "probe"
    first.write(path, first.encode({"tiles": 3}))
    assert third.read(path) == Third(6, [])
    first.write(path, first.encode({}))
    with pytest.raises(StorageError, match="not what version 1 wrote"):
        third.read(path)
    third.write(path, third.encode(Third(1, [])))
    with pytest.raises(StorageError, match="newer version"):
        first.read(path)


ODD = (-1, 0, 1, 7, 999, 10**6, 2**63, 10**30, 1e300, "", "x", "party", "door", "trap", "Aleena", None, True, [], {})
PLAY = (
    "state",
    "look",
    "map",
    "options",
    "hint",
    "sneak",
    "search",
    "go e",
    *["end"] * 7,
    "rewind",
    "look",
    "rewind 1",
)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def spoil(rng, body):
    """Changes one value. Each part of the save is as likely as another, however small."""
    parts = [value for part in ("state", "level", "record") for value in body[part].values()]
    parts += [body["state"]["units"]] * 8 + [body["table"], body["state"], body["level"]]
    node, key = rng.choice(rng.choice([found for part in parts if (found := list(places(part)))]))
    alike = [odd for odd in ODD if isinstance(odd, type(node[key]))]
    if rng.random() < 0.25:
        del node[key]
    else:
        node[key] = rng.choice(alike or ODD)


def opens_and_plays(seed, path):
    """Gives whether it opened."""
    rng, body = random.Random(seed), json.loads(VERSION_1.read_bytes())["body"]
    spoil(rng, body)
    path.write_bytes(saves.FORMAT.encode(body))
    try:
        save = saves.read(path)
    except StorageError:
        return False
    session = Session(save.resumed(), save.table, seed % 2 == 0, "easy")
    session.opening()
    for line in (*PLAY, f"save {path}"):
        json.dumps(session.answer(line).data)
    return True


def test_a_save_with_a_right_checksum_and_wrong_contents_is_refused_or_plays(tmp_path):
    opened = [opens_and_plays(seed, tmp_path / "spoilt.amar") for seed in range(30)]
    assert 5 < sum(opened) < 25


@pytest.mark.parametrize(
    ("keys", "value", "part"),
    [
        (("state", "order"), [99], "the order of turns"),
        (("state", "units", 0, "position", "tile"), [-1, 0], 'the unit "Aleena"'),
        (("state", "units", 0, "kit", "sheet", "scores"), [], 'the unit "Aleena"'),
        (("state", "knowledge"), {}, "what the sides know"),
        (("state", "dice", "state"), 2**64, "the dice"),
        (("level", "layout", "rows"), ["?"], "the map"),
        (("record", "start", "props"), {}, "the objects at the start"),
        (("table", "players"), {"enemy": "cunning"}, "the list of players"),
    ],
)
def test_the_part_that_is_at_fault_is_named(tmp_path, keys, value, part):
    node = body = json.loads(VERSION_1.read_bytes())["body"]
    for key in keys[:-1]:
        node = node[key]
    node[keys[-1]] = value
    (path := tmp_path / "spoilt.amar").write_bytes(saves.FORMAT.encode(body))
    assert f"fault in {part})" in refusal(path)


def documented_levels():
    text = (Path(__file__).parents[2] / "docs" / "levels.md").read_text(encoding="utf-8")
    examples = (
        parse_level(block, Path("example.toml")).level for block in re.findall(r"```toml\n(.*?)```", text, re.S)
    )
    return list(filter(None, examples))


def test_no_sound_battle_is_taken_for_damaged(tmp_path):
    shipped = [level for path in sorted(LEVELS.rglob("*.toml")) if (level := read_level(path).level)]
    assert len(shipped) > 5
    for level, rules in zip((*shipped, *documented_levels()), itertools.cycle(RULESETS)):
        history = History(Battle.start(level, rules, seed=1))
        saves.write(tmp_path / "a.amar", saves.encoded(history, saves.Table()))
        assert saves.read(tmp_path / "a.amar").level == level
