import io
from random import Random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.bake import ground
from game.cli.main import main
from game.content.level import Level, Placement, Thing
from game.grid.grid import Grid, Layout
from game.grid.sight import spread
from game.grid.terrain import CURRENTS, SURFACES, TERRAINS, THEMES, Cell
from game.rules.character import Character
from game.ui.board import baked, canvases, kit, picture
from game.ui.board.camera import Camera
from game.ui.board.landscape import Landscape
from game.ui.board.light import Lighting
from game.ui.board.looks import LOOKS
from game.ui.board.minimap import Minimap
from game.ui.board.painter import Painter
from game.ui.board.patch import Patch
from game.ui.board.survey import Land

TILE = 32
NAMES = {".": "ground", "#": "wall", "~": "water", "-": "shallows", "+": "door", "/": "open_door", "t": "torch"}
CELLS = {mark: Cell(TERRAINS[name]) for mark, name in (NAMES | {"=": "bridge", " ": "void"}).items()}
CELLS["^"] = Cell(TERRAINS["ground"], height=4)


def level_of(*rows, cells=CELLS, **settings):
    return Level("Test", Layout(rows, cells), **settings)


def field_with(cell, **settings):
    return level_of(".....", ".....", "..?..", ".....", ".....", cells=CELLS | {"?": cell}, **settings)


def jumble(seed, theme, side=18):
    """Blots of every terrain, height, surface and current."""
    dice = Random(seed)
    terrains = [*TERRAINS.values(), *(TERRAINS[name] for name in ("wall", "water", "void", "bridge", "ground") * 5)]
    cells = {
        chr(0x100 + n): Cell(terrain, dice.choice((0, 0, 1, 2, 5)), dice.choice(SURFACES), dice.choice(CURRENTS))
        for n, terrain in enumerate(terrains)
    }
    marks = np.full((side, side), chr(0x100))
    for mark in dice.choices(list(cells), k=side * side // 2):
        x, y = dice.randrange(side), dice.randrange(side)
        marks[y : y + dice.randint(1, 3), x : x + dice.randint(1, 3)] = mark
    return level_of(*map("".join, marks), cells=cells, theme=theme, dark=seed % 2 == 1)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def middle(surface, tile):
    """The mean colour of the middle of a tile."""
    x, y = (n * TILE + TILE // 2 for n in tile)
    return pixels(surface)[x - 4 : x + 4, y - 4 : y + 4].mean(axis=(0, 1))


def whole_view(level):
    size = len(level.layout.rows[0]), len(level.layout.rows)
    return Camera(size, (0, 0, size[0] * TILE, size[1] * TILE), TILE)


def settled(landscape, camera, seconds=0):
    surface = canvases.opaque(camera.viewport.bottomright)
    for _ in range(5000):
        if not landscape.draw(surface, camera, seconds):
            return surface
    pytest.fail("The landscape never finished painting")


def still(level):
    return picture.level_picture(level, TILE)


@pytest.mark.parametrize("theme", THEMES)
def test_every_terrain_has_its_own_look(theme):
    level = level_of("...", ".?.", "...", theme=theme)
    land_kit, seen = kit.Kit(TILE), {}
    for name, terrain in TERRAINS.items():
        patch = Patch(Land(Grid(Layout(level.layout.rows, CELLS | {"?": Cell(terrain)})), LOOKS[theme]), land_kit, 0, 0)
        list(Painter(level).paint(patch))
        seen.setdefault(pygame.image.tobytes(patch.surface, "RGB"), set()).add(name)
    assert [names for names in seen.values() if len(names) > 1] in ([], [{"ground", "grass"}])


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES * 2)))
def test_a_pixel_is_the_same_whichever_chunk_it_is_painted_in(seed, theme):
    level, dice = jumble(seed, theme), Random(seed)
    land, tile_kit = Land(Grid(level.layout), LOOKS[theme]), kit.Kit(dice.choice((24, 40, 56)))
    lighting = Lighting(land, level.dark)
    lighting.sight = np.random.default_rng(seed).random((18, 18)) < 0.7

    def painted(left, top):
        patch = Patch(land, tile_kit, left, top)
        list(Painter(level).paint(patch))
        return pixels(lighting.shade(patch))

    for _ in range(4):
        left, top = (dice.randrange(-200, 16 * tile_kit.tile) for _ in range(2))
        assert np.abs(painted(left, top)[100:, 100:] - painted(left + 100, top + 100)[:-100, :-100]).max() <= 10


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_after_changes_the_picture_is_that_of_a_fresh_landscape(seed, theme):
    level, dice = jumble(seed, theme, side=30), Random(seed)
    camera, grid, changes = whole_view(level), Grid(level.layout), {}
    kept = Landscape(level)
    settled(kept, camera)
    for _ in range(3):
        changes[dice.randrange(30), dice.randrange(30)] = dice.choice(list(level.layout.cells.values()))
        sight = np.ones((30, 30), bool)
        sight[dice.randrange(30) :, dice.randrange(30) :] = False
        lights = [((dice.randrange(30), dice.randrange(30)), 6)]
        for landscape in (kept, fresh := Landscape(level)):
            landscape.set_grid(grid.changed(changes))
            landscape.set_sight(sight)
            landscape.set_lights(lights)
        shown = settled(kept, camera)
    assert np.abs(pixels(shown) - pixels(settled(fresh, camera))).max() <= 10


