"""Making a character for Amar Lite Lite: one question."""

from msgspec.structs import replace

from game.rules.character import Character
from game.rules.creation import Card, Cards, Creation, Step, in_calling
from game.rules.sheet import title
from game.rules.spells import SPELLS

# For each specialty: the calling that it is in other rules, its picture, and what it is good for.
_SPECIALTIES = {
    "melee": ("warrior", "long sword", "You are great with a sword, up close."),
    "missile": ("archer", "bow", "You hit things far away with a bow."),
    "thievery": ("thief", "sneak", "You sneak, climb, swim and open locks."),
    "magic": ("wizard", "fireball", "You know all eight magic spells."),
}


class BySpecialty(Creation):
    def blank(self) -> Character:
        return self._best_at(Character(), "melee")

    def steps(self, draft: Character) -> list[Step]:
        chosen = self.own(draft).get("specialty")
        cards = tuple(
            Card(title(name), note, picture, self._best_at(draft, name), name == chosen)
            for name, (_, picture, note) in _SPECIALTIES.items()
        )
        return [Step("Best at", "What are you best at? Pick one.", (Cards("", cards, large=True),))]

    def _best_at(self, draft: Character, specialty: str) -> Character:
        calling = _SPECIALTIES[specialty][0]
        draft = in_calling(draft, calling, tuple(SPELLS) if specialty == "magic" else ())
        return self.written(replace(draft, description=f"Human {calling}"), specialty=specialty)
