import pytest

from cardfx.examples.battler import Battler
from cardfx.examples.battler_art import LANGUAGES
from cardfx.examples.battler_board import RIVAL, YOU
from cardfx.saves.settings import player_settings
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of

SEED = 2
"""It deals Blood Crown, Ice Lance, Starfall and Cinderwing, and the rival a Guard."""


@pytest.fixture
def demo(window):
    with Stepper(lambda: Battler(SEED), size=(640, 360), fps=20, draw="never") as game:
        yield game


@pytest.fixture
def game(demo):
    demo.click((640, 420))
    rest(demo)
    return demo


def rest(game):
    game.run_until(lambda: game.view.question and game.view.board.showing.done)
    game.wait(2)


def yours(game):
    return game.view.board.sides[YOU]


def rival(game):
    return game.view.board.sides[RIVAL]


def dialog_is_open(view):
    return manager_of(view)._dialogs.top is not None


def check_the_table_shows_the_duel(view):
    for side, player in zip(view.board.sides, view.duel.players, strict=True):
        assert [card.data for card in side.hand] == player.hand
        assert [card.data for card in side.minions] == player.board
        assert {card.data for card in side.discard} == set(player.discard)
        for card in (*side.hero, *side.minions):
            assert card.fields["health"] == card.data.health
            assert card.tapped == card.data.tapped
            assert all(view.board.cards[each].parent is card for each in card.data.attachments)


def test_it_plays_itself_through_a_duel_a_reward_and_a_pack(demo):
    view = demo.view
    first, count = view.duel, len(view.deck)
    demo.run_until(lambda: view.duel is not first, timeout=400)
    assert first.winner is not None
    assert len(view.deck) == count + 6
    assert view.autoplay


def test_a_click_takes_over_and_the_table_keeps_up_with_the_rules(game):
    view = game.view
    assert (view.autoplay, len(yours(game).hand)) == (False, 4)
    assert "end turn" in view.hint
    for turn in range(1, 3):
        game.key("e")
        game.run_until(lambda: view.duel.turn == YOU)
        rest(game)
        assert view.duel.player.max_mana == 5 + turn
        check_the_table_shows_the_duel(view)


def test_an_aimed_spell_burns_a_minion_away(game):
    victim = rival(game).minions.find("Rattlebones")
    game.drag(yours(game).hand.find("Ice Lance"), victim)
    game.run_until(lambda: victim.dissolve > 0.5)
    rest(game)
    assert victim in rival(game).discard
    assert (victim.dissolve, victim.fields["health"]) == (0, 2)
    check_the_table_shows_the_duel(game.view)


def test_an_attachment_is_pinned_and_its_minion_lunges_and_taps(game):
    crown, golem = yours(game).hand.find("Blood Crown"), yours(game).minions.find("Rune Golem")
    game.drag(crown, golem)
    rest(game)
    game.drag(golem, rival(game).minions.find("Bog Toad"))
    rest(game)
    assert crown.parent is golem
    assert golem.tapped
    assert [child.text for child in golem.children if child is not crown] == ["4", "5", "7"]


def test_a_quick_player_plays_on_while_the_board_catches_up(game):
    view, hand = game.view, yours(game).hand
    view.duel.player.mana = 12
    crown, golem = hand.find("Blood Crown"), yours(game).minions.find("Rune Golem")
    lance, toad = hand.find("Ice Lance"), rival(game).minions.find("Bog Toad")
    game.drag(crown, golem, seconds=0.1)
    game.drag(golem, toad, seconds=0.1)
    assert (golem.data.tapped, golem.tapped) == (True, False)
    game.press(lance)
    game.move(rival(game).minions.find("Rattlebones"), seconds=0.1)
    game.run_until(lambda: view.board.showing.done)
    game.release()
    assert lance in view.board.stage
    game.key("e")
    assert view.duel.turn == RIVAL
    game.run_until(lambda: view.duel.turn == YOU)
    rest(game)
    check_the_table_shows_the_duel(view)


