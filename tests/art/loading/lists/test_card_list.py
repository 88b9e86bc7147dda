import contextlib
import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx.art.loading.lists.card_list import is_card_list, read_card_list

CLEAN = 'Name,Cost,Rules Text,Speed\nImp,1,"Hot, and\n""small""",1.5\nCafé,,Draw,2\n'
ROWS = {
    "Imp": {"name": "Imp", "cost": 1, "rules_text": 'Hot, and\n"small"', "speed": 1.5},
    "Café": {"name": "Café", "cost": None, "rules_text": "Draw", "speed": 2},
}
SEMICOLONS = 'Name;Cost;Rules Text;Speed\nImp;1;"Hot, and\n""small""";1,5\nCafé;;Draw;2,0\n'
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "totals": CLEAN + "Total,1,,3.5",
    "total cards": CLEAN + "Total cards:,2,,",
    "totals with no name": CLEAN + ",,,3.5",
    "other figures": CLEAN.replace("1.5", "15E-01").replace("2", "２"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "My cards, by name\n\n" + CLEAN,
    "title that is a header": "Card\n" + CLEAN,
    "details above": "Title,My set\nAuthor,Me\n" + CLEAN,
    "groups above": "Identity,,Words,\n" + CLEAN,
    "padded to Excel's last column": CLEAN.replace("Speed", "Speed" + "," * 16_380),
    "empty rows": ",,,\n" + CLEAN.replace("Café", "\n,,,\nCafé") + "\n\n",
    "empty columns": ',Name,,Cost,Rules Text,Speed,\n,Imp,,1,"Hot, and\n""small""",1.5,\n'
    ",Café,,,Draw,2,\n",
    "spaces": ' NAME , cost, rules-text ,Speed\n Imp , 1.0 , "Hot, and\n""small""",1.5\n'
    "Cafe\u0301\u00a0, ,Draw,2",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_gives_the_same_rows(read, form):
    assert repr(read(FORMS[form]).rows) == repr(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(list(ROWS.values())),
        json.dumps({"version": 2, "cards": list(ROWS.values())}),
        "// cards\n" + json.dumps(list(ROWS.values()))[:-1] + ", /* more */ ]",
    ],
)
def test_json_gives_them_too(read, text):
    assert repr(read(text, "cards.json").rows) == repr(ROWS)


def test_a_workbook_whose_first_sheet_is_notes(tmp_path):
    pytest.importorskip("python_calamine")
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Remember to name each card"])
    sheet = book.create_sheet("Set 1")
    for row in ([], ["Set 1"], ["Name", "Cost", "Rules Text", "Speed"]):
        sheet.append([None, *row])
    for row in ROWS.values():
        sheet.append([None, *row.values()])
    book.save(tmp_path / "cards.xlsx")
    cards = read_card_list(tmp_path / "cards.xlsx")
    assert repr(cards.rows) == repr(ROWS)
    assert cards.places["Café"] == "row 5 of sheet 'Set 1'"
    book.copy_worksheet(sheet)
    book.save(tmp_path / "cards.xlsx")
    with pytest.raises(ValueError, match="'Set 1' and row 4 of sheet 'Set 1 Copy' are both"):
        read_card_list(tmp_path / "cards.xlsx")
    sheet["B500000"] = "stray"
    book.save(tmp_path / "cards.xlsx")
    with pytest.raises(ValueError, match="cell B500000 is far past"):
        read_card_list(tmp_path / "cards.xlsx")


def test_a_workbook_without_the_extra_says_how_to_get_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ValueError, match=r"cardfx\[sheets\]"):
        read(b"PK", "cards.xlsx")


@pytest.mark.parametrize("cell", ["X", "+1", "1/1", "007", "=SUM(A1)", "1e3", "nan", "1_0", "٣"])
def test_what_is_no_plain_number_is_text(read, cell):
    assert read(f"title,cost\nImp,{cell}").rows["Imp"]["cost"] == cell


