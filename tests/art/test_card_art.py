import copy
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from cardfx.art import card_art_impl
from cardfx.art.builtin.deck import paint_card
from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.theme import Theme
from cardfx.entities.face import Face, standard_deck

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def plain(colour, size=(10, 14)):
    return Image.new("RGBA", size, colour)


def test_the_built_in_deck():
    theme = Theme(four_color=True)
    art = CardArt(theme)
    assert art.card_size == (140, 196)
    assert set(art.names) == {*standard_deck(2), "back"}
    assert all(name in art for name in ("10♥", Face("As"), "joker", "back"))
    assert not any(name in art for name in ("fireball", "", None, 3))
    assert art.image("2♦", (50, 70)) == paint_card("2d", (50, 70), theme)
    assert art.image("2d").size == (280, 392)


def test_a_missing_face_names_the_nearest():
    art = CardArt()
    art.add("fireball", plain(RED))
    for call in (art.image, art.remove):
        with pytest.raises(ValueError, match="no face 'Firebal'; the nearest is 'fireball'"):
            call("Firebal")


def test_add_replace_and_remove_count_revisions(tmp_path):
    art = CardArt()
    art.add("A♠", plain(RED))
    assert art.image("As", (5, 7)).getpixel((2, 3)) == RED
    plain(BLUE).save(tmp_path / "blue.png")
    art.add(Face("As"), tmp_path / "blue.png")
    (tmp_path / "blue.png").unlink()
    assert art.image("As", (5, 7)).getpixel((2, 3)) == BLUE
    art.remove("Kd")
    assert "Kd" not in art
    assert "Kd" in CardArt()
    assert (art._impl.revision, art._impl._revisions) == (3, {"As": 2, "Kd": 3})


def test_there_is_always_a_back():
    art = CardArt()
    art.add("back", plain(RED))
    art.remove("back")
    assert art.image("back", (20, 28)) == CardArt().image("back", (20, 28))


def test_images_are_copied_in_and_out():
    art, image = CardArt(), plain(RED)
    art.add("mine", image)
    for touched in (image, art.image("mine"), art.image("mine")):
        touched.paste(BLUE, (0, 0, 10, 14))
    assert art.image("mine").getpixel((0, 0)) == RED


@pytest.mark.parametrize("size", [(23, 31), (500, 700)])
def test_clear_pixels_lend_no_colour(size):
    image = plain((0, 255, 0, 0), (150, 210))
    image.paste(RED, (40, 40, 110, 170))
    art = CardArt()
    art.add("mine", image)
    pixels = np.asarray(art.image("mine", size))
    assert pixels.shape == (size[1], size[0], 4)
    assert ((pixels[..., 3] > 8) & (pixels[..., 3] < 247)).any()
    assert (pixels[pixels[..., 3] > 8][:, :3] == RED[:3]).all()


def test_pixel_art_stays_hard():
    image = plain(RED)
    image.paste(BLUE, (5, 0, 10, 14))
    art = CardArt()
    art.add("mine", image)
    row = np.asarray(art.image("mine", (200, 280)))[100]
    assert (row[:99] == RED).all()
    assert (row[101:] == BLUE).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda art: art.image("As", (0, 5)), "size must be"),
        (lambda art: art.image("As", 100), "size must be"),
        (lambda art: art.image("As", (9000, 9000)), "64 megapixels"),
        (lambda art: art.image(None), "not a face"),
        (lambda art: art.add("", plain(RED)), "not a face"),
        (lambda art: art.add("As", 5), "a path, a Pillow image"),
        (lambda art: art.add("As", "no/such.png"), "such.png: there is no such file"),
        (lambda art: art.add("As", __file__), "test_card_art.py: .*not an image"),
        (lambda art: art.add("As", Image.new("1", (8001, 8000))), "64 megapixels"),
        (lambda art: art.add("As", plain(RED, (0, 0))), "empty"),
        (lambda art: CardArt("my/deck"), "CardArt.load"),
    ],
)
def test_bad_input_changes_nothing(call, message):
    art = CardArt()
    with pytest.raises(ValueError, match=message):
        call(art)
    assert (art._impl.revision, art.names) == (0, CardArt().names)


def test_add_stops_at_ten_thousand_faces():
    art, dot = CardArt(), plain(RED, (1, 1))
    for n in range(10_000 - 54):
        art.add(f"face {n}", dot)
    with pytest.raises(ValueError, match="'more' is past the limit of 10,000"):
        art.add("more", dot)
    art.add("face 0", plain(BLUE))
    assert art.image("face 0").getpixel((0, 0)) == BLUE


def test_threads_share_a_bounded_cache(monkeypatch):
    monkeypatch.setattr(card_art_impl, "_CACHE_BYTES", 50_000)
    art = CardArt()

    def work(n):
        colours = []
        for turn in range(30):
            art.add(f"mine {n}", plain((n, turn, 0, 255)))
            colours += [art.image(f"mine {n}", (side, 40)).getpixel((0, 0)) for side in (30, 60)]
        return colours == [(n, turn // 2, 0, 255) for turn in range(60)]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, range(6)))
    assert art._impl.revision == 180
    assert (
        art._impl._cached_bytes
        == sum(map(card_art_impl._weight, art._impl._images.values()))
        <= 50_000
    )


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    art = CardArt(Theme(four_color=True))
    art.add("gem", Image.new("RGB", (5, 7), "red"))
    art.remove("2c")
    twin = duplicate(art)
    assert (twin.names, twin.theme) == (art.names, art.theme)
    twin.add("gem", Image.new("RGB", (5, 7), "blue"))
    art.remove("As")
    assert art.image("gem").getpixel((2, 2)) == (255, 0, 0, 255)
    assert twin.image("gem").getpixel((2, 2)) == (0, 0, 255, 255)
    assert "As" in twin


def test_a_replacement_deck_says_once_that_it_lacks_a_face_that_is_shown():
    art = art_impl(CardArt())
    deck = CardArt.from_sheet(Image.new("RGB", (20, 14), "red"), rows="s", columns="A2")
    art.override(art_impl(deck), Theme())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        art.require("As")
        art.image("Kh", (5, 7))  # as when a deck is painted ahead
        assert not caught
        art.require("Qd")
        art.require("Kh")
    assert [str(each.message)[:30] for each in caught] == ["--deck lacks 'Qd' and 51 other"]
