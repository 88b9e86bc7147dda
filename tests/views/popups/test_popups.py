import numpy as np
import pytest

from cardfx import AimBehavior, CardArt, DragBehavior, HoverBehavior, Template
from cardfx.entities.pose import Bounds
from cardfx.views.manager import manager_of
from cardfx.views.popups import pointer_popups
from cardfx.views.popups.placement import beside, overlap


def popup_of(game):
    return manager_of(game.view)._popups.popup


def pixels_of(game, color):
    return int((abs(np.asarray(game.screenshot(), int) - color).max(-1) < 30).sum())


def spawn(game, x=160, y=90, face="green", **more):
    card = game.view.world.spawn(face, x=x, y=y, scale=0.2, **more)
    card.attach(HoverBehavior(preview=True, rise=2))
    card.tooltip = "Some *words* about it"
    return card


@pytest.mark.parametrize("by_keys", [False, True])
def test_they_wait_then_follow_from_card_to_card_at_once(game, by_keys):
    first, second = spawn(game, 40), spawn(game, 280, face="blue")
    second.tooltip = lambda card: f"at {card.x:g}"

    def point_at(card):
        if by_keys:
            game.view.world.focus = card
        else:
            game.move(card or (160, 5))

    point_at(first)
    game.wait(0.3)
    assert pixels_of(game, (0, 255, 0)) < 1500
    game.wait(0.3)
    assert pixels_of(game, (0, 255, 0)) > 6000
    assert popup_of(game).texts == ["Some *words* about it"]
    point_at(second)
    game.step()
    assert (popup_of(game).texts, pixels_of(game, (0, 0, 255)) > 6000) == (["at 280"], True)
    point_at(None)
    game.wait(0.2)
    assert not popup_of(game).shows


@pytest.mark.parametrize("size", [(320, 180), (135, 240)])
@pytest.mark.parametrize("words", [1, 400])
def test_they_stay_on_screen_and_cover_neither_the_card_nor_each_other(bare, size, words):
    game = bare(size=size, canvas=size)
    card, units = spawn(game), 720 / min(size)
    card.tooltip = "word " * words
    screen = Bounds(0, size[0] * units, 0, size[1] * units)
    game.view.world.focus = card
    game.wait(0.6)
    for across in (0.03, 0.3, 0.5, 0.97):
        for up in (0.03, 0.5, 0.97):
            card.x, card.y = across * size[0], up * size[1]
            game.step()
            tip, preview = popup_of(game).tooltip_box, popup_of(game).preview_box
            assert preview or words > 1
            boxes = [Bounds(*(units * edge for edge in card.bounds)), *filter(None, (tip, preview))]
            for index, box in enumerate(boxes[1:], 1):
                assert overlap(box, screen) == pytest.approx(box.width * box.height)
                assert not any(overlap(box, other) for other in boxes[:index])


def test_they_keep_off_a_banner(game):
    game.move(spawn(game))
    game.wait(0.6)
    game.view.banner("Victory", seconds=1)
    game.wait(0.5)
    assert not popup_of(game).shows
    game.wait(1.2)
    assert popup_of(game).shows


def test_a_face_down_card_gives_nothing_away(game):
    card, asked = spawn(game), []
    game.move(card)
    game.wait(0.6)
    card.face_up, card.tooltip = False, asked.append
    assert pixels_of(game, (0, 255, 0)) == 0
    game.wait(0.6)
    assert (pixels_of(game, (0, 255, 0)), asked, popup_of(game).shows) == (0, [], False)


@pytest.mark.parametrize("aims", [False, True])
def test_they_hide_during_a_drag_or_an_aim(game, aims):
    card, other = spawn(game, 40), spawn(game, 280)
    card.attach(AimBehavior(lambda _: [other]) if aims else DragBehavior())
    game.move(card)
    game.wait(0.6)
    game.press()
    game.move(other)
    game.wait(0.6)
    assert not popup_of(game).shows


def test_keywords_join_the_tooltip_in_a_game_and_in_a_dialog(bare, tmp_path):
    (tmp_path / "cards.csv").write_text("title,text\nImp,Burn. Rush.\n")
    template = Template(keywords={"Burn": "Ouch.", "Rush": "Fast."})
    game = bare(art=CardArt.load(tmp_path / "cards.csv", template=template))
    card = game.view.world.focus = game.view.world.spawn("Imp", x=160, y=90, scale=0.2)
    game.wait(0.6)
    assert popup_of(game).texts == ["*Burn*: Ouch.", "*Rush*: Fast."]
    card.fields["text"], card.tooltip = "Rush.", lambda given: given is card and "Mine"
    game.view.browse([card])
    game.key("right")
    game.wait(0.8)
    assert (popup_of(game).texts, popup_of(game).level) == (["Mine", "*Rush*: Fast."], 1)


def test_a_card_with_neither_costs_nothing(game, monkeypatch):
    card = game.view.world.spawn("green", x=160, y=90)
    card.attach(HoverBehavior())
    monkeypatch.setattr(pointer_popups, "Subject", None)
    monkeypatch.setattr(manager_of(game.view)._stage.window_space, "drawing", None)
    game.move(card)
    game.wait(0.6)
    assert game.view.world.pointer.hovered is card