def test_a_new_game_starts_in_the_middle_of_a_play(game):
    view, first = game.view, game.view.duel
    game.drag(yours(game).hand.find("Ice Lance"), rival(game).minions[0])
    game.key("p")
    game.wait(0.3)
    game.click("New game")
    rest(game)
    assert view.duel is not first
    check_the_table_shows_the_duel(view)


def test_a_card_that_costs_too_much_goes_back_to_the_hand(game):
    dragon = yours(game).hand.find("Cinderwing")
    game.drag(dragon, (640, 330))
    rest(game)
    assert dragon in yours(game).hand
    game.view.duel.player.mana = 12
    game.drag(yours(game).hand.find("Ice Lance"), rival(game).minions[0])
    rest(game)
    game.drag(dragon, (640, 330))
    rest(game)
    assert dragon in yours(game).minions


@pytest.mark.parametrize("device", ["keys", "controller"])
def test_it_is_played_with_no_mouse(demo, device):
    view, pad = demo.view, manager_of(demo.view)._input.controllers

    def press(*names):
        for name in names:
            way = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}.get(name)
            if device == "keys":
                demo.key(name)
            elif way:
                pad.on_dpad_motion(None, way)
                pad.on_dpad_motion(None, (0, 0))
            else:
                pad.on_button_press(None, "a")
            demo.wait(0.2)

    demo.wait(1)
    press("right")
    assert not view.autoplay
    rest(demo)
    view.world.focus = lance = yours(demo).hand.find("Ice Lance")
    press("enter")
    assert view.world.pointer.aiming is lance
    press("right", "enter")
    rest(demo)
    assert lance in yours(demo).discard
    check_the_table_shows_the_duel(view)

    view.duel.enemy.hero.health = 0
    view.world.focus = yours(demo).deck[-1]
    press("up", "enter")
    assert view.duel.winner == YOU
    count, first = len(view.deck), view.duel
    demo.run_until(lambda: dialog_is_open(view))
    demo.wait(0.5)
    press("right", "enter")
    demo.wait(3)
    assert len(view.deck) == count + 1
    press("enter")
    demo.run_until(lambda: view.duel is not first)
    assert len(view.deck) == count + 6


def test_the_piles_are_browsed_and_the_menu_pauses_and_mutes(game):
    view = game.view
    game.click(yours(game).deck[-1])
    game.wait(0.5)
    assert dialog_is_open(view)
    for name in ("esc", "esc"):
        game.key(name)
        game.wait(0.5)
    paused_at = view.world.time
    game.wait(1)
    assert view.world.time == paused_at
    for name in ("down", "enter", "tab", "tab", "tab", "enter"):
        game.key(name)
        game.wait(0.5)
    assert player_settings.current.muted
    game.key("enter")
    assert not player_settings.current.muted


def test_the_language_changes_the_cards_in_play_and_is_remembered(game):
    view, lance = game.view, yours(game).hand.find("Ice Lance")
    other = list(LANGUAGES)[1]
    for name in ("esc", "down", "enter", "shift+tab", "right"):
        game.key(name)
        game.wait(0.5)
    assert view.language == other
    assert lance.fields["title"] == view.art.rows["Ice Lance"]["title"] != "Ice Lance"
    assert Battler().language == other


def test_a_real_mouse_aims_an_attack_whose_damage_shows(desktop):
    desktop.launch(f"""
        import arcade
        from cardfx.examples.battler import Battler
        window = arcade.Window(320, 180, antialiasing=False)
        view = Battler({SEED})
        view.autoplay = False
        view.world.speed = 3
        window.run(view)
    """)
    desktop.until("view.question is not None and not view.table.backlog")
    golem, toad = "view.board.sides[0].minions[0]", "view.board.sides[1].minions[0]"
    desktop.move(*desktop.ask(f"{golem}.x, {golem}.y"))
    desktop.xdo("mousedown", 1)
    desktop.move(*desktop.ask(f"{toad}.x, {toad}.y"))
    desktop.until(f"view.world.pointer.aiming is {golem}")
    desktop.xdo("mouseup", 1)
    desktop.until(f"[label.text for label in {golem}.children] == ['4', '3', '5']")
