import numpy as np
import pytest
from PIL import Image, ImageChops

from cardfx.art.loading.lists.options import ListOptions
from cardfx.art.templates.card_set import CardSet
from cardfx.art.templates.face_painter import BETTER, WORSE
from cardfx.art.templates.layers import ColorBox, ImageBox, Stat, TextBox
from cardfx.art.templates.template import Template

SIZE = (140, 196)
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
IMP = "Name,Mana,ATK,HP,Rules,Colour,Qty\nImp,2,3,4,Burn for {atk}.,red,2\nJoker,,,,,,\n"


@pytest.fixture
def load(tmp_path):
    def load(text, *layers, strict=True, language=None, **options):
        (tmp_path / "cards.csv").write_text(text, "utf-8")
        return CardSet.load(
            tmp_path / "cards.csv",
            Template(*layers, **options),
            ListOptions(language=language),
            strict=strict,
        )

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
    cards = load("title,cost\nA,X\nB,three\nC\U00017000,1")
    fine, (number,), (character,) = map(cards.problems, cards.rows)
    assert fine == []
    assert number.startswith("cost is 'three'")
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


def test_when_passes_a_zero_but_not_false_or_an_empty_cell(load):
    cards = load("title,foil\nA,TRUE\nB,0\nC,FALSE\nD,", ColorBox(color="red", when="foil"))
    assert [cards.paint(name, (4, 4)).getpixel((2, 2)) for name in "ABCD"] == [
        RED,
        RED,
        CLEAR,
        CLEAR,
    ]


def test_a_layer_is_copied_with_one_thing_changed(load):
    box = ColorBox((0, 0, 9, 9), "red", when="cost", name="corner")
    blue = box.replace(color="blue")
    assert (box.color, blue.color, blue.box, blue.when, blue.name) == (
        RED,
        BLUE,
        box.box,
        "cost",
        "corner",
    )
    copies = load(IMP, *(layer.replace() for layer in Template.builtin_layers()))
    assert changed(copies.paint("Imp", SIZE), load(IMP).paint("Imp", SIZE)) is None
    with pytest.raises(ValueError, match="option of ColorBox 'colour'; did you mean 'color'"):
        box.replace(colour="blue")
    with pytest.raises(ValueError, match="radius cannot be negative"):
        box.replace(radius=-1)


def inks(image):
    """Whether it has clear red, and clear green."""
    red, green, _, alpha = np.asarray(image, int).transpose(2, 0, 1)
    return [bool(((a - b > 90) & (alpha > 200)).any()) for a, b in ((red, green), (green, red))]


@pytest.mark.parametrize("ink", ["black", "white"])
@pytest.mark.parametrize("pattern", ["{text}", "Pay {cost}, burn {atk}"])
def test_a_changed_number_in_rules_text_is_coloured(load, pattern, ink):
    cards = load(IMP.replace("Burn for", "Pay {mana} for"), TextBox(pattern, color=ink))
    changes = {}, {"atk": 5}, {"atk": 1}, {"mana": 1}, {"mana": 3}, {"hp": 1}
    found = [inks(cards.paint("Imp", None, {**cards.rows["Imp"], **each})) for each in changes]
    none, worse, better = [False, False], [True, False], [False, True]
    assert found == [none, better, worse, better, worse, none]


def test_a_number_that_stands_alone_keeps_its_ink(load):
    cards = load(IMP, TextBox("{atk}"))
    assert inks(cards.paint("Imp", None, {"atk": 9})) == [False, False]


def test_a_retitled_card_keeps_its_emblem_and_colour_unless_its_title_is_the_emblem(load):
    cards = load("title,emblem\nParry,\n7,\n8,\nFrost,fire\nFire,")

    def below_banner(name, **fields):
        return cards.paint(name, SIZE, {**cards.rows[name], **fields}).crop((0, 40, 140, 196))

    assert changed(below_banner("Parry"), below_banner("Parry", title="Frost+")) is None
    assert changed(below_banner("8"), below_banner("7", title=8)) is None
    flames = [below_banner(name).getpixel((70, 60)) for name in ("Frost", "Fire")]
    assert flames[0] == flames[1]


def test_a_card_with_no_title_has_its_picture_where_the_banner_was(load):
    layers = Template.builtin_layers(art=lambda fields, size: Image.new("RGB", size, "blue"))
    for text in ("tier,text\n1,Hi", "id,text\n1,Hi", "tier,cost\n1,"):
        assert load(text, *layers).paint("1", SIZE).getpixel((70, 20)) == BLUE
    assert load("id,tier\n1,2", *layers).paint("1", SIZE).getpixel((40, 20)) != BLUE


TRANSLATED = (
    "name,type,text,Title (pt),text_pt,text_pt-BR,type_pt,max_hp\n"
    "Imp,Beast,Hot,Diabrete,Quente,Fervendo,Fera,1\nElf,Beast,Shy,,Tímido,,,1"
)


def test_a_language_replaces_the_words_and_falls_back_where_a_cell_is_empty(load):
    def words(language):
        rows = load(TRANSLATED, language=language).rows
        return {name: (row["name"], row["text"], row["type"]) for name, row in rows.items()}

    assert words("PT") == {
        "Imp": ("Diabrete", "Quente", "Beast"),
        "Elf": ("Elf", "Tímido", "Beast"),
    }
    assert words("pt_BR") == words("pt") | {"Imp": ("Diabrete", "Fervendo", "Beast")}
    assert words("en-GB") == words(None) != words("pt")
    with pytest.raises(ValueError, match=r"'title_ja', or choose from pt, pt-br$"):
        words("ja")


def test_a_translated_type_is_shown_while_rules_and_looks_go_by_the_lists_own(load):
    plain, cards = (load(TRANSLATED, language=each) for each in (None, "pt"))
    by_hand = {**plain.rows["Imp"], "name": "Diabrete", "text": "Quente"}
    left, top, right, bottom = changed(cards.paint("Imp", SIZE), plain.paint("Imp", SIZE, by_hand))
    assert 39 <= left < right <= 101
    assert 108 <= top < bottom <= 120
    dragon = by_hand | {"type": "Dragon"}
    assert changed(*(each.paint("Imp", SIZE, dragon) for each in (plain, cards))) is None


def test_a_text_that_quotes_a_long_field_many_times_is_refused_unbuilt(load):
    long = "x" * 9000
    with pytest.raises(ValueError, match=r"line 3 \('B'\): .* '\{a\}.{21}…' is over the limit"):
        load(f"title,text,a\nA,{{a}},{long}\nB,{'{a}' * 400},{long}")
    with pytest.raises(ValueError, match="20,000 characters"):
        load(f"title,a\nA,{long}", TextBox("{a}" * 400))
    with pytest.raises(ValueError, match="20,000 characters"):
        load(IMP).live_face("Imp", {"rules": "{a}" * 400, "a": [long] * 9})


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ("<u>Hi</u>,", "'<u>' is no markup that is known"),
        ("Hi,<s>Ho</s>", "'<s>' is no markup that is known"),
        ("Pay {W/U},", "'{W/U}' is no markup"),
        ("Deal {cost},", "quotes {cost}, which is empty"),
        ("Draw a card. " * 5 + "," + "Long ago. " * 30, "no room for 'Long ago."),
    ],
)
def test_what_is_drawn_raw_or_left_out_is_a_problem(load, cells, problem):
    (found,) = load(f"title,text,flavor\nA,{cells}").problems("A")
    assert problem in found
