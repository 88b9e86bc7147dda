import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.art.text.painting import paint
from cardfx.art.text.rich_text import Span, escape, find_keywords, parse, plain, unknown_markup
from cardfx.art.text.text_layout import fit, typeset

SANS = ("Liberation Sans",)
RED, WHITE = (255, 0, 0, 255), (255, 255, 255, 255)
seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
HTML = ("<b>", "</b>", "<I>", "<br/>", "<", "&", "&amp;", "&#0;", "&#xd800;", "\\n", "*/*", "+")
marked_up = st.lists(
    st.sampled_from(
        [*"*_\\{}[]/ \n", "[red]", "[/]", "{heart}", *HTML, "ab", "3", "火", "של", "\u0301"]
    ),
    max_size=24,
).map("".join)


def read(text, **options):
    return parse(text, icons=BUILTIN_ICONS, **options)


def lines(layout):
    rows = {}
    for run in layout.runs:
        rows.setdefault(run.y, []).extend(run.text.split())
    return list(rows.values())


def test_each_kind_of_markup():
    assert read("*a _b_* [red]c{Heart}[/]") == (
        Span("a ", bold=True),
        Span("b", bold=True, italic=True),
        Span(" "),
        Span("c", color=RED),
        Span("heart", color=RED, icon=True),
    )


def test_colours_nest():
    colors = [span.color for span in read("[red]a[#fff]b[/]c[/]d")]
    assert colors == [RED, WHITE, RED, None]


@pytest.mark.parametrize(
    "text",
    [
        *("{0.__class__}", "%s", "=SUM(A1)", "an *unclosed", "2*3*4", "2 * 3 * 4", "a_b_c"),
        *("{nothing}", "[red]open", "[sic]x[/]", "[/]", "C:\\art", "*a\nb*", "___", "end\\"),
        *("*/*", "a +*/+* b", "-*/-*", "1+*/1+* and */4", "X/* or */X", "生成*/*的", "a < b > c"),
        *("<u>x</u>", "R&D;", "&nothing;"),
    ],
)
def test_what_is_no_markup_stays_as_typed(text):
    assert read(text) == (Span(text),)


def test_a_field_is_put_in_once_as_plain_text_and_comes_before_an_icon():
    fields = {"heart": 3, "note": "*{heart}*", "coin": None, "gap": None}
    assert read("{heart} {note}{gap}{coin}", fields=fields) == (
        Span("3 *{heart}*"),
        Span("coin", icon=True),
    )


def test_keywords_are_whole_words_in_any_case():
    spans = read("burn, Burning, First Strike", keywords=["Burn", "First", "First Strike"])
    assert [span.text for span in spans if span.bold] == ["burn", "First Strike"]
    assert find_keywords("造成燃烧 and BURN burn", ["Burn", "燃烧", "Rush"]) == ["燃烧", "Burn"]


@seeded
@given(st.text() | marked_up)
def test_escaped_text_comes_out_as_typed(text):
    assert read(escape(text)) == ((Span(text),) if text else ())


@seeded
@given(marked_up)
def test_any_text_keeps_its_words_and_fits_its_box(text):
    spans = read(text)
    assert plain(spans).count("ab") == text.count("ab")
    layout = fit(spans, SANS, 14, (60, 30))
    assert layout.height <= 30.001
    assert layout.width <= 62
    assert paint(layout, 1, WHITE)[0].mode == "RGBA"


def test_text_wraps_at_spaces_and_keeps_an_amount_with_its_icon():
    layout = typeset(read("Restore 3 {heart}. Then\ndraw"), SANS, 10, wrap=52, align="left")
    assert lines(layout) == [["Restore"], ["3", "heart", ".", "Then"], ["draw"]]
    assert layout.height == pytest.approx(39)


