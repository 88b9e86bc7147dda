import sys
import unicodedata
import warnings

import pytest

from cardfx.art.text import fonts, shaping

SANS = fonts.find(("Liberation Sans",), False)
SHALOM, SALAM = "שלום", "سلام"


@pytest.fixture
def no_fribidi(monkeypatch):
    monkeypatch.setattr(shaping, "_pillow_shapes", lambda: False)
    yield
    shaping._shaper.cache_clear()
    shaping._shaped.cache_clear()


def drawn(line):
    return "".join(piece for _, piece in shaping.visual_runs(line, SANS, False))


@pytest.mark.usefixtures("no_fribidi")
def test_the_extra_reorders_and_joins():
    pytest.importorskip("bidi")
    assert drawn(f"Hi {SHALOM}!") == f"Hi {SHALOM[::-1]}!"
    assert drawn(f"\u2067{SHALOM} (12)\u2069") == f"(12) {SHALOM[::-1]}"
    assert [unicodedata.name(letter) for letter in drawn(SALAM)] == [
        "ARABIC LETTER MEEM ISOLATED FORM",
        "ARABIC LIGATURE LAM WITH ALEF FINAL FORM",
        "ARABIC LETTER SEEN INITIAL FORM",
    ]


@pytest.mark.usefixtures("no_fribidi")
def test_without_the_extra_it_warns_once_and_only_for_those_scripts(monkeypatch):
    monkeypatch.setitem(sys.modules, "arabic_reshaper", None)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert drawn("plain café") == "plain café"
        assert not caught
        assert (drawn(SHALOM), drawn(SALAM)) == (SHALOM, SALAM)
    assert ["cardfx[rtl]" in str(each.message) for each in caught] == [True]


@pytest.mark.parametrize(
    ("pieces", "order"),
    [
        ([SALAM, " 5 ", SHALOM], [2, 1, 0]),
        ([SALAM, " one ", "два"], [1, 2, 0]),
        (["Say ", SALAM, " 5 ", SHALOM, "!"], [0, 3, 2, 1, 4]),
        ([f"Say {SHALOM} 5 ", SALAM], [0, 1, 0, 0]),
    ],
)
def test_pieces_in_different_fonts_are_ordered(monkeypatch, pieces, order):
    monkeypatch.setattr(shaping, "_pillow_shapes", lambda: True)
    monkeypatch.setattr(fonts, "runs", lambda *_: list(enumerate(pieces)))
    assert [font for font, _ in shaping.visual_runs("".join(pieces), SANS, False)] == order
