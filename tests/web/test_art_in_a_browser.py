"""Art that is painted, drawn or read at export."""

import base64
import io
import json
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image

from cardfx import CardArt
from cardfx.web.export.painting_ahead import convert
from cardfx.web.stand_ins import python_calamine

CARD = '<rect x="{x}" width="140" height="196" rx="9" fill="{fill}"/><circle cx="{x}" r="70"/>'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="196">{body}</svg>'
SUITS = {"spades": "gold", "hearts": "crimson", "clubs": "teal", "diamonds": "orchid"}


def test_a_listed_card_shows_a_draft_until_it_is_painted(playing, tmp_path):
    (tmp_path / "cards.csv").write_text("name,cost,text\nImp,3,Deal 2 damage to any minion.\n")
    (tmp_path / "game.py").write_text(
        "import cardfx\n"
        "cardfx.run(lambda: cardfx.CardView(art=cardfx.CardArt.load('cards.csv')), title='List')"
    )
    with playing(tmp_path / "game.py") as player:
        player.run("view().world.spawn('Imp', x=640, y=360, scale=3)")
        # Read in the frame's own task, before any slice of painting.
        shot = "() => { turn(1, null); return game.toDataURL(); }"
        first = player.page.evaluate(shot).partition(",")[2]
        player.turn(60, pause=10)
        pictures = Image.open(io.BytesIO(base64.b64decode(first))).convert("RGB"), player.picture()
        draft, sharp = (np.asarray(each.crop((230, 50, 410, 310)), float) for each in pictures)
        assert np.abs(draft - sharp).mean() < 15
        assert np.diff(sharp, axis=1).std() > 1.2 * np.diff(draft, axis=1).std()
        player.check_quiet()


def test_svg_decks_and_workbooks_load_as_on_the_desktop(playing, tmp_path):
    """Though the game has not loaded them by the end of its rehearsal."""
    openpyxl, *_ = map(pytest.importorskip, ("openpyxl", "python_calamine", "resvg_py"))
    (tmp_path / "deck").mkdir()
    groups = ""
    for at, (suit, fill) in enumerate(SUITS.items()):
        card = SVG.format(width=140, body=CARD.format(x=0, fill=fill))
        (tmp_path / "deck" / f"ace_of_{suit}.svg").write_text(card)
        body = CARD.format(x=150 * at, fill=fill).replace(
            "<circle", '<circle transform="translate(70 98)"'
        )
        groups += f'<g id="{suit}_king">{body}</g>'
    (tmp_path / "all.svg").write_text(SVG.format(width=600, body=groups))
    book = openpyxl.Workbook()
    for row in (["name", "cost", "rare", "note"], ["Zoë", 1.5, True, "a"], ["Imp", 3, False, None]):
        book.active.append(row)
    book.create_sheet("Old").append(["#DIV/0!"])
    book.save(tmp_path / "cards.xlsx")
    (tmp_path / "game.py").write_text(
        "import cardfx\n"
        "later = lambda: [cardfx.CardArt.load('deck'), 'all.svg', 'cards.xlsx']\n"
        "cardfx.run(cardfx.CardView)"
    )
    with playing(tmp_path / "game.py") as player:
        player.run("from cardfx import CardArt")
        for path, face in (("deck", "Ah"), ("all.svg", "Kc")):
            seen = player.ask(f"list(CardArt.load({path!r}).image({face!r}, (70, 98)).tobytes())")
            drawn = CardArt.load(tmp_path / path).image(face, (70, 98))
            assert np.abs(np.subtract(seen, np.asarray(drawn).ravel())).mean() < 3
        rows = {name: dict(row) for name, row in CardArt.load(tmp_path / "cards.xlsx").rows.items()}
        seen = player.ask("{name: dict(r) for name, r in CardArt.load('cards.xlsx').rows.items()}")
        assert json.dumps(seen) == json.dumps(rows)
        player.check_quiet()


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_the_stand_in_has_all_that_the_workbook_reader_uses(tmp_path, monkeypatch, suffix):
    """This needs no browser, so a change to the reader is noticed at once."""
    openpyxl, _ = map(pytest.importorskip, ("openpyxl", "python_calamine"))
    path, rows = tmp_path / f"cards{suffix}", [["name", "type"], ["Imp", "Minion"], ["Elf", ""]]
    if suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.active.merge_cells("B2:B3")
        book.save(path)
    else:
        write_ods(path, rows)
    real, painted = dict(CardArt.load(path).rows), {}
    convert([path], painted)
    for name, content in painted.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr(python_calamine, "PAINTED", str(tmp_path))
    monkeypatch.setitem(sys.modules, "python_calamine", python_calamine)
    assert dict(CardArt.load(path).rows) == real
    assert list(real) == ["Imp", "Elf"]


def write_ods(path, rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Cards">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def test_arcades_text_and_gui_suit_any_pixel_ratio(playing, tmp_path):
    (tmp_path / "game.py").write_text("""import arcade, arcade.gui
class Menu(arcade.View):
    def __init__(self):
        super().__init__()
        self.text, self.ui = arcade.Text("Score", 400, 250, font_size=50), arcade.gui.UIManager()
        self.ui.enable()
        self.ui.add(arcade.gui.UIFlatButton(text="Start", x=50, y=200, width=200))
        self.ui.add(arcade.gui.UIInputText(x=50, y=50, width=200, height=40))
    def on_draw(self):
        self.clear(), self.text.draw(), self.ui.draw()
        arcade.draw_circle_filled(560, 80, 60, arcade.color.RED)
arcade.Window(640, 360).show_view(Menu())
arcade.run()
""")
    pictures = []
    for ratio in (1, 2):
        with playing(tmp_path / "game.py", device_scale_factor=ratio, has_touch=True) as player:
            player.turn(3)
            pictures.append(np.asarray(player.picture().resize((160, 90), Image.BOX), float))
            player.tap((150, 290))
            assert player.page.evaluate("document.activeElement.id") == "typing"
            player.check_quiet()
    assert pictures[0][70, 140].tolist() == [255, 0, 0]
    assert np.abs(pictures[0] - pictures[1]).mean() < 1.5
