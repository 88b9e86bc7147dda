import zipfile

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
    def read(sheets, merged=(), **options):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Old" else "visible"
            for row in rows:
                sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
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


def test_a_sheet_of_stats_is_no_notes_and_one_with_no_header_is_owned_up_to(read):
    cards = read({"Legend": SHEETS["Minions"], "Spells": [["Zap", 1], ["Bolt", 2]]})
    assert list(cards.rows) == ["Imp", "Elf"]
    assert ["'Spells' is left out" in doubt for doubt in cards.log.doubts] == [True]


def test_a_cell_that_is_merged_down_several_rows_is_in_each(read):
    rows = [[], ["Name", "Type", "Stats"], [None, None, "Attack", "HP"], ["Imp", "Minion", 1, 2]]
    rows += [["Elf", None, 3, 4], [], ["Zap"]]
    cards = read({"S": [[None, *row] for row in rows]}, ["B2:B3", "C2:C3", "D2:E2", "C4:C6"])
    assert [[*row.values()] for row in cards.rows.values()] == [
        ["Imp", "Minion", 1, 2],
        ["Elf", "Minion", 3, 4],
        ["Zap", None, None, None],
    ]


def write_ods(path, rows):
    """Each row is its count and its cells, and each cell its count and its text, or its XML."""
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    body = ""
    for count, cells in rows:
        body += f'<table:table-row table:number-rows-repeated="{count}">'
        for times, text in cells:
            filled = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
            filled = f" {text}" if ">" in text else filled
            body += f'<table:table-cell table:number-columns-repeated="{times}"{filled}'
            body += "</table:table-cell>"
        body += "</table:table-row>"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Set 1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def test_an_ods_may_be_padded_to_the_sheets_end_but_not_filled_there(tmp_path):
    path, padding = tmp_path / "cards.ods", (1_000_000, [(1024, "")])
    rows = [(1, [(1, "Name"), (1, "Cost"), (1022, "")]), (1, [(1, "Imp"), (1, "3")])]
    assert read_card_list(write_ods(path, [*rows, padding])).rows == {
        "Imp": {"name": "Imp", "cost": 3}
    }
    with pytest.raises(ValueError, match="row 1000003, column 1 is far past"):
        read_card_list(write_ods(path, [*rows, padding, (1, [(1, "stray")])]))
    with pytest.raises(ValueError, match="row 3, column 1024 is far past"):
        read_card_list(write_ods(path, [*rows, (1, [(1023, ""), (1, "stray")])]))


def test_an_ods_has_its_merged_cells_filled_and_its_formulas_checked(tmp_path):
    def types(cell):
        rows = [(1, [(1, name), (1, text)]) for name, text in (("Name", "Type"), ("Imp", cell))]
        rows += [(1, [(1, "Elf")]), (1, [(1, "Zap")])]
        cards = read_card_list(write_ods(tmp_path / "a.ods", rows))
        return [row["type"] for row in cards.rows.values()]

    merged = 'table:number-rows-spanned="2" office:value-type="string"><text:p>Minion</text:p>'
    assert types(merged) == ["Minion", "Minion", None]
    assert types('table:formula="of:=1+2" office:value-type="float" office:value="3">')[0] == 3
    assert types('table:formula="of:=T(1)"><text:p/>') == [None] * 3
    with pytest.raises(ValueError, match="row 2, column 2 is a formula with no saved value"):
        types('table:formula="of:=1+2">')