def test_opening_a_door_repaints_only_its_own_chunk(monkeypatch):
    level = level_of(*["." * 24] * 12, "#" * 12 + "+" + "#" * 11, *["." * 24] * 11)
    landscape, camera = Landscape(level), whole_view(level)
    shut = settled(landscape, camera)
    repainted, paint = [], Painter.paint
    monkeypatch.setattr(Painter, "paint", lambda self, patch: repainted.append(patch.area) or paint(self, patch))
    landscape.set_grid(Grid(level.layout).changed({(12, 12): CELLS["/"]}))
    assert np.abs(middle(settled(landscape, camera), (12, 12)) - middle(shut, (12, 12))).max() > 20
    assert repainted == [(8, 8, 8, 8)]


def test_the_editor_may_change_the_size_of_the_map():
    small, large = level_of("..", ".."), level_of("....", ".~~.", "....")
    landscape = Landscape(small)
    landscape.set_sight(np.zeros((2, 2), bool))
    settled(landscape, whole_view(small))
    landscape.set_grid(Grid(large.layout))
    camera = whole_view(large)
    assert (pixels(settled(landscape, camera)) == pixels(settled(Landscape(large), camera))).all()


def test_a_zoom_shows_a_likeness_at_once_and_then_the_real_picture():
    level = level_of(*["......~~~~~~######"] * 12)
    landscape, camera = Landscape(level), whole_view(level)
    surface = settled(landscape, camera)
    camera.zoom(2, (100, 100))
    assert landscape.draw(surface, camera, 0)
    real = pixels(settled(Landscape(level), camera))
    assert np.abs(pixels(surface) - real).mean() < 10
    assert (pixels(settled(landscape, camera)) == real).all()


def test_drawing_keeps_inside_the_viewport():
    surface = canvases.opaque((300, 200))
    Landscape(level_of("~~", "t.")).draw(surface, Camera((2, 2), (50, 40, 100, 80)), 0)
    drawn = pixels(surface).any(axis=2)
    assert drawn[50:150, 40:120].all()
    assert drawn.sum() == 100 * 80


def test_a_chunk_is_lit_before_a_pan_brings_it_into_view(monkeypatch):
    landscape, camera = Landscape(level_of(*["." * 40] * 40)), Camera((40, 40), (0, 0, 200, 200))
    surface = settled(landscape, camera)
    monkeypatch.setattr("game.ui.board.rota._SHARE_SECONDS", 60)
    for _ in range(40):
        camera.pan(8, 8)
        span = landscape._chunks.under(camera.viewport.move(*(-n for n in camera.origin)))
        assert all(chunk.lit for key, chunk in landscape._chunks.kept.items() if span.collidepoint(key))
        landscape.draw(surface, camera, 0)
        landscape.draw(surface, camera, 0)


def test_a_long_pan_keeps_only_the_chunks_near_the_view():
    landscape, camera = Landscape(level_of(*["." * 512] * 512)), Camera((512, 512), (0, 0, 200, 200))
    for n in range(12):
        camera.centre((n * 40, n * 40))
        settled(landscape, camera)
    assert len(landscape._chunks.kept) <= 32


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_nothing_shows_of_what_a_canvas_held_before(seed, theme):
    level, pictures = jumble(seed, theme), []
    for colour in ("black", "magenta"):
        used = [canvases.canvas() for _ in range(len(canvases._spare()) + 8)]
        while used:
            used.pop().fill(colour)
        pictures.append(pixels(picture.level_picture(level, 96)))
    assert (pictures[0] == pictures[1]).all()