def test_chinese_wraps_anywhere_but_before_a_full_stop():
    for wrap in range(25, 60, 3):
        rows = [
            "".join(row) for row in lines(typeset(read("造成六点。伤害。"), SANS, 10, wrap=wrap))
        ]
        assert "".join(rows) == "造成六点。伤害。"
        assert not any(row.startswith("。") for row in rows)
    assert len(typeset(read("造成六点。伤害。"), SANS, 10, wrap=25).lines) > 1


def test_styled_hebrew_reads_from_the_right():
    runs = typeset(read("אא *בב* גג"), SANS, 10).runs
    assert [run.text.strip("\u200f ") for run in runs] == ["גג", "בב", "אא"]
    assert runs[1].x > runs[0].x + runs[0].width + 1


def test_text_shrinks_only_as_far_as_it_must_and_is_then_cut():
    assert fit(read("Draw."), SANS, 12, (100, 40)).size == 12
    long = fit(read("Draw a card. " * 8), SANS, 12, (100, 40))
    assert (6 < long.size < 9, long.cut) == (True, False)
    endless = fit(read("Draw a card. " * 700), SANS, 12, (100, 40))
    assert (endless.size, endless.cut, endless.runs[-1].text[-1]) == (4, True, "…")


def test_painting_uses_each_colour_and_the_outline():
    layout = typeset(read("H[red]H[/]"), SANS, 40, bold=True)
    image, _, _ = paint(layout, 1, WHITE, outline=3, outline_color=(0, 0, 255, 255))
    common = {color for count, color in image.getcolors(1 << 16) if count > 100}
    assert {WHITE, RED, (0, 0, 255, 255)} <= common


@pytest.mark.parametrize("name", BUILTIN_ICONS.names)
def test_an_icon_fills_much_of_its_square_and_leaves_a_corner_clear(name):
    alpha = BUILTIN_ICONS.image(name, 40).getchannel("A")
    assert 0.2 < sum(alpha.tobytes()) / (255 * 40 * 40) < 0.85
    assert alpha.getpixel((0, 0)) == 0


def test_a_folder_adds_icons_and_replaces_ours(tmp_path):
    Image.new("RGB", (20, 10), "red").save(tmp_path / "Big Gun.png")
    Image.new("RGB", (8, 8), "white").save(tmp_path / "heart.png")
    icons = Icons(tmp_path)
    assert icons.image("big_gun", 20).getbbox() == (0, 5, 20, 15)
    assert icons.image("heart", 4).getpixel((0, 0)) == WHITE
    with pytest.raises(ValueError, match="did you mean 'sword'"):
        icons.image("swrod", 8)
    with pytest.raises(ValueError, match="no such folder"):
        Icons(tmp_path / "none")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("<b>a <i>b</i></b> c", "*a _b_* c"),
        ("<STRONG>a</strong> <em>b</EM>", "*a* _b_"),
        ("**a** b", "*a* b"),
        ("a <b>b", "a *b*"),
        ("a</b> b", "a b"),
        ("a<br>b<br />\nc\\nd", "a\nb\nc\nd"),
        ("a &amp; b&#39;s &lt;b&gt;", "a \\& b's \\<b>"),
        ("*+1/+1 counter*", "<b>+1/+1 counter</b>"),
        ("*a */* weed*", "<b>a \\*/\\* weed</b>"),
        ("*Flying*/*Reach*", "<b>Flying</b>/<b>Reach</b>"),
    ],
)
def test_other_ways_to_write_it(typed, meant):
    assert read(typed) == read(meant)


def test_markup_that_is_not_known_is_found():
    text = "<u>a</u> <b>b</b> [sic]c[/] {W/U} {heart} \\<s> &lt;s&gt; [red]d[/] &amp; &nope;"
    assert unknown_markup(text) == ["<u>", "[/]", "{W/U}", "&nope;"]


@seeded
@given(st.text() | marked_up)
def test_any_text_parses_and_keeps_no_empty_span(text):
    assert all(span.text for span in read(text, fields={"ab": [1, None]}, keywords=["ab"]))
    assert all(unknown_markup(text))
