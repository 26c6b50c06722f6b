"""What a tile can be."""

from msgspec import Struct

Tile = tuple[int, int]
TILE_METRES = 2


class Terrain(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    blocks: bool = False  # nobody can enter
    opaque: bool = False  # stops sight
    wall: bool = False  # stops a blast, and a blow across its corner
    rough: bool = False  # costs double
    cover: bool = False
    deep: bool = False  # has to be swum
    light: float = 0  # metres lit around it
    like: str = ""  # a level's own terrain is painted as this built-in one...
    picture: str = ""  # ...with this file, in the level's folder, on top


_OPEN = ("ground", "grass", "dirt", "floor", "planks", "carpet", "bridge", "stairs", "open_door")
_LITTER = ("bones", "mushrooms", "flowers", "bedroll")
_OBSTACLES = (
    *("void", "boulder", "stump", "log", "stakes", "fence", "totem", "gravestone"),
    *("barrel", "crate", "table", "bed", "well", "cart", "stall", "altar", "rock_face"),
)

TERRAINS = {
    terrain.name: terrain
    for terrain in (
        *(Terrain(name) for name in _OPEN + _LITTER),
        *(Terrain(name, blocks=True) for name in _OBSTACLES),
        *(Terrain(name, rough=True) for name in ("rough", "mud", "shallows")),
        *(Terrain(name, blocks=True, opaque=True) for name in ("tree", "tent", "pillar")),
        *(Terrain(name, blocks=True, opaque=True, wall=True) for name in ("wall", "cave_mouth")),
        *(Terrain(name, blocks=True, light=5) for name in ("torch", "campfire", "brazier")),
        Terrain("door", opaque=True, wall=True),
        Terrain("undergrowth", cover=True),
        Terrain("battlements", cover=True),
        Terrain("water", rough=True, deep=True),
    )
}
SURFACES = ("steep_slope", "tree", "cliff", "castle_wall", "rope")
CURRENTS = ("calm", "undercurrents", "strong_undercurrents", "rapids", "strong_rapids")
THEMES = ("forest", "cave", "town", "castle", "marsh")


class Cell(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    terrain: Terrain
    height: float = 0
    climb: str = "cliff"
    current: str = "calm"

    @property
    def shut(self) -> bool:
        """A shut door: a wall until someone opens it."""
        return self.terrain.wall and not self.terrain.blocks


VOID = Cell(TERRAINS["void"])
