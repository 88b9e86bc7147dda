"""A question's strip: its buttons, sliders and time left, and its place."""

from decimal import Decimal

import arcade
import numpy as np
import pytest

from cardfx import (
    Amount,
    Answer,
    Bar,
    Boxes,
    Button,
    CardManager,
    CardView,
    Cascade,
    Compass,
    HoverBehavior,
    Label,
    Oval,
    Pick,
    Play,
    Press,
    Select,
    Slider,
    TableView,
    Theme,
)
from cardfx.table.zone import zone_impl
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of, stage_of
from cardfx.world import world_impl


def widgets(view, kind):
    """Those of a kind, but for the table's own plates and tags."""
    every = stage_of(manager_of(view)).hud.widgets
    ours = (each for each in every if each.layer != "table" or root_of(each).z in (1e5, 2e5))
    return [each for each in ours if isinstance(each, kind)]


def button(view, text):
    return next(each for each in widgets(view, Button) if each.text == text)


def root_of(widget):
    return widget if widget.container is None else root_of(widget.container)


def strip_of(view):
    return root_of(widgets(view, Button)[-1])


def test_buttons_answer_by_click_and_by_key_and_then_go(play):
    view = play.view
    question = view.offer("Stand", Press("Hit me", "h", "hit"), prompt="*Your* turn")
    assert (view.question, [each.text for each in widgets(view, Label)]) == (
        question,
        ["*Your* turn"],
    )
    play.click(button(view, "Stand"))
    view.offer("Stand", Press("Hit me", "h", "hit"))
    play.key("h")
    assert not view.world.pointer.key("h")
    play.wait(0.5)
    assert (view.answers, view.question) == ([Answer("Stand"), Answer("hit")], None)
    assert widgets(view, object) == []


def test_cards_alone_need_no_strip(play):
    play.view.ask(Pick(play.view.hand.cards))
    assert widgets(play.view, object) == []


def test_a_double_click_answers_only_one_question(play):
    async def eager():
        while True:
            await play.view.offer("Hit")

    play.view.world.start(eager())
    play.double_click(button(play.view, "Hit"))
    assert len(play.view.answers) == 1


def test_each_selection_has_its_button_which_waits_for_valid_cards(window, new_game):
    theme = Theme(words={"ok": "Fertig"})
    with Stepper(lambda: new_game(theme=theme), size=(320, 180), fps=20, draw="never") as play:
        view, cards = play.view, list(play.view.hand)
        pair = Select(cards, 2, "Pair", lambda chosen: cards[0] in chosen, "pair", key="p")
        view.offer(Select(cards, 1), pair)
        enabled = []
        for card in (cards[1], cards[2], cards[2], cards[0]):
            play.key("p")
            play.click(card)
            play.wait(0.5)
            enabled.append([each.text for each in widgets(view, Button) if each.enabled])
        assert enabled == [["Fertig"], [], ["Fertig"], ["Pair"]]
        assert list(view.hand.selected) == cards[:2]
        play.key("p")
        assert view.answers == [Answer("pair", cards=cards[:2])]


def test_the_button_of_an_option_that_drops_out_goes(play):
    view = play.view
    view.ask(Select(view.hand, 5), "Pass")
    view.hand[0].destroy()
    play.step()
    assert [each.text for each in widgets(view, Button)] == ["Pass"]
    view.ask(Select(view.hand, 4), Pick(view.table.deck))
    view.hand[0].destroy()
    play.wait(0.5)
    assert widgets(view, object) == []


def test_a_slider_sets_an_exact_amount_and_its_buttons_text(play):
    view, most = play.view, Decimal("1234.56")

    def label(amount):
        return "All in" if amount == most else f"Bet ${amount}"

    view.offer(Amount(label, Decimal("0.50"), most, Decimal("0.50"), name="bet"))
    (slider,), bet = widgets(view, Slider), button(view, "Bet $0.50")
    box = bet.bounds
    play.drag(slider, (slider.bounds.right + 30, slider.bounds.top))
    assert (bet.text, bet.bounds) == ("All in", box)
    play.click(bet)
    view.offer(Amount("Call", 1200, 1200))
    play.wait(0.5)
    play.click(button(view, "Call 1,200"))
    assert view.answers == [Answer("bet", amount=most), Answer("Call", amount=1200)]


