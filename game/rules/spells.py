"""Amar Lite's table of magic spells, which all three rule systems use."""

from typing import NamedTuple

MINUTE_ROUNDS = 10
MAGIC_ARMOR_AP = 2
FREEZE_PENALTY = -2
FREEZE_SAVE_DR = 8


class Spell(NamedTuple):
    key: str
    name: str
    dr: int
    effect: str
    reach: int = 0  # metres; 0 is oneself or a neighbour
    blast: int = 0  # metres around the tile aimed at
    damage: int | None = None  # added to a die
    heals: bool = False
    save: int = 0  # the DR at which the target cancels it

    @property
    def harms(self) -> bool:
        """Casting it on someone is an attack."""
        return self.damage is not None or bool(self.save)

    @property
    def lasts(self) -> bool:
        return self.damage is None and not self.heals


SPELLS = {
    spell.key: spell
    for spell in (
        Spell("healing", "Healing", 6, "Heals a die of wounds at once.", heals=True),
        Spell("fireball", "Fireball", 8, "A die +1 to everyone within 3 m.", reach=10, blast=3, damage=1),
        Spell("silence", "Silence", 6, "The target makes no sound for a minute.", reach=10),
        Spell("invisibility", "Invisibility", 10, "The target cannot be seen for a minute."),
        Spell("lightning_bolt", "Lightning bolt", 6, "A die +2 to one target.", reach=10, damage=2),
        Spell("water_breathing", "Water breathing", 8, "The target crosses water safely for a minute."),
        Spell("freeze", "Freeze", 6, "−2 to all the target's rolls for a minute.", reach=10, save=FREEZE_SAVE_DR),
        Spell("magic_armor", "Magic Armor", 6, "2 more armor for a minute."),
    )
}
