import io
import shlex
import shutil
import subprocess
import sys
import unicodedata
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.loading import deck_loader
from cardfx.art.theme import Theme
from cardfx.entities.face import standard_deck

SIZE = (60, 90)
NAMES = [str(face) for face in standard_deck()]


def card(mode="RGB", size=SIZE):
    """Light grey with a dark top-left quarter, so that any turn or mirror shows."""
    image = Image.new("L", size, 200)
    image.paste(60, (0, 0, size[0] // 2, size[1] // 2))
    return image.convert(mode)


def encoded(image, form="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, form, **options)
    return stream.getvalue()


def folder(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


def zipped(root, files):
    root.mkdir(exist_ok=True)
    with zipfile.ZipFile(root / "deck.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return root / "deck.zip"


def numbered(names):
    return {f"{name}.png": encoded(Image.new("L", SIZE, n)) for n, name in enumerate(names)}


def assert_is_the_card(image):
    assert (image.mode, image.size) == ("RGBA", SIZE)
    assert np.abs(np.asarray(image, int) - np.asarray(card("RGBA"), int)).mean() < 2


@pytest.mark.parametrize("pack", [folder, zipped])
def test_a_deck_among_clutter(tmp_path, pack):
    own = unicodedata.normalize("NFD", "Île au trésor")
    files = {f"Jeu d'été/faces/{k}": v for k, v in numbered([*NAMES, own]).items()}
    clutter = ["Thumbs.db", ".DS_Store", "__MACOSX/As.png", "faces/._As.png", "License.txt"]
    art = CardArt.load(pack(tmp_path / "mes cartes é", files | dict.fromkeys(clutter, b"junk")))
    assert art.names == (*NAMES, "Île au trésor", "back")
    assert [art.image(name).getpixel((9, 9))[0] for name in art.names[:53]] == list(range(53))
    assert art.card_size == (131, 196)


def turned(form, orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(card().transpose(turn), form, exif=exif, quality=95)


def deep_grey():
    return Image.fromarray(np.asarray(card("L")).astype(np.uint16) * 257)


FORMS = {
    "rgba.png": lambda: encoded(card("RGBA")),
    "upper.PNG": lambda: encoded(card()),
    "photo.JPG": lambda: encoded(card(), "JPEG"),
    "progressive.jpeg": lambda: encoded(card(), "JPEG", progressive=True),
    "lossy.webp": lambda: encoded(card(), "WEBP"),
    "lossless.webp": lambda: encoded(card(), "WEBP", lossless=True),
    "palette.png": lambda: encoded(card("L").convert("P")),
    "grey.png": lambda: encoded(card("L")),
    "grey-alpha.png": lambda: encoded(card("LA")),
    "16-bit.png": lambda: encoded(deep_grey()),
    "16-bit.tif": lambda: encoded(deep_grey(), "TIFF"),
    "cmyk.jpg": lambda: encoded(card().convert("CMYK"), "JPEG"),
    "exif-6.jpg": lambda: turned("JPEG", 6, Image.Transpose.ROTATE_90),
    "exif-3.jpg": lambda: turned("JPEG", 3, Image.Transpose.ROTATE_180),
    "exif-8.png": lambda: turned("PNG", 8, Image.Transpose.ROTATE_270),
    "exif-6.webp": lambda: turned("WEBP", 6, Image.Transpose.ROTATE_90),
    "exif-6.tiff": lambda: encoded(
        card().transpose(Image.Transpose.ROTATE_90), "TIFF", tiffinfo={0x0112: 6}
    ),
    "profile.png": lambda: encoded(
        card(), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    ),
    "bad-profile.jpg": lambda: encoded(card(), "JPEG", icc_profile=b"junk"),
    "really-jpeg.png": lambda: encoded(card(), "JPEG"),
    "old.gif": lambda: encoded(card("L"), "GIF"),
    "old.bmp": lambda: encoded(card(), "BMP"),
    "old.tga": lambda: encoded(card(), "TGA"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_image_gives_the_same_card(tmp_path, form):
    art = CardArt.load(folder(tmp_path, {f"AS.{form.split('.')[1]}": FORMS[form]()}))
    assert art.card_size == (131, 196)
    assert_is_the_card(art.image("As"))
    assert_is_the_card(art.image("As", SIZE))


def test_a_palettes_clear_colour_stays_clear(tmp_path):
    data = encoded(card("L").convert("P"), transparency=60)
    image = CardArt.load(folder(tmp_path, {"AS.png": data})).image("As")
    assert (image.getpixel((5, 5))[3], image.getpixel((50, 80))[3]) == (0, 255)


def test_sizes_that_differ_by_a_few_pixels(tmp_path):
    sizes = [(142, 189), (140, 190), (139, 192), (140, 190), (140, 190)]
    files = {f"{n}.png": encoded(card(size=size)) for n, size in zip(NAMES, sizes, strict=False)}
    art = CardArt.load(folder(tmp_path, files))
    assert art.card_size == (140, 190)
    assert_is_the_card(art.image("As", SIZE))


def test_corners_are_the_decks_own_or_else_ours(tmp_path):
    square = CardArt.load(folder(tmp_path / "square", {"AS.png": encoded(card())}))
    assert square.corner == CardArt().corner
    image, mask = card("RGBA", (200, 300)), Image.new("L", (200, 300))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 199, 299), 24, 255)
    image.putalpha(mask)
    rounded = CardArt.load(folder(tmp_path / "round", {"AS.png": encoded(image)}))
    assert rounded.corner == pytest.approx(0.12, abs=0.01)


def test_clear_padding_is_no_part_of_the_card(tmp_path):
    padded = Image.new("RGBA", (96, 96))
    padded.paste(card(), (18, 3))
    art = CardArt.load(folder(tmp_path, {f"{name}.png": encoded(padded) for name in NAMES[:4]}))
    assert art.card_size == (131, 196)
    assert_is_the_card(art.image("2s"))


def test_a_short_deck_lacks_its_missing_faces_and_takes_our_back(tmp_path):
    theme = Theme(back_color="navy")
    piquet = [name for name in NAMES if name[0] not in "23456"]
    art = CardArt.load(folder(tmp_path, numbered(piquet)), theme=theme)
    assert art.names == (*piquet, "back")
    assert art.image("back", SIZE) == CardArt(theme).image("back", SIZE)
    with pytest.raises(ValueError, match="no face '2h'"):
        art.image("two of hearts")


def test_two_files_for_one_face_and_the_mapping_that_mends_it(tmp_path):
    folder(tmp_path, numbered(["10H", "TH"]))
    with pytest.raises(ValueError, match=r"'10H.png' and 'TH.png' are each the face 'Th'"):
        CardArt.load(tmp_path)
    assert CardArt.load(tmp_path, mapping={"Th": "TH.png"}).image("Th").getpixel((0, 0))[0] == 1


def test_a_folder_within_a_zip(tmp_path):
    archive = zipped(tmp_path, numbered(["pack\\small\\AS", "pack\\large\\AS"]))
    with pytest.raises(ValueError, match="load one subfolder"):
        CardArt.load(archive)
    assert CardArt.load(archive / "pack/large").image("As").getpixel((0, 0))[0] == 1
    with pytest.raises(ValueError, match="no folder 'huge/'"):
        CardArt.load(archive / "huge")


def test_a_zip_that_does_not_say_its_names_are_utf8(tmp_path):
    archive = zipped(tmp_path, numbered(["tr##sor"]))
    archive.write_bytes(archive.read_bytes().replace(b"tr##sor", "trésor".encode()))
    assert "trésor" in CardArt.load(archive)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_links_are_followed_but_not_in_circles(tmp_path):
    deck = folder(tmp_path / "deck", numbered(["AS"]))
    (deck / "more").symlink_to(folder(tmp_path / "more", numbered(["KH"])))
    (deck / "again").symlink_to(deck)
    (deck / "up").symlink_to(tmp_path)
    assert CardArt.load(deck).names == ("As", "Kh", "back")


def test_a_resource_handle_needs_no_arcade():
    script = (
        "import sys; from cardfx.art.card_art import CardArt\n"
        "art = CardArt.load(':resources:images/cards')\n"
        "print(art.card_size, len(art.names), 'joker' in art, 'arcade' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "(140, 190) 70 True False\n", done.stderr


def test_a_games_own_resource_handle(tmp_path, monkeypatch):
    import arcade

    monkeypatch.setitem(arcade.resources.handles, "mine", [folder(tmp_path, numbered(["d/KH"]))])
    assert "Kh" in CardArt.load(":mine:d")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("{}/gone", "gone: there is no such folder"),
        ("{}/text", "text: it holds no card images"),
        ("{}/one.png", "from_sheet"),
        ("{}/cut.zip", "cut.zip: it is not a zip"),
        (":resouces:images", "did you mean 'resources'"),
        (":resources:images/crads", "no such resource"),
        ("", "not a path"),
    ],
)
def test_what_is_no_deck(tmp_path, path, message):
    folder(tmp_path, {"text/a.txt": b"", "one.png": encoded(card()), "cut.zip": b"PK\3\4"})
    with pytest.raises(ValueError, match=message):
        CardArt.load(path.format(tmp_path))


def noise(form):
    pixels = np.random.default_rng(1).integers(0, 256, (90, 60, 3), np.uint8)
    return encoded(Image.fromarray(pixels), form)


BROKEN = {
    **{f"half a {f}": lambda f=f: noise(f)[: len(noise(f)) // 2] for f in ("PNG", "JPEG", "WEBP")},
    "a few bytes": lambda: noise("PNG")[:20],
    "flipped bits": lambda: noise("PNG")[:999] + b"\0\0\0\0" + noise("PNG")[1003:],
    "empty": lambda: b"",
    "a web page": lambda: b"<html>404</html>",
    "an LFS pointer": lambda: b"version https://git-lfs.github.com/spec/v1\n",
}


@pytest.mark.parametrize("decoded_pixels", [0, 10**9])
@pytest.mark.parametrize("fault", BROKEN)
def test_a_corrupt_image_is_named_at_load(tmp_path, monkeypatch, fault, decoded_pixels):
    monkeypatch.setattr(deck_loader, "_DECODED_PIXELS", decoded_pixels)
    files = numbered(NAMES[:9]) | {"mine.png": BROKEN[fault]()}
    for deck in (folder(tmp_path / "a", files), zipped(tmp_path / "b", files)):
        with pytest.raises(ValueError, match=r"mine\.png: .*; (export it again|run 'git lfs)"):
            CardArt.load(deck)


def test_a_small_deck_outlives_its_files(tmp_path):
    art = CardArt.load(folder(tmp_path / "deck", {"AS.png": encoded(card())}))
    shutil.rmtree(tmp_path / "deck")
    assert_is_the_card(art.image("As"))


def test_a_large_deck_is_read_when_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(deck_loader, "_KEPT_BYTES", 0)
    files = {"AS.png": encoded(card())}
    assert_is_the_card(CardArt.load(zipped(tmp_path / "a", files)).image("As"))
    art = CardArt.load(folder(tmp_path / "b", files))
    (tmp_path / "b/AS.png").unlink()
    with pytest.raises(ValueError, match=r"AS\.png: No such file"):
        art.image("As")


def svg(root='viewBox="0 0 60 90"', body=""):
    shapes = '<path d="M0 0h60v90H0z" fill="#c8c8c8"/><path d="M0 0h30v45H0z" fill="#3c3c3c"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{shapes}{body}</svg>'


@pytest.mark.parametrize(
    "data",
    [
        svg().encode(),
        svg('width="60" height="90"').encode("utf-8-sig"),
        svg('width="60mm" height="90mm" viewBox="0 0 60 90"').encode(),
        svg('width="2in" height="3in" viewBox="0,0,60,90"').encode("utf-16"),
        svg('width="2.5" height="3.75" viewBox="0 0 60 90"').encode(),
        svg('width="60" height="90" viewBox="10 0 40 90"').encode(),
        svg("").encode(),
        svg('width="100%" height="100%" viewBox="0 0 60 90"').encode(),
        f'<?xml version="1.0" encoding="ISO-8859-1"?><!-- é -->{svg()}'.encode("latin-1"),
    ],
    ids=[
        "viewBox",
        "pixels",
        "mm",
        "inches",
        "tiny",
        "overflowing",
        "no size",
        "percent",
        "latin-1",
    ],
)
def test_svg_is_drawn_sharp_at_any_size(tmp_path, data):
    pytest.importorskip("resvg_py")
    art = CardArt.load(folder(tmp_path, {"AS.svg": data}))
    assert art.card_size == (131, 196)
    assert_is_the_card(art.image("As", SIZE))
    assert np.asarray(art.image("As", (600, 900)))[100, 298:302, 0].tolist() == [60, 60, 200, 200]


def test_svg_text_in_a_missing_font_is_still_drawn(tmp_path):
    pytest.importorskip("resvg_py")
    text = '<text x="5" y="85" font-size="40" font-family="No Such Font" fill="red">K</text>'
    image = CardArt.load(folder(tmp_path, {"KH.svg": svg(body=text).encode()})).image("Kh")
    assert (np.asarray(image) == (255, 0, 0, 255)).all(axis=2).sum() > 1000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (svg()[:-9], "corrupt"),
        ("<html/>", "not an SVG"),
        (svg('width="1e9" height="1"'), "no usable size"),
        (svg(body='<image href="king.png"/>'), "links to the image 'king.png'"),
    ],
)
def test_a_bad_svg_is_named(tmp_path, text, message):
    with pytest.raises(ValueError, match=rf"AS\.svg: .*{message}"):
        CardArt.load(folder(tmp_path, {"AS.svg": text.encode()}))


def test_svg_without_the_extra_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ValueError, match=r"AS\.svg: .*pip install .cardfx\[svg\]"):
        CardArt.load(folder(tmp_path, {"AS.svg": svg().encode()}))


def test_every_image_is_also_found_under_its_stem(tmp_path):
    stems = ["cardHearts10", "cardSpadesA", "cardSpadesA_alt", "cardClubs2", "cardClubs2 (1)"]
    art = CardArt.load(folder(tmp_path, numbered(stems)))
    assert [art.image(stem).getpixel((0, 0))[0] for stem in stems] == [0, 1, 2, 3, 4]
    assert art.names == ("As", "Th", "2c", "cardSpadesA_alt", "back")


def test_a_broken_variant_does_not_stop_the_deck(tmp_path):
    art = CardArt.load(folder(tmp_path, numbered(["AS"]) | {"AS (1).png": b"junk"}))
    assert (art.names, "AS (1)" in art) == (("As", "back"), False)


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are quoted for another shell")
@pytest.mark.parametrize("pack", [folder, zipped])
def test_each_of_several_decks_has_a_command_that_works(tmp_path, pack):
    names = [f"{deck}/{name}" for deck in ("old deck", "new/big") for name in NAMES[:4]]
    with pytest.raises(ValueError, match="2 whole decks") as caught:
        CardArt.load(pack(tmp_path, numbered(names)))
    commands = [shlex.split(line) for line in str(caught.value).splitlines()[1:]]
    assert [command[:2] for command in commands] == [["cardfx", "deck"]] * 2
    assert [CardArt.load(path).image("As").getpixel((0, 0))[0] for *_, path in commands] == [4, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map.toml", 'As = "001.png"\n002.png = false'),
        ("map.json", '{"001.png": "ace of spades", "002": null,}'),
    ],
)
def test_a_mapping_in_a_file(tmp_path, name, text):
    folder(tmp_path, numbered(["001", "002", "KH"]) | {name: text.encode("utf-16")})
    assert CardArt.load(tmp_path, mapping=tmp_path / name).names == ("As", "Kh", "back")


def marks(*boxes, ink="black"):
    image = Image.new("RGBA", SIZE)
    for box in boxes:
        ImageDraw.Draw(image).ellipse(box, ink)
    return image


PIPS = (2, 2, 10, 16), (24, 36, 36, 54), (50, 74, 58, 88)


@pytest.mark.parametrize(("ink", "is_light"), [("black", True), ("white", False)])
def test_bare_ink_goes_on_stock_that_it_shows_on(tmp_path, ink, is_light):
    files = {
        f"{name}.png": encoded(marks(*PIPS, ink=ink)) for name in ("2s", "3s", "joker", "spark")
    }
    art = CardArt.load(folder(tmp_path, files | {"As.png": encoded(marks(PIPS[1], ink=ink))}))
    for name in ("As", "2s", "RJ"):
        red, *_, alpha = art.image(name, SIZE).getpixel((45, 20))
        assert (red > 128, alpha, art_impl(art).find(name).shape) == (is_light, 255, "card")
    assert art.image("spark", SIZE).getpixel((45, 20))[3] == 0


def test_round_and_cut_out_cards_have_their_own_shape(tmp_path):
    disc, diamond = marks((0, 0, 59, 89)), Image.new("RGBA", SIZE)
    ImageDraw.Draw(diamond).polygon([(30, 0), (59, 45), (30, 89), (0, 45)], "red")
    images = {"As": disc, "2s": disc, "3s": diamond, "4s": card()}
    art = CardArt.load(folder(tmp_path, {f"{n}.png": encoded(i) for n, i in images.items()}))
    shapes = [art_impl(art).find(name).shape for name in art.names]
    assert shapes == ["oval", "oval", "alpha", "card", "oval"]
    sheet = Image.new("RGBA", (120, 90))
    sheet.paste(disc, (0, 0))
    sheet.paste(diamond, (60, 0))
    cut = art_impl(CardArt.from_sheet(sheet, rows="s", columns="A2"))
    assert (cut.find("As").shape, cut.find("2s").shape) == ("oval", "alpha")


@pytest.mark.parametrize("form", ["RGB", "RGBA", "palette", "clear index", "clear colour"])
def test_a_colour_profile_is_applied_in_every_mode(tmp_path, form):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    profile = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    picture, options = Image.new("RGB", (40, 56), "red"), {}
    picture.putpixel((9, 9), (0, 0, 0))
    if form == "RGBA":
        picture.putalpha(picture.getchannel("R"))
    elif form == "clear colour":
        options = {"transparency": (0, 0, 0)}
    elif form != "RGB":
        picture = picture.quantize()
        options = {"transparency": picture.getpixel((9, 9))} if form == "clear index" else {}
    picture.save(tmp_path / "AS.png", icc_profile=profile, **options)
    image = CardArt.load(tmp_path).image("As")
    assert image.getpixel((20, 28)) == pytest.approx((0, 0, 255, 255), abs=3)
    assert image.getpixel((9, 9))[3] == (255 if form in ("RGB", "palette") else 0)
