import numpy as np
import pytest
from PIL import Image

from cardfx import Tween
from cardfx.views.manager import manager_of


def flag(width=40, height=20):
    picture = Image.new("RGB", (width, height), "red")
    picture.paste("blue", (0, 0, width // 2, height // 2))
    return picture


@pytest.mark.parametrize(
    ("given", "size", "drawn"),
    [
        ({}, (40, 20), (140, 80, 180, 100)),
        ({"height": 60}, (120, 60), (100, 60, 220, 120)),
        ({"width": 80, "height": 80}, (80, 80), (120, 70, 200, 110)),
    ],
)
def test_it_keeps_its_shape_inside_the_sides_given(game, given, size, drawn):
    image = game.view.image(flag(), **given)
    shot = game.screenshot()
    assert ((image.width, image.height), shot.getbbox()) == (size, drawn)
    assert (shot.getpixel((150, 85)), shot.getpixel((170, 95))) == ((0, 0, 255), (255, 0, 0))


def test_a_large_picture_is_drawn_pixel_for_pixel(bare, tmp_path):
    game = bare(size=(640, 360), canvas=(640, 360))
    noise = np.random.default_rng(1).integers(0, 256, (360, 640, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    game.view.image(tmp_path / "noise.png")
    assert np.abs(np.asarray(game.screenshot(), int) - noise).max() <= 2


def test_a_tween_of_its_width_paints_it_only_a_few_times(game):
    image = game.view.image(flag(), width=40)
    game.view.world.play(Tween(width=160, duration=0.5).on(image))
    for _ in range(32):
        game.step()
    assert len(manager_of(game.view)._stage.ui.atlas.cells) <= 5


def test_a_bad_picture_changes_nothing(game, tmp_path):
    image = game.view.image(picture := flag())
    for bad, complaint in ((tmp_path / "none.png", "no such file"), (3, "must be a path")):
        with pytest.raises(ValueError, match=complaint):
            image.picture = bad
    assert image.picture is picture
    image.picture = flag(10, 30)
    assert game.screenshot().getbbox() == (155, 75, 165, 105)


def test_one_file_is_painted_once_until_it_changes(game, tmp_path):
    flag().save(path := tmp_path / "flag.png")
    game.view.row(*(game.view.image(path) for _ in range(5)))
    game.step()
    assert len(manager_of(game.view)._stage.ui.atlas.cells) == 1
    flag(60, 20).save(path)
    assert game.view.image(path).width == 60
