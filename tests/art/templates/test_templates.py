import numpy as np
import pytest
from PIL import Image, ImageChops

from cardfx.art.templates.card_set import CardSet
from cardfx.art.templates.face_painter import BETTER, WORSE
from cardfx.art.templates.layers import ColorBox, ImageBox, Stat, TextBox
from cardfx.art.templates.template import Template

SIZE = (140, 196)
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
IMP = "Name,Mana,ATK,HP,Rules,Colour,Qty\nImp,2,3,4,Burn for {atk}.,red,2\nJoker,,,,,,\n"


@pytest.fixture
def load(tmp_path):
    def load(text, *layers, strict=True, **options):
        (tmp_path / "cards.csv").write_text(text, "utf-8")
        return CardSet.load(tmp_path / "cards.csv", Template(*layers, **options), strict=strict)

    return load


def changed(first, second):
    return ImageChops.difference(first, second).getbbox(alpha_only=False)


def test_rows_keep_their_own_names_and_take_defaults(load):
    cards = load(IMP, defaults={"health": 9, "Burn Turns": 0})
    assert cards.deck() == ["Imp", "Imp", "Joker"]
    assert [(row["hp"], row["burn_turns"]) for row in cards.rows.values()] == [(4, 0), (9, 0)]


def test_boxes_scale_with_the_picture_and_take_colours_from_rows(load):
    cards = load(IMP, ColorBox((10, 20, 30, 40), "{color}", radius=8), size=(100, 100))
    image = cards.paint("Imp", (300, 300))
    assert image.getbbox() == (30, 60, 120, 180)
    assert (image.getpixel((75, 120)), image.getpixel((31, 61))[3]) == (RED, 0)
    assert cards.paint("Joker").getbbox() is None


def test_when_is_a_field_or_a_function_of_the_live_fields(load):
    hurt = ColorBox((0, 0, 9, 9), "blue", when=lambda fields: fields["hp"] == 1)
    cards = load(IMP, ColorBox(color="red", when="cost"), hurt)
    corners = [
        cards.paint(name, SIZE, fields).getpixel((2, 2))
        for name, fields in (("Joker", None), ("Imp", None), ("Imp", {"hp": 1}))
    ]
    assert corners == [CLEAR, RED, BLUE]


@pytest.mark.parametrize("cell", ["Art/Imp.png", "art\\imp", "ART/IMP.PNG", "./art/imp.jpg"])
@pytest.mark.parametrize("pattern", ["{art}", "{art}.png"])
def test_pictures_are_found_however_they_are_spelt(load, tmp_path, cell, pattern):
    (tmp_path / "Art").mkdir()
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "Art" / "Imp.png")
    cards = load(f"title,image\nImp,{cell}\nElf,", ImageBox(pattern))
    assert cards.paint("Imp", SIZE).getpixel((70, 98)) == BLUE
    assert cards.paint("Elf", SIZE).getbbox() is None


@pytest.mark.parametrize(
    ("fit", "bounds", "left"),
    [("cover", 0, BLUE), ("contain", 30, RED), ("stretch", 0, RED)],
)
def test_each_fit(load, fit, bounds, left):
    picture = Image.new("RGB", (300, 100), "blue")
    picture.paste("red", (0, 0, 50, 100))
    image = load(IMP, ImageBox(picture, fit=fit), size=(90, 90)).paint("Imp", (90, 90))
    assert (image.getbbox()[1], image.getpixel((5, 45))) == (bounds, left)


def test_a_missing_picture_names_its_row(load):
    with pytest.raises(
        ValueError, match=r"cards\.csv: line 3 \('Elf'\): there is no picture 'elf'"
    ):
        load("title,art\nImp,\nElf,elf")


def test_the_problems_of_each_row(load):
    long, endless = "Draw a card. " * 22, "Draw. " * 900
    cards = load(
        f"title,art,text\nA,,Fine {{heart}}\nB,b,{{haert}}\nC,,{long}\nD,,{endless}", strict=False
    )
    fine, (picture, icon), (shrunk,), (cut,) = map(cards.problems, "ABCD")
    assert fine == []
    assert "no picture 'b'" in picture
    assert icon == "{haert} is no icon or field; did you mean 'heart'?"
    assert ("shrank to" in shrunk, "cut short" in cut) == (True, True)


