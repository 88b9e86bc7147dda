import pytest
from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.art.loading.reports.contact_sheet import contact_sheet
from cardfx.art.loading.reports.deck_report import inspect_deck


def save(root, names, size=(50, 70), colour="red"):
    for name in names:
        Image.new("RGB", size, colour).save(root / name)


def test_a_report_lists_every_fault_where_loading_stops_at_one(tmp_path):
    save(tmp_path, ["AS.png", "10H.png", "TH.png", "joker.png"])
    save(tmp_path, ["preview.png"], (200, 70))
    for name in ("KD.png", "License.txt", "._AS.png", "source.psd"):
        (tmp_path / name).write_text("junk")
    report = inspect_deck(tmp_path)
    assert set(report.faces) == {"As", "Th", "Kd", "RJ", "BJ", "preview"}
    assert (len(report.missing), report.missing[0], report.card_size) == (49, "2s", (140, 196))
    assert set(report.ignored) == {"License.txt", "._AS.png", "source.psd"}
    assert len(report.problems) == 2
    for line in (
        "3 of the 52",
        "Missing: 49",
        "License.txt: not an image",
        "'10H.png' and 'TH.png'",
        "KD.png: it is corrupt",
        "no back",
        "preview.png is 200 x 70",
    ):
        assert line in str(report)


def test_a_games_own_set_misses_nothing(tmp_path):
    save(tmp_path, ["fireball.png", "back.png"])
    report = inspect_deck(tmp_path)
    assert (report.missing, report.problems, report.notes) == ((), (), ())


def test_nothing_to_report(tmp_path):
    assert "no card images" in inspect_deck(tmp_path).problems[0]
    with pytest.raises(ValueError, match="no such folder"):
        inspect_deck(tmp_path / "gone")


def test_the_contact_sheet_has_a_row_a_suit(tmp_path):
    save(tmp_path, ["AS.png", "KC.png"])
    save(tmp_path, ["back.png"], colour="blue")
    sheet = contact_sheet(CardArt.load(tmp_path))

    def middle(row, column):
        x, y = (column + 0.5) * sheet.width / 13, (row + 0.5) * sheet.height / 5
        return sheet.getpixel((int(x), int(y)))

    assert middle(0, 0) == middle(3, 12) == (255, 0, 0)
    assert middle(4, 0) == (0, 0, 255)
    assert middle(0, 1) == sheet.getpixel((0, 0))
