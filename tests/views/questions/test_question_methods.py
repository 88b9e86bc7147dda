"""`ask` in a view: the focus, other views and dialogs, and a real window."""

import gc
import weakref

import arcade
import pytest

from cardfx import (
    Answer,
    CardView,
    Options,
    Pick,
    Play,
    Press,
    Table,
)
from cardfx.input.pointer import pointer_impl
from cardfx.testing import Stepper
from cardfx.views.options import current_options, set_options


def test_the_focus_follows_the_questions_but_stays_on_a_games_own_button(play):
    view, cards = play.view, list(play.view.hand)
    menu, focus = view.button("Menu", stick="bottom"), pointer_impl(view.world.pointer).focus
    view.world.focus = cards[0]
    view.offer(Pick(cards[2:]), highlight=False)
    assert focus.target is cards[0]
    view.offer(Pick(cards[2:]))
    assert focus.target is cards[2]
    view.offer("Hit", "Stand")
    play.key("right")
    play.key("enter")
    play.wait(1)
    assert focus.target is cards[2]
    view.offer("Hit", "Stand")
    play.key("enter")
    view.offer(Pick(view.table.deck))
    play.key("enter")
    assert [answer.name for answer in view.answers] == ["Stand", "Stand", "pick"]
    focus.set(menu)
    view.offer(Pick(cards), "Pass")
    assert focus.target is menu


def test_a_game_may_use_the_same_names(window):
    class Quiz(CardView):
        def ask(self):
            self.question, self.row, self.button = "Why?", 3, None
            return CardView.ask(self, "Because", prompt=self.question)

    assert not Quiz().ask().done


def test_a_question_waits_in_a_view_that_is_left_and_ends_with_its_release(play):
    view = play.view
    question = view.offer("Pass", timeout=1)
    play.window.show_view(arcade.View())
    play.wait(5)
    play.window.show_view(view)
    assert view.question is question
    view.release()
    assert (question.cancelled, view.answers) == (True, [])


def test_a_view_with_an_open_question_is_freed(window, new_game):
    view = new_game()
    view.autoplay = True
    view.offer(Play(view.hand), "Pass", timeout=9)
    view = weakref.ref(view)
    gc.collect()
    assert view() is None


def test_a_question_about_a_table_that_is_replaced_is_cancelled(play):
    view, given = play.view, []

    async def turn():
        view.table = Table(view.world, piles=True)
        given.append(await view.ask(Pick(view.table.discard)))

    view.world.start(turn())
    play.step()
    view.table = Table(view.world)
    play.step(2)
    assert given == [None]


def test_the_flag_starts_autoplay_in_each_view_until_the_player_takes_over(window, new_game):
    set_options(Options(autoplay=True))
    try:
        with Stepper(new_game, size=(320, 180), fps=20, draw="never") as play:
            play.view.offer("Pass")
            play.key("m")
            play.wait(2)
            assert (play.view.answers, new_game().autoplay) == ([Answer("Pass")], True)
            play.key("x")
            assert (play.view.autoplay, new_game().autoplay, current_options().autoplay) == (
                False,
            ) * 3
    finally:
        set_options(None)


def test_autoplay_answers_dialogs_first_even_those_that_pause(play):
    view = play.view
    view.autoplay, answers = True, view.answers
    view.offer("Pass")
    view.choose(view.hand, 2, on_complete=answers.append)
    view.menu(["Resume"], pause=True, on_complete=answers.append)
    view.dialog("Well played", buttons=["Next"], on_complete=answers.append)
    play.wait(10)
    assert [answers[0], len({*answers[1]} & {*view.hand}), *answers[2:]] == [
        "Resume",
        2,
        "Next",
        Answer("Pass"),
    ]
    with pytest.raises(ValueError, match="True or False"):
        view.autoplay = "on"


def test_autoplay_lets_a_deal_end_before_it_answers(play):
    view = play.view
    deal, view.autoplay = view.table.deal(5, step=0.3), True
    question = view.offer(Pick(view.table.discard))
    play.wait(deal.duration - 0.1)
    assert not question.done
    play.wait(0.5)
    assert question.done


def test_in_a_real_window(desktop):
    desktop.launch("""
        import cardfx
        from cardfx import Pick, Play, Press, Row, Select, TableView

        class Game(TableView):
            def __init__(self):
                super().__init__(1, Row(), shoe=False, piles=True)
                self.hand, self.log = self.table.hands[0], []
                self.hand.fill("As 2s 3s 4s", face_up=True)
                self.world.start(self.play())

            async def play(self):
                for _ in range(2):
                    answer = await self.ask(Play(self.hand, to=self.table.discard), "Pass")
                    self.log.append(str(answer.card.face))
                    await self.table.move(answer.card, answer.target)
                answer = await self.ask(Select(self.hand, 1, key="o"))
                self.log.append(str(answer.cards[0].face))

        cardfx.run(Game, size=(640, 360))
    """)
    pile = desktop.until("view.table.discard.x, view.table.discard.y")
    desktop.move(*desktop.ask("view.hand[1].x, view.hand[1].y"))
    desktop.xdo("mousedown", 1)
    desktop.move(*pile)
    desktop.xdo("mouseup", 1)
    desktop.until("view.log == ['2s'] and view.question is not None and not view.world.busy")
    desktop.click(*desktop.ask("view.hand[2].x, view.hand[2].y"))
    desktop.until("view.world.pointer.dragged is view.hand[2]")
    desktop.click(*pile)
    desktop.until("len(view.log) == 2 and view.question is not None and not view.world.busy")
    desktop.move(*desktop.ask("view.hand[0].x, view.hand[0].y"))
    desktop.until("view.world.pointer.hovered is view.hand[0]")
    desktop.xdo("key", "Right", "Return", "o")
    desktop.until("view.log == ['2s', '4s', '3s']")


@pytest.mark.parametrize("highlight", [True, False])
@pytest.mark.parametrize("first", ["left", "up", "enter"])
def test_the_first_key_goes_to_the_pile_or_the_button_that_is_offered(play, first, highlight):
    view = play.view
    view.row(view.button("Menu"), stick="top-left")
    for option in (Pick(view.table.deck), Press("Go on")):
        play.key("escape")
        view.offer(option, highlight=highlight)
        play.key(first)
        assert view.question is not None
        play.key("enter")
    assert view.answers == [Answer("pick", target=view.table.deck), Answer("Go on")]


@pytest.mark.parametrize(("highlight", "index"), [(True, 4), (False, 2)])
def test_the_first_key_goes_to_an_offered_card_unless_that_is_a_secret(play, highlight, index):
    play.view.offer(Pick(play.view.hand[4]), highlight=highlight)
    play.key("left")
    assert play.view.world.focus is play.view.hand[index]


def test_a_prompt_that_cannot_be_written_leaves_the_open_question_alone(play):
    question = play.view.ask("Pass")
    with pytest.raises(ValueError, match="digits"):
        play.view.ask("Fold", prompt=10**5000)
    assert play.view.question is question