@pytest.mark.parametrize(
    ("rows", "names", "doubts"),
    [
        ("A,1,\nB,2,\nTotal,4,", "A B Total", 1),
        ("A,1,\nB,2,\n3,3,", "A B 3", 0),
        ("A,1,\nB,2,\nSum,3,Add them.\nC,1,", "A B Sum C", 0),
        ("A,1,\nB,2,\nSubtotal,3,\nC,1,\nD,,\nSubtotal,2,\nGrand total,5,", "A B C D", 0),
    ],
)
def test_only_a_row_that_adds_up_others_is_their_total(read, rows, names, doubts):
    cards = read(f"title,count,text\n{rows}")
    assert (list(cards.rows), len(cards.log.doubts)) == (names.split(), doubts)


def test_a_row_is_named_by_its_id_or_else_its_title_as_typed(read):
    cards = read("ID,Name,Qty,HP\n,Joker,2,1\n1.50,Joker,0,1\n,Queen of Hearts,,1")
    assert cards.counts == {"Joker": 2, "1.50": 0, "Queen of Hearts": 1}
    assert cards.parts == {"id": "id", "title": "name", "health": "hp", "count": "qty"}


BROKEN = {
    'title,text\nImp,"a\nb"\nImp,c': "line 2 and line 4 are both called 'Imp'",
    'title,text\nImp,"open\nElf,b': "line 2: a quote is never closed",
    'title,text\nImp,"open\nElf,"b"': "line 2: a quote is never closed",
    "title,text\nImp,hot, small": "line 2 has 3 cells under 2 headers",
    "title,cost\n,3": "line 2 has no title",
    "title,Cost,cost\nImp,1,2": "two columns called 'cost'",
    "Imp,1\nElf,2": "line 1 is no header: no column is headed 'title'",
    "Imp\nElf": "line 1 is no header",
    "title,cost\nImp,#REF!": "line 2, column 'cost': it holds the spreadsheet's error #REF!",
    "title;text\nImp;#BEZUG!": "error #BEZUG!",
    "title,cost\nImp,1" + "," * 3_000_000: "line 2 is over the limit of 256 columns",
    "title,cost\nImp,1" + "," * 600 + "x": "line 2 is over the limit of 256 columns;",
    "title\nImp" + "\n" * 1_300_000: "10,000 rows",
    "title," + "x" * 9000 + "\nImp,1": "too long, 'x{80}'\\.*; shorten",
    "title,count\nImp,two": "line 2: count is 'two'",
    "title,count\nImp,100001": "100,000 cards",
    "title;gold\nImp;1,500": "line 2, column 'gold': 1,500 could be 1500 or 1.5;",
    "title;gold\nImp;1.200": "1.200 could be 1200 or 1.2;",
    "title\nback": "give it an 'id'",
    "title,cost\n": "lists no cards",
    "": "no column is headed",
    "title\n" + "x" * 10_001: "10,000 characters",
    "title\n" + "x" * 200_000: "10,000 characters",
    "title\n" + "\n".join(map(str, range(10_001))): "10,000 rows",
    "title," + ",".join(map(str, range(256))): "256 columns",
    b"title\nCaf\xc3\xa9\nCaf\xe9s": "line 3 is in another encoding",
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR": "not a text file",
}


@pytest.mark.parametrize(("data", "message"), BROKEN.items(), ids=range(len(BROKEN)))
def test_a_broken_list_names_the_file_and_the_cause(read, data, message):
    with pytest.raises(ValueError, match=rf"cards\.csv: .*{message}"):
        read(data)


