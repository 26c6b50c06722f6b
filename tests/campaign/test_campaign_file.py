import json
import re

import pytest

from game.campaign.reader import campaign_files, read_campaign
from game.cli.main import main
from game.folders import LEVELS
from tests.campaign.packs import CAMPAIGN, FIRST, write_pack


def test_a_campaign_needs_only_its_missions(tmp_path):
    campaign = read_campaign(write_pack(tmp_path / "Errand", '[[mission]]\nlevel = "first.toml"')).campaign
    assert campaign.name == "Errand"
    assert [each.kind for each in campaign.party][::5] == ["Aleena", "Alathriel"]
    assert campaign.hirelings and len(campaign.spells) == 8
    assert "great axe" in [item.name for item in campaign.shop]


def test_a_file_as_windows_saves_it_reads_the_same(tmp_path):
    clean = read_campaign(write_pack(tmp_path)).campaign
    typed = CAMPAIGN.replace("party", "Party").replace('"Aleena", "B', '"aleena", "B').replace("\n", "\r\n")
    assert read_campaign(write_pack(tmp_path, f"\ufeff{typed}")).campaign == clean


@pytest.mark.parametrize(
    ("sound", "faulty", "line", "words"),
    [
        ('"first.toml"', '"frist.toml"', 7, 'Did you mean "first.toml"'),
        ('"first.toml"', '"../first.toml"', 7, "outside"),
        ('"first.toml"', "3", 7, "is not text"),
        ('level = "first.toml"', "", 6, "level is missing"),
        ("days = 40", "days = -1", 8, "whole number from 0"),
        ("reward", "rewrad", 10, 'Did you mean "reward"'),
        ('"Alathriel"]', '"Alatriel"]', 3, "alathriel"),
        ('["Aleena", "Barghan", "Alathriel"]', "[]", 3, "name 1 to 12 kinds"),
        ('[["Leena", "Goblins."]]', '[["Leena"]]', 11, "is not a line"),
        ('name = "Two Errands"', 'shop = "key"', 2, "has no price"),
        ('name = "Two Errands"', "fees = 3", 2, "is not a table"),
        ('name = "Two Errands"', 'name = "Two', 2, ""),
    ],
)
def test_a_fault_has_its_line_and_cause(tmp_path, sound, faulty, line, words):
    campaign, errors, _ = read_campaign(write_pack(tmp_path, CAMPAIGN.replace(sound, faulty, 1)))
    assert campaign is None
    assert [fault.line for fault in errors] == [line]
    assert words in errors[0].message


@pytest.mark.parametrize("count", [0, 101])
def test_too_few_or_too_many_missions(tmp_path, count):
    errors = read_campaign(write_pack(tmp_path, '[[mission]]\nlevel = "first"\n' * count)).errors
    assert f"1 to 100 missions, and this has {count}" in errors[0].message


def test_a_level_s_fault_names_both_files(tmp_path, capsys):
    path = write_pack(tmp_path, first=FIRST.replace('"goblin"', '"gobling"'))
    assert main(["check", str(tmp_path)]) == 1
    assert capsys.readouterr().out.startswith(f"{path}:7: In first.toml, line 7: kind:")


def test_a_level_with_no_room_for_the_party_is_a_fault(tmp_path):
    assert (
        "no place for the party" in read_campaign(write_pack(tmp_path, first=FIRST.replace("@", "."))).errors[0].message
    )


def test_amar_check_passes_the_shipped_campaign(capsys):
    assert main(["check", "--json", str(LEVELS / "campaign" / "campaign.toml")]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["ok"], answer["missions"], answer["warnings"]) == (True, 8, [])


def test_the_user_s_packs_follow_the_shipped_one(home):
    mine = write_pack(home / "levels" / "mine")
    write_pack(home / "levels" / ".trash")
    assert campaign_files() == [LEVELS / "campaign" / "campaign.toml", mine]


def test_the_manual_s_example_is_sound(tmp_path):
    example = re.search(r"```toml\n(.*?)```", (LEVELS.parent / "docs" / "campaign.md").read_text("utf-8"), re.S)[1]
    campaign, errors, warnings = read_campaign(write_pack(tmp_path, example))
    assert (errors, warnings, len(campaign.missions)) == ((), (), 2)


def test_amar_balance_prints_a_row_for_each_mission(tmp_path, capsys):
    write_pack(tmp_path)
    assert main(["balance", str(tmp_path), "-n", "4"]) == 0
    assert [row.split(" | ")[0] for row in capsys.readouterr().out.splitlines()[2:]] == ["| first", "| second"]
    assert main(["balance", str(tmp_path / "nowhere")]) == 1
    assert "does not exist" in capsys.readouterr().err
