import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx.input.control import Clipboard
from cardfx.input.key_codes import Key
from cardfx.ui.text_editing import TextBuffer

FAMILY, FLAG = "\U0001f468\u200d\U0001f469\u200d\U0001f467", "\U0001f1eb\U0001f1f7"


def edited(text, keys, max_length=99):
    buffer, clipboard = TextBuffer(text, max_length), Clipboard()
    for key in keys.split():
        if key.startswith("'"):
            buffer.insert(key[1:])
        else:
            assert buffer.press(Key.parse(key), clipboard)
    start, end = buffer.selection
    return f"{buffer.text[:start]}[{buffer.text[start:end]}]{buffer.text[end:]}"


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("one two", "left left backspace 'X", "one X[]wo"),
        ("one two", "home delete shift+right shift+right", "[ne] two"),
        ("one two", "shift+home right", "one two[]"),
        ("one two", "shift+left shift+left left", "one t[]wo"),
        ("one  two ", "ctrl+left ctrl+shift+left", "[one  ]two "),
        ("one two", "ctrl+backspace", "one []"),
        ("one two", "ctrl+shift+left ctrl+x home ctrl+v ctrl+v", "twotwo[]one "),
        ("one", "ctrl+a ctrl+c end ctrl+c ctrl+v", "oneone[]"),
        ("one", "ctrl+a ctrl+v", "[one]"),
        ("", "backspace delete left right", "[]"),
        ("ae\u0301", "backspace", "a[]"),
        (f"a{FAMILY}", "backspace", "a[]"),
        (FLAG * 2, "left", f"{FLAG}[]{FLAG}"),
    ],
)
def test_keys_edit_as_in_any_text_box(text, keys, result):
    assert edited(text, keys) == result


def test_what_does_not_fit_is_cut_between_characters():
    assert edited("abc", f"'d{FAMILY}e", 6) == "abcd[]"
    assert edited("abc", "shift+left 'wxyz", 4) == "abwx[]"


KEYS = ["left", "right", "home", "end", "backspace", "delete", "shift+left", "ctrl+left"]
KEYS += ["ctrl+a", "ctrl+x", "ctrl+v"]
ANY_TEXT = st.text(
    st.characters() | st.sampled_from("\n\r\t\0\u202e\u200d\u0301\ud800"), max_size=20
)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([*KEYS, "type"]), ANY_TEXT), max_size=15))
def test_whatever_is_typed_or_pasted_stays_one_line_within_the_limit(steps):
    buffer, clipboard = TextBuffer("", 12), Clipboard()
    for key, text in steps:
        clipboard.write(text)
        buffer.insert(text) if key == "type" else buffer.press(Key.parse(key), clipboard)
        assert len(buffer.text) <= 12
        assert {buffer.caret, buffer.anchor} <= set(buffer.stops)
        assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, buffer.text))
        assert "\u202e" not in buffer.text
