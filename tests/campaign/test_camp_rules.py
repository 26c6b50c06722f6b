from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from game.battle.commands import Drop, End, RefusedError
from game.battle.muster import Recruit
from game.campaign import growth, missions, recovery, roster, saves, trade
from game.campaign.career import Career
from game.campaign.opposition import opened, opposed
from game.content.kinds import KINDS
from game.content.level import ENEMY
from game.rules.gear import GEAR
from game.rules.systems import RULESETS
from game.storage.envelope import StorageError
from tests.campaign.packs import begin, choice, finish, member, shipped, start


@pytest.fixture
def career(tmp_path):
    return begin(tmp_path)


def test_wounds_deaths_gear_and_silver_come_home(career):
    assert missions.come_home(career, finish(start(career), Aleena=12, Barghan=3))
    company = career.company
    assert (career.won, company.gone, member(career, "Barghan").body) == (1, ["Aleena"], 5)
    assert [item.name for item in company.baggage] == ["leather", "knife", "knife"]
    assert (company.silver, company.days_left) == (100 + 20 + 2 * 3, 42)
    assert career.news == ["20 silver in pay.", "6 silver found.", "Aleena is dead."]
    assert [passage.who for passage in career.story.passages] == ["Barghan"]
    assert start(career).view(None).named("Barghan").health.body == 5


def test_experience_and_rises_come_home(career):
    battle = start(career)
    kit = next(unit.kit for unit in battle.state.units if unit.name == "Barghan")
    for skill in ["melee"] * 10 + ["missile"] * 4:
        kit.sheet = career.rules.learn(kit.sheet, kit.experience, skill)
    missions.come_home(career, finish(battle))
    barghan = member(career, "Barghan")
    assert (barghan.sheet["melee"], barghan.experience.points["missile"], barghan.experience.raised) == (6, 4, [])
    assert "Barghan now has Melee 6." in career.news


def test_what_was_dropped_is_picked_up(career):
    battle = start(career)
    while battle.side_to_act != "party":
        battle.do(End())
    item = battle.view("party").active.kit.sheet.gear[0]
    battle.do(Drop(item.name))
    missions.come_home(career, finish(battle))
    assert career.company.baggage == [item]


def test_a_victory_counts_once_and_a_defeat_not_at_all(career):
    lost = finish(start(career), won=False)
    before = saves.FORMAT.encode(career)
    assert not missions.come_home(career, lost)
    assert not missions.come_home(career, start(career))
    assert saves.FORMAT.encode(career) == before
    won = finish(start(career))
    assert missions.come_home(career, won)
    start(career)
    assert not missions.come_home(career, won)
    assert career.won == 1


def test_selling_gear_while_a_battle_lies_saved_gains_nothing(career):
    battle = start(career)
    trade.selling(career, member(career, "Barghan"), GEAR["cuirboullie"]).take()
    missions.come_home(career, finish(battle))
    assert career.company.silver == 126


def test_a_battle_fought_by_another_party_does_not_count(career):
    roster.going(career, member(career, "Barghan")).take()
    battle = start(career)
    roster.going(career, member(career, "Barghan")).take()
    start(career)
    assert not missions.come_home(career, finish(battle))


def test_where_magic_is_forbidden_it_is_kept_for_later(career):
    missions.come_home(career, finish(start(career)))
    assert [each.name for each in career.party] == ["Aleena", "Barghan"]
    assert "room for 2" in roster.going(career, member(career, "Alathriel")).hindrance
    for name in ("Aleena", "Alathriel"):
        roster.going(career, member(career, name)).take()
    battle = start(career)
    assert battle.view(None).named("Alathriel").health.magic == 0
    missions.come_home(career, finish(battle))
    assert career.finished and member(career, "Alathriel").magic == 6


def test_a_guest_may_share_a_name_with_a_hero_or_a_foe(tmp_path):
    career = begin(tmp_path, guests=[Recruit(name, KINDS["knight"]) for name in ("Goblin 1", "Aleena")])
    assert [each.name for each in career.party] == ["Goblin 1", "Aleena", "Aleena 2"]
    missions.come_home(career, finish(start(career), **{"Goblin 1 2": 2}))
    assert member(career, "Goblin 1").body == 7


def test_a_night_restores_magic_and_seven_heal_a_point(career):
    alathriel = member(career, "Alathriel")
    alathriel.body, alathriel.magic = 1, 0
    recovery.sleep(career).take()
    assert (alathriel.body, alathriel.magic) == (1, 6)
    for _ in range(6):
        recovery.sleep(career).take()
    recovery.rest(career).take()
    assert (alathriel.body, career.company.day, career.company.days_left) == (3, 15, 26)


def test_a_month_trains_some_and_rests_the_others(career):
    aleena, barghan = member(career, "Aleena"), member(career, "Barghan")
    aleena.body = barghan.body = 1
    assert "First choose" in recovery.train(career).hindrance
    choice(growth.advances(career, barghan), "Swimming 1").take()
    recovery.train(career).take()
    assert (barghan.sheet["swimming"], barghan.body, aleena.body, career.company.silver) == (1, 1, 5, 85)
    choice(growth.advances(career, barghan), "Melee 6").take()
    with pytest.raises(RefusedError, match="takes 30 days, and you have 10 days"):
        recovery.train(career).take()


def test_healing_in_camp_costs_a_cast_and_can_wake_someone(career):
    missions.come_home(career, finish(start(career), Barghan=8))
    barghan = member(career, "Barghan")
    assert "unconscious" in roster.going(career, barghan).hindrance
    career.company.dice.waiting = [1, 4]
    assert recovery.cures(career, barghan)[0].take() == "Barghan is healed by 4."
    assert (barghan.body, member(career, "Alathriel").magic) == (4, 5)


