import io
import subprocess
import sys

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.bake import SourceError
from game.bake import sprites as baker
from game.content.figures import FIGURES
from game.folders import ASSETS
from game.grid.terrain import TERRAINS
from game.names import keyword
from game.rules.gear import GEAR
from game.rules.spells import SPELLS
from game.ui import theme
from game.ui.art import sprites, store

WEAPONS = [item.name for item in GEAR.values() if item.melee is not None or item.missile is not None]
BEASTS = ("wolf", "giant_spider", "zombie")
SIDES = ("friend", "foe", "neutral", "other")
# The landscape paints these itself.
LAND = """ground grass dirt floor planks carpet bridge stairs open_door void rough mud shallows tree wall door
    undergrowth battlements water rock_face"""
SCENERY = "oak pine dead_tree bush reeds pebble stalagmite fence_north stakes_north spit"
OBJECTS = "chest chest_open lever lever_pulled trap trap_sprung item ropes"
MISSILES = "arrow bolt stone knife hatchet spear"
ICONS = """move end_turn unarmed sneak climb jump swim ruler inventory use lockpick force search undo rewind
    hint threat party menu book silver hourglass app item"""
GLYPHS = "warning check cross diamond reload eye eye_shut alert sleep lock heart shield star arrow_down pause flag"


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def all_differ(images):
    return len({pixels(image) for image in images}) == len(images)


def solid(sprite):
    """The opaque part, measured from the anchor."""
    return sprite.image.get_bounding_rect(200).move(-sprite.anchor[0], -sprite.anchor[1])


def png(size, colour="red"):
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill(colour)
    file = io.BytesIO()
    pygame.image.save(image, file, "png")
    return file.getvalue()


def test_every_baked_picture_has_pixels():
    assert [key for key in store.index() if pygame.mask.from_surface(store.load(key)).count() < 100] == []


def test_sources_pictures_and_index_agree():
    def keys(folder, suffix):
        return {f"{path.parent.name}/{path.stem}" for path in folder.glob(f"*/*.{suffix}")}

    derived = ("loaded/", "portraits/", "shut/")
    assert keys(store.SPRITES, "png") == set(store.index())
    assert keys(baker.SOURCES, "svg") == {key for key in store.index() if not key.startswith(derived)}


def test_every_figure_has_its_own_picture_and_portrait():
    assert sorted(store.names("figures")) == sorted(FIGURES)
    assert all_differ([sprites.figure(name, 48).image for name in FIGURES])
    assert all_differ([sprites.portrait(name, 48) for name in FIGURES])


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_stands_on_its_anchor_and_keeps_near_its_tile(name):
    body = solid(sprites.figure(name, 100))
    assert 0 <= body.bottom <= 15
    assert body.left >= -60 and body.right <= 75
    assert 85 <= body.height <= 190


def test_trolls_and_ogres_are_bigger_than_a_man():
    man = solid(sprites.figure("human", 100))
    for name in ("troll", "ogre"):
        giant = solid(sprites.figure(name, 100, "unarmed"))
        assert giant.height > 1.15 * man.height and giant.width > 1.3 * man.width


@pytest.mark.parametrize("name", [name for name in FIGURES if name not in BEASTS])
def test_every_weapon_shows_in_every_hand(name):
    assert all_differ([sprites.figure(name, 48, weapon).image for weapon in (*WEAPONS, "unarmed")])
    assert store.index()[f"figures/{name}"].rig.weapon in (*map(keyword, WEAPONS), "unarmed")


def test_a_figure_holds_its_usual_weapon_unless_told_otherwise():
    assert pixels(sprites.figure("barghan", 64, "Great Axe").image) == pixels(sprites.figure("barghan", 64).image)


def test_a_beast_holds_nothing():
    assert pixels(sprites.figure("wolf", 64, "halberd").image) == pixels(sprites.figure("wolf", 64).image)


def test_gear_that_is_like_nothing_printed_is_an_empty_hand_and_a_sack():
    assert pixels(sprites.figure("guard", 64, "ladle").image) == pixels(sprites.figure("guard", 64, "unarmed").image)
    assert pixels(sprites.icon("ladle", 32)) == pixels(sprites.icon("item", 32))


@given(st.sampled_from(FIGURES), st.integers(16, 256), st.sampled_from(WEAPONS))
def test_a_flipped_figure_mirrors_about_its_anchor(name, tile, weapon):
    right, left = solid(sprites.figure(name, tile, weapon)), solid(sprites.figure(name, tile, weapon, True))
    assert (left.left, left.top, left.size) == (-right.right, right.top, right.size)


def test_sides_differ_in_shape():
    masks = [pygame.mask.from_surface(sprites.base(side, 64).image).to_surface() for side in SIDES]
    assert all_differ(masks)


def test_every_terrain_and_object_has_its_prop():
    names = {*TERRAINS, *f"{SCENERY} {OBJECTS} {MISSILES}".split()} - set(LAND.split())
    assert {name.partition("-")[0] for name in store.names("props")} == names
    assert all_differ([sprites.prop(name, 0, 48).image for name in names])


def test_variants_wrap_round():
    oaks = [sprites.prop("oak", variant, 32) for variant in range(4)]
    assert all_differ([oak.image for oak in oaks])
    assert sprites.prop("oak", 4001, 32) is oaks[1]
    assert sprites.prop("oak", -1, 32) is oaks[3]