def test_a_spoilt_number_and_a_character_in_no_font_are_problems(load, monkeypatch):
    monkeypatch.setattr("cardfx.art.text.fonts._fallback", lambda character, bold: None)
    cards = load("title,cost\nA,X\nB,#DIV/0!\nC\U00017000,1")
    fine, (number,), (character,) = map(cards.problems, cards.rows)
    assert fine == []
    assert number.startswith("cost is '#DIV/0!'")
    assert character.startswith("no installed font has '\U00017000'")


def test_text_stays_in_its_box(load):
    cards = load("title,text\nA," + "Wide words " * 20, TextBox("{text}", (20, 50, 80, 40)))
    left, top, right, bottom = cards.paint("A", SIZE).getbbox()
    assert 19 <= left < 30 < 90 < right <= 101
    assert 49 <= top < bottom <= 91


def test_a_stat_is_coloured_against_its_printed_value_or_a_field(load):
    cards = load(IMP)
    labels = cards.live_face("Imp", {**cards.rows["Imp"], "mana": 1, "atk": 5, "hp": 0}).labels
    assert [(label.text, label.color) for label in labels] == [
        ("1", BETTER),
        ("5", BETTER),
        ("0", WORSE),
    ]
    cards = load(IMP, Stat("atk", (0, 0), against="hp"), Stat("hp", (0, 0), hide_zero=True))
    assert [label.color for label in cards.live_face("Imp").labels] == [WORSE, (255,) * 4]
    assert len(cards.live_face("Imp", {"atk": 1, "hp": 0}).labels) == 1


def test_a_stats_label_is_where_its_digits_are_painted(load):
    cards = load(IMP.replace(",4,", ",8,"), Stat("health", (100, 150), icon="heart"))
    (label,) = cards.live_face("Imp").labels
    bare = cards.paint("Imp", SIZE, stats="icons")
    left, top, right, bottom = changed(cards.paint("Imp", SIZE), bare)
    middle = (left + right) / 2 - 70, 98 - (top + bottom) / 2
    assert middle == pytest.approx((label.x, label.y), abs=1)
    assert bare.getbbox() is not None
    assert cards.paint("Imp", SIZE, stats="none").getbbox() is None


@pytest.mark.parametrize(
    ("change", "repaints"),
    [({"hp": 1}, False), ({"atk": 1}, True), ({"hp": None}, True), ({"colour": "blue"}, True)],
)
def test_the_picture_key_changes_just_when_the_picture_does(load, change, repaints):
    cards = load(IMP)
    fields = {**cards.rows["Imp"], **change}
    before, after = (cards.paint("Imp", SIZE, each, stats="icons") for each in (None, fields))
    assert (changed(before, after) is not None) == repaints
    printed = cards.live_face("Imp")
    assert (printed.key != cards.live_face("Imp", fields).key) == repaints
    assert (printed.key != cards.live_face("Imp", fields, printed).key) == repaints


def test_a_mask_is_the_part_of_a_layer_that_is_seen(load):
    cards = load(IMP)
    mask = cards.mask("art", SIZE)
    assert [mask.getpixel(at) for at in ((70, 70), (70, 150), (18, 28))] == [255, 0, 0]
    assert cards.mask("art", SIZE, "Joker").getpixel((70, 150)) == 255
    with pytest.raises(ValueError, match="did you mean 'art'"):
        cards.mask("arts")


def test_the_tooltip_explains_keywords_and_those_that_they_mention(load):
    keywords = {"Imp": "A title.", "Burn": "Ignores Armor.", "Armor": "Stops Burn.", "Rush": "Go."}
    cards = load(IMP, keywords=keywords)
    assert cards.tooltip("Imp") == "*Burn*: Ignores Armor.\n*Armor*: Stops Burn."
    assert cards.tooltip("Joker") == ""


@pytest.mark.parametrize("size", [(1, 1), (5, 7), (71, 100), (200, 90), (281, 393)])
def test_the_built_in_template_is_opaque_at_any_size(load, size):
    cards = load("title,cost,text,type,attack,rarity\n7,,,,,\nImp,1,Hi,Beast,2,legendary")
    for name in cards.rows:
        image = cards.paint(name, size)
        assert image.size == size
        assert size[0] < 10 or image.getchannel("A").getextrema()[0] > 240