@pytest.mark.parametrize("layer", ["table", "hud", "screen"])
def test_the_arrow_follows_the_mouse_and_snaps_red_under_a_moved_camera(game, layer):
    view, red = game.view, (255, 72, 48)
    view.camera.zoom, view.camera.position = 0.8, (140, 100)
    card = view.world.spawn("blue", x=60, y=40, scale=0.2, layer=layer)
    target = view.world.spawn("blue", x=250, y=130, scale=0.2, layer=layer)
    card.attach(AimBehavior(lambda _: [target]))
    arrow, x_y = manager_of(view)._popups.arrow, manager_of(view)._stage.window_point
    game.press(card)
    game.move((140, 100))
    game.wait(0.5)
    assert arrow.tip == pytest.approx(640 + 360j, abs=0.1)
    assert (pixels_of(game, red), pixels_of(game, (243, 214, 149)) > 30) == (0, True)
    game.move(target)
    x, y = x_y(target)
    view.on_mouse_motion(x + 8, y - 8, 0, 0)
    game.wait(0.5)
    assert arrow.tip == pytest.approx(4 * complex(x, y), abs=0.5)
    assert pixels_of(game, red) > 100
    game.key("esc")
    game.wait(0.3)
    assert pixels_of(game, red) == 0


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_widget_or_the_container_round_it_shows_its_tooltip(game, by_keys):
    view = game.view
    own = view.button("A", width=60, tooltip=lambda button: f"About *{button.text}*")
    plain = view.button("B", width=60)
    view.row(own, plain, tooltip="The row", y=40)
    before = game.screenshot()
    for button, text in ((own, "About *A*"), (plain, "The row")):
        game.key("right") if by_keys else game.move(button)
        game.wait(0.6)
        assert popup_of(game).texts == [text]
        assert popup_of(game).tooltip_box.bottom > 4 * button.bounds.top
        assert game.screenshot().crop((0, 0, 320, 110)) != before.crop((0, 0, 320, 110))
    plain.container.remove()
    game.wait(0.3)
    assert not manager_of(view)._stage.hud.widgets


@pytest.mark.parametrize("layout", ["row", "column", "fan"])
def test_a_tooltip_keeps_off_the_cards_next_to_its_own(game, layout):
    steps = np.arange(-2, 3)
    x, y = {"row": (31 * steps, 0 * steps), "column": (0 * steps, 22 * steps)}.get(
        layout, (22 * steps, -2 * steps**2)
    )
    cards = game.view.world.spawn_many(["green"] * 5, x=160 + x, y=100 + y, scale=0.2)
    for card in cards:
        card.tooltip, game.view.world.focus = "Some words about it", card
        game.wait(0.6)
        tip = popup_of(game).tooltip_box
        assert not any(overlap(tip, Bounds(*(4 * edge for edge in each.bounds))) for each in cards)


def test_the_arrow_starts_at_the_edge_of_its_card(game):
    card = game.view.world.spawn("blue", x=160, y=40, scale=0.35)
    far = game.view.world.spawn("blue", x=900)
    card.attach(AimBehavior(lambda _: [far]))
    game.press(card)
    for tip in ((160, 170), (300, 50), (30, 120)):
        game.move(tip)
        game.wait(0.5)
        left, right, bottom, top = (round(edge) for edge in card.bounds)
        face = np.asarray(game.screenshot(), int)[183 - top : 177 - bottom, left + 3 : right - 3]
        assert face[..., 0].max() < 90
        assert pixels_of(game, (243, 214, 149)) > 20


@pytest.mark.parametrize("count", [3, 5])
def test_a_tooltip_in_a_dialog_keeps_off_the_other_cards_and_the_buttons(game, count):
    game.view.choose([spawn(game) for _ in range(count)], title="Reward")
    form = manager_of(game.view)._dialogs.form
    for index in range(count):
        game.key("right")
        game.wait(0.8)
        others = [slot for each, slot in form.slots.items() if each != index] + [*form.buttons]
        assert not any(overlap(popup_of(game).tooltip_box, each.bounds) for each in others)


def test_a_box_covers_a_neighbours_foot_before_its_title():
    own, neighbours = Bounds(400, 540, 300, 500), [Bounds(550, 850, 300, 500)]
    neighbours += [Bounds(90, 390, 300, 500), Bounds(0, 900, 0, 290), Bounds(0, 900, 510, 570)]
    assert beside([own], (200, 50), (900, 570), False, neighbours).top < 460


def test_the_preview_of_a_card_in_a_hand_covers_the_piles_before_the_hand():
    hand = [Bounds(x, x + 140, 40, 236) for x in range(450, 750, 60)]
    piles = [Bounds(x, x + 140, 280, 476) for x in (420, 570)]
    own = hand.pop(1)
    box = beside([own], (280, 392), (1280, 720), True, hand + piles)
    assert not any(overlap(box, each) for each in hand)


def test_a_box_goes_off_a_corner_before_it_covers_a_neighbour():
    row = [Bounds(x, x + 140, 500, 700) for x in range(100, 1200, 160)]
    own, deck = row.pop(), Bounds(1060, 1200, 280, 480)
    box = beside([own], (260, 80), (1220, 720), False, [*row, deck])
    assert not any(overlap(box, each) for each in (*row, deck))
