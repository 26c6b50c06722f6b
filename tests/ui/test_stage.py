import itertools
import math
import random

import pygame
import pytest

from game.battle import events
from game.rules.dice import Roll
from game.ui import sound
from game.ui.art import poses
from game.ui.battle.show import Show
from game.ui.battle.stage import gauges, pictures, strokes
from game.ui.battle.stage.performer import Performer
from game.ui.board.camera import Camera
from tests.scene import scene

FRAME = 1 / 60


def show_of(rows="Bg..\nS~~.", **kinds):
    return Show(scene(rows, **kinds).view(None))


def blow(success, defence="block"):
    roll = Roll(1, defence, 6, (4,), (), 4, 3, not success)
    return events.Struck("Goblin", ("Barghan",), (roll,), success, "spear", "spear", (0, 0), False)


def play(show, *told, each=lambda: None):
    show.present(told, show.view, 0)
    while show.busy:
        show.stage.update(FRAME)
        show.advance(FRAME)
        each()


def doing(show, name, action):
    puppet = show.stage.puppets[name]
    return puppet.action and puppet.action.poses is poses.action(action, puppet.style, False)


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


@pytest.mark.parametrize(
    ("gear", "event", "action"),
    [
        ('"club"', blow(True), "flinch"),
        ('"club"', blow(False), "parry"),
        ('"club", "shield"', blow(False), "cover"),
        ('"club", "shield"', blow(False, "dodge"), "dodge"),
    ],
)
def test_a_blow_is_met_as_the_dice_say_and_play_does_not_wait_for_the_recovery(gear, event, action):
    show = show_of(B=f'{{ kind = "Barghan", gear = [{gear}] }}')
    play(show, event)
    assert doing(show, "Goblin", "thrust") and doing(show, "Barghan", action)
    assert show.stage.lively
    show.stage.update(2)
    assert not show.stage.lively


def test_nobody_stirs_with_reduced_motion_or_when_skipping():
    show, poses_taken = show_of(), []
    show.stage.calm = True
    told = (blow(True), events.Moved("Goblin", ((2, 0), (3, 0)), 4))
    play(show, *told, each=lambda: poses_taken.extend(p.moving(0) for p in show.stage.puppets.values()))
    assert poses_taken and not any(poses_taken)
    show.stage.calm = False
    show.present(told[:1], show.view, 0)
    show.advance(math.inf)
    assert not any(puppet.action for puppet in show.stage.puppets.values())


@pytest.mark.parametrize(("to", "metres", "gait"), [((2, 0), 2, "walk"), ((1, 1), 2, "swim"), ((2, 0), 0, "climb")])
def test_the_gait_suits_the_way(to, metres, gait):
    show, seen = show_of(), set()
    goblin = show.stage.puppets["Goblin"]
    play(show, events.Moved("Goblin", (to,), metres), each=lambda: seen.add(goblin.gait))
    assert len(seen & set(poses.cycle(gait, goblin.style, False))) >= 2


def test_a_fireball_is_heard_to_burst_as_it_is_seen_to(monkeypatch):
    show, heard = show_of(), {}
    monkeypatch.setattr(sound, "play", lambda name: heard.setdefault(name, show.stage.seconds))
    play(show, events.SpellCast("Barghan", (), (), True, "fireball", (3, 0)))
    seen = next(born for born, effect in show.stage.effects if effect.grounded and effect.seconds > 1)
    sound.start()
    wave = pygame.sndarray.array(pygame.mixer.Sound(sound.FOLDER / "fireball.ogg"))[:, 0]
    sound.stop()
    assert heard["fireball"] + (abs(wave) > 0.6 * wave.max()).argmax() / 44100 == pytest.approx(seen, abs=0.06)


def test_a_blow_is_heard_as_it_lands(monkeypatch):
    show, heard = show_of(), {}
    monkeypatch.setattr(sound, "play", lambda name: heard.setdefault(name, show.stage.seconds))
    play(show, blow(False))
    assert list(heard) == ["dice", "swing", "block"]
    assert heard["block"] == pytest.approx(poses.IMPACT, abs=2 * FRAME)


def test_a_spent_crossbow_is_cranked_when_its_turn_comes(monkeypatch):
    battle, heard = scene("S...g"), []
    monkeypatch.setattr(sound, "play", heard.append)
    play(show_of("S...g"), events.TurnBegan("Sivirda"))
    assert heard == []
    kit = battle.view(None).named("Sivirda").kit
    kit.reloading = [(kit.held, 3)]
    play(show := Show(battle.view(None)), events.TurnBegan("Sivirda"))
    assert heard == ["crank"] and doing(show, "Sivirda", "crank")


def test_after_a_zoom_new_pictures_are_spread_over_frames(monkeypatch):
    show, surface = show_of(), pygame.Surface((1600, 900))
    show.stage.calm = True
    monkeypatch.setattr(pictures, "perf_counter", itertools.count().__next__)  # everything takes too long
    show.stage.draw(surface, show.camera, {})
    assert not show.stage.lively
    show.camera.tile, behind = 96, []
    for _ in range(4):
        show.stage.draw(surface, show.camera, {})
        behind.append(show.stage.lively)
    assert behind == [True, True, True, False]


