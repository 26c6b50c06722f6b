"""The other spellings of keywords that the rule text and its readers use."""

from collections.abc import Collection

from game.names import keyword

_SAME = {
    "calm_waters": "calm",
    "calm_water": "calm",
    "undercurrent": "undercurrents",
    "strong_undercurrent": "strong_undercurrents",
    "deep_water": "water",
    "a_tree": "tree",
    "a_rope": "rope",
    "difficult_castle_wall": "rope",
    "leather_armor": "leather",
    "ring_mail": "ringed_mail",
    "cuir_bouilli": "cuirboullie",
    "throwing_knife": "knife",
    "potion": "healing_potion",
    "melee_skill": "melee",
    "missile_skill": "missile",
    "sneak": "sneaking",
    "behavior": "behaviour",
    "speciality": "specialty",
    "chieftain": "goblin_chieftain",
    "shaman": "goblin_shaman",
    "common_goblin": "goblin",
    "amar_lite_lite": "lite_lite",
    "d20_prototype": "d20",
    "the_d20_prototype": "d20",
}


def match(text: str, keywords: Collection[str]) -> str | None:
    """The one of `keywords` that `text` spells."""
    if text in keywords:
        return text
    word = keyword(text)
    american = word.replace("armour", "armor")
    for form in (word, american, _SAME.get(american)):
        if form in keywords:
            return form
    joined = american.replace("_", "")
    return next((known for known in keywords if known.replace("_", "") == joined), None)
