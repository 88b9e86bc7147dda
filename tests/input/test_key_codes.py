import arcade
import pytest

from cardfx.input.key_codes import Key


def test_every_name_of_arcade_has_its_code():
    for name, code in vars(arcade.key).items():
        if name.isupper() and not name.startswith(("MOD_", "MOTION_")):
            assert Key.parse(name).code == code, name
            assert Key.parse(name) == Key.parse(code)


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("Shift + CMD + Z", "ctrl+shift+z"),
        ("esc", "escape"),
        (" ", "space"),
        ("+", "plus"),
        ("ctrl++", "ctrl+plus"),
        ("key_1", "1"),
        ("pad_y", "pad_y"),
    ],
)
def test_a_chord_has_one_spelling(given, written):
    assert str(Key.parse(given)) == written


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("spcae", "did you mean 'space'"),
        ("ctlr+z", "did you mean 'ctrl'"),
        ("", "unknown key"),
        ("ctrl-z", "a chord is written as"),
        ("ctrl+", "unknown key"),
        ("\n", "unknown key"),
        (None, "whole number"),
    ],
)
def test_an_unknown_key_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        Key.parse(given)
