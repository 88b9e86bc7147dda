import pytest
from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.entities.face import standard_deck


def grid(rows, columns, margin=0, gap=(0, 0), trailing=False):
    """Cells of 20×28, each in a grey that is its number."""
    across, down = 20 + gap[0], 28 + gap[1]
    last = (0, 0) if trailing else gap
    size = (2 * margin + columns * across - last[0], 2 * margin + rows * down - last[1])
    sheet = Image.new("RGBA", size, "red")
    for n in range(rows * columns):
        x, y = margin + n % columns * across, margin + n // columns * down
        sheet.paste((n, n, n, 255), (x, y, x + 20, y + 28))
    return sheet


def cell(art, name):
    image = art.image(name)
    ((_, colour),) = image.getcolors()  # nothing of a neighbour or a gutter
    assert image.size == (20, 28)
    return colour[0]


def test_four_rows_of_thirteen_are_a_standard_deck(tmp_path):
    grid(4, 13).save(tmp_path / "sheet.png")
    art = CardArt.from_sheet(tmp_path / "sheet.png", rows=4, columns=13)
    assert [cell(art, face) for face in standard_deck()] == list(range(52))
    assert (art.card_size, art.names[52:]) == ((140, 196), ("back",))
    upright = CardArt.from_sheet(grid(13, 4), 13, 4)
    assert [cell(upright, name) for name in ("As", "Ah", "2s", "Kc")] == [0, 1, 4, 51]


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("cdhs", "23456789TJQKA"),
        ("♣♦♥♠", "2345678910JQKA"),
        (["clubs", "diamonds", "hearts", "spades"], "2 3 4 5 6 7 8 9 10 jack queen king ace"),
    ],
)
def test_rows_and_columns_may_be_the_suits_and_ranks(rows, columns):
    art = CardArt.from_sheet(grid(4, 13), rows, columns)
    assert [cell(art, name) for name in ("2c", "Tc", "Ad", "As")] == [0, 8, 25, 51]


@pytest.mark.parametrize("faces", [["fireball", None, "10♥", "back"], "fireball - Th back"])
@pytest.mark.parametrize("trailing", [False, True])
def test_faces_margins_and_spacing(faces, trailing):
    sheet = grid(2, 3, margin=3, gap=(2, 5), trailing=trailing)
    art = CardArt.from_sheet(sheet, 2, 3, faces=faces, margin=3, spacing=(2, 5))
    assert [(n, cell(art, n)) for n in art.names] == [("Th", 2), ("fireball", 0), ("back", 3)]


def test_an_svg_sheet(tmp_path):
    pytest.importorskip("resvg_py")
    (tmp_path / "sheet.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 44 28">'
        '<path d="M0 0h20v28H0z" fill="red"/><path d="M24 0h20v28H24z" fill="blue"/></svg>'
    )
    art = CardArt.from_sheet(tmp_path / "sheet.svg", 1, 2, faces="As Kd", spacing=4)
    assert art.image("Kd").getcolors() == [(420 * 588, (0, 0, 255, 255))]


@pytest.mark.parametrize(
    ("rows", "columns", "options", "message"),
    [
        (13, 4, {}, "check rows, columns"),
        (4, 13, {"margin": 500}, "check rows, columns"),
        (4, 12, {}, "faces="),
        (0, 13, {}, "rows must be at least 1"),
        (4, 13.5, {}, "columns must be a whole number"),
        (4, 13, {"spacing": -1}, "spacing must be"),
        (4, 13, {"faces": standard_deck(1)}, "53 faces do not fit"),
        (4, 13, {"faces": "As AS"}, "2 cells are the face 'As'"),
        (4, 13, {"faces": "As Kd"}, "'Kd' .row 1, column 2. is blank"),
        ("shdx", "A23456789TJQK", {}, "not a playing card"),
        ("shdc", 13, {}, "two counts"),
        (101, 100, {"faces": "As"}, "10,000 faces"),
    ],
)
def test_a_wrong_grid_names_the_sheet(tmp_path, rows, columns, options, message):
    sheet = grid(4, 13)
    sheet.paste((0, 0, 0, 0), (20, 0, 40, 28))
    sheet.save(tmp_path / "sheet.png")
    with pytest.raises(ValueError, match=rf"sheet\.png: .*{message}"):
        CardArt.from_sheet(tmp_path / "sheet.png", rows, columns, **options)
