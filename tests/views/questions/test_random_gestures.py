"""Whatever the player does, a question gives at most one answer, a legal one; and each can be had.

CARDFX_QUESTION_SEEDS gives how many seeds to try; a release is tried with 200.
"""

import os
import random

import pytest

from cardfx import (
    Amount,
    Button,
    Compass,
    DragBehavior,
    Fan,
    History,
    HoverBehavior,
    Pick,
    Play,
    Press,
    Row,
    Select,
    Slider,
    TableView,
    standard_deck,
)
from cardfx.input.pointer import pointer_impl
from cardfx.testing import Stepper

SEEDS = range(int(os.environ.get("CARDFX_QUESTION_SEEDS", "4")))
SIZES = [(320, 180), (180, 320), (384, 162), (240, 240)]
ARROWS = ["left", "right", "up", "down"]
KEYS = [*ARROWS, "enter", "enter", "space", "esc", "tab", "p"]
KEYS += [f"pad_{name}" for name in (*ARROWS, "a", "a", "x", "b", "rightshoulder")]


class Game(TableView):
    """Asks at random, and judges each answer by its own notes of what it offered."""

    def __init__(self, seed):
        seating = Compass() if seed % 2 else None
        style = {"seating": seating, "shoe": False, "fit": "expand", "portrait": (720, 1280)}
        super().__init__(1, Fan(), seed=seed, piles=True, **style)
        table, self.chance = self.table, random.Random(seed)
        self.hand, deck = table.hands[0], standard_deck()
        self.field = table.add_zone("field", Row(), stick="top", y=-90, scale=0.6)
        self.hand.behaviors = [HoverBehavior(), *[DragBehavior(reorder=True)] * (seed % 4 < 2)]
        self.hand.fill(deck[:5], face_up=True)
        self.field.fill(deck[5:7], face_up=True)
        table.deck.fill(deck[7:12])
        self.history, self.states, self.given = History(table), [table.snapshot()], []

    def offer(self, seed, **terms):
        table, chance = self.table, random.Random(seed)
        cards = sorted(self.hand, key=lambda card: card.id)
        places = [None, [table.discard], [table.discard, self.field], list(self.field), []]
        plays = {card: chance.choice(places) for card in cards}
        chance.shuffle(cards)
        picks = [*cards[:1], *chance.sample([table.deck, table.discard, *self.field[:1]], 1)]
        selects, span = cards[1:4], chance.choice([(1, 1), (2, 2), (0, 2)])
        self.shared = {*picks, *selects}
        homes = {card: card.zone for card in self.world.cards}
        options = [
            Pick(picks),
            Play(plays, to=plays.get),
            Select(selects, span, valid=lambda chosen: chosen != selects[:1]),
            Amount("Bet", 10, 95, 10),
        ]
        options = [*chance.sample(options, chance.randint(2, 4)), Press("Pass", key="p")]
        names, answers = {option.name for option in options}, []

        def judge(answer):
            assert not answers, f"a second answer, {answer}"
            answers.append(answer)
            named = [answer.card, answer.target, *answer.cards]
            assert all(each.zone is homes[each] for each in named if each in homes)
            if answer.name == "pick":
                assert (answer.card or answer.target) in picks
            elif answer.name == "play":
                assert answer.target in (
                    [None] if plays[answer.card] is None else plays[answer.card]
                )
            elif answer.name == "select":
                assert set(answer.cards) <= set(selects)
                assert span[0] <= len(set(answer.cards)) <= span[1]
                assert list(answer.cards) != selects[:1]
            elif answer.name == "Bet":
                assert answer.amount in (*range(10, 95, 10), 95)
            assert answer.name in names or (answer.name == "timeout" and terms["timeout"])
            self.given.append(answer)

        return self.ask(*options, on_complete=judge, **terms)

    async def play(self):
        table, chance = self.table, self.chance
        while True:
            timeout = chance.choice([None, None, 3])
            if answer := await self.offer(chance.random(), prompt="Go", timeout=timeout):
                if answer.name == "play" and chance.random() < 0.7:
                    table.move(answer.cards, chance.choice([table.discard, self.field]))
                spare = [card for card in self.world.cards if card.zone is not self.hand]
                if len(self.hand) < 4:
                    table.move(chance.choice(spare), self.hand, face_up=True)
                self.history.mark()
                self.states.append(table.snapshot())
                await self.world.sleep(chance.choice([0, 0, 0.3]))


def controls(view, kind=(Button, Slider)):
    reachable = pointer_impl(view.world.pointer).captures.reachable
    return [each for each in reversed(reachable) if isinstance(each, kind)]