def test_the_bar_shows_the_time_left_and_a_pause_menu_stops_it(play):
    view = play.view
    view.offer(Pick(view.hand), timeout=4)
    (bar,) = widgets(view, Bar)
    play.wait(1)
    menu = view.menu(["Resume"], pause=True)
    play.wait(5)
    assert bar.value == pytest.approx(0.75, abs=0.01)
    menu.cancel()
    play.wait(3.1)
    assert view.answers == [Answer("timeout")]


def test_at_holds_the_strip_beside_what_it_has(play):
    view = play.view
    corner = view.column("Moves", stick="top-left")
    view.offer("Pass", prompt="Well?", at=corner)
    play.wait(0.5)
    assert button(view, "Pass").bounds.top < corner.children[0].bounds.bottom
    assert corner.bounds.left <= button(view, "Pass").bounds.left < 300
    play.click(button(view, "Pass"))
    play.wait(0.5)
    assert (len(view.answers), len(corner.children)) == (1, 1)
    for wrong in (view.label("x"), view.grid([["x"]]), CardView().row()):
        with pytest.raises(ValueError, match="at must be a row or a column of this view"):
            view.ask("Pass", at=wrong)


def test_a_reason_shows_by_its_card_on_the_canvas_and_fades(play):
    view = play.view
    view.ask(Pick(view.hand[0]), why=lambda card: "Follow suit " * 8)
    for card in view.hand[-2:]:
        play.click(card)
        play.wait(0.4)
    (reason,) = widgets(view, Label)
    assert 0 < reason.bounds.left < card.x < reason.bounds.right < view.canvas[0]
    assert reason.bounds.bottom > card.bounds.top
    play.wait(6)
    assert widgets(view, Label) == []


def overlap(a, b):
    return min(a.right, b.right) > max(a.left, b.left) and min(a.top, b.top) > max(
        a.bottom, b.bottom
    )


@pytest.mark.parametrize("seating", [Boxes(), Compass(), Oval()], ids=repr)
@pytest.mark.parametrize("hands", [1, 2, 4])
def test_the_strip_keeps_on_the_canvas_and_off_the_cards_through_resizes(
    window, new_game, seating, hands
):
    with Stepper(lambda: new_game(hands, seating=seating), fps=10, draw="never") as play:
        view = play.view
        view.table.deck_to_discard()
        menu = view.button("Menu", stick="bottom-right")
        options = Play(view.hand, view.table.discard), Pick(view.table.deck), "Knock", "Pass"
        view.ask(*options, prompt="Your turn", timeout=99)
        for size in ((320, 180), (180, 320), (384, 162), (240, 180)):
            play.resize(*size)
            play.wait(1)
            box = strip_of(view).bounds
            assert 0 < box.left < box.right < view.canvas[0]
            assert 0 < box.bottom < box.top < view.canvas[1]
            assert not [each for each in (*view.world.cards, menu) if overlap(box, each.bounds)]


def test_many_buttons_and_a_long_prompt_fit_a_phone(play):
    play.view.ask(*[f"Bid {n}" for n in range(14)], Amount("Bet", 1, 9), prompt="Well? " * 40)
    play.drag(*widgets(play.view, Slider), (1279, 360))
    play.resize(180, 320)
    play.wait(0.5)
    assert button(play.view, "Bet 9")
    box = strip_of(play.view).bounds
    assert 0 < box.left < box.right < 540
    assert 0 < box.bottom < box.top < 960


def test_the_strip_stands_still_while_cards_go_and_lets_the_view_idle(play):
    view, world = play.view, world_impl(play.view.world)
    view.table.deck_to_discard()
    view.ask(Pick(view.hand.cards), Pick(view.table.deck), "Pass", prompt="Your turn")
    play.wait(1)
    box = strip_of(view).bounds
    view.table.move(view.hand[:3], view.table.discard)
    play.wait(2)
    stamps = world.stamp, world.store.stamp("glow")
    play.wait(1)
    assert (strip_of(view).bounds, world.stamp, world.store.stamp("glow")) == (box, *stamps)


