import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.board.camera import ZOOM_STEPS, Camera

WINDOW = (0, 0, 1280, 720)
HUD = (40, 90, 300, 140)
tiles = st.tuples(st.integers(0, 99), st.integers(0, 59))
zooms = st.sampled_from(ZOOM_STEPS)


def settle(camera):
    for _ in range(300):
        camera.update(1 / 60)
    assert not camera.gliding


@given(tiles, tiles, zooms)
def test_every_pixel_of_a_tile_leads_back_to_it(centre, tile, zoom):
    camera = Camera((100, 60), (30, 20, 900, 500), zoom, HUD)
    camera.centre(centre)
    rect = camera.rect_of(tile)
    assert camera.tile_at(rect.topleft) == camera.tile_at((rect.right - 1, rect.bottom - 1)) == tile
    assert camera.tile_at(rect.bottomright) == (tile[0] + 1, tile[1] + 1)


@given(st.tuples(st.integers(0, 1279), st.integers(0, 719)), st.integers(-3, 3))
def test_zooming_keeps_the_map_still_under_the_pointer(pointer, steps):
    camera = Camera((200, 200), WINDOW, 64, HUD)
    before = camera.to_map(pointer)
    camera.zoom(steps, pointer)
    assert camera.tile == ZOOM_STEPS[ZOOM_STEPS.index(64) + steps]
    assert camera.to_map(pointer) == pytest.approx(before, abs=1 / camera.tile)


@pytest.mark.parametrize(("steps", "tile"), [(99, ZOOM_STEPS[-1]), (-99, ZOOM_STEPS[0])])
def test_zooming_stops_at_the_last_step(steps, tile):
    camera = Camera((20, 20), WINDOW)
    camera.zoom(steps)
    camera.zoom(steps)
    assert camera.tile == tile


@given(st.integers(1, 512), st.integers(1, 512), zooms, st.floats(-1e6, 1e6), st.floats(-1e6, 1e6))
def test_panning_cannot_lose_the_map(width, height, zoom, dx, dy):
    camera = Camera((width, height), WINDOW, zoom)
    camera.pan(dx, dy)
    assert camera.visible()


def test_fit_chooses_the_closest_zoom_that_shows_everything_clear_of_the_panels():
    camera = Camera((20, 10), WINDOW, margins=HUD)
    camera.fit()
    assert camera.tile == 40
    assert camera.clear.contains(camera.rect_of((0, 0)).union(camera.rect_of((19, 9))))
    camera.fit(smallest=56)
    assert camera.tile == 56


def test_a_glide_takes_time_and_ends_where_centre_would():
    gliding, jumping = Camera((100, 60), WINDOW), Camera((100, 60), WINDOW)
    start = gliding.origin
    gliding.glide((0, 40))
    jumping.centre((0, 40))
    assert gliding.update(1 / 60)
    assert start[0] < gliding.origin[0] < jumping.origin[0]
    settle(gliding)
    assert gliding.origin == jumping.origin


def test_panning_takes_over_from_a_glide():
    camera = Camera((100, 60), WINDOW)
    camera.glide((0, 0))
    camera.pan(5, 0)
    assert not camera.update(1)


@given(tiles, tiles, zooms)
def test_any_tile_can_be_brought_clear_of_the_panels(start, tile, zoom):
    camera = Camera((100, 60), WINDOW, zoom, HUD)
    camera.centre(start)
    camera.ensure_visible(tile)
    settle(camera)
    assert camera.clear.contains(camera.rect_of(tile))


def test_a_tile_in_plain_view_does_not_move_the_camera():
    camera = Camera((100, 60), WINDOW, margins=HUD)
    camera.ensure_visible((52, 31))
    assert not camera.gliding