def test_close_up_few_textures_are_kept_and_the_picture_is_the_same_on_coming_back():
    grounds = ("dirt", "mud", "rough", "undergrowth", "planks", "carpet", "floor", "water", "shallows")
    cells = {str(n): Cell(TERRAINS[name]) for n, name in enumerate(grounds)}
    level = level_of(*["".join(mark * 24 for mark in cells)] * 4, cells=cells)
    landscape, camera = Landscape(level), Camera((24 * len(cells), 4), (0, 0, 256, 256), 128)
    pictures = []
    for n in (*range(len(cells)), 0):
        camera.centre((24 * n + 12, 2))
        pictures.append(pixels(settled(landscape, camera)))
        assert len(landscape._kit._textures) <= 7
    assert (pictures[0] == pictures[-1]).all()


def test_a_landscape_that_rests_halfway_goes_on_to_the_same_picture():
    level = jumble(3, "castle")
    landscape, camera = Landscape(level), Camera((18, 18), (0, 0, 900, 700), 112)
    surface = settled(landscape, camera)
    camera.zoom(1)
    for _ in range(40):
        landscape.draw(surface, camera, 0)
    landscape.rest()
    assert len(landscape._kit._textures) <= 6
    assert (pixels(settled(landscape, camera)) == pixels(settled(Landscape(level), camera))).all()


@pytest.mark.parametrize("rows", [["~~~~"] * 4, ["...", ".t.", "..."]])
def test_water_and_flames_move_with_the_seconds(rows):
    level = level_of(*rows)
    landscape, camera = Landscape(level), whole_view(level)
    first, again, later = (pixels(settled(landscape, camera, seconds)) for seconds in (1, 1, 1.5))
    assert (first == again).all()
    assert (first != later).any()


def test_fog_is_darker_and_bluer_and_leaves_the_rest_alone():
    level = level_of(*["." * 12] * 7)
    landscape, camera = Landscape(level), whole_view(level)
    clear = settled(landscape, camera)
    landscape.set_sight(np.broadcast_to(np.arange(12) < 6, (7, 12)))
    foggy = settled(landscape, camera)
    assert (middle(foggy, (3, 3)) == middle(clear, (3, 3))).all()
    (_, green, blue), (_, clear_green, clear_blue) = middle(foggy, (9, 3)), middle(clear, (9, 3))
    assert 0.4 < green / clear_green < 0.8
    assert blue / green > 1.25 * clear_blue / clear_green
    landscape.set_sight(None)
    assert (pixels(settled(landscape, camera)) == pixels(clear)).all()


def fogged(level, hidden):
    """The level in full sight, and with these tiles, given as [y, x], out of it."""
    landscape, camera = Landscape(level), whole_view(level)
    clear, sight = settled(landscape, camera), np.ones(Grid(level.layout).codes.shape, bool)
    sight[hidden] = False
    landscape.set_sight(sight)
    return clear, settled(landscape, camera)


def test_one_hidden_tile_is_shaded_but_faintly():
    clear, foggy = fogged(level_of(*["." * 7] * 7), np.s_[3, 3])
    assert 0.75 < middle(foggy, (3, 3))[1] / middle(clear, (3, 3))[1] < 0.95


def test_a_house_whose_front_is_seen_has_no_fog_on_its_roof():
    clear, foggy = fogged(level_of("." * 9, *["..#####.."] * 5, "." * 9, theme="town"), np.s_[:5])
    assert (middle(foggy, (4, 2)) == middle(clear, (4, 2))).all()
    assert middle(foggy, (0, 2))[1] < 0.8 * middle(clear, (0, 2))[1]


def test_at_night_and_in_fog_a_rampart_the_yard_and_a_wall_differ_in_brightness():
    cells = CELLS | {"W": Cell(TERRAINS["floor"], 4, "castle_wall")}
    _, foggy = fogged(level_of(*["..WWW.....###.."] * 9, cells=cells, theme="castle", dark=True), np.s_[:])
    rampart, yard, wall = (middle(foggy, (x, 4)).sum() for x in (3, 7, 11))
    assert rampart > 1.5 * yard > 1.5 * 1.5 * wall


def test_a_rock_face_is_rock_from_top_to_foot_and_a_waterfall_below_water():
    high = {"R": "rock_face", "W": "water", "^": "ground"}
    cells = CELLS | {mark: Cell(TERRAINS[name], 6) for mark, name in high.items()}
    cliff = still(level_of(*["^^^^^WWW^^"] * 2, *["R" * 10] * 2, *[".....~~~.."] * 2, cells=cells))
    for y in (2, 3):
        (red, green, blue), water = middle(cliff, (2, y)), middle(cliff, (6, y))
        assert green < 1.1 * max(red, blue)
        assert water[2] > 160 > blue


