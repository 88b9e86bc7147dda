import copy
import subprocess
import sys

import pytest

from cardfx import CardArt, Theme, World
from cardfx.art.card_art import art_impl
from cardfx.art.templates.card_set import CardSet
from cardfx.art.templates.layers import ColorBox
from cardfx.art.templates.template import Template

TEMPLATE = Template(ColorBox(box=(0, 0, 60, 90), color="{color}", name="ground"), size=(60, 90))


@pytest.fixture
def cards(tmp_path):
    rows = "Title,Color,Qty\nJoker,red,1\nQueen of Hearts,#0000ff,2\nStrike,lime,0\n"
    (tmp_path / "cards.csv").write_text(rows)
    return tmp_path / "cards.csv"


def test_a_row_is_a_face_of_exactly_its_name(cards):
    art = CardArt.load(cards, template=TEMPLATE)
    assert (art.names, art.card_size) == (("Joker", "Queen of Hearts", "Strike", "back"), (60, 90))
    assert art.deck() == ["Joker", "Queen of Hearts", "Queen of Hearts"]
    assert art.rows["Strike"]["color"] == "lime"
    assert "Qh" not in art
    for face in ("Queen of Hearts", art.deck()[1]):
        assert art.image(face, (60, 90)).getpixel((30, 45)) == (0, 0, 255, 255)


def test_nothing_is_painted_until_it_is_seen(cards, monkeypatch):
    painted, paint = [], CardSet.paint

    def counted(self, name, *rest, **options):
        painted.append(name)
        return paint(self, name, *rest, **options)

    monkeypatch.setattr(CardSet, "paint", counted)
    art = CardArt.load(cards, template=TEMPLATE)
    assert art.image("Joker", (6, 9)) == art.image("Joker", (6, 9))
    assert painted == ["Joker"]


def test_copies_and_replacements_keep_the_rows(cards):
    art, other = CardArt.load(cards, template=TEMPLATE), CardArt()
    art_impl(other).override(art_impl(art), Theme())
    assert copy.deepcopy(art).rows == other.rows == art.rows


def test_without_a_list_a_deck_is_each_face_but_the_backs():
    art = CardArt.load(":resources:images/cards")
    assert (art.deck(), art.rows) == (CardArt().deck(), {})
    assert len(art.deck()) == 54


def test_an_argument_for_the_other_kind_is_refused(cards):
    with pytest.raises(ValueError, match="a mapping is for a deck"):
        CardArt.load(cards, mapping={})
    with pytest.raises(ValueError, match="template= is for a list"):
        CardArt.load(cards.parent, template=TEMPLATE)


def test_a_templates_box_is_a_mask(cards):
    art = art_impl(CardArt.load(cards, template=TEMPLATE))
    assert art.box_mask("ground", (6, 9)).getpixel((3, 4)) == 255
    with pytest.raises(ValueError, match="did you mean 'ground'"):
        art.box_mask("grund", (6, 9))
    with pytest.raises(ValueError, match="no card list"):
        art_impl(CardArt()).box_mask("ground", (6, 9))


def test_a_name_with_a_no_break_space_is_found_by_either_space(tmp_path):
    (tmp_path / "a.csv").write_text("title,title_de\nMoss\u00a0Golem,Moosgolem", "utf-8")
    art = CardArt.load(tmp_path / "a.csv")
    world = World(rows=art.rows)
    for name in ("Moss Golem", "Moss\u00a0Golem"):
        assert (name in art, name in art.rows) == (True, True)
        assert world.spawn(name).fields == art.rows[name] == art.rows.get(name)
    assert (art.languages, CardArt().languages) == (("de",), ())
    with pytest.raises(ValueError, match="language= is for a list"):
        CardArt.load(tmp_path, language="de")


def test_a_game_with_no_list_imports_neither_chardet_nor_uniseg():
    code = (
        "import sys, atexit; from cardfx.tools.cli.main import main;"
        "atexit.register(lambda: print('cardfx.render' in sys.modules,"
        " {'chardet', 'uniseg'} & sys.modules.keys()));"
        "main('run deal --frames 2 --size 64x64'.split())"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "True set()"
