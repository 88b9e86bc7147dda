import json

import attrs
import numpy as np
import pytest

from cardfx.art.theme import Theme


def contrast(first, second):
    def luminance(colour):
        c = np.array(colour) / 255
        linear = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    low, high = sorted((luminance(first), luminance(second)))
    return high / low


@pytest.mark.parametrize(
    "colour",
    [(0, 0, 128), [0, 0, 128, 255], np.array([0, 0, 128]), "#000080", "#000080FF", " Navy "],
)
def test_forms_of_a_colour(colour):
    theme = Theme(felt=colour, panel=colour)
    assert (theme.felt, theme.panel) == ((0, 0, 128), (0, 0, 128, 255))
    assert hash(theme) == hash(Theme(felt="navy", panel="navy"))


def test_a_panel_keeps_its_alpha():
    assert Theme(panel="#10203040").panel == (16, 32, 48, 64)


def test_one_font_or_several():
    assert Theme(font="Inter").font == ("Inter",)
    assert Theme(title_font=["Inter", "Arial"]).title_font == ("Inter", "Arial")


@pytest.mark.parametrize(
    ("field", "value", "mend"),
    [
        ("felt", "gren", "did you mean 'green'"),
        ("felt", "#12", "#rrggbb"),
        ("felt", "#10203040", "drop the alpha"),
        ("glow", (0, 0, 256), "0 to 255"),
        ("glow", "rgb(300, 0, 0)", "0 to 255"),
        ("glow", (0.2, 0.4, 1.0), "whole numbers"),
        ("rail", (1, 2), "3 or 4"),
        ("rail", np.array(3), "3 or 4"),
        ("text", None, "not a colour"),
        ("font", [], "family name"),
        ("title_font", 12, "family name"),
        ("back", "plaid", "sunburst, fans, lattice"),
        ("four_color", "no", "true or false"),
    ],
)
def test_a_bad_value_names_its_field_and_the_mend(field, value, mend):
    with pytest.raises(ValueError, match=f"^{field}: .*{mend}"):
        Theme(**{field: value})


def test_the_built_in_themes():
    assert Theme.names() == ("burgundy", "emerald", "midnight")
    assert Theme.load("Emerald") == Theme()
    themes = [Theme.load(name) for name in Theme.names()]
    assert len({theme.felt for theme in themes}) == len({theme.back for theme in themes}) == 3


@pytest.mark.parametrize("name", Theme.names())
def test_text_can_be_read_on_the_cloth(name):
    theme = Theme.load(name)
    assert contrast(theme.text, theme.felt) > 4.5
    assert contrast(theme.muted_text, theme.felt) > 3
    assert contrast(theme.accent, theme.felt) > 3


def test_a_file_overrides_only_what_it_names(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('felt = "teal"\nglow = [1, 2, 3]\nfont = "Inter"\nfour_color = true\n')
    assert Theme.load(path) == Theme(felt="teal", glow=(1, 2, 3), font="Inter", four_color=True)


def test_a_font_file_is_found_from_the_themes_folder(tmp_path):
    (tmp_path / "fonts").mkdir()
    (font := tmp_path / "fonts" / "own.ttf").touch()
    (tmp_path / "a.toml").write_text(
        "font = 'fonts/own.ttf'\ntitle_font = ['Arial', 'fonts\\own.ttf']"
    )
    theme = Theme.load(tmp_path / "a.toml")
    assert (theme.font, theme.title_font) == ((str(font),), ("Arial", str(font)))


def test_a_theme_survives_json(tmp_path):
    theme, path = Theme.load("midnight"), tmp_path / "mine.json"
    path.write_text(json.dumps(attrs.asdict(theme)))
    assert Theme.load(str(path)) == theme


def test_a_bad_file_is_named_with_its_field(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('felt = "gren"\n')
    with pytest.raises(ValueError, match=r"mine\.toml.*felt.*green"):
        Theme.load(path)


def test_an_unknown_theme_lists_the_built_in_ones():
    with pytest.raises(ValueError, match="'midnite'; use one of burgundy, emerald, midnight"):
        Theme.load("midnite")


def test_a_file_changes_only_the_words_that_it_names(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[words]\nOK = "{Gut}"\nno-cards = "Keine"\ncards = "{count} Karten"\n')
    words = Theme.load(path).words
    assert (words.ok, words.no_cards, words.skip) == ("{Gut}", "Keine", "Skip")
    assert words.cards.format(count=3) == "3 Karten"


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        ({"confrim": "Go"}, "did you mean 'confirm'"),
        ({"ok": 3}, "ok must be text"),
        ({"cards": "{total} cards"}, "blanks must be as in"),
        ({"cards": "{count.real} cards"}, "blanks must be as in"),
        ({"cards": "{count:q}"}, "blanks must be as in"),
        ({"cards": "{count"}, "blanks must be as in"),
        ("French", "not a table"),
    ],
)
def test_bad_words_are_refused(words, mend):
    with pytest.raises(ValueError, match=f"^words: .*{mend}"):
        Theme(words=words)
