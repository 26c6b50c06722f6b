import json
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from game.ai.lab import Trial, play
from game.content.library import level_files
from game.content.reader import read_level
from game.folders import LEVELS
from game.rules.systems import RULESETS

FILES = list(level_files(LEVELS))
shipped = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def test_there_is_a_tutorial_a_campaign_and_four_skirmishes():
    names = [path.stem for path in FILES if path.parent == LEVELS]
    assert "tutorial" in names and len(names) >= 5
    assert sum(path.parent.name == "campaign" for path in FILES) == 8


@shipped
def test_it_checks_with_no_warning(path):
    level, errors, warnings, _ = read_level(path)
    assert (errors, warnings) == ((), ())
    assert level.description


@shipped
@pytest.mark.parametrize("rules", RULESETS)
def test_it_plays_to_its_end(path, rules):
    trial = Trial(read_level(path, advise=False).level, rules=rules)
    assert not play(trial, 0).timed_out


@pytest.mark.parametrize("rules", RULESETS)
def test_nobody_is_hurt_in_the_tutorial(rules):
    outcome = play(Trial(read_level(LEVELS / "tutorial.toml", advise=False).level, rules=rules), 1)
    assert outcome.winner == "party"
    assert sum(fate.taken for fate in outcome.fates if fate.side == "party") == 0


def burgle(seed):
    """Plays the script through `amar run` until the alarm or the end. Gives the winner, and all that happened."""
    text = (Path(__file__).parent / "campaign" / "greywater.txt").read_text("utf-8")
    script, events = [line for line in text.splitlines() if not line.startswith("#")], []
    command = [sys.executable, "-m", "game", "run", "5-greywater-keep", "--seed", str(seed), "--json"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, cwd=LEVELS.parent) as game:

        def send(line):
            print(line, file=game.stdin, flush=True)
            reply = json.loads(game.stdout.readline())
            events.extend(reply.get("events", ()))
            return reply

        while not (state := send("state"))["winner"] and state["round"] < 30 and script:
            if any(event["type"] == "alarm_raised" for event in events):
                break
            verb, *tile = script[0].split()
            if state["active"] != "Aleena" or not send(script[0])["ok"]:
                send("end")
            elif verb in ("use", "pick") or send("state")["units"]["Aleena"]["at"] == list(map(int, tile)):
                script.pop(0)
    return state["winner"], events


def test_greywater_is_won_by_a_script_without_a_blow():
    """The dice are real, and about one night in three goes well."""
    events = next(events for winner, events in map(burgle, range(9, 30)) if winner == "party")
    assert not {"struck", "shot", "spell_cast", "alarm_raised"} & {event["type"] for event in events}
    assert {"swim", "climb", "sneak", "lock"} <= {event["deed"] for event in events if event["type"] == "tried"}
