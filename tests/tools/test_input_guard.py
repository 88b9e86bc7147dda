import os

import pytest
from PIL import Image

ATLAS = '<TextureAtlas imagePath="art.png"><SubTexture name="AS" x="0" y="0" width="7" height="9"/>'
SMALL = "--size 32x32"
OVERWRITES = {
    "deck art.xml --sheet art.png": "art.png",
    "deck cards.csv --sheet deck/../art.png": "art.png",
    "deck deck --sheet deck/KH.png": "deck/KH.png",
    f"run game.py:Slider {SMALL} --frames 1 --deck deck --screenshot deck/KH.png": "deck/KH.png",
    f"run reader.py:Slider {SMALL} --frames 1 --screenshot art.png": "art.png",
    f"record reader.py:Slider {SMALL} --seconds 0.1 -o art.png": "art.png",
    f"profile game.py:Slider {SMALL} --frames 2 --warmup 0 --json game.py": "game.py",
    f"profile game.py:Slider {SMALL} --frames 2 --timing t.json --trace t.json": "t.json",
}


@pytest.fixture
def files(folder, game):
    (folder / "deck").mkdir()
    for name in ("art.png", "deck/KH.png"):
        Image.new("RGB", (7, 9), "pink").save(folder / name)
    (folder / "art.xml").write_text(ATLAS + "</TextureAtlas>")
    (folder / "cards.csv").write_text("title,art\nImp,ART")
    (folder / "t.json").write_text("{}")
    game("arcade.load_texture('art.png')", "reader.py")
    return folder


@pytest.mark.parametrize(("line", "name"), OVERWRITES.items())
def test_no_command_writes_over_a_file_that_it_read(cardfx, files, line, name):
    before, listing = (files / name).read_bytes(), set(files.rglob("[!_]*.[!p]*"))
    status, _, err = cardfx(line)
    assert status == 2
    assert "this command reads it" in err or "it is the deck's own" in err
    assert (files / name).read_bytes() == before
    assert set(files.rglob("[!_]*.[!p]*")) == listing


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_nor_through_a_link(cardfx, files, link):
    link(files / "art.png", files / "sheet.png")
    status, _, err = cardfx("deck art.xml --sheet sheet.png")
    assert (status, "this command reads it" in err) == (2, True)


def test_a_profile_spares_the_one_it_is_compared_with_and_its_own_first_output(cardfx, files):
    profile = f"profile game.py:Slider {SMALL} --frames 2 --warmup 0 --json p.json"
    status, _, err = cardfx(f"{profile} --trace ./p.json")
    assert (status, "twice" in err) == (2, True)
    before = (files / "p.json").read_text()
    assert "stages" in before
    status, out, err = cardfx(f"{profile} --compare p.json")
    assert (status, out, "this command reads it" in err) == (2, "", True)
    assert (files / "p.json").read_text() == before


def test_an_earlier_output_is_replaced(cardfx, files):
    for _ in range(2):
        assert cardfx("deck art.xml --sheet sheet.png")[0] == 0
        Image.open(files / "sheet.png").close()
