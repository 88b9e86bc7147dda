import numpy as np
import pytest
from PIL import Image, ImageDraw

from cardfx import CardArt, CardView
from cardfx.entities.finish import Finish


def test_a_card_takes_its_pictures_size_and_is_picked_by_its_outline(game):
    ring = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(ring).ellipse((0, 0, 63, 63), outline="red", width=12)
    game.view.art.add("ring", ring, size=(80, 80), shape="alpha")
    world = game.view.world
    card = world.spawn("ring", x=160, y=90)
    assert (tuple(card.size), card.shape) == ((80, 80), "alpha")
    assert [world.card_at(x, 90) for x in (160, 193, 205)] == [None, card, None]


@pytest.mark.parametrize("shape", ["alpha", "card"])
def test_a_mirrored_card_is_drawn_lit_and_picked_the_other_way_round(game, shape):
    flag = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(flag).polygon([(0, 0), (63, 0), (0, 63)], "red")
    game.view.art.add("flag", flag, size=(100, 100), shape=shape)
    world = game.view.world
    card = world.spawn("flag", x=160, y=90, glow=shape == "alpha")
    before = np.asarray(game.screenshot(), int)
    card.mirrored = True
    after = np.asarray(game.screenshot(), int)
    assert np.abs(after[:, ::-1] - before).mean() < 1 < 5 < np.abs(after - before).mean()
    assert [world.card_at(x, 60) for x in (120, 200)] == [card if shape == "card" else None, card]


def test_a_cards_fields_come_from_the_views_art(window, tmp_path):
    (tmp_path / "cards.csv").write_text("title,health\nImp,3\n")
    art = CardArt.load(tmp_path / "cards.csv")
    assert CardView(art=art).world.spawn("Imp").fields["health"] == 3
    view = CardView()
    view.art = art
    assert view.world.spawn("Imp").fields["health"] == 3


def test_a_finish_that_does_not_compile_is_refused_when_assigned(game):
    card = game.view.world.spawn("red")
    with pytest.raises(ValueError, match="line 2"):
        card.finish = Finish("torn", "vec3 finish(Surface s) {\nreturn nothing; }")
    assert card.finish is None
