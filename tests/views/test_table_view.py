import functools
import gc
import itertools
import random
import weakref

import numpy as np
import pytest
from PIL import Image

from cardfx import (
    CardArt,
    DragBehavior,
    Fan,
    Grid,
    Row,
    Stack,
    Table,
    TableView,
    Theme,
    World,
    effects,
)
from cardfx.table.zone import zone_impl
from cardfx.testing import Stepper

MAGENTA = (255, 0, 255)


@pytest.fixture
def play(window):
    art = CardArt()
    art.add("back", Image.new("RGB", (20, 28), MAGENTA))
    games = []

    def play(size=(640, 360), **options):
        games.append(Stepper(lambda: TableView(art=art, seed=1, **options), size=size, fps=20))
        return games[-1], games[-1].view.table

    yield play
    for game in games:
        game.close()


def at(game, x, y):
    return np.array(game.screenshot().getpixel((round(x / 2), round(360 - y / 2))), int)


def changed(game, before):
    """The canvas box in which the picture differs from `before`."""
    ys, xs = np.nonzero(np.abs(np.asarray(game.screenshot(), int) - before).max(axis=2) > 12)
    return (2 * xs.min(), 2 * xs.max(), 720 - 2 * ys.max(), 720 - 2 * ys.min()) if len(xs) else None


def test_a_card_leaves_from_the_waiting_ones_place_under_the_glass(play):
    game, table = play()
    waiting = np.asarray(game.screenshot(), int)
    assert len(game.view.world.cards) == 0
    table.shoe.load([None])
    card = table.shoe.deal([(1118, 641)], face_up=False).cards[0]
    # The stock is now empty, so the real card alone is there.
    assert (np.abs(np.asarray(game.screenshot(), int) - waiting).max(axis=2) > 90).sum() < 40
    assert tuple(at(game, 1150, 640)) != MAGENTA
    game.settle()
    assert tuple(at(game, 1150, 640)) == MAGENTA
    card.destroy()
    assert changed(game, waiting) is not None


def test_the_shoe_can_be_moved_and_hidden(play):
    game, table = play(hands=0)
    table.shoe.visible = False
    bare = np.asarray(game.screenshot(), int)
    table.shoe.visible, table.shoe.position = True, (400, 300)
    left, right, bottom, top = changed(game, bare)
    assert 220 < left < 400 < right < 580
    assert 144 < bottom < 300 < top < 456


def test_the_turn_light_eases_in_and_out(play):
    game, table = play()
    frame = zone_impl(table.hands[0]).geometry.frame()
    levels = [at(game, frame.left - 3, 150)[0]]
    table.hands[0].active = True
    for seconds in (0.05, 1):
        game.wait(seconds)
        levels.append(at(game, frame.left - 3, 150)[0])
    assert levels[0] + 5 < levels[1] < levels[2] - 5
    table.hands[0].active = False
    game.wait(1)
    assert at(game, frame.left - 3, 150)[0] == levels[0]


@pytest.mark.parametrize("name", ["title", "score"])
def test_a_long_title_or_score_stays_in_its_header(play, name):
    game, table = play()
    before, frame = np.asarray(game.screenshot(), int), zone_impl(table.hands[0]).geometry.frame()
    setattr(table.hands[0], name, "Ωμέγα [b]{x}\n" * 30)
    left, right, bottom, top = changed(game, before)
    assert frame.left < left < right < frame.right
    assert frame.top - 36 < bottom < top < frame.top


def test_a_header_makes_way_for_winning_cards(play):
    game, table = play()
    hand = table.hands[0]
    hand.fill([None] * 2)
    above = at(game, 640, zone_impl(hand).geometry.frame().top + 4)
    table.show_win(hand)
    game.wait(1)
    assert at(game, 640, zone_impl(hand).geometry.frame().top + 4)[1] < above[1] - 10


def test_a_pile_shows_its_marker_and_count_only_if_asked(play):
    game, table = play(hands=0)
    bare = np.asarray(game.screenshot(), int)
    pile = table.add_zone("pile", Stack(marker=False, count=False), x=300, y=300)
    assert changed(game, bare) is None
    pile.layout = Stack(count=False)
    assert changed(game, bare) == pytest.approx((230, 370, 202, 398), abs=5)
    pile.fill([None] * 12)
    game.wait(1)
    uncounted = np.asarray(game.screenshot(), int)
    pile.layout = Stack()
    assert changed(game, uncounted) == pytest.approx((356, 386, 194, 216), abs=5)
    pile.visible = False
    game.wait(1)
    assert changed(game, bare) is None


def test_effects_light_an_empty_zone_in_their_own_colour(play):
    game, table = play(hands=0)
    pile = table.add_zone("pile", x=300, y=300)
    dark = at(game, 222, 300)
    pile.attach(effects.thinking())
    game.wait(0.75)
    red, _, blue = at(game, 222, 300) - dark
    assert blue > 40 > red
    pile.detach(effects.thinking)
    game.wait(0.5)
    assert (at(game, 222, 300) == dark).all()


