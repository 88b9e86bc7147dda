import copy
import pickle
import unicodedata

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardfx.entities.face import Face, as_face, as_faces, standard_deck

NOTATIONS = {
    "Th": ["Th", "TH", "th", "10h", "0H", "HT", "h10", "10♥", "10♥\ufe0f", "♡10", " 10 h ", "🂺"],
    "9s": ["S9", "9♠", "nine of spades", "9 of Spades", "spades 9", "９ｓ"],
    "Tc": ["♣10", "♣\ufe0f10", "TEN OF CLUBS", "10_of_clubs", "10-c"],
    "Qs": ["Q♤", "Queen of Spades", "queen\u00a0of\u00a0spades", "🂭"],
    "RJ": ["joker", "RJ", "rj", "red joker", "Joker Red", "\U0001f0bf"],
    "BJ": ["BJ", "black joker", "🃏"],
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_every_notation_prints_one_way(name):
    assert [str(Face.parse(text)) for text in NOTATIONS[name]] == [name] * len(NOTATIONS[name])


def test_unicode_cards_agree_with_their_unicode_names():
    read = set()
    for char in map(chr, range(0x1F0A0, 0x1F100)):
        words = unicodedata.name(char, "").removeprefix("PLAYING CARD ")
        if "KNIGHT" in words:
            with pytest.raises(ValueError, match="knight"):
                Face.parse(char)
        elif " OF " in words:
            assert Face.parse(char) == Face.parse(words)
            read.add(Face.parse(char))
    assert read == set(standard_deck())


@pytest.mark.parametrize(
    "text", ["", " ", "1h", "11h", "Tx", "A", "♠", "AsKd", "kings", "fireball", "🂠", None, 7, b"As"]
)
def test_what_is_no_playing_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a playing card; write a rank"):
        Face.parse(text)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("As", ("A", "s", 1, False, False)),
        ("10d", ("T", "d", 10, True, False)),
        ("Kh", ("K", "h", 13, True, False)),
        ("RJ", (None, None, None, True, True)),
        ("BJ", (None, None, None, False, True)),
        ("fireball", (None, None, None, False, False)),
    ],
)
def test_parts(name, parts):
    face = as_face(name)
    assert (face.rank, face.suit, face.number, face.is_red, face.is_joker) == parts


def test_a_face_is_a_frozen_value_that_stands_for_its_string():
    face = Face.parse("10♥")
    assert face == "Th" == Face("ten of hearts")
    assert face not in ("10h", "Td", None, 10)
    assert ({"Th": 1}[face], {face: 2}["Th"]) == (1, 2)
    assert (f"{face:>3}", repr(face)) == (" Th", "Face('Th')")
    assert pickle.loads(pickle.dumps(face)) == copy.deepcopy(face) == face
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        face.name = "As"


def test_custom_names_keep_their_case_and_compose_their_accents():
    assert as_face(unicodedata.normalize("NFD", "Île au trésor")) == "Île au trésor"
    assert as_face("Fireball") != as_face("fireball")
    assert as_face(None) is None
    for bad in ("", "  ", 5, ["As"]):
        with pytest.raises(ValueError, match="is not a face"):
            as_face(bad)


@pytest.mark.parametrize(
    "text",
    [
        "As Kd",
        "As,Kd",
        "AsKd",
        "askd",
        " As, Kd,",
        "[As Kd]",
        "A♠K♦\ufe0f",
        "A ♠ K ♦",
        "SADK",
        "🂡🃎",
    ],
)
def test_a_string_of_faces(text):
    assert as_faces(text) == ["As", "Kd"]


@pytest.mark.parametrize(
    ("faces", "names"),
    [
        ("10h0s10c", ["Th", "Ts", "Tc"]),
        ("ten of hearts", ["Th"]),
        ("ace of spades red joker black joker", ["As", "RJ", "BJ"]),
        ("cast hack hats As", ["cast", "hack", "hats", "As"]),
        ("Île au trésor, As Kd", ["Île au trésor", "As", "Kd"]),
        ("", []),
        (Face("As"), ["As"]),
        (iter(["10h", None, Face("2c"), "Île au trésor"]), ["Th", None, "2c", "Île au trésor"]),
        (np.array(["AS", "kd"]), ["As", "Kd"]),
    ],
)
def test_lists_of_faces(faces, names):
    assert as_faces(faces) == names


@pytest.mark.parametrize("faces", [5, None, b"As", {"As": 2}, [["As"]], [""], [3]])
def test_what_is_no_list_of_faces_is_refused(faces):
    with pytest.raises(ValueError, match="is not a"):
        as_faces(faces)


def test_repeated_entries_share_one_face():
    assert len(set(map(id, as_faces(["As", "Kd"] * 50_000)))) == 2


def test_standard_deck():
    assert len(set(standard_deck())) == 52
    assert standard_deck()[11:15] == ["Qs", "Ks", "Ah", "2h"]
    assert standard_deck(jokers=3)[52:] == ["RJ", "BJ", "RJ"]
    for bad in (-1, 1.5, "2"):
        with pytest.raises(ValueError, match="jokers"):
            standard_deck(bad)


@given(st.text(max_size=12) | st.text("AKQJT01239shdcSHRB♠♡🂬🂺 ,_-[]\ufe0f", max_size=8))
def test_any_text_gives_a_stable_face_or_a_value_error(text):
    for read in (lambda: [Face.parse(text)], lambda: [as_face(text)], lambda: as_faces(text)):
        try:
            faces = read()
        except ValueError:
            continue
        assert [as_face(str(face)) for face in faces] == faces


@given(
    st.lists(st.sampled_from(standard_deck(2)), max_size=8),
    st.sampled_from(["", " ", ",", ", ", "\n"]),
    st.sampled_from([str, str.upper, str.lower, lambda text: text.replace("T", "10")]),
)
def test_any_hand_reads_back(hand, gap, respell):
    assert as_faces(respell(gap.join(map(str, hand)))) == hand
