import json
import shutil

import numpy as np
import pytest
from PIL import Image

from cardfx import CardArt

# A card of 20×30 whose top 4 rows are clear, once whole and once trimmed and turned.
CARD = Image.fromarray(np.random.default_rng(1).integers(0, 256, (30, 20, 3), np.uint8)).convert(
    "RGBA"
)
CARD.paste((0, 0, 0, 0), (0, 0, 20, 4))
WHOLE = {"frame": {"x": 0, "y": 0, "w": 20, "h": 30}}
PACKED = {
    "frame": {"x": 22, "y": 1, "w": 20, "h": 26},
    "rotated": True,
    "spriteSourceSize": {"x": 0, "y": 4, "w": 20, "h": 26},
    "sourceSize": {"w": 20, "h": 30},
}
LISTED = [{"filename": "cardSpadesA", **WHOLE}, {"filename": "cardHearts10", **PACKED}]
INDEXES = {
    "sparrow.xml": """<TextureAtlas imagePath="stale.png">
        <SubTexture name="cardSpadesA.png" x="0" y="0" width="20" height="30"/>
        <SubTexture name="cardHearts10.png" x="22" y="1" width="26" height="20" rotated="true"
            frameX="0" frameY="-4" frameWidth="20" frameHeight="30"/></TextureAtlas>""",
    "generic.xml": """<?xml version="1.0" encoding="UTF-8"?><TextureAtlas imagePath="Sheet.PNG">
        <sprite n="cards/AS.png" x="0" y="0" w="20" h="30"/>
        <sprite n="cards/10H.png" x="22" y="1" w="26" h="20" r="y" oY="4" oW="20" oH="30"/>
        </TextureAtlas>""",
    "hash.json": json.dumps({"frames": {"AS.png": WHOLE, "TH.png": PACKED}, "meta": {}}),
    "array.json": json.dumps({"frames": LISTED, "meta": {"image": "C:\\art\\sheet.png"}}),
    "phaser.json": json.dumps({"textures": [{"image": "sheet.png", "frames": LISTED}]}),
}


def packed(root, suffix, text, encoding="utf-8"):
    sheet = Image.new("RGBA", (64, 32))
    sheet.paste(CARD, (0, 0))
    sheet.paste(CARD.crop((0, 4, 20, 30)).transpose(Image.Transpose.ROTATE_270), (22, 1))
    root.mkdir(exist_ok=True)
    sheet.save(root / "sheet.png")
    (root / f"sheet{suffix}").write_text(text, encoding)
    (root / "package.json").write_text("{")
    return root


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", INDEXES)
def test_an_index_gives_the_cards_that_it_names(tmp_path, form, encoding):
    suffix = form[form.index(".") :]
    root = packed(tmp_path / "deck", suffix, INDEXES[form], encoding)
    archive = shutil.make_archive(tmp_path / "pack", "zip", root)
    index = f"sheet{suffix}"
    for path in (root, root / index, root / "sheet.png", archive, f"{archive}/{index}"):
        art = CardArt.load(path)
        assert art.names == ("As", "Th", "back")
        assert art.image("Th") == art.image("As") == CARD.crop((0, 4, 20, 30))


def test_a_deck_of_loose_cards_needs_no_sheet(tmp_path):
    packed(tmp_path, ".xml", "<TextureAtlas><broken")
    for rank in "A23456789TJQK":
        CARD.save(tmp_path / f"{rank}D.png")
    assert "Kd" in CardArt.load(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('x="22"', 'x="60"', "'cardHearts10.png' is empty or lies outside the sheet of 64×32"),
        ('x="22"', 'x="nan"', "it is corrupt"),
        ('x="22"', "", "an entry has no 'x'"),
        ("</TextureAtlas>", "", "it is corrupt"),
        ("Hearts10", "SpadesA", "it names 'cardSpadesA.png' twice"),
        ('frameWidth="20"', 'frameWidth="9000000"', "its cards are over the limit"),
    ],
)
def test_a_bad_index_is_named(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=rf"sheet\.xml: {message}"):
        CardArt.load(packed(tmp_path, ".xml", INDEXES["sparrow.xml"].replace(old, new)))


def test_a_missing_sheet_is_named(tmp_path):
    (packed(tmp_path, ".xml", INDEXES["sparrow.xml"]) / "sheet.png").unlink()
    with pytest.raises(ValueError, match=r"its sheet 'stale\.png' is not there"):
        CardArt.load(tmp_path)


@pytest.mark.parametrize("files", [1, 4])
def test_the_limit_on_pixels_is_for_all_pages_together(tmp_path, monkeypatch, files):
    Image.new("RGB", (20, 30)).save(tmp_path / "s.png")
    huge = WHOLE | {"sourceSize": {"w": 6000, "h": 6000}}
    pages = [{"image": "s.png", "frames": {name: huge}} for name in "abcd"]
    for number in range(files):
        (tmp_path / f"{number}.json").write_text(json.dumps({"textures": pages[number::files]}))
    monkeypatch.delattr(Image, "new")
    with pytest.raises(ValueError, match="cards are over the limit of 128 megapixels"):
        CardArt.load(tmp_path)


def test_so_is_the_limit_on_the_sheets_that_are_decoded(tmp_path):
    Image.new("1", (4000, 4000)).save(tmp_path / "s.png")
    pages = [{"image": "s.png", "frames": {f"card{n}x": WHOLE}} for n in range(17)]
    (tmp_path / "deck.json").write_text(json.dumps({"textures": pages}))
    with pytest.raises(ValueError, match="sheets are over the limit of 256 megapixels"):
        CardArt.load(tmp_path / "deck.json")


def test_an_error_quotes_only_the_start_of_a_long_name(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "deck.png")
    (tmp_path / "deck.json").write_text(json.dumps({"frames": {"x" * 9000: WHOLE}}))
    with pytest.raises(ValueError, match=r"'x{80}'\.* is empty or lies outside"):
        CardArt.load(tmp_path / "deck.json")
