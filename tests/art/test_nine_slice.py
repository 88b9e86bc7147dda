import copy
import json

import attrs
import pytest
from PIL import Image

from cardfx import NineSlice, Theme

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


@pytest.fixture
def folder(tmp_path):
    """Holds a picture with red corners, green edges and a blue middle, 8 pixels each."""
    picture = Image.new("RGB", (24, 24), RED)
    for color, box in ((GREEN, (8, 0, 16, 24)), (GREEN, (0, 8, 24, 16)), (BLUE, (8, 8, 16, 16))):
        picture.paste(color, box)
    (tmp_path / "ui").mkdir()
    picture.save(tmp_path / "ui" / "frame.png")
    return tmp_path


def test_a_file_names_pictures_from_its_own_folder(folder):
    (folder / "mine.toml").write_text(
        "[pictures]\npanel = 'ui\\frame.png'\n"
        "bar-fill = { file = 'ui/frame.png', border = [1, 2, 3, 4], scale = 0.5 }\n"
    )
    theme, file = Theme.load(folder / "mine.toml"), folder / "ui" / "frame.png"
    assert theme == Theme(pictures={"panel": file, "bar_fill": NineSlice(file, (1, 2, 3, 4), 0.5)})
    (folder / "again.json").write_text(json.dumps(attrs.asdict(theme)))
    assert Theme.load(folder / "again.json") == copy.deepcopy(theme) == theme


@pytest.mark.parametrize(
    ("picture", "complaint"),
    [
        ("'gone.png'", "gone.png: there is no such file"),
        ("{ file = 'ui/frame.png', border = 12 }", "leaves no middle"),
        ("{ file = 'ui/frame.png', border = [1, 2] }", "left, right, bottom, top"),
        ("{ file = 'ui/frame.png', scale = 0 }", "scale must be more than 0"),
        ("{ border = 2 }", "is not a path"),
        ("'mine.toml'", "mine.toml"),
    ],
)
def test_a_bad_picture_names_its_key(folder, picture, complaint):
    (folder / "mine.toml").write_text(f"[pictures]\nbutton = {picture}\n")
    with pytest.raises(ValueError, match=f"pictures: button: .*{complaint}"):
        Theme.load(folder / "mine.toml")


@pytest.mark.parametrize("kind", ["panel", "button", "bar"])
@pytest.mark.parametrize("scale", [1, 2])
def test_corners_keep_their_size_and_the_rest_stretches(bare, folder, kind, scale):
    game = bare(
        theme=Theme(rail="black", pictures={kind: NineSlice(folder / "ui/frame.png", scale=scale)})
    )
    more = {"button": {"text": ""}, "bar": {"value": 0}}.get(kind, {})
    getattr(game.view, kind)(width=200, height=80, **more)
    shot, side = game.screenshot(), 8 * scale
    assert shot.getbbox() == (60, 50, 260, 130)
    for x, y, color in (
        (60 + side - 2, 50 + side - 2, RED),
        (260 - side + 1, 130 - side + 1, RED),
        (60 + side + 2, 53, GREEN),
        (63, 90, GREEN),
        (60 + side + 2, 50 + side + 2, BLUE),
    ):
        assert shot.getpixel((x, y)) == pytest.approx(color, abs=30)


def test_a_buttons_states_have_their_own_pictures(bare, folder):
    pictures = {}
    for name, color in {"button": RED, "button_hover": GREEN, "button_pressed": BLUE}.items():
        Image.new("RGB", (9, 9), color).save(pictures.setdefault(name, folder / f"{name}.png"))
    game, seen = bare(theme=Theme(pictures=pictures)), []
    button = game.view.button("", width=90)
    for act in (game.step, lambda: game.move(button), game.press):
        act()
        game.wait(0.2)
        seen.append(game.screenshot().getpixel((160, 90)))
    assert seen == [RED, GREEN, BLUE]
