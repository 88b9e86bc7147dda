from PIL import ImageFilter

from cardfx.art.card_art import art_impl
from cardfx.examples.battler_art import LANGUAGES, load_art


def test_its_painter_gives_pillow_plain_floats(monkeypatch):
    """From 12.3 on, Pillow's blur fails on a NumPy scalar."""
    kinds, blur = set(), ImageFilter.GaussianBlur
    monkeypatch.setattr(ImageFilter, "GaussianBlur", lambda r: kinds.add(type(r)) or blur(r))
    load_art().image("Ember Imp", (70, 98))
    assert float in kinds
    assert kinds <= {int, float}


def test_every_card_is_whole_in_every_language():
    english = load_art().rows
    for language in LANGUAGES.values():
        cards = art_impl(load_art(language)).cards
        assert [problem for name in cards.rows for problem in cards.problems(name)] == []
        for name, row in cards.rows.items():
            assert (row["title"] == name) == (language == "en")
            assert row["type"] == english[name]["type"]
            assert len(cards.tooltip(name).splitlines()) >= len((row["keywords"] or "").split())