def test_in_the_dark_the_bright_tiles_are_those_that_the_rules_light():
    level = level_of(*[".....#....."] * 7, dark=True)
    grid, landscape, camera = Grid(level.layout), Landscape(level), whole_view(level)
    unlit = settled(landscape, camera)
    landscape.set_lights([((3, 3), 6)])
    lit = settled(landscape, camera)
    floor = [(x, y) for x in range(11) for y in range(7) if x != 5]
    assert {tile for tile in floor if middle(lit, tile)[0] > 1.7 * middle(unlit, tile)[0]} == spread(grid, (3, 3), 6)


@pytest.mark.parametrize("theme", THEMES)
def test_shallows_are_much_lighter_than_deep_water(theme):
    water = still(level_of(*["---~~~"] * 3, theme=theme))
    assert middle(water, (1, 1))[1] > 1.3 * middle(water, (4, 1))[1]


def test_each_current_is_whiter_than_the_last():
    rivers = (level_of(*["~" * 6] * 6, cells={"~": Cell(TERRAINS["water"], current=name)}) for name in CURRENTS)
    whiteness = [pixels(still(river))[..., 0].mean() for river in rivers]
    assert (np.diff(whiteness) > 3).all()


def test_high_ground_is_lighter():
    rows = ["......", ".^^^^.", ".^^^^.", ".^^^^.", "......"]
    assert middle(still(level_of(*rows)), (2, 2))[1] > 1.15 * middle(still(level_of(*["......"] * 5)), (2, 2))[1]


def test_each_surface_has_its_own_cliff():
    cliffs = {pixels(still(field_with(Cell(TERRAINS["ground"], 4, climb)))).tobytes() for climb in SURFACES}
    assert len(cliffs) == len(SURFACES)


@pytest.mark.parametrize(
    ("rows", "east"),
    [
        ((".~~~.", ".===.", ".~~~."), True),
        (("...", "~=~", "~=~", ".=."), False),
        ((".  .", ".==.", ".==.", ".  ."), True),
    ],
)
def test_a_bridge_runs_from_bank_to_bank(rows, east):
    survey = Land(Grid(Layout(rows, CELLS)), LOOKS["forest"]).survey(pygame.Rect(0, 0, 4, 4))
    assert set(survey.spans_east[survey.named("bridge")]) == {east}


def test_a_terrain_is_painted_as_its_like_with_its_picture_on_top():
    red, png = pygame.Surface((8, 8)), io.BytesIO()
    red.fill("red")
    pygame.image.save(red, png, "red.png")
    own = replace(TERRAINS["mud"], name="tar", like="mud")
    assert (pixels(still(field_with(Cell(own)))) == pixels(still(field_with(Cell(TERRAINS["mud"]))))).all()
    pictured = still(field_with(Cell(replace(own, picture="red.png")), pictures={"red.png": png.getvalue()}))
    assert middle(pictured, (2, 2))[0] > 170 > 20 > middle(pictured, (2, 2))[1]


@pytest.mark.parametrize(
    ("extra", "shown"),
    [
        ({"units": (Placement("Ann", "party", (2, 2), Character()),)}, True),
        ({"units": (Placement("Ann", "party", (2, 2), Character(), reserve=True),)}, False),
        ({"starts": ((2, 2),)}, True),
        ({"things": (Thing("chest", "Box", (2, 2)),)}, True),
        ({"things": (Thing("chest", "Box", (2, 2), find=8),)}, False),
        ({"things": (Thing("trap", "Pit", (2, 2)),)}, False),
    ],
)
def test_a_picture_keeps_reserves_and_concealed_things_secret(extra, shown):
    level = field_with(CELLS["."], **extra)
    assert (pixels(still(level)) != pixels(picture.level_picture(level, TILE, figures=False))).any() == shown


@pytest.mark.parametrize("size", [(1, 1), (20, 12), (512, 1), (1, 512), (512, 512)])
def test_any_map_has_a_preview_and_a_minimap(size):
    level = level_of(*["~" * size[0]] * size[1])
    preview = picture.preview(level, (300, 200))
    assert preview.size == (300, 200)
    assert preview.get_at((150, 100)).b > 90
    minimap, room, surface = Minimap(level), pygame.Rect(20, 10, 200, 120), canvases.opaque((240, 140))
    minimap.draw(surface, room)
    assert pixels(surface)[20:220, 10:130].sum() == pixels(surface).sum() > 0
    assert minimap.tile_at(room, (-50, -50)) == (0, 0)
    assert minimap.tile_at(room, (999, 999)) == (size[0] - 1, size[1] - 1)