def act_at_random(game, chance):
    view = game.view

    def target():
        anywhere = [tuple(chance.uniform(1, side - 1) for side in view.canvas)]
        pools = view.hand, view.hand, view.world.cards, view.table.zones, controls(view), anywhere
        return chance.choice(chance.choice([pool for pool in pools if len(pool)]))

    def tap():
        game.click(target())
        game.leave()

    actions = {
        lambda: game.click(target()): 8,
        lambda: game.double_click(target()): 3,
        lambda: game.drag(target(), target(), seconds=0.2): 6,
        lambda: game.press(target()): 2,
        lambda: game.move(target()): 3,
        lambda: game.release(target()): 2,
        lambda: game.click(target(), button="right"): 1,
        tap: 2,
        lambda: view.world.pointer.key(chance.choice(KEYS)): 16,
        lambda: game.resize(*chance.choice(SIZES)): 1,
        lambda: chance.choice([view.history.undo, view.history.redo])(): 2,
        lambda: view.table.restore(chance.choice(view.states), interrupt=chance.random() < 0.5): 2,
    }
    chance.choices(list(actions), list(actions.values()))[0]()
    game.wait(chance.choice([0, 0, 0.1, 0.4, 0.8]))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_answer_is_illegal_or_a_second_one(window, seed):
    with Stepper(lambda: Game(seed), size=SIZES[0], fps=10, draw="never") as game:
        view, chance = game.view, random.Random(seed)
        script = view.world.start(view.play())
        for _ in range(250):
            act_at_random(game, chance)
        assert len({answer.name for answer in view.given}) >= 3
        assert not script.done
        script.cancel()
        game.leave()
        game.key("esc")
        view.ask(Pick(view.world.cards)).cancel()
        game.settle()
        game.wait(2)
        assert controls(view) == []
        for card in view.world.cards:
            slot = card.zone.slot(card.zone.index(card))
            if card is not view.world.focus:
                assert (card.pose.x, card.pose.y) == pytest.approx(slot[:2], abs=0.5)
                assert (card.pose.glow, card.pose.brightness) == pytest.approx((0, 1))


def button_for(view, answer):
    text = {"select": "OK"}.get(answer.name, answer.name)
    return next(each for each in controls(view, Button) if each.text.startswith(text))


def give_by_mouse(game, answer, *, drags):
    view = game.view

    def click(thing):
        game.click(thing)
        game.wait(0.4)

    if answer.name == "pick":
        click(answer.card or answer.target)
    elif answer.name == "play":
        place = answer.target or (view.canvas[0] / 2, view.hand.bounds.top + 60)
        if drags or answer.card in view.shared:
            game.drag(answer.card, place)
        else:
            click(answer.card)
            click(place)
    else:
        for card in answer.cards:
            click(card)
        if answer.amount == 95:
            (slider,) = controls(view, Slider)
            game.drag(slider, (slider.bounds.right, slider.canvas_position[1]))
        click(button_for(view, answer))


def give_by_keys(game, answer, chance, *, pad):
    view, pointer = game.view, game.view.world.pointer
    impl = pointer_impl(pointer)
    click, grab, arrows = (
        ("pad_a", "pad_x", [f"pad_{a}" for a in ARROWS]) if pad else ("enter", "space", ARROWS)
    )

    def wander_until(is_there):
        for _ in range(3000):
            if is_there():
                return
            pointer.key(chance.choice(arrows))
        pytest.fail(f"the arrows never reach what {answer} needs")

    def go_to(thing):
        focus = impl.focus
        wander_until(
            lambda: (
                thing in (focus.card, focus.control) or (focus.zone and focus.zone.zone is thing)
            )
        )

    if answer.name == "pick":
        go_to(answer.card or answer.target)
        pointer.key(click)
    elif answer.name == "play":
        go_to(answer.card)
        pointer.key(grab)
        game.step()
        if answer.target is not None and impl.aim:
            wander_until(lambda: impl.aim.targets[impl.aim.target] is answer.target)
        elif answer.target is not None:
            wander_until(lambda: impl.drag.zone and impl.drag.zone.zone is answer.target)
        pointer.key(grab)
    else:
        for card in answer.cards:
            go_to(card)
            pointer.key(click)
        if answer.amount:
            go_to(slider := controls(view, Slider)[0])
            for _ in range(20):
                pointer.key(arrows[answer.amount == slider.high])
        else:
            go_to(button_for(view, answer))
        pointer.key(click)


@pytest.mark.parametrize("device", ["mouse", "touch", "keys", "pad"])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_legal_answer_can_be_reached(window, seed, device):
    with Stepper(lambda: Game(seed), size=SIZES[seed // 2 % 2], fps=10, draw="never") as game:
        view, chance = game.view, random.Random(seed)
        game.settle()
        for question in range(2):
            legal = list(view.offer(f"{seed} {question}").answers())
            for answer in legal:
                view.offer(f"{seed} {question}")
                game.wait(1)
                if device in ("mouse", "touch"):
                    give_by_mouse(game, answer, drags=device == "mouse")
                else:
                    give_by_keys(game, answer, chance, pad=device == "pad")
                assert view.given[-1:] == [answer]
                view.given.clear()
                view.ask(Pick(view.hand.cards))
