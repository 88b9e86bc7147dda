import pytest
from PIL import Image

from cardfx import CardArt, CardView, TableView, Theme, Timing
from cardfx.views.options import Options, current_options, set_options


@pytest.fixture(autouse=True)
def _defaults(window):
    yield
    set_options(None)


def flat(colour):
    return Image.new("RGB", (100, 150), colour)


def middle(art, name):
    return art.image(name, (10, 14)).getpixel((5, 7))[:3]


def test_flags_override_a_views_own_arguments():
    theme, timing = Theme.load("midnight"), Timing()
    wanted = TableView(seed=7)
    set_options(Options(seed=7, speed=2, theme=theme, timing=timing))
    view = TableView(seed=1, theme=Theme(), timing=Timing())
    assert (view.world.speed, view.theme, view.art.theme) == (2, theme, theme)
    assert view.world.timing is timing
    assert view.random.random() == wanted.random.random()
    assert list(view.table.deal(5).cards.face) == list(wanted.table.deal(5).cards.face)


def test_a_seed_of_zero_counts():
    set_options(Options(seed=0))
    assert CardView(seed=1).random.random() == CardView(seed=2).random.random()


def test_custom_faces_survive_another_deck(tmp_path):
    flat((0, 0, 255)).save(tmp_path / "As.png")
    deck, own = CardArt.load(tmp_path), CardArt()
    for name in ("fireball", "As", "back"):
        own.add(name, flat((255, 0, 0)))
    set_options(Options(art=deck))
    view = CardView(art=own)
    own.add("later", flat((0, 255, 0)))
    assert [middle(view.art, name) for name in ("As", "fireball", "back", "later")] == [
        (0, 0, 255),
        (255, 0, 0),
        (255, 0, 0),
        (0, 255, 0),
    ]
    assert view.world.card_size == deck.card_size
    assert "later" not in deck
    assert "later" not in CardView().art


def test_a_theme_repaints_the_built_in_pictures_of_a_views_own_art():
    theme = Theme(back_color="navy")
    set_options(Options(theme=theme))
    assert CardView(art=CardArt()).art.image("back", (30, 42)) == CardArt(theme).image(
        "back", (30, 42)
    )


def test_bad_options_change_nothing():
    with pytest.raises(ValueError, match="speed cannot be negative"):
        set_options(Options(speed=-1))
    with pytest.raises(ValueError, match="takes an Options"):
        set_options({"seed": 1})
    assert current_options() == Options()