def test_a_minimap_that_follows_the_sight_looks_as_a_new_one():
    level, room, chance = level_of(*[".^~#.." * 5] * 20), (0, 0, 90, 60), np.random.default_rng(1)
    following, surfaces = Minimap(level), (canvases.opaque((90, 60)), canvases.opaque((90, 60)))
    for corner in (None, (0, 0), (3, 9), (3, 9), (16, 26), None):
        mask = corner and np.pad(
            chance.random((4, 4)) < 0.7, [(corner[0], 16 - corner[0]), (corner[1], 26 - corner[1])]
        )
        for minimap, surface in zip((following, Minimap(level)), surfaces, strict=True):
            minimap.set_sight(mask)
            minimap.draw(surface, room)
        assert (pixels(surfaces[0]) == pixels(surfaces[1])).all()


def test_a_click_on_a_dot_of_the_minimap_gives_its_tile():
    level, room, surface = level_of(*["." * 30] * 20), (10, 10, 240, 240), canvases.opaque((260, 260))
    minimap = Minimap(level)
    minimap.draw(surface, room, Camera((30, 20), (0, 0, 640, 360)), [((23, 4), "magenta", "diamond")])
    dot = np.argwhere((pixels(surface) == (255, 0, 255)).all(axis=2)).mean(axis=0)
    assert minimap.tile_at(room, tuple(dot)) == (23, 4)


def test_the_baked_files_are_those_that_the_baker_makes():
    sheets = ground.sheets()
    names = {f"{name}.jpg" for name in ground.TEXTURES} | {f"{name}.png" for name in sheets}
    assert {path.name for path in baked.FOLDER.iterdir()} == names | {baked.INDEX}
    for name, (side, cells) in sheets.items():
        assert len(baked.sheet(name)) == len(cells)
        for image, (x, y) in baked.sheet(name):
            assert pygame.Rect(0, 0, side, side).contains(side // 2 - x, side // 2 - y, *image.size)
        assert any(piece.image.get_bounding_rect() for piece in baked.sheet(name)), name


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_what_is_read_ahead_is_baked_and_holds_the_textures_of_plain_ground(seed, theme, monkeypatch):
    files = {path.stem for path in baked.FOLDER.iterdir()}
    assert set(baked.wanted(LOOKS[theme], jumble(seed, theme).layout.cells.values())) <= files
    level, asked, texture = level_of("..#~.", ".-#=.", "..+..", theme=theme), set(), baked.texture
    monkeypatch.setattr(baked, "texture", lambda name: asked.add(name) or texture(name))
    still(level)
    assert len(asked) > 6
    assert asked <= {baked.NOISE, *baked.wanted(LOOKS[theme], CELLS.values())}


@pytest.fixture
def level_file(tmp_path):
    path = tmp_path / "glade.toml"
    path.write_text('name = "Glade"\nmap = """\n#####\n#@.~#\n#####\n"""\n')
    return path


def test_render_draws_the_whole_map(level_file, tmp_path):
    assert main(["render", str(level_file), str(tmp_path / "out.png")]) == 0
    assert pygame.image.load(tmp_path / "out.png").size == (5 * 64, 3 * 64)


def test_render_says_when_it_cannot_write(level_file, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["render", str(level_file), str(level_file / "out.png")])
    assert "cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "out", "status"), [("map = [", "out.png", 1), (None, "glade.toml", 2)])
def test_render_writes_nothing_for_a_faulty_level_or_a_name_that_is_no_picture(level_file, text, out, status, capsys):
    level_file.write_text(before := text or level_file.read_text())
    with pytest.raises(SystemExit) as stop:
        main(["render", str(level_file), str(level_file.with_name(out))])
    assert stop.value.code == status
    assert "glade.toml" in capsys.readouterr().err
    assert level_file.read_text() == before
    assert not level_file.with_name("out.png").exists()


def test_a_chunk_painted_before_a_change_was_undone_can_be_lit_again():
    level = level_of(*["...."] * 9, "..+.", *["...."] * 6)
    landscape, camera, grid = Landscape(level), whole_view(level), Grid(level.layout)
    landscape.set_grid(grid.changed({(2, 9): CELLS["/"]}))
    settled(landscape, camera)
    fresh, fog = Landscape(level), np.zeros(grid.codes.shape, np.bool_)
    landscape.set_grid(grid)
    for each in (landscape, fresh):
        each.set_sight(fog)
    assert (pixels(settled(landscape, camera)) == pixels(settled(fresh, camera))).all()
