import pytest
from PIL import Image

from cardfx.art.text import fonts


def save(root, *names):
    root.mkdir()
    for name in names:
        Image.new("RGB", (10, 14), "red").save(root / name)


def test_a_mapping_file_settles_what_the_error_says_it_will(cardfx, folder):
    save(folder / "deck", "10H.png", "TH.png", "AS.png", "AS.jpg")
    status, _, err = cardfx("deck deck")
    assert status == 1
    assert "--mapping FILE" in err
    (folder / "map.toml").write_text('Th = "TH.png"')
    status, out, _ = cardfx("deck deck --mapping map.toml --sheet sheet.png")
    assert status == 0
    assert "Lost to another file: 2" in out
    assert "AS.jpg: 'AS.png' is 'As'" in out
    assert (folder / "sheet.png").exists()
    unused = (folder / "deck/AS.jpg").read_bytes()
    assert "cannot write" in cardfx("deck deck --mapping map.toml --sheet deck/AS.jpg")[2]
    assert (folder / "deck/AS.jpg").read_bytes() == unused


def test_a_card_list_gets_each_rows_problems_and_a_sheet(cardfx, folder):
    rows = ["title,text,art", "Fine,Draw a card.,", "Typo,Gain 2 {haert}.,"]
    (folder / "cards.csv").write_text("\n".join(rows))
    status, out, _ = cardfx("deck cards.csv")
    assert (status, "line 3 (Typo)" in out, "(Fine)" in out) == (0, True, False)
    rows += ["Blank,,gone.png", f"Wordy,{'Draw a card. ' * 80},"]
    (folder / "cards.csv").write_text("\n".join(rows))
    status, out, err = cardfx("deck cards.csv --sheet sheet.png")
    assert (status, "gone.png" in err) == (1, True)
    assert "line 4 (Blank)" in out
    assert "line 5 (Wordy)" in out
    with Image.open(folder / "sheet.png") as sheet:
        middles = [(int((at + 0.5) * sheet.width / 5), sheet.height // 2) for at in range(5)]
        assert sheet.getpixel((0, 0)) not in map(sheet.getpixel, middles)


@pytest.mark.parametrize("row", ["art_de\nImp,KOBOLD", "icon\nImp,art\\kobold.png"])
def test_a_sheet_spares_a_picture_that_only_an_unused_column_names(cardfx, folder, row):
    (folder / "cards.csv").write_text(f"title,{row}")
    save(folder / "art", "kobold.png", "imp.png")
    picture = (folder / "art/kobold.png").read_bytes()
    assert "cannot write" in cardfx("deck cards.csv --sheet art/kobold.png")[2]
    assert (folder / "art/kobold.png").read_bytes() == picture
    assert cardfx("deck cards.csv --sheet art/imp.png")[0] == 0


def report(cardfx, folder, text, flags="", encoding="utf-8"):
    (folder / "a.csv").write_text(text, encoding)
    status, out, _ = cardfx(f"deck a.csv {flags}")
    assert status == 0
    return " ".join(out.split())


def test_it_says_how_each_column_was_read(cardfx, folder):
    text = "My set\nName;HP;Effect;Dice;Set;Name ja\nImp;3;Roll {dice}.;2;Core;\nElf;1;;;Core;Elf"
    out = report(cardfx, folder, text, "--language ja")
    assert "Read as: text in ascii, separated by semicolons" in out
    assert "name title hp health effect text dice quoted in text set not shown;" in out
    assert "name_ja name, in ja Translations: ja Faces: 2, named by name" in out
    assert "line 1 is a title over the header name_ja is empty in line 3, so name is shown" in out
    assert out.endswith("Problems: none")


@pytest.mark.parametrize(
    ("text", "problem", "mend"),
    [
        ("name,amount\nImp,3", "'amount' is not used, and may be the count", "count=amount"),
        ("name,amount\nImp,3", "--column count=amount", "count="),
        ("name,does\nImp,Draws a card.", "'does' is not used, and may be the text", "text=does"),
        ("name,text,ability\nImp,Hot,Draws a card.", "'ability' is not used", "text=ability"),
        ("name,gold cost\nImp,3", "may be the cost", "cost=gold_cost"),
        ("spell,cost\nFireball,3", "may be the title", "title=spell"),
        ("name,text,power\nImp,Hot,Flying", "the attack takes numbers, not words", "attack="),
        ("name,#\nImp,3\nElf,3", "'#' is not used, and may be the count", "count=#"),
        ("level,points\n1,2", "no column is shown", "cost=level"),
    ],
)
def test_a_likely_column_left_unused_is_a_problem_until_it_is_settled(
    cardfx, folder, text, problem, mend
):
    assert problem in report(cardfx, folder, text).partition("Problems: 1")[2]
    assert report(cardfx, folder, text, f"--column {mend}").endswith("Problems: none")


def test_so_are_a_guessed_encoding_and_cells_under_no_header(cardfx, folder):
    text = "title;text\nОгненный шар;Наносит шесть урона"
    assert "cp1251 is a guess" in report(cardfx, folder, text, encoding="cp1251")
    assert report(cardfx, folder, text, "--encoding cp1251", "cp1251").endswith("Problems: none")
    assert "column 2 has no header, so 'Hot' in line 2" in report(cardfx, folder, "title,\nImp,Hot")
    assert report(cardfx, folder, ",title,notes\n0,Imp,Too strong now.").endswith("Problems: none")
    assert cardfx("deck a.csv --column text")[0] == 2


def test_so_are_headings_among_the_cards_and_stats_within_an_object(cardfx, folder):
    out = report(cardfx, folder, "name,cost,text\nSPELLS\nZap,1,Hot\nCoin\n# Imp,1,Old")
    assert "Problems: 2 line 2 (SPELLS): it is taken for a card" in out
    assert "line 5 (# Imp)" in out
    (folder / "a.json").write_text('[{"name": "Imp", "stats": {"ATK": 2}}]')
    assert "'stats' holds objects, so the attack in them" in cardfx("deck a.json")[1]


def test_captions_are_set_as_the_cards_text_is(cardfx, folder, monkeypatch):
    asked = []
    monkeypatch.setattr(fonts, "_fallback", lambda character, bold: asked.append(character))
    report(cardfx, folder, "id,title\n\U00017001,Imp", "--sheet sheet.png")
    assert "\U00017001" in asked
