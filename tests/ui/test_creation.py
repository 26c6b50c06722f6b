import re

from game.content.kinds import KINDS
from game.rules.creation import Cards
from game.rules.systems import RULESETS
from game.storage import characters
from game.ui import meanings
from game.ui.rule_book.pages import book
from game.ui.scenes.characters import CharacterList, forms
from game.ui.scenes.creation import CreationPage
from tests.ui.harness import Player


def clicks(player, *labels):
    for label in labels:
        player.click(label)


def only():
    (recruit,) = characters.stored()
    return recruit


def test_an_amar_lite_wizard_by_mouse():
    player = Player(CharacterList())
    clicks(player, "Amar Lite", "Half-elf", "Magical aptitude: plus", *["Spell casting: plus"] * 3)
    assert player.sees("21 points left")
    clicks(player, "Next", "Ringed mail", "Great axe")
    assert player.sees("80 silver left") and player.sees("ENC 5 of 3, −2 on rolls")
    clicks(player, "Next", "Freeze", "Next")
    player.type("  Ada  Quick ")
    clicks(player, "Necromancer", "Save")
    name, made = only().name, only().character
    assert (name, made.race, made.figure, made.spells) == ("Ada Quick", "half_elf", "necromancer", ("freeze",))
    assert (made.score("spell_casting"), [item.name for item in made.gear]) == (3, ["ringed mail", "great axe"])
    assert player.sees("Kept in ada-quick.toml")


def test_points_cannot_be_overspent():
    player = Player(CreationPage(forms()[0]))
    clicks(player, *["Melee: plus"] * 8, *["Strength: plus"] * 4)
    assert (player.scene.draft.score("melee"), player.scene.draft.score("strength")) == (8, 5)
    assert player.sees("2 points left")


def test_a_lite_lite_character_by_keyboard():
    player = Player(CharacterList())
    for label in ("Amar Lite Lite", "Magic", "Next"):
        player.tab_to(label)
        player.press("return")
    player.type("Pip")
    player.press("return")
    assert RULESETS["lite-lite"].sheet(only().character).role == "magic"


def test_the_d20_dice_that_are_shown_make_the_abilities(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    player = Player(CharacterList())
    player.app.change_settings(reduced_motion=False)
    clicks(player, "The d20 prototype", "Next")
    assert player.sees("Roll the abilities first.")
    player.click("Roll the dice")
    assert player.sees("The dice will decide.")
    player.wait(2)
    shown = [sum(roll.faces) + 6 for roll in player.scene.rolls]
    assert player.sees("Hits") and all(str(total) in player.texts for total in shown)
    clicks(player, "Next", "Next", "Flail", "Next", "Suggest one", "Save")
    sheet = RULESETS["d20"].sheet(only().character)
    assert [score for _, score in sheet.scores[:6]] == shown
    assert "flail" in [item.name for item in sheet.gear]


def test_editing_keeps_the_file_and_asks_before_losing_changes():
    path = characters.keep("Ada", KINDS["aleena"])
    player = Player(CharacterList())
    clicks(player, "Edit", "Swimming: minus", "Back")
    assert player.sees("Ada is not saved.")
    clicks(player, "Cancel", "Save")
    assert [(each.path, each.character.score("swimming")) for each in characters.kept()] == [(path, 4)]


def test_a_name_must_be_given_and_be_new():
    characters.keep("Ada", KINDS["aleena"])
    player = Player(CharacterList())
    clicks(player, "New character", "Amar Lite Lite", "Next", "Save")
    assert player.sees("Give your character a name.")
    player.click("Name")
    player.type("ADA")
    player.press("return")
    assert player.sees("You already have a character called ADA.") and len(characters.kept()) == 1


def test_a_file_beyond_the_budgets_can_still_be_given_a_figure():
    characters.keep("Grum", KINDS["troll"])
    player = Player(CharacterList())
    clicks(player, "Edit", "Next", "Next", "Next", "Ogre", "Save")
    assert (only().character.figure, only().character.gear) == ("ogre", KINDS["troll"].gear)


def test_deleting_asks_first():
    characters.keep("Ada", KINDS["aleena"])
    player = Player(CharacterList())
    player.click("Delete")
    player.press("return")
    assert only()
    clicks(player, "Delete", "Delete")
    assert characters.kept() == []


def test_a_broken_file_is_listed_with_its_fault():
    characters.keep("Ada", KINDS["aleena"]).write_text("[kind.Ada]\nmele = 3\n")
    player = Player(CharacterList())
    assert player.sees("ada.toml:2:") and player.sees('Did you mean "melee"?')
    player.click("Edit")
    assert isinstance(player.scene, CharacterList)


def test_a_failed_save_keeps_the_form_open(home):
    player = Player(CreationPage(forms()[1]))
    clicks(player, "Next", "Suggest one")
    home.mkdir(exist_ok=True)
    characters.folder().write_text("in the way")
    player.click("Save")
    assert player.sees("could not be saved")
    player.click("OK")
    assert player.scene.unsaved()


def test_every_card_with_a_figure_on_it_explains_it():
    for form in forms():
        parts = [part for step in form.steps(form.blank()) for part in step.parts if isinstance(part, Cards)]
        for card in (card for part in parts for card in part.cards if re.search(r"\d", card.note + card.price)):
            words, topic = meanings.spelled_out(card.note, card.price)
            assert words and topic in book(form.rules), card.label
    player = Player(CharacterList())
    clicks(player, "Amar Lite", "Next")
    player.hover("Knife")
    assert player.sees("DAM is added to the damage die.")
