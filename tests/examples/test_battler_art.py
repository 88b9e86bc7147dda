from PIL import ImageFilter

from cardfx.examples.battler_art import load_art


def test_its_painter_gives_pillow_plain_floats(monkeypatch):
    """From 12.3 on, Pillow's blur fails on a NumPy scalar."""
    kinds, blur = set(), ImageFilter.GaussianBlur
    monkeypatch.setattr(ImageFilter, "GaussianBlur", lambda r: kinds.add(type(r)) or blur(r))
    load_art().image("Ember Imp", (70, 98))
    assert float in kinds
    assert kinds <= {int, float}
