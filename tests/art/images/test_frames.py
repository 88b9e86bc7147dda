import math

import pytest
from PIL import Image

from cardfx.art.card_art import CardArt, art_impl

COLOURS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]


def frames():
    """Each has its left half clear."""
    images = [Image.new("RGBA", (8, 12), colour) for colour in COLOURS]
    for image in images:
        image.paste((0, 0, 0, 0), (0, 0, 4, 12))
        image.putpixel((7, 0), (0, 0, 0, 0))  # else libwebp crops it, and declares no alpha
    return images


def animated(path, images=None):
    first, *rest = images or frames()
    first.save(path, save_all=True, append_images=rest, lossless=True, disposal=0)
    return path


def colours(art, count):
    return [art.image("torch", frame=frame).getpixel((6, 6)) for frame in range(count)]


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png", None])
def test_every_form_of_animation_gives_the_same_frames(tmp_path, name):
    art = CardArt()
    art.add("torch", animated(tmp_path / name) if name else frames(), size=(64, 96), shape="alpha")
    face = art_impl(art).find("torch")
    assert (face.size, face.shape, face.frame_count, face.pixels) == ((64, 96), "alpha", 3, (8, 12))
    assert colours(art, 4) == [*COLOURS, COLOURS[0]]
    mask = art_impl(art).mask("torch", 2)
    assert mask[8:, 34:].all()
    assert not mask[:, :30].any()


def test_a_list_may_mix_forms_and_leaves_them_as_they_were(tmp_path):
    frames()[1].save(tmp_path / "still.png")
    art = CardArt()
    with Image.open(animated(tmp_path / "a.gif")) as gif:
        art.add("torch", [tmp_path / "still.png", gif, frames()[0]])
        assert gif.tell() == 0
        assert colours(art, 5) == [COLOURS[1], *COLOURS, COLOURS[0]]
        gif.seek(2)
        art.add("torch", gif)
    assert colours(art, 2) == [COLOURS[2]] * 2


def test_a_gif_whose_file_is_closed_gives_the_frame_that_was_loaded(tmp_path):
    with Image.open(animated(tmp_path / "a.gif")) as gif:
        gif.load()
    art = CardArt()
    art.add("torch", gif)
    assert colours(art, 2) == [COLOURS[0]] * 2


def test_a_texture_is_taken_as_arcade_would_draw_it():
    import arcade

    image = Image.frombytes("L", (2, 3), bytes(range(0, 240, 40))).convert("RGBA")
    texture, art, turn = arcade.Texture(image), CardArt(), Image.Transpose
    for given, expected in (
        (texture, image),
        (texture.flip_left_right(), image.transpose(turn.FLIP_LEFT_RIGHT)),
        (texture.flip_top_bottom(), image.transpose(turn.FLIP_TOP_BOTTOM)),
        (texture.rotate_90(), image.rotate(-90, expand=True)),
        (texture.rotate_180(), image.rotate(180)),
        (texture.rotate_270(), image.rotate(90, expand=True)),
        (texture.transpose(), image.transpose(turn.TRANSPOSE)),
        (texture.transverse(), image.transpose(turn.TRANSVERSE)),
    ):
        art.add("gem", given)
        assert art.image("gem") == expected


DOT = Image.new("RGB", (1, 1))


@pytest.mark.parametrize(
    ("picture", "options", "message"),
    [
        (DOT, {"size": (0, 5)}, "width must be more than 0"),
        (DOT, {"size": (5, -1)}, "height must be more than 0"),
        (DOT, {"size": (5, math.nan)}, "height"),
        (DOT, {"size": 5}, r"size is \(width, height\)"),
        (DOT, {"shape": "ovel"}, "unknown shape 'ovel'; did you mean 'oval'"),
        ([], {}, "empty list"),
        ([DOT, frames()[0]], {}, "item 1 of .* is 8×12, but the first frame is 1×1"),
        ([DOT] * 1025, {}, "1,025 frames are over the limit"),
        ([DOT, [DOT]], {}, "item 1 of .* not list"),
        ([DOT, "gone.png"], {}, "gone.png: there is no such file"),
    ],
)
def test_bad_input_changes_nothing(picture, options, message):
    art = CardArt()
    with pytest.raises(ValueError, match=message):
        art.add("As", picture, **options)
    assert art_impl(art).revision == 0


def test_an_animation_past_a_limit_or_cut_short_is_refused(tmp_path):
    blinks = [Image.new("L", (1, 1), 255 * (n % 2)) for n in range(1025)]
    with pytest.raises(ValueError, match=r"long\.gif: 1,025 frames"):
        CardArt().add("torch", animated(tmp_path / "long.gif", blinks))
    data = animated(tmp_path / "a.gif").read_bytes()
    (tmp_path / "big.gif").write_bytes(data[:6] + (5000).to_bytes(2, "little") * 2 + data[10:])
    with pytest.raises(ValueError, match="3 frames of 5000×5000 are over the limit"):
        CardArt().add("torch", tmp_path / "big.gif")
    (tmp_path / "cut.gif").write_bytes(data[:-8])
    with pytest.raises(ValueError, match=r"cut\.gif: the image is corrupt"):
        CardArt().add("torch", tmp_path / "cut.gif")