def test_a_zone_lights_for_a_drop_and_for_the_focus(play):
    game, table = play()
    pile, dark = table.add_zone("pile", x=300, y=500), at(game, 222, 500)
    table.hands[0].behaviors = [DragBehavior()]
    (card,) = table.hands[0].fill([None])
    game.press(card)
    game.move((350, 480), seconds=0.5)
    game.wait(0.5)
    assert at(game, 222, 500)[1] > dark[1] + 30
    game.leave()
    game.release((900, 300))
    game.wait(1)
    game.view.world.focus = card
    game.key("up")
    game.wait(1)
    assert zone_impl(pile).target.focused
    assert at(game, 222, 500)[2] > dark[2] + 30


def test_an_idle_table_uploads_nothing(play):
    game, table = play(hands=3, board=2, size=(320, 180))
    table.deck.fill([None] * 20)
    table.deal(2)
    table.hands[1].active, table.hands[1].score = True, 12
    game.settle()
    game.wait(2)
    before = game.view.sprites.stats.bytes_uploaded
    for _ in range(5):
        game.step()
    assert game.view.sprites.stats.bytes_uploaded == before


def test_a_new_table_replaces_the_old_and_keeps_the_hooks(play):
    game, old = play(hands=2, size=(320, 180))
    view, heard = game.view, []
    view.on_card_land = view.on_zone_click = heard.append
    old.deal(2)
    view.table = Table(view.world, hands=1)
    (card,) = view.table.deal(1, face_up=False).cards
    game.settle()
    game.click(old.hands[1])
    game.click(card)
    assert heard == [card, view.table.hands[0]]
    assert list(view.world.cards) == [card]
    with pytest.raises(ValueError, match="in its world"):
        view.table = Table(World())


@pytest.mark.parametrize("hands", range(1, 9))
@pytest.mark.parametrize(("layout", "count"), [(Row(), 13), (Fan(), 13), (Grid(2, 3), 6)])
@pytest.mark.parametrize("piles", [False, True])
def test_panels_keep_clear_of_each_other_and_of_the_hint(hands, layout, count, piles):
    table = Table(World(), hands, layout, board=5, piles=piles)
    for hand in table.hands:
        hand.fill([None] * count)
    boxes = [
        zone_impl(z).geometry.frame() if z.kind == "hand" else z.bounds
        for z in table.zones
        if z.visible
    ]
    assert all(box.left >= 0 and box.right <= 1280 and 28 <= box.bottom < 720 for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom


def test_a_replaced_table_is_let_go(play):
    game, old = play(hands=2, size=(320, 180))
    old.deal(2, face_up=False)
    game.wait(0.3)
    gone = weakref.ref(old)
    del old
    game.view.table = Table(game.view.world)
    game.settle()
    gc.collect()
    assert gone() is None


def test_a_zone_is_drawn_in_its_own_layer(play):
    game, table = play(hands=0)
    table.shoe.visible = False
    game.view.panel(640, 360, 2000, 2000, color="black")
    game.view.camera.position = (740, 360)
    bare = np.asarray(game.screenshot(), int)
    pile = table.add_zone("pile", Stack(count=False), x=300, y=300)
    assert changed(game, bare) is None
    pile.layer = "screen"
    assert changed(game, bare) == pytest.approx((230, 370, 202, 398), abs=5)
    (card,) = pile.fill([None])
    game.wait(1)
    game.move(card)
    assert (tuple(at(game, 350, 300)), game.view.world.pointer.hovered) == (MAGENTA, card)


def test_a_winning_card_glows_in_the_themes_colour(play):
    game, table = play(theme=Theme(glow=(0, 80, 255)), size=(64, 36))
    (card,) = table.hands[0].fill([None])
    table.show_win([card])
    game.wait(1)
    assert card.pose.glow_color == pytest.approx((0, 80, 255), abs=0.5)


@pytest.mark.parametrize("seed", range(4))
def test_resizing_at_any_instant_leaves_no_card_astray(window, seed):
    rng, heard = random.Random(seed), []
    make = functools.partial(TableView, 4, Fan(), 3, seed, fit="expand", portrait=(540, 960))
    with Stepper(make, size=(128, 72), fps=15, draw="never") as game:
        view, table = game.view, game.view.table
        view.on_canvas_resize = lambda *size: heard.append(size == table.canvas)
        table.deal(5)
        for _ in range(8):
            game.wait(rng.uniform(0, 0.8))
            game.resize(rng.randrange(50, 250), rng.randrange(50, 150))
        game.settle()
        assert heard == [True] * 8
        for zone in (*table.hands, table.board):
            for index, card in enumerate(zone):
                assert (card.x, card.y) == pytest.approx(zone.slot(index)[:2])
                left, right, bottom, top = card.bounds
                assert min(left, bottom, view.canvas[0] - right, view.canvas[1] - top) >= 0
