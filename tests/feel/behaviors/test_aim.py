import pytest

from cardfx import AimBehavior, DragBehavior, Row, Stack, Table


class Game:
    def __init__(self, world):
        self.world, self.pointer, self.table = world, world.pointer, Table(world, hands=0)
        self.hand = self.table.add_zone("hand", Row(), x=640, y=120)
        self.enemies = self.table.add_zone("enemies", Row(), x=640, y=560).fill("2c 3c 4c")
        self.hero = self.table.add_zone("hero", Stack(), x=1100, y=560)
        self.targets = [*self.enemies[:2], self.hero]
        self.hand.behaviors = [AimBehavior(lambda card: self.targets), DragBehavior()]
        (self.card,), self.aimed = self.hand.fill("As", face_up=True), []
        self.pointer.on_aim = lambda card, target: self.aimed.append((card, target))

    def aim_at(self, x, y):
        self.pointer.move(640, 120)
        self.pointer.press()
        self.pointer.move(x, y)
        self.world.update(1)

    def assert_at_rest(self):
        self.world.update(2)
        assert self.pointer.aiming is None
        for card in self.world.cards:
            assert (card.pose.glow, card.pose.y, card.pose.scale) == (0, card.y, card.scale)


def test_the_card_stays_and_the_targets_light_up(world):
    game = Game(world)
    game.aim_at(game.enemies[1].x, 560)
    assert (game.pointer.aiming, game.pointer.dragged) == (game.card, None)
    assert (game.card.x, game.card.y, game.card.pose.y > 130) == (640, 120, True)
    assert [card.pose.glow for card in game.enemies] == [0.5, 1, 0]
    game.pointer.release()
    assert game.aimed == [(game.card, game.enemies[1])]
    game.assert_at_rest()


def test_it_snaps_to_a_zone_from_just_beside_it(world):
    game = Game(world)
    game.aim_at(1100, game.hero.bounds.bottom - 10)
    game.pointer.release()
    assert game.aimed == [(game.card, game.hero)]


@pytest.mark.parametrize("end", ["elsewhere", "cancel", "leave", "moved", "target destroyed"])
def test_other_ends_raise_no_event(world, end):
    game = Game(world)
    game.aim_at(game.enemies[0].x, 560)
    {
        "elsewhere": lambda: game.pointer.move(game.enemies[2].x, 560),
        "cancel": game.pointer.cancel,
        "leave": game.pointer.leave,
        "moved": lambda: game.table.move(game.card, game.table.discard),
        "target destroyed": game.enemies[0].destroy,
    }[end]()
    game.pointer.release()
    assert game.aimed == []
    game.assert_at_rest()


def test_a_card_with_no_targets_drags(world):
    game = Game(world)
    game.targets = []
    game.aim_at(300, 300)
    assert (game.pointer.aiming, game.pointer.dragged) == (None, game.card)


def test_the_keys_aim(world):
    game = Game(world)
    world.focus = game.card
    game.pointer.grab()
    game.pointer.navigate(-1, 0)
    game.pointer.activate()
    game.pointer.grab()
    game.pointer.navigate(1, 0)
    game.pointer.grab()
    assert game.aimed == [(game.card, game.enemies[0]), (game.card, game.hero)]


@pytest.mark.parametrize(
    ("targets", "said"), [(3, "must return a list"), (["2c"], "a card or a zone")]
)
def test_bad_targets(world, targets, said):
    game = Game(world)
    game.targets = targets
    with pytest.raises(ValueError, match=said):
        game.aim_at(300, 300)
    game.pointer.release()
    game.assert_at_rest()


@pytest.mark.parametrize("how", ["destroy", "move", "fade", "hide"])
@pytest.mark.parametrize("zoned", [True, False])
def test_an_arrow_never_hits_a_card_that_has_gone(world, how, zoned):
    table, aimed = Table(world, hands=0), []
    far = table.add_zone("far", x=900, y=600)
    victim = table.add_zone("row", x=400).fill("Kh")[0] if zoned else world.spawn("Kh", x=400)
    spell = world.spawn("As")
    spell.attach(AimBehavior(lambda card: [victim, far]))
    world.pointer.on_aim = lambda card, target: aimed.append(target)
    world.pointer.move(0, 0)
    world.pointer.press()
    world.pointer.move(victim.x, victim.y)
    {
        "destroy": lambda: table.destroy(victim),
        "move": lambda: table.move(victim, far),
        "fade": lambda: setattr(victim, "opacity", 0),
        "hide": lambda: setattr(victim, "visible", False),
    }[how]()
    world.pointer.release()
    assert aimed == []


@pytest.mark.parametrize("killed", [False, True])
def test_a_sprite_is_a_target_until_it_is_killed(world, killed):
    import arcade

    sprites, aimed, spell = arcade.SpriteList(lazy=True), [], world.spawn("As")
    sprites.extend([arcade.SpriteSolidColor(40, 40, x, 300) for x in (300, 600)])
    orc = sprites[1]
    spell.attach(AimBehavior(lambda card: sprites))
    world.pointer.on_aim = lambda card, target: aimed.append(target)
    world.pointer.move(0, 0)
    world.pointer.press()
    world.pointer.move(630, 300)
    if killed:
        orc.kill()
    world.pointer.release()
    assert aimed == ([] if killed else [orc])
