import pytest

from cardfx import DragBehavior, Row, SelectBehavior, Table


class Game:
    def __init__(self, world, **options):
        self.world, self.table, self.told = world, Table(world, hands=0), []
        self.hand = self.table.add_zone("hand", Row(), x=640, y=150)
        self.hand.behaviors = [SelectBehavior(**options), DragBehavior()]
        self.cards = self.hand.fill("As Kh Qd Jc", face_up=True)
        world.pointer.on_select = self.told.append

    def click(self, *places):
        for place in places:
            self.world.pointer.move(self.cards[place].x, 150)
            self.world.pointer.press()
            self.world.pointer.release()
            self.world.update(1)
        return " ".join(map(str, self.hand.selected.face))


def test_a_click_raises_a_card_or_lowers_it(world):
    game, heard = Game(world), []
    world.listen("select", heard.append)
    assert game.click(2, 0, 1, 1) == "As Qd"
    assert [card.pose.y > 170 for card in game.cards] == [True, False, True, False]
    assert world.card_at(game.cards[0].x, 265) is game.cards[0]
    assert (game.told, len(heard)) == ([game.hand] * 4, 4)


@pytest.mark.parametrize(("most", "expected"), [(1, "Qd"), (2, "As Kh")])
def test_most(world, most, expected):
    assert Game(world, most=most).click(0, 1, 2) == expected


def test_refused_cards_dim_and_follow_the_games_mind(world):
    red = [True]
    game = Game(world, can_select=lambda card: card.face.is_red == red[0])
    assert game.click(0, 1) == "Kh"
    assert [card.pose.brightness < 0.7 for card in game.cards] == [True, False, False, True]
    red[0] = False
    world.update(1)
    assert [card.pose.brightness < 0.7 for card in game.cards] == [False, False, True, False]
    game.hand.behaviors = []
    world.update(1)
    assert [(card.pose.brightness, card.pose.y) for card in game.cards] == [(1, 150)] * 4


def test_the_selection_can_be_assigned_and_a_card_that_leaves_is_unselected(world):
    game = Game(world, most=3)
    game.hand.selected = game.cards[1:]
    for bad, said in ((game.cards, "at most 3"), ([world.spawn()], "not in the zone")):
        with pytest.raises(ValueError, match=said):
            game.hand.selected = bad
    game.table.move(game.cards[1], game.table.discard)
    game.cards[2].destroy()
    world.update(2)
    assert (game.hand.selected, game.told) == ([game.cards[3]], [])
    assert game.cards[1].pose.y == game.cards[1].y


def test_a_selected_card_carries_the_rest(world):
    game, dropped = Game(world), []
    world.pointer.on_drop = lambda card, zone, drop: dropped.append(drop.cards)
    game.click(0, 3)
    world.pointer.press()
    world.pointer.move(600, 500)
    world.pointer.release()
    assert dropped == [game.cards[[0, 3]]]


def test_the_keys_select(world):
    game = Game(world)
    world.focus = game.cards[1]
    world.pointer.activate()
    assert game.hand.selected == [game.cards[1]]


def test_the_keys_keep_out_of_a_zone_that_is_not_focusable(world):
    game = Game(world)
    other = game.table.add_zone("other", Row(), x=640, y=500)
    other.fill("2c")
    other.focusable, world.focus = False, game.cards[1]
    world.pointer.navigate(0, 1)
    assert world.focus is game.cards[1]


@pytest.mark.parametrize("options", [{"most": 0}, {"most": 1.5}, {"can_select": True}])
def test_bad_input(options):
    with pytest.raises(ValueError, match="SelectBehavior's"):
        SelectBehavior(**options)
