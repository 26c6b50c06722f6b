import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.figures import FIGURES
from game.ui.art import poses, sprites, store
from game.ui.art.sprites import Outfit
from tests.ui.test_sprites import WEAPONS, all_differ, pixels, png, solid

ACTIONS = "swing thrust throw bow crossbow crank cast parry cover dodge flinch fall rise handle jump"
CYCLES = "breathe walk float swim climb"


def drawn(outfit, pose):
    return sprites.posed(outfit, pose, 64, False)


def at_rest(outfit, crouching=False):
    return drawn(outfit, poses.stance(sprites.style(outfit), crouching))


def during(outfit, action, seconds):
    return drawn(outfit, poses.action(action, sprites.style(outfit), False)[round(seconds * poses.RATE)])


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_moves_its_legs_crouches_and_ends_its_fall_on_the_ground(name):
    outfit = Outfit(name, "unarmed")
    style, standing = sprites.style(outfit), solid(at_rest(outfit))
    steps = [drawn(outfit, pose) for pose in poses.cycle("walk", style, False)]
    assert all_differ([image.subsurface(0, y - 8, image.width, image.height - y + 8) for image, (_, y) in steps])
    assert all_differ([drawn(outfit, pose).image for pose in poses.cycle("breathe", style, False)])
    assert solid(at_rest(outfit, crouching=True)).top > standing.top
    fallen = solid(drawn(outfit, poses.lying(style)))
    assert fallen.width > fallen.height and fallen.top > 0.8 * standing.top


@pytest.mark.parametrize("name", FIGURES)
def test_the_fallen_shut_their_eyes_and_change_in_nothing_else(name):
    outfit = Outfit(name)
    fallen = poses.lying(sprites.style(outfit))
    shut, staring = (drawn(outfit, pose) for pose in (fallen, fallen._replace(shut=0)))
    assert (shut.anchor, shut.image.size) == (staring.anchor, staring.image.size)
    changed = sum(a != b for a, b in zip(pixels(shut.image), pixels(staring.image), strict=True))
    assert changed < len(pixels(shut.image)) / 20
    assert bool(changed) == (name not in ("knight", "giant_spider"))  # a visor, and no eyelids


@pytest.mark.parametrize("name", FIGURES)
def test_a_swimmer_has_its_head_above_the_water_and_its_legs_below(name):
    outfit = Outfit(name)
    for gait in ("float", "swim"):
        for pose in poses.cycle(gait, sprites.style(outfit), False):
            body = solid(drawn(outfit, pose))
            assert body.top < -15 and body.bottom > 12


@given(st.sampled_from(FIGURES), st.sampled_from(WEAPONS), st.sampled_from((ACTIONS + " " + CYCLES).split()), st.data())
def test_no_pose_parts_a_figure_from_a_limb(name, weapon, doing, data):
    outfit = Outfit(name, weapon, data.draw(st.booleans()))
    table = poses.cycle if doing in CYCLES.split() else poses.action
    pose = data.draw(st.sampled_from(table(doing, sprites.style(outfit), data.draw(st.booleans()))))
    assert len(pygame.mask.from_surface(drawn(outfit, pose).image, 60).connected_components(30)) == 1


@pytest.mark.parametrize("weapon", ["long_sword", "great_axe", "spear", "knife"])
def test_a_blow_reaches_out_as_it_lands(weapon):
    outfit = Outfit("human", weapon)
    assert solid(during(outfit, sprites.style(outfit), poses.IMPACT)).right > solid(at_rest(outfit)).right + 12


@pytest.mark.parametrize("weapon", ["bow", "large_bow", "light_crossbow", "heavy_crossbow"])
def test_a_missile_is_on_the_string_until_it_is_let_go(weapon):
    outfit = Outfit("human", weapon)
    style, release = sprites.style(outfit), round(poses.RELEASE * poses.RATE)
    before, after = poses.action(style, style, False)[release - 1 : release + 1]
    assert (before.loaded, after.loaded) == (1, 0)
    assert all_differ([drawn(outfit._replace(spent=spent), before).image for spent in (False, True)])


@pytest.mark.parametrize(("name", "usually"), [("human", False), ("knight", True)])
def test_a_shield_shows_if_it_is_carried(name, usually):
    shown = {shield: pixels(at_rest(Outfit(name, None, shield)).image) for shield in (None, False, True)}
    assert shown[None] == shown[usually] != shown[not usually]


def test_a_levels_own_picture_moves_as_a_whole_and_is_never_mirrored():
    picture = pygame.image.load(store.SPRITES / "props/cart.png")
    outfit = Outfit((store.SPRITES / "props/cart.png").read_bytes())
    assert pixels(picture) != pixels(pygame.transform.flip(picture, True, False))
    right, left = (sprites.posed(outfit, poses.stance("whole", False), 96, flipped) for flipped in (False, True))
    assert pixels(right.image) == pixels(left.image)
    post = Outfit(png((10, 40)))
    fallen = solid(drawn(post, poses.lying("whole")))
    assert fallen.width > 2 * fallen.height
    assert solid(during(post, "thrust", poses.IMPACT)).right > solid(at_rest(post)).right