def test_the_built_in_frame_follows_colour_and_rarity_and_the_emblem_the_title(load):
    cards = load("id,title,color,rarity\na,Imp,red,\nb,Imp,blue,\nc,Imp,red,mythic\nd,Frost,red,")
    a, b, c, d = (cards.paint(name, SIZE) for name in "abcd")
    assert [np.argmax(image.getpixel((6, 60))[:3]) for image in (a, b)] == [0, 2]
    assert a.getpixel((2, 60)) != c.getpixel((2, 60))
    assert changed(*(image.crop((40, 60, 100, 120)) for image in (a, c))) is None
    assert changed(*(image.crop((40, 60, 100, 120)) for image in (a, d))) is not None


def test_a_card_for_which_a_function_paints_nothing_gets_its_emblem(load):
    own = load(IMP, *Template.builtin_layers(art=lambda fields, size: None))
    assert changed(own.paint("Imp", SIZE), load(IMP).paint("Imp", SIZE)) is None


def test_loading_paints_nothing(load):
    calls = []

    def paint(fields, size):
        calls.append((fields["title"], size))
        return Image.new("RGB", size)

    cards = load(IMP, ImageBox(paint, (0, 0, 70, 98)))
    assert calls == []
    cards.paint("Joker")
    assert calls == [("Joker", SIZE)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TextBox("a", (1, 2, 3)), "left, top, width, height"),
        (lambda: TextBox("a", (1, 2, 0, 4)), "width must be more than 0"),
        (lambda: TextBox(None), "text must be a string"),
        (lambda: TextBox("a", align="centre"), "did you mean 'center'"),
        (lambda: ColorBox(color="ivroy"), "did you mean 'ivory'"),
        (lambda: ColorBox(when=True), "when is a field's name"),
        (lambda: ImageBox(3), "picture is a path"),
        (lambda: Stat("hp", 3), "at is"),
        (lambda: Template([ColorBox()]), r"Template\(\*layers\)"),
        (lambda: Template(size=(70, 98)), "built-in template is 140×196"),
        (lambda: Template(keywords=["Burn"]), "keywords is a dict"),
    ],
)
def test_a_bad_description_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    "layer",
    [TextBox("{rulse}"), Stat("rulse", (0, 0)), ColorBox(when="rulse"), ImageBox("{rulse}")],
)
def test_a_misspelt_field_in_a_template_is_refused(load, layer):
    with pytest.raises(ValueError, match=r"uses 'rulse'.*did you mean 'rules'"):
        load(IMP, layer)


def test_a_turned_box_is_whole_though_it_would_not_fit_upright(load):
    bar = ColorBox((-20, 88, 180, 20), "{color}", angle=90)
    image = load(IMP, bar).paint("Imp", (280, 392))
    assert image.getchannel("A").point(lambda alpha: alpha > 127).getbbox() == (120, 16, 160, 376)
    assert image.getpixel((140, 20)) == RED


def test_boxes_turn_clockwise(load):
    picture = Image.new("RGBA", (40, 40), BLUE)
    picture.paste(RED, (0, 0, 40, 20))
    image = load(IMP, ImageBox(picture, (50, 78, 40, 40), angle=90)).paint("Imp", SIZE)
    assert (image.getpixel((60, 98)), image.getpixel((80, 98))) == (BLUE, RED)


def test_an_index_turned_half_way_round_mirrors_its_twin(load):
    style = {"size": 24, "bold": True, "outline": 2, "font": "Liberation Serif"}
    twins = TextBox("{atk}", (8, 8, 30, 30), **style)
    turned = TextBox("{atk}", (102, 158, 30, 30), angle=180, **style)
    first, second = (load(IMP, each).paint("Imp", (280, 392)) for each in (twins, turned))
    assert second.rotate(180).getbbox() == pytest.approx(first.getbbox(), abs=1)
    with pytest.raises(ValueError, match="angle must be a finite"):
        TextBox("a", angle=float("inf"))