def test_a_huge_or_missing_file_is_refused_unread(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_card_list(tmp_path / "big.csv")
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate((32 << 20) + 1)
    with pytest.raises(ValueError, match="32 MiB"):
        read_card_list(tmp_path / "big.csv")
    assert (is_card_list("A.CSV"), is_card_list("deck.zip")) == (True, False)


@seeded
@given(
    st.lists(st.sampled_from([*',;\t"\n\r {}[]:\0', "title", '"id"', "1", "é", "count"])),
    st.sampled_from(["a.csv", "a.json", "a.xlsx"]),
)
def test_anything_gives_rows_or_a_value_error(read, pieces, name):
    with contextlib.suppress(ValueError):
        cards = read("".join(pieces), name)
        assert cards.rows
        assert all(tuple(row) == cards.columns for row in cards.rows.values())


@seeded
@given(st.text(',;\t"\n a*{é').map("a{}z".format), st.sampled_from(",;\t"))
def test_a_quoted_cell_comes_out_as_typed(read, text, separator):
    quoted = text.replace('"', '""')
    assert read(f'title{separator}text\nImp{separator}"{quoted}"').rows["Imp"]["text"] == text


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1251", "Ледяной великан;Замораживает всех существ противника"),
        ("cp1250", "Łucznik królewski;Zadaje sześć obrażeń każdemu wrogowi"),
        ("cp1252", "Épée brûlante;Inflige six dégâts à chaque créature"),
        ("cp932", "霜の巨人;すべての敵を凍結させる"),
        ("gbk", "冰霜巨人;对所有敌人造成六点伤害"),
        ("cp950", "冰霜巨人;對所有敵人造成六點傷害"),
        ("cp949", "서리 거인;모든 적에게 피해를 줍니다"),
    ],
)
def test_excels_csv_from_any_windows(read, encoding, row):
    data, (title, text) = f"title;text\r\n{row}\r\n".encode(encoding), row.split(";")
    guessed, told = read(data), read(data, encoding=encoding)
    assert guessed.rows == told.rows == {title: {"title": title, "text": text}}
    assert (len(guessed.log.doubts), told.log.doubts) == (1, [])


def test_the_first_accent_may_come_late_in_a_long_file(read):
    rows = "".join(f"{n},{'x' * 40}\n" for n in range(6000))
    assert "Café" in read(f"title,text\n{rows}Café,y").rows


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("name,oracle_text,type_line\nA,b,c", {"text": "oracle_text", "type": "type_line"}),
        ("name,effect,Duplication,amount\nA,b,2,3", {"text": "effect", "count": "duplication"}),
        ("name,effect,text\nA,b,c", {"text": "text"}),
        ("name,mana_cost,cmc\nA,{1}{R},2", {"cost": "cmc"}),
        ("name,power\nA,Swap hands", {"text": "power"}),
        ("name,power,text\nA,Flying,b", {"text": "text"}),
        ("name,power\nA,X+1", {"attack": "power"}),
        ("name,image\nA,https://example.com/a.png", {}),
        ("name,Стоимость,Текст\nA,1,b", {"cost": "стоимость", "text": "текст"}),
    ],
)
def test_which_column_feeds_which_part(read, text, parts):
    assert read(text).parts == {"title": "name", **parts}