def test_lite_lite_grants_one_rise_a_mission(tmp_path):
    career = begin(tmp_path, "lite-lite")
    assert recovery.train(career) is None and not growth.advances(career, member(career, "Barghan"))
    missions.come_home(career, finish(start(career)))
    barghan = member(career, "Barghan")
    choice(growth.advances(career, barghan), "Melee 7").take()
    assert barghan.sheet["melee"] == 7 and not growth.advances(career, barghan)


def test_d20_buys_skills_with_experience_and_its_own_gear_with_silver(tmp_path):
    career = begin(tmp_path, "d20")
    aleena = member(career, "Aleena")
    aleena.experience.points["experience"] = 9
    choice(growth.advances(career, aleena), "Weapon skill 15").take()
    choice(trade.wares(career, aleena), "shortbow").take()
    assert (aleena.sheet["weapon_skill"], aleena.experience.points, career.company.silver) == (
        15,
        {"experience": 1},
        85,
    )


def test_only_casters_learn_spells(career):
    alathriel = member(career, "Alathriel")
    assert not growth.spells(career, member(career, "Barghan"))
    choice(growth.spells(career, alathriel), "Fireball").take()
    assert "fireball" in alathriel.sheet.spells and career.company.silver == 50
    assert "Fireball" not in [each.name for each in growth.spells(career, alathriel)]


def test_the_shop_tells_what_a_thing_would_mean_to_carry(career):
    assert "−1 on rolls" in choice(trade.wares(career, member(career, "Barghan")), "shield").detail
    assert "needs Strength 3" in choice(trade.wares(career, member(career, "Alathriel")), "great axe").detail
    assert "costs 168 silver" in choice(trade.wares(career, member(career, "Barghan")), "chain mail").hindrance


def test_the_lost_are_replaced_even_with_no_silver(career):
    career.company.silver = 0
    assert all(each.hindrance for each in roster.hirelings(career))
    for name in ("Aleena", "Barghan", "Alathriel"):
        career.company.lose(member(career, name))
        roster.hirelings(career)[0].take()
    assert [each.name for each in career.party] == ["Guard", "Crossbowman", "Guard 2"]
    assert career.company.silver == -180


@pytest.mark.parametrize("number", range(8))
def test_difficulty_changes_only_the_number_of_foes(number):
    level = opened(shipped().missions[number].level)
    easy, normal, hard = (opposed(level, difficulty) for difficulty in ("easy", "normal", "hard"))
    assert normal == level
    assert len(easy.units) < len(level.units) < len(hard.units)
    assert {unit.side for unit in level.units if unit not in easy.units} == {ENEMY}
    assert len({unit.name for unit in hard.units}) == len({unit.at for unit in hard.units}) == len(hard.units)
    called = {name for trigger in hard.triggers for name in trigger.reinforce}
    assert all(unit.name in called for unit in hard.units if unit.reserve)


@pytest.mark.parametrize(("system", "foes"), [("amar-lite", 14), ("lite-lite", 14 - 8)])
def test_a_mission_may_have_fewer_foes_under_one_rule_system(system, foes):
    level = missions.sortie(Career.begin(shipped(), system)).level
    assert sum(unit.side == ENEMY for unit in level.units) == foes


def every_choice(career, who):
    company = career.company
    yield from filter(None, (recovery.sleep(career), recovery.rest(career), recovery.train(career)))
    yield from (roster.going(career, who), roster.dismissal(career, who), *roster.hirelings(career))
    for offers in (recovery.cures, growth.advances, growth.spells, trade.wares):
        yield from offers(career, who)
    for holder, other in ((who, None), (None, who)):
        for item in trade.held(company, holder):
            yield from (trade.selling(career, holder, item), trade.handing(career, holder, other, item))


@given(st.sampled_from(list(RULESETS)), st.lists(st.tuples(st.integers(0, 11), st.integers(0, 999)), max_size=25))
def test_no_run_of_choices_breaks_the_camp(system, picks):
    career = Career.begin(shipped(), system, seed=1)
    company, rules = career.company, career.rules
    company.silver, company.days_left = 200, 45
    company.members[0].body, company.members[0].going, company.members[1].body = -2, False, 1
    for who, which in picks:
        choices = list(every_choice(career, company.members[who % len(company.members)]))
        taken, silver = choices[which % len(choices)], company.silver
        if not taken.hindrance:
            taken.take()
        assert company.silver >= min(0, silver) or "credit" in taken.price
        assert company.days_left >= 0 and company.day + company.days_left == 46
        assert len(career.party) <= career.places and all(each.awake for each in career.party)
        assert all(m.body <= rules.body(m.sheet) and 0 <= m.magic <= rules.magic(m.sheet) for m in company.members)


def test_a_save_outlives_its_pack(tmp_path, career):
    missions.come_home(career, finish(start(career), Barghan=3))
    saves.write(path := saves.new_path(career), career)
    for file in tmp_path.glob("*.toml"):
        file.unlink()
    loaded = saves.read(path)
    assert saves.paths() == [path] and to_builtins(loaded) == to_builtins(career)
    assert missions.come_home(loaded, finish(start(loaded))) and loaded.finished


def test_a_version_1_save_still_plays():
    career = saves.read(Path(__file__).with_name("version-1.amar"))
    assert (career.won, career.company.silver, member(career, "Barghan").body) == (1, 126, 5)
    assert missions.come_home(career, finish(start(career)))


def test_a_damaged_save_says_so(career):
    saves.write(path := saves.new_path(career), career)
    path.write_bytes(path.read_bytes().replace(b'"silver":100', b'"silver":900'))
    with pytest.raises(StorageError, match="damaged"):
        saves.read(path)