def test_it_is_drawn(play):
    view = play.view
    before = np.asarray(play.screenshot(), int)
    view.ask(Pick(view.hand[0]), "Pass")
    play.wait(0.5)
    after = np.asarray(play.screenshot(), int)

    def change_at(x, y):
        return (after - before)[round(180 - y / 4), round(x / 4)].sum()

    assert change_at(view.hand[-1].x + 40, view.hand[-1].y) < -100
    assert change_at(*button(view, "Pass").canvas_position) != 0


def test_a_manager_in_a_plain_view_asks_too(window):
    class Level(arcade.View):
        def __init__(self):
            super().__init__()
            self.cards, self.enemy = CardManager(), arcade.SpriteSolidColor(90, 90, 1000, 500)

        def on_show_view(self):
            self.cards.enable()

        def on_hide_view(self):
            self.cards.disable()

    with Stepper(Level, size=(1280, 720), fps=20, draw="never") as play:
        cards, enemy, answers = play.view.cards, play.view.enemy, []
        card = cards.world.spawn("As", x=640, y=120)
        cards.ask(Play(card, enemy), "Flee", on_complete=answers.append)
        assert not overlap(strip_of(play.view).bounds, card.bounds)
        play.drag((640, 120), (1000, 500))
        assert answers == [Answer("play", card, [card], enemy)]


def test_in_a_container_a_line_that_is_too_wide_becomes_a_column(play):
    view, wide = play.view, "Wide" * 20
    foot = view.row(stick="bottom")
    view.ask(Press(wide, color="#96283a"), Amount(wide, 1, 9, name="bet"), at=foot)
    play.wait(0.5)
    assert 0 < foot.bounds.left < foot.bounds.right < view.canvas[0]
    assert button(view, wide).color == (150, 40, 58, 255)
    with pytest.raises(ValueError, match="mauvish"):
        Press("Fold", color="mauvish")


def test_buttons_follow_the_flow_of_the_container_that_holds_them(play):
    view, names = play.view, ("New run", "Continue the last run", "Quit")
    view.offer(*names, prompt="Well?", at=view.column("Menu " * 20, align="left"))
    play.wait(0.5)
    boxes = [button(view, name).bounds for name in names]
    assert {(box.left, box.right) for box in boxes} == {boxes[0][:2]}
    assert boxes[0].left == pytest.approx(strip_of(view).bounds.left)
    assert boxes[0].bottom > boxes[1].top > boxes[1].bottom > boxes[2].top
    for key in ("down", "down", "down", "enter"):
        play.key(key)
    assert view.answers == [Answer("Quit")]
    view.offer(*names, at=view.row())
    play.wait(0.5)
    assert len({button(view, name).bounds.top for name in names}) == 1


@pytest.mark.parametrize("seating", [Boxes(), Compass()], ids=repr)
def test_the_strip_keeps_its_place_and_width_from_prompt_to_prompt(window, new_game, seating):
    with Stepper(lambda: new_game(seating=seating), size=(320, 180), fps=10, draw="never") as play:
        view, seen = play.view, []
        view.table.deck_to_discard().finish()
        for prompt, option in (
            ("Draw", Pick(view.table.deck)),
            ("Discard a card", Play(view.hand, view.table.discard)),
            ("Discard a card", "Knock"),
            ("Choose three cards to pass to the left", Select(view.hand, 3)),
        ):
            view.ask(option, prompt=prompt)
            play.wait(0.5)
            strip = root_of(widgets(view, Label)[-1])
            seen.append((*strip.bounds[:3], strip.scale))
            has_frame = strip.border_color[3] > 0
            assert has_frame == bool(widgets(view, Button))
        assert np.allclose(seen, seen[0])


@pytest.mark.parametrize("pause", [0, 1])
def test_a_question_in_the_same_words_gets_the_last_strip_as_good_as_new(play, pause):
    view, cards = play.view, list(play.view.hand)
    view.offer(Select(cards, 1, key="o"), Press("Pass", "p"), timeout=4)
    strip = strip_of(view)
    play.click(cards[0])
    play.wait(2)
    play.key("o")
    play.wait(pause)
    view.offer(Select(cards[1:], 1, key="o"), Press("Pass", "x", "skip"), timeout=9)
    play.wait(0.2)
    assert (strip_of(view), strip.opacity, button(view, "OK").enabled) == (strip, 1, False)
    assert widgets(view, Bar)[0].value > 0.95
    for key in "opx":
        play.key(key)
    assert view.answers == [Answer("select", cards=cards[:1]), Answer("skip")]