@pytest.mark.parametrize("name", MISSILES.split())
def test_a_missile_turns_about_its_middle(name):
    assert abs(solid(sprites.prop(name, 0, 100)).centerx) <= 4


def test_every_item_spell_and_command_has_its_own_icon():
    names = {*GEAR, *SPELLS, *ICONS.split()}
    assert set(store.names("icons")) == names
    assert all_differ([sprites.icon(name, 32) for name in names])


def test_every_badge_and_lasting_spell_has_its_own_glyph():
    names = [*GLYPHS.split(), *(spell.key for spell in SPELLS.values() if spell.lasts)]
    assert set(store.names("glyphs")) == set(names)
    assert all_differ([sprites.glyph(name, 16, "white") for name in names])


@pytest.mark.parametrize("colour", ["#4080c0", (64, 128, 192), [64, 128, 192], pygame.Color(64, 128, 192)])
def test_a_glyph_takes_its_colour(colour):
    assert tuple(sprites.glyph("diamond", 24, colour).get_at((12, 12))) == pytest.approx((64, 128, 192, 255), abs=4)


def test_every_face_of_every_die_differs_at_16_pixels():
    faces = [(face, sides) for sides in (6, 8, 10, 20) for face in range(1, sides + 1)]
    assert all_differ([sprites.die(face, sides, 16, "white") for face, sides in faces])


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("colour", "mark"), [("white", theme.INK), ("#303848", theme.TEXT)])
def test_a_d6_shows_its_pips_on_light_and_dark(face, colour, mark):
    inside = sprites.die(face, 6, 48, colour).subsurface(5, 5, 38, 38)
    pips = pygame.mask.from_threshold(inside, pygame.Color(mark), (12, 12, 12, 255))
    assert len(pips.connected_components(20)) == face


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(ValueError, match="a d8 has no face 9"):
        sprites.die(9, 8, 16, "white")


@pytest.mark.parametrize(("size", "fitted"), [((10, 10), (80, 80)), ((20, 200), (11, 112)), ((900, 1), (80, 1))])
def test_a_levels_own_picture_is_fitted_to_the_tile(size, fitted):
    assert sprites.custom(png(size), 64).image.size == fitted


def test_an_unreadable_picture_still_shows():
    assert solid(sprites.custom(png((9, 9))[:40], 64)).width > 32


def test_sprites_need_no_window():
    code = "from game.ui.art import sprites as s; s.figure('goblin', 40, 'bow'); s.die(3, 20, 16, 'red')"
    without_numpy = "import sys; sys.modules['numpy'] = None; "
    subprocess.run([sys.executable, "-c", without_numpy + code], check=True, cwd=ASSETS.parent)


@pytest.mark.parametrize("key", ["weapons/knife", "props/stone", "glyphs/lock"])
def test_baking_gives_the_committed_picture(key):
    [(_, image, entry)] = baker.pictures(baker.SOURCES / f"{key}.svg")
    assert entry == store.index()[key]
    differences = [abs(new - old) for new, old in zip(pixels(image), pixels(store.load(key)), strict=True)]
    assert sum(differences) / len(differences) < 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<g data-mat="metal">', "mismatched tag"),
        ('<circle r="5"/>', "no group with a data-mat"),
        ('<g data-mat="jelly"><circle r="5"/></g>', '"jelly" should be one of'),
        ('<g data-mat="skin"><circle data-eyes="ajar" r="5"/></g>', '"ajar" should be open or shut'),
        ('<g data-mat="metal"><circle cx="90" r="5"/></g>', "nothing is drawn"),
        ('<g data-mat="metal"><circle r="15"/></g>', "cuts off"),
    ],
)
def test_a_bad_source_is_named_and_loses_nothing(tmp_path, body, cause):
    (tmp_path / "props").mkdir()
    (tmp_path / "props/orb.svg").write_text(f'<svg viewBox="-10 -10 20 20">{body}</svg>')
    (tmp_path / "props/orb.png").write_bytes(b"baked before")
    with pytest.raises(SourceError, match=rf"orb\.svg: .*{cause}"):
        baker.bake(tmp_path, tmp_path)
    assert (tmp_path / "props/orb.png").read_bytes() == b"baked before"


@pytest.mark.parametrize(
    ("bones", "cause"),
    [
        ({"torso": "0 0", "head": "0 0", "wing": "0 0"}, '"wing" should be one of'),
        ({"torso": "0 0"}, 'no group has the data-bone "head"'),
        ({"torso": "0 0", "head": "0 0", "arm": "0 0"}, "data-joint should be 4 numbers"),
        ({"torso": "0 0", "head": "0 0", "arm": "0 0 1 1"}, 'no group has the data-bone "off_arm"'),
    ],
)
def test_a_figure_with_bad_bones_is_named(tmp_path, bones, cause):
    part = '<g data-mat="skin"><circle r="5"/></g>'
    body = "".join(f'<g data-bone="{bone}" data-joint="{joint}">{part}</g>' for bone, joint in bones.items())
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures/imp.svg").write_text(f'<svg viewBox="-10 -10 20 20">{body}</svg>')
    with pytest.raises(SourceError, match=rf"imp\.svg: .*{cause}"):
        baker.bake(tmp_path, tmp_path)
