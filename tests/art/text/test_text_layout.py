import random
import subprocess
import sys
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from uniseg.linebreak import line_break_units

from cardfx.art.text.line_breaking import break_offsets
from cardfx.art.text.rich_text import Span, parse
from cardfx.art.text.text_layout import fit, squeeze, typeset

SANS = ("Liberation Sans",)
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
prose = st.lists(
    st.sampled_from([*"   .,:;!?-/()\"'“”«»+%$7éяλ火한Ａ。ー\u00a0\u00ad\u0301\u200b", "ab", "של"]),
    max_size=14,
).map("".join)


def width(text):
    return typeset(text, SANS, 10).width


@seeded
@given(prose)
def test_going_a_phrase_at_a_time_finds_the_same_breaks_as_the_library(text):
    assert list(break_offsets(text)) == list(accumulate(map(len, line_break_units(text))))


@seeded
@given(prose, st.sampled_from([None, 12, 40]))
def test_plain_text_is_one_span(text, wrap):
    assert typeset(text, SANS, 10, wrap=wrap) == typeset((Span(text),), SANS, 10, wrap=wrap)


def test_a_string_is_never_markup_and_keeps_its_last_spaces():
    assert typeset("*a* {heart}", SANS, 10).lines == ("*a* {heart}",)
    assert width("a  ") > width("a ") > width("a")


@pytest.mark.parametrize(
    ("text", "room", "lines"),
    [
        ("ancient-copper-plated", "ancient-cop", ("ancient-", "copper-", "plated")),
        ("gets +1/+1", "gets +1/+", ("gets", "+1/+1")),
        ("Va, pioche !", "Va, pioche", ("Va,", "pioche !")),
        ("Feuer\u00adball\u00adzauber", "Feuerballz", ("Feuer\u00adball-", "zauber")),
        ("e\u0301e\u0301e\u0301", "ee", ("e\u0301e\u0301", "e\u0301")),
    ],
)
def test_where_lines_break(text, room, lines):
    assert typeset(text, SANS, 10, wrap=width(room) + 0.5).lines == lines


def test_a_soft_hyphen_within_a_line_is_not_drawn():
    assert typeset("Feuer\u00adball", SANS, 10).runs == typeset("Feuerball", SANS, 10).runs


def test_lines_align():
    for align, share in (("left", 0), ("center", 0.5), ("right", 1)):
        long, short = typeset("mmmm\nm", SANS, 10, align=align).runs
        assert (long.x, short.x) == (0, pytest.approx(share * (long.width - short.width)))


@pytest.mark.parametrize("text", ["Grand Duchess Anna", parse("*Grand* [red]Duchess[/] Anna")])
def test_a_line_shrinks_a_little_and_then_ends_in_an_ellipsis(text):
    whole = width(text)
    assert squeeze(text, SANS, 10, False, whole).size == 10
    smaller = squeeze(text, SANS, 10, False, 0.9 * whole)
    assert (smaller.lines, 8.5 < smaller.size <= 9) == (("Grand Duchess Anna",), True)
    for smallest in (0.8, 1):
        short = squeeze(text, SANS, 10, False, 0.55 * whole, smallest=smallest)
        assert (short.size, short.cut) == (10 * smallest, True)
        assert 0.45 * whole < short.width <= 0.55 * whole
        assert short.lines[0].startswith("Grand D")
        assert short.lines[0].endswith("…")


def test_an_ellipsis_does_not_join_two_paragraphs():
    assert fit("One\nTwo", SANS, 10, (200, 13), smallest=10).lines == ("One…",)


def test_plain_words_need_no_library():
    code = (
        "import sys; from cardfx.art.text.text_layout import typeset as t;"
        "t('Don’t deal +4 (or 50%) to well-known “Café” ×2!', ('Liberation Sans',), 10, wrap=60);"
        "assert 'uniseg' not in sys.modules;"
        "t('火球', ('Liberation Sans',), 10, wrap=5); assert 'uniseg' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_long_word_shrinks_before_it_loses_its_last_letter():
    word = "Frostriesenhäuptlingstochter"
    assert fit(word, SANS, 13, (94, 18), leading=1.14).lines == (word,)


@pytest.mark.filterwarnings("ignore:Hebrew and Arabic")
def test_a_line_of_hebrew_that_starts_with_a_latin_word_still_reads_from_the_right():
    second = [run for run in typeset(parse("אא\n*HP* בב"), SANS, 10).runs if run.y > 15]
    assert [run.text.strip("\u200f") for run in second] == ["בב", "HP"]


def test_latin_text_that_skips_the_library_breaks_as_the_library_says():
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices("aaaé77×    .!%()“”+-'’", k=7))
        assert list(break_offsets(text)) == list(accumulate(map(len, line_break_units(text)))), text