@pytest.mark.parametrize(("wait", "names"), [(0.5, ["Pass"]), (2, ["timeout"])])
def test_a_held_press_outlasts_a_question_that_is_asked_again_but_not_an_answer(play, wait, names):
    view = play.view
    view.offer("Pass", timeout=1)
    play.press("Pass")
    play.wait(wait)
    view.offer("Pass", timeout=1)
    play.release()
    assert [answer.name for answer in view.answers] == names


def test_the_keys_reach_every_amount_and_a_held_one_soon_reaches_the_end(play):
    view = play.view
    view.offer(Amount("Bet", 1, 5000))
    (slider,) = widgets(view, Slider)
    for key in ("tab", "tab", "right", "right"):
        play.key(key)
        play.wait(0.2)
    assert slider.value == 3
    play.key_down("right")
    play.wait(4)
    play.key_up("right")
    play.wait(0.2)
    play.key("left")
    assert slider.value == 4999


def test_the_focus_stays_on_a_button_when_its_question_is_asked_again(play):
    view = play.view
    for keys in (("tab", "tab"), ("enter",)):
        view.offer(Pick(view.hand.cards), "Knock", "Pass")
        for key in keys:
            play.key(key)
    assert view.answers == [Answer("Pass")]


@pytest.mark.parametrize("removed", [False, True])
def test_a_question_keeps_its_buttons_when_the_game_empties_or_removes_its_at(play, removed):
    corner = play.view.row(stick="top-left")
    play.view.offer("Pass", at=corner)
    corner.remove() if removed else setattr(corner, "children", ["Round 2"])
    play.wait(0.5)
    assert (strip_of(play.view) is corner) != removed
    play.click("Pass")
    assert play.view.answers == [Answer("Pass")]


def test_a_button_may_have_several_keys_and_a_false_option_is_left_out(play):
    for key in ("e", "pad_y"):
        play.view.offer(False, 0, play.view.table.discard.cards, Press("End", ["e", "pad_y"]))
        play.view.world.pointer.key(key)
    assert play.view.answers == [Answer("End")] * 2
    with pytest.raises(ValueError, match="'pad_y' would mean both"):
        play.view.ask(Press("End", ["e", "pad_y"]), Press("Pass", "pad_y"))


@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
def test_with_no_hands_it_lies_on_the_free_felt_of_a_fitted_container(window, size):
    view = TableView(hands=0, shoe=False, fit="expand", portrait=(720, 1280))
    columns = [view.table.add_zone(f"column {n}", Cascade()) for n in range(8)]
    view.column("Score 500", view.row(*columns), stick="top", fit=True)
    with Stepper(lambda: view, size=size, draw="never") as play:
        play.step()
        view.ask("Undo", "Hint", prompt="Build down by suit")
        play.wait(0.5)
        strip = strip_of(view).bounds
        assert strip.top < min(zone.bounds.bottom for zone in columns)
        assert (strip.left + strip.right) / 2 == pytest.approx(view.canvas[0] / 2, abs=1)


def test_a_preview_keeps_off_the_prompt(play):
    view = play.view
    view.table.move(view.hand[1:], view.table.deck, face_up=False).finish()
    view.hand.behaviors = [HoverBehavior(preview=True)]
    view.offer(Play(view.hand), "Pass", prompt="Play a card on a rival")
    play.move(view.hand[0])
    play.wait(1.5)
    assert not overlap(manager_of(view)._popups.popup.preview_box, strip_of(view).bounds)


@pytest.mark.parametrize("gesture", ["drag", "click"])
def test_a_name_plate_stands_for_its_hand(window, new_game, gesture):
    with Stepper(lambda: new_game(seating=Compass()), draw="never") as play:
        view, rival = play.view, play.view.table.hands[1]
        view.offer(Play(view.hand, to=rival), Pick(rival))
        plate = zone_impl(rival).geometry.plate
        play.drag(view.hand[-1], plate) if gesture == "drag" else play.click(plate)
        assert [answer.target for answer in view.answers] == [rival]
