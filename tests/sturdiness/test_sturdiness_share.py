"""A seeded share of each full run."""

import pytest

from tests.sturdiness import battles, clicks, kills, limits, readers


def test_random_commands_on_every_level_under_every_rule_system(tmp_path):
    assert sum(battles.trial(seed, tmp_path)["random commands carried out"] for seed in range(battles.PAIRINGS)) > 500


@pytest.mark.parametrize("start", clicks.STARTS)
def test_random_input_from_each_screen(start, tmp_path):
    assert clicks.trial(list(clicks.STARTS).index(start), tmp_path, inputs=25)["inputs"] == 25


@pytest.mark.parametrize("seed", range(3))
def test_mistyped_commands_and_damaged_saves(seed, tmp_path):
    assert readers.trial(seed, tmp_path)["damaged saves"]


@pytest.mark.parametrize("trial", [kills.game_trial, kills.editor_trial])
def test_what_a_kill_leaves_opens(trial, tmp_path):
    assert trial(0, tmp_path)["kills"] == 1


@pytest.mark.parametrize("case", ["a level of 4 GB", "4 GB in zlib", "nested groups", "a huge tile picture"])
def test_a_file_past_a_limit_is_refused_in_bounded_time_and_memory(case, tmp_path):
    assert limits.trial(list(limits.CASES).index(case), tmp_path)["refusals"] == 1
