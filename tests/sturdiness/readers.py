"""Damaged saves and replays, and mistyped text commands. Each outcome has to be a result or a message."""

import random
from collections import Counter
from contextlib import chdir

import msgspec

from game.battle.battle import Battle
from game.battle.history import History
from game.cli.text.grammar import RULINGS, VERBS, typed
from game.cli.text.session import Session
from game.content.reader import read_level
from game.rules.systems import RULESETS
from game.storage import saves
from game.storage.envelope import StorageError
from tests.monkey import check_invariants, random_command
from tests.sturdiness.battles import PATHS

_VERBS = [*VERBS, *RULINGS, "look", "state", "odds", "hint", "march", "undo", "rewind", "help"]
_WORDS = ["0", "1", "3", "7", "-1", "600", "9" * 5000, "1.5", "²", "٣", "'", '"', '""', "\\", "\0", "é", "😀", "3,4"]
_WORDS += ["with", "to", "from", "for", "on", "off", "party", "goblin", "fireball", "bow", "silver", "climbing"]


def _mistyped(chance, battle):
    if battle.state.winner or chance.random() < 0.5:
        words = [*_WORDS, *_VERBS, *(unit.name for unit in battle.state.units)]
        return " ".join([chance.choice(_VERBS), *chance.choices(words, k=chance.randrange(5))])
    words = [*["odds"] * (chance.random() < 0.2), *typed(random_command(chance, battle)).split()]
    if chance.random() < 0.4:
        words[chance.randrange(len(words))] = chance.choice(_WORDS)
    return " ".join(words)


def _damaged(chance, data):
    at = chance.choice((chance.randrange(len(data)), chance.randrange(90)))
    filler = chance.choice((b"", b"0", b"-", b'"', b"\xff", b"null", b"[", b"}", bytes(512), chance.randbytes(3)))
    return data[:at] + filler + chance.choice((b"", data[at:], data[at + 1 :], data[at + 512 :]))


def trial(seed, folder):
    chance, tally = random.Random(seed), Counter()
    level = read_level(PATHS[seed % len(PATHS)], advise=False).level
    history = History(Battle.start(level, chance.choice(list(RULESETS)), seed=seed))
    session = Session(history, saves.Table(), chance.random() < 0.5, "normal")
    session.opening()
    with chdir(folder):
        for _ in range(150):
            reply = session.answer(line := _mistyped(chance, history.battle))
            assert msgspec.json.encode(reply.data) and all(isinstance(each, str) for each in reply.lines), line
            check_invariants(history.battle)
            tally["typed lines"] += 1
    data, path = saves.encoded(history, session.table), folder / "damaged.amar"
    for _ in range(30):
        path.write_bytes(_damaged(chance, data))
        tally["damaged saves"] += 1
        try:
            assert saves.read(path).resumed().battle.checksum() == history.battle.checksum()
        except StorageError as error:
            assert str(path) in str(error)
    return tally