def test_columns_overrule_the_headers(read):
    cards = read(
        "Spell,Power,N,Qty\nA,3,2,9", columns={"title": "Spell", "cost": "power", "count": "n"}
    )
    assert (cards.parts, cards.counts) == (
        {"title": "spell", "cost": "power", "count": "n"},
        {"A": 2},
    )
    assert read("name,qty\nA,many", columns={"count": None}).counts == {"A": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"text": "rule"}}, "no column 'rule'; did you mean 'rules_text'"),
        ({"columns": {"txet": "speed"}}, "no part 'txet' to feed; did you mean 'text'"),
        ({"columns": ["text"]}, "columns is a dict"),
        ({"encoding": "klingon"}, "'klingon' is no encoding"),
        ({"encoding": "base64"}, "'base64' is no encoding"),
        ({"encoding": "ascii"}, "line 4 is not in ascii"),
        ({"sheet": "Cards"}, "no sheets to choose from"),
        ({"sheet": 0}, "sheet is a sheet's name"),
        ({"language": 3}, "language is a name"),
    ],
)
def test_a_bad_option_is_refused(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,kind,class\nDefend,Card,Skill\nInflame,Card,Power", ["Defend", "Inflame"]),
        (",name,kind\na,Card,Power\nb,Imp,Type", ["Card", "Imp"]),
        ("card\nImp\nPower", ["Imp", "Power"]),
        ("My list\nname\nImp", ["Imp"]),
        ("Gems\nlevel,points\n1,0\n0,0", ["1", "2"]),
        ("prompt\nWhy?\nWhy not?", ["1", "2"]),
        ("name,code\nGuard,01\nGuard,02", ["01", "02"]),
        ("name,No.\nGuard,1.1\nGuard,1.10", ["1.1", "1.10"]),
        ("name,number\nImp,1\nElf,2", ["Imp", "Elf"]),
        ("name\nMoss\u00a0Golem\nTRUE\n1.200", ["Moss Golem", "TRUE", "1.200"]),
        ("name,foil,sum\nImp,TRUE,2\n,FALSE,0\n,FALSE,0", ["Imp"]),
        ("| name | cost |\n|:--|--:|\n| Imp | 1 |", ["Imp"]),
        ("nombre,cantidad\nDiablillo,2", ["Diablillo"]),
        ("nombre,texte\n2,Piochez.", ["1"]),
        ("name_en,name_ja\nImp,小鬼", ["Imp"]),
    ],
)
def test_the_header_and_the_rows_names(read, text, names):
    assert list(read(text).rows) == names


def test_booleans(read):
    rows = read("title,foil\nA,TRUE\nB,false\nC,FALSCH\nD,0\nE,no").rows
    assert repr([row["foil"] for row in rows.values()]) == "[True, False, False, 0, 'no']"


@pytest.mark.parametrize(
    ("separator", "cell"),
    [("\t", '"Burn," he said.'), (",", '"Burn," he said.'), (";", '"A" or "B"'), ("\t", '"Burn!"')],
)
def test_a_cell_that_starts_with_speech_marks_keeps_them(read, separator, cell):
    text = f'title|flavor|text\nImp|{cell}|"a ""b"""'.replace("|", separator)
    assert read(text).rows["Imp"] == {"title": "Imp", "flavor": cell, "text": 'a "b"'}


WORDS = ("title", "name_ja", "id", "code", "power", "count", "Total", "TRUE", "#REF!", "1,5", "0")
cells = st.sampled_from([*WORDS, "", " ", "Swap hands.", '"a', "back", "1.200", "9" * 400])
values = st.recursive(
    cells | st.none() | st.booleans() | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(cells, inner, max_size=3),
    max_leaves=6,
)
cards = st.lists(st.dictionaries(cells, values, max_size=4), max_size=3)


@seeded
@given(
    st.lists(st.lists(cells, max_size=4), max_size=5),
    cards | st.dictionaries(cells, cards) | values,
)
def test_any_table_or_json_gives_whole_rows_or_an_error_that_names_the_file(read, rows, data):
    for text, name in (("\n".join(map(";".join, rows)), "a.csv"), (json.dumps(data), "a.json")):
        try:
            listed = read(text, name)
        except ValueError as error:
            outcome = str(error)
        else:
            assert all(tuple(row) == listed.columns for row in listed.rows.values())
            assert listed.rows.keys() == listed.counts.keys() != set()
            assert set(listed.parts.values()) <= set(listed.columns)
            continue
        assert f"{name}: " in outcome
        assert "; " in outcome
        assert len(outcome) < 500


def test_spaces_may_part_the_thousands(read):
    rows = read("title;gold\nA;1 200\nB;3\u00a0000\u202f000\nC;1 20").rows
    assert [row["gold"] for row in rows.values()] == [1200, 3_000_000, "1 20"]