def test_eight_archers_walk_and_shoot_in_under_five_seconds():
    show = show_of("\n".join(["B.........g"] + ["..........g"] * 7))
    told = []
    for unit in (unit for unit in show.view.units if unit.side == "enemy"):
        told.append(events.Moved(unit.name, tuple((x, unit.tile[1]) for x in (9, 8, 7, 6)), 8))
        told.append(events.Shot(unit.name, ("Barghan",), (), True, "bow", "bow", (0, 0), 12))
    play(show, *told)
    assert len(told) == 16 and show.stage.seconds < 5


def test_a_translucent_outline_is_even_and_closed():
    surface, camera = pygame.Surface((400, 400)), Camera((6, 6), pygame.Rect(0, 0, 400, 400))
    camera.tile = 32
    camera.centre((2, 2))
    strokes.outline(surface, camera, [(1, 1), (2, 1), (2, 2), (3, 3)], "#ffffff80", 6)
    assert len(set(pygame.surfarray.array_red(surface).flat)) == 2
    inside = pygame.mask.from_threshold(surface, "black", (1, 1, 1))
    assert len(inside.connected_components()) == 3


@pytest.mark.parametrize("seed", range(8))
def test_an_outline_covers_each_edge_of_any_tiles_once_and_nothing_else(seed):
    chance = random.Random(seed)
    tiles = {tile for tile in itertools.product(range(6), repeat=2) if chance.random() < 0.6}
    camera = Camera((6, 6), pygame.Rect(0, 0, 240, 240), 32)
    drawn, edges = pygame.Surface((240, 240)), pygame.Surface((240, 240))
    strokes.outline(drawn, camera, tiles, "#ffffff80", 4)
    for (x, y), (dx, dy) in itertools.product(tiles, ((1, 0), (-1, 0), (0, 1), (0, -1))):
        if (x + dx, y + dy) not in tiles:
            inner, outer = (camera.rect_of(tile).inflate(4, 4) for tile in ((x, y), (x + dx, y + dy)))
            edges.fill((128, 128, 128), inner.clip(outer))
    assert (pygame.surfarray.array_red(drawn) == pygame.surfarray.array_red(edges)).all()


def test_a_stage_that_keeps_its_arrangement_looks_as_one_that_never_does():
    chance, shows = random.Random(1), (show_of(), show_of())
    changes = (
        lambda show: None,
        lambda show: show.camera.pan(9, 4),
        lambda show: show.camera.zoom(1),
        lambda show: show.stage.puppets["Goblin"].face(show.stage.seconds % 3),
        lambda show: show.stage.puppets["Goblin"].begin("thrust", show.stage.seconds),
        lambda show: setattr(show.stage.puppets["Barghan"], "health", (round(show.stage.seconds) % 8, 8)),
        lambda show: setattr(show.stage.puppets["Barghan"], "x", show.stage.seconds % 2),
    )
    for _ in range(60):
        change, rings, frames = chance.choice(changes), chance.choice(({}, {}, {"Goblin": "#ffffff"})), []
        for show in shows:
            change(show)
            show.stage.update(0.1)
            for _ in range(8):  # new pictures are rationed
                shows[1].stage._tableau._of = None
                show.stage.draw(surface := pygame.Surface((1600, 900)), show.camera, rings)
                if not show.stage._studio.behind:
                    break
            frames.append(surface.get_buffer().raw)
        assert frames[0] == frames[1]


def painted(show, effect):
    surface = pygame.Surface((1600, 900), pygame.SRCALPHA)
    effect.paint(surface, show.camera, 0.5)
    return surface.get_bounding_rect()


def test_numbers_and_dice_over_one_figure_do_not_cover_each_other():
    show = show_of()
    play(show, *[blow(True), events.Harmed("Barghan", 1, 5)] * 4)
    boxes = [painted(show, effect) for _, effect in show.stage.effects if effect.tells]
    assert len(boxes) == 4
    assert not any(one.colliderect(other) for one, other in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("tile", [48, 64, 160])
def test_a_badge_and_its_timer_keep_to_their_own_figures_tile(tile):
    [(image, at)] = gauges.placed(None, (("freeze", "#ffffff", "10"),), "foe", tile, False)
    box = image.get_bounding_rect().move(at)
    assert -tile // 2 <= box.left < box.right <= tile // 2


def test_a_share_of_an_animation_is_never_outside_0_to_1_however_frames_fall():
    chance = random.Random(0)
    for _ in range(2000):
        performer, frame = Performer(None, None, None), chance.choice((1, 2, 2.2, 4.4, 6)) / 60
        for seconds in chance.choices((0.055, 0.1, 0.11, 0.15, 0.2, 0.22, 0.3), k=4):
            for share in performer.over(seconds):
                assert 0 <= share <= 1
                performer.time = frame
