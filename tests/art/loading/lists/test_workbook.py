import pytest

from cardfx.art.loading.lists.card_list import read_card_list
from cardfx.art.loading.lists.options import ListOptions

pytest.importorskip("python_calamine")
openpyxl = pytest.importorskip("openpyxl")

SHEETS = {
    "Read me": [["Name", "Meaning"], ["Rush", "Attacks at once."]],
    "Minions": [["Name", "Power", "HP"], ["Imp", 2, 1], ["Elf", 1, 2], ["Total", 3, 3]],
    "Spells": [["Title", "Power", "Foil"], ["Bolt", "Deals three damage.", True]],
    "Old": [["Name"], ["Ogre"]],
    "Ideas": [["More elves"], ["Fewer imps"]],
    "Empty": [],
}


@pytest.fixture
def read(tmp_path):
    def read(sheets, **options):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Old" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return read_card_list(tmp_path / "a.xlsx", ListOptions(**options))

    return read


def test_every_sheet_of_cards_is_read_however_it_heads_its_columns(read):
    cards = read(SHEETS)
    rows = [{k: v for k, v in row.items() if v is not None} for row in cards.rows.values()]
    assert rows == [
        {"title": "Imp", "attack": 2, "hp": 1, "sheet": "Minions"},
        {"title": "Elf", "attack": 1, "hp": 2, "sheet": "Minions"},
        {"title": "Bolt", "text": "Deals three damage.", "foil": True, "sheet": "Spells"},
    ]
    assert list(cards.log.sheets.values())[:4] == [
        "passed over",
        "2 faces",
        "1 face",
        "passed over: hidden",
    ]
    assert cards.log.doubts == []


def test_sheet_picks_some(read):
    assert list(read(SHEETS, sheet="spells").rows) == ["Bolt"]
    assert list(read(SHEETS, sheet=["Old", "Minions"]).rows) == ["Ogre", "Imp", "Elf"]
    with pytest.raises(ValueError, match="no sheet 'Spels'; did you mean 'Spells'"):
        read(SHEETS, sheet="Spels")


def test_a_sheet_called_cards_is_read_alone_and_the_others_are_owned_up_to(read):
    cards = read({"Spells": SHEETS["Spells"], "CARDS": SHEETS["Old"]})
    assert cards.rows == {"Ogre": {"name": "Ogre"}}
    assert ["'Spells' is left out" in doubt for doubt in cards.log.doubts] == [True]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("#DIV/0!", "row 2 of sheet 'Cards', column 'cost': .* error #DIV/0!"),
        ("#N/A", "row 2 of sheet 'Cards', column 'cost': .* error #N/A"),
        ("=1+2", "in sheet 'Cards', cell B2 is a formula with no saved value"),
    ],
)
def test_a_spoilt_cell_is_named_if_its_sheet_is_read(read, cell, message):
    spoilt = [["title", "cost"], ["Imp", cell]]
    with pytest.raises(ValueError, match=message):
        read({"Minions": SHEETS["Minions"], "Cards": spoilt})
    assert list(read({"Sums": spoilt, "Cards": SHEETS["Minions"]}).rows) == ["Imp", "Elf"]
