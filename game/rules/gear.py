"""Things that can be carried, with the figures of Amar Lite's armor and weapon tables."""

from msgspec import Struct

from game.names import keyword


class Item(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    like: str = ""  # for a level's own gear: the printed item that it is drawn as and stands for in other rules
    enc: int = 0
    ap: int = 0
    shield: bool = False
    melee: int | None = None  # DAM in melee
    missile: int | None = None  # DAM when shot or thrown
    range: int = 0  # normal range in metres
    crossbow: bool = False
    light: int = 0  # metres lit around the bearer
    potion: bool = False  # heals a die
    healing: int = 0  # added to the bearer's Healing spells
    price: int = 0  # in silver

    @property
    def model(self) -> str:
        return self.like or self.name

    @property
    def is_weapon(self) -> bool:
        return self.melee is not None or self.missile is not None

    @property
    def trifle(self) -> bool:
        """Weighs nothing, and is neither weapon nor armor."""
        return not (self.enc or self.ap or self.is_weapon)


# Weapon types: (DAM, ENC).
SMALL, MEDIUM, LARGE = (0, 1), (2, 2), (4, 3)
NORMAL_RANGE = {SMALL: 15, MEDIUM: 30, LARGE: 40}
UNARMED = Item("unarmed", melee=-2)


def _melee(name: str, size: tuple[int, int], price: int) -> Item:
    return Item(name, enc=size[1], melee=size[0], price=price)


def _throwable(name: str, size: tuple[int, int], price: int) -> Item:
    """Whatever its size in melee, it is a small missile weapon when thrown."""
    return Item(name, enc=size[1], melee=size[0], missile=SMALL[0], range=NORMAL_RANGE[SMALL], price=price)


def _missile(name: str, size: tuple[int, int], price: int, crossbow: bool = False) -> Item:
    return Item(name, enc=size[1], missile=size[0], range=NORMAL_RANGE[size], crossbow=crossbow, price=price)


GEAR = {
    keyword(item.name): item
    for item in (
        Item("shield", ap=1, enc=1, shield=True, price=10),
        Item("leather", ap=1, enc=1, price=15),
        Item("ringed mail", ap=2, enc=2, price=45),
        Item("cuirboullie", ap=3, enc=3, price=68),
        Item("chain mail", ap=4, enc=4, price=168),
        _throwable("knife", SMALL, 5),
        _throwable("hatchet", SMALL, 6),
        _melee("light mace", SMALL, 8),
        _melee("staff", SMALL, 6),
        _melee("short sword", SMALL, 15),
        _melee("long sword", MEDIUM, 25),
        _melee("heavy mace", MEDIUM, 14),
        _melee("club", MEDIUM, 4),
        _throwable("spear", MEDIUM, 10),
        _melee("flail", MEDIUM, 16),
        _melee("great sword", LARGE, 45),
        _melee("Hercules club", LARGE, 12),
        _melee("halberd", LARGE, 30),
        _melee("great axe", LARGE, 15),
        _missile("sling", SMALL, 2),
        _missile("bow", MEDIUM, 15),
        _missile("light crossbow", MEDIUM, 30, crossbow=True),
        _missile("large bow", LARGE, 35),
        _missile("heavy crossbow", LARGE, 55, crossbow=True),
        Item("torch", light=5, price=1),
        Item("lantern", light=7, price=10),
        Item("healing potion", potion=True, price=25),
        Item("amulet", healing=1, price=60),
        Item("key"),
    )
}


def other_uses(item: Item) -> list[str]:
    """What an item does in every rule system."""
    uses = (
        (item.crossbow, "fires every second round"),
        (item.light, f"lights {item.light} m"),
        (item.potion, "heals a die"),
        (item.healing, f"+{item.healing} to Healing"),
    )
    return [text for applies, text in uses if applies]
