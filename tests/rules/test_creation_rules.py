"""The three forms for making a character, and the files that keep one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.editing.characters import character_text
from game.content.kinds import HEROES, KINDS
from game.rules import creation_amar_lite as budgets
from game.rules.character import Character
from game.rules.creation import CALLINGS, Cards, Numbers, Throw, in_calling
from game.rules.dice import RealDice, Stream
from game.rules.systems import RULESETS
from game.storage import characters
from game.storage.envelope import StorageError
from tests.rules.bench import AMAR, D20, LITE, fighter, table

FORMS = {key: rules.creation(rules) for key, rules in RULESETS.items()}
ALEENA = KINDS["aleena"]


def cards(form, draft):
    parts = (part for step in form.steps(draft) for part in step.parts if isinstance(part, Cards))
    return {card.label: card for part in parts for card in part.cards}


def pressed(form, draft, *labels):
    for label in labels:
        card = cards(form, draft)[label]
        assert not card.reason
        draft = card.pressed
    return draft


def objections(form, draft):
    return [step.objection for step in form.steps(draft) if step.objection]


def rolled(*faces):
    form = FORMS["d20"]
    return form.steps(form.blank())[0].parts[0].roll(table(*faces))


@pytest.mark.parametrize("name", HEROES)
def test_each_printed_hero_is_within_the_budgets_and_near_them(name):
    assert objections(FORMS["amar-lite"], KINDS[name]) == []
    assert 0 <= budgets.points(KINDS[name]).left <= 10


def test_the_budgets_are_those_of_the_dearest_heroes():
    assert min(budgets.points(KINDS[name]).left for name in HEROES) == 1
    assert min(budgets.silver(KINDS[name]).left for name in HEROES) == 2


@pytest.mark.parametrize("calling", CALLINGS)
def test_each_calling_is_a_fair_and_unburdened_amar_lite_character(calling):
    character = in_calling(Character(), calling)
    assert objections(FORMS["amar-lite"], character) == []
    assert budgets.points(character).left <= 10
    assert AMAR.hindrances(fighter(AMAR, character)) == ()


def test_spells_need_both_scores_and_stop_at_four():
    form = FORMS["amar-lite"]
    assert "at least 1" in cards(form, form.blank())["Fireball"].reason
    assert "at most 4" in cards(form, KINDS["endragoel"])["Healing"].reason
    lapsed = replace(KINDS["endragoel"], scores=KINDS["endragoel"].scores | {"spell_casting": 0})
    assert "Give up freeze" in objections(form, lapsed)[0]


def test_gear_is_bought_within_the_budget_and_sold_back():
    form = FORMS["amar-lite"]
    draft = pressed(form, form.blank(), "Cuirboullie", "Heavy crossbow")
    assert "ENC 6 of 3, −3 on rolls" in form.steps(draft)[1].advice
    assert cards(form, draft)["Long sword"].reason == "It costs 25 silver, and 17 is left."
    assert pressed(form, draft, "Cuirboullie", "Heavy crossbow") == form.blank()


def test_a_change_of_race_that_overspends_is_objected_to():
    assert objections(FORMS["amar-lite"], pressed(FORMS["amar-lite"], ALEENA, "Dwarf")) == [
        "That is 4 points over the budget of 75."
    ]


@pytest.mark.parametrize("specialty", ["Thievery", "Melee", "Missile", "Magic"])
def test_lite_lite_makes_a_human_of_that_specialty(specialty):
    sheet = LITE.sheet(pressed(FORMS["lite-lite"], FORMS["lite-lite"].blank(), specialty))
    assert (sheet.role, sheet.race, len(sheet.spells)) == (specialty.lower(), "human", 8 * (specialty == "Magic"))
    assert specialty != "Missile" or any(weapon.bands for weapon in LITE.weapons(sheet))


def test_abilities_are_two_dice_and_six_in_the_printed_order():
    sheet = D20.sheet(rolled(1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 6, 6))
    assert [score for _, score in sheet.scores[:6]] == [8, 9, 10, 13, 17, 18]
    assert [name[:3] for name, _ in sheet.scores[:6]] == ["str", "con", "dex", "int", "spi", "cha"]


def test_only_classes_whose_minimum_is_met_can_be_taken():
    form, draft = FORMS["d20"], rolled(1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 6, 6)
    assert objections(form, form.blank()) == ["Roll the abilities first."]
    closed = [
        role for role in ("Fighter", "Ranger", "Rogue", "Mage", "Cleric", "Bard") if cards(form, draft)[role].reason
    ]
    assert closed == ["Fighter", "Ranger"]
    mage = pressed(form, draft, "Mage", "Crossbow", "Thick cloth")
    assert [item.name for item in D20.sheet(mage).gear] == ["cudgel", "crossbow", "thick cloth"]
    assert cards(form, mage)["Plate"].reason and not objections(form, mage)
    roll = form.steps(mage)[0].parts[0].roll
    assert "needs 10" in objections(form, roll(table(*[1] * 12)))[0]
    assert [D20.sheet(roll(table(6, 6, *[face] * 10))).role for face in (1, 2)] == ["fighter", "mage"]


@pytest.mark.parametrize("key", FORMS)
@settings(max_examples=12)
@given(st.randoms(use_true_random=True))
def test_any_answers_give_a_character_that_its_file_and_every_system_take(key, chance):
    form = FORMS[key]
    draft = form.blank()
    for _ in range(25):
        match chance.choice([part for step in form.steps(draft) for part in step.parts]):
            case Throw(_, roll):
                draft = roll(RealDice(Stream.seeded(chance.randrange(999))))
            case Numbers(_, numbers):
                number = chance.choice(numbers)
                draft = number.changed(chance.randint(number.low, number.high))
            case Cards(_, offered):
                draft = card.pressed if not (card := chance.choice(offered)).reason else draft
    assert budgets.silver(draft).left >= 0
    assert [name for name, each in FORMS.items() if each.made(draft)] == [key]
    if not objections(form, draft):
        path = characters.keep("Ada", draft)
        assert [each.character for each in characters.kept() if each.path == path] == [draft]
        assert all(
            rules.body(rules.sheet(draft)) > 0 and rules.weapons(rules.sheet(draft)) for rules in RULESETS.values()
        )


@pytest.mark.parametrize("name", ["Ada", "../../etc", "CON", 'Bob "the" [x.y] \\', "Святослава", "???", "x" * 80])
def test_any_name_is_kept_as_typed_inside_the_folder(name):
    path = characters.keep(name, ALEENA)
    assert path.parent == characters.folder()
    assert [(each.name, each.character) for each in characters.stored()] == [(name, ALEENA)]


def test_a_namesake_gets_a_file_of_its_own():
    assert [characters.keep("Ada", ALEENA).name for _ in range(2)] == ["ada.toml", "ada-2.toml"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (b'[kind.Ada]\nmelee = "lots"\n', "ada.toml:2: melee"),
        (b"", "ada.toml:1: "),
        (b"[kind.Ada]\nrace = '\xe9'\n", "not UTF-8"),
    ],
)
def test_a_broken_file_is_reported_and_never_written_over(text, fault):
    path = characters.keep("Ada", ALEENA)
    path.write_bytes(text)
    assert characters.stored() == []
    assert fault in characters.faults()[0]
    assert characters.keep("Ada", ALEENA, replacing=path) != path
    assert path.read_bytes() == text


def test_a_file_saved_by_a_windows_editor_reads_the_same():
    path = characters.keep("Ada", ALEENA)
    path.write_bytes(character_text("Ada", ALEENA).replace("\n", "\r\n").encode("utf-8-sig"))
    assert characters.stored()[0].character == ALEENA


def test_a_folder_that_cannot_be_used_is_told(home):
    home.mkdir()
    characters.folder().write_text("in the way")
    assert "cannot be read" in characters.faults()[0]
    with pytest.raises(StorageError, match="could not be saved"):
        characters.keep("Ada", ALEENA)
